package hub75test_test

import (
	"compress/gzip"
	"encoding/json"
	"image/png"
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"lifepanel/display/hub75"
	"lifepanel/internal/testenv/hub75test"
	"lifepanel/internal/testenv/reference"
)

// recording is an entry in the index of waveforms that rpi-rgb-led-matrix sends.
type recording struct {
	Name, Wiring, Multiplexing, Arrangement, Curve string
	Cols, Rows, Parallel, Bits, Brightness         int
	Width, Height                                  int
	Unit                                           time.Duration `json:"lsb_ns"`
	Chip                                           string        `json:"panel_type"`
}

func (r recording) opts() hub75.Opts {
	rename := strings.NewReplacer("direct", "none", "U", "u", "zstripe", "z-stripe", "column-serpentine", "serpentine").Replace
	return hub75.Opts{
		Width: r.Width, Height: r.Height, PanelWidth: r.Cols, PanelHeight: r.Rows, Parallel: r.Parallel,
		Wiring: hub75.Wiring(r.Wiring), Chip: hub75.Chip(strings.ToLower(r.Chip)),
		Multiplexing: hub75.Multiplexing(rename(r.Multiplexing)), Arrangement: hub75.Arrangement(rename(r.Arrangement)),
	}
}

func (r recording) light(value int) time.Duration {
	level := 8 * (value * r.Brightness / 100)
	if r.Curve == "cie1931" {
		l := float64(value*r.Brightness) / 255
		y := l / 902.3
		if l > 8 {
			y = (l + 16) * (l + 16) * (l + 16) / (116 * 116 * 116)
		}
		level = int(math.Round(2047 * y))
	}
	dropped := 11 - r.Bits
	return time.Duration(level>>dropped<<dropped) * r.Unit
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t *testing.T, name string) *os.File {
	f := must(os.Open(reference.Path(t, "hub75", "traces", name)))
	t.Cleanup(func() { f.Close() })
	return f
}

func TestRebuildsRecordedPictures(t *testing.T) {
	var index []recording
	if err := json.NewDecoder(open(t, "index.json")).Decode(&index); err != nil || len(index) != 19 {
		t.Fatalf("the index has %d recordings, want 19: %v", len(index), err)
	}
	if testing.Short() {
		index = index[:2]
	}
	for _, r := range index {
		t.Run(r.Name, func(t *testing.T) {
			panel := must(hub75test.NewPanel(r.opts()))
			if err := panel.Replay(must(gzip.NewReader(open(t, r.Name+".trace.gz")))); err != nil {
				t.Fatal(err)
			}
			if err := panel.Err(); err != nil {
				t.Error(err)
			}
			picture := must(png.Decode(open(t, r.Name+".png")))
			for i := range r.Width * r.Height {
				x, y := i%r.Width, i/r.Width
				red, green, blue, _ := picture.At(x, y).RGBA()
				want := [3]time.Duration{r.light(int(red >> 8)), r.light(int(green >> 8)), r.light(int(blue >> 8))}
				if got := panel.Lit(x, y); got != want {
					t.Fatalf("(%d, %d) is lit for %v, want %v", x, y, got, want)
				}
			}
		})
	}
}

func TestRejectsBrokenWaveforms(t *testing.T) {
	const oe, clk, lat, a, r1 = 1 << 18, 1 << 17, 1 << 4, 1 << 22, 1 << 11
	shift := func(p *hub75test.Panel, columns int) {
		p.Set(r1)
		for range columns {
			p.Set(clk)
			p.Clear(clk)
		}
	}
	latch := func(p *hub75test.Panel) { p.Set(lat); p.Clear(lat) }
	light := func(p *hub75test.Panel) { p.Clear(oe); p.Wait(100); p.Set(oe) }
	for _, c := range []struct {
		name, want string
		rows       hub75.RowAddress
		drive      func(*hub75test.Panel)
	}{
		{"sound", "", "", func(p *hub75test.Panel) { shift(p, 32); latch(p); light(p) }},
		{"colour with clock", "as CLK rose", "", func(p *hub75test.Panel) { p.Set(r1 | clk) }},
		{"address while lit", "while OE was low", "", func(p *hub75test.Panel) { p.Clear(oe); p.Set(a) }},
		{"address as light starts", "while OE was low", "", func(p *hub75test.Panel) { p.Drive(a) }},
		{"latch while lit", "while OE was low", "", func(p *hub75test.Panel) { shift(p, 32); p.Clear(oe); latch(p) }},
		{"clock under latch", "while LAT was high", "", func(p *hub75test.Panel) { shift(p, 31); p.Set(lat); shift(p, 1); p.Clear(lat) }},
		{"short row", "31 clocks", "", func(p *hub75test.Panel) { shift(p, 31); latch(p); light(p) }},
		{"long row", "33 clocks", "", func(p *hub75test.Panel) { shift(p, 33); latch(p); light(p) }},
		{"no row", "0 rows", hub75.ShiftABC, func(p *hub75test.Panel) { shift(p, 32); latch(p); light(p) }},
	} {
		panel := must(hub75test.NewPanel(hub75.Opts{Width: 32, Height: 16, RowAddress: c.rows}))
		c.drive(panel)
		if err := panel.Err(); (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.want)
		}
	}
}

func TestSleepingChipStaysBlack(t *testing.T) {
	panel := must(hub75test.NewPanel(hub75.Opts{Width: 32, Height: 16, Chip: hub75.FM6126A}))
	if err := panel.Replay(must(gzip.NewReader(open(t, "32x16-regular.trace.gz")))); err != nil {
		t.Fatal(err)
	}
	if got := panel.Lit(0, 0); got != [3]time.Duration{} {
		t.Errorf("the red corner is lit for %v", got)
	}
}

func TestReplayNamesBadLines(t *testing.T) {
	for _, line := range []string{"S", "S ", "X 1", "P ff", "S 123456789", "S10"} {
		err := must(hub75test.NewPanel(hub75.Opts{Width: 32, Height: 16})).Replay(strings.NewReader("# fine\n" + line))
		if err == nil || !strings.HasPrefix(err.Error(), "line 2:") {
			t.Errorf("%q: got %v", line, err)
		}
	}
}
