package clock

import (
	"image"
	"strings"
	"time"

	"lifepanel/internal/clock/face"
	"lifepanel/internal/clock/tables"
	"lifepanel/internal/render/strokes"
)

const (
	// The first face stands at least leastStand, and leaves leastChange for the next.
	leastStand, leastChange = 1500 * time.Millisecond, time.Second

	// Gliders fly at the slow pace, unless a change would then take more than
	// longChange. The fastest is only for a clock that starts late in a minute.
	slowInterval, fastInterval, fastestInterval = 50 * time.Millisecond, 25 * time.Millisecond, 16 * time.Millisecond
	longChange                                  = 10 * time.Second

	// clearance is the cells around each digit that a panel of one colour keeps dark.
	clearance = 1

	// How long each half stands where hours and minutes show in turn.
	hoursTime, minutesTime = 1500 * time.Millisecond, 2500 * time.Millisecond
)

// keeper plans a run one minute at a time.
type keeper struct {
	*Run
	fitting
	Options
	minute time.Time // the start of the one whose face is the last planned
}

// New starts the clock from noise. It tells the time in the zone of now.
func New(o Options, now time.Time) (*Run, error) {
	k, err := newKeeper(o, now)
	if err != nil {
		return nil, err
	}
	return k.Run, nil
}

// emptyKeeper returns one with a board for the panel, and nothing planned.
func emptyKeeper(o Options, now time.Time) (k *keeper, err error) {
	if err := CheckPanel(o.Panel); err != nil {
		return nil, err
	}
	k = &keeper{fitting: fittingFor(o.Panel, o.Solid), Options: o}
	area := k.zoom.Window(o.Panel)
	if k.inTurn {
		area = k.layout.Size
	}
	k.Run, err = newRun(area, k.layout.Size, k.zoom, newSower(k.layout.Slots[0].Font.Generations, o.Seed), now)
	return k, err
}

func newKeeper(o Options, now time.Time) (*keeper, error) {
	now = now.Round(0) // or comparisons would go by the monotonic clock, and miss a jump
	k, err := emptyKeeper(o, now)
	if err != nil {
		return nil, err
	}
	k.more = k.planMinute

	stands := now.Add(growingTime(k.layout.Slots[0].Font))
	k.minute = stands.Add(leastStand + leastChange).Truncate(time.Minute)
	if k.minute.After(stands) || o.AtOnce && k.minute.After(now) {
		stands = k.minute // this minute is all but over
	}
	if o.AtOnce {
		k.light(k.timeAt(now))
	}
	t := k.timeAt(k.minute)
	k.grow(k.layout.Face(t), t.String(), now, stands)
	k.Step()
	return k, k.err
}

func (k *keeper) timeAt(t time.Time) face.Time {
	return face.TimeOf(60*t.Hour()+t.Minute(), k.TwelveHours)
}

// light makes the strokes those of a time.
func (k *keeper) light(t face.Time) {
	f, figure := k.layout.Face(t), &strokes.Figure{Beaded: k.layout.Gliders()}
	for _, g := range f.Glyphs {
		at := g.At.Add(k.origin)
		for _, line := range g.Font.Lines(g.Text) {
			figure.Lines = append(figure.Lines, line.Add(at))
		}
	}
	for _, slot := range k.layout.Slots {
		_, size := slot.Font.Marks(strings.Repeat("0", len(t)/len(k.layout.Slots)))
		figure.Clearing = append(figure.Clearing, image.Rectangle{Max: size}.Add(slot.At.Add(k.origin)).Inset(-clearance))
	}
	for _, corner := range f.Colon {
		block := image.Rect(0, 0, 2, 2).Add(corner.Add(k.origin))
		figure.Marks, figure.Clearing = append(figure.Marks, block), append(figure.Clearing, block.Inset(-clearance))
	}
	k.strokes = figure
}

// planMinute is called as a face comes to stand. It plans up to the next, which stands on the minute.
func (k *keeper) planMinute() {
	end := k.minute.Add(time.Minute)
	turn := tables.Turn{From: k.timeAt(k.minute), To: k.timeAt(end)}
	k.minute = end
	k.light(turn.From)
	available := end.Sub(k.last) - leastStand
	growing := growingTime(k.layout.Slots[0].Font)

	if k.layout.Gliders() {
		k.age(turn.From.String(), k.last)
		if k.planGliders(turn, available) {
			return
		}
		growing = min(growing, available)
	} else {
		burning := burnGenerations * burnInterval
		if hurry := float64(available) / float64(burning+growing); hurry < 1 {
			burning, growing = time.Duration(hurry*float64(burning)), time.Duration(hurry*float64(growing))
		}
		if k.inTurn {
			k.planTurns(turn.From.String(), end.Add(-growing-burning))
		}
		interval := burning / burnGenerations
		k.burn(end.Add(-growing-interval), interval)
	}
	k.grow(k.layout.Face(turn.To), turn.To.String(), end.Add(-growing), end)
}

// planGliders adds a change by gliders, unless there is too little time or, as when summer time begins, no such change.
func (k *keeper) planGliders(turn tables.Turn, available time.Duration) bool {
	change, err := tables.Change(k.layout, turn)
	if err != nil {
		return false
	}
	flight := change.Flight(k.origin, k.area)
	steps := time.Duration(flight.Left())
	interval := min(max(min(slowInterval, longChange/steps), fastInterval), available/steps)
	if interval < fastestInterval {
		return false
	}
	step := func() Event {
		flight.Step(k.board)
		return Stepped
	}
	k.acts = append(k.acts, act{steps: flight.Left(), end: k.minute, interval: interval, step: step, after: turn.To.String()})
	return true
}

// planTurns moves the view between the hours and the minutes until a time.
func (k *keeper) planTurns(name string, until time.Time) {
	// The turns are stretched to fill the time, so that none is cut short.
	total := until.Sub(k.last)
	rounds := max(total/(hoursTime+minutesTime), 1)
	round := total / rounds
	for i := range rounds {
		start := k.last.Add(i * round)
		if i > 0 {
			k.show(start, k.area.Min, name)
		}
		k.show(start.Add(time.Duration(float64(round)*float64(hoursTime)/float64(hoursTime+minutesTime))), k.minutesCorner(), name)
	}
}
