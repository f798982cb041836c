// Package staging chooses the board on which a pattern or a soup is played, by
// looking ahead at what it does. Its functions share no state, and do a bounded
// amount of work, which is still too much for the daemon's loop.
package staging

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"strings"

	"lifepanel/engine"
	"lifepanel/patterns"
)

// MaxSide is the largest width and height of a world. Any pattern that needs no more can be played.
const MaxSide = 1024

// Options are the owner's choices.
type Options struct {
	// Config is the owner's board. Its rule and edges serve where a pattern names none.
	Config engine.Config
	// Auto gives each pattern the room that it needs, even if it fits the owner's board.
	Auto bool
	// KeepEdges says that the owner chose the edges, so they are not changed to suit a pattern that names none.
	KeepEdges bool
}

// Stage is a pattern that is ready to play.
type Stage struct {
	// Board is at generation 0. It can be larger or smaller than the owner's.
	Board *engine.Board
	// Tiled says that the board is the file's own wrapped grid, to be repeated across a larger panel.
	Tiled bool
	// Warning is a line for the owner if the pattern cannot run as its file asks.
	Warning string
	// Script is zero unless the pattern is from the library.
	Script Script
}

// world is a board and the place of a pattern on it.
type world struct {
	size  image.Point
	edges engine.Edges
	// box is centred on the board, and is in the coordinates of the pattern's cells.
	box image.Rectangle
}

// Place puts a pattern on the board that suits it. It fails if the pattern is
// larger than [MaxSide], has states that the rule lacks, or ctx ends.
func Place(ctx context.Context, p *patterns.Pattern, o Options) (Stage, error) {
	needs := p.Needs()
	if max(needs.X, needs.Y) > MaxSide {
		return Stage{}, fmt.Errorf("%s is %dx%d, and the largest world is %dx%[4]d: cut out a part of it, or run it with 'lifepanel sim'",
			cmp.Or(p.Name, "the pattern"), needs.X, needs.Y, MaxSide)
	}
	switch {
	case p.Rule != nil:
		o.Config.Rule = p.Rule
	case p.Cells.Height() > 1 && o.Config.Rule.Family().Scrolls():
		o.Config.Rule = engine.Life() // such a rule would read the bottom row alone
	}
	if p.Edges != nil {
		o.Config.Edges, o.Config.Shift, o.KeepEdges = *p.Edges, p.Shift, true
	}

	var stage Stage
	var w world
	var err error
	grid := ownGrid(p, sizeOf(o.Config))
	switch hasGrid := fits(needs, grid); {
	case hasGrid && max(grid.X, grid.Y) <= MaxSide:
		followed := o.Config.Rule.Family().Smooth() && fits(sizeOf(o.Config), grid) // by the camera, which a tiled board does without
		w, stage.Tiled = world{grid, o.Config.Edges, p.Box}, o.Config.Edges == engine.Wrap && !followed
	case hasGrid:
		stage.Warning = fmt.Sprintf("%s was made for a board of %dx%d, and runs on a smaller one: the largest world is %dx%[4]d",
			cmp.Or(p.Name, "the pattern"), grid.X, grid.Y, MaxSide)
		fallthrough
	default:
		if w, err = choose(ctx, p, o); err != nil {
			return Stage{}, err
		}
	}
	if stage.Board, err = w.place(p, o.Config); err != nil {
		return Stage{}, err
	}
	if len(p.Notes) > 0 {
		stage.Warning = strings.TrimSuffix(fmt.Sprintf("%s: %s; %s", cmp.Or(p.Name, "the pattern"), strings.Join(p.Notes, "; "), stage.Warning), "; ")
	}
	stage.Script = scriptFor(p, stage.Board)
	return stage, ctx.Err()
}

// ownGrid returns the size of the board that a file was made for, or zero. Where
// that is endless in one direction, as a tube is, the pattern gets room to grow.
func ownGrid(p *patterns.Pattern, owners image.Point) image.Point {
	grid, roomy := p.Board, atLeast(p.Needs().Add(image.Pt(4*growthMargin, 4*growthMargin)), owners)
	switch {
	case grid == image.Point{}:
	case grid.X == 0:
		grid.X = min(roomy.X, MaxSide)
	case grid.Y == 0:
		grid.Y = min(roomy.Y, MaxSide)
	}
	return grid
}

// place returns a new board with the pattern on it. Its size and edges are the world's.
func (w world) place(p *patterns.Pattern, config engine.Config) (*engine.Board, error) {
	config.Width, config.Height, config.Edges = w.size.X, w.size.Y, w.edges
	board, err := engine.New(config)
	if err != nil {
		return nil, err
	}
	boxed := *p
	boxed.Box = w.box
	if err := boxed.Place(board); err != nil {
		return nil, err
	}
	if config.Rule.Family().Scrolls() { // a saved history goes on only from the bottom row
		cells := board.Grid()
		live := cells.LiveBounds()
		board.Load(cells.Crop(live), live.Min.X, config.Height-live.Dy())
	}
	return board, nil
}

// choose returns the world for a pattern that has no grid of its own.
func choose(ctx context.Context, p *patterns.Pattern, o Options) (world, error) {
	owners := world{sizeOf(o.Config), o.Config.Edges, p.Box}
	asItIs := fits(p.Needs(), owners.size) && !o.Auto
	switch {
	case asItIs && (o.KeepEdges || p.Family != patterns.Unsorted || o.Config.Rule.Family().Scrolls()):
		return owners, nil
	case o.Config.Rule.Family().Scrolls():
		owners.size = atLeast(sizeOf(SoupWorld(o.Config)), p.Needs())
		return owners, nil
	case p.Family != patterns.Unsorted:
		return libraryWorld(p, o), nil
	}
	s, err := newSurvey(ctx, p, o.Config.Rule)
	if err != nil {
		return world{}, err
	}
	if fits(p.Needs(), owners.size) && (!o.Auto || s.period > 0) {
		if w, ok := s.edgesFor(p, owners, o); ok {
			return w, nil
		}
		// What comes to grief here in any case, as a methuselah does, is still worth watching.
		if asItIs && !s.repeatsFromStart() {
			return owners, nil
		}
	}
	w := s.room(p)
	w.size = atLeast(w.size, owners.size)
	if o.KeepEdges {
		w.edges = o.Config.Edges
	}
	return w, nil
}

// soupSide is the least side of a soup's world, in which something is nearly always going on.
const soupSide = 128

// SoupWorld returns the world for a soup when each run gets the room it needs.
// The config that it is given has the panel's size.
func SoupWorld(panel engine.Config) engine.Config {
	size, family := sizeOf(panel), panel.Rule.Family()
	switch preset, _ := engine.PresetOf(panel.Rule); {
	case family.Scrolls(): // more height would only be more history
		size.X = max(size.X, soupSide)
	case preset.Walls: // a kaleidoscope is best seen whole
	case family.StateKind() == engine.ColonyStates: // small enough for one colony to win
		size = atLeast(size.Mul(2), image.Pt(soupSide/4, soupSide/4))
	default:
		size = atLeast(size.Mul(2), image.Pt(soupSide, soupSide))
	}
	panel.Width, panel.Height = min(size.X, MaxSide), min(size.Y, MaxSide)
	return panel
}

func sizeOf(c engine.Config) image.Point { return image.Pt(c.Width, c.Height) }

func fits(size, in image.Point) bool { return size.X <= in.X && size.Y <= in.Y }

func atLeast(a, b image.Point) image.Point { return image.Pt(max(a.X, b.X), max(a.Y, b.Y)) }
