package cli

import (
	"fmt"
	"io"
	"os"
	"sync/atomic"
	"time"

	gocolorable "github.com/mattn/go-colorable"
	"github.com/mattn/go-isatty"
	"github.com/urfave/cli/v2"

	"github.com/prioritylint/prioritylint/cmd/internal/report"
)

// colorable makes colours work on old Windows consoles, and changes nothing elsewhere.
func colorable(f *os.File) io.Writer { return gocolorable.NewColorable(f) }

func (a *app) chooseStyles(c *cli.Context) error {
	when := c.String("color")
	style := func(f *os.File) report.Style {
		terminal := isatty.IsTerminal(f.Fd()) || isatty.IsCygwinTerminal(f.Fd())
		auto := terminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
		return report.Style{Terminal: terminal, Color: when == "always" || when != "never" && auto}
	}
	a.out, a.log = style(os.Stdout), style(os.Stderr)
	if !c.IsSet("color") {
		return nil
	}
	return oneOf("--color", when, choices["color"])
}

// showProgress counts files on the terminal once a run has taken a second. The
// caller calls count for each file, and stop before it prints anything.
func (a *app) showProgress() (count, stop func()) {
	var files atomic.Int64
	count = func() { files.Add(1) }
	if !a.log.Terminal || os.Getenv("TERM") == "dumb" {
		return count, func() {}
	}
	const clearLine = "\r\x1b[K"
	done, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		start, erase := time.Now(), ""
		for wait := time.Second; ; wait = 100 * time.Millisecond {
			select {
			case <-done:
				_, _ = io.WriteString(a.stderr, erase)
				return
			case <-time.After(wait):
				erase = clearLine
				_, _ = fmt.Fprintf(a.stderr, "%sChecking: %s in %.0f s", erase, report.Plural(int(files.Load()), "file"), time.Since(start).Seconds())
			}
		}
	}()
	return count, func() {
		close(done)
		<-stopped
	}
}
