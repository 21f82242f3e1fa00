package shell

import (
	"bytes"
	"io"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/template"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A chunk is the text from which some statements were parsed, and in which their
// positions count.
type chunk struct {
	*text.Text
	masked []byte // what the parser saw
}

// span returns the bytes of a node.
func (c *chunk) span(n syntax.Node) text.Span {
	start := c.offset(n.Pos())
	end := c.offset(n.End())
	if end > 0 && bytes.HasPrefix(c.Bytes[end-1:], []byte("\r\n")) {
		end-- // the parser counts the CR of a line break to the word before it
	}
	return text.Span{Start: start, End: max(start, end)}
}

func (c *chunk) offset(p syntax.Pos) int {
	return min(int(p.Offset()), len(c.Bytes))
}

// written returns a node as it stands in the script.
func (c *chunk) written(n syntax.Node) []byte {
	s := c.span(n)
	return c.Bytes[s.Start:s.End]
}

// A statement is one that no other holds.
type statement struct {
	*syntax.Stmt
	chunk *chunk
}

// A program is a parsed script.
type program struct {
	statements []statement
	comments   []text.Span
}

// maxTokens bounds a syntax tree, as [source.MaxNodes] does that of a document.
const maxTokens = 1_200_000

var errTokens = &source.LimitError{Limit: "1.2 million words in a script"}

// countTokens returns about the most nodes that data can parse to: one for each
// word and for each expansion or quote in a word.
func countTokens(data []byte) (count int) {
	inWord := false
	for _, c := range data {
		switch c {
		case ' ', '\t', '\n', '\r', ';', '|', '&', '<', '>':
			inWord = false
		case '$', '"', '\'', '`', '(':
			count++
			inWord = false
		default:
			if !inWord {
				count++
			}
			inWord = true
		}
	}
	return count
}

// mayAmend matches text that could add to a file or change its priority.
var mayAmend = pattern.Lazy(`>>|\btee\s+-|[})]\s*[>|]|(?i:priority)`)

// parse parses a script, and takes note of all that it defines. The first line
// of a statement that does not parse is passed over, and parsing goes on below.
func (w *walker) parse(t *text.Text) program {
	// Each attempt may read to the end, so their number has to be bounded.
	const passes = 2
	const slack = 4 << 20
	allowance := passes*len(t.Bytes) + slack

	var p program
	masked := maskScript(t.Bytes)
	for start := 0; start < len(masked); {
		c := &chunk{Text: t.Slice(text.Span{Start: start, End: len(masked)}), masked: masked[start:]}
		input := bytes.NewReader(c.masked)
		parsed, err := w.parseChunk(c, input, &p)
		line := text.Span{Start: nextCommand(masked, start+parsed), End: len(masked)}
		p.comments = append(p.comments, text.Span{Start: start + parsed, End: line.Start})
		if err == nil {
			break
		}
		allowance -= len(c.masked) - input.Len()
		if allowance > 0 {
			line.End = text.NextLine(masked, line.Start)
		}
		w.unparsed = true
		if unread := t.Bytes[line.Start:line.End]; mayAmend().Match(unread) {
			addition, _ := k8s.AdditionOf(unread)
			w.lost = max(w.lost, addition)
		}
		start = line.End
	}
	return p
}

// parseChunk adds to p the statements of c up to the first that does not parse.
// It returns the offset at which the last of them ends.
func (w *walker) parseChunk(c *chunk, input io.Reader, p *program) (end int, err error) {
	var statements []*syntax.Stmt
	for s, parseErr := range syntax.NewParser(syntax.KeepComments(true)).StmtsSeq(input) {
		if parseErr != nil {
			err = parseErr
			break
		}
		statements = append(statements, s)
	}
	// A statement is yielded before its here-documents are read, so this has to wait.
	for _, s := range statements {
		p.statements = append(p.statements, statement{s, c})
		end = max(end, c.offset(s.End()))
		for n := range syntax.Preorder(s) {
			w.declare(c, n)
			switch n := n.(type) {
			case *syntax.Comment:
				p.comments = append(p.comments, c.comment(n))
			case *syntax.Redirect:
				if n.ClosePos.IsValid() {
					end = max(end, text.NextLine(c.Bytes, c.offset(n.ClosePos)))
				}
			}
		}
	}
	return end, err
}

// comment returns the span of a comment in the text that c is a part of.
func (c *chunk) comment(n *syntax.Comment) text.Span {
	start := c.offset(n.Pos())
	return c.Outward(text.Span{Start: start, End: max(start, text.LineEnd(c.Bytes, start))})
}

// nextCommand skips white space and comments.
func nextCommand(data []byte, offset int) int {
	offset = text.SkipSpace(data, offset)
	for offset < len(data) && data[offset] == '#' {
		offset = text.SkipSpace(data, text.NextLine(data, offset))
	}
	return offset
}

// placeholder fills a template's tag. It may stand in any word and in any name.
const placeholder = '_'

// escapedVariable matches a variable of the shell as a Terraform template has it.
var escapedVariable = pattern.Lazy(`\$\$\{(\w+)\}`)

// maskScript returns data without what the parser would refuse and a shell never
// sees, or does not mind. Each offset stays what it is.
func maskScript(data []byte) []byte {
	masked := template.Mask(data, placeholder)
	if bytes.Contains(masked, []byte("$${")) {
		masked = escapedVariable().ReplaceAll(masked, []byte("$${$1-}")) // as long, and as good as ${NAME}
	}
	if utf8.Valid(masked) {
		return masked
	}
	for at := 0; at < len(masked); {
		r, size := utf8.DecodeRune(masked[at:])
		if r == utf8.RuneError && size == 1 {
			masked[at] = placeholder
		}
		at += size
	}
	return masked
}
