package patterns

import (
	"fmt"
	"image"

	"lifepanel/engine"
)

// maxCoordinate bounds positions in a file, so that sums and differences of them fit 32 bits.
const maxCoordinate = 1_000_000_000

var errTooLarge = fmt.Errorf("the pattern is larger than the limit of %dx%d cells: cut out the part you want in Golly and save that",
	engine.MaxSide, engine.MaxSide)

// plot reports a run of live cells that starts at a point and goes right.
type plot func(at image.Point, length int, s engine.State) error

// A scanner plots the live cells of a file in one format. It is run more than once.
type scanner func(plot) error

func runAt(at image.Point, length int) image.Rectangle {
	return image.Rectangle{at, at.Add(image.Pt(length, 1))}
}

// within leaves out the cells that lie outside an area.
func (scan scanner) within(area image.Rectangle) scanner {
	return func(plot plot) error {
		return scan(func(at image.Point, length int, s engine.State) error {
			if run := runAt(at, length).Intersect(area); !run.Empty() {
				return plot(run.Min, run.Dx(), s)
			}
			return nil
		})
	}
}

// measure sets p.bounds and p.plotted.
func (p *parser) measure(scan scanner) error {
	p.bounds, p.plotted = image.Rectangle{}, 0
	return scan(func(at image.Point, length int, _ engine.State) error {
		p.bounds = p.bounds.Union(runAt(at, length))
		p.plotted += length
		if p.bounds.Dx() > engine.MaxSide || p.bounds.Dy() > engine.MaxSide {
			return errTooLarge
		}
		return nil
	})
}

// draw sets p.Cells to what scan plots. It measures first, so that memory is
// taken only for cells that are there and within the limit. In a grid of the
// file's own, they lie in the middle.
func (p *parser) draw(scan scanner) error {
	if err := p.measure(scan); err != nil {
		return err
	}
	return p.fill(scan, p.middle())
}

// middle returns the position of the file's origin that centres the measured cells as [Pattern.Place] does.
func (p *parser) middle() image.Point {
	return p.Board.Sub(p.bounds.Size()).Div(2).Sub(p.Board.Div(2)).Sub(p.bounds.Min)
}

// fill sets p.Cells to the cells that have been measured. If the file has a grid of
// its own, its origin is at a position of Golly's, and what lies outside is cut off.
func (p *parser) fill(scan scanner, position image.Point) (err error) {
	grid := p.gridFrom(position)
	if !p.bounds.Empty() && !p.bounds.Overlaps(grid) {
		p.note("the file puts all its cells outside its own grid, so they were moved to the middle")
		grid = p.gridFrom(p.middle())
	}
	if whole := p.bounds.Size(); !p.bounds.In(grid) {
		scan = scan.within(grid)
		if err := p.measure(scan); err != nil {
			return err
		}
		p.note("the pattern (%dx%d) reaches past the file's own grid (%s), and the cells outside were cut off: enlarge the grid to keep them",
			whole.X, whole.Y, p.gollyGrid())
	}
	if p.keepPlace(grid); p.measuring {
		return nil
	}
	if p.Cells, err = engine.NewGrid(max(p.bounds.Dx(), 1), max(p.bounds.Dy(), 1)); err != nil {
		return err
	}
	return scan(func(at image.Point, length int, s engine.State) error {
		at = at.Sub(p.bounds.Min)
		run := p.Cells.Row(at.Y)[at.X:][:length]
		for i := range run {
			run[i] = s
		}
		return nil
	})
}
