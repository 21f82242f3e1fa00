//go:build linux && integration

package faults_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestKillAtRandomMoments(t *testing.T) {
	const kills, pods = 200, 50
	n := newNode(t, pods)
	random := rand.New(rand.NewPCG(1, 2))
	for killed := 0; killed < kills; {
		// A moment is a number of files and then a delay, so it suits any machine's speed.
		mark := n.path(random.IntN(12))
		delay := time.Duration(random.IntN(2000)) * time.Microsecond
		old, err := os.Stat(mark)
		n.must(err)
		p := n.fixer().start()
		n.waitFor("a write", func() bool {
			now, err := os.Stat(mark)
			n.must(err) // the name is never missing
			return now.Size() != old.Size()
		})
		time.Sleep(delay)
		n.must(p.Process.Kill())
		if p.Wait() != nil {
			killed++
		}
		fixed, _ := n.survey()
		for _, i := range fixed {
			n.restore(i)
		}
	}
	_, leftovers := n.survey()
	if t.Logf("%d kills left %d temporary files", kills, len(leftovers)); len(leftovers) == 0 {
		t.Fatal("no kill came in the middle of a write")
	}

	// The next runs count only the pods, and see no second definition of any.
	n.fixer().start().exits(0, fmt.Sprintf("in %d files", pods))
	n.command(program, "lint").start().exits(0, fmt.Sprintf("Checked %d files with %d static pods: no findings", pods, pods))
	if fixed, _ := n.survey(); len(fixed) != pods {
		t.Errorf("the next run fixed %d pods of %d", len(fixed), pods)
	}
}

func TestFullDisk(t *testing.T) {
	// Each pod takes two pages, so this leaves room for half of one more. The tmpfs
	// ends with its namespace, so what it holds is copied out.
	const script = `set -e
		mount -t tmpfs -o nr_blocks=7 tmpfs "$2"
		cp -r etc "$2"
		status=0; "$1" fix --write "$2" || status=$?
		cp -r "$2/etc" .
		exit $status`
	n := newNode(t, 3)
	p := n.command("unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh", program, t.TempDir()).start()
	p.exits(2, "pod-000.yaml: not written", "pod-002.yaml: not written", "no space left on device", "3 warnings left")
	if n.expect(0); p.stdout.Len() > 0 {
		t.Errorf("the diff shows what was not written:\n%.500s", &p.stdout)
	}
}

func TestReadOnlyDirectory(t *testing.T) {
	n := newNode(t, 3)
	other := newNode(t, 3)
	n.must(os.Chmod(n.manifests, 0o555))
	t.Cleanup(func() { n.must(os.Chmod(n.manifests, 0o755)) })
	// In a user namespace of its own, even root has to heed the mode.
	n.command("unshare", "--map-user=1", "--map-group=1", program, "fix", "--write", ".", other.root).
		start().exits(2, "pod-000.yaml: not written", "permission denied")
	n.expect(0)
	other.expect(3)
}

// hold takes the lock that fixers take before their last look at a file, which keeps
// them waiting with their temporary files made.
func (n node) hold() (release func()) {
	dir, err := os.Open(n.manifests)
	n.must(err)
	n.must(syscall.Flock(int(dir.Fd()), syscall.LOCK_EX))
	return func() { n.must(dir.Close()) }
}

func (n node) waitForTemporaries(count int) {
	n.Helper()
	n.waitFor("temporary files", func() bool { return len(n.temporaries()) >= count })
}

func TestFileEditedMeanwhile(t *testing.T) {
	n := newNode(t, 1)
	release := n.hold()
	p := n.fixer().start()
	n.waitForTemporaries(1)

	// The edit keeps the size and the time, so only the content can give it away.
	info, err := os.Stat(n.path(0))
	n.must(err)
	edited := strings.Replace(oldPod(0), "image: b", "image: c", 1)
	n.must(os.WriteFile(n.path(0), []byte(edited), 0o644))
	n.must(os.Chtimes(n.path(0), info.ModTime(), info.ModTime()))
	release()

	p.exits(2, "pod-000.yaml: not written: it changed after it was read")
	if data, err := os.ReadFile(n.path(0)); err != nil || string(data) != edited || len(n.temporaries()) > 0 {
		t.Errorf("got %.200q, %v and the leftovers %q, want the edit alone", data, err, n.temporaries())
	}
}

func TestTwoFixersAtOnce(t *testing.T) {
	n := newNode(t, 100)
	release := n.hold()
	fixers := []*process{n.fixer(), n.fixer()}
	for _, p := range fixers {
		p.Env = append(os.Environ(), "GOMAXPROCS=1")
		p.start()
	}
	n.waitForTemporaries(2) // both have read the first file
	release()
	for _, p := range fixers {
		p.exits(0)
	}
	n.expect(100)
}

func TestClosedPipe(t *testing.T) {
	n := newNode(t, 100)
	reader, writer, err := os.Pipe()
	n.must(err)
	defer writer.Close()
	n.must(reader.Close())
	p := n.fixer()
	p.Stdout = writer
	_ = p.start().Wait()
	if status := p.ProcessState.Sys().(syscall.WaitStatus); status.Signal() != syscall.SIGPIPE || p.stderr.Len() > 0 {
		t.Errorf("got %v and %q, want a quiet end by SIGPIPE", p.ProcessState, &p.stderr)
	}
	n.expect(100)
}

func TestSignalCleansUp(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		t.Run(signal.String(), func(t *testing.T) {
			n := newNode(t, 300)
			release := n.hold()
			p := n.fixer()
			p.Env = append(os.Environ(), "GOMAXPROCS=2")
			p.start()
			n.waitForTemporaries(2)
			n.must(p.Process.Signal(signal))
			release()
			p.exits(2, "interrupted")
			// The diff tells exactly which files were written.
			if written := strings.Count(p.stdout.String(), "\n+++ "); written == n.pods {
				t.Error("the signal did not stop the run")
			} else {
				n.expect(written)
			}
		})
	}
}
