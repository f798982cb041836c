package engine

import "image"

// Shape is the part of a board that a [Start] fills.
type Shape uint8

const (
	// Everywhere is a soup over the whole board.
	Everywhere Shape = iota
	// Patch is a soup in a square in the middle, for rules that grow.
	Patch
	// OneCell is one live cell in the middle.
	OneCell
	// Circuits are rings and spirals of wire with electrons in them, for WireWorld.
	Circuits
	// Ants are a few of Langton's ants on an empty board.
	Ants
)

// Start says how to fill a board so that a rule shows well. The zero value is a
// plain soup of the caller's density.
type Start struct {
	Shape Shape
	// Size is the side of a Patch, in cells. It shrinks to fit the board.
	Size int
	// Density is the share of live cells in percent, or 0 to leave that to the caller.
	Density float64
}

// Soup clears the board and brings each cell to life with the given chance, in
// percent. The same seed gives the same soup on every machine, whatever the edges.
//
// Rules that scroll get only their bottom row filled, Genetic with equal odds
// for each sex. Two layers are filled independently. Virus colonies get equal
// areas, dealt out by the seed. Soup does not allocate.
func (b *Board) Soup(seed uint64, densityPercent float64) {
	b.Begin(Start{}, seed, densityPercent)
}

// Begin clears the board and fills it as s says, in the manner of [Board.Soup].
// It uses densityPercent where s names no density. Only a plain soup can turn
// out empty.
func (b *Board) Begin(s Start, seed uint64, densityPercent float64) {
	b.Clear()
	if s.Density > 0 {
		densityPercent = s.Density
	}
	var chance uint64
	if densityPercent > 0 { // false for NaN too
		chance = uint64(min(densityPercent, 100) / 100 * certain)
	}
	area := s.area(b.config)
	switch s.Shape {
	case OneCell:
	case Circuits:
		source := newRandom(seed)
		sowCircuits(b, area, &source)
	case Ants:
		sowAnts(b, newRandom(seed))
	default:
		b.config.Rule.Family().describe().sow(b, area, newRandom(seed), chance)
	}
	if s.Shape != Everywhere && b.Population() == 0 {
		b.Set(area.Min.X+area.Dx()/2, area.Min.Y+area.Dy()/2, 1)
	}
}

// area returns the part of a board that s fills.
func (s Start) area(c Config) image.Rectangle {
	width, height := c.Width, c.Height
	switch s.Shape {
	case Patch:
		width, height = min(width, max(s.Size, 1)), min(height, max(s.Size, 1))
	case OneCell:
		width, height = 1, 1
	}
	left, top := (c.Width-width)/2, (c.Height-height)/2
	if c.Rule.Family().Scrolls() {
		top, height = c.Height-1, 1
	}
	return image.Rect(left, top, left+width, top+height)
}

// sowLayers fills each layer with cells of state 1. Most families have one layer.
func sowLayers(b *Board, area image.Rectangle, source random, chance uint64) {
	for layer := range b.layers {
		scatter(b, layer, area, &source, chance)
	}
}

// sowStates gives every live state the same odds.
func sowStates(b *Board, area image.Rectangle, source random, chance uint64) {
	for i := range area.Dx() * area.Dy() {
		if source.choose(1, chance) != 0 {
			b.setState(area.Min.X+i%area.Dx(), area.Min.Y+i/area.Dx(), State(1+source.below(b.states-1)))
		}
	}
}

func scatter(b *Board, p int, area image.Rectangle, source *random, chance uint64) {
	plane := b.plane(b.cells, p)
	for x := area.Min.X; x < area.Max.X; x += 64 {
		among := lowBits(min(64, area.Max.X-x))
		for y := area.Min.Y; y < area.Max.Y; y++ {
			b.addRun(plane, x, y, source.choose(among, chance))
		}
	}
}
