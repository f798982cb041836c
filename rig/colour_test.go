//go:build rig

package rig

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"lifepanel/internal/command/testcard"
	"lifepanel/internal/testenv/ledmodel"
	"lifepanel/rig/guest"
)

// A colourPanel is a model of one kind of panel on the guest's SPI bus.
type colourPanel struct {
	kind  string
	model ledmodel.Panel
	hertz int
}

// Each colour SPI panel shows the right picture through spidev. A WS2812 is sent nothing
// between an edit of config.txt and the next boot.
func TestColourPanelsOnPi3(t *testing.T) {
	t.Parallel()
	g := guest.Borrow(t, guest.Pi3)
	serpentine := ledmodel.Grid(16, 16, ledmodel.Walk{Zigzag: true})
	steps := []step{{"WS2812 waits for a steady clock", awaitsSteadyClock}}
	for _, p := range []colourPanel{
		{"ws2812", ledmodel.NewWS2812(serpentine, "grb"), 3_000_000},
		{"apa102", ledmodel.NewAPA102(serpentine, "bgr"), 2_000_000},
		{"unicorn-hat-hd", ledmodel.NewUnicornHD(0), 9_000_000},
		{"unicorn-hat-mini", ledmodel.NewUnicornMini(0), 600_000},
	} {
		steps = append(steps, step{p.kind, p.run})
	}
	runSteps(t, g, append(steps, step{"one program at a time, and dark after a kill", spiLockAndBlank}, step{"refusals name the cure", spiRefusals}))
}

// awaitsSteadyClock ends as after a boot with the cure, which the later steps need.
func awaitsSteadyClock(t *testing.T, g *guest.Guest) {
	g.WriteFile(guest.ConfigPath, "[display]\ntype = \"ws2812\"\n")
	for _, before := range []string{"true", "mkdir -p /boot/firmware && echo core_freq=250 >/boot/firmware/config.txt"} {
		output, ok := g.Try(before + " && lifepanel blank --config " + guest.ConfigPath)
		if sent := g.SPI(); ok || !strings.Contains(output, "core clock") || len(sent) > 0 {
			t.Errorf("after %q, blank sent %d transfers and printed %q", before, len(sent), output)
		}
	}
	g.Run("mkdir /run/lifepanel-host && touch /run/lifepanel-host/booting && lifepanel note-clock")
}

func (p colourPanel) run(t *testing.T, g *guest.Guest) {
	g.Start(guest.Pi, fmt.Sprintf("[display]\ntype = %q\n[life]\nautopilot = false\nfade = false\ncross_fade = false\nnotices = false\nspeed = 1\n", p.kind))
	size := ledmodel.Picture(p.model).Rect.Size()
	pause(g) // GPIO5 is play by default, and the Mini's button A
	load(g, glider...)
	board := slices.Repeat(cells{strings.Repeat(".", size.X)}, size.Y)
	for y, row := range glider {
		left, at := (size.X-3)/2, (size.Y-3)/2+y
		board[at] = board[at][:left] + row + board[at][left+3:]
	}
	p.await(t, g, ledmodel.Lit, board)

	// show borrows the panel, and the daemon's picture comes back after it.
	g.Run(fmt.Sprintf("lifepanel show --config %s --socket /tmp/control.sock </dev/null >/tmp/show.log 2>&1 & echo $! >/tmp/show.pid", guest.ConfigPath))
	p.await(t, g, ledmodel.Colors, cardColours(size))
	g.Run("kill -HUP $(cat /tmp/show.pid)")
	p.await(t, g, ledmodel.Lit, board)

	if p.kind == "unicorn-hat-mini" {
		p.buttons(t, g, board)
	}
	g.Stop()
	if p.look(t, g); !ledmodel.Dark(p.model) {
		t.Errorf("after exit the panel shows\n%v", cells(ledmodel.Colors(p.model)))
	}
	g.Run("rm -rf " + guest.StateDir + "/*")
}

// buttons presses the Mini's B, X and Y, which the config does not name.
func (p colourPanel) buttons(t *testing.T, g *guest.Guest, board cells) {
	before := g.Status()
	g.Press(6)
	p.await(t, g, ledmodel.Lit, board.after(1))
	g.Press(16)
	g.AwaitStatus("on another rule", func(s guest.Status) bool { return s.Rule != before.Rule })
	g.Press(24)
	g.AwaitStatus("on another pattern", func(s guest.Status) bool { return s.Pattern != before.Pattern })
}

func (p colourPanel) look(t *testing.T, g *guest.Guest) {
	t.Helper()
	for _, transfer := range g.SPI() {
		if transfer.Hertz != p.hertz || transfer.Mode != 0 || transfer.Held {
			t.Fatalf("a transfer at %d Hz in mode %d, chip select held: %v; want %d Hz in mode 0", transfer.Hertz, transfer.Mode, transfer.Held, p.hertz)
		}
		if err := p.model.Receive(ledmodel.Transfer{ChipSelect: transfer.ChipSelect, Hz: transfer.Hertz, Data: transfer.Data}); err != nil {
			t.Fatal(err)
		}
	}
}

func (p colourPanel) await(t *testing.T, g *guest.Guest, see func(ledmodel.Panel) []string, want cells) {
	t.Helper()
	g.Await(func() error {
		if p.look(t, g); !slices.Equal(see(p.model), want) {
			return fmt.Errorf("the panel shows\n%v\nwant\n%v", cells(see(p.model)), want)
		}
		return nil
	})
}

// cardColours spells the test card as ledmodel.Colors does.
func cardColours(size image.Point) cells {
	card, rows := testcard.Draw(size.X, size.Y, false), make(cells, size.Y)
	for y := range rows {
		for x := range size.X {
			c := card.RGBAAt(x, y)
			rows[y] += string(".rgybmcw"[c.R>>7|c.G>>7<<1|c.B>>7<<2])
		}
	}
	return rows
}

func spiLockAndBlank(t *testing.T, g *guest.Guest) {
	model := ledmodel.NewUnicornMini(0)
	g.Start(guest.Pi, "[display]\ntype = \"unicorn-hat-mini\"\n")
	g.Await(func() error {
		if feed(t, g, model); ledmodel.Dark(model) {
			return errors.New("the panel is dark")
		}
		return nil
	})
	output, ok := g.Try("lifepanel show --socket /tmp/nobody.sock --config " + guest.ConfigPath)
	if ok || !strings.Contains(output, "another program is driving the panel") {
		t.Errorf("show, unable to borrow from the daemon, printed %q", output)
	}
	g.Signal("KILL")
	g.Run("lifepanel blank --config " + guest.ConfigPath)
	if feed(t, g, model); !ledmodel.Dark(model) {
		t.Errorf("after blank the panel shows\n%v", cells(ledmodel.Colors(model)))
	}
}

func spiRefusals(t *testing.T, g *guest.Guest) {
	for _, test := range []struct{ keys, before, cure string }{
		{"width = 32", "true", "spidev.bufsiz=65536"},
		{"", "chmod 600 /dev/spidev0.0; chown root /dev/spidev0.0", "usermod -aG spi"},
		{"", "rm /dev/spidev0.0", "dtparam=spi=on"},
	} {
		g.WriteFile(guest.ConfigPath, "[display]\ntype = \"ws2812\"\n"+test.keys)
		output, ok := g.Try(fmt.Sprintf("%s; su %s -c '/run/rig/lifepanel show --config %s'", test.before, guest.Pi, guest.ConfigPath))
		if sent := g.SPI(); ok || !strings.Contains(output, test.cure) || len(sent) > 0 {
			t.Errorf("show sent %d transfers and printed %q; want a failure that names %q", len(sent), output, test.cure)
		}
	}
}
