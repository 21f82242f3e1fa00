package program

import (
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// farthest is how many brackets around a string are looked at.
const farthest = 6

// sitesOf returns where the program has a string in hand: where it is written, where
// the name that it is given is used, and where a name that is made of that one is.
func (c *code) sitesOf(e expression) []run {
	const mostSites = 64
	sites := []run{e.run}
	for i := 0; i < len(sites) && len(sites) < mostSites; i++ {
		for _, use := range c.usesOf(c.outermostCall(sites[i]).last) {
			isKey := c.is(use+1, "{") || (c.is(use+1, ":") && c.tokens[use].first == use)
			if site := (run{use, use}); !isKey && !slices.Contains(sites, site) {
				sites = append(sites, site)
			}
		}
	}
	return sites
}

// withMethods returns a value with the methods that are called on it, and what "%" fills in.
func (c *code) withMethods(value run) run {
	for range farthest {
		operator := value.last + 1
		next := operator + 1
		switch {
		case c.isMethodCall(operator):
			value.last = c.tokens[next+1].partner
		case c.is(operator, "%") && !c.endsItem(next):
			value.last = c.tokens[next].partner
		}
	}
	return value
}

// callAround returns the round brackets whose first item a value is, as in a conversion or a call that formats it.
func (c *code) callAround(value run) (run, bool) {
	open := c.tokens[value.first].parent
	if !c.is(open, "(") || c.tokens[value.first].first != open+1 {
		return value, false
	}
	return run{open, c.tokens[open].partner}, true
}

// outermostCall returns what the calls around a value make of it.
func (c *code) outermostCall(value run) run {
	for range farthest {
		call, ok := c.callAround(value)
		// Go has its declarations in round brackets too.
		if !ok || c.is(call.first-1, "const", "var") {
			break
		}
		value = call
	}
	return c.withMethods(value)
}

// isExtended reports whether the program puts more text after a value.
func (c *code) isExtended(value run) bool {
	if c.is(c.withMethods(value).last+1, "+", "+=") || c.is(c.outermostCall(value).last+1, "+") {
		return true
	}
	for range farthest {
		open := c.tokens[value.first].parent
		if open == none {
			break
		}
		if writer := c.writerOf(open); writer != "" {
			return c.writesAgain(open, writer)
		}
		value = run{open, c.tokens[open].partner}
	}
	return false
}

// writerOf returns the name of the file or buffer that a call adds its arguments to, or "".
func (c *code) writerOf(open int) string {
	switch callee := c.callee(open); {
	case strings.HasPrefix(callee, "fprint"):
		return c.word(c.from(open + 1).last)
	case callee == "write", callee == "writestring":
		return c.word(c.receiverEnd(open))
	default:
		return ""
	}
}

// writesAgain reports whether a writer gets more text after a call, in the same function and
// before it is opened anew.
func (c *code) writesAgain(open int, writer string) bool {
	start := c.tokens[open].partner
	end := min(firstFrom(c.functions, start), firstFrom(c.definitions[writer], start))
	uses := c.uses[writer]
	for _, use := range uses[sort.SearchInts(uses, start):] {
		if use >= end || c.is(use-1, "as", "var") {
			break
		}
		const toBracket = 3 // the dot, the method and its bracket
		if c.writerOf(use+toBracket) == writer || c.writerOf(c.tokens[use].parent) == writer {
			return true
		}
	}
	return false
}

// firstFrom returns the first of some ordered indexes that is not below one, or else a number above all.
func firstFrom(indexes []int, lowest int) int {
	if i := sort.SearchInts(indexes, lowest); i < len(indexes) {
		return indexes[i]
	}
	return math.MaxInt
}

var (
	setterName = pattern.Lazy(`^(set|mark|add|with|ensure|apply).*(priority|critical)`)
	// priorityField matches the end of what is assigned, up to the operator.
	priorityField = pattern.Lazy(`(?i)spec\W{1,5}priority(_?class_?name)?\W{0,3}$`)
)

// setsPriority reports whether the program sets the priority of a pod that it has decoded.
// That may be the pod of any of its strings.
func (c *code) setsPriority() bool {
	const longestTarget = 100 // bytes
	for i, t := range c.tokens {
		if callee := c.callee(i); callee != "" && setterName().MatchString(callee) {
			return true
		}
		if !c.is(i, "=") || c.language.declarative {
			continue
		}
		target := c.Bytes[max(c.tokens[t.first].Start, t.Start-longestTarget):t.Start]
		if priorityField().Match(target) && !containsAny(target, "emplate") {
			return true
		}
	}
	return false
}

// additionAt returns what the program may do to a string that it uses at some sites.
func (c *code) additionAt(sites []run) k8s.Addition {
	switch {
	case c.setsFields.Get(c.setsPriority):
		return k8s.AddsNumber
	case !slices.ContainsFunc(sites, c.isExtended):
		return k8s.AddsNothing
	}
	// Any of the file's strings may be the one that is added.
	return c.mostAdded.Get(func() k8s.Addition {
		most := k8s.AddsText
		for _, t := range c.tokens {
			if written := c.Bytes[t.Start:t.End]; t.kind == stringToken && !text.Has(written, "kind") {
				addition, _ := k8s.AdditionOf(written)
				most = max(most, addition)
			}
		}
		return most
	})
}
