package sim

import (
	"cmp"
	"slices"

	"lifepanel/engine"
	"lifepanel/internal/autopilot/camera"
)

// View is a panel's window on the board.
type View struct {
	camera.Options
	Fixed bool // the window stays where it opens
}

// track is where the window is in each generation of a run, as a list of its changes.
type track []change

type change struct {
	generation int64
	camera.Shot
	crossFade bool
}

// film returns the track of a run from generation 0 to last. The board is untouched.
// The plan is never late here, so the track is the same on every machine.
func (v View) film(b *engine.Board, last int64, progress reporter) track {
	if v.Fixed {
		return track{{Shot: camera.Centered(b, v.Options)}}
	}
	t := track{{Shot: camera.Opening(b, v.Options)}}
	c := camera.New(func() {})
	b = b.Clone()
	c.Film(b, v.Options, t[0].Shot)
	for b.Generation() < last {
		for c.Work() {
			progress("planning the camera", b.Generation(), last)
		}
		b.Step()
		if shot, crossFade := c.Shot(b); shot != t[len(t)-1].Shot {
			t = append(t, change{b.Generation(), shot, crossFade})
		}
	}
	return t
}

// at returns the shot of a generation, and whether it begins there with a cross-fade.
func (t track) at(generation int64) (shot camera.Shot, crossFade bool) {
	i, found := slices.BinarySearchFunc(t, generation, func(c change, g int64) int { return cmp.Compare(c.generation, g) })
	if !found {
		return t[i-1].Shot, false
	}
	return t[i].Shot, t[i].crossFade
}
