package cli

import (
	"io"
	"os"

	gocolorable "github.com/mattn/go-colorable"
	"github.com/mattn/go-isatty"
	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"github.com/prioritylint/prioritylint/cmd/internal/report"
)

// colorable makes colours work on old Windows consoles, and changes nothing elsewhere.
func colorable(f *os.File) io.Writer { return gocolorable.NewColorable(f) }

func (a *app) chooseStyles(c *cli.Context) error {
	when := c.String("color")
	a.stdoutStyle = styleOf(os.Stdout, when)
	a.stderrStyle = styleOf(os.Stderr, when)
	if !c.IsSet("color") {
		return nil
	}
	return oneOf("--color", when, choices["color"])
}

// styleOf returns the style of a stream, given when to use colour.
func styleOf(stream *os.File, when string) report.Style {
	terminal := isatty.IsTerminal(stream.Fd()) || isatty.IsCygwinTerminal(stream.Fd())
	style := report.Style{Terminal: terminal}
	if width, _, err := term.GetSize(int(stream.Fd())); err == nil {
		style.Width = width
	}
	switch when {
	case "always":
		style.Color = true
	case "never":
		style.Color = false
	default:
		style.Color = terminal && os.Getenv("NO_COLOR") == "" && !isDumbTerminal()
	}
	return style
}

func isDumbTerminal() bool { return os.Getenv("TERM") == "dumb" }
