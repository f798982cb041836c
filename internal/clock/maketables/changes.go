package main

import (
	"fmt"
	"slices"

	"lifepanel/internal/clock/face"
	"lifepanel/internal/clock/tables"
	"lifepanel/internal/clock/timeline"
)

// longestChange is the most generations that the planner considers.
const longestChange = 1500

// effort is how many orders of work the planner tries for one change.
type effort struct {
	usual   int
	most    int // while the best takes more than tooLong generations
	tooLong int
}

// efforts has less for the square layout. Its hours are in the way of its minutes, so it needs many more plans.
var efforts = map[*face.Layout]effort{face.Wide: {30, 400, 470}, face.Square: {12, 40, 490}}

// planDay plans every change of a layout, in 24 hours and in 12. Gliders that
// change the minutes seldom pass the hours, so most plans serve many times.
func planDay(w *workshop) ([]tables.Plan, error) {
	var plans []tables.Plan
	var byMinute [60][]int // indexes of plans
	planned := map[tables.Turn]bool{}
	for _, twelveHours := range []bool{false, true} {
		for minute := range face.MinutesInDay {
			turn := tables.Turn{From: face.TimeOf(minute, twelveHours), To: face.TimeOf(minute+1, twelveHours)}
			if planned[turn] {
				continue
			}
			planned[turn] = true
			known := &byMinute[minute%60]
			i := slices.IndexFunc(*known, func(i int) bool { return w.works(plans[i].Change, turn, 0) })
			if i < 0 {
				change, err := w.plan(turn)
				if err != nil {
					return nil, err
				}
				i, *known, plans = len(*known), append(*known, len(plans)), append(plans, tables.Plan{Change: change})
			}
			p := &plans[(*known)[i]]
			p.Turns = append(p.Turns, turn)
		}
	}
	return plans, nil
}

// plan returns the shortest change that it finds among random orders of work.
func (w *workshop) plan(turn tables.Turn) (timeline.Change, error) {
	random := randomFor(w.layout.Name, string(turn.From), string(turn.To))
	from, to := w.sitesOf(turn.From), w.sitesOf(turn.To)
	s, best := newScheduler(w, from, longestChange), timeline.Change{End: longestChange}
	e := efforts[w.layout]
	for try := 0; try < e.usual || try < e.most && best.End > e.tooLong; try++ {
		tasks, ok := w.order(from, to, random)
		if !ok {
			continue
		}
		if c, ok := s.schedule(tasks, best.End-1, random); ok && w.works(c, turn, approach) {
			best = c
		}
	}
	if best.Gliders == nil {
		return best, fmt.Errorf("found no way from %s to %s: give the digits more room", turn.From, turn.To)
	}
	return best, nil
}

// works runs a change on the engine, with its gliders starting some cells outside the window.
func (w *workshop) works(c timeline.Change, turn tables.Turn, outside int) bool {
	b, window, err := timeline.NewBoard(w.layout.Size, outside+timeline.Margin)
	if err != nil {
		return false
	}
	want := b.Clone()
	timeline.Place(b, w.layout.Face(turn.From).Cells(), window.Min)
	timeline.Place(want, w.layout.Face(turn.To).Cells(), window.Min)
	for f := c.Flight(window.Min, window.Inset(-outside)); f.Left() > 0; {
		f.Step(b)
	}
	return b.Equal(want)
}
