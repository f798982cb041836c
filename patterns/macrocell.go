package patterns

import (
	"errors"
	"fmt"
	"image"
	"math"
	"math/bits"
	"strconv"
	"strings"

	"lifepanel/engine"
)

// A macrocell file is a quadtree with a line for each different square, children first.
const (
	leafLevel = 3 // of the 8x8 pictures in a file with two states
	// windowLevel is that of a square of engine.MaxSide, so that any pattern within the limit lies in 2x2 of them.
	windowLevel = 12
	maxLevel    = 10_000
	maxSquares  = 1_000_000 // more than MaxBytes of a real file can have
)

// A square is one node of the tree. Number 0 is empty, whatever its size.
type square struct {
	level    int16    // its side is 2 to this power
	bounds   [4]int16 // left, top, right and bottom of the live cells, up to windowLevel
	children [4]int32 // northwest, northeast, southwest, southeast; at level 1, states
	rows     [8]uint8 // of a leaf, with the left cell in the lowest bit
	occupied bool
}

func (s *square) live() image.Rectangle {
	return image.Rect(int(s.bounds[0]), int(s.bounds[1]), int(s.bounds[2]), int(s.bounds[3]))
}

func (s *square) include(cells image.Rectangle) {
	r := s.live().Union(cells)
	s.bounds, s.occupied = [4]int16{int16(r.Min.X), int16(r.Min.Y), int16(r.Max.X), int16(r.Max.Y)}, true
}

func quadrant(i, side int) image.Point { return image.Pt(i%2*side, i/2*side) }

type quadtree []square

// parseMacrocell finds the size of the pattern from the tree alone, since a short file can hold more cells than any memory.
func (p *parser) parseMacrocell(file passage) error {
	if err := file.each(isTagged, func(line string) error {
		if rule, ok := strings.CutPrefix(line, "#R"); ok {
			return p.setRule(rule)
		} else if strings.HasPrefix(line, "#FRAMES") {
			p.note("the file is a timeline, and only its last frame was read")
		}
		return p.readComment(line)
	}); err != nil {
		return err
	}
	tree := quadtree{{}}
	if err := file.each(func(line string) bool { return isData(line) && line[0] != '[' }, func(line string) error {
		if len(tree) > maxSquares {
			return errTooLarge
		}
		s, err := p.parseSquare(line, tree)
		tree = append(tree, s)
		return err
	}); err != nil {
		return err
	}
	root := int32(len(tree) - 1)
	if tree.isCutShort() {
		p.note("the file's last square does not hold all the others, so the file may be cut short")
	}
	window, level, corner, err := tree.window(root)
	if err != nil {
		return err
	}
	for i, number := range window {
		p.bounds = p.bounds.Union(tree[number].live().Add(quadrant(i, 1<<level)))
	}
	if max(p.bounds.Dx(), p.bounds.Dy()) > engine.MaxSide {
		return errTooLarge
	}
	return p.fill(func(plot plot) (err error) {
		for i := 0; i < len(window) && err == nil; i++ {
			err = tree.scan(window[i], quadrant(i, 1<<level), plot)
		}
		return err
	}, corner.Add(image.Pt(0, 1))) // Golly puts the middle of the root at (0, 1).
}

func (p *parser) parseSquare(line string, tree quadtree) (s square, err error) {
	if strings.ContainsAny(line[:1], ".*$") {
		return parseLeaf(line)
	}
	var numbers [5]int
	count := 0
	for field := range strings.FieldsSeq(line) {
		n, err := strconv.Atoi(field)
		if err != nil || n < 0 || count == len(numbers) {
			count = 0
			break
		}
		numbers[count], count = n, count+1
	}
	if count < len(numbers) || numbers[0] < 1 || numbers[0] > maxLevel {
		return s, fmt.Errorf("%s is not a square of a macrocell file, which has a size from 1 to %d and four parts: copy the file again", excerpt(line), maxLevel)
	}
	s.level = int16(numbers[0])
	for i, n := range numbers[1:] {
		switch {
		case n == 0:
		case s.level == 1:
			state, err := p.checkState(n, strconv.Itoa(n))
			if err != nil {
				return s, err
			}
			if s.children[i] = int32(state); state != 0 {
				s.include(runAt(quadrant(i, 1), 1))
			}
		case n >= len(tree) || tree[n].level != s.level-1:
			return s, fmt.Errorf("%s refers to square %d, which is not an earlier one of half its size: copy the file again", excerpt(line), n)
		default:
			s.children[i], s.occupied = int32(n), s.occupied || tree[n].occupied
			if tree[n].occupied && s.level <= windowLevel {
				s.include(tree[n].live().Add(quadrant(i, 1<<tree[n].level)))
			}
		}
	}
	return s, nil
}

func parseLeaf(line string) (square, error) {
	s := square{level: leafLevel}
	var at image.Point
	for _, r := range line {
		switch {
		case r == '$':
			at = image.Pt(0, at.Y+1)
		case r == '.':
			at.X++
		case r == '*' && max(at.X, at.Y) < len(s.rows):
			s.rows[at.Y] |= 1 << at.X
			s.include(runAt(at, 1))
			at.X++
		default:
			return s, errors.New(excerpt(line) + " is not 8 rows of 8 cells in . * and $: copy the file again")
		}
	}
	return s, nil
}

// isCutShort reports whether a square is as large as the last one, which should hold them all.
func (t quadtree) isCutShort() bool {
	for i := 1; i < len(t)-1; i++ {
		if t[i].level >= t[len(t)-1].level {
			return true
		}
	}
	return false
}

// window returns 2x2 squares, of a level no higher than windowLevel, that hold all
// the live cells. Their corner is counted from the root's middle, and stops at maxCoordinate.
func (t quadtree) window(root int32) (window [4]int32, level int, corner image.Point, err error) {
	window[0], level = root, int(t[root].level)
	// A float has the range for any level, and is exact wherever a grid could lie.
	x := -side(level) / 2
	y := x
	for ; level > windowLevel; level-- {
		var parts [5][5]int32 // 4x4, with an empty border
		var used image.Rectangle
		for i, number := range window {
			for j, child := range t[number].children {
				if at := quadrant(i, 2).Add(quadrant(j, 1)); t[child].occupied {
					parts[at.Y][at.X], used = child, used.Union(runAt(at, 1))
				}
			}
		}
		if max(used.Dx(), used.Dy()) > 2 {
			return window, 0, corner, errTooLarge
		}
		for i := range window {
			at := used.Min.Add(quadrant(i, 1))
			window[i] = parts[at.Y][at.X]
		}
		x, y = x+float64(used.Min.X)*side(level-1), y+float64(used.Min.Y)*side(level-1)
	}
	const far = maxCoordinate / 2
	return window, level, image.Pt(int(min(max(x, -far), far)), int(min(max(y, -far), far))), nil
}

func side(level int) float64 { return math.Ldexp(1, min(level, 1000)) }

func (t quadtree) scan(number int32, corner image.Point, plot plot) (err error) {
	s := &t[number]
	if !s.occupied {
		return nil
	}
	for y, row := range s.rows {
		for row != 0 && err == nil {
			x := bits.TrailingZeros8(row)
			length := bits.TrailingZeros8(^(row >> x))
			err = plot(corner.Add(image.Pt(x, y)), length, 1)
			row &= 0xff << (x + length)
		}
	}
	for i, child := range s.children {
		switch at := corner.Add(quadrant(i, 1<<(s.level-1))); {
		case child == 0 || err != nil:
		case s.level == 1:
			err = plot(at, 1, engine.State(child))
		default:
			err = t.scan(child, at, plot)
		}
	}
	return err
}
