package carrier

import (
	"bytes"
	"cmp"
	"iter"
	"regexp"
	"strings"

	"github.com/prioritylint/prioritylint/lint/internal/text"
)

var (
	opener = regexp.MustCompile(`(?:^|[^<])<<(-?)[ \t]*["'\\]?([A-Za-z_][\w.-]*)`)
	quoted = regexp.MustCompile(`<<-?[ \t]*["'\\]`)
	// substitution matches what only a shell fills in: a back-quoted command, an
	// argument, and the start of a command in parentheses.
	substitution = regexp.MustCompile("\\\\.|`[^`]*`|\\$[0-9@*]|\\$\\(")

	joinLines = strings.NewReplacer("\\\r\n", " ", "\\\n", " ")
)

// A hereDocument is the text between <<WORD and WORD.
type hereDocument struct {
	command string
	body    text.Span
	tabs    bool // it was opened by <<-, which strips leading tabs
}

func hereDocuments(data []byte) (found []hereDocument) {
	// Knowing where each word last ends one saves looking for an end that never comes.
	lastEnd := map[string]int{}
	for _, word := range openers(data) {
		lastEnd[strings.TrimPrefix(word, "-")] = -1
	}
	if len(lastEnd) == 0 {
		return nil
	}
	for s, line := range text.Lines(data, 0) {
		if word := bytes.TrimLeft(line, "\t"); lastEnd[string(word)] != 0 {
			lastEnd[string(word)] = max(1, s.Start)
		}
	}
	done := 0
	for command, opening := range openers(data) {
		word, tabs := strings.CutPrefix(opening, "-")
		if command.Start < done || lastEnd[word] < command.End {
			continue
		}
		for s, line := range text.Lines(data, command.End) {
			if done = s.Start; string(bytes.TrimLeft(line, "\t")) == word {
				break
			}
		}
		for command.Start > 1 && bytes.HasSuffix(data[:text.LineEnd(data, command.Start-1)], []byte(`\`)) {
			command.Start = text.LineStart(data, command.Start-1)
		}
		found = append(found, hereDocument{joinLines.Replace(string(data[command.Start:command.End])), text.Span{Start: command.End, End: done}, tabs})
	}
	return found
}

// openers yields each line that has <<WORD or <<-WORD, and that word with its dash.
func openers(data []byte) iter.Seq2[text.Span, string] {
	return func(yield func(text.Span, string) bool) {
		for at := 0; ; {
			i := bytes.Index(data[at:], []byte("<<"))
			if i < 0 {
				return
			}
			s := text.Span{Start: text.LineStart(data, at+i), End: text.NextLine(data, at+i)}
			line := data[s.Start:s.End]
			if match := opener.FindSubmatch(line); match != nil && line[text.SkipSpace(line, 0)] != '#' && !yield(s, string(match[1])+string(match[2])) {
				return
			}
			at = s.End
		}
	}
}

// text returns what the shell makes of the here-document, which lies in script.
func (h hereDocument) text(script *text.Text) *text.Text {
	t := script.Slice(h.body)
	if h.tabs {
		t = withoutTabs(t)
	}
	if !quoted.MatchString(h.command) {
		t = withoutSubstitutions(t)
	}
	return t
}

func withoutSubstitutions(t *text.Text) *text.Text {
	b, done := t.Render(t.All()), 0
	for _, match := range substitution.FindAllIndex(t.Bytes, -1) {
		s := text.Span{Start: match[0], End: match[1]}
		if s.Start < done || t.Bytes[s.Start] == '\\' {
			continue
		}
		for depth := bytes.Count(t.Bytes[s.Start:min(s.End, s.Start+2)], []byte("$(")); depth > 0 && s.End < len(t.Bytes); s.End++ {
			switch t.Bytes[s.End] {
			case '(':
				depth++
			case ')':
				depth--
			}
		}
		b.Copy(text.Span{Start: done, End: s.Start})
		b.Put(s, text.Filler)
		done = s.End
	}
	if done == 0 {
		return t
	}
	b.Copy(text.Span{Start: done, End: len(t.Bytes)})
	return b.Text()
}

func withoutTabs(t *text.Text) *text.Text {
	b, margin := t.Derive(t.All()), ""
	for s, line := range text.Lines(t.Bytes, 0) {
		tabs := len(line) - len(bytes.TrimLeft(line, "\t"))
		margin = cmp.Or(margin, string(line[:tabs]))
		b.Copy(text.Span{Start: s.Start + tabs, End: text.NextLine(t.Bytes, s.End)})
	}
	stripped := b.Text()
	stripped.Escape = strings.NewReplacer("\n", "\n"+margin).Replace
	return stripped
}
