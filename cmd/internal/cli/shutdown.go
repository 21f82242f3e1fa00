package cli

import (
	"context"
	"fmt"
	"os"

	"github.com/prioritylint/prioritylint/cmd/internal/ladder"
	"github.com/prioritylint/prioritylint/lint"
)

// showShutdown shows what the kubelet's settings do to the pods of a view.
func (a *app) showShutdown(ctx context.Context, j job, view ladder.View, found *ladder.Kubelets, layout ladder.Layout) error {
	node, err := nodeOf(ctx, j, found)
	if err != nil {
		return err
	}
	view.Shutdown = view.Timeline(node)
	return a.show(view, j.format, layout)
}

// nodeOf returns the node whose shutdown is drawn: that of --kubelet-config, or
// else that of the settings which were found in the job's files.
func nodeOf(ctx context.Context, j job, found *ladder.Kubelets) (ladder.Node, error) {
	path := j.options.KubeletConfig
	if path == "" {
		return found.Node()
	}
	// The job's linter has read it already, so a pipe would be empty.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return ladder.Node{}, fmt.Errorf("%s: with --shutdown, --kubelet-config must be a regular file; a stream can be given as -", path)
	}
	var named ladder.Kubelets
	linter, err := lint.New(lint.Options{Rules: []lint.Rule{named.Rule()}})
	if err != nil {
		return ladder.Node{}, err
	}
	for result := range lint.Walk(ctx, linter, []string{path}, linter.Lint) {
		if result.Err != nil {
			return ladder.Node{}, result.Err
		}
	}
	return named.Node()
}
