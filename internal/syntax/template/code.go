package template

import (
	"bytes"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A summary collects what some text and code would write.
type summary struct{ text.Unseen }

// result returns the summary with each list sorted, and free of repeats.
func (s *summary) result() text.Unseen {
	for _, list := range []*[]string{&s.Names, &s.Inputs, &s.Templates, &s.Files} {
		slices.Sort(*list)
		*list = slices.Clip(slices.Compact(*list))
	}
	return s.Unseen
}

func (s *summary) add(other text.Unseen) {
	s.MentionsPriority = s.MentionsPriority || other.MentionsPriority
	s.WritesNumber = s.WritesNumber || other.WritesNumber
	s.Computed = s.Computed || other.Computed
	s.Replaceable = s.Replaceable || other.Replaceable
	s.Names = append(s.Names, other.Names...)
	s.Inputs = append(s.Inputs, other.Inputs...)
	s.Templates = append(s.Templates, other.Templates...)
	s.Files = append(s.Files, other.Files...)
}

// codeOf returns a tag without its delimiters and marks.
func codeOf(tag []byte, s syntax) []byte {
	switch {
	case s == variableSyntax && bytes.HasPrefix(tag, []byte("__")):
		return bytes.Trim(tag, "_")
	case s == variableSyntax:
		return tag
	case s == terraformDirective:
		tag = bytes.TrimSuffix(bytes.TrimPrefix(tag, []byte("%{")), []byte("}"))
	case len(tag) >= len("{{}}"):
		tag = tag[len("{{") : len(tag)-len("}}")]
	}
	return bytes.Trim(tag, "-+~= \t\r\n")
}

// addCode adds what the code of a tag uses.
func (s *summary) addCode(code []byte, in syntax) {
	s.MentionsPriority = s.MentionsPriority || k8s.MentionsPriority(code)
	s.WritesNumber = s.WritesNumber || k8s.WritesNumber(code)
	if in == variableSyntax && (bytes.HasPrefix(code, []byte("$(")) || bytes.HasPrefix(code, []byte("`"))) {
		s.addCommand(code)
		return
	}
	list := tokenise(code)
	written := 0 // the index of the first token that is no argument of an include
	for i, t := range list {
		if t.isString() {
			inputs := s.Inputs
			s.addInterpolated(t, in)
			if i < written {
				s.Inputs = inputs
			}
		}
		if !t.isName() {
			continue
		}
		includes := s.addInclusion(list, i, in)
		isFilter := list.at(i-1) == "|" && in != erbTag && in != variableSyntax
		switch {
		case includes:
			written = i + 1 + len(list.from(i+1).arguments(in))
		case !isFilter:
			s.addName(t, in)
			if i >= written && !t.is(keywords...) && t.variable(in) != "" {
				s.Inputs = append(s.Inputs, t.variable(in))
			}
		}
	}
}

// keywords are the words of the dialects that name nothing.
var keywords = tokens{"and", "or", "not", "in", "is", "if", "else", "true", "false", "nil", "none", "call"}

func (s *summary) addName(t token, in syntax) {
	switch {
	case t.is(keywords...):
	case in == braces && t[0] == '.': // a field of Go's data
	case in == braces && t[0] == '$':
		if name, _, _ := strings.Cut(string(t), "."); name != "$" {
			s.Names = append(s.Names, name)
		}
	default:
		s.Names = append(s.Names, strings.FieldsFunc(string(t), func(r rune) bool { return r == '.' || r == '$' })...)
	}
}

var (
	shellVariable = pattern.Lazy(`\$\{?([A-Za-z_]\w*)`)
	interpolation = pattern.Lazy(`[#$]\{([^}]*)\}|\$([A-Za-z_]\w*)`)
	// commandName matches the first word of a command, which may be a function.
	commandName = pattern.Lazy("(?:[(`|;]|&&)\\s*([A-Za-z_][\\w-]*)")
	// commandInput matches the arguments of cat, and a file that is redirected in.
	commandInput = pattern.Lazy("\\bcat\\s+([^|;&<>()`]+)|[^<]<\\s*([^\\s|;&<>()`]+)")
)

// addInterpolated adds what the tags within a string use.
func (s *summary) addInterpolated(t token, in syntax) {
	if in == braces && strings.Contains(string(t), "{{") { // for Helm's tpl
		s.add(Unseen([]byte(strings.ReplaceAll(t.content(), `\"`, `"`))))
	}
	if in != erbTag && in != variableSyntax {
		return
	}
	for _, match := range interpolation().FindAllStringSubmatch(t.content(), -1) {
		s.addCode([]byte(match[1]+match[2]), in)
	}
}

// shellWords start a command that writes no more than its own words and files.
var shellWords = strings.Fields("cat echo printf test true false for while do done if then elif else fi")

// addCommand adds what a shell's command substitution uses.
func (s *summary) addCommand(code []byte) {
	for _, name := range []pattern.Pattern{shellVariable, commandName} {
		for _, match := range name().FindAllSubmatch(code, -1) {
			s.Names = append(s.Names, string(match[1]))
			if !slices.Contains(shellWords, string(match[1])) {
				s.Inputs = append(s.Inputs, string(match[1]))
			}
		}
	}
	for _, match := range commandInput().FindAllSubmatch(code, -1) {
		for word := range strings.FieldsSeq(string(match[1]) + string(match[2])) {
			switch {
			case strings.ContainsAny(word, "$*?"):
				s.Computed = true
			case word[0] != '-':
				s.Files = append(s.Files, strings.Trim(word, `"'`))
			}
		}
	}
}
