package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

// patience bounds every wait. It is spent in full only by a test that fails.
const patience = 3 * time.Minute

// A server is a program that runs until its test ends. The network namespace is
// the tests' own, so servers listen on fixed ports, and tests run one at a time.
type server struct {
	name    string
	logPath string
	process *os.Process
	exited  chan struct{}
}

func startServer(t *testing.T, name string, args ...string) *server {
	t.Helper()
	s := &server{name: name, logPath: filepath.Join(t.TempDir(), "log"), exited: make(chan struct{})}
	log, err := os.Create(s.logPath)
	must(t, err)
	defer log.Close()

	cmd := exec.Command(name, args...)
	cmd.Stdout = log
	cmd.Stderr = log
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	must(t, cmd.Start())
	go func() {
		_ = cmd.Wait() // The log says more than the exit status does.
		close(s.exited)
	}()
	s.process = cmd.Process
	t.Cleanup(s.stop)
	return s
}

func (s *server) stop() {
	_ = s.process.Kill() // It fails only if the server has gone already.
	<-s.exited
}

// waitFor polls until ready returns nil. If the server exits or patience runs out
// first, it fails the test with ready's last error and the end of the log.
func (s *server) waitFor(t *testing.T, ready func() error) {
	t.Helper()
	deadline := time.After(patience)
	for err := ready(); err != nil; err = ready() {
		select {
		case <-s.exited:
			t.Fatalf("%s exited: %v\n%s", s.name, err, s.logTail(t))
		case <-deadline:
			t.Fatalf("gave up on %s: %v\n%s", s.name, err, s.logTail(t))
		case <-time.After(100 * time.Millisecond):
		}
	}
}

func (s *server) logTail(t *testing.T) string {
	t.Helper()
	log := readFile(t, s.logPath)
	return log[max(0, len(log)-4096):]
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

// writeFile makes a file and the directories above it, and returns its path.
func writeFile(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}
