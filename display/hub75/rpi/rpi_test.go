package rpi

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"lifepanel/display/hub75"
)

// fake is a machine that notes what is opened on it, and refuses what is named in denied.
type fake struct {
	system
	opened []string
	denied string
}

type fakePIO struct{ hub75.PIO }

func (fakePIO) Close() error { return nil }

func newFake(compatible, denied string) *fake {
	f := &fake{denied: denied}
	open := func(kind, name string) ([]uint32, error) {
		if strings.Contains(f.denied, kind) {
			return nil, fs.ErrPermission
		}
		f.opened = append(f.opened, name)
		return make([]uint32, 1), nil
	}
	f.root = fstest.MapFS{"sys/firmware/devicetree/base/compatible": {Data: []byte("raspberrypi,any\x00" + compatible + "\x00")}}
	f.mapGPIO = func() ([]uint32, error) { return open("gpio", "gpiomem") }
	f.mapRP1 = func() ([]uint32, error) { return open("rp1", "gpiomem0") }
	f.mapPhysical = func(address uint64) ([]uint32, error) { return open("physical", fmt.Sprintf("%x", address)) }
	f.openPIO = func() (pioFile, error) {
		_, err := open("sequencer", "pio0")
		return fakePIO{}, err
	}
	f.answers = func(*uint32) bool { return true }
	f.newThread = func() *hub75.Thread {
		f.opened = append(f.opened, "thread")
		return new(hub75.Thread)
	}
	return f
}

func TestOpensWhatEachBoardHas(t *testing.T) {
	for _, c := range []struct {
		chip, denied string
		board        hub75.Board
		opened       string
		timed        bool
	}{
		{"bcm2835", "", hub75.PiZero, "thread 2020c000 20101000 gpiomem", true},
		{"bcm2836", "gpio", hub75.Pi2, "thread 3f20c000 3f101000 3f200000", true},
		{"bcm2837", "physical", hub75.Pi3, "thread gpiomem", false},
		{"bcm2711", "", hub75.Pi4, "thread fe20c000 fe101000 gpiomem", true},
		{"bcm2712", "", hub75.Pi5, "thread gpiomem0 pio0", true},
		{"bcm2712", "sequencer", hub75.Pi5, "thread gpiomem0", false},
		{"bcm2712", "rp1", hub75.Pi5, "thread pio0", true},
		{"bcm2712", "rp1 sequencer", 0, "thread", false},
		{"bcm2837", "gpio physical", 0, "thread", false},
	} {
		f := newFake("brcm,"+c.chip, c.denied)
		pi, err := f.open()
		if got := strings.Join(f.opened, " "); got != c.opened {
			t.Errorf("%+v: opened %s", c, got)
		}
		switch {
		case c.board == 0:
			if !errors.Is(err, fs.ErrPermission) {
				t.Errorf("%+v: got %v", c, err)
			}
		case err != nil || pi.Board != c.board || (pi.PWM != nil || pi.PIO != nil) != c.timed || (pi.Missing == nil) != c.timed:
			t.Errorf("%+v: got %+v, %v", c, pi, err)
		}
	}
}

func TestReopensAfterRightsAreGone(t *testing.T) {
	f := newFake("brcm,bcm2837", "")
	first, _ := f.open()
	f.denied = "gpio physical"
	if second, err := f.open(); err != nil || first.Close() != nil || *second != *first {
		t.Errorf("got %+v and %v, want %+v", second, err, first)
	}
}

func TestOtherMachinesAreLeftAlone(t *testing.T) {
	f := newFake("rockchip,rk3399", "")
	if _, err := f.open(); !errors.Is(err, ErrNotPi) || f.opened != nil {
		t.Errorf("got %v, and opened %v", err, f.opened)
	}
}

func TestRegistersAreWhereTheDeviceTreeSays(t *testing.T) {
	for want, c := range map[string]struct {
		chip   string
		cells  uint32
		ranges []uint32
	}{
		"3f20c000":  {"bcm2837", 1, []uint32{0x7e000000, 0x3f000000, 0x1000000}},
		"fe20c000":  {"bcm2711", 2, []uint32{0x7e000000, 0, 0xfe000000, 0x1800000}},
		"47e20c000": {"bcm2711", 2, []uint32{0x7e000000, 4, 0x7e000000, 0x1800000}},
	} {
		f := newFake("brcm,"+c.chip, "")
		ranges, _ := binary.Append(nil, binary.BigEndian, c.ranges)
		f.root.(fstest.MapFS)[deviceTree+"soc/ranges"] = &fstest.MapFile{Data: ranges}
		f.root.(fstest.MapFS)[deviceTree+"#address-cells"] = &fstest.MapFile{Data: binary.BigEndian.AppendUint32(nil, c.cells)}
		if _, err := f.open(); err != nil || f.opened[1] != want {
			t.Errorf("opened %v, want the PWM block at %s: %v", f.opened, want, err)
		}
	}
}
