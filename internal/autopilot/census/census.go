// Package census separates the ash of a settled Life board into objects and names them.
package census

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"lifepanel/engine"
)

// Object is one still life, oscillator or spaceship on a board.
type Object struct {
	// Name is the usual name, such as "beehive", or else a description, such as "14-cell still life".
	Name string
	// Code is the apgcode, the same in every phase and orientation. It is empty
	// for cells that last only thanks to the board's edges, or do not last.
	Code string
	// Bounds starts on the board, and on a wrapped one may run past the right and bottom.
	Bounds image.Rectangle
	// Rarity n means that at most one object in 10 to the n is of this kind.
	Rarity int
	// Cells is what Bounds holds of the object now.
	Cells *engine.Grid

	oneIn int // finer than Rarity, for sorting
}

// rareFrom is the least Rarity worth pointing out: about one run in ten on 64x64 leaves such an object.
const rareFrom = 3

// Rare reports whether the object is worth pointing out.
func (o Object) Rare() bool { return o.Rarity >= rareFrom }

// Take returns the objects on a settled board, rarest first. Objects that only
// stand close, such as the blinkers of a traffic light, count one by one; parts
// that need each other, such as a pulsar's, count as one. The names are those
// of B3/S23, so a board with another rule or an age limit gives nil.
func Take(b *engine.Board) []Object {
	config := b.Config()
	if b.Rule().String() != engine.Life().String() || config.MaxAge != 0 {
		return nil
	}
	c := counter{
		space: space{image.Pt(b.Width(), b.Height()), config.Edges == engine.Wrap},
		kinds: make(map[string]kind),
	}
	var objects []Object
	for _, part := range c.adoptSparks(c.separate(b.Grid())) {
		objects = append(objects, c.identify(part.cells))
	}
	slices.SortStableFunc(objects, func(a, b Object) int { return cmp.Compare(b.oneIn, a.oneIn) })
	return objects
}

// counter is the state of one census.
type counter struct {
	space
	kinds map[string]kind // by shape, since ash is a few shapes many times over
}

// sparkReach is how far from the rest of its object a dying spark may lie.
const sparkReach = 4

// adoptSparks gives each part that dies without touching anything to the nearest
// one that lasts. Only the past ties such a spark to the object that threw it.
func (c *counter) adoptSparks(parts []part) []part {
	var lasting, sparks []part
	owners := make(map[image.Point]int)
	for _, p := range parts {
		// At an open edge a whole object can seem to die, for want of the cells beyond.
		if !p.lasts && c.identify(p.cells).Code == "" {
			sparks = append(sparks, p)
			continue
		}
		for _, cell := range p.cells {
			owners[cell] = len(lasting)
		}
		lasting = append(lasting, p)
	}
	for _, spark := range sparks {
		if owner, ok := c.nearest(spark.cells, owners); ok {
			lasting[owner].cells = append(lasting[owner].cells, spark.cells...)
		} else {
			lasting = append(lasting, spark)
		}
	}
	return lasting
}

func (c *counter) nearest(cells []image.Point, owners map[image.Point]int) (owner int, found bool) {
	least := math.MaxInt
	for _, cell := range cells {
		for dy := -sparkReach; dy <= sparkReach; dy++ {
			for dx := -sparkReach; dx <= sparkReach; dx++ {
				at, _ := c.locate(cell.Add(image.Pt(dx, dy)))
				if candidate, ok := owners[at]; ok && dx*dx+dy*dy < least {
					owner, found, least = candidate, true, dx*dx+dy*dy
				}
			}
		}
	}
	return owner, found
}

// identify names the object that these cells of the board make. On a small
// wrapped board there can be several ways to lay it flat, and it tries each.
func (c *counter) identify(cells []image.Point) Object {
	var fallback Object
	for _, top := range c.starts(cells, c.size.Y, func(p image.Point) int { return p.Y }) {
		for _, left := range c.starts(cells, c.size.X, func(p image.Point) int { return p.X }) {
			o := c.layFlat(cells, image.Pt(left, top))
			if k := c.kindOf(o.Cells); k.code != "" {
				o.Code = k.code
				o.Name, o.oneIn = k.name()
				o.Rarity = len(fmt.Sprint(o.oneIn)) - 1
				return o
			}
			if fallback.Cells == nil {
				fallback = o
			}
		}
	}
	fallback.Name = "fragment"
	return fallback
}

// mostStarts bounds the ways to cut a wrapped board along one axis that identify tries.
const mostStarts = 6

// starts returns where, along one axis, the cells may begin: on a wrapped board
// just after each of the widest gaps between them, widest first.
func (c *counter) starts(cells []image.Point, side int, axis func(image.Point) int) []int {
	used := make([]int, len(cells))
	for i, cell := range cells {
		used[i] = axis(cell)
	}
	slices.Sort(used)
	if used = slices.Compact(used); !c.wrap {
		return used[:1]
	}
	gapBefore := func(start int) int {
		i, _ := slices.BinarySearch(used, start)
		return (start - used[(i+len(used)-1)%len(used)] - 1 + side) % side
	}
	starts := slices.Clone(used)
	slices.SortStableFunc(starts, func(a, b int) int { return gapBefore(b) - gapBefore(a) })
	n := 1
	for n < min(len(starts), mostStarts) && gapBefore(starts[n]) > 0 {
		n++
	}
	return starts[:n]
}

func (c *counter) layFlat(cells []image.Point, corner image.Point) Object {
	board := image.Rectangle{Max: c.size}
	var size image.Point
	for _, cell := range cells {
		at := cell.Sub(corner).Mod(board)
		size = image.Pt(max(size.X, at.X+1), max(size.Y, at.Y+1))
	}
	grid, _ := engine.NewGrid(size.X, size.Y) // no larger than the board
	for _, cell := range cells {
		at := cell.Sub(corner).Mod(board)
		grid.Set(at.X, at.Y, 1)
	}
	return Object{Bounds: image.Rectangle{corner, corner.Add(size)}, Cells: grid}
}

func (c *counter) kindOf(cells *engine.Grid) kind {
	shape := strips(cells)
	k, ok := c.kinds[shape]
	if !ok {
		k = classify(cells)
		c.kinds[shape] = k
	}
	return k
}
