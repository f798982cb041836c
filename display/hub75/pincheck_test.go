package hub75_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"lifepanel/display/hub75"
	"lifepanel/internal/testenv/hub75test"
)

type wires = hub75test.Wires

// everyWay has each kind of pull register and each way of timing the light.
var everyWay = []setup{pi3PWM, pi3Software, {"Pi 4 PWM", hub75.Pi4, hub75.ByPWM}, pi5PIO, {"Pi 4 DPI", hub75.Pi4, hub75.ByDPI}}

// checked is what both drivers tell of their pins.
type checked interface {
	Measured() hub75.Measured
	Warning() error
	Close() error
}

// openAfterKill opens a panel whose latches still hold a white row.
func openAfterKill(t *testing.T, s setup, wiring hub75.Wiring, w wires) (*bench, checked, error) {
	b := newBench(t, s, hub75.Opts{Width: 16, Height: 16, Wiring: wiring, Refresh: 1000})
	pins := &b.opts.Pins
	b.panel.Set(pins.Mask(hub75.OE, hub75.OE) | pins.Mask(hub75.R1, hub75.B2))
	for _, signal := range append(slices.Repeat([]hub75.Signal{hub75.CLK}, 16), hub75.LAT) {
		b.panel.Set(pins.Mask(signal, signal))
		b.panel.Clear(pins.Mask(signal, signal))
	}
	b.board.Wires = w
	b.board.Free()
	if s.method == hub75.ByDPI {
		dev, err := hub75.NewDPI(b.hw, &b.board.DPI, b.opts)
		return b, dev, err
	}
	dev, err := hub75.New(b.hw, b.opts)
	return b, dev, err
}

func TestPinFaultsAreNamedAndLeaveThePanelDark(t *testing.T) {
	const oe, clk, r1, g1 = 1 << 18, 1 << 17, 1 << 11, 1 << 27
	for _, c := range []struct {
		want string
		wires
	}{
		{`set wiring = "adafruit-hat-pwm"`, wires{Joined: []uint32{hub75test.Bridge}}},
		{"GPIO11 (R1) is shorted to GPIO27 (G1)", wires{Joined: []uint32{r1 | g1}}},
		{"GPIO11 (R1) is shorted to GPIO27 (G1)", wires{Joined: []uint32{r1 | g1}, PulledUp: r1}},
		{"GPIO18 (OE) is shorted to GPIO17 (CLK)", wires{Joined: []uint32{oe | clk}}},
		{"GPIO17 (CLK) stays low", wires{StuckLow: clk}},
		{hub75.ErrGroundedAddress.Error(), wires{StuckLow: 1 << 24}},
		{"GPIO27 (G1) stays high", wires{StuckHigh: g1}},
		{"GPIO18 (OE) stays low", wires{StuckLow: oe}},
		{"GPIO11 (R1) was not switched", wires{Locked: r1}},
	} {
		for _, s := range everyWay {
			b, _, err := openAfterKill(t, s, hub75.Regular, c.wires)
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Fatalf("%s, %+v: got %v, want %q", s.name, c.wires, err, c.want)
			}
			b.panel.Forget()
			b.board.Stall(time.Second)
			if b.panel.Lit(0, 0) != [3]time.Duration{} || b.panel.Enabled() && !b.panel.Blank() || b.board.Fighting() || b.board.PIO.InUse() {
				t.Errorf("%s, %s: OE low %t, latches empty %t, outputs fight %t, PIO in use %t",
					s.name, c.want, b.panel.Enabled(), b.panel.Blank(), b.board.Fighting(), b.board.PIO.InUse())
			}
		}
	}
}

func TestTheWireIsFoundBeforeEitherPinIsDriven(t *testing.T) {
	for _, s := range everyWay {
		b, _, _ := openAfterKill(t, s, hub75.Regular, wires{Joined: []uint32{hub75test.Bridge}})
		if lit := b.panel.Lit(0, 0)[0]; b.board.Stats.Driven != 0 || lit > 2*time.Millisecond {
			t.Errorf("%s: pins %#x were driven, and a row left in the latches was lit for %v", s.name, b.board.Stats.Driven, lit)
		}
	}
}

func TestNoRightPanelIsRefused(t *testing.T) {
	bridge := []uint32{hub75test.Bridge}
	for _, c := range []struct {
		name   string
		wiring hub75.Wiring
		wires
		unreadable bool
		warning    error
	}{
		{name: "plain wires", wiring: hub75.Regular},
		{name: "a resistor on OE", wiring: hub75.Regular, wires: wires{PulledUp: 1 << 18}},
		{name: "a 1-Wire resistor", wiring: hub75.Regular, wires: wires{PulledUp: 1 << 4}},
		{name: "a resistor on every pin", wiring: hub75.Regular, wires: wires{PulledUp: math.MaxUint32}},
		{name: "an emulator", wiring: hub75.Regular, wires: wires{Emulated: true}},
		{name: "an emulated bonnet", wiring: hub75.AdafruitHATPWM, wires: wires{Emulated: true}},
		{name: "a panel without power", wiring: hub75.Regular, wires: wires{StuckLow: math.MaxUint32}, unreadable: true},
		{name: "a bonnet as sold", wiring: hub75.AdafruitHAT},
		{name: "a bonnet whose wire is not used", wiring: hub75.AdafruitHAT, wires: wires{Joined: bridge}},
		{name: "a bonnet with the wire", wiring: hub75.AdafruitHATPWM, wires: wires{Joined: bridge}},
		// Another maker's board may have OE on GPIO18 itself.
		{name: "a bonnet without the wire", wiring: hub75.AdafruitHATPWM, warning: hub75.ErrNoWire},
	} {
		for _, s := range everyWay {
			b, dev, err := openAfterKill(t, s, c.wiring, c.wires)
			if err != nil {
				t.Fatalf("%s, %s: %v", s.name, c.name, err)
			}
			check(t, dev.Close())
			if !errors.Is(dev.Warning(), c.warning) || dev.Measured().PinsChecked == c.unreadable {
				t.Errorf("%s, %s: warning %v, %+v", s.name, c.name, dev.Warning(), dev.Measured())
			}
			// Until the driver's first stores the model has OE pulled down, as a Pi has after a reset.
			if lit := b.panel.Lit(0, 0)[0]; lit > 500*time.Microsecond && c.warning == nil && !c.unreadable {
				t.Errorf("%s, %s: a row left in the latches was lit for %v", s.name, c.name, lit)
			}
		}
	}
}

func TestPinThatKeepsItsFunction(t *testing.T) {
	for _, s := range everyWay {
		b, dev, err := openAfterKill(t, s, hub75.Regular, wires{Unswitchable: 1 << 18})
		switch s.method {
		case hub75.BySoftware:
			check(t, errors.Join(err, dev.Close()))
			continue
		case hub75.ByPIO:
			check(t, errors.Join(err, dev.Close()))
			err = dev.(*hub75.Dev).Fallback()
		}
		if err == nil || !strings.Contains(err.Error(), "GPIO18 (OE) was not switched") || b.panel.Enabled() {
			t.Errorf("%s: got %v, OE low %t", s.name, err, b.panel.Enabled())
		}
	}
}

func TestDPIOfTooFewBitsNeverGetsOE(t *testing.T) {
	b := newDPIBench(t, hub75.Pi3, small, hub75test.PinsLow)
	b.out.Narrow = true
	if _, err := hub75.NewDPI(b.hw, b.out, b.opts); err == nil || !strings.Contains(err.Error(), "GPIO22 (A) does not follow the display output") {
		t.Errorf("got %v", err)
	}
	b.mustBeParted()
	b.mustHaveBeenDark("at all")
}
