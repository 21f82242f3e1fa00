package cli

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prioritylint/prioritylint/cmd/internal/report"
)

const (
	progressDelay    = time.Second // a run that is shorter shows no progress
	progressInterval = 100 * time.Millisecond
	clearLine        = "\r\x1b[K"
)

// A progress counts files on the terminal, on one line that it erases at the end.
type progress struct {
	files   atomic.Int64
	done    chan struct{}
	drawing sync.WaitGroup
}

// startProgress starts to count. The caller must stop it before it prints anything.
func (a *app) startProgress() *progress {
	p := &progress{done: make(chan struct{})}
	if a.stderrStyle.Terminal && !isDumbTerminal() {
		p.drawing.Go(func() { p.draw(a.stderr) })
	}
	return p
}

func (p *progress) countFile() { p.files.Add(1) }

func (p *progress) stop() {
	close(p.done)
	p.drawing.Wait()
}

func (p *progress) draw(terminal io.Writer) {
	start := time.Now()
	if p.stopsWithin(progressDelay) {
		return
	}
	for {
		files := report.Plural(int(p.files.Load()), "file")
		_, _ = fmt.Fprintf(terminal, "%sChecking: %s in %.0f s", clearLine, files, time.Since(start).Seconds())
		if p.stopsWithin(progressInterval) {
			break
		}
	}
	_, _ = io.WriteString(terminal, clearLine)
}

func (p *progress) stopsWithin(wait time.Duration) bool {
	select {
	case <-p.done:
		return true
	case <-time.After(wait):
		return false
	}
}
