package render

import (
	"image"
	"image/color"
	"slices"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/render/palette"
	"lifepanel/internal/render/screen"
)

// statesInARow returns a show with states 1, 2, ... in the top row.
func statesInARow(t *testing.T, p panel, style Style, zoom int, rule string) (s *show, states int) {
	b := newBoard(t, p.width/zoom, p.height/zoom, rule, 0)
	for state := 1; state < b.Rule().States(); state++ {
		b.Set(state-1, 0, engine.State(state))
	}
	s = newShow(p, style, b)
	s.zoomTo(zoom)
	return s, b.Rule().States() - 1
}

func TestStatesHaveColoursOfTheirOwn(t *testing.T) {
	for _, colors := range palette.Builtin() {
		for _, rule := range []string{"two-layer", "quadlife", "genetic", "B2/S345/C4"} {
			s, states := statesInARow(t, panel{8, 8, false}, Style{Palette: colors}, 1, rule)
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
		s, states := statesInARow(t, panel{16, 8, true}, Style{}, 2, rule)
		img, seen := s.frame(nil), map[[4]int]bool{{}: true}
		for i := range states {
			tile := [4]int{peakAt(img, 2*i, 0), peakAt(img, 2*i+1, 0), peakAt(img, 2*i, 1), peakAt(img, 2*i+1, 1)}
			if seen[tile] {
				t.Errorf("%s: state %d is dark or looks like another", rule, i+1)
			}
			seen[tile] = true
		}
	}
	s, _ := statesInARow(t, panel{8, 8, true}, Style{}, 1, "B2/S/C3")
	if img := s.frame(nil); peakAt(img, 0, 0) == 0 || peakAt(img, 1, 0) != 0 {
		t.Error("with one LED to a cell, want the living lit and the dying dark")
	}
}

func TestMonoTellsColoniesApartWithOneLEDToACell(t *testing.T) {
	b := newBoard(t, 21, 8, "quadlife", 0)
	for i := range 4 {
		b.Set(4*i, 0, engine.State(1+i))
		b.Set(4*i+3, 1, engine.State(1+i))
	}
	s := newShow(panel{16, 8, true}, usual, b)
	check := func(what string, over screen.Screen, want string) {
		t.Helper()
		img, got := s.frame(over), ""
		for i := range 2 * 16 {
			got += string(".#"[min(peakAt(img, i%16, i/16), 1)])
		}
		if got != want || s.rest(t, nil) != 0 {
			t.Errorf("%s, the top rows are\n%s, want them still, and\n%s", what, got, want)
		}
	}
	check("in a contest", nil, "#####.#.#####.#."+"####.#.#........")
	check("while drawing", &screen.Canvas{Cursor: image.Pt(0, 5)}, "#...#...#...#..."+"...#...#...#...#")
	s.look(-1, 0)
	check("after a pan", nil, ".#####.#.#####.."+".####.#.#.......")
	s.look(0, 0)
	b.Clear()
	b.Set(1, 0, 2)
	s.Edited(s.now, b)
	check("with one colony left", nil, ".#.............."+"................")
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
