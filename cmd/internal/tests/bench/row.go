//go:build unix

package main

import (
	"fmt"
	"strings"
	"time"
)

const heading = "| Work | prioritylint | Peak memory | `grep -r` | kubeconform | Times faster |\n|---|--:|--:|--:|--:|--:|"

// A row is one line of the table.
type row struct {
	name        string
	own         cost
	grep        time.Duration
	kubeconform time.Duration // 0 if it was not timed
}

func (r row) plus(other row) row {
	r.own.time += other.own.time
	r.own.memory = max(r.own.memory, other.own.memory)
	r.grep += other.grep
	r.kubeconform += other.kubeconform
	return r
}

func (r row) String() string {
	var kubeconform, timesFaster string
	if r.kubeconform > 0 {
		kubeconform = formatTime(r.kubeconform)
		timesFaster = fmt.Sprintf("%.1f", r.kubeconform.Seconds()/r.own.time.Seconds())
	}
	memory := fmt.Sprintf("%d MB", r.own.memory/megabyte)
	cells := []string{r.name, formatTime(r.own.time), memory, formatTime(r.grep), kubeconform, timesFaster}
	return "| " + strings.Join(cells, " | ") + " |"
}

func formatTime(d time.Duration) string {
	if d < 100*time.Millisecond {
		return fmt.Sprintf("%.1f ms", float64(d)/float64(time.Millisecond))
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}
