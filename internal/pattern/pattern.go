// Package pattern keeps regular expressions out of start-up, since most runs need few of them.
package pattern

import (
	"regexp"
	"sync"
)

// A Pattern returns a regular expression. It is safe for concurrent use.
type Pattern func() *regexp.Regexp

// Lazy returns a pattern that is compiled when it is first used. That panics if the
// expression does not parse.
func Lazy(expression string) Pattern {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
