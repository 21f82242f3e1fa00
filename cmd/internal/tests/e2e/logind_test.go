package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"
	"github.com/godbus/dbus/v5/prop"
)

const (
	logindName      = "org.freedesktop.login1"
	logindPath      = "/org/freedesktop/login1"
	logindInterface = "org.freedesktop.login1.Manager"
)

// inhibitDelay is longer than any shutdown in the tests, so that no kubelet tries to raise it.
const inhibitDelay = 1000 * time.Hour

const busConfig = `<busconfig>
  <listen>%s</listen>
  <auth>EXTERNAL</auth>
  <policy context="default">
    <allow own="*"/>
    <allow send_destination="*"/>
    <allow receive_sender="*"/>
  </policy>
</busconfig>
`

// A logind stands in for systemd's login manager, which tells a kubelet that its
// node is shutting down. It has a bus of its own, and shuts nothing down.
type logind struct {
	bus  *dbus.Conn
	lock *os.File
}

// startLogind makes a new bus the system bus of the kubelets that the test starts.
func startLogind(t *testing.T) *logind {
	t.Helper()
	state := t.TempDir()
	address := "unix:path=" + filepath.Join(state, "bus")
	config := writeFile(t, state, "bus.conf", fmt.Sprintf(busConfig, address))
	daemon := startServer(t, "dbus-daemon", "--nofork", "--config-file="+config)
	t.Setenv("DBUS_SYSTEM_BUS_ADDRESS", address)

	lock, err := os.Create(filepath.Join(state, "lock"))
	must(t, err)
	l := &logind{lock: lock}
	daemon.waitFor(t, func() (err error) {
		l.bus, err = dbus.Connect(address)
		return err
	})
	t.Cleanup(func() {
		must(t, l.bus.Close())
		must(t, l.lock.Close())
	})

	must(t, l.bus.Export(l, logindPath, logindInterface))
	delay := &prop.Prop{Value: uint64(inhibitDelay / time.Microsecond)}
	_, err = prop.Export(l.bus, logindPath, prop.Map{logindInterface: {"InhibitDelayMaxUSec": delay}})
	must(t, err)
	_, err = l.bus.RequestName(logindName, dbus.NameFlagDoNotQueue)
	must(t, err)
	return l
}

// Inhibit is called over the bus. The kubelet holds the file while it delays a shutdown.
func (l *logind) Inhibit(_, _, _, _ string) (dbus.UnixFD, *dbus.Error) {
	return dbus.UnixFD(l.lock.Fd()), nil //nolint:gosec // A descriptor is small.
}

func (l *logind) announceShutdown(t *testing.T) {
	t.Helper()
	must(t, l.bus.Emit(logindPath, logindInterface+".PrepareForShutdown", true))
}
