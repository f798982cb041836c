package staging

import (
	"context"
	"image"
	"math/bits"

	"lifepanel/engine"
	"lifepanel/patterns"
)

// A survey ends after so many generations or so much work, as [engine.Board.StepCost] counts, whichever comes first.
const (
	surveyGenerations = 2048
	surveyWork        = 1 << 25
	// rowOverhead is what it costs to look at a row of any length.
	rowOverhead = 64
	// leastSurvey is how far even the largest pattern is followed, in generations.
	leastSurvey = 16
	// costliestStep, as [engine.Board.StepCost] counts, is that of a rule table on a plane around the largest world, with some to spare.
	costliestStep = 1 << 26
)

// survey is what a pattern was seen to do on an endless plane. Its rectangles
// are in the coordinates of the pattern's cells.
type survey struct {
	// plane has walls, which are moved out before any cell comes near them.
	plane  *engine.Board
	origin image.Point // of the pattern's cells, on the plane

	start, now image.Rectangle // the bounds of the live cells
	reach      image.Rectangle // all that they have covered
	extent     image.Point     // the largest size that they have had
	grewAt     int64           // the last generation in which reach grew

	// From generation since, the cells come back every period, moved by shift. The period is 0 if they were not seen to.
	since, period int64
	shift         image.Point
	// unseen says that there was no looking ahead: the rule brings empty space to life, or its steps cost too much.
	unseen bool
}

// planeMargin is the least room that is added around the cells whenever the plane is too small.
const planeMargin = 16

// farReach returns the room to add to any margin under a rule whose cells see beyond their nearest neighbours.
func farReach(rule engine.Rule) int { return 2 * (engine.Reach(rule) - 1) }

func newSurvey(ctx context.Context, p *patterns.Pattern, rule engine.Rule) (*survey, error) {
	start := p.Cells.LiveBounds()
	box := start.Inset(-planeMargin - farReach(rule))
	plane, err := world{box.Size(), engine.Wall, box}.place(p, engine.Config{Rule: rule})
	if err != nil {
		return nil, err
	}
	s := &survey{plane: plane, origin: box.Min.Mul(-1), start: start, reach: start}
	if s.unseen = plane.StepCost() > costliestStep; s.unseen {
		return s, nil
	}
	empty := plane.Clone()
	empty.Clear()
	if empty.Step(); empty.Population() > 0 {
		s.unseen = true
		return s, nil
	}
	return s, s.run(ctx)
}

// sighting is when and where a shape was last seen.
type sighting struct {
	generation int64
	corner     image.Point
}

func (s *survey) run(ctx context.Context) error {
	seen := make(map[uint64]sighting)
	var period int64
	for work, repeats := int64(0), 0; ctx.Err() == nil; s.plane.Step() {
		generation, bounds := s.plane.Generation(), liveBounds(s.plane)
		shape := shapeHash(s.plane, bounds)
		s.now, s.extent = bounds.Sub(s.origin), atLeast(s.extent, bounds.Size())
		if !s.now.In(s.reach) {
			s.reach, s.grewAt = s.reach.Union(s.now), generation
		}
		// The hash ignores states, so a shape must go on repeating while cells pass through them all.
		before, ok := seen[shape]
		if !ok || generation-before.generation != period {
			period, repeats = generation-before.generation, 0
		}
		if ok {
			repeats++
		}
		if repeats == s.plane.Rule().States() {
			s.since, s.period, s.shift = before.generation-int64(repeats-1), period, s.now.Min.Sub(before.corner)
			return nil
		}
		seen[shape] = sighting{generation, s.now.Min}
		work += s.plane.StepCost() + int64(rowOverhead*s.plane.Height())
		if generation == surveyGenerations || generation >= leastSurvey && work > surveyWork {
			return nil
		}
		if err := s.keepClearOfWalls(bounds); err != nil {
			return err
		}
		if s.plane.StepCost() > costliestStep {
			return nil
		}
	}
	return ctx.Err()
}

func (s *survey) keepClearOfWalls(bounds image.Rectangle) error {
	config := s.plane.Config()
	if bounds.In(image.Rectangle{Max: sizeOf(config)}.Inset(1 + engine.Reach(config.Rule))) {
		return nil
	}
	// Growing by a share of the size keeps the copying small beside the stepping.
	box := bounds.Inset(-max(planeMargin, min(bounds.Dx(), bounds.Dy())/4) - farReach(config.Rule))
	config.Width, config.Height = box.Dx(), box.Dy()
	larger, err := engine.New(config)
	if err != nil {
		return err
	}
	larger.Load(s.plane.Grid(), -box.Min.X, -box.Min.Y)
	larger.SetGeneration(s.plane.Generation())
	s.plane, s.origin = larger, s.origin.Sub(box.Min)
	return nil
}

// liveBounds is [engine.Grid.LiveBounds] for a board, a word at a time.
func liveBounds(b *engine.Board) image.Rectangle {
	var bounds image.Rectangle
	for y := range b.Height() {
		bounds = bounds.Union(rowBounds(b.Words(y), y))
	}
	return bounds
}

func rowBounds(row []uint64, y int) (bounds image.Rectangle) {
	for i, word := range row {
		if word == 0 {
			continue
		}
		if bounds.Max.X == 0 {
			bounds.Min = image.Pt(64*i+bits.TrailingZeros64(word), y)
		}
		bounds.Max = image.Pt(64*i+bits.Len64(word), y+1)
	}
	return bounds
}

// shapeHash is the same for the same live cells wherever they lie, given their bounds.
func shapeHash(b *engine.Board, bounds image.Rectangle) uint64 {
	const odd = 0x9e3779b97f4a7c15
	hash, shift := odd*uint64(bounds.Dx()), bounds.Min.X%64
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		row := b.Words(y)[bounds.Min.X/64:]
		for i := range (bounds.Dx() + 63) / 64 {
			word := row[i] >> shift
			if i+1 < len(row) {
				word |= row[i+1] << (64 - shift)
			}
			hash = (hash^word)*odd + 1
			hash ^= hash >> 32
		}
	}
	return hash
}

// restingBounds returns the bounds of the cells that are alive in every second
// generation for a while. That takes in ash and the fixed parts of a machine, and leaves out ships.
func restingBounds(b *engine.Board) (bounds image.Rectangle) {
	const glances = 16
	b = b.Clone()
	rows := make([][]uint64, b.Height())
	for y := range rows {
		rows[y] = append(rows[y], b.Words(y)...)
	}
	for range glances {
		b.Advance(2)
		for y, row := range rows {
			for i, word := range b.Words(y) {
				row[i] &= word
			}
		}
	}
	// Ships that meet a wall meanwhile leave nothing that was there from the first glance.
	for y, row := range rows {
		bounds = bounds.Union(rowBounds(row, y))
	}
	return bounds
}
