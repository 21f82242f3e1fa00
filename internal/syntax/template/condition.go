package template

import (
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/pattern"
)

// A claim says that subject equals literal or, with no literal, that it is true.
type claim struct{ subject, literal string }

// A condition is a test, read just far enough to see which tests exclude each
// other. It is a claim, or the conjunction of its parts, and may be negated.
// The zero condition says nothing.
type condition struct {
	claim
	parts   []condition
	negated bool
}

// holds returns the condition that a subject is true.
func holds(subject string) condition { return condition{claim: claim{subject: subject}} }

func (c condition) not() condition {
	c.negated = !c.negated
	return c
}

var (
	operand     = pattern.Lazy("\"(?:[^\"\\\\]|\\\\.)*\"|'[^']*'|`[^`]*`|[()]|&&|\\|\\||[=!<>]=|[!<>]|[^\\s()\"'`!=<>&|]+|\\S")
	literalWord = pattern.Lazy("^([\"'`]|[0-9]|[Tt]rue$|[Ff]alse$)")
)

// parseCondition reads a test in Go's prefix form or in the infix form of
// Jinja, Ruby and Terraform.
func parseCondition(test string) condition {
	return readTerms(operand().FindAllString(test, -1))
}

// group splits words into terms, each a word or a whole parenthesis.
func group(words []string) (terms [][]string) {
	depth := 0
	start := 0
	for i, word := range words {
		switch word {
		case "(":
			depth++
		case ")":
			depth--
		}
		if depth <= 0 || i == len(words)-1 {
			terms = append(terms, words[start:i+1])
			start = i + 1
		}
	}
	return terms
}

func readTerms(words []string) condition {
	terms := group(words)
	switch {
	case len(terms) == 0:
		return condition{}
	case len(terms) == 1 && len(words) > 2 && words[0] == "(":
		return readTerms(words[1 : len(words)-1])
	}
	if operands := splitOn(terms, "or", "||"); len(operands) > 1 {
		return anyOf(operands)
	}
	if operands := splitOn(terms, "and", "&&"); len(operands) > 1 {
		return allOf(operands)
	}
	if slices.Contains([]string{"not", "!", "empty"}, words[0]) {
		return readTerms(words[1:]).not()
	}
	return readComparison(terms, words)
}

// readComparison reads a test with no connective, given as terms and as words.
func readComparison(terms [][]string, words []string) condition {
	const binary = 3 // terms: the function and two arguments
	if len(terms) == binary && words[0] == "eq" {
		return equality(terms[1], terms[2])
	}
	if len(terms) == binary && words[0] == "ne" {
		return equality(terms[1], terms[2]).not()
	}
	if len(terms) > binary && words[0] == "eq" { // Go's eq takes any of its further arguments
		var alternatives [][]string
		for _, term := range terms[2:] {
			alternatives = append(alternatives, slices.Concat(words[:1], terms[1], term))
		}
		return anyOf(alternatives)
	}
	for i, term := range terms {
		switch term[0] {
		case "==":
			return equality(slices.Concat(terms[:i]...), slices.Concat(terms[i+1:]...))
		case "!=":
			return equality(slices.Concat(terms[:i]...), slices.Concat(terms[i+1:]...)).not()
		}
	}
	return atom(strings.Join(words, " "))
}

// splitOn returns the operands of a connective, whether it comes before them
// or stands between them.
func splitOn(terms [][]string, word, symbol string) [][]string {
	if terms[0][0] == word {
		return terms[1:]
	}
	operands := [][]string{nil}
	for _, term := range terms {
		if last := len(operands) - 1; term[0] == word || term[0] == symbol {
			operands = append(operands, nil)
		} else {
			operands[last] = append(operands[last], term...)
		}
	}
	return operands
}

func allOf(operands [][]string) condition {
	c := holds(strings.Join(slices.Concat(operands...), " "))
	for _, operand := range operands {
		c.parts = append(c.parts, readTerms(operand))
	}
	return c
}

// anyOf joins operands by "or", through De Morgan's law.
func anyOf(operands [][]string) condition {
	neither := allOf(operands)
	neither.subject = "neither " + neither.subject
	for i, part := range neither.parts {
		neither.parts[i] = part.not()
	}
	return neither.not()
}

func equality(left, right []string) condition {
	if isLiteral(left) {
		left, right = right, left
	}
	subject := strings.Join(left, " ")
	if !isLiteral(right) {
		return holds(subject + " == " + strings.Join(right, " "))
	}
	switch strings.ToLower(right[0]) {
	case "true":
		return holds(subject)
	case "false", `""`, "''":
		return holds(subject).not()
	default:
		return condition{claim: claim{subject: subject, literal: strings.Trim(right[0], "\"'`")}}
	}
}

func isLiteral(words []string) bool { return len(words) == 1 && literalWord().MatchString(words[0]) }

// opposites pairs wordings of a test with those of its negation.
var opposites = [][2]string{
	{">=", "<"},
	{"<=", ">"},
	{" ge ", " lt "},
	{" le ", " gt "},
	{" is not ", " is "},
	{" not in ", " in "},
	{" is undefined", " is defined"},
}

// atom reads a test that has no parts, so that it and its opposite have one subject.
func atom(test string) condition {
	test = " " + test // so that Go's "ge" and "le", which come first, are words too
	for _, pair := range opposites {
		if strings.Count(test, pair[0]) == 1 {
			return holds(strings.Replace(test, pair[0], pair[1], 1)[1:]).not()
		}
	}
	return holds(test[1:])
}
