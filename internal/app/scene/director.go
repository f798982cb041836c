package scene

import (
	"math/rand/v2"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/library"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
	"lifepanel/patterns"
)

const random = settings.RandomPattern

// Audience is the screens over the board.
type Audience interface {
	// Notify shows a toast after those that are waiting, unless a screen has the controls.
	Notify(screen.Toast)
	// Busy reports whether a screen has the controls.
	Busy() bool
	Close()
}

// Director starts and ends runs.
type Director struct {
	Maker    Maker
	Records  Records
	Audience Audience
	Runs     int64 // begun so far
	// Changed is set when there is something to store, and cleared by whoever stores it.
	Changed bool

	set    *settings.Settings
	player *play.Player
	paused bool
	// shown is on the panel. It is the owner's too, unless a menu previews something else.
	shown, owners *show
	stop          int // the tour's next stop
}

// show is a run, why it plays, and how far its ending has come.
type show struct {
	Scene
	run    *play.Run
	won    bool    // the last colony left has been announced
	ending *ending // nil until settled
}

// NewDirector returns a director that needs an Audience, and then Recall.
func NewDirector(player *play.Player, maker Maker, seed uint64) *Director {
	maker.random = rand.New(rand.NewPCG(seed, 2))
	return &Director{Maker: maker, set: maker.Settings, player: player}
}

// Paused reports whether the owner has stopped the generations.
func (d *Director) Paused() bool { return d.paused }

// SetPaused stops or starts them.
func (d *Director) SetPaused(paused bool) { d.paused, d.Changed = paused, true }

// Playing reports whether generations should pass while the panel is lit.
func (d *Director) Playing() bool { return !d.paused || d.shown.traits().passing }

// Random reports whether a soup is on show.
func (d *Director) Random() bool { return d.shown.traits().random }

// Owners returns the owner's run, whatever a menu shows in its place.
func (d *Director) Owners() *play.Run { return d.owners.run }

// begin puts a run on show, with its clock at 0 and its future unknown.
func (d *Director) begin(s Scene, r *play.Run) {
	d.Runs++
	d.shown = &show{Scene: s, run: r}
	if !s.traits().passing {
		d.owners = d.shown
	}
	d.player.Show(r)
	d.player.Foresee()
}

// Preview shows a run until EndPreview.
func (d *Director) Preview(r *play.Run) { d.begin(preview{}, r) }

// EndPreview gives the owner's run back.
func (d *Director) EndPreview() {
	if d.shown == d.owners {
		return
	}
	d.shown = d.owners
	d.player.Show(d.shown.run)
	if d.shown.run.Outlook == nil {
		d.player.Foresee()
	}
}

// Interrupt closes a menu that previews something, so that the owner's run can be changed from outside.
func (d *Director) Interrupt() {
	if d.shown != d.owners {
		d.Audience.Close()
	}
}

// Adopt plays a run as if it were the soup that the settings had asked for.
func (d *Director) Adopt(r *play.Run) { d.begin(soup{}, r) }

func (d *Director) beginSoup() { d.Adopt(play.NewRun(random, d.Maker.bestSoup())) }

func (d *Director) beginPattern(s Scene, p *patterns.Pattern) error {
	board, err := d.Maker.Place(p, d.Maker.Config())
	if err == nil {
		d.begin(s, play.NewRun(p.Name, board))
	}
	return err
}

// beginChosen starts what life.pattern names. A soup stands in for a pattern that is gone or too large.
func (d *Director) beginChosen() {
	if name := d.set.Life.Pattern; name != random {
		if p, err := d.Maker.Find(name); err == nil && d.beginPattern(pattern{}, p) == nil {
			return
		}
	}
	d.beginSoup()
}

func (d *Director) moveOn() { d.tourOr(d.beginChosen) }

func (d *Director) tourOr(otherwise func()) {
	if d.set.Life.Tour {
		d.nextStop()
	} else {
		otherwise()
	}
}

// keepSize goes on with the run as it is, if the panel can still show it.
func (d *Director) keepSize(r *play.Run) {
	if d.Maker.FitsPanel(r.Board.Width(), r.Board.Height()) {
		d.begin(d.shown.Scene, r)
	} else {
		d.beginChosen()
	}
}

// Restart plays the run again from its start.
func (d *Director) Restart() {
	d.begin(d.shown.Scene, play.NewRun(d.shown.run.Name, d.shown.run.Start))
}

// Load puts a pattern of the owner's on show.
func (d *Director) Load(p *patterns.Pattern) error {
	if err := d.Maker.Fits(p); err != nil {
		return err
	}
	d.Interrupt()
	d.Changed = true
	return d.beginPattern(drawing{}, p)
}

// Edit changes the cells by hand, and makes them the start of a run of the owner's own.
func (d *Director) Edit(change func(*engine.Board)) {
	d.Interrupt()
	board := d.shown.run.Board
	change(board)
	board.SetGeneration(0)
	d.owners = &show{Scene: drawing{}, run: &play.Run{Name: "drawing", Start: board.Clone(), Board: board}}
	d.shown, d.Changed = d.owners, true
	d.player.Edited(d.shown.run)
	d.player.Foresee()
}

// SetLibrary follows a change in the owner's patterns folder.
// A soup that stood in for a missing pattern gives way to it.
func (d *Director) SetLibrary(l *library.Library) {
	_, missing := d.Maker.Find(d.set.Life.Pattern)
	d.Maker.Library = l
	if _, err := d.Maker.Find(d.set.Life.Pattern); missing == nil || err != nil {
		return
	}
	if d.Interrupt(); d.Random() {
		d.beginChosen()
		d.Changed = true
	}
}

// Title returns what the run on show is called on the panel.
func (d *Director) Title() string {
	name := d.shown.run.Name
	if p, err := d.Maker.Library.Find(name); err == nil && (d.shown.Scene == pattern{} || d.shown.traits().passing) {
		return Title(p)
	}
	return name
}

// DirectSearch keeps the search on the soup that will be wanted next, and only while one will be.
func (d *Director) DirectSearch(running bool) {
	share := 0
	if running && d.set.Life.Autopilot && !d.set.Life.Tour && d.Random() {
		share = d.set.Autopilot.CPU
	}
	d.Maker.seek(share, running)
}

// Wake returns when a running run next needs Steer, or zero.
func (d *Director) Wake() (wake time.Time) {
	onRunClock := func(at time.Duration) time.Time { return d.player.Now().Add(max(at-d.shown.run.Played, 0)) }
	if e := d.shown.ending; e != nil && e.notices != nil {
		wake = onRunClock(e.noticeAt)
	}
	if next, at := d.successor(); next != nil {
		wake = play.Earliest(wake, onRunClock(at))
	}
	return wake
}
