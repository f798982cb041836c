package scene

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/library"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
	"lifepanel/patterns"
)

const (
	random = settings.RandomPattern
	// drawingName is the name of cells that were changed by hand.
	drawingName = "drawing"
)

// Audience is the screens over the board.
type Audience interface {
	// Tell shows a toast at once.
	Tell(screen.Toast)
	// Notify shows a toast after those that are waiting, unless a screen has the controls.
	Notify(screen.Toast)
	// Busy reports whether a screen has the controls.
	Busy() bool
	Close()
}

// Director starts runs, and its parts end, preview and bring them back.
type Director struct {
	Maker     Maker
	Endings   Endings
	Previews  Previews
	Past      Past
	Messages  Messages
	Playlists Playlists
	Records   Records
	Audience  Audience
	Time      WallClock
	Runs      int64 // begun so far
	// Changed is set when there is something to store, and cleared by whoever stores it.
	Changed bool

	set     *settings.Settings
	player  *play.Player
	errands play.Errands // prepare the owner's next board
	// ruleAsked is set from a change of life.rule until the errands have dealt with it.
	ruleAsked bool
	paused    bool
	// shown is on the panel. It is the owner's too, unless a menu previews something else.
	shown, owners *show
}

// show is a run, why it plays, and how far its ending has come.
type show struct {
	Scene
	run *play.Run
	// unedited is nil unless the run has been drawn on.
	unedited *identity

	title   string  // if it differs from the run's name
	warning error   // that the pattern does not run as its file asks
	won     bool    // the last colony left has been announced
	told    bool    // so has the end, which a replay does not repeat
	saved   bool    // the drawing is in a file
	ending  *ending // nil until settled
}

// NewDirector returns a director that needs an Audience and a Time, and then Recall.
func NewDirector(player *play.Player, maker Maker, seed uint64) *Director {
	maker.random = rand.New(rand.NewPCG(seed, 2))
	d := &Director{Maker: maker, set: maker.Settings, player: player}
	d.Endings.d, d.Previews.d, d.Past.d, d.Messages.d = d, d, d, d
	d.Playlists = Playlists{d: d, seed: seed}
	return d
}

// SetBackground moves slow work off the loop. Until it is called, that is done at once.
func (d *Director) SetBackground(b play.Background) {
	d.errands.Background, d.Previews.errands.Background, d.Playlists.errands.Background = b, b, b
	d.player.SetBackground(b)
}

// Await acts, and calls done once any board that this asked for is on show, or has failed.
func (d *Director) Await(act func(), done func(error)) {
	var failure error
	waiting := 2
	over := func(err error) {
		failure = cmp.Or(failure, err)
		if waiting--; waiting == 0 {
			done(failure)
		}
	}
	d.errands.Await(func() { d.Previews.errands.Await(act, over) }, over)
}

// Stop ends all slow work.
func (d *Director) Stop() {
	d.errands.Cancel()
	d.Previews.errands.Cancel()
	d.Playlists.errands.Cancel()
	d.player.Stop()
}

// Paused reports whether the owner has stopped the generations.
func (d *Director) Paused() bool { return d.paused }

// SetPaused stops or starts them.
func (d *Director) SetPaused(paused bool) { d.paused, d.Changed = paused, true }

// Playing reports whether generations should pass while the panel is lit. A paused clock would soon be wrong, so it goes on.
func (d *Director) Playing() bool {
	return !d.paused || d.shown.traits().passing || d.shown.run.Performer != nil
}

// Drawn reports whether the board is just as the owner cleared or drew it, and so paused only for drawing on.
func (d *Director) Drawn() bool {
	return d.owners.run.Name == drawingName && d.owners.run.Board.Generation() == 0
}

// Studying reports whether the owner has cells that they drew, loaded or paused, and so would not want swapped for others.
func (d *Director) Studying() bool {
	s := d.owners
	return (s.traits().unsaved || d.paused) && s.run.Performer == nil && s.run.Board.Population() > 0
}

// Random reports whether a soup is on show.
func (d *Director) Random() bool { return d.shown.traits().random }

// Owners returns the owner's run, whatever a menu shows in its place.
func (d *Director) Owners() *play.Run { return d.owners.run }

// Pattern returns the live cells of the owner's board, with their rule and
// edges. A board that the panel alone would not give again names its size too.
func (d *Director) Pattern() *patterns.Pattern {
	r, panel := d.owners.run, &d.set.Panel
	return play.PatternOf(r.Name, r.Board, r.Framing.Grid || r.Board.Width() > panel.Width || r.Board.Height() > panel.Height)
}

// Rule returns the rule on show, or the one that is about to be.
func (d *Director) Rule() engine.Rule {
	if d.ruleAsked && d.errands.Busy() {
		return d.set.Life.Rule
	}
	return d.shown.run.Board.Rule()
}

// Title returns what the run on show is called on the panel.
func (d *Director) Title() string { return cmp.Or(d.shown.title, d.shown.run.Name) }

// do starts to prepare the owner's next board.
func (d *Director) do(job play.Job) {
	d.Past.heading = nil
	d.errands.Do(job)
}

// begin puts a run on show, with its clock at 0 and its future unknown.
func (d *Director) begin(s *show) {
	if l, ok := s.Scene.(*listed); ok && l.Clock && s.run.Performer == nil { // an old face, which Undo or Previous has found
		if l.list != d.Playlists.Name() || !beginClock(d, l) {
			d.beginSoup()
		}
		return
	}
	d.Runs++
	if !s.traits().passing {
		d.errands.Cancel()
		d.Past.noteRun(s)
		d.Playlists.noteBegun(s)
		d.owners = s
		d.player.Picture.TurnPalette(&d.set.Life, d.Maker.random)
	}
	d.shown = s
	d.player.Show(s.run)
	d.player.Foresee()
}

// Interrupt closes a menu that previews something, so that the owner's run can be changed from outside.
func (d *Director) Interrupt() {
	if d.shown != d.owners {
		d.Audience.Close()
	}
}

// Adopt plays a board as if it were the soup that the settings had asked for.
func (d *Director) Adopt(start *engine.Board) { d.begin(soupShow(soup{}, start)) }

// AdoptInstead is Adopt in place of a soup that has only just begun, and that Previous must pass over.
func (d *Director) AdoptInstead(start *engine.Board) {
	runs := slices.Clone(d.Past.runs)
	d.Adopt(start)
	d.Past.runs = runs
}

func soupShow(s Scene, start *engine.Board) *show {
	return &show{Scene: s, run: play.NewRun(play.Opening{Name: random, Start: start})}
}

func (d *Director) beginSoup() { d.Adopt(d.Maker.bestSoup()) }

// beginPattern prepares a pattern and stages it. If that fails it says why, and calls otherwise unless that is nil.
func (d *Director) beginPattern(s Scene, open opener, config engine.Config, otherwise func()) {
	prepare := d.Maker.preparer(s, open, config)
	d.do(func(ctx context.Context) func() error {
		next, err := prepare(ctx)
		return func() error {
			if err != nil {
				d.Audience.Tell(screen.Warn("Pattern", err.Error(), "Bad file"))
				if otherwise != nil {
					otherwise()
				}
				return err
			}
			d.Interrupt()
			d.begin(next)
			d.player.Stage()
			d.Changed = d.Changed || s.traits().kept
			return nil
		}
	})
}

// beginChosen starts what life.pattern names. A soup stands in for a pattern that is gone or cannot be played.
func (d *Director) beginChosen() {
	if e, err := d.Maker.Chosen(); e != nil && err == nil {
		d.beginPattern(pattern{}, e.OpenFor, d.Maker.Config(), d.beginSoup)
	} else {
		d.beginSoup()
	}
}

// replay plays the run again from its start.
func (d *Director) replay() {
	s := d.shown
	d.begin(&show{Scene: s.Scene, run: play.NewRun(s.run.Opening), title: s.title, warning: s.warning, told: s.told, won: s.won})
	if !s.traits().random {
		d.player.Stage()
	}
}

// Restart is the owner asking for the run again. It waits for a rule or pattern that
// is on its way, since the settings already name that.
func (d *Director) Restart() {
	if d.Past.travelling() {
		d.errands.Cancel()
	}
	d.errands.Afterwards(func() {
		d.Past.remember(nil)
		d.replay()
	})
}

// Load puts a pattern of the owner's on show.
func (d *Director) Load(p *patterns.Pattern) error {
	if err := d.Maker.checkSize(p.Name, p.Needs()); err != nil {
		return err
	}
	d.Interrupt()
	d.Past.rememberReplaced(nil)
	d.beginPattern(drawing{}, ready(p), d.Maker.Config(), nil)
	return nil
}

// Edit changes the cells by hand, and makes them the start of a run of the
// owner's own. If it continues the last edit, one Undo takes back both.
func (d *Director) Edit(continues bool, change func(*engine.Board)) {
	d.Interrupt()
	d.errands.Cancel()
	if !continues {
		d.Past.remember(nil)
	}
	next := &show{Scene: drawing{}, run: d.shown.run, unedited: d.shown.beforeEdit()}
	if next.run.Name != drawingName {
		d.Past.noteRun(next)
	}
	d.shown, d.owners, d.Changed = next, next, true
	d.player.Edit(drawingName, change)
}

// Clear gives the owner an empty board, of their own size and under the rule on show, and pauses.
func (d *Director) Clear() {
	d.Interrupt()
	d.Past.rememberReplaced(nil)
	config, own := d.shown.run.Board.Config(), d.Maker.soupConfig(d.Rule())
	if config.Width == own.Width && config.Height == own.Height && d.shown.run.Framing == (play.Framing{}) {
		d.Edit(true, (*engine.Board).Clear)
	} else {
		config.Width, config.Height = own.Width, own.Height
		d.begin(&show{Scene: drawing{}, run: play.NewRun(play.Opening{Name: drawingName, Start: d.Maker.newBoard(config)})})
	}
	d.SetPaused(true)
}

// SetLibrary follows a change in the owner's patterns folder.
// A soup that stood in for a missing pattern gives way to it.
func (d *Director) SetLibrary(l *library.Library) {
	before, _ := d.Maker.Chosen()
	d.Maker.Library, d.Maker.checked = l, nil
	d.Playlists.retry()
	if e, err := d.Maker.Chosen(); before != nil || e == nil || err != nil {
		return
	}
	if d.Interrupt(); d.Random() && !d.paused {
		d.beginChosen()
	}
}

// Renamed follows a pattern's change of name.
func (d *Director) Renamed(old, now string) {
	if s := d.owners; s.run.Name == old && !s.traits().unsaved {
		s.run.Name, s.title = now, ""
	}
	d.Changed = true
}

// DirectSearch keeps the search on the soup that will be wanted next, and only while one will be.
func (d *Director) DirectSearch(running bool) {
	share := 0
	if running && d.set.Life.Autopilot && d.Playlists.Name() != settings.TourPlaylist && d.Random() {
		share = d.set.Autopilot.CPU
	}
	d.Maker.seek(share, running)
}
