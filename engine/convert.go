package engine

// With returns a new board that has b's cells and generation under another
// configuration.
//
// On another size the cells are centred, or kept at the bottom for a rule that
// scrolls. Within a family they keep their states. Between families, dying cells
// are dropped, and live ones get a colony by the part of the board they are in,
// or a sex or layers by a fixed scatter. Ages carry over, up to the new maximum.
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
		for x := max(0, -dx) - margin; x < min(b.config.Width, c.Width-dx)+margin; x++ {
			s := adopt(out, b, b.state(x, y), x+dx, y+dy)
			if s == 0 {
				continue
			}
			out.setState(x+dx, y+dy, s)
			for layer := range out.layers {
				if out.agePlanes > 0 && out.ages(out.cells, layer, x+dx, y+dy) {
					age := b.age(b.cells, min(layer, b.layers-1), x, y)
					out.setNumber(out.cells, out.firstAgePlane(layer), out.agePlanes, x+dx, y+dy, min(age, uint(c.MaxAge-1)))
				}
			}
		}
	}
	if out.joined {
		partSeams(out)
	}
	return out, nil
}

// adopt returns the state that a cell from another board takes at (x, y) on b.
func adopt(b, from *Board, s State, x, y int) State {
	family := b.config.Rule.Family()
	newColonies := b.kind == ColonyStates && from.states != b.states
	switch {
	case s == 0 || from.config.Rule.Family() == family && int(s) < b.states && !newColonies:
		return s
	case from.kind == DyingStates && s > 1:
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
