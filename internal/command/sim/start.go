// Package sim runs one board without a panel or a daemon, and writes out how it ends.
package sim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"os"
	"strings"

	"lifepanel/engine"
	"lifepanel/internal/autopilot"
	"lifepanel/internal/library"
	"lifepanel/internal/settings"
	"lifepanel/patterns"
)

// Start says what is on the board at generation 0. A nil or zero field is left
// to the pattern, and then to the default.
type Start struct {
	Size    image.Point
	Rule    engine.Rule
	Edges   *engine.Edges
	MaxAge  int
	Pattern *patterns.Pattern // nil for a soup

	Seed      uint64
	Seeded    bool     // the seed was asked for, so it should make a difference
	Density   *float64 // percent; nil uses a preset's own start
	BestOf    int      // soups to try
	Symmetric bool
}

// DefaultDensity is the percentage of live cells in a soup.
const DefaultDensity = 35

// defaultSize is that of the commonest HUB75 panel.
var defaultSize = image.Pt(64, 32)

// elbowRoom is the margin, on each side, around a pattern that the default size is too small for.
const elbowRoom = 16

// tubeRoom is the margin at each end of a pattern on an endless tube or strip.
const tubeRoom = 64

func (s Start) config() engine.Config {
	size, rule, edges := s.Size, s.Rule, s.Edges
	var shift image.Point
	if p := s.Pattern; p != nil {
		shift = p.Shift
		size, rule, edges = cmp.Or(size, sizeFor(p)), cmp.Or(rule, p.Rule), cmp.Or(edges, p.Edges)
	}
	size = cmp.Or(size, defaultSize)
	return engine.Config{
		Width: size.X, Height: size.Y, Rule: cmp.Or(rule, engine.Life()),
		Edges: *cmp.Or(edges, new(engine.Wrap)), Shift: shift, MaxAge: s.MaxAge, Seed: s.Seed,
	}
}

func sizeFor(p *patterns.Pattern) image.Point {
	needs := p.Needs()
	own := p.Board
	if own != (image.Point{}) { // A tube is endless one way.
		own = image.Pt(cmp.Or(own.X, min(needs.X+2*tubeRoom, engine.MaxSide)), cmp.Or(own.Y, min(needs.Y+2*tubeRoom, engine.MaxSide)))
	}
	for _, size := range []image.Point{own, defaultSize, {64, 64}} {
		if needs.X <= size.X && needs.Y <= size.Y {
			return size
		}
	}
	return image.Pt(min(needs.X+2*elbowRoom, engine.MaxSide), min(needs.Y+2*elbowRoom, engine.MaxSide))
}

// soup returns the kind of soup to make.
func (s Start) soup() (engine.Start, float64) {
	if s.Density != nil {
		return engine.Start{}, *s.Density
	}
	preset, _ := engine.PresetOf(s.config().Rule)
	if preset.Start.Shape == engine.OneCell && (s.Seeded || s.BestOf > 1 || s.Symmetric) {
		return engine.Start{}, DefaultDensity
	}
	return preset.Start, DefaultDensity
}

// IsLife reports whether the run is under Conway's rule with no maximum age.
func (s Start) IsLife() bool { return s.config().Rule == engine.Life() && s.MaxAge == 0 }

// UsesSeed reports whether the run depends on the seed.
func (s Start) UsesSeed() bool {
	if s.config().Rule.Family().UsesSeed() {
		return true
	}
	if s.Pattern != nil {
		return false
	}
	soup, _ := s.soup()
	return soup.Shape != engine.OneCell
}

// board returns the board at generation 0.
func (s Start) board(progress reporter) (*engine.Board, error) {
	b, err := engine.New(s.config())
	if err != nil {
		return nil, err
	}
	if s.Pattern != nil {
		p := *s.Pattern
		if p.Rule != b.Rule() {
			p.Room = image.Point{} // the room is for what it does under its own rule
		}
		return b, p.Place(b)
	}
	soup, density := s.soup()
	if s.BestOf == 0 && !s.Symmetric {
		b.Begin(soup, s.Seed, density)
		return b, nil
	}
	tries := max(s.BestOf, 1)
	goal := autopilot.Goal{Config: b.Config(), Density: density, Start: soup, Symmetric: s.Symmetric}
	return autopilot.BestOf(goal, s.Seed, tries, func(done int) { progress("trying soups", int64(done), int64(tries)) })
}

// FindPattern returns what the argument of --pattern stands for, trying in turn
// "-" for standard input, the library, a file, an apgcode or RLE given in place,
// and the owner's folder. It is nil for "random". A picture is scaled to the board, unless that is zero.
func FindPattern(argument string, stdin io.Reader, owner *library.Folder, board image.Point) (*patterns.Pattern, error) {
	reader := patterns.Reader{Tables: owner.Tables.Find, Board: board}
	scan := func() *library.Library {
		l, _ := owner.Scan(context.Background(), nil) // That context never ends.
		return l
	}
	if argument == "-" {
		p, err := reader.Read(stdin, "standard input")
		if err == nil {
			p.Name = ""
		}
		return p, err
	}
	if settings.IsRandom(argument) {
		return nil, nil
	}
	if p, ok := patterns.Lookup(argument); ok {
		return p, nil
	}
	file, errFile := os.Open(argument)
	if errFile == nil {
		defer file.Close()
		reader.Tables = owner.Tables.Beside(argument).Tables
		return reader.Read(file, argument)
	}
	inPlace := strings.Contains(argument, "$") || strings.HasSuffix(argument, "!") || strings.Contains(argument, "://") ||
		strings.HasPrefix(argument, "x") && strings.Contains(argument, "_") && !strings.Contains(argument, ".")
	if inPlace {
		if p, err := reader.Read(strings.NewReader(argument), ""); err == nil || scan().Exact(argument) == nil {
			return p, err
		}
	}
	owned := scan()
	if owned.Exact(argument) == nil && (!errors.Is(errFile, fs.ErrNotExist) || strings.ContainsRune(argument, os.PathSeparator)) {
		return nil, errFile
	}
	if e := owned.Lookup(argument); e != nil {
		return e.OpenFor(board)
	}
	err := owned.Unknown(argument)
	if strings.Contains(argument, ".") {
		err = fmt.Errorf("%w; %w", errFile, err)
	}
	return nil, err
}
