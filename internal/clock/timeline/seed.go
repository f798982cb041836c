package timeline

import (
	"image"
	"math/rand/v2"
)

// seedRoom is the side of the square that a seed's fire may use.
const seedRoom = 16

// Seeds tries random scraps of 3x3 to 5x5 cells. It returns the fires of those that
// within some generations become a block, and of those that die.
func Seeds(random *rand.Rand, tries, generations int) (blocks, dying []*Fire) {
	for range tries {
		rows, width := make([]uint64, 3+random.IntN(3)), 3+random.IntN(3)
		for y := range rows {
			rows[y] = random.Uint64() & (random.Uint64() | random.Uint64()) >> (64 - width) // three in eight alive
		}
		switch f, ok := Burn(trimmed(image.Point{}, rows), generations, seedRoom); {
		case !ok || len(f.Frames) == 0:
		case f.Ash.Empty():
			dying = append(dying, &f)
		default:
			blocks = append(blocks, &f)
		}
	}
	return blocks, dying
}

// Planted is a fire in a place.
type Planted struct {
	*Fire
	By image.Point // how far it is moved
}

// Ending returns a fire that leaves a block, moved so that the block has the given corner.
func Ending(f *Fire, corner image.Point) Planted { return Planted{f, corner.Sub(f.Ash.Bounds.Min)} }

// Standing returns a block that is there from the start.
func Standing(corner image.Point) Planted {
	return Planted{&Fire{Ash: Block, Bounds: Block.Bounds}, corner}
}

// TogglePlanted adds a fire and its ash from generation 0 on, or takes them out again.
func (t *Timeline) TogglePlanted(p Planted) {
	for generation := range t.Last() + 1 {
		t.Toggle(generation, p.Frame(generation).Moved(p.By))
	}
}

// HasRoom reports whether a fire stays within bounds and leaves the rest alone. Its ash is not tested.
func (t *Timeline) HasRoom(p Planted) bool {
	if !p.Bounds.Add(p.By).In(t.bounds) {
		return false
	}
	for generation, frame := range p.Frames {
		if !t.Fits(generation, frame.Moved(p.By)) {
			return false
		}
	}
	return true
}

// Replant swaps a fire for the first of some others that has room and leaves the
// same block, and returns the one that is now there.
func (t *Timeline) Replant(old Planted, others []*Fire) Planted {
	t.TogglePlanted(old)
	corner, chosen := old.Ash.Bounds.Min.Add(old.By), old
	if !t.obeysRule(old.Bounds.Add(old.By)) {
		others = nil // two of its neighbours would give a birth, but for its crowding
	}
	for _, f := range others {
		// Once it is a block it is as harmless as the old one was.
		if p := Ending(f, corner); len(f.Frames) >= len(old.Frames) && t.HasRoom(p) {
			chosen = p
			break
		}
	}
	t.TogglePlanted(chosen)
	return chosen
}
