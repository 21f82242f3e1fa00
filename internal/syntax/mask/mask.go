// Package mask hides a template's tags from a parser that would refuse them.
//
// The masked text has the length of the original, so an offset means the same in
// both. It shows all branches of a conditional, one after the other.
package mask

import (
	"bytes"
	"iter"

	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A dialect is one pair of delimiters.
type dialect struct {
	open, close string
	// only, if set, matches the code of a tag. Other text between the same
	// delimiters is no tag.
	only pattern.Pattern
	// silent, if set, matches the code of a tag that writes nothing.
	silent pattern.Pattern
}

var (
	goStatement        = pattern.Lazy(`^-?\s*((if|else|end|range|with|define|block)\b|/\*|\$\w*\s*:?=)`)
	anything           = pattern.Lazy(``)
	terraformDirective = pattern.Lazy(`^~?\s*(if|else|endif|for|endfor)\b`)
	// terraformExpression matches what cannot be a variable of the shell.
	terraformExpression = pattern.Lazy(`^([~ ]|[\w-]+(\[[^]]*\])*[.( ])`)
	rubyStatement       = pattern.Lazy(`^[^=]`)
)

var dialects = []dialect{
	{open: "{{", close: "}}", silent: goStatement},
	{open: "{%", close: "%}", silent: anything},
	{open: "{#", close: "#}", silent: anything},
	{open: "<%", close: "%>", silent: rubyStatement},
	{open: "%{", close: "}", only: terraformDirective, silent: anything},
	{open: "${", close: "}", only: terraformExpression},
}

// longestTag keeps two stray delimiters from hiding all that lies between them.
const longestTag = 4096

// Tags returns a copy of data in which each placeholder is a run of the byte
// fill. A tag that writes nothing is spaces, unless it stands inside a word. A
// byte order mark is spaces too.
func Tags(data []byte, fill byte) []byte {
	masked := bytes.Clone(data)
	Fill(masked[:text.AfterBOM(data)], ' ')
	for _, d := range dialects {
		for tag := range d.tags(masked) {
			silent := d.silent != nil && d.silent().Match(d.code(masked, tag))
			if silent && !insideWord(masked, tag) {
				Fill(masked[tag.Start:tag.End], ' ')
			} else {
				Fill(masked[tag.Start:tag.End], fill)
			}
		}
	}
	return masked
}

// Fill sets each byte of data to c.
func Fill(data []byte, c byte) {
	for i := range data {
		data[i] = c
	}
}

// tags yields the dialect's tags in data, in order.
func (d dialect) tags(data []byte) iter.Seq[text.Span] {
	return func(yield func(text.Span) bool) {
		for done := 0; ; {
			tag, found := d.next(data, done)
			if !found {
				return
			}
			if d.isTag(data, tag) && !yield(tag) {
				return
			}
			done = tag.End
		}
	}
}

// next returns the first pair of delimiters from offset on with no other between them.
func (d dialect) next(data []byte, offset int) (tag text.Span, found bool) {
	open := bytes.Index(data[offset:], []byte(d.open))
	if open < 0 {
		return tag, false
	}
	code := offset + open + len(d.open)
	length := bytes.Index(data[code:], []byte(d.close))
	if length < 0 {
		return tag, false
	}
	tag.Start = bytes.LastIndex(data[:code+length], []byte(d.open))
	tag.End = code + length + len(d.close)
	return tag, true
}

func (d dialect) isTag(data []byte, tag text.Span) bool {
	shellLength := d.open == "{#" && bytes.HasSuffix(data[:tag.Start], []byte("$")) // ${#list}
	if shellLength || tag.End-tag.Start > longestTag {
		return false
	}
	return d.only == nil || d.only().Match(d.code(data, tag))
}

func (d dialect) code(data []byte, tag text.Span) []byte {
	return data[tag.Start+len(d.open) : tag.End-len(d.close)]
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
