package report

import (
	"testing"

	"github.com/fatih/color"
)

func TestWrap(t *testing.T) {
	red := Style{Color: true}.Paint("one", color.FgRed)
	for _, test := range []struct {
		name, text string
		width      int
		want       string
	}{
		{"a pipe", "one two three", 0, "a b: one two three\n"},
		{"a full line", "one two three", 12, "a b: one two\n  three\n"},
		{"colour takes no room", red + " two", 12, "a b: " + red + " two\n"},
		{"nothing is broken in the middle", "unbreakable x", 2, "a b:\n  unbreakable\n  x\n"},
		{"spaces are kept", "one  two", 20, "a b: one  two\n"},
		{"no line becomes a command", "one ::error", 10, "a b: one\n  \\u003a:error\n"},
	} {
		if got := (Style{Width: test.width}).Wrap("a b:", test.text, 2); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}
