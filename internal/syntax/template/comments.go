package template

import (
	"bytes"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A literalReader follows the comments of YAML, or of a shell, through the literal text of a template.
type literalReader struct {
	inComment bool
	quote     byte // the quotation mark that is open on this line, or 0
	previous  byte // 0 at the start of a line
	hasText   bool // the line has more than white space
}

// step takes in the first byte of the rest of a text.
func (r *literalReader) step(rest []byte) {
	c := rest[0]
	startsWord := r.previous == 0 || text.Space(r.previous)
	switch {
	case c == '\n':
		*r = literalReader{}
		return
	case r.inComment:
	case r.quote != 0:
		if c == r.quote {
			r.quote = 0
		}
	case isQuote(c) && (startsWord || strings.IndexByte("([{,=", r.previous) >= 0):
		r.quote = c
	case c == '#' && startsWord:
		r.inComment = !bytes.HasPrefix(rest, []byte("#@")) && !bytes.HasPrefix(rest, []byte("#!/")) // ytt's code, and a script's first line
	}
	r.previous = c
	r.hasText = r.hasText || !text.Space(c)
}

// read goes on through data, and returns what it says of a pod's priority outside comments.
func (r *literalReader) read(data []byte) text.Unseen {
	var bare []byte
	mentions := k8s.MentionsPriority(data)
	for i, c := range data {
		if r.step(data[i:]); mentions && !r.inComment {
			bare = append(bare, c)
		}
	}
	return text.Unseen{MentionsPriority: k8s.WritesPriority(bare), WritesNumber: k8s.WritesNumber(bare)}
}

// WithoutComments returns a text of any language with spaces in place of what surely is a comment:
// one of a template, or the rest of a line after "#" or "// ".
func WithoutComments(data []byte) []byte {
	bare := bytes.Clone(data)
	if text.Has(data, "{#") || text.Has(data, "{{/*") || text.Has(data, "{{- /*") {
		for t := range scan(data) {
			if t.syntax == goComment || t.syntax == jinjaComment {
				text.Fill(bare[t.Start:t.End], ' ')
			}
		}
	}
	for _, line := range text.Lines(bare, 0) {
		if bytes.IndexByte(line, '#') < 0 && !bytes.Contains(line, []byte("// ")) {
			continue
		}
		var r literalReader
		for i := range line {
			startsWord := r.quote == 0 && (r.previous == 0 || text.Space(r.previous))
			if r.step(line[i:]); r.inComment || (startsWord && bytes.HasPrefix(line[i:], []byte("// "))) {
				text.Fill(line[i:], ' ')
				break
			}
		}
	}
	return bare
}
