package chart

import (
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/pattern"
)

// A line is a line of a sketch that is neither blank nor a comment.
type line struct {
	indent  int
	column  int    // of its content, after the dashes of any list items that it starts
	content string // without white space around it
}

func readLine(s string) line {
	s = strings.TrimRight(s, whiteSpace)
	content := strings.TrimLeft(s, " ")
	indent := len(s) - len(content)
	for content == "-" || strings.HasPrefix(content, "- ") {
		content = strings.TrimLeft(content[1:], " ")
	}
	return line{indent: indent, column: len(s) - len(content), content: content}
}

func (l line) isItem() bool { return l.column > l.indent }

func (l line) isIgnored() bool {
	content := strings.TrimLeft(l.content, "\t")
	return !l.isItem() && (content == "" || content[0] == '#')
}

// isUnknown reports whether the line may be anything from no line to many.
func (l line) isUnknown() bool {
	return strings.HasPrefix(l.content, someText) || strings.HasPrefix(l.content, someValue)
}

var (
	opener      = pattern.Lazy(`(^|:)\s*([&!]\S*\s*)*(#.*)?$|:` + someText)
	blockScalar = pattern.Lazy(`(^|\s)[|>][-+\d]*\s*(#.*)?[` + someText + someValue + `]*$`)
)

// opens reports whether the lines below may be the line's value.
func (l line) opens() bool { return opener().MatchString(l.content) }

// key returns the line's key, or its whole content if it has none.
func (l line) key() string {
	key, _, _ := strings.Cut(l.content, ":")
	return key
}

// A field is the class's field in a sketch, with the lines around it in its document.
type field struct {
	key, end int    // the offsets of its key and of the end of its line
	before   string // the text on its line before the key
	after    string // and after the colon
	own      line
	lines    []line // those above it
	below    []line // the next line, if there is one
}

func readField(output string, key int) field {
	start := strings.LastIndexByte(output[:key], '\n') + 1
	ownText, rest, _ := strings.Cut(output[start:], "\n")
	f := field{key: key, end: start + len(ownText), before: output[start:key], own: readLine(ownText)}
	f.after = strings.TrimRight(output[min(f.end, key+len(keyAndColon)):f.end], "\r")
	for s := range strings.Lines(output[:start]) {
		if l := readLine(s); strings.HasPrefix(s, "---") {
			f.lines = nil
		} else if !l.isIgnored() {
			f.lines = append(f.lines, l)
		}
	}
	for s := range strings.Lines(rest) {
		if strings.HasPrefix(s, "---") {
			break
		}
		if l := readLine(s); !l.isIgnored() {
			f.below = []line{l}
			break
		}
	}
	return f
}

// fits reports whether YAML may take a line's indentation after the lines above it.
func fits(l line, above []line) bool {
	if l.isUnknown() {
		return true
	}
	hasChildren := false // the line that is looked at has a value on the lines below it
	for _, earlier := range slices.Backward(above) {
		switch {
		case earlier.indent > l.indent:
			hasChildren = hasChildren || !earlier.isUnknown()
		case earlier.isUnknown():
			return true
		case earlier.indent == l.indent && earlier.isItem():
			if l.isItem() {
				return true
			}
			hasChildren = true
		case earlier.column == l.indent:
			mayBeList := strings.HasPrefix(earlier.content, someYAML)
			return !l.isItem() || mayBeList || (earlier.opens() && !hasChildren)
		default:
			return earlier.column <= l.indent && earlier.opens() && !hasChildren
		}
	}
	return !hasChildren
}

// ancestors returns the lines whose values hold the field, the outermost first. It reports
// false if some may be missing.
func (f field) ancestors() (found []line, complete bool) {
	complete = true
	inner := f.own
	for _, earlier := range slices.Backward(f.lines) {
		holdsList := inner.isItem() && !earlier.isItem() && earlier.indent == inner.indent
		if earlier.indent >= inner.indent && !holdsList {
			continue
		}
		if earlier.isUnknown() {
			complete = false
			continue
		}
		if earlier.column >= inner.indent && earlier.isItem() {
			earlier.content = "" // the item holds the field, and its first key does not
		}
		found = append(found, earlier)
		inner = earlier
	}
	slices.Reverse(found)
	return found, complete && inner.indent == 0
}

// isInBlockMapping reports whether the field is neither in a string of many lines nor between braces.
func (f field) isInBlockMapping() bool {
	ancestors, _ := f.ancestors()
	isFlow := func(l line) bool { return l.content != "" && strings.ContainsAny(l.content[len(l.content)-1:], "{[,") }
	isOpenString := func(l line) bool { return strings.Count(l.content, `"`)%2 == 1 }
	holdsText := func(l line) bool { return blockScalar().MatchString(l.content) || isFlow(l) || isOpenString(l) }
	followsFlow := len(f.lines) > 0 && isFlow(f.lines[len(f.lines)-1])
	return !slices.ContainsFunc(ancestors, holdsText) && !isFlow(f.own) && !followsFlow
}

// kind returns the kind of the field's document, or "" unless that comes above the field.
func (f field) kind() string {
	for _, l := range f.lines {
		if kind, ok := strings.CutPrefix(l.content, "kind:"); ok && l.column == 0 {
			return strings.Trim(kind, ` "'`)
		}
	}
	return ""
}

// breaksIndentation reports whether the lines around the field fit without it, and not with it.
func (f field) breaksIndentation() bool {
	if len(f.below) == 0 {
		return !fits(f.own, f.lines)
	}
	withField := append(slices.Clip(f.lines), f.own)
	if !fits(f.own, f.lines) {
		return fits(f.below[0], f.lines)
	}
	return !fits(f.below[0], withField) && fits(f.below[0], f.lines)
}
