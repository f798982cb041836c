package render

import (
	"image"
	"image/color"
	"slices"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/render/palette"
)

// Mirroring or turning a board must mirror or turn its colours, which any
// preference for the parent met first would spoil.
func TestInheritedColourHasNoScanOrderBias(t *testing.T) {
	const side = 20
	style := Style{Palette: palette.Builtin()[1]}
	for name, move := range map[string]func(x, y int) (int, int){
		"mirrored":                func(x, y int) (int, int) { return side - 1 - x, y },
		"turned":                  func(x, y int) (int, int) { return side - 1 - y, x },
		"shifted across the wrap": func(x, y int) (int, int) { return (x + 7) % side, (y + 13) % side },
	} {
		a := newShow(panel{side, side, false}, style, newBoard(t, side, side, "B34/S34", 40))
		moved := newBoard(t, side, side, "B34/S34", 0)
		for i := range side * side {
			x, y := move(i%side, i/side)
			moved.Set(x, y, a.board.At(i%side, i/side))
		}
		b := newShow(panel{side, side, false}, style, moved)
		for i := range side * side {
			b.tracker.tone[b.tracker.index(move(i%side, i/side))] = a.tracker.tone[a.tracker.index(i%side, i/side)]
		}
		for range 30 {
			a.step(0)
			b.step(0)
		}
		hues := map[uint8]bool{}
		for i := range side * side {
			if x, y := i%side, i/side; a.board.At(x, y) != 0 {
				hue := a.tracker.tone[a.tracker.index(x, y)]
				if hues[hue] = true; hue != b.tracker.tone[b.tracker.index(move(x, y))] {
					t.Fatalf("%s: the cell at (%d, %d) has another colour", name, x, y)
				}
			}
		}
		if len(hues) < 20 {
			t.Fatalf("only %d hues are left to compare", len(hues))
		}
	}
}

func TestChildIsBornBetweenItsParents(t *testing.T) {
	for hue := range 256 {
		if got := wheel[hue].hue(); got != uint8(hue) {
			t.Fatalf("hue %d comes back as %d", hue, got)
		}
	}
	s := blinker(t, Style{Palette: palette.Builtin()[1]})
	for i, hue := range []uint8{240, 10, 36} { // across the wheel's seam
		s.tracker.tone[s.tracker.index(1+i, 2)] = hue
	}
	s.step(0)
	if hue := s.tracker.tone[s.tracker.index(2, 1)]; hue < 6 || hue > 14 {
		t.Errorf("the child has hue %d, want about 10", hue)
	}
}

// statesInARow returns a show with states 1, 2, ... in the top row.
func statesInARow(t *testing.T, p panel, style Style, rule string) (s *show, states int) {
	b := newBoard(t, p.width/max(style.Zoom, 1), p.height/max(style.Zoom, 1), rule, 0)
	for state := 1; state < b.Rule().States(); state++ {
		b.Set(state-1, 0, engine.State(state))
	}
	return newShow(p, style, b), b.Rule().States() - 1
}

func TestStatesHaveColoursOfTheirOwn(t *testing.T) {
	for _, colors := range palette.Builtin() {
		for _, rule := range []string{"two-layer", "quadlife", "genetic", "B2/S345/C4"} {
			s, states := statesInARow(t, panel{8, 8, false}, Style{Palette: colors}, rule)
			img := s.frame(nil)
			for i := range states {
				for j := range i {
					a, b, apart := img.RGBAAt(i, 0), img.RGBAAt(j, 0), 0
					for _, d := range []int{int(a.R) - int(b.R), int(a.G) - int(b.G), int(a.B) - int(b.B)} {
						apart += max(d, -d)
					}
					if apart < 56 {
						t.Errorf("%s, %s: states %d and %d are %v and %v", colors.Name, rule, i+1, j+1, a, b)
					}
				}
			}
		}
	}
}

func TestMonoTellsStatesByTexture(t *testing.T) {
	for _, rule := range []string{"two-layer", "quadlife", "genetic", "B2/S/C3"} {
		s, states := statesInARow(t, panel{16, 8, true}, Style{Zoom: 2}, rule)
		img, seen := s.frame(nil), map[[4]int]bool{{}: true}
		for i := range states {
			tile := [4]int{peakAt(img, 2*i, 0), peakAt(img, 2*i+1, 0), peakAt(img, 2*i, 1), peakAt(img, 2*i+1, 1)}
			if seen[tile] {
				t.Errorf("%s: state %d is dark or looks like another", rule, i+1)
			}
			seen[tile] = true
		}
	}
	s, _ := statesInARow(t, panel{8, 8, true}, Style{}, "B2/S/C3")
	if img := s.frame(nil); peakAt(img, 0, 0) == 0 || peakAt(img, 1, 0) != 0 {
		t.Error("with one LED to a cell, want the living lit and the dying dark")
	}
}

func TestShareBar(t *testing.T) {
	b := newBoard(t, 32, 8, "quadlife", 0)
	for i, state := range slices.Concat(slices.Repeat([]engine.State{1}, 90), slices.Repeat([]engine.State{2}, 30), []engine.State{4}) {
		b.Set(i%32, i/32, state)
	}
	names := map[color.RGBA]byte{{A: 0xff}: '.', {R: 0xff, G: 0xff, B: 0xff, A: 0xff}: '#'}
	for i, c := range usual.Palette.Teams {
		names[c] = 'A' + byte(i)
	}
	for mono, want := range map[bool]string{false: "AAAAAAAAAAAAAAAAAAAAAAABBBBBBBBD", true: "#####################.########.#"} {
		img, got := newShow(panel{32, 8, mono}, usual, b).frame(nil), make([]byte, 32)
		for x := range got {
			got[x] = names[img.RGBAAt(x, 7)]
		}
		if string(got) != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

// Above the newest row, every frame is the board itself: no fade or trail smears the scrolling.
func TestHistoriesScrollCleanly(t *testing.T) {
	for _, rule := range []string{"W30", "W2523490710R2", "genetic"} {
		for _, interval := range speeds[2:] {
			b := newBoard(t, 20, 8, rule, 50)
			s := newShow(panel{20, 8, false}, usual, b)
			s.play(12, interval, nil, func(img *image.RGBA) {
				for i := range 20 * 7 {
					x, y := i%20, i/20
					if peak, live := peakAt(img, x, y), b.At(x, y) != 0; live && peak < 128 || !live && peak != 0 {
						t.Fatalf("%s: LED (%d, %d) has peak %d where live is %v", rule, x, y, peak, live)
					}
				}
			})
		}
	}
}

func TestFlashingGroundsStayDarkWheneverARunIsTakenUp(t *testing.T) {
	for _, rule := range []string{"W1", "B0/S"} {
		for _, generation := range []int64{0, 3, 4, 21} {
			b := newBoard(t, 8, 8, rule, 0)
			b.Advance(generation)
			newShow(panel{8, 8, true}, usual, b).play(12, time.Second/10, nil, func(img *image.RGBA) {
				if brightness(img) > 0 {
					t.Fatalf("%s, taken up at generation %d: generation %d is lit", rule, generation, b.Generation())
				}
			})
		}
	}
}
