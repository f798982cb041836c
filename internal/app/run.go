package app

import (
	"fmt"
	"image"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/autopilot"
	"lifepanel/internal/settings"
	"lifepanel/patterns"
)

// randomPattern is the value of life.pattern that asks for soups.
const randomPattern = "random"

// historyLength is how many populations the graph can show.
const historyLength = 128

// origin is where a run came from, which decides what follows it. The values are stored in the state file.
type origin string

const (
	fromSoup    origin = "soup"
	fromLibrary origin = "pattern"
	fromOwner   origin = "drawn" // or loaded from a file
	fromRecords origin = "record"
	fromTour    origin = "tour"
)

// run is one board from its start to its end.
type run struct {
	origin origin
	name   string
	start  *engine.Board
	board  *engine.Board
	// altered is set when the rule changed on the way, so that start does not lead to board.
	altered bool

	won     bool          // the last colony left has been announced
	played  time.Duration // time on show, without pauses
	history []int
	outlook *autopilot.Outlook // nil until foreseen
	ending  *ending            // nil until settled
}

func newRun(from origin, name string, start *engine.Board) *run {
	return &run{origin: from, name: name, start: start, board: start.Clone()}
}

// begin puts a run on show, with its clock at 0 and its future unknown.
func (a *App) begin(r *run) {
	a.counts.runs++
	a.show(r)
	a.foresee()
}

func (a *App) show(r *run) {
	a.run = r
	a.restyle()
	a.view.renderer.Begin(a.now, r.board)
	a.pace.going = false // the first generation gets its full time
}

func (a *App) foresee() {
	r := a.run
	r.outlook, r.ending, r.played = nil, nil, 0
	if r.altered {
		a.pilot.Foresee(r.board)
	} else {
		a.pilot.Foresee(r.start)
	}
}

// step makes one generation, which will stand for that long; 0 means until further notice.
func (a *App) step(interval time.Duration) {
	r := a.run
	if len(r.history) == 2*historyLength {
		r.history = append(r.history[:0], r.history[historyLength:]...)
	}
	r.history = append(r.history, r.board.Population())
	r.board.Step()
	a.view.renderer.Stepped(a.now, r.board, interval)
	a.view.stepped = true
}

// boardConfig returns the owner's choices for soups.
func (a *App) boardConfig() engine.Config {
	life := a.set.Life
	return engine.Config{
		Width: max(a.set.Panel.Width/life.Zoom, 1), Height: max(a.set.Panel.Height/life.Zoom, 1),
		Rule: life.Rule, Edges: life.Edges, MaxAge: life.MaxAge,
	}
}

// zoomFor returns the owner's zoom, or less for a board that was made for less.
func (a *App) zoomFor(board engine.Config) int {
	zoom := a.set.Life.Zoom
	for zoom > 1 && (board.Width*zoom > a.set.Panel.Width || board.Height*zoom > a.set.Panel.Height) {
		zoom /= 2
	}
	return zoom
}

func (a *App) fitsPanel(width, height int) bool {
	return width <= a.set.Panel.Width && height <= a.set.Panel.Height
}

func (a *App) newBoard(config engine.Config) *engine.Board {
	config.Seed = a.random.Uint64()
	board, err := engine.New(config)
	if err != nil {
		panic(fmt.Sprintf("settings let through an impossible board: %v", err))
	}
	return board
}

// goal returns the start that shows the rule well, with the walls that some rules need unless the owner has chosen edges.
func (a *App) goal(config engine.Config) autopilot.Goal {
	preset, _ := engine.PresetOf(config.Rule)
	if preset.Walls && a.isDefault(settings.Edges) {
		config.Edges = engine.Wall
	}
	return autopilot.Goal{Config: config, Density: a.set.Life.Density, Start: preset.Start, Symmetric: a.plan.symmetric}
}

// plainSoup returns a soup that no search has vetted.
func (a *App) plainSoup(config engine.Config) *engine.Board {
	goal := a.goal(config)
	board := a.newBoard(goal.Config)
	board.Begin(goal.Start, a.random.Uint64(), goal.Density)
	return board
}

// beginSoup starts the best soup that the search has so far.
func (a *App) beginSoup() {
	config := a.boardConfig()
	board := a.pilot.Take(a.goal(config))
	if board == nil {
		board = a.plainSoup(config)
	}
	a.chooseSymmetry()
	a.begin(newRun(fromSoup, randomPattern, board))
}

// placed returns a board with the pattern on it, under the rule and edges that the pattern needs.
func (a *App) placed(p *patterns.Pattern, config engine.Config) (*engine.Board, error) {
	switch {
	case p.Rule != nil:
		config.Rule = p.Rule
	case p.Cells.Height() > 1 && config.Rule.Family().Scrolls():
		config.Rule = engine.Life() // such a rule would read the bottom row alone
	}
	if p.Edges != nil {
		config.Edges = *p.Edges
	}
	board := a.newBoard(config)
	if err := p.Place(board); err != nil {
		return nil, err
	}
	if config.Rule.Family().Scrolls() { // a saved history goes on only from the bottom row
		cells := board.Grid()
		live := cells.LiveBounds()
		board.Load(cells.Crop(live), live.Min.X, config.Height-live.Dy())
	}
	return board, nil
}

// Room returns the size of the board that the next run will have.
func (a *App) Room() image.Point {
	config := a.boardConfig()
	return image.Pt(config.Width, config.Height)
}

func (a *App) fits(p *patterns.Pattern) error {
	room := a.Room()
	return p.Fits(room.X, room.Y)
}

// findPattern returns the pattern of that name, if there is one and it fits.
func (a *App) findPattern(name string) (*patterns.Pattern, error) {
	p, err := a.library.Find(name)
	if err != nil {
		return nil, err
	}
	return p, a.fits(p)
}

func (a *App) beginPattern(from origin, p *patterns.Pattern) error {
	board, err := a.placed(p, a.boardConfig())
	if err == nil {
		a.begin(newRun(from, p.Name, board))
	}
	return err
}

// beginChosen starts what life.pattern names. A soup stands in for a pattern that is gone or too large.
func (a *App) beginChosen() {
	if name := a.set.Life.Pattern; name != randomPattern {
		if p, err := a.findPattern(name); err == nil && a.beginPattern(fromLibrary, p) == nil {
			return
		}
	}
	a.beginSoup()
}

// restart plays the run again from its start.
func (a *App) restart() { a.begin(newRun(a.run.origin, a.run.name, a.run.start)) }

// alter carries the cells on under another rule, other edges or another age limit.
func (a *App) alter(config engine.Config) {
	r := a.run
	old := r.board.Config()
	if config == old {
		return
	}
	start, startErr := r.start.With(config)
	board, boardErr := r.board.With(config)
	if startErr != nil || boardErr != nil {
		a.beginSoup()
		return
	}
	r.start, r.board, r.altered = start, board, board.Generation() > 0
	a.foresee()
	a.view.renderer.Edited(a.now, board)
}

// edited makes the cells as they are now the start of a run of the owner's own.
func (a *App) edited() {
	board := a.run.board
	board.SetGeneration(0)
	a.run = &run{origin: fromOwner, name: "drawing", start: board.Clone(), board: board}
	a.foresee()
	a.view.renderer.Edited(a.now, board)
	a.remember()
}

// refit moves the run to a board of the size that the settings now give.
func (a *App) refit() {
	r := a.run
	switch r.origin {
	case fromTour:
		a.nextStop()
		return
	case fromOwner:
		if p := patternOf(r.name, r.start); a.fits(p) == nil && a.beginPattern(fromOwner, p) == nil {
			return
		}
		fallthrough // better at its old size than lost
	case fromRecords:
		if a.fitsPanel(r.board.Width(), r.board.Height()) {
			a.begin(r)
			return
		}
	}
	a.beginChosen()
}

// Pattern returns the live cells on show, with their rule and edges.
func (a *App) Pattern() *patterns.Pattern { return patternOf(a.run.name, a.run.board) }

func patternOf(name string, board *engine.Board) *patterns.Pattern {
	cells, edges := board.Grid(), board.Config().Edges
	live := cells.LiveBounds()
	p := &patterns.Pattern{Name: name, Cells: cells.Crop(live), Rule: board.Rule(), Edges: &edges}
	if edges != engine.Wrap { // the distance to an edge is part of the future
		p.Box = image.Rect(0, 0, board.Width(), board.Height()).Sub(live.Min)
	}
	return p
}
