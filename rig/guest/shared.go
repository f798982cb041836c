//go:build rig

package guest

import (
	"sync"
	"testing"
)

// A pool keeps a BusyBox guest running from one test to the next.
type pool struct {
	sync.Mutex // held by the test that has the guest
	*machine   // nil until booted, and after a failure
}

var pools sync.Map // from a board's name to its *pool

// reset undoes what tests do to a BusyBox guest. It leaves the kernel's modules alone.
const reset = `killall -q -KILL lifepanel || true
	while pidof lifepanel; do sleep 0.05; done
	rm -rf /tmp/* /boot /run/lifepanel* /dev/gpiochip4 /dev/spidev*
	cp -a /run/rig/devices/* /dev/`

// Borrow gives the test a BusyBox guest with no daemon, no files and an empty SPI capture.
// The tests of a board take turns at one guest, which saves a boot for each.
func Borrow(t *testing.T, board Board) *Guest {
	t.Helper()
	stored, _ := pools.LoadOrStore(board.Name, &pool{})
	p := stored.(*pool)
	p.Lock()
	t.Cleanup(p.Unlock)

	g := &Guest{t, p.machine}
	if g.machine == nil {
		g = prepare(t, Options{Board: board})
	}
	t.Cleanup(func() {
		if p.machine = g.machine; t.Failed() {
			g.end()
			p.machine = nil
		} else {
			must(t, g.qemu.command("stop", nil, nil)) // Even an idle guest takes processor time.
		}
	})
	if p.machine == nil {
		g.PowerOn()
		g.Run("mkdir /run/rig/devices; cp -a /dev/spidev* /run/rig/devices/")
	} else {
		must(t, g.qemu.command("cont", nil, nil))
		g.Run(reset)
		g.SPI()
	}
	return g
}

// EndBorrowed switches off the guests that [Borrow] has kept. TestMain calls it, since
// only an emulator that has been waited for counts towards the run's processor time.
func EndBorrowed() {
	for _, stored := range pools.Range {
		if p := stored.(*pool); p.machine != nil {
			p.qemu.kill()
		}
	}
}
