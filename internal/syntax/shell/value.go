package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/prioritylint/prioritylint/internal/k8s"
)

// A value is what a word expands to.
type value struct {
	// texts are the strings that it may be, the likeliest first. What is unknown
	// stands in them as an expansion.
	texts []string
	// content is the script's own text that it holds, if any.
	content stream
	pipe    bool         // it names a pipe that has the content, as <(…) does
	word    *syntax.Word // where it is written, if it is
}

// These bound a value that is built from itself again and again.
const (
	maxTexts = 16
	maxText  = 256 // only the end of a longer one is kept, as that tells where it goes
)

func textValue(s string) value { return value{texts: []string{s}} }

// text returns the likeliest string.
func (v value) text() string {
	if len(v.texts) == 0 {
		return ""
	}
	return v.texts[0]
}

// printed returns the stream of a value.
func (v value) printed() stream {
	if len(v.content) > 0 {
		return v.content
	}
	return stream{pieceOf(nil, []byte(strings.ReplaceAll(strings.Join(v.texts, "\n"), `\n`, "\n")))}
}

// or returns a value that is v, or else other.
func (v value) or(other value) value {
	v.texts = slices.Clone(v.texts)
	for _, s := range other.texts {
		if len(v.texts) < maxTexts && !slices.Contains(v.texts, s) {
			v.texts = append(v.texts, s)
		}
	}
	return v
}

// concatenate returns v and next as one string.
func (w *walker) concatenate(v, next value) value {
	var joined value
	if len(v.content)+len(next.content) > 0 {
		joined.content = w.either(v.content.between(false, next.printed().adds(), false), next.content.between(v.text() != "", k8s.AddsNothing, false))
	}
	for _, first := range v.texts {
		for _, second := range next.texts {
			if len(joined.texts) < maxTexts {
				joined.texts = append(joined.texts, tail(first+second))
			}
		}
	}
	return joined
}

func tail(s string) string { return s[max(0, len(s)-maxText):] }

// word expands a word, and follows the commands in it.
func (w *walker) word(c *chunk, word *syntax.Word) value {
	if word == nil {
		return textValue("")
	}
	v := w.expand(c, word.Parts)
	v.word = word
	return v
}

func (w *walker) expand(c *chunk, parts []syntax.WordPart) value {
	v := textValue("")
	for i, part := range parts {
		w.steps++
		next := w.part(c, part)
		switch {
		case i == 0:
			v = next
		case i == len(parts)-1 && next.text() == "\n" && len(v.content) > 0:
			// The line break that ends a here-document adds nothing to its one expansion.
		default:
			v = w.concatenate(v, next)
		}
	}
	return v
}

// escapes takes the backslashes out of a path, though not out of one for Windows.
var escapes = strings.NewReplacer("\\\r\n", "", "\\\n", "", `\ `, " ", `\"`, `"`, `\$`, "$", `\\`, `\`)

func (w *walker) part(c *chunk, part syntax.WordPart) value {
	switch part := part.(type) {
	case *syntax.Lit:
		return textValue(escapes.Replace(c.literalText(part)))
	case *syntax.SglQuoted:
		inner := c.between(part)
		return textValue(tail(string(c.Bytes[inner.Start:inner.End])))
	case *syntax.DblQuoted:
		return w.expand(c, part.Parts)
	case *syntax.ParamExp:
		return w.parameter(c, part)
	case *syntax.CmdSubst:
		v := c.unknownValue(part)
		v.content = w.subshell(c, part.Stmts, nil)
		return v
	case *syntax.ProcSubst:
		return value{content: w.subshell(c, part.Stmts, nil), pipe: true}
	default:
		return c.unknownValue(part)
	}
}

// literalText returns the end of a literal as it is written, with any tags in it.
func (c *chunk) literalText(part *syntax.Lit) string {
	if !strings.ContainsRune(part.Value, placeholder) {
		return tail(part.Value)
	}
	written := c.written(part)
	return string(written[max(0, len(written)-maxText):])
}

// unknownValue stands for an expansion by its own text, so that two alike are equal.
func (c *chunk) unknownValue(n syntax.Node) value {
	written := c.written(n)
	return symbol(strings.ReplaceAll(string(written[:min(len(written), maxText/2)]), "/", " "))
}

func symbol(name string) value { return textValue("${" + name + "}") }

func (w *walker) parameter(c *chunk, p *syntax.ParamExp) value {
	if p.Param == nil {
		return c.unknownValue(p)
	}
	transformed := p.Excl || p.Length || p.Slice != nil || p.Repl != nil
	if transformed {
		return c.unknownValue(p)
	}
	v, known := w.lookup(p.Param.Value)
	if p.Exp == nil {
		return v
	}
	switch p.Exp.Op {
	case syntax.DefaultUnset, syntax.DefaultUnsetOrNull, syntax.AssignUnset, syntax.AssignUnsetOrNull:
		if known || p.Exp.Word == nil {
			return v
		}
		v = w.word(c, p.Exp.Word)
		if p.Exp.Op == syntax.AssignUnset || p.Exp.Op == syntax.AssignUnsetOrNull {
			w.assign(p.Param.Value, v)
		}
		return v
	case syntax.ErrorUnset, syntax.ErrorUnsetOrNull:
		return v
	case syntax.RemSmallSuffix, syntax.RemLargeSuffix:
		if p.Exp.Word != nil && p.Exp.Word.Lit() == "/" {
			return v // paths are cleaned anyway
		}
	}
	return c.unknownValue(p)
}
