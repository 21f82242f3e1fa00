package template

import (
	"bytes"

	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// Mask hides a template's tags from the parser of a script or of TOML, which would refuse them.
// Each placeholder becomes a run of the byte fill. A tag that writes nothing becomes
// spaces, unless it stands inside a word.
//
// The result has the length of data, so an offset means the same in both. It shows all
// branches of a conditional, one after the other.
func Mask(data []byte, fill byte) []byte {
	masked := bytes.Clone(data)
	for t := range (&scanner{data: data, inScript: true}).tags {
		isSilent := t.role != placeholder || t.syntax == jinjaStatement
		switch {
		case t.End-t.Start > reach: // two stray delimiters must not hide all that lies between them
		case isSilent && !insideWord(masked, t.Span):
			text.Fill(masked[t.Start:t.End], ' ')
		default:
			text.Fill(masked[t.Start:t.End], fill)
		}
	}
	return masked
}

// insideWord reports whether text touches the tag on both sides. A neighbouring
// tag is no such text.
func insideWord(data []byte, tag text.Span) bool {
	if tag.Start == 0 || tag.End == len(data) {
		return false
	}
	before := data[tag.Start-1]
	after := data[tag.End]
	return !text.Space(before) && !text.Space(after) && before != ';' && after != '{'
}

// marker matches @NAME@, and has a group for <name> on a line of its own.
var marker = pattern.Lazy(`(?m)@[A-Za-z_][\w.]*@|^[ \t]*(<[A-Za-z_][\w.-]*>)[ \t]*\r?$`)

// WithoutMarkers returns t with a placeholder for each marker that a script or a build would
// replace, or nil if there is none. Other text may look the same, so this is for a document that does
// not parse as it stands.
func WithoutMarkers(t *text.Text) *text.Text {
	matches := marker().FindAllSubmatchIndex(t.Bytes, -1)
	if len(matches) == 0 {
		return nil
	}
	b := t.Render(t.All())
	done := 0
	for _, match := range matches {
		found := text.Span{Start: match[0], End: match[1]}
		if match[2] >= 0 {
			found = text.Span{Start: match[2], End: match[3]}
		}
		b.Copy(text.Span{Start: done, End: found.Start})
		b.Put(found, text.Filler)
		done = found.End
	}
	b.Copy(text.Span{Start: done, End: len(t.Bytes)})
	return b.Text()
}
