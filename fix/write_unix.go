//go:build linux || darwin

package fix

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// copyMetadata gives f the owner, mode and extended attributes of the file at like.
func copyMetadata(f *os.File, like string, info fs.FileInfo) error {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		if err := f.Chown(int(stat.Uid), int(stat.Gid)); err != nil && !sameOwner(f, stat) {
			return fmt.Errorf("its owner cannot be kept: %w", errors.Unwrap(err))
		}
	}
	if err := copyAttributes(f.Name(), like); err != nil {
		return fmt.Errorf("its extended attributes cannot be kept: %w", err)
	}
	// The mode comes last: a new owner clears setuid, and a read-only file takes no attributes.
	return f.Chmod(info.Mode())
}

func sameOwner(f *os.File, want *syscall.Stat_t) bool {
	var got unix.Stat_t
	return unix.Stat(f.Name(), &got) == nil && got.Uid == want.Uid && got.Gid == want.Gid
}

// copyAttributes copies extended attributes, among which are ACLs and SELinux labels.
func copyAttributes(to, from string) error {
	want, err := attributes(from)
	if err != nil {
		return err
	}
	inherited, err := attributes(to)
	if err != nil {
		return err
	}
	for name := range inherited {
		if _, kept := want[name]; !kept && strings.HasPrefix(name, "system.posix_acl") {
			err = errors.Join(err, unix.Removexattr(to, name))
		}
	}
	for name, value := range want {
		// IMA and EVM sign the old content, and the kernel makes new ones.
		if have, ok := inherited[name]; (!ok || have != value) && name != "security.ima" && name != "security.evm" {
			err = errors.Join(err, unix.Setxattr(to, name, []byte(value), 0))
		}
	}
	return err
}

func attributes(path string) (map[string]string, error) {
	names, err := sized(func(buffer []byte) (int, error) { return unix.Listxattr(path, buffer) })
	if errors.Is(err, unix.ENOTSUP) {
		return map[string]string{}, nil
	}
	all := map[string]string{}
	for name := range strings.FieldsFuncSeq(names, func(r rune) bool { return r == 0 }) {
		if all[name], err = sized(func(buffer []byte) (int, error) { return unix.Getxattr(path, name, buffer) }); err != nil {
			break
		}
	}
	return all, err
}

// sized makes a call that tells the size that it needs when given no buffer.
func sized(call func([]byte) (int, error)) (string, error) {
	size, err := call(nil)
	if err != nil || size == 0 {
		return "", err
	}
	buffer := make([]byte, size)
	size, err = call(buffer)
	return string(buffer[:max(0, size)]), err
}

// A directory is held by one fixer at a time, from its last look at a file to
// the rename.
type directory struct{ *os.File }

func lockDirectory(path string) (directory, error) {
	f, err := os.Open(path) //nolint:gosec // It is the directory of the user's file.
	if err == nil {
		_ = unix.Flock(int(f.Fd()), unix.LOCK_EX) // not every file system has locks
	}
	return directory{f}, err
}

func (d directory) unlock() { _ = d.Close() }

// sync makes a rename durable, where the file system is able to.
func (d directory) sync() error {
	_ = unix.Flock(int(d.Fd()), unix.LOCK_UN) // the others need not wait for the disk
	if err := d.Sync(); !errors.Is(err, unix.EINVAL) && !errors.Is(err, unix.ENOTSUP) {
		return err
	}
	return nil
}
