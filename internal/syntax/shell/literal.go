package shell

import (
	"bytes"
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A literal is a [Literal] while the script is being followed.
type literal struct {
	Literal

	chunk    *chunk
	segments []segment

	hereDocument bool
	losesTabs    bool // it was opened by <<-, which strips leading tabs
	substituted  bool // it goes through envsubst
	// callers are the commands that led to it, whose arguments it may use.
	callers []call
}

// A segment is a part of a literal with one kind of quoting.
type segment struct {
	text.Span
	quoting quoting
	parts   []syntax.WordPart // if it may hold expansions
}

func (w *walker) addLiteral(n syntax.Node, l *literal) {
	w.literalOf[n] = l
	w.literals = append(w.literals, l)
}

// useHereDocument returns a stream of what a redirection gives.
func (w *walker) useHereDocument(c *chunk, r *syntax.Redirect) stream {
	l := w.literalOf[r]
	if l == nil {
		return unknown
	}
	for _, caller := range w.calls() {
		if len(l.callers) < maxPieces && !slices.Contains(l.callers, caller) {
			l.callers = append(l.callers, caller)
		}
	}
	body := c.Bytes[l.segments[0].Start:l.segments[0].End]
	w.steps += len(body) / bytesPerStep
	p := pieceOf(l, body)
	if p.adds != k8s.AddsNothing && len(r.Hdoc.Parts) > 1 {
		p.adds = max(p.adds, priorityIn(w.unseen(definition{c, r.Hdoc}, l.callers)))
	}
	return stream{p}
}

// calls returns the commands that led to the statement at hand.
func (w *walker) calls() (calls []call) {
	for f := w.frame; f != nil; f = f.caller {
		if f.call.node != nil {
			calls = append(calls, f.call)
		}
	}
	return calls
}

// base64Word matches the start of a word that may be a payload.
var base64Word = pattern.Lazy(`^["']?\s*[\w+/=\s\\-]{16}`)

// print returns a stream of the text of a word.
func (w *walker) print(c *chunk, v value) stream {
	printed := v.printed()
	if len(v.content) > 0 {
		return printed
	}
	if written := c.written(v.word); len(written) > maxText { // only the end of a long text is kept
		printed[0] = pieceOf(nil, bytes.Trim(written, `"'`))
	}
	if base64Word().Match(c.written(v.word)) {
		if w.literalOf[v.word] == nil {
			w.addLiteral(v.word, stringLiteral(c, v.word))
		}
		printed[0].literal = w.literalOf[v.word]
	}
	return printed
}

// hereDocument returns the body of a here-document that has an end.
func hereDocument(c *chunk, r *syntax.Redirect) *literal {
	end := text.LineStart(c.Bytes, c.offset(r.ClosePos))
	start := min(end, text.LineStart(c.Bytes, c.offset(r.Hdoc.Pos())))
	body := segment{Span: text.Span{Start: start, End: end}, quoting: verbatim}
	delimiter := c.span(r.Word)
	if !bytes.ContainsAny(c.masked[delimiter.Start:delimiter.End], `"'\`) {
		body.quoting = expanded
		body.parts = r.Hdoc.Parts
	}
	return &literal{chunk: c, segments: []segment{body}, hereDocument: true, losesTabs: r.Op == syntax.DashHdoc}
}

// stringLiteral returns the text of a word.
func stringLiteral(c *chunk, word *syntax.Word) *literal {
	l := &literal{chunk: c}
	for _, part := range word.Parts {
		switch part := part.(type) {
		case *syntax.SglQuoted:
			l.segments = append(l.segments, segment{Span: c.between(part), quoting: singleQuoted})
		case *syntax.DblQuoted:
			l.segments = append(l.segments, segment{c.between(part), doubleQuoted, part.Parts})
		default:
			l.segments = append(l.segments, segment{c.span(part), unquoted, []syntax.WordPart{part}})
		}
	}
	return l
}

// between returns the span inside the quotes of a string.
func (c *chunk) between(quoted syntax.WordPart) text.Span {
	s := c.span(quoted)
	s.Start += bytes.IndexAny(c.masked[s.Start:s.End], `"'`) + 1
	s.End = max(s.Start, s.End-1)
	return s
}
