package template

import (
	"strings"

	"github.com/prioritylint/prioritylint/internal/pattern"
)

// splitKeyword splits a tag's code into its keyword and the rest, without the
// marks that trim white space.
func splitKeyword(code string) (keyword, rest string) {
	code = strings.Trim(code, "-+~ \t\r\n")
	end := strings.IndexFunc(code, func(r rune) bool { return (r < 'a' || r > 'z') && r != '_' })
	if end < 0 {
		return code, ""
	}
	if !strings.ContainsRune(" \t\r\n(", rune(code[end])) {
		return "", code
	}
	return code[:end], strings.TrimSpace(code[end:])
}

func readComment(list []statement, _ string) []statement {
	return append(list, statement{role: silent})
}

var goAssignment = pattern.Lazy(`^\$\w*\s*:?=`)

// readGo reads an action of a Go template. A Jinja expression has the same
// delimiters, and reads as a placeholder.
func readGo(list []statement, code string) []statement {
	var s statement
	switch keyword, rest := splitKeyword(code); keyword {
	case "if", "with":
		s = statement{role: opens, test: rest}
	case "range", "block":
		s = statement{role: opens, isBlock: keyword == "block"}
	case "define":
		s.role = defines
	case "else":
		_, test := splitKeyword(rest)
		s = statement{role: continues, test: test}
	case "end":
		s.role = closes
	case "break", "continue", "fail":
		s.role = silent
	default:
		assigns := keyword == "" && goAssignment().MatchString(rest)
		if assigns || strings.HasPrefix(rest, "/*") {
			s.role = silent
		}
	}
	return append(list, s)
}

// readJinja reads a statement of Jinja, and so of Ansible and Salt.
func readJinja(list []statement, code string) []statement {
	s := statement{role: silent}
	switch keyword, rest := splitKeyword(code); keyword {
	case "":
		return list
	case "if":
		s = statement{role: opens, test: rest}
	case "for":
		s.role = opens
	case "elif", "else":
		s = statement{role: continues, test: rest}
	case "set":
		if target, _, _ := strings.Cut(rest, "|"); !strings.Contains(target, "=") {
			s.role = defines
		}
	case "macro", "load_yaml", "load_json", "load_text":
		s.role = defines
	case "endif", "endfor", "endset", "endmacro", "endload":
		s.role = closes
	case "block", "endblock":
		s.isBlock = true
	case "include", "extends", "call":
		s.role = placeholder
	}
	return append(list, s)
}

// readTerraform reads a directive. Other text in %{ }, such as curl's
// %{http_code}, is no tag.
func readTerraform(list []statement, code string) []statement {
	switch keyword, _ := splitKeyword(code); keyword {
	case "if", "for", "else", "endif", "endfor":
		return readJinja(list, code)
	default:
		return list
	}
}
