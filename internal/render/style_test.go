package render

import (
	"image/color"
	"testing"
	"time"

	"lifepanel/display"
	"lifepanel/internal/render/palette"
)

func TestTrailLastsItsGenerations(t *testing.T) {
	const interval = 100 * time.Millisecond
	for trail, want := range map[int]int{NoTrail: 0, 0: 4, 1: 1, 12: 12} {
		b := newBoard(t, 8, 8, "life", 0)
		b.Set(3, 3, 1)
		style := fading(palette.Builtin()[0])
		style.Trail = trail
		s := newShow(panel{8, 8, false}, style, b)
		s.frame(nil)
		glowing := 0
		for ; glowing < 20; glowing++ {
			s.step(interval)
			s.now = s.now.Add(interval / 2)
			if peakAt(s.frame(nil), 3, 3) == 0 {
				break
			}
			s.now = s.now.Add(interval / 2)
		}
		if glowing != want {
			t.Errorf("a trail of %d glows for %d generations, want %d", trail, glowing, want)
		}
	}
}

func TestBackgroundStaysBelowLiveCells(t *testing.T) {
	for _, mono := range []bool{false, true} {
		b := newBoard(t, 8, 8, "life", 0)
		b.Set(3, 3, 1)
		plain := newShow(panel{8, 8, mono}, Style{}, b).frame(nil)
		tinted := newShow(panel{8, 8, mono}, Style{Background: color.RGBA{B: 0xff}}, b).frame(nil)
		if dead := tinted.RGBAAt(0, 0); dead.R|dead.G != 0 || dead.B >= display.MinLive || (dead.B == 0) != mono {
			t.Errorf("mono %v: a dead cell is %v", mono, dead)
		}
		if got, want := tinted.RGBAAt(3, 3), plain.RGBAAt(3, 3); got != want {
			t.Errorf("mono %v: a live cell is %v, want %v", mono, got, want)
		}
	}
}
