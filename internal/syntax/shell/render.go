package shell

import (
	"bytes"
	"errors"

	"mvdan.cc/sh/v3/syntax"

	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

var errMixedQuotes = errors.New("the text is in a shell word of several differently quoted parts")

// render returns what the shell makes of a literal.
func (w *walker) render(l *literal) *text.Text {
	within := text.Span{Start: l.segments[0].Start, End: l.segments[len(l.segments)-1].End}
	r := renderer{walker: w, literal: l, out: l.chunk.Derive(within), done: within.Start}
	for _, s := range l.segments {
		r.segment(s)
	}
	t := r.out.Text()
	t.Escape = escaper{l.segments[0].quoting, l.chunk.Bytes[within.Start:within.End], r.margin}.escape
	if len(l.segments) > 1 {
		t.Frozen = errMixedQuotes
	}
	if l.substituted {
		l.add(w.substituted(t.Bytes))
	}
	return t
}

// A renderer builds the text of a literal.
type renderer struct {
	*walker
	*literal
	out     *text.Builder
	done    int    // the offset up to which the literal is rendered
	leading int    // the end of the last expansion that had only others before it on its line
	margin  string // the tabs that were stripped from its first indented line
}

func (r *renderer) segment(s segment) {
	r.done = max(r.done, s.Start)
	r.stripTabs(s.End)
	for _, part := range s.parts {
		span := r.chunk.span(part)
		if _, isText := part.(*syntax.Lit); isText || span.Start < r.done || span.End > s.End {
			continue
		}
		r.text(span.Start, s.quoting)
		r.expansion(part, span, s)
	}
	r.text(s.End, s.quoting)
}

// text adds what lies before end, without its escapes and stripped tabs. It goes
// by the masked script, so a template's tags stay as they are.
func (r *renderer) text(end int, q quoting) {
	masked := r.chunk.masked[:end]
	for r.done < end {
		at := r.done
		plain := bytes.IndexAny(masked[at:], "\\\n")
		switch {
		case plain < 0:
			r.copyTo(end)
		case plain > 0:
			r.copyTo(at + plain)
		case masked[at] == '\n':
			r.copyTo(at + 1)
			r.stripTabs(end)
		case q.joinsLines() && continuesLine(masked[at:]):
			r.done = text.NextLine(masked, at)
		case at+1 < end && q.escapes(masked[at+1]):
			r.done = at + len(`\$`)
			r.out.Put(text.Span{Start: at, End: r.done}, string(r.chunk.Bytes[at+1:r.done]))
		default:
			r.copyTo(at + 1)
		}
	}
}

func continuesLine(data []byte) bool {
	return bytes.HasPrefix(data, []byte("\\\n")) || bytes.HasPrefix(data, []byte("\\\r\n"))
}

func (r *renderer) copyTo(end int) {
	r.out.Copy(text.Span{Start: r.done, End: end})
	r.done = end
}

// stripTabs passes over the tabs that start a line, if the literal loses them.
func (r *renderer) stripTabs(end int) {
	start := r.done
	for r.losesTabs && r.done < end && r.chunk.Bytes[r.done] == '\t' {
		r.done++
	}
	if r.margin == "" {
		r.margin = string(r.chunk.Bytes[start:r.done])
	}
}

// plainVariable matches an expansion that package template takes for a placeholder.
var plainVariable = pattern.Lazy("^\\$([A-Za-z_]\\w*|\\{[^{}\"'`\\n]*(\\{.*\\})?[^{}\"'`\\n]*\\})$")

// expansion adds something that the shell fills in. A plain variable keeps its
// name, which a script in the text may need.
func (r *renderer) expansion(part syntax.WordPart, span text.Span, s segment) {
	if r.startsLine(span.Start, s) {
		r.leading = span.End
		r.leaveGap(part, span)
	}
	if plainVariable().Match(r.chunk.Bytes[span.Start:span.End]) {
		r.copyTo(span.End)
		return
	}
	r.out.Put(span, text.Filler)
	r.done = span.End
}

// leaveGap records an expansion that starts a line. If the line goes on with
// text of its own, the expansion is taken for the start of that text, unless it
// has to do with priority.
func (r *renderer) leaveGap(part syntax.WordPart, span text.Span) {
	unseen := r.unseen(definition{r.chunk, part}, r.callers)
	rest := bytes.TrimLeft(r.chunk.masked[span.End:], " \t")
	wholeLines := len(rest) == 0 || bytes.ContainsAny(rest[:1], "\r\n$`#\\")
	if wholeLines || unseen.MentionsPriority {
		r.out.LeaveOut(span, unseen, 0)
	}
}

// startsLine reports whether nothing but white space and expansions stands
// between the start of a line and offset.
func (r *renderer) startsLine(offset int, s segment) bool {
	before := bytes.TrimRight(r.chunk.masked[s.Start:offset], " \t")
	return len(before) == 0 || bytes.HasSuffix(before, []byte("\n")) || s.Start+len(before) == r.leading
}
