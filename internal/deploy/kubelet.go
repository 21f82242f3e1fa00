package deploy

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
)

// readKubelet reads the kubelet's settings that the user named.
func (w *Workspace) readKubelet(path string) (summary.Kubelet, error) {
	data, err := os.ReadFile(path) //nolint:gosec // The user names this file.
	var kubelet summary.Kubelet
	if err == nil {
		file := w.Named(path, data)
		kubelet, err = summary.ReadKubelet(w.Open(file, filepath.ToSlash(file.Abs)))
	}
	if err != nil {
		return kubelet, fmt.Errorf("reading the kubelet's settings: %w", files.FileError(path, err))
	}
	return kubelet, nil
}

// Shutdown returns the stages under [Options.KubeletConfig]. It is empty unless they are known.
func (w *Workspace) Shutdown() k8s.Shutdown { return w.kubelet.Shutdown }

// KubeletReads reports whether a file lies where a kubelet reads it.
func (w *Workspace) KubeletReads(e files.Entry) bool {
	return e.Route() == k8s.KubeletDirectory || object.ReadsPodsFrom(w.kubelet.StaticPodPath, filepath.ToSlash(e.Abs))
}
