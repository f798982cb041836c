//go:build rig

package rig

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"lifepanel/display/hub75"
	"lifepanel/internal/testenv/hub75test"
	"lifepanel/rig/guest"
)

// hub75Panel is a panel on the regular wiring.
type hub75Panel struct{ width, height int }

func (p hub75Panel) config() string {
	return fmt.Sprintf("[display]\ntype = \"hub75\"\nwidth = %d\nheight = %d\nbrightness = 10\n[life]\nspeed = 2\nautopilot = false\nnotices = false\n", p.width, p.height)
}

// look decodes one whole refresh from the guest's GPIO stores. QEMU has no PWM
// block, so light is timed by counting stores, and a store is the unit of time.
func (p hub75Panel) look(t *testing.T, g *guest.Guest) (shown cells, err error) {
	t.Helper()
	if g.Board.HasScreen() {
		return p.lookAtScreen(t, g)
	}
	for stores := 40 * p.width * p.height; stores < 1<<20; stores *= 2 {
		panel, err := hub75test.NewPanel(hub75.Opts{Width: p.width, Height: p.height})
		if err != nil {
			t.Fatal(err)
		}
		refreshes := 0
		panel.OnRefresh = func() {
			switch refreshes++; refreshes {
			case 1:
				panel.Reset()
			case 2:
				shown = p.lit(panel)
			}
		}
		trace := g.Trace(stores, nil)
		panel.Drive(trace.Before.High)
		for _, store := range trace.Stores {
			switch store.Register {
			case guest.Set:
				panel.Set(store.Value & trace.Before.Outputs)
			case guest.Clear:
				panel.Clear(store.Value & trace.Before.Outputs)
			}
			panel.Wait(1)
		}
		if shown != nil {
			if err := panel.Err(); err != nil {
				t.Fatal(err)
			}
			return shown, nil
		}
	}
	return nil, errors.New("no whole refresh was traced")
}

func (p hub75Panel) lit(panel *hub75test.Panel) (shown cells) {
	for y := range p.height {
		row := []byte(strings.Repeat(".", p.width))
		for x := range row {
			if light := panel.Lit(x, y); slices.Max(light[:]) > 0 {
				row[x] = '#'
			}
		}
		shown = append(shown, string(row))
	}
	return shown
}

// await waits for a paused glider that began in the middle, once its trail has faded.
func (p hub75Panel) await(t *testing.T, g *guest.Guest) {
	t.Helper()
	start := slices.Repeat(cells{strings.Repeat(".", p.width)}, p.height)
	for y, row := range glider {
		left, at := (p.width-len(row))/2, (p.height-len(glider))/2+y
		start[at] = start[at][:left] + row + start[at][left+len(row):]
	}
	want := start.after(g.Status().Generation)
	g.Await(func() error {
		got, err := p.look(t, g)
		if err == nil && !slices.Equal(got, want) {
			err = fmt.Errorf("the panel shows\n%v\nwant\n%v", got, want)
		}
		return err
	})
}

// showGlider lets a glider fly, pauses it, and finds it on the panel.
func (p hub75Panel) showGlider(t *testing.T, g *guest.Guest) {
	t.Helper()
	g.AwaitStatus("the panel open", func(s guest.Status) bool { return s.Width == p.width && s.Height == p.height && s.PanelError == "" })
	load(g, glider...)
	g.Ctl("set life.speed 2") // which ends the wait for the title. Beside a scan, a second takes a Zero's emulator half a minute.
	if !g.Status().Playing {
		g.Ctl("press play")
	}
	g.AwaitStatus("a generation later", func(s guest.Status) bool { return s.Generation > 0 })
	g.Ctl("press play")
	p.await(t, g)
}

// awaitHUB75Glider is for a daemon that runs with hub75Config.
func awaitHUB75Glider(t *testing.T, g *guest.Guest) {
	t.Helper()
	hub75Panel{64, 32}.showGlider(t, g)
}

const oeBit = 1 << 18

func assertHUB75Dark(t *testing.T, g *guest.Guest) {
	t.Helper()
	const colours = 0x08000F80
	if pins := g.Pins(); pins.High&pins.Outputs&oeBit == 0 || pins.High&colours != 0 {
		t.Errorf("the pins are %#x, want OE driven high and the colours low", pins)
	}
}

// warnsOnce checks for the one warning that light is timed in software.
func warnsOnce(t *testing.T, g *guest.Guest, cause string) {
	t.Helper()
	if log := g.Log(); strings.Count(log, "timed in software") != 1 || !strings.Contains(log, cause) {
		t.Errorf("want one warning about software timing because of %q, got:\n%s", cause, log)
	}
}

// The traced GPIO stores decode to the right cells, buttons work beside the scan, doctor --report has
// the measured rate, and the panel ends dark.
func TestHUB75OnPi3(t *testing.T) {
	t.Parallel()
	g := guest.Borrow(t, guest.Pi3)
	panel := hub75Panel{64, 32}
	runSteps(t, g, []step{
		{"an impossible panel drives no pin", func(t *testing.T, g *guest.Guest) {
			before := g.Pins()
			g.WriteFile(guest.ConfigPath, hub75Panel{64, 48}.config())
			if out, ok := g.Try("lifepanel show --config " + guest.ConfigPath + " 2>&1"); ok || !strings.Contains(out, "48 LEDs high") || g.Pins() != before {
				t.Errorf("the pins went from %#x to %#x, and it said %s", before, g.Pins(), out)
			}
		}},
		{"a glider is scanned", func(t *testing.T, g *guest.Guest) {
			g.Start(guest.Root, panel.config())
			awaitHUB75Glider(t, g)
			warnsOnce(t, g, "does not keep time")
		}},
		{"doctor reports what the board has measured", reportsItself},
		{"buttons and the knob work beside it", func(t *testing.T, g *guest.Guest) {
			before := g.Status()
			g.Press(stepPin)
			g.AwaitStatus("a step on", func(s guest.Status) bool { return s.Generation > before.Generation })
			g.Turn(knobAPin, knobBPin, 3)
			g.AwaitStatus("three clicks", func(s guest.Status) bool { return s.Turns == before.Turns+3 })
			panel.await(t, g)
		}},
		{"its rights are gone and one thread is real-time", func(t *testing.T, g *guest.Guest) {
			const rawIOAndNice = "0x820000"
			g.Run(`for held in $(sed -n 's/^CapPrm:\s*/0x/p' /proc/$(cat /tmp/pid)/task/*/status); do [ $((held & ` + rawIOAndNice + `)) = 0 ] || exit 1; done`)
			if files := openFiles(g, "$(cat /tmp/pid)"); strings.Contains(files, "/dev/mem") {
				t.Errorf("/dev/mem is still open:\n%s", files)
			}
			equal(t, "core and priority of the real-time threads", g.Run(`awk '$41 == 1 { print $39, $40 }' /proc/$(cat /tmp/pid)/task/*/stat`), "3 80")
		}},
		{"a second program is turned away", func(t *testing.T, g *guest.Guest) {
			out, _ := g.Try("lifepanel show --config " + guest.ConfigPath + " 2>&1")
			contains(t, out, "another program")
		}},
		{"another size is opened without those rights", func(t *testing.T, g *guest.Guest) {
			panel = hub75Panel{32, 16}
			g.WriteFile(guest.ConfigPath, panel.config())
			panel.showGlider(t, g)
			g.Stop()
			assertHUB75Dark(t, g)
		}},
		{"64x64 fits in 20 MB", func(t *testing.T, g *guest.Guest) {
			g.Start(guest.Root, strings.Replace(hub75Panel{64, 64}.config(), "autopilot = false", "", 1))
			g.Ctl("hold pattern")
			if !g.Status().Playing { // A paused board gives only as many frames as the host has time for in a fade.
				g.Ctl("press play")
			}
			g.AwaitStatus("some frames", func(s guest.Status) bool { return s.Frames > 10 && s.PanelError == "" })
			peak := g.Run("awk '/VmHWM/ { print $2 }' /proc/$(cat /tmp/pid)/status")
			if kB, err := strconv.Atoi(peak); err != nil || kB > 20_000 {
				t.Errorf("the daemon has had %s kB resident", peak)
			}
			t.Logf("at most %s kB resident", peak)
			g.Stop()
		}},
		{"an ordinary user can scan, and a crash ends dark", func(t *testing.T, g *guest.Guest) {
			g.Run("rm -r " + guest.StateDir + " /tmp/control.sock*") // They are root's.
			g.Start(guest.Pi, panel.config())
			panel.showGlider(t, g)
			warnsOnce(t, g, "sudo")
			g.Signal("ABRT")
			assertHUB75Dark(t, g)
		}},
		{"blank darkens a row left lit", func(t *testing.T, g *guest.Guest) {
			g.Run("devmem 0x3f200028 32 0x40000; devmem 0x3f20001c 32 0x800")
			g.Run("lifepanel blank --config " + guest.ConfigPath + " --state-dir " + guest.StateDir)
			assertHUB75Dark(t, g)
		}},
	})
}

// On ARMv6 too, the stores decode to the right cells and the panel ends dark.
func TestHUB75OnPiZero(t *testing.T) {
	t.Parallel()
	g := guest.Borrow(t, guest.PiZero)
	panel := hub75Panel{32, 16}
	// As root the scan is real-time, so answering at all shows that it shares the one core.
	// A store there takes three nanoseconds, so only a short, dim refresh makes a short trace.
	g.Start(guest.Root, strings.Replace(panel.config(), "brightness = 10", "brightness = 3\nrefresh = 1000", 1))
	panel.showGlider(t, g)
	warnsOnce(t, g, "no PWM block")
	g.Stop()
	assertHUB75Dark(t, g)
}
