package engine

import (
	"fmt"
	"strings"
)

// Edges says what lies beyond the sides of a board.
type Edges uint8

const (
	// Wrap joins each side to the opposite one, making a torus.
	Wrap Edges = iota
	// Wall surrounds the board with cells that are always dead.
	Wall
	// Open lets gliders and spaceships leave without debris. The board runs on
	// in a hidden margin, and what has wholly left its sight is removed. Rules
	// that scroll treat open edges as walls.
	Open

	// The rest are Golly's other bounded grids. Rules that scroll treat those that
	// join the left side to the right as Wrap, and the others as Wall.

	// ShiftedTorus is Wrap with one pair of sides moved along by [Config.Shift].
	ShiftedTorus
	// KleinBottle is Wrap, but what crosses the top or bottom is mirrored.
	KleinBottle
	// KleinBottleSides is Wrap, but what crosses the left or right side is mirrored.
	KleinBottleSides
	// CrossSurface is Wrap, but what crosses any side is mirrored.
	CrossSurface
	// Sphere joins the top to the left side and the bottom to the right. On a
	// board that is not square, the shorter sides are stretched to meet the longer.
	Sphere
	// Tube joins the top to the bottom, and is open to the left and right.
	Tube
	// UprightTube joins the left side to the right, and is open above and below.
	UprightTube
)

// edgeNames is never written.
var edgeNames = []string{
	"wrap", "wall", "open", "shifted-torus", "klein-bottle", "klein-bottle-sides", "cross-surface", "sphere", "tube", "upright-tube",
}

// ParseEdges reads "wrap", "wall", "open", or the name of other [Edges] such as
// "klein-bottle", in any letter case.
func ParseEdges(text string) (Edges, error) {
	for e := Wrap; e <= UprightTube; e++ {
		if strings.EqualFold(strings.TrimSpace(text), e.String()) {
			return e, nil
		}
	}
	return Wrap, fmt.Errorf("unknown edges %q: use wrap, wall or open, or one of %s", text, strings.Join(edgeNames[Open+1:], ", "))
}

// String returns the name that [ParseEdges] reads.
func (e Edges) String() string { return nameOf(uint8(e), "Edges", edgeNames...) }

// MarshalText implements [encoding.TextMarshaler].
func (e Edges) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (e *Edges) UnmarshalText(text []byte) error {
	parsed, err := ParseEdges(string(text))
	if err == nil {
		*e = parsed
	}
	return err
}
