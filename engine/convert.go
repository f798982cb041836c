package engine

import (
	"image"
	"math/bits"
)

// With returns a new board that has b's cells and generation under another
// configuration.
//
// On another size the cells are centred, or kept at the bottom for a rule that
// scrolls. Within a family they keep their states. Between families, dying and faint cells
// are dropped, and live ones get a colony by the part of the board they are in,
// the full level, or a sex or layers by a fixed scatter. Ages carry over, up to the new maximum.
func (b *Board) With(c Config) (*Board, error) {
	out, err := New(c)
	if err != nil {
		return nil, err
	}
	out.generation = b.generation
	if b.usesSeed && out.usesSeed && c.Seed == b.config.Seed {
		out.luck = b.luck
	}

	dx, dy := (c.Width-b.config.Width)/2, (c.Height-b.config.Height)/2
	if out.scrolls {
		dy = c.Height - b.config.Height
	}
	margin := min(b.margin, out.margin)
	for y := max(0, -dy) - margin; y < min(b.config.Height, c.Height-dy)+margin; y++ {
		for x, end := max(0, -dx)-margin, min(b.config.Width, c.Width-dx)+margin; x < end; x += 64 {
			var live uint64
			for p := range b.statePlanes {
				live |= b.run(b.plane(b.cells, p), x, y, min(64, end-x))
			}
			if b.states == 2 && out.states == 2 && out.agePlanes == 0 {
				out.addRun(out.cells, x+dx, y+dy, live)
				continue
			}
			for ; live != 0; live &= live - 1 {
				from := image.Pt(x+bits.TrailingZeros64(live), y)
				carryCell(out, b, from.Add(image.Pt(dx, dy)), from)
			}
		}
	}
	if out.joined {
		partSeams(out)
	}
	return out, nil
}

// carryCell puts a cell of b, with its ages, on out.
func carryCell(out, b *Board, to, from image.Point) {
	s := adopt(out, b, b.state(from.X, from.Y), to.X, to.Y)
	if s == 0 {
		return
	}
	out.setState(to.X, to.Y, s)
	for layer := range out.layers {
		if out.agePlanes > 0 && out.ages(out.cells, layer, to.X, to.Y) {
			age := b.age(b.cells, min(layer, b.layers-1), from.X, from.Y)
			out.setNumber(out.cells, out.firstAgePlane(layer), out.agePlanes, to.X, to.Y, min(age, uint(out.config.MaxAge-1)))
		}
	}
}

// adopt returns the state that a cell from another board takes at (x, y) on b.
func adopt(b, from *Board, s State, x, y int) State {
	family := b.config.Rule.Family()
	newColonies := b.kind == ColonyStates && from.states != b.states
	switch {
	case s == 0 || from.config.Rule.Family() == family && int(s) < b.states && !newColonies:
		return s
	case from.kind == DyingStates && s > 1, from.kind == LevelStates && s < 1<<firstSolidPlane:
		return 0
	case family.describe().adopt != nil:
		return family.describe().adopt(b, x, y)
	}
	return 1
}

// stateByPlace scatters the live states evenly, in the same way every time.
func stateByPlace(b *Board, x, y int) State {
	source := newRandom(uint64(x)<<32 ^ uint64(y))
	return State(1 + source.below(b.states-1))
}
