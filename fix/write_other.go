//go:build !linux && !darwin

package fix

import (
	"io/fs"
	"os"
)

// copyMetadata gives f the mode of the file that it replaces. Its owner and its
// access rules come from the directory.
func copyMetadata(f *os.File, _ string, info fs.FileInfo) error { return f.Chmod(info.Mode()) }

// A directory can be neither locked nor synced here.
type directory struct{}

func lockDirectory(string) (directory, error) { return directory{}, nil }

func (directory) unlock() {}

func (directory) sync() error { return nil }
