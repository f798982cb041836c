package setup

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"lifepanel/display"
	"lifepanel/display/hub75"
	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/testenv/ledmodel"
	"lifepanel/internal/testenv/reference"
)

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

var orders = []string{"rgb", "rbg", "grb", "gbr", "brg", "bgr"}

func anyStrip(r *rand.Rand, kind panels.Type, grids ...image.Point) *desk {
	order := pick(r, orders...)
	if kind == panels.WS2812 && r.IntN(3) == 0 {
		order = pick(r, order+"w", "w"+order)
	}
	size, grid := pick(r, image.Pt(8, 8), image.Pt(16, 16), image.Pt(32, 8), image.Pt(5, 7)), pick(r, grids...)
	tile := ledmodel.Grid(size.X, size.Y, pick(r, ledmodel.Walks()...)).Turned(r.IntN(4))
	d := stripDesk(kind, tile.Tiled(grid.X, grid.Y, pick(r, ledmodel.Walks()...), r.IntN(2) == 0), order)
	if grid != image.Pt(1, 1) {
		d.tile = tile.Size()
	}
	return d
}

func anyHUB75(t *testing.T, r *rand.Rand, chained, odd bool) *desk {
	for {
		size := pick(r, image.Pt(32, 16), image.Pt(32, 32), image.Pt(64, 32), image.Pt(64, 64), image.Pt(40, 20))
		o := hub75.Opts{
			PanelWidth: size.X, PanelHeight: size.Y, Orientation: pick(r, display.Orientations()...),
			ColorOrder: display.ColorOrder(pick(r, orders...)), Wiring: pick(r, hub75.Wirings()[:3]...),
		}
		if odd {
			o.Multiplexing = pick(r, hub75.NoMultiplexing, pick(r, hub75.Multiplexings()...))
			o.Chip, o.RowAddress = pick(r, hub75.Chips()...), pick(r, hub75.RowAddresses()...)
		} else if !chained {
			o.Multiplexing = pick(r, hub75.Multiplexings()...)
		}
		if chained {
			o.Arrangement, o.Parallel = pick(r, hub75.Arrangements()...), 1+r.IntN(3)
			size.X, size.Y = size.X*(1+r.IntN(2)), size.Y*(2+r.IntN(2))
		}
		o.Width, o.Height = o.Size(size.X, size.Y)
		if _, err := o.Resolve(); err == nil && size.X*size.Y <= 64*64 {
			return hub75Desk(t, o)
		}
	}
}

// Each panel is miswired at random, and the owner answers by looking at it.
// With -v this reports how many questions that takes, from the first to the last.
func TestOwnerGetsARightPicture(t *testing.T) {
	one, several := image.Pt(1, 1), []image.Point{{2, 1}, {1, 3}, {2, 2}, {3, 2}}
	for _, family := range []struct {
		name string
		most int // questions
		desk func(*testing.T, *rand.Rand) *desk
	}{
		{"max7219 line", 9, func(_ *testing.T, r *rand.Rand) *desk {
			return moduleDesk(pick(r, ledmodel.Modules()...).Tiled(pick(r, 1, 4, 8), 1, pick(r, ledmodel.Walks()...), r.IntN(2) == 0).Turned(r.IntN(4)))
		}},
		{"max7219 rows", 10, func(_ *testing.T, r *rand.Rand) *desk {
			return moduleDesk(pick(r, ledmodel.Modules()...).Tiled(pick(r, 2, 4), pick(r, 2, 3), pick(r, ledmodel.Walks()...), r.IntN(2) == 0).Turned(r.IntN(4)))
		}},
		{"ws2812", 12, func(_ *testing.T, r *rand.Rand) *desk { return anyStrip(r, panels.WS2812, one) }},
		{"ws2812 tiles", 15, func(_ *testing.T, r *rand.Rand) *desk { return anyStrip(r, panels.WS2812, several...) }},
		{"apa102", 13, func(_ *testing.T, r *rand.Rand) *desk { return anyStrip(r, panels.APA102, append(several, one)...) }},
		{"unicorn-hat-hd", 5, func(_ *testing.T, r *rand.Rand) *desk {
			quarters := r.IntN(4)
			return spiDesk(panels.UnicornHATHD, func() ledmodel.Panel { return ledmodel.NewUnicornHD(quarters) })
		}},
		{"unicorn-hat-mini", 5, func(_ *testing.T, r *rand.Rand) *desk {
			quarters := r.IntN(4)
			return spiDesk(panels.UnicornHATMini, func() ledmodel.Panel { return ledmodel.NewUnicornMini(quarters) })
		}},
		{"hub75 multiplexed", 17, func(t *testing.T, r *rand.Rand) *desk { return anyHUB75(t, r, false, false) }},
		{"hub75 chained", 15, func(t *testing.T, r *rand.Rand) *desk { return anyHUB75(t, r, true, false) }},
		{"hub75 any chip and address", 28, func(t *testing.T, r *rand.Rand) *desk { return anyHUB75(t, r, false, true) }},
	} {
		t.Run(family.name, func(t *testing.T) {
			var counts []int
			for seed := range reference.Scale(1, 3, 40) {
				t.Run(fmt.Sprint(seed), func(t *testing.T) {
					o := &owner{desk: family.desk(t, rand.New(rand.NewPCG(uint64(seed), 0))), rough: seed%2 == 1}
					o.desk.verify(t, o.succeed(t).Display)
					if counts = append(counts, o.questions); o.questions > family.most {
						t.Errorf("%d questions:\n%s", o.questions, &o.screen)
					}
				})
			}
			if slices.Sort(counts); len(counts) > 0 {
				t.Logf("%d panels: median %d questions, most %d", len(counts), counts[len(counts)/2], slices.Max(counts))
			}
		})
	}
}

func fc16() ledmodel.Wiring { return ledmodel.FC16().Tiled(4, 1, ledmodel.Walk{}, false) }

func TestUsualPanelNeedsNoSearch(t *testing.T) {
	for want, d := range map[int][]*desk{
		3: {moduleDesk(fc16()), stripDesk(panels.WS2812, ledmodel.Grid(16, 16, ledmodel.Walk{Zigzag: true}), "grb")},
		5: {hub75Desk(t, hub75.Opts{Width: 64, Height: 32, Wiring: hub75.AdafruitHAT})},
	} {
		for _, d := range d {
			o := &owner{desk: d}
			if d.verify(t, o.succeed(t).Display); o.questions != want {
				t.Errorf("%d questions, want %d:\n%s", o.questions, want, &o.screen)
			}
		}
	}
}

func TestPlainestDescriptionIsSaved(t *testing.T) {
	got := (&owner{desk: moduleDesk(fc16().Turned(2))}).succeed(t).Display
	if want := (panels.Config{Type: panels.MAX7219, Width: 32, Height: 8, Rotate: 180, Layout: display.Rows, Start: display.TopLeft}); got != want {
		t.Errorf("got %+v", got)
	}
}

// Whatever is answered, the search neither loops nor panics, down to a display of one LED.
func TestEveryAnswerDropsACandidate(t *testing.T) {
	var explore func([]*candidate)
	explore = func(candidates []*candidate) {
		q, open := nextQuestion(candidates)
		for cell := 0; open && cell < cells; cell++ {
			if left := narrow(candidates, q, cell); len(left) == len(candidates) {
				t.Fatalf("answer %d to %+v drops none of %d", cell+1, q, len(left))
			} else if len(left) > 0 {
				explore(left)
			}
		}
	}
	for _, size := range [][4]int{{1, 1}, {1, 9}, {2, 2}, {20, 2}, {4, 4, 2, 2}, {3, 3, 1, 1}, {6, 1, 2, 1}} {
		explore(stripCandidates(panels.Config{Width: size[0], Height: size[1], PanelWidth: size[2], PanelHeight: size[3]}))
	}
	explore(hatCandidates(panels.Config{Type: panels.UnicornHATMini}))
}

func TestWokenChipIsRemembered(t *testing.T) {
	d := hub75Desk(t, hub75.Opts{Width: 32, Height: 16, Chip: hub75.FM6126A, ColorOrder: display.RBG})
	first := &owner{desk: d}
	first.succeed(t)
	// The panel stays awake, and the owner goes through the search again all the same.
	again := &owner{desk: d, path: first.path, says: map[string][]string{"Is all of that right?": {"n", "y"}}}
	d.verify(t, again.succeed(t).Display)
}

func TestDPIIsKeptWhereItCanDriveThePanel(t *testing.T) {
	for chip, kept := range map[hub75.Chip]bool{hub75.FM6126A: true, hub75.FM6127: false} {
		o := &owner{desk: hub75Desk(t, hub75.Opts{Width: 32, Height: 16, Chip: chip}), earlier: "[display]\ntype = 'hub75'\ntiming = 'dpi'\n"}
		got := o.succeed(t).Display
		if o.desk.verify(t, got); got.HUB75.DPI != kept {
			t.Errorf("%s: got %+v", chip, got.HUB75)
		}
	}
}

func TestWokenChipSurvivesAFailedSearch(t *testing.T) {
	o := &owner{
		desk: hub75Desk(t, hub75.Opts{Width: 32, Height: 16, Chip: hub75.FM6126A}),
		says: map[string][]string{"Roughly where": {"0"}, "Which way": {"0"}, "What now?": {"1"}},
	}
	o.desk.verify(t, o.succeed(t).Display)
	o.saw(t, "start again")
}

func TestHintsForBadHardware(t *testing.T) {
	tall := hub75.Opts{Width: 32, Height: 64, Orientation: display.Orientation{Rotate: 90}}
	for hint, o := range map[string]*owner{
		"bridge the pad E":           {desk: hub75Desk(t, hub75.Opts{Width: 64, Height: 64}, hub75.E)},
		"dark with every kind":       {desk: hub75Desk(t, tall, hub75.CLK), says: map[string][]string{"What is printed": {""}}},
		"cannot work with lifepanel": {desk: hub75Desk(t, tall, hub75.CLK), says: map[string][]string{"What is printed": {"74HC245D", "icnd 2153AP"}}},
		"the fault is elsewhere":     {desk: hub75Desk(t, tall, hub75.CLK), says: map[string][]string{"What is printed": {"FM6126A"}}},
		"usually a loose wire":       {desk: hub75Desk(t, tall, hub75.G1, hub75.G2)},
		"does not show what it is":   {desk: moduleDesk(fc16()), says: map[string][]string{"whole display, standing": {"8x8"}}},
		"Nothing gets through":       {desk: moduleDesk(fc16()), says: map[string][]string{"Which panel": {"apa102"}, "What colour": {"dark"}}},
		"Please look once more":      {desk: moduleDesk(fc16().Turned(2)), says: map[string][]string{"Roughly where": {"5"}, "Which way": {"5"}}},
		"Then an answer was off":     {desk: moduleDesk(fc16()), says: map[string][]string{"Is all of that right?": {"no"}}},
		"whole number of 8x8 module": {desk: moduleDesk(fc16()), says: map[string][]string{"whole display, standing": {"30 by 8"}, "Please try again": {"q"}}},
	} {
		if o.run(t) == nil {
			t.Errorf("%s: setup saved something:\n%s", hint, &o.screen)
		}
		o.saw(t, hint)
	}
}
