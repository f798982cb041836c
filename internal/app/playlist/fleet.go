package playlist

import (
	"image"
	"math/rand/v2"

	"lifepanel/engine"
	"lifepanel/patterns"
)

// Fleet returns ships like the given one, in loose ranks on a wrapped grid that covers a window of cells.
// They all fly the same way, with room between them, and so never meet.
func Fleet(ship *patterns.Pattern, window image.Point, random *rand.Rand) (*patterns.Pattern, error) {
	// Needs is the smallest wrapped board on which the ship clears itself. Ranks that are out of line need more.
	const gap = 3
	cells, needs := ship.Cells, ship.Needs()
	berth := image.Pt(max(needs.X+1, cells.Width()+gap), max(needs.Y+1, cells.Height()+gap))
	count := func(window, berth int) int { return max((window+berth-1)/berth, 2) }
	columns, rows := count(window.X, berth.X), count(window.Y, berth.Y)
	size := image.Pt(columns*berth.X, rows*berth.Y)
	grid, err := engine.NewGrid(size.X, size.Y)
	if err != nil {
		return nil, err
	}
	const crowd = 16 // ships; a larger fleet looks less like wallpaper with gaps in it
	for column := range columns {
		lead := random.IntN(berth.Y)
		for row := range rows {
			if columns*rows > crowd && random.IntN(3) == 0 {
				continue
			}
			for y := range cells.Height() {
				for x, state := range cells.Row(y) {
					grid.Set(column*berth.X+x, (lead+row*berth.Y+y)%size.Y, state)
				}
			}
		}
	}
	if random.IntN(2) == 0 {
		grid = grid.Mirrored()
	}
	return &patterns.Pattern{Name: ship.Name, Title: ship.Title, Cells: grid, Rule: ship.Rule, Edges: new(engine.Wrap), Board: size}, nil
}
