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
		err := f.Chown(int(stat.Uid), int(stat.Gid))
		if err != nil && !sameOwner(f, stat) {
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
	if err := unix.Stat(f.Name(), &got); err != nil {
		return false
	}
	return got.Uid == want.Uid && got.Gid == want.Gid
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
		isSignature := name == "security.ima" || name == "security.evm"
		have, present := inherited[name]
		isSet := present && have == value
		if !isSignature && !isSet {
			err = errors.Join(err, unix.Setxattr(to, name, []byte(value), 0))
		}
	}
	return err
}

// attributes returns the extended attributes of a file, by their names.
func attributes(path string) (map[string]string, error) {
	all := map[string]string{}
	names, err := readSized(func(buffer []byte) (int, error) { return unix.Listxattr(path, buffer) })
	if errors.Is(err, unix.ENOTSUP) {
		return all, nil
	}
	if err != nil {
		return nil, err
	}
	for name := range strings.FieldsFuncSeq(names, func(r rune) bool { return r == 0 }) {
		value, err := readSized(func(buffer []byte) (int, error) { return unix.Getxattr(path, name, buffer) })
		if err != nil {
			return nil, err
		}
		all[name] = value
	}
	return all, nil
}

// readSized makes a call that tells the size that it needs when given no buffer.
func readSized(call func([]byte) (int, error)) (string, error) {
	size, err := call(nil)
	if err != nil || size == 0 {
		return "", err
	}
	buffer := make([]byte, size)
	size, err = call(buffer)
	if err != nil {
		return "", err
	}
	return string(buffer[:size]), nil
}

// A directory is held by one fixer at a time, from its last look at a file to
// the rename.
type directory struct{ *os.File }

func lockDirectory(path string) (directory, error) {
	f, err := os.Open(path) //nolint:gosec // It is the directory of the user's file.
	if err != nil {
		return directory{}, err
	}
	_ = unix.Flock(int(f.Fd()), unix.LOCK_EX) // not every file system has locks
	return directory{f}, nil
}

func (d directory) unlock() { _ = d.Close() }

// sync makes a rename durable, where the file system is able to.
func (d directory) sync() error {
	_ = unix.Flock(int(d.Fd()), unix.LOCK_UN) // the others need not wait for the disk
	err := d.Sync()
	if unsupported := errors.Is(err, unix.EINVAL) || errors.Is(err, unix.ENOTSUP); unsupported {
		return nil
	}
	return err
}
