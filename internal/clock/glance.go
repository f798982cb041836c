package clock

import (
	"image"
	"time"
)

// A glance lasts glanceTime. Where hours and minutes show in turn, each has half.
const glanceTime = 5 * time.Second

// NewGlance starts a run that shows the present minute from its first frame, and ends after a few seconds.
func NewGlance(o Options, now time.Time) (*Run, error) {
	now = now.Round(0)
	k, err := emptyKeeper(o, now)
	if err != nil {
		return nil, err
	}
	t := k.timeAt(now)
	name := t.String()
	k.light(t)
	k.grow(k.layout.Face(t), name, now, now.Add(growingTime(k.layout.Slots[0].Font)))
	for i := range k.acts {
		k.acts[i].during, k.acts[i].after = name, name
	}
	if k.inTurn {
		k.show(now.Add(glanceTime/2), k.minutesCorner(), name)
	}
	k.acts = append(k.acts, act{steps: 1, end: now.Add(glanceTime), step: func() Event { return Ended }})
	k.Step()
	return k.Run, k.err
}

// minutesCorner returns the view's corner while the minutes have their turn.
func (k *keeper) minutesCorner() image.Point { return image.Pt(k.area.Max.X-k.Panel.X, k.area.Min.Y) }

// show adds a move of the view to a corner.
func (k *keeper) show(at time.Time, corner image.Point, name string) {
	move := func() Event {
		k.view.Corner = corner
		return Moved
	}
	k.acts = append(k.acts, act{steps: 1, end: at, step: move, after: name})
}
