package deploy

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/carrier"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A Kubelet is the settings that the user named.
type Kubelet struct {
	// Shutdown is empty if graceful node shutdown is off, or if the settings are not
	// known to be sound.
	Shutdown      k8s.Shutdown
	StaticPodPath string
}

var errNoKubelet = errors.New("it holds no KubeletConfiguration")

// ReadKubelet returns the kubelet's settings in a file, merged in their order.
func ReadKubelet(path string) (Kubelet, error) {
	raw, err := os.ReadFile(path) //nolint:gosec // The user names this file.
	file := &carrier.File{Name: path, Abs: filepath.ToSlash(path)}
	file.Data, file.Mark = text.Decode(raw)
	var kubelet Kubelet
	var settings k8s.Settings
	found := false
	for _, k := range summary.Read[summary.Kubelet](file, summary.AsWritten) {
		err = cmp.Or(err, k.Err)
		found = found || k.Err == nil
		settings = k.Settings.Over(settings)
		kubelet.StaticPodPath = cmp.Or(k.StaticPodPath, kubelet.StaticPodPath)
	}
	if !found {
		return kubelet, fmt.Errorf("reading the kubelet's settings: %w", files.FileError(path, cmp.Or(err, errNoKubelet)))
	}
	if !settings.Unknown && len(settings.Refusals()) == 0 {
		kubelet.Shutdown = settings.Shutdown()
	}
	return kubelet, nil
}

// ShutdownSeconds returns the length of the stage in which a graceful node shutdown
// stops a pod with a number. It reports false unless the kubelet's settings are known to turn that on.
func (v *View) ShutdownSeconds(number int32) (seconds int32, known bool) {
	shutdown := v.given.Kubelet.Shutdown
	if len(shutdown) == 0 {
		return 0, false
	}
	return shutdown[shutdown.StageOf(number)].Seconds, true
}
