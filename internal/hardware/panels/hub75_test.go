package panels

import (
	"bytes"
	"errors"
	"image"
	"io/fs"
	"log/slog"
	"os/signal"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/fstest"
	"time"

	"lifepanel/display/hub75"
	"lifepanel/display/hub75/rpi"
	"lifepanel/input"
	"lifepanel/internal/hardware/panelconfig"
	"lifepanel/internal/testenv/hub75test"
)

func TestHUB75ControlsNeverClash(t *testing.T) {
	for _, c := range []struct {
		panelconfig.HUB75
		controls int
	}{
		{panelconfig.HUB75{}, 7},
		{panelconfig.HUB75{Wiring: string(hub75.AdafruitHAT)}, 7},
		{panelconfig.HUB75{Wiring: string(hub75.AdafruitHATPWM)}, 7},
		{panelconfig.HUB75{Parallel: 2}, 3},
		{panelconfig.HUB75{Parallel: 3}, 0},
		{panelconfig.HUB75{Pins: hub75.Pins{hub75.E: 26}}, 7},
		{panelconfig.HUB75{Wiring: string(hub75.AdafruitHAT), Pins: hub75.Pins{hub75.E: 19}}, 7},
	} {
		info, err := Describe(Config{Type: HUB75, Width: 64, Height: 64 * max(c.Parallel, 1), HUB75: c.HUB75})
		used := info.DefaultInput.Used()
		if err := errors.Join(err, input.Config{Pins: info.DefaultInput}.Validate()); err != nil || len(used) != c.controls {
			t.Errorf("%+v: controls on %v: %v", c, used, err)
		}
		if opts, _ := HUB75Opts(Config{Width: 64, Height: 64, HUB75: c.HUB75}).Resolve(); opts.Bridged() != 0 && info.Signal(input.Pin(opts.Bridged())) == "" {
			t.Errorf("%+v: GPIO%d may be soldered to OE, yet is left free", c, opts.Bridged())
		}
		if slices.ContainsFunc(info.Pins, func(p panelconfig.PinUse) bool { return slices.Contains(used, input.Pin(p.GPIO)) }) {
			t.Errorf("%+v: controls on %v clash with %v", c, used, info.Pins)
		}
	}
}

func TestHUB75NamesWhatIsInTheWay(t *testing.T) {
	sound := fstest.MapFS{"proc/modules": {Data: []byte("snd_bcm2835 1 0 - Live\n")}}
	for _, c := range []struct {
		name   string
		board  hub75.Board
		config panelconfig.HUB75
		root   fstest.MapFS
		denied bool
		method hub75.Method
		want   []string // in the one warning
	}{
		{name: "nothing", board: hub75.Pi3, method: hub75.ByPWM},
		{name: "sound", board: hub75.Pi4, root: sound, want: []string{"snd_bcm2835 has", "blacklist"}},
		{name: "sound on a Pi 5", board: hub75.Pi5, root: sound, method: hub75.ByPIO},
		{name: "software by choice", board: hub75.Pi3, root: sound, config: panelconfig.HUB75{SoftwareTiming: true}},
		{name: "no bridge", board: hub75.Pi3, root: sound, config: panelconfig.HUB75{Wiring: string(hub75.AdafruitHAT)}, want: []string{"OE is on GPIO4", "solder"}},
		{name: "no root", board: hub75.Pi3, denied: true, want: []string{"permission denied", "sudo"}},
		{name: "no PIO", board: hub75.Pi5, denied: true, want: []string{"permission denied", "sudo"}},
		{name: "SPI", board: hub75.Pi3, root: fstest.MapFS{"dev/spidev0.0": {}}, method: hub75.ByPWM, want: []string{"SPI bus is on GPIO11", "spi=off"}},
		{name: "1-Wire", board: hub75.Pi3, root: fstest.MapFS{"proc/modules": {Data: []byte("w1_gpio 1\n")}, "boot/config.txt": {Data: []byte("dtoverlay=w1-gpio")}}, method: hub75.ByPWM, want: []string{"1-Wire is on GPIO4", "LAT", "w1-gpio"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			config := Config{Type: HUB75, Width: 32, Height: 16, HUB75: c.config}
			panel, err := hub75test.NewPanel(HUB75Opts(config))
			if err != nil {
				t.Fatal(err)
			}
			board := hub75test.NewBoard(c.board, panel)
			pi := &rpi.Pi{Hardware: board.Hardware()}
			if board.Free(); c.denied {
				pi.Hardware, pi.Missing = withoutTimers(pi.Hardware), fs.ErrPermission
			}
			var log bytes.Buffer
			dev, err := mustPlan[hub75Plan](t, config).start(pi, c.root, slog.New(slog.NewTextHandler(&log, nil)))
			if err != nil || dev.Close() != nil {
				t.Fatal(err)
			}
			if got := dev.Timing().Method; got != c.method && (c.method != "" || got != hub75.BySoftware) {
				t.Errorf("timed by %s", got)
			}
			missing := func(text string) bool { return !strings.Contains(log.String(), text) }
			if strings.Count(log.String(), "\n") != min(len(c.want), 1) || slices.ContainsFunc(c.want, missing) {
				t.Errorf("want one warning with %q, got %s", c.want, &log)
			}
		})
	}
}

func TestPIOThatAppearsLateIsTakenUp(t *testing.T) {
	config := Config{Type: HUB75, Width: 16, Height: 16}
	panel, err := hub75test.NewPanel(HUB75Opts(config))
	if err != nil {
		t.Fatal(err)
	}
	board, hasPIO, locks := hub75test.NewBoard(hub75.Pi5, panel), false, 0
	board.Free()
	var lit atomic.Bool
	panel.OnRefresh = func() { lit.Store(board.PIO.InUse() && panel.Lit(0, 0)[0] > 0) }
	device, err := mustPlan[hub75Plan](t, config).openOn(machine{
		open: func() (*rpi.Pi, error) {
			pi := &rpi.Pi{Hardware: board.Hardware()}
			if !hasPIO {
				pi.PIO, pi.Missing = nil, fs.ErrNotExist
			}
			return pi, nil
		},
		lock: func() (func() error, error) { locks++; return func() error { return nil }, nil },
		root: fstest.MapFS{},
	}, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	if !signal.Ignored(syscall.SIGTSTP) {
		t.Error("Ctrl-Z would freeze a lit row")
	}
	keeper, picture := Keep(device), image.NewRGBA(device.Bounds())
	defer keeper.Close()
	err = errors.Join(keeper.Show(picture, 40), keeper.Tend())
	picture.Pix[0], hasPIO = 255, true // so that only a new drawing can light it
	if err = errors.Join(err, keeper.Tend(), keeper.Tend()); err != nil || locks != 2 {
		t.Fatalf("opened %d times: %v", locks, err)
	}
	for deadline := time.Now().Add(20 * time.Second); !lit.Load(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("PIO never showed the picture")
		}
	}
}

func TestNoPinIsDrivenUnchecked(t *testing.T) {
	config := Config{Type: HUB75, Width: 16, Height: 16}
	for want, spoil := range map[string]func(*hub75test.Board, *rpi.Pi){
		"display.wiring: GPIO4 and GPIO18 are joined": func(b *hub75test.Board, _ *rpi.Pi) { b.Wires.Joined = []uint32{hub75test.Bridge} },
		rpi.RP1GPIOMem: func(_ *hub75test.Board, pi *rpi.Pi) { pi.GPIO = nil },
	} {
		panel, err := hub75test.NewPanel(HUB75Opts(config))
		if err != nil {
			t.Fatal(err)
		}
		board := hub75test.NewBoard(hub75.Pi5, panel)
		pi := &rpi.Pi{Hardware: board.Hardware()}
		spoil(board, pi)
		m := machine{open: func() (*rpi.Pi, error) { return pi, nil }, lock: func() (func() error, error) { return pi.Close, nil }, root: fstest.MapFS{}}
		plan := mustPlan[hub75Plan](t, config)
		_, err = plan.openOn(m, slog.New(slog.DiscardHandler))
		for _, err := range []error{err, plan.blankOn(m)} {
			if err == nil || !strings.Contains(err.Error(), want) || board.Stats.Driven != 0 {
				t.Errorf("got %v, want %q; pins %#x were driven", err, want, board.Stats.Driven)
			}
		}
	}
}
