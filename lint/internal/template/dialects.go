package template

import (
	"regexp"
	"strings"
)

// words splits a tag's code into its keyword and the rest, without the marks
// that trim white space.
func words(code string) (keyword, rest string) {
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

func readComment(string) (role, string, bool) { return silent, "", true }

var goAssignment = regexp.MustCompile(`^\$\w*\s*:?=`)

// readGo reads an action of a Go template. A Jinja expression has the same
// delimiters, and reads as a placeholder.
func readGo(code string) (role, string, bool) {
	switch keyword, rest := words(code); keyword {
	case "if", "with":
		return opens, rest, true
	case "range", "block":
		return opens, "", true
	case "define":
		return defines, "", true
	case "else":
		_, test := words(rest)
		return continues, test, true
	case "end":
		return closes, "", true
	case "break", "continue", "fail":
		return silent, "", true
	default:
		if strings.HasPrefix(rest, "/*") || keyword == "" && goAssignment.MatchString(rest) {
			return silent, "", true
		}
		return placeholder, "", true
	}
}

// readJinja reads a statement of Jinja, and so of Ansible and Salt.
func readJinja(code string) (role, string, bool) {
	switch keyword, rest := words(code); keyword {
	case "if":
		return opens, rest, true
	case "for":
		return opens, "", true
	case "elif", "else":
		return continues, rest, true
	case "set":
		if strings.Contains(rest, "=") {
			return silent, "", true
		}
		return defines, "", true
	case "macro", "load_yaml", "load_json", "load_text":
		return defines, "", true
	case "endif", "endfor", "endset", "endmacro", "endload":
		return closes, "", true
	case "include":
		return placeholder, "", true
	default:
		return silent, "", keyword != ""
	}
}

// readTerraform reads a directive. Other text in %{ }, such as curl's
// %{http_code}, is no tag.
func readTerraform(code string) (role, string, bool) {
	switch keyword, _ := words(code); keyword {
	case "if", "for", "else", "endif", "endfor":
		return readJinja(code)
	default:
		return silent, "", false
	}
}

var (
	rubyBlock = regexp.MustCompile(`(\bdo|\{)\s*(\|[^|]*\|)?$`)
	rubyEnd   = regexp.MustCompile(`\bend$`)
)

// readERB reads a tag of embedded Ruby.
func readERB(code string) (role, string, bool) {
	if strings.HasPrefix(code, "=") || strings.HasPrefix(code, "%") {
		return placeholder, "", true
	}
	keyword, rest := words(code)
	rest = strings.TrimSuffix(rest, " then")
	switch {
	case keyword == "end", keyword == "" && rest == "}":
		return closes, "", true
	case strings.HasPrefix(code, "#"), rubyEnd.MatchString(rest):
		return silent, "", true
	case keyword == "if":
		return opens, rest, true
	case keyword == "unless":
		return opens, "not (" + rest + ")", true
	case keyword == "elsif", keyword == "else":
		return continues, rest, true
	case keyword == "when":
		return continues, "", true
	case keyword == "case", keyword == "for", keyword == "while", rubyBlock.MatchString(rest):
		return opens, "", true
	default:
		return silent, "", true
	}
}
