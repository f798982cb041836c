package render

import (
	"fmt"
	"image"
	"math"
	"testing"
	"time"

	"lifepanel/internal/testenv/reference"
)

// flashing is a rule and a start whose population swings widely.
type flashing struct {
	rule            string
	percent, maxAge int
}

func (f flashing) show(t *testing.T, p panel, style Style) *show {
	b := newBoard(t, p.width, p.height, f.rule, f.percent)
	config := b.Config()
	config.MaxAge = f.maxAge
	b, err := b.With(config)
	if err != nil {
		t.Fatal(err)
	}
	return newShow(p, style, b)
}

// swings plays a show for a second and a half. It returns the largest change of
// mean brightness between frames once some generations have passed, and the
// largest change in the share of live cells between generations.
func (s *show) swings(interval time.Duration, grace int64) (shown, actual float64) {
	cells, ahead := float64(s.board.Width()*s.board.Height()), s.board.Clone()
	for range 12 {
		before := ahead.Population()
		ahead.Step()
		actual = max(actual, math.Abs(float64(ahead.Population()-before))/cells)
	}
	last, generation := brightness(s.frame(nil)), int64(0)
	s.play(max(int(1500*time.Millisecond/interval), 8), interval, nil, func(img *image.RGBA) {
		now := brightness(img)
		if generation >= grace {
			shown = max(shown, math.Abs(now-last))
		}
		last, generation = now, s.board.Generation()
	})
	return shown, actual
}

var guises = []struct {
	name  string
	mono  bool
	style Style
	most  float64
}{
	{"mono", true, usual, 0.03},
	{"fades off", false, Style{}, 0.03},
	{"fades on", false, usual, 0.1}, // trails add light while the cells themselves keep level
}

func TestFlashingRulesDoNotStrobe(t *testing.T) {
	intervals := []time.Duration{time.Second / 3, time.Second / 10, time.Second / 60, time.Second / 175}
	if testing.Short() {
		intervals = intervals[1:2]
	}
	for _, c := range []struct {
		flashing
		grace int64 // generations before a rule without B0 is known to flash
	}{
		{flashing{"B0/S", 0, 0}, 0},
		{flashing{"B0/S", 35, 0}, 0},
		{flashing{"B03/S23", 5, 0}, 0},
		{flashing{"B0123478/S01234678", 5, 0}, 0},
		{flashing{"B017/S1", 35, 0}, 0},
		{flashing{"B01/S2V", 10, 0}, 0},
		{flashing{"B01c2n/S", 3, 0}, 0},
		{flashing{"B0/S8", 0, 3}, 0},
		{flashing{"B012345678/S/C3", 5, 0}, 0},
		{flashing{"two-layer/B0/S", 1, 0}, 0},
		{flashing{"B12345678/S", 25, 0}, 2},
	} {
		for _, guise := range guises {
			for _, interval := range intervals {
				grace := c.grace * int64(1+3*frameTime/interval)
				shown, actual := c.show(t, panel{16, 12, guise.mono}, guise.style).swings(interval, grace)
				if actual < 0.25 || shown > guise.most {
					t.Errorf("%v, %s, %v a generation: brightness jumps by %.2f, and the population by %.2f", c.flashing, guise.name, interval, shown, actual)
				}
			}
		}
	}
}

func TestRandomB0RulesDoNotStrobe(t *testing.T) {
	for i := range uint32(reference.Scale(5, 50, 1000)) {
		digits := func(set uint32) (text string) {
			for n := range 9 {
				if set>>n&1 != 0 {
					text += fmt.Sprint(n)
				}
			}
			return text
		}
		f := flashing{rule: "B" + digits(dice(i)|1) + "/S" + digits(dice(i)>>9), percent: int(i % 5 * 15)}
		for _, guise := range guises {
			if shown, _ := f.show(t, panel{16, 12, guise.mono}, guise.style).swings(speeds[2+i%3], 0); shown > guise.most {
				t.Errorf("%v, %s: brightness jumps by %.2f", f, guise.name, shown)
			}
		}
	}
}

// What is shown of a B0 rule is how the board differs from its flashing background.
func TestB0KeepsItsStructuresInView(t *testing.T) {
	b := newBoard(t, 32, 32, "B03/S23", 0)
	for x := 15; x < 18; x++ {
		b.Set(x, 15, 1)
	}
	s := newShow(panel{32, 32, true}, usual, b)
	for generation := 1; generation <= 4; generation++ {
		s.step(0)
		background, structures := b.At(0, 0), newBoard(t, 32, 32, "life", 0)
		for i := range 32 * 32 {
			structures.Set(i%32, i/32, b.At(i%32, i/32)^background)
		}
		if int(background) != generation%2 || structures.Population() == 0 {
			t.Fatalf("generation %d does not flash, or has nothing to see", generation)
		}
		(&show{Renderer: s.Renderer, board: structures}).checkExact(t, s.frame(nil))
	}
}

func TestHeldBackChangesCatchUp(t *testing.T) {
	for _, paused := range []bool{false, true} {
		s := flashing{"B012345678/S/C3", 0, 0}.show(t, panel{16, 16, false}, Style{})
		s.step(time.Second)
		if brightness(s.frame(nil)) > 0.02 {
			t.Fatal("nothing was held back")
		}
		limit := 3 * time.Second
		if paused {
			s.Paused(s.now)
			limit = 0
		}
		if took := s.rest(t, nil); took > limit {
			t.Errorf("catching up took %v", took)
		}
		s.checkExact(t, s.frame(nil))
	}
}

func TestOneSurgeIsShownAsItIs(t *testing.T) {
	for _, f := range []flashing{{"highlife", 90, 0}, {"B3/S012345678", 35, 0}, {"B2/S", 50, 0}} {
		s := f.show(t, panel{32, 32, true}, usual)
		s.play(5, time.Second/10, nil, func(img *image.RGBA) { s.checkExact(t, img) })
	}
}
