package template

import (
	"regexp"
	"slices"
	"strings"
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

func (c condition) not() condition {
	c.negated = !c.negated
	return c
}

var (
	operand     = regexp.MustCompile("\"(?:[^\"\\\\]|\\\\.)*\"|'[^']*'|`[^`]*`|[()]|&&|\\|\\||[=!<>]=|[!<>]|[^\\s()\"'`!=<>&|]+|\\S")
	literalWord = regexp.MustCompile("^([\"'`]|[0-9]|[Tt]rue$|[Ff]alse$)")
)

// parseCondition reads a test in Go's prefix form or in the infix form of
// Jinja, Ruby and Terraform.
func parseCondition(test string) condition {
	return readTerms(operand.FindAllString(test, -1))
}

// group splits tokens into terms, each a token or a whole parenthesis.
func group(tokens []string) (terms [][]string) {
	depth, start := 0, 0
	for i, token := range tokens {
		switch token {
		case "(":
			depth++
		case ")":
			depth--
		}
		if depth <= 0 || i == len(tokens)-1 {
			terms, start = append(terms, tokens[start:i+1]), i+1
		}
	}
	return terms
}

func readTerms(tokens []string) condition {
	terms := group(tokens)
	switch {
	case len(terms) == 0:
		return condition{}
	case len(terms) == 1 && len(tokens) > 2 && tokens[0] == "(":
		return readTerms(tokens[1 : len(tokens)-1])
	}
	for _, connective := range [][]string{{"or", "||"}, {"and", "&&"}} {
		if operands := splitOn(terms, connective); len(operands) > 1 {
			return connect(connective[0] == "or", operands)
		}
	}
	if slices.Contains([]string{"not", "!", "empty"}, tokens[0]) {
		return readTerms(tokens[1:]).not()
	}
	if len(terms) == 3 && (tokens[0] == "eq" || tokens[0] == "ne") {
		return compare(terms[1], terms[2], tokens[0] == "ne")
	}
	if len(terms) > 3 && tokens[0] == "eq" { // Go's eq takes any of its further arguments
		var alternatives [][]string
		for _, term := range terms[2:] {
			alternatives = append(alternatives, slices.Concat(tokens[:1], terms[1], term))
		}
		return connect(true, alternatives)
	}
	for i, term := range terms {
		if term[0] == "==" || term[0] == "!=" {
			return compare(slices.Concat(terms[:i]...), slices.Concat(terms[i+1:]...), term[0] == "!=")
		}
	}
	return atom(strings.Join(tokens, " "))
}

// splitOn returns the operands of a connective, whether it comes before them
// or stands between them.
func splitOn(terms [][]string, connective []string) [][]string {
	if terms[0][0] == connective[0] {
		return terms[1:]
	}
	operands := [][]string{nil}
	for _, term := range terms {
		if last := len(operands) - 1; slices.Contains(connective, term[0]) {
			operands = append(operands, nil)
		} else {
			operands[last] = append(operands[last], term...)
		}
	}
	return operands
}

// connect joins operands by "and", or by "or" through De Morgan's law.
func connect(or bool, operands [][]string) condition {
	c := condition{claim: claim{subject: strings.Join(slices.Concat(operands...), " ")}, negated: or}
	if or {
		c.subject = "neither " + c.subject
	}
	for _, operand := range operands {
		part := readTerms(operand)
		part.negated = part.negated != or
		c.parts = append(c.parts, part)
	}
	return c
}

func compare(left, right []string, negated bool) condition {
	if len(left) == 1 && literalWord.MatchString(left[0]) {
		left, right = right, left
	}
	subject := strings.Join(left, " ")
	if len(right) != 1 || !literalWord.MatchString(right[0]) {
		return condition{claim: claim{subject: subject + " == " + strings.Join(right, " ")}, negated: negated}
	}
	switch value := strings.Trim(right[0], "\"'`"); strings.ToLower(right[0]) {
	case "true":
		return condition{claim: claim{subject: subject}, negated: negated}
	case "false", `""`, "''":
		return condition{claim: claim{subject: subject}, negated: !negated}
	default:
		return condition{claim: claim{subject, value}, negated: negated}
	}
}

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

func atom(test string) condition {
	test = " " + test
	for _, pair := range opposites {
		if strings.Count(test, pair[0]) == 1 {
			return condition{claim: claim{subject: strings.Replace(test, pair[0], pair[1], 1)[1:]}, negated: true}
		}
	}
	return condition{claim: claim{subject: test[1:]}}
}

// facts are what one rendering takes to be true and false.
type facts struct {
	truth map[claim]bool
	equal map[string]string // the literal that a subject is known to equal
	log   []claim           // the claims in the order in which they were settled
}

// known returns the truth of c, if the facts settle it.
func (f *facts) known(c condition) (truth, ok bool) {
	truth, ok = f.truth[c.claim]
	if other, has := f.equal[c.subject]; !ok && has && c.literal != "" {
		truth, ok = other == c.literal, true
	}
	if !ok && len(c.parts) > 0 {
		truth, ok = true, true
		for _, part := range c.parts {
			partTruth, partOK := f.known(part)
			if partOK && !partTruth {
				return c.negated, true
			}
			ok = ok && partOK
		}
	}
	return truth != c.negated, ok
}

// assume makes c true, and reports whether the facts allow that.
func (f *facts) assume(c condition) bool {
	if c.subject == "" {
		return true
	}
	if truth, ok := f.known(c); ok {
		return truth
	}
	f.truth[c.claim], f.log = !c.negated, append(f.log, c.claim)
	if c.negated {
		// One part has to be false, so the first that can be is taken to be.
		return len(c.parts) == 0 || slices.ContainsFunc(c.parts, func(part condition) bool { return f.assume(part.not()) })
	}
	if c.literal != "" {
		f.equal[c.subject] = c.literal
	}
	return !slices.ContainsFunc(c.parts, func(part condition) bool { return !f.assume(part) })
}

// forget undoes all but the first n assumptions.
func (f *facts) forget(n int) {
	for _, c := range f.log[n:] {
		if f.truth[c] && c.literal != "" {
			delete(f.equal, c.subject)
		}
		delete(f.truth, c)
	}
	f.log = f.log[:n]
}
