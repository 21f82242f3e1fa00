package template

import (
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/pattern"
)

// readERB reads a tag of embedded Ruby, which may hold any number of statements.
// It lists those that open, continue or close a branch outside the tag.
func readERB(list []statement, code string) []statement {
	if strings.HasPrefix(code, "=") || strings.HasPrefix(code, "%") {
		return append(list, statement{role: placeholder})
	}
	if strings.HasPrefix(code, "#") {
		return append(list, statement{role: silent})
	}
	var opened []int // the indexes in list of the blocks that this tag has opened
	for _, line := range rubyStatements(code) {
		s := readRuby(line)
		switch {
		case s.role == silent:
		case s.role == closes && len(opened) > 0:
			list = list[:opened[len(opened)-1]]
			opened = opened[:len(opened)-1]
		case s.role == opens:
			opened = append(opened, len(list))
			list = append(list, s)
		default:
			list = append(list, s)
		}
	}
	if len(list) == 0 {
		return append(list, statement{role: silent})
	}
	return list
}

// rubyStatements splits code at semicolons and at the line breaks that end a
// statement, and drops its comments.
func rubyStatements(code string) (statements []string) {
	data := []byte(strings.Trim(code, "-"))
	var current []byte
	for i := 0; i < len(data); i++ {
		c := data[i]
		switch {
		case c == '"' || c == '\'':
			end := max(i, closingQuote(data, i))
			current = append(current, data[i:end+1]...)
			i = end
		case c == '#':
			for i+1 < len(data) && data[i+1] != '\n' {
				i++
			}
		case c == '\n' && rubyGoesOn().Match(current[max(0, len(current)-len(" and  \r")):]):
			current = append(current, ' ')
		case c == '\n' || c == ';':
			statements = append(statements, string(current))
			current = current[:0]
		default:
			current = append(current, c)
		}
	}
	return append(statements, string(current))
}

var (
	rubyGoesOn      = pattern.Lazy(`(&&|\|\||[,(\[=.\\]|\band|\bor)\s*$`)
	rubyDo          = pattern.Lazy(`\bdo\s*(\|[^|]*\|)?$`)
	rubyTrailingEnd = pattern.Lazy(`\send$`)
	rubyLeadingEnd  = pattern.Lazy(`^end\b`)
	rubyAssigned    = pattern.Lazy(`^[@\w]+\s*[-+|]*=\s*(if|unless|case|begin)\b`)
	rubyString      = pattern.Lazy(`"(\\.|[^"\\])*"|'(\\.|[^'\\])*'`)
	rubyOpeners     = []string{"case", "for", "while", "until", "begin", "def"}
)

// readRuby reads one statement.
func readRuby(code string) statement {
	code = strings.TrimSpace(code)
	keyword, rest := splitKeyword(code)
	test := strings.TrimSuffix(rest, " then")
	bare := rubyString().ReplaceAllString(code, `""`)
	openBraces := strings.Count(bare, "{") - strings.Count(bare, "}")
	switch {
	case rubyLeadingEnd().MatchString(code), openBraces < 0:
		return statement{role: closes}
	case rubyTrailingEnd().MatchString(code):
		return statement{role: silent} // it closes what it opens
	case keyword == "if":
		return statement{role: opens, test: test}
	case keyword == "unless":
		return statement{role: opens, test: "not (" + test + ")"}
	case keyword == "elsif":
		return statement{role: continues, test: test}
	case keyword == "else", keyword == "when", keyword == "rescue":
		return statement{role: continues}
	case slices.Contains(rubyOpeners, keyword), openBraces > 0, rubyDo().MatchString(code), rubyAssigned().MatchString(code):
		return statement{role: opens}
	default:
		return statement{role: silent}
	}
}
