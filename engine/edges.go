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
)

// ParseEdges reads "wrap", "wall" or "open", in any letter case.
func ParseEdges(text string) (Edges, error) {
	for e := Wrap; e <= Open; e++ {
		if strings.EqualFold(strings.TrimSpace(text), e.String()) {
			return e, nil
		}
	}
	return Wrap, fmt.Errorf("unknown edges %q: use wrap, wall or open", text)
}

// String returns the name that [ParseEdges] reads.
func (e Edges) String() string { return nameOf(uint8(e), "Edges", "wrap", "wall", "open") }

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
