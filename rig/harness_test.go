//go:build rig

package rig

import (
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"

	"lifepanel/rig/guest"
)

func TestMain(m *testing.M) {
	m.Run()
	guest.EndBorrowed()
}

// The instruments are checked against BusyBox, so that a fault in them is not taken for one in lifepanel.
func TestInstruments(t *testing.T) {
	t.Parallel()
	g := guest.Borrow(t, guest.Pi3)

	g.Run("printf ab >/dev/spidev0.0; printf c >/dev/spidev0.1")
	g.FailSPI(syscall.EIO)
	if _, ok := g.Try("printf d >/dev/spidev0.0"); ok {
		t.Error("a transfer succeeded on a failing bus")
	}
	transfers := []guest.Transfer{{Hertz: 125e6, Data: []byte("ab")}, {ChipSelect: 1, Hertz: 125e6, Data: []byte("c")}}
	if diff := cmp.Diff(transfers, g.SPI()); diff != "" {
		t.Errorf("SPI capture (-want +got):\n%s", diff)
	}

	const gpio22 = 1 << 22
	g.Run("devmem 0x3f200008 32 0x40; devmem 0x3f200028 32 0x400000") // a low output
	for range 2 {
		trace := g.Trace(2, func() { g.Run("for r in 1c 28 1c 28; do devmem 0x3f2000$r 32 0x400000; done") })
		stores := []guest.Store{{Register: guest.Set, Value: gpio22}, {Register: guest.Clear, Value: gpio22}}
		if diff := cmp.Diff(stores, trace.Stores); diff != "" {
			t.Errorf("GPIO trace (-want +got):\n%s", diff)
		}
		if trace.Before.Outputs&gpio22 == 0 || trace.Before.High&gpio22 != 0 {
			t.Errorf("before the trace: %#x, want GPIO22 a low output", trace.Before)
		}
	}
}
