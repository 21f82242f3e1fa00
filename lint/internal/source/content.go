package source

import (
	"bytes"
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/prioritylint/prioritylint/lint/internal/text"
)

var errUnmapped = errors.New("the string is written in a way that cannot be edited in place")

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
	data, span := n.doc.Text.Bytes, n.Span()
	body := text.Span{Start: text.NextLine(data, span.Start), End: text.NextLine(data, span.End)}
	first := text.SkipSpace(data[:body.End], body.Start)
	valueFirst := len(n.y.Value) - len(strings.TrimLeft(n.y.Value, " \t\n"))
	indent := max(0, first-text.LineStart(data, first)-(valueFirst-strings.LastIndex(n.y.Value[:valueFirst], "\n")-1))

	var lines []text.Span
	for s, line := range text.Lines(data[:body.End], body.Start) {
		lines = append(lines, text.Span{Start: s.Start + min(indent, text.Indent(line)), End: s.End})
	}
	folds := func(i int) bool {
		return n.y.Style&yaml.FoldedStyle != 0 && i < len(lines) && lines[i].Start < lines[i].End && !text.Space(data[lines[i].Start])
	}
	b := n.doc.Text.Derive(body)
	for i, line := range lines {
		b.Copy(line)
		next := i + 1
		for folds(i) && next < len(lines) && lines[next].Start == lines[next].End {
			next++
		}
		lineBreak := text.Span{Start: line.End, End: text.NextLine(data, line.End)}
		switch {
		case folds(i) && folds(i+1):
			b.Put(lineBreak, " ")
		case folds(i) && folds(next), lineBreak.Start == lineBreak.End:
		case lineBreak.End-lineBreak.Start == 1:
			b.Copy(lineBreak)
		default:
			b.Put(lineBreak, "\n")
		}
	}
	t := b.Text()
	t.Escape = strings.NewReplacer("\n", "\n"+strings.Repeat(" ", indent)).Replace
	return t
}

// flowContent undoes the quotes, escapes and line folding of any other scalar.
func (n Node) flowContent() *text.Text {
	data, span, quote := n.doc.Text.Bytes, n.Span(), n.Quote()
	span = text.Span{Start: span.Start + len(quote), End: span.End - len(quote)}
	data = data[:span.End]
	b := n.doc.Text.Derive(span)
	for i := span.Start; i < span.End; {
		end := i + 1
		switch c := data[i]; {
		case c == '\\' && quote == `"`:
			var value string
			value, end = unescape(data, i)
			b.Put(text.Span{Start: i, End: end}, value)
		case c == '\'' && quote == "'":
			end++
			b.Put(text.Span{Start: i, End: end}, "'")
		case text.Space(c):
			end = text.SkipSpace(data, i)
			switch run := (text.Span{Start: i, End: end}); bytes.Count(data[i:end], []byte("\n")) {
			case 0:
				b.Copy(run)
			case 1:
				b.Put(run, " ")
			default:
				b.Put(run, strings.Repeat("\n", bytes.Count(data[i:end], []byte("\n"))-1))
			}
		default:
			b.Copy(text.Span{Start: i, End: end})
		}
		i = end
	}
	t := b.Text()
	t.Obscure = true
	switch quote {
	case `"`:
		t.Escape = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`).Replace
	case "'":
		t.Escape = strings.NewReplacer("'", "''").Replace
	}
	return t
}

// unescape reads the escape at data[at], and returns its value and its end.
func unescape(data []byte, at int) (string, int) {
	rest := string(data[at:min(at+12, len(data))])
	if len(rest) < 2 {
		return "", len(data)
	}
	var pair string
	switch c := rest[1]; {
	case c == '\n' || c == '\r':
		next := text.NextLine(data, at)
		return "", next + len(data[next:]) - len(bytes.TrimLeft(data[next:], " \t"))
	case c == ' ' || c == '/' || c == '\t':
		return rest[1:2], at + 2
	case len(rest) == 12 && strings.HasPrefix(strings.ToLower(rest), `\ud`) && rest[6:8] == `\u` &&
		json.Unmarshal([]byte(`"`+rest+`"`), &pair) == nil:
		return pair, at + 12
	}
	r, _, tail, err := strconv.UnquoteChar(rest, '"')
	if err != nil {
		return map[byte]string{'0': "\x00", 'e': "\x1b", 'N': "\u0085", '_': "\u00a0", 'L': "\u2028", 'P': "\u2029"}[rest[1]], at + 2
	}
	return string(r), at + len(rest) - len(tail)
}
