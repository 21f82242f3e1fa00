package program

import (
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// These bound the work on a path.
const (
	longestPath       = 512 // bytes
	longestPathTokens = 64
	deepestPath       = 8
)

// pathValue evaluates an expression that may be a path. What is not known of it is a [text.Filler].
func (c *code) pathValue(r run, depth int) string {
	if r.last-r.first > longestPathTokens || depth > deepestPath {
		return text.Filler
	}
	var value strings.Builder
	for i := r.first; i <= r.last && !c.is(i, "as", "%"); i = c.tokens[i].partner + 1 {
		switch t := c.tokens[i]; {
		case t.kind == stringToken:
			value.WriteString(c.pathLiteral(t.literal, depth))
		case c.is(i, "/"):
			value.WriteString("/")
		case c.is(i, "("):
			value.WriteString(c.pathCall(i, depth+1))
		case t.kind == wordToken && (i == r.last || !c.is(i+1, ".", "(")):
			value.WriteString(c.pathName(c.word(i), depth))
		}
	}
	if value.Len() > longestPath {
		return text.Filler
	}
	return value.String()
}

// pathCall evaluates a call that joins paths, or that formats or opens one.
func (c *code) pathCall(open, depth int) string {
	var arguments []string
	for _, item := range c.items(open) {
		arguments = append(arguments, c.pathValue(item, depth))
	}
	switch callee := c.callee(open); {
	case callee == "join", callee == "path":
		return strings.Join(arguments, "/")
	case len(arguments) > 0 && slices.Contains([]string{"", "sprintf", "open", "openfile", "create"}, callee):
		return arguments[0]
	default:
		return text.Filler
	}
}

func (c *code) pathName(name string, depth int) string {
	if _, known := c.pathValues[name]; !known {
		c.pathValues[name] = text.Filler // also while it is worked out, which ends a cycle
		if value, ok := c.valueOf(name); ok {
			c.pathValues[name] = c.pathValue(value, depth+1)
		}
	}
	return c.pathValues[name]
}

func (c *code) pathLiteral(l *literal, depth int) string {
	if l.body.End-l.body.Start > longestPath {
		return text.Filler
	}
	var value strings.Builder
	done := l.body.Start
	for _, p := range l.parts {
		value.Write(c.Bytes[done:p.Start])
		value.WriteString(p.value)
		if p.isCode {
			value.WriteString(c.pathName(plainName(c.Bytes[p.Start:p.End]), depth))
		}
		done = p.End
	}
	value.Write(c.Bytes[done:l.body.End])
	return value.String()
}

var nameAlone = pattern.Lazy(`^(?:\$?\{)?\s*(?:local\.)?([A-Za-z_][\w-]*)\s*\}?$`)

// plainName returns the name that some code is, or "" if it is more. A Terraform variable is an input, and so is more.
func plainName(code []byte) string {
	if match := nameAlone().FindSubmatch(code); match != nil {
		return string(match[1])
	}
	return ""
}
