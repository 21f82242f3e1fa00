package summary

import (
	"bytes"
	"iter"
	"path"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/program"
	"github.com/prioritylint/prioritylint/internal/syntax/skim"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A Name is a word of any text that may stand for files.
type Name struct {
	before, word, after []byte
}

// isVariable reports whether the word starts with the name of a variable.
func (n Name) isVariable() bool {
	return len(n.before) > 0 && (n.before[len(n.before)-1] == '$' || n.before[len(n.before)-1] == '%')
}

// isSearched reports whether the word is given to find.
func (n Name) isSearched() bool {
	end := len(n.before)
	for end > 0 && (n.before[end-1] == '"' || n.before[end-1] == '\'' || n.before[end-1] == '$') {
		end--
	}
	return bytes.HasSuffix(n.before[:end], []byte("find "))
}

// farthest is how many bytes on either side of a name are looked at.
const farthest = 400

// lead returns the text that comes shortly before the name.
func (n Name) lead() []byte { return n.before[max(0, len(n.before)-farthest):] }

// Includes reports whether the name is that of a file which a template takes in.
func (n Name) Includes() bool {
	return includingLead().Match(n.lead()[text.LineStart(n.lead(), len(n.lead())):])
}

// Edits reports whether the text around the name shows that its file is added to or patched: by a shell, by a
// diff, by a sed that counts lines, by Ansible's lineinfile or blockinfile, or by an include that is parsed, or that a placeholder follows.
func (n Name) Edits() bool {
	lead := n.lead()
	if n.Includes() {
		return placeholderNext().Match(n.after) || merging().Match(n.after)
	}
	return editingLead().Match(lead[text.LineStart(lead, len(lead)):]) || editingTask().Match(lead[max(0, bytes.LastIndex(lead, []byte("- "))):])
}

var (
	includingLead   = pattern.Lazy(`(\b(include|extends|render|templatefile|Files\.Get)\b|'(template|file)',)[\s("']*\S*$`)
	placeholderNext = pattern.Lazy(`\A.*\n\s*(\{\{-? *([^-e ]|e[^nl])|\$\{|<%=)`)
	merging         = pattern.Lazy(`\A.*\b(from_yaml|fromYaml|from_json|fromJson)\b`)
	editingLead     = pattern.Lazy(`(>>|\btee (-a|--append)|^\+\+\+|\bsed\b.*[\s'";]\d+(,\S+?)? ?[acdis]\b.*\s)\s*("?\S*|"?\{\{[^}]*\}\})$`)
	editingTask     = pattern.Lazy(`(?s)(line|block)infile:.*\b(path|dest|name)[:=] *("?\S*|"?\{\{[^}]*\}\})$`)
)

// Beside returns the other names of files in the command that has this one. That is its line, with those that it goes on in.
func (n Name) Beside() (others []string) {
	joined := strings.NewReplacer("\\\n", " ", "\\\r\n", " ")
	before := joined.Replace(string(n.lead()))
	after, _, _ := strings.Cut(joined.Replace(string(n.after[:min(len(n.after), farthest)])), "\n")
	for other := range Names("", []byte(before[strings.LastIndexByte(before, '\n')+1:]+" "+after)) {
		if written := other.Path(); path.Ext(written) != "" && !other.isPattern() {
			others = append(others, written)
		}
	}
	return others
}

// Span returns where the name is.
func (n Name) Span() text.Span {
	return text.Span{Start: len(n.before), End: len(n.before) + len(n.word)}
}

// NameAt returns the name that has a span in some text.
func NameAt(data []byte, s text.Span) Name {
	return Name{data[:s.Start], data[s.Start:s.End], data[s.End:]}
}

// inName holds the bytes of a path or a pattern.
var inName = func() (table [256]bool) {
	for c := range table {
		table[c] = c >= 0x80 || 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || strings.ContainsRune(`._-+/\*?`, rune(c))
	}
	return table
}()

// Names yields the words by which a file could edit the priority in another.
//
// In one that writes a priority that is any word. One that does not can only add to a file, or bring in a third that
// does the edit, so there it is the words with a dot. Documents that state their kind are not taken to do that, and
// nor is program source, unless it embeds a file for the rest of its package.
func Names(file string, data []byte) iter.Seq[Name] {
	return func(yield func(Name) bool) {
		writes := k8s.WritesPriority(data)
		isDocument := path.Ext(file) == ".json" || (!bytes.HasPrefix(data, []byte("#!")) && text.Has(data, "\nkind: "))
		isMereSource := program.IsSource(file) && !text.Has(data, "//go:embed")
		if (!writes && (isDocument || isMereSource)) || skim.Describes(data) || isReport(data) {
			return
		}
		// A workload has a priority of its own, and many words.
		isWorkload := IsYAML(path.Base(file)) && text.Has(data, "containers") && !text.Has(data, "dest")
		for at := 0; at < len(data); {
			if !writes || isWorkload {
				distance := bytes.IndexByte(data[at:], '.')
				if distance < 0 {
					return
				}
				at += distance
			}
			start, end := at, at
			for inName[data[at]] && start > 0 && inName[data[start-1]] {
				start--
			}
			for end < len(data) && inName[data[end]] {
				end++
			}
			name := NameAt(data, text.Span{Start: start, End: end})
			if end > start && (writes || !name.isPattern()) && !yield(name) {
				return
			}
			at = end + 1
		}
	}
}

// Path returns the name as a slash-separated pattern. What a variable or a tag gives to it is "*", and
// a directory that is searched ends in "**".
func (n Name) Path() string {
	written := strings.ReplaceAll(string(n.word), `\`, "/")
	if n.isVariable() {
		written = "*" + strings.TrimLeftFunc(written, func(r rune) bool { return !strings.ContainsRune("./-", r) })
	}
	if strings.HasSuffix(written, "*.") {
		written += "*" // as in *.{yaml,yml}
	}
	written = path.Clean(written)
	if n.isSearched() && written != "*" {
		return written + "/**"
	}
	if isExtension := written[0] == '.' && !strings.Contains(written, "/") && strings.Trim(written, ".") != ""; isExtension {
		return "*" + written // it is joined to what is worked out
	}
	return written
}

// Key returns what an index knows the name by: its last part or, if that is a pattern, "*" and any extension.
func (n Name) Key() []byte {
	var last []byte
	isPattern := n.isVariable() || n.word[0] == '.'
	start := 0
	for i, c := range n.word {
		switch c {
		case '/', '\\':
			start = i + 1
			continue
		case '*', '?':
			isPattern = true
		default:
			isPattern = isPattern && (i != start || i == 0)
		}
		last = n.word[start : i+1]
	}
	if !isPattern && !n.isSearched() {
		return last
	}
	return []byte(PatternKey(n.Path()))
}

func (n Name) isPattern() bool { return bytes.HasPrefix(n.Key(), []byte("*")) }

// PatternKey returns the key of the patterns that end as a path does.
func PatternKey(file string) string {
	if extension := path.Ext(file); !strings.ContainsAny(extension, "*?") {
		return "*" + extension
	}
	return "*"
}
