package clock

import (
	"errors"
	"fmt"
	"image"
	"time"

	"lifepanel/internal/clock/face"
	"lifepanel/internal/clock/tables"
	"lifepanel/internal/clock/timeline"
)

// Plane is a run of the clock as one pattern on the endless plane, which needs no hand at all.
type Plane struct {
	Window image.Rectangle // the cells in view; its corner is (0, 0)
	Cells  []image.Point   // in generation 0: the opening noise, and every glider far out on its way
	Faces  []Standing
}

// Standing is a face and the generation in which it is complete.
type Standing struct {
	Face       string
	Generation int
}

// OnPlane returns the run that New starts at the beginning of a minute, with some more minutes.
// It takes no notice of summer time.
func OnPlane(o Options, start time.Time, minutes int) (Plane, error) {
	k, err := newKeeper(o, start.Truncate(time.Minute))
	if err != nil {
		return Plane{}, err
	}
	if minutes > 0 && o.Solid {
		return Plane{}, errors.New("the solid face has no gliders, so each minute is a run of its own")
	}
	if minutes > 0 && !k.layout.Gliders() {
		return Plane{}, fmt.Errorf("%dx%d is too small for gliders, which need %dx%d, so each minute is a run of its own",
			o.Panel.X, o.Panel.Y, face.Wide.Size.X, face.Wide.Size.Y)
	}
	p := Plane{Window: k.area.Sub(k.area.Min)}
	for y := range k.board.Height() {
		for x := range k.board.Width() {
			if k.board.At(x, y) != 0 {
				p.Cells = append(p.Cells, image.Pt(x, y).Sub(k.area.Min))
			}
		}
	}
	// A glider covers a cell in four generations. With this rest between changes,
	// the next gliders are still beyond every place where two lanes cross.
	rest := 4 * (max(k.area.Dx(), k.area.Dy()) + 2*timeline.Margin)
	generation, shown := k.layout.Slots[0].Font.Generations, k.timeAt(k.minute)
	p.Faces = append(p.Faces, Standing{shown.String(), generation})
	for i := range minutes {
		next := face.TimeOf(60*k.minute.Hour()+k.minute.Minute()+i+1, o.TwelveHours)
		change, err := tables.Change(k.layout, tables.Turn{From: shown, To: next})
		if err != nil {
			return Plane{}, err
		}
		for _, g := range change.Gliders {
			p.Cells = append(p.Cells, g.Moved(k.origin.Sub(k.area.Min), generation+rest).Patch(0).Cells()...)
		}
		generation, shown = generation+rest+change.End, next
		p.Faces = append(p.Faces, Standing{shown.String(), generation})
	}
	return p, nil
}
