package render

import (
	"bytes"
	"image"
	"image/color"
	"slices"
	"testing"
	"time"

	"lifepanel/display"
	"lifepanel/engine"
	"lifepanel/internal/render/palette"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/render/viewport"
	"lifepanel/internal/testenv/reference"
)

// speeds are intervals between generations, from the slowest to the fastest.
var speeds = []time.Duration{10 * time.Second, time.Second, time.Second / 10, time.Second / 60, time.Second / 240}

func TestPlainFramesLightExactlyTheLiveCells(t *testing.T) {
	plain := Style{Palette: usual.Palette}
	for _, c := range []struct {
		panel
		style               Style
		zoom, width, height int
	}{
		{panel{8, 8, true}, usual, 1, 8, 8},
		{panel{32, 8, true}, usual, 2, 16, 4},
		{panel{17, 7, false}, plain, 2, 8, 3},
		{panel{70, 9, false}, plain, 1, 70, 9},
		{panel{24, 16, false}, plain, 4, 6, 4},
		{panel{16, 16, false}, plain, 1, 9, 40},
		{panel{16, 16, true}, plain, 4, 33, 3},
	} {
		for _, percent := range []int{35, 90} { // the dense soup dies at a stroke
			s := newShow(c.panel, c.style, newBoard(t, c.width, c.height, "life", 20))
			s.zoomTo(c.zoom)
			s.frame(nil)
			s.board = newBoard(t, c.width, c.height, "life", percent)
			s.Begin(s.now, s.board)
			s.checkExact(t, s.frame(nil))
			s.play(20, time.Second/100, nil, func(img *image.RGBA) { s.checkExact(t, img) })
			s.board.Set(1, 1, 1-s.board.At(1, 1))
			s.Edited(s.now, s.board)
			s.checkExact(t, s.frame(nil))
			if took := s.rest(t, nil); took != 0 {
				t.Errorf("%v: the picture moves for %v without fades", c.panel, took)
			}
		}
	}
}

func TestMonochromeShowsEveryCellOfATwoStateRule(t *testing.T) {
	for _, preset := range engine.Presets() {
		for _, colors := range palette.Builtin() {
			if preset.Rule.States() > 2 {
				continue
			}
			s := newShow(panel{32, 32, true}, fading(colors), newBoard(t, 32, 32, preset.Name, 50))
			s.play(4, time.Second/10, nil, nil)
			s.Paused(s.now)
			s.rest(t, nil)
			t.Run(preset.Name+"/"+colors.Name, func(t *testing.T) { s.checkExact(t, s.frame(nil)) })
		}
	}
}

func TestFadesEndOnTheBoard(t *testing.T) {
	for _, interval := range speeds {
		s := newShow(panel{12, 12, false}, usual, newBoard(t, 12, 12, "life", 35))
		s.step(interval)
		s.now = s.now.Add(interval)
		s.step(interval)
		if took := s.rest(t, nil); took < minTrail || took > max(interval+maxAfterglow, minTrail)+frameTime {
			t.Errorf("at %v a generation, the picture moves for %v", interval, took)
		}
		s.checkExact(t, s.frame(nil))

		s.step(interval)
		s.Paused(s.now)
		if took := s.rest(t, nil); took > time.Second/2 {
			t.Errorf("at %v a generation, the picture moves for %v after a pause", interval, took)
		}
		s.checkExact(t, s.frame(nil))
	}
}

func (s *show) checkLiveCellsLit(t *testing.T, img *image.RGBA, what string) {
	t.Helper()
	for y := range s.board.Height() {
		for x := range s.board.Width() {
			if s.board.At(x, y) != 0 && peakAt(img, x, y) < display.MinLive {
				t.Fatalf("%s, %s: the live cell at (%d, %d) is %v", s.style.Palette.Name, what, x, y, img.RGBAAt(x, y))
			}
		}
	}
}

func TestLiveCellsAreAlwaysLit(t *testing.T) {
	// An owner's worst: colours that are nearly black, and whose blends are darker still.
	dark, err := palette.Custom("dark", []color.RGBA{{R: 1}, {B: 3}, {G: 70}, {R: 130}})
	if err != nil {
		t.Fatal(err)
	}
	palettes := append(palette.Builtin(), dark)
	if testing.Short() {
		palettes = []palette.Palette{palettes[0], palettes[1], dark}
	}
	for _, colors := range palettes {
		for _, rule := range []string{"life", "B2/S345/C25", "quadlife", "W110"} {
			s := newShow(panel{12, 12, false}, fading(colors), newBoard(t, 12, 12, "life", 35))
			s.frame(nil)
			s.board = newBoard(t, 12, 12, rule, 35)
			s.Begin(s.now, s.board) // the cross-fade and the return from a toast run on through what follows
			s.frame(&screen.Toast{Text: screen.Text{Label: "On"}})
			for _, interval := range []time.Duration{time.Second / 4, time.Second / 20, time.Second / 240} {
				s.play(3, interval, nil, func(img *image.RGBA) { s.checkLiveCellsLit(t, img, rule) })
			}
		}
		for _, p := range []panel{{17, 7, false}, {16, 16, false}, {48, 30, false}} {
			s := newShow(p, fading(colors), newBoard(t, p.width, p.height, "B3/S012345678", 70))
			s.step(time.Second)
			for i, sample := range samples(epoch) {
				s.checkLiveCellsLit(t, s.frame(samples(epoch.Add(-sample.after))[i].screen), sample.name)
			}
		}
	}
}

// blinker returns a show in which the next generation bears (2, 1) and kills (1, 2).
func blinker(t *testing.T, style Style) *show {
	b := newBoard(t, 5, 5, "life", 0)
	for x := 1; x <= 3; x++ {
		b.Set(x, 2, 1)
	}
	return newShow(panel{5, 5, false}, style, b)
}

func TestBirthShowsAtOnceAndDeathLeavesATrail(t *testing.T) {
	for _, interval := range append([]time.Duration{0}, speeds...) {
		s := blinker(t, usual)
		s.frame(nil)
		s.step(interval)
		if peak := peakAt(s.frame(nil), 2, 1); peak != display.MinLive {
			t.Errorf("at %v a generation, a birth starts at %d", interval, peak)
		}
		s.now = s.now.Add(max(interval, stillRise))
		if img := s.frame(nil); peakAt(img, 2, 1) != 0xff || peakAt(img, 1, 2) == 0 || peakAt(img, 1, 2) >= 128 {
			t.Errorf("at %v a generation, a birth reaches %d and a trail %d", interval, peakAt(img, 2, 1), peakAt(img, 1, 2))
		}
	}
}

// From one frame to the next no LED may move faster than its fade allows, but
// for the step up to MinLive with which a birth starts.
func TestFadesAreSmooth(t *testing.T) {
	for i, most := range []int{4, 24, 150, 150, 150} {
		interval := speeds[i]
		for _, colors := range palette.Builtin()[:2] {
			s := newShow(panel{10, 10, false}, fading(colors), newBoard(t, 10, 10, "B34/S34", 45))
			last, frames, moving := bytes.Clone(s.frame(nil).Pix), 0, 0
			s.play(max(2, int(time.Second/interval)), interval, nil, func(img *image.RGBA) {
				for j := 0; j < len(last); j += 4 {
					was, is := last[j:j+3], img.Pix[j:j+3]
					for k := range is {
						born := slices.Max(was) <= display.MinLive && slices.Max(is) >= display.MinLive
						if d := int(is[k]) - int(was[k]); max(d, -d) > most && (!born || int(slices.Max(is)) > display.MinLive+most) {
							t.Fatalf("%s at %v a generation: an LED jumps from %v to %v", colors.Name, interval, was, is)
						}
					}
				}
				if frames++; !bytes.Equal(last, img.Pix) {
					moving++
				}
				copy(last, img.Pix)
			})
			if moving < frames/2 {
				t.Errorf("%s at %v a generation: only %d of %d frames move", colors.Name, interval, moving, frames)
			}
		}
	}
}

func TestChangeOfSpeedDoesNotJump(t *testing.T) {
	s := blinker(t, usual)
	s.step(10 * time.Second)
	s.now = s.now.Add(time.Second)
	before := bytes.Clone(s.frame(nil).Pix)
	s.Paused(s.now)
	if !bytes.Equal(before, s.frame(nil).Pix) {
		t.Error("the picture jumped")
	}
}

func TestCellsThatLiveBetweenFramesLeaveTrails(t *testing.T) {
	s := blinker(t, usual)
	s.frame(nil)
	s.step(speeds[4])
	s.step(speeds[4])
	if peakAt(s.frame(nil), 2, 1) == 0 {
		t.Error("the blinker's other phase left no trace")
	}
}

func TestGenerationsLongUnseenLeaveNoTrails(t *testing.T) {
	const interval = time.Second / 10
	var frames [2][]byte
	for watched := range frames {
		s := newShow(panel{16, 16, false}, usual, newBoard(t, 16, 16, "life", 35))
		for range 20 {
			if s.step(interval); watched == 1 {
				s.frame(nil)
			}
			s.now = s.now.Add(interval)
		}
		frames[watched] = s.frame(nil).Pix
	}
	if !bytes.Equal(frames[0], frames[1]) {
		t.Error("the picture depends on whether frames were drawn on the way")
	}
}

func TestCrossFade(t *testing.T) {
	for _, zoom := range []int{1, 2} {
		style := usual
		style.Fade = false
		s := newShow(panel{8, 8, false}, style, newBoard(t, 8, 8, "life", 100))
		s.checkExact(t, s.frame(nil)) // the first run has nothing to fade from
		last := peakAt(s.frame(nil), 3, 3)
		s.SetView(viewport.View{Zoom: viewport.Zoom(zoom - 1)}, Pan)
		s.board = newBoard(t, 8/zoom, 8/zoom, "life", 0)
		for frame := 0; last > 0; frame++ {
			if frame == 0 || frame == 15 { // a second run that begins mid-way fades from the blend
				s.Begin(s.now, s.board)
			}
			peak := peakAt(s.frame(nil), 3, 3)
			if peak > last || last-peak > 13 || frame > 60 {
				t.Fatalf("zoom %d, frame %d: the old run goes from %d to %d", zoom, frame, last, peak)
			}
			last, s.now = peak, s.now.Add(frameTime)
		}
		s.rest(t, nil)
		s.checkExact(t, s.frame(nil))
	}
}

func TestColourTellsAge(t *testing.T) {
	s := blinker(t, Style{Palette: usual.Palette})
	for range 300 { // longer than a byte counts
		s.step(0)
	}
	img, colors := s.frame(nil), usual.Palette.Colors
	if young, old := img.RGBAAt(1, 2), img.RGBAAt(2, 2); young != colors[0] || old != colors[len(colors)-1] {
		t.Errorf("the blinker's tip is %v and its middle %v", young, old)
	}
	s.SetStyle(Style{Palette: palette.Builtin()[3]})
	if colors = s.style.Palette.Colors; s.frame(nil).RGBAAt(2, 2) != colors[len(colors)-1] {
		t.Error("a change of palette lost the ages, or did not show")
	}
	s.Begin(s.now, s.board)
	if s.frame(nil).RGBAAt(2, 2) != colors[0] {
		t.Error("a new run kept the ages")
	}
}

func TestRenderingLeavesTheBoardAlone(t *testing.T) {
	for _, preset := range engine.Presets() {
		b := newBoard(t, 10, 9, preset.Rule.String(), 35)
		unseen := b.Clone()
		newShow(panel{10, 9, false}, fading(palette.Builtin()[1]), b).play(5, frameTime, nil, nil)
		if unseen.Advance(b.Generation()); !b.Equal(unseen) {
			t.Errorf("%s runs differently when it is shown", preset.Name)
		}
	}
}

// Rules, sizes and styles may change in any order. Afterwards the picture is that of a fresh start.
func TestAnyOrderOfChangesEndsRight(t *testing.T) {
	rules := []string{"life", "highlife", "B2/S/C3", "quadlife", "immigration", "two-layer", "W30", "genetic", "B0/S8", "B01/S"}
	for seed := range uint32(reference.Scale(5, 50, 1000)) {
		p := panel{12, 10, seed%3 == 0}
		s := newShow(p, usual, newBoard(t, 12, 10, "life", 35))
		for i := range uint32(40) {
			roll := dice(seed<<8 | i)
			config := s.board.Config()
			switch pick := int(roll >> 8); roll % 9 {
			case 0:
				config.Rule = newBoard(t, 1, 1, rules[pick%len(rules)], 0).Rule()
			case 1:
				config.Width, config.Height = 3+pick%40, 3+pick%11
			case 2:
				s.SetStyle(Style{Palette: palette.Builtin()[pick%4], Fade: pick%5 > 0, CrossFade: true})
			case 3:
				s.Begin(s.now, s.board)
			case 4, 5:
				s.SetView(viewport.View{Corner: image.Pt(pick%50, pick%7), Zoom: viewport.Quarter + viewport.Zoom(pick%5), Tile: pick%2 == 0}, Move(pick%3/2))
			default:
				s.play(2, frameTime, nil, nil)
			}
			if config != s.board.Config() {
				s.board, _ = s.board.With(config)
				if roll&0x80 == 0 {
					s.Edited(s.now, s.board)
				} else {
					s.step(frameTime)
				}
			}
		}
		config := s.board.Config()
		s.SetView(viewport.View{Corner: image.Pt(3, 2), Zoom: viewport.Zoom(seed % 3)}, Pan)
		config.Rule = engine.Life()
		s.board, _ = s.board.With(config)
		s.Edited(s.now, s.board)
		s.rest(t, nil)
		s.checkExact(t, s.frame(nil))
	}
}
