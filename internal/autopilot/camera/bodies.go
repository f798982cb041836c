package camera

import (
	"image"
	"math"

	"lifepanel/engine"
)

// blockSide is the side of the blocks in which cells are weighed. Blocks that touch are one body.
const blockSide = 4

// body is a creature, or several that touch. Its measures are in cells, across and then down.
type body struct {
	middle [2]float64 // its centre of mass
	size   [2]float64
	mass   float64
}

// block is the sum of the levels of its cells, and of those times their places within it.
type block struct{ mass, across, down int32 }

// bodyFinder finds the bodies on a board whose states are levels. It keeps only working space.
type bodyFinder struct {
	grid          engine.Grid
	blocks        []block
	columns, rows int
	queue         []visit
	bodies        []body
}

// visit is a block of a body, and the place of its first cell, counted on past any seam.
type visit struct {
	block
	index, place image.Point
}

// nearest returns the body nearest to a place. It passes over those that are much lighter than
// the heaviest, so the camera leaves a creature that is dying, and is not drawn to crumbs.
func (f *bodyFinder) nearest(b *engine.Board, s *setup, place [2]float64) (nearest body, found bool) {
	f.weigh(b)
	f.bodies = f.bodies[:0]
	heaviest, least := 0.0, math.Inf(1)
	for i := range f.blocks {
		if f.blocks[i].mass > 0 {
			body := f.gather(s, image.Pt(i%f.columns, i/f.columns))
			f.bodies, heaviest = append(f.bodies, body), max(heaviest, body.mass)
		}
	}
	for _, body := range f.bodies {
		distance := math.Hypot(s.x.offset(place[0], body.middle[0]), s.y.offset(place[1], body.middle[1]))
		if body.mass > heaviest/2.5 && distance < least {
			nearest, least, found = body, distance, true
		}
	}
	return nearest, found
}

func (f *bodyFinder) weigh(b *engine.Board) {
	b.ReadGrid(&f.grid)
	f.columns, f.rows = (b.Width()+blockSide-1)/blockSide, (b.Height()+blockSide-1)/blockSide
	f.blocks = append(f.blocks[:0], make([]block, f.columns*f.rows)...)
	for y := range b.Height() {
		blocks := f.blocks[y/blockSide*f.columns:]
		for x, level := range f.grid.Row(y) {
			if level != 0 {
				k, mass := &blocks[x/blockSide], int32(level)
				k.mass, k.across, k.down = k.mass+mass, k.across+mass*int32(x%blockSide), k.down+mass*int32(y%blockSide)
			}
		}
	}
}

// gather takes a block and all that are joined to it, and leaves them empty.
func (f *bodyFinder) gather(s *setup, first image.Point) body {
	take := func(index, place image.Point) {
		k := &f.blocks[index.Y*f.columns+index.X]
		f.queue, *k = append(f.queue, visit{*k, index, place}), block{}
	}
	f.queue = f.queue[:0]
	take(first, first.Mul(blockSide))
	var b body
	var box image.Rectangle
	all := image.Rect(0, 0, f.columns, f.rows)
	for i := 0; i < len(f.queue); i++ {
		v := f.queue[i]
		mass := float64(v.mass)
		b.mass += mass
		b.middle[0] += float64(v.across) + mass*(float64(v.place.X)+0.5)
		b.middle[1] += float64(v.down) + mass*(float64(v.place.Y)+0.5)
		box = box.Union(image.Rect(0, 0, blockSide, blockSide).Add(v.place))
		for n := range 9 {
			index := v.index.Add(image.Pt(n%3-1, n/3-1))
			if s.x.wraps && !index.In(all) {
				index = index.Mod(all)
			}
			if index.In(all) && f.blocks[index.Y*f.columns+index.X].mass > 0 {
				take(index, v.place.Add(s.way(v.index.Mul(blockSide), index.Mul(blockSide))))
			}
		}
	}
	b.middle = [2]float64{b.middle[0] / b.mass, b.middle[1] / b.mass}
	b.size = [2]float64{float64(box.Dx()), float64(box.Dy())}
	return b
}
