package source

import (
	"bytes"
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

var errUnmapped = errors.New("the string is written in a way that cannot be edited where it stands")

// Content returns the value of a scalar as a text, so that a document inside it
// can be read and edited.
func (n Node) Content() *text.Text {
	n = n.Target()
	var t *text.Text
	if n.IsBlock() {
		t = n.blockContent()
	} else {
		t = n.flowContent()
	}
	// kyaml's reading is the true one. Ours only adds the positions.
	if strings.TrimSpace(string(t.Bytes)) != strings.TrimSpace(n.y.Value) {
		t = n.doc.Text.Decoded(n.Span(), []byte(n.y.Value), bytes.Clone)
		t.Frozen = errUnmapped
	}
	if n.Shared() {
		t.Frozen = ErrShared
	}
	return t
}

// ErrShared is the reason why a [Node.Shared] node is not edited.
var ErrShared = errors.New("the text is under an anchor that something else also uses")

// blockContent takes the indentation off a block scalar's lines, and folds them
// if it starts with ">".
func (n Node) blockContent() *text.Text {
	data := n.doc.Text.Bytes
	span := n.Span()
	body := text.Span{Start: text.NextLine(data, span.Start), End: text.NextLine(data, span.End)}
	indent := n.blockIndent(body)
	folded := n.y.Style&yaml.FoldedStyle != 0

	b := n.doc.Text.Derive(body)
	for whole, written := range text.Lines(data[:body.End], body.Start) {
		line := text.Span{Start: whole.Start + min(indent, text.Indent(written)), End: whole.End}
		lineBreak := text.Span{Start: line.End, End: text.NextLine(data, line.End)}
		b.Copy(line)
		if folded && foldable(data[line.Start:line.End]) {
			empty, next := nextFilledLine(data[lineBreak.End:body.End], indent)
			if foldable(next) {
				// Before an empty line the break is dropped, and otherwise it is a space.
				if empty == 0 {
					b.Put(lineBreak, " ")
				}
				continue
			}
		}
		if lineBreak.End-lineBreak.Start == len("\r\n") {
			b.Put(lineBreak, "\n")
		} else {
			b.Copy(lineBreak)
		}
	}
	t := b.Text()
	t.Escape = strings.NewReplacer("\n", "\n"+strings.Repeat(" ", indent)).Replace
	return t
}

// blockIndent returns the indentation that is no part of a block scalar's value.
// It compares the first line with text in it, as written and in the value.
func (n Node) blockIndent(body text.Span) int {
	data := n.doc.Text.Bytes
	first := text.SkipSpace(data[:body.End], body.Start)
	written := first - text.LineStart(data, first)

	value := n.y.Value
	leading := value[:len(value)-len(strings.TrimLeft(value, " \t\n"))]
	kept := len(leading) - (strings.LastIndex(leading, "\n") + 1)
	return max(0, written-kept)
}

// foldable reports whether a line of a folded scalar joins others like it.
func foldable(line []byte) bool { return len(line) > 0 && !text.Space(line[0]) }

// nextFilledLine returns the first line that is not empty once indent is taken
// off, and the number of lines before it.
func nextFilledLine(data []byte, indent int) (empty int, line []byte) {
	for _, written := range text.Lines(data, 0) {
		line = written[min(indent, text.Indent(written)):]
		if len(line) > 0 {
			break
		}
		empty++
	}
	return empty, line
}

// These write new text between each kind of quotes.
var (
	doubleQuoted = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`)
	singleQuoted = strings.NewReplacer("'", "''")
)

// flowContent undoes the quotes, escapes and line folding of any other scalar.
func (n Node) flowContent() *text.Text {
	quote := n.Quote()
	span := n.Span()
	span.Start += len(quote)
	span.End -= len(quote)
	data := n.doc.Text.Bytes[:span.End]

	b := n.doc.Text.Derive(span)
	for at := span.Start; at < span.End; {
		written := text.Span{Start: at, End: at + 1}
		switch c := data[at]; {
		case c == '\\' && quote == `"`:
			value, end := unescape(data, at)
			written.End = end
			b.Put(written, value)
		case c == '\'' && quote == "'":
			written.End++
			b.Put(written, "'")
		case text.Space(c):
			written.End = text.SkipSpace(data, at)
			foldSpace(b, data, written)
		default:
			b.Copy(written)
		}
		at = written.End
	}
	t := b.Text()
	t.Obscure = true
	switch quote {
	case `"`:
		t.Escape = doubleQuoted.Replace
	case "'":
		t.Escape = singleQuoted.Replace
	}
	return t
}

// foldSpace adds a run of white space in a flow scalar. One line break in it
// makes it a space, and several make it one break fewer.
func foldSpace(b *text.Builder, data []byte, run text.Span) {
	switch breaks := bytes.Count(data[run.Start:run.End], []byte("\n")); breaks {
	case 0:
		b.Copy(run)
	case 1:
		b.Put(run, " ")
	default:
		b.Put(run, strings.Repeat("\n", breaks-1))
	}
}

// yamlEscapes are the escapes that YAML has and Go lacks.
var yamlEscapes = map[byte]string{
	' ': " ", '/': "/", '\t': "\t", '0': "\x00", 'e': "\x1b", 'N': "\u0085", '_': "\u00a0", 'L': "\u2028", 'P': "\u2029",
}

// The lengths of an escape that is one letter, and of the longest: a surrogate pair.
const (
	shortEscape = len(`\n`)
	pairEscape  = len(`\ud83d\ude00`)
)

// unescape reads the escape at data[at], and returns its value and its end.
func unescape(data []byte, at int) (value string, end int) {
	rest := string(data[at:min(at+pairEscape, len(data))])
	if len(rest) < shortEscape {
		return "", len(data)
	}
	if rest[1] == '\n' || rest[1] == '\r' {
		nextLine := data[text.NextLine(data, at):]
		return "", len(data) - len(bytes.TrimLeft(nextLine, " \t"))
	}
	if value, ok := yamlEscapes[rest[1]]; ok {
		return value, at + shortEscape
	}
	if value, ok := surrogatePair(rest); ok {
		return value, at + pairEscape
	}
	r, _, tail, err := strconv.UnquoteChar(rest, '"')
	if err != nil {
		return "", at + shortEscape
	}
	return string(r), at + len(rest) - len(tail)
}

// surrogatePair reads one character that JSON writes as two escapes.
func surrogatePair(escapes string) (value string, ok bool) {
	if len(escapes) != pairEscape {
		return "", false
	}
	first := strings.ToLower(escapes[:pairEscape/2])
	second := escapes[pairEscape/2:]
	if !strings.HasPrefix(first, `\ud`) || !strings.HasPrefix(second, `\u`) {
		return "", false
	}
	err := json.Unmarshal([]byte(`"`+escapes+`"`), &value)
	return value, err == nil
}
