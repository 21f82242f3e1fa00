//go:build linux || darwin

package fix_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/prioritylint/prioritylint/fix"
)

func TestWriteKeepsModeAndOwner(t *testing.T) {
	for _, mode := range []fs.FileMode{0o600, 0o444, 0o666, 0o755 | fs.ModeSetuid} {
		r := pending(t)
		_ = os.Chown(r.Path, 12345, 54321) // only root can; others keep their own
		must(t, os.Chmod(r.Path, mode))
		var old, now unix.Stat_t
		must(t, unix.Stat(r.Path, &old))
		must(t, r.Write())
		must(t, unix.Stat(r.Path, &now))
		if checkContent(t, r.Path, "new"); now.Mode != old.Mode || now.Uid != old.Uid || now.Gid != old.Gid {
			t.Errorf("got mode %o and owner %d:%d, want %o and %d:%d", now.Mode, now.Uid, now.Gid, old.Mode, old.Uid, old.Gid)
		}
	}
}

func TestWriteKeepsExtendedAttributes(t *testing.T) {
	r := pending(t)
	// On a file system without attributes, the write has to succeed all the same.
	supported := unix.Setxattr(r.Path, "user.origin", []byte("a\x00b"), 0) == nil
	must(t, os.Chmod(r.Path, 0o400))
	must(t, r.Write())
	checkContent(t, r.Path, "new")
	value := make([]byte, 8)
	if size, err := unix.Getxattr(r.Path, "user.origin", value); supported && (err != nil || string(value[:size]) != "a\x00b") {
		t.Errorf("got the attribute %q and the error %v", value, err)
	}
}

func TestWriteGoesThroughASymbolicLink(t *testing.T) {
	r := pending(t)
	target := r.Path
	link := filepath.Join(t.TempDir(), "link.yaml")
	must(t, os.Symlink(target, link))
	r.Path = link
	must(t, r.Write())
	if got, err := os.Readlink(link); got != target {
		t.Errorf("the link leads to %q (error: %v), want %q", got, err, target)
	}
	checkContent(t, target, "new")
}

func TestWriteLeavesOtherHardLinksOld(t *testing.T) {
	r := pending(t)
	must(t, os.Link(r.Path, r.Path+".link"))
	must(t, r.Write())
	checkContent(t, r.Path, "new")
	checkContent(t, r.Path+".link", "old")
}

func TestWalkDoesNotWriteOutsideItsPaths(t *testing.T) {
	const faulty = spec + "  priorityClass: " + nodeCritical + "\n"
	dir := t.TempDir()
	target := filepath.Join(t.TempDir(), "pod.yaml")
	must(t, os.WriteFile(target, []byte(faulty), 0o644))
	must(t, os.Symlink(target, filepath.Join(dir, "link.yaml")))
	for _, c := range []struct{ path, want string }{
		{dir, faulty},
		{filepath.Join(dir, "link.yaml"), spec + "  " + class + "\n"},
	} {
		for err := range fix.Walk(t.Context(), newLinter(t), []string{c.path}, fix.Options{}, fix.Result.Write) {
			must(t, err)
		}
		checkContent(t, target, c.want)
	}
}
