package engine

import "image"

// sowAnts puts down one of Langton's ants in each part of the board, heading anywhere.
func sowAnts(b *Board, source random) {
	const firstAnt, headings = 2, 4
	w, h := b.config.Width, b.config.Height
	// Parts grow with the board: a small one needs a crowd to look alive, and a large one room for a highway.
	side := 4
	for side*side*side*side/10 < w*h {
		side++
	}
	across, down := (w+side-1)/side, (h+side-1)/side
	for i := range across * down {
		x, y := (i%across*w+source.below(w))/across, (i/across*h+source.below(h))/down
		b.Set(x, y, State(firstAnt+source.below(headings)))
	}
}

// The states of WireWorld.
const electronHead, electronTail, wire State = 1, 2, 3

// sowCircuits divides an area into rooms, and lays a WireWorld circuit in each: a
// ring in which electrons circle, and a winding wire that carries copies of them
// away. Rings differ in length, so the whole takes long to repeat.
func sowCircuits(b *Board, area image.Rectangle, source *random) {
	const least = 7 // a room's side, with the gap to the next
	w, h := area.Dx(), area.Dy()
	if longer := max(w, h); longer >= 2*least && w*h > 120+source.below(500) {
		first, second, cut := area, area, least+source.below(longer-2*least+1)
		if w >= h {
			first.Max.X, second.Min.X = area.Min.X+cut, area.Min.X+cut
		} else {
			first.Max.Y, second.Min.Y = area.Min.Y+cut, area.Min.Y+cut
		}
		sowCircuits(b, first, source)
		sowCircuits(b, second, source)
		return
	}
	area.Max = area.Max.Sub(image.Pt(1, 1))
	if min(area.Dx(), area.Dy()) < 3 {
		return
	}
	layRing(b, area, source)
	if inside := area.Inset(2); source.below(3) > 0 && min(inside.Dx(), inside.Dy()) >= 3 {
		laySpiral(b, inside, source)
		return
	}
	for area = area.Inset(2); min(area.Dx(), area.Dy()) >= 3; area = area.Inset(2) {
		layRing(b, area, source)
	}
}

// layRing lays wire around the border of r, without the corners, and sets electrons going one way.
func layRing(b *Board, r image.Rectangle, source *random) {
	w, h := r.Dx()-2, r.Dy()-2
	length := 2 * (w + h)
	electrons, first, backwards := max(length/(6+source.below(10)), 1), source.below(length), source.below(2) == 0
	for i := range length {
		at := (first + i) % length
		if backwards {
			at = length - 1 - at
		}
		var p image.Point
		switch {
		case at < w:
			p = image.Pt(1+at, 0)
		case at < w+h:
			p = image.Pt(w+1, 1+at-w)
		case at < 2*w+h:
			p = image.Pt(2*w+h-at, h+1)
		default:
			p = image.Pt(0, length-at)
		}
		s := wire
		if gap := length / electrons; i/gap < electrons && i%gap < 2 {
			s = [2]State{electronTail, electronHead}[i%gap]
		}
		b.Set(r.Min.X+p.X, r.Min.Y+p.Y, s)
	}
}

// laySpiral lays a wire that starts at the ring around r and winds inwards.
func laySpiral(b *Board, r image.Rectangle, source *random) {
	flipX, flipY := source.below(2) == 0, source.below(2) == 0
	lay := func(p image.Point) {
		if flipX {
			p.X = r.Dx() - 1 - p.X
		}
		if flipY {
			p.Y = r.Dy() - 1 - p.Y
		}
		b.Set(r.Min.X+p.X, r.Min.Y+p.Y, wire)
	}
	at, heading := image.Pt(-2, 0), image.Pt(1, 0)
	// Each side is two shorter than the last in its direction.
	for length, next := r.Dx()+1, r.Dy()-1; length >= 2; length, next = next, length-2 {
		for range length - 1 {
			at = at.Add(heading)
			lay(at)
		}
		at, heading = at.Add(heading), image.Pt(-heading.Y, heading.X) // the corner is left out
	}
}
