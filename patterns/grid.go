package patterns

import (
	"cmp"
	"fmt"
	"image"
	"regexp"
	"strconv"
	"strings"

	"lifepanel/engine"
)

// gridSuffix asks for a grid's letter followed by numbers, because some rules have colons too.
var gridSuffix = regexp.MustCompile(`: *([TPKCStpkcs][\d,*+ -]*)$`)

// cutGrid splits "B3/S23:T64,32" at the colon.
func cutGrid(spelling string) (rule, grid string) {
	if m := gridSuffix.FindStringSubmatch(spelling); m != nil {
		return strings.TrimSpace(strings.TrimSuffix(spelling, m[0])), strings.ToUpper(strings.ReplaceAll(m[1], " ", ""))
	}
	return strings.TrimSuffix(spelling, ":"), ""
}

// setEdges reads a comment such as "open" or "open 64x32", and ignores any other.
func (p *Pattern) setEdges(spelling string) {
	name, size, _ := strings.Cut(spelling, " ")
	edges, err := engine.ParseEdges(name)
	if err != nil {
		return
	}
	p.Edges = &edges
	if board, ok := parsePoint(strings.Replace(size, "x", " ", 1)); ok && min(board.X, board.Y) > 0 && max(board.X, board.Y) <= engine.MaxSide {
		p.Board = board
	}
}

// gridSide is one side in a grid's suffix, such as "30*+1".
type gridSide struct {
	length, shift    int
	twisted, shifted bool
}

var gridSideSyntax = regexp.MustCompile(`^(\d{1,9})(\*?)([+-]\d{1,9})?$`)

func parseGridSide(spelling string) (side gridSide, ok bool) {
	m := gridSideSyntax.FindStringSubmatch(spelling)
	if m == nil {
		return side, false
	}
	side.length, _ = strconv.Atoi(m[1])
	side.shift, _ = strconv.Atoi(m[3]) // 0 if there is none
	side.twisted, side.shifted = m[2] != "", m[3] != ""
	return side, side.length <= engine.MaxSide
}

// setGrid reads one of Golly's bounded grids, such as "T64,32" or "K30*,20".
func (p *parser) setGrid(grid string) error {
	first, second, both := strings.Cut(grid[1:], ",")
	across, okAcross := parseGridSide(first)
	down, okDown := gridSide{length: across.length}, true
	if both {
		down, okDown = parseGridSide(second)
	}
	if !okAcross || !okDown {
		return fmt.Errorf("the grid %s is not a size within the limit of %dx%d: write it like :T64,32",
			excerpt(":"+grid), engine.MaxSide, engine.MaxSide)
	}
	edges, fault := gridEdges(grid[0], across, down)
	if fault != "" {
		return fmt.Errorf("the grid %s cannot be made: %s", excerpt(":"+grid), fault)
	}
	size := image.Pt(across.length, down.length)
	if size == (image.Point{}) {
		return nil // endless both ways, as with no suffix
	}
	// A comment may have given the length of a tube.
	if p.Edges == nil || *p.Edges != edges || !isGridOf(size, p.Board) {
		p.Board = size
	}
	p.Edges, p.Shift, p.bounded = &edges, image.Pt(across.shift, down.shift), true
	return nil
}

// gridEdges returns the edges for a grid's letter and sides, or else what is wrong with them.
func gridEdges(letter byte, across, down gridSide) (edges engine.Edges, fault string) {
	endless, shifted := across.length == 0 || down.length == 0, across.shifted || down.shifted
	switch {
	case letter != 'K' && (across.twisted || down.twisted):
		return 0, "only a Klein bottle has a twist, as in :K30*,20"
	case across.twisted && down.twisted:
		return 0, "a Klein bottle has one twist, as in :K30*,20; a cross-surface, :C30,20, has two"
	case shifted && (letter != 'T' && letter != 'K' || endless || across.shift != 0 && down.shift != 0):
		return 0, "only one side of a torus or a Klein bottle can be shifted, as in :T30+5,20"
	case letter == 'P':
		return engine.Wall, ""
	case letter == 'T' && shifted:
		return engine.ShiftedTorus, ""
	case letter == 'T' && across.length == 0:
		return engine.Tube, ""
	case letter == 'T' && down.length == 0:
		return engine.UprightTube, ""
	case letter == 'T':
		return engine.Wrap, ""
	case endless:
		return 0, "only a torus (T) or a plane (P) can have an endless side"
	case letter == 'K' && across.twisted:
		return engine.KleinBottle, ""
	case letter == 'K':
		return engine.KleinBottleSides, ""
	case letter == 'C':
		return engine.CrossSurface, ""
	case across.length != down.length:
		return 0, "a sphere is square, as in :S30"
	}
	return engine.Sphere, ""
}

// isGridOf reports whether a board has the size of a grid, in which an endless side is 0.
func isGridOf(grid, board image.Point) bool {
	return grid != image.Point{} && board == image.Pt(cmp.Or(grid.X, board.X), cmp.Or(grid.Y, board.Y))
}

// gollyGrid returns Golly's suffix for the pattern's edges and board, or "" if it has none.
func (p *Pattern) gollyGrid() string {
	across, down := strconv.Itoa(p.Board.X), strconv.Itoa(p.Board.Y)
	switch *p.Edges {
	case engine.Wrap:
		return ":T" + across + "," + down
	case engine.Wall:
		return ":P" + across + "," + down
	case engine.ShiftedTorus:
		if p.Shift.Y != 0 {
			return fmt.Sprintf(":T%s,%s%+d", across, down, p.Shift.Y)
		}
		return fmt.Sprintf(":T%s%+d,%s", across, p.Shift.X, down)
	case engine.KleinBottle:
		return ":K" + across + twist(p.Shift.X) + "," + down
	case engine.KleinBottleSides:
		return ":K" + across + "," + down + twist(p.Shift.Y)
	case engine.CrossSurface:
		return ":C" + across + "," + down
	case engine.Sphere:
		if across == down {
			return ":S" + across
		}
	case engine.Tube:
		return ":T0," + down
	case engine.UprightTube:
		return ":T" + across + ",0"
	case engine.Open:
	}
	return ""
}

func twist(shift int) string {
	if shift == 0 {
		return "*"
	}
	return fmt.Sprintf("*%+d", shift)
}

// everywhere holds every position that a file can give.
var everywhere = image.Rect(-maxCoordinate, -maxCoordinate, maxCoordinate+1, maxCoordinate+1)

// gridFrom returns the file's own grid, in the file's coordinates, if the
// file's origin is at a position of Golly's. Golly counts from the grid's middle.
func (p *parser) gridFrom(position image.Point) image.Rectangle {
	if !p.bounded {
		return everywhere
	}
	grid := image.Rectangle{Max: p.Board}.Sub(p.Board.Div(2)).Sub(position)
	if p.Board.X == 0 {
		grid.Min.X, grid.Max.X = everywhere.Min.X, everywhere.Max.X
	}
	if p.Board.Y == 0 {
		grid.Min.Y, grid.Max.Y = everywhere.Min.Y, everywhere.Max.Y
	}
	return grid
}

// keepPlace records where the cells lie in the grid. An endless side takes the extent of the cells.
func (p *parser) keepPlace(grid image.Rectangle) {
	if !p.bounded {
		return
	}
	if p.Board.X == 0 {
		grid.Min.X, grid.Max.X = p.bounds.Min.X, p.bounds.Max.X
	}
	if p.Board.Y == 0 {
		grid.Min.Y, grid.Max.Y = p.bounds.Min.Y, p.bounds.Max.Y
	}
	p.grid = grid.Sub(p.bounds.Min)
}
