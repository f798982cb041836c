package scene

import (
	"cmp"
	"math/rand/v2"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/app/state"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
	"lifepanel/patterns"
)

// Audience is the screens over the board.
type Audience interface {
	// Tell shows a toast at once.
	Tell(screen.Toast)
	// Notify shows news of the run after the toasts that are waiting, unless a screen has the controls.
	Notify(screen.Toast)
	// DropNews takes away what Notify was given.
	DropNews()
	// Busy reports whether a screen has the controls.
	Busy() bool
	Close()
}

// Director keeps what is on show in step with what is wanted. It alone changes its parts, and none of them knows of it.
type Director struct {
	Maker      Maker
	Interludes Interludes
	Asides     Asides
	Recent     Recent
	Records    Records
	Runs       int64 // begun so far
	// Changed is set when there is something to store.
	Changed bool

	set      *settings.Settings
	player   *play.Player
	audience Audience

	programme programme
	history   history
	notices   notices
	waiters   waiters

	current *scene // the owner's, which is on the panel unless an interlude covers it
	paused  bool
	scenes  int64 // the last id that was given out

	// What is wanted and not yet on show, besides any setting that the current scene has not taken up.
	wanted *scene
	jump   *jump
	// job works towards that, under the settings in aim.
	job play.Errands
	aim state.Basis
}

// NewDirector returns a director that needs Recall before anything else.
// A trial playlist, unless it is "", plays until the owner chooses another.
func NewDirector(player *play.Player, audience Audience, maker Maker, trial string, seed uint64) *Director {
	maker.random = rand.New(rand.NewPCG(seed, 2))
	d := &Director{
		Maker: maker, Interludes: Interludes{player: player}, Recent: Recent{now: player.Now}, set: maker.Settings, player: player, audience: audience,
		programme: programme{set: maker.Settings, trial: trial, shuffle: seed, places: map[string]int{}},
		notices:   notices{set: maker.Settings, player: player, audience: audience},
	}
	d.Asides = newAsides(asideParts{&d.Interludes, &d.Maker, audience})
	return d
}

// TakeChanged reports, once, that there is something to store.
func (d *Director) TakeChanged() bool {
	changed := d.Asides.Timer.takeChanged() || d.Changed || d.Recent.filed
	d.Changed, d.Recent.filed = false, false
	return changed
}

// SetBackground moves slow work off the loop. Until it is called, that is done at once.
func (d *Director) SetBackground(b play.Background) {
	for _, e := range d.errands() {
		e.Background = b
	}
	d.player.SetBackground(b)
	d.Recent.started = true
}

// Stop ends all slow work.
func (d *Director) Stop() {
	for _, e := range d.errands() {
		e.Cancel()
	}
	d.player.Stop()
	d.waiters.release(nil, true)
}

func (d *Director) errands() []*play.Errands {
	return []*play.Errands{&d.job, &d.Interludes.job, &d.programme.job, &d.Recent.job}
}

// Steer is due whenever time has passed, and when Wake says. Running says that generations pass, and lit that the panel is.
func (d *Director) Steer(running, lit bool) {
	d.Recent.send()
	d.notices.earn()
	if d.Interludes.steer(); !d.Interludes.Covering() {
		d.steerEnding(running)
	}
	if lit {
		d.steerPlaylist()
	}
	d.releaseIfIdle()
}

// Wake returns when Steer is next needed, or zero.
func (d *Director) Wake(lit bool) time.Time {
	wake, now := d.Recent.wake(), d.player.Now()
	if at, ok := d.playlistDue(); ok && lit {
		wake = play.Earliest(wake, now.Add(max(at.Sub(now), 0)))
	}
	if d.player.Moving() && !d.Interludes.Covering() {
		wake = play.Earliest(wake, d.endingWake())
	}
	return wake
}

// Touched says that the owner has just done something, whose result nothing may hold up or crowd out.
func (d *Director) Touched() {
	d.notices.touched()
	d.programme.touched(d.player.Now())
	if d.jump != nil && d.jump.long() {
		d.dropJump()
		d.reconcile()
	}
}

// DirectSearch keeps the search on the soup that will be wanted next, and only while one will be.
func (d *Director) DirectSearch(running bool) {
	share := 0
	if running && d.set.Life.Autopilot && d.current.soup() && !d.Interludes.Covering() {
		share = d.set.Autopilot.CPU
	}
	d.Maker.seek(share, running)
}

// Paused reports whether the owner has stopped the generations.
func (d *Director) Paused() bool { return d.paused }

// SetPaused stops or starts them.
func (d *Director) SetPaused(paused bool) {
	d.paused, d.Changed = paused, true
	d.programme.lastTouch = d.player.Now()
}

// Playing reports whether generations should pass while the panel is lit. A paused clock would soon be wrong, so it goes on.
func (d *Director) Playing() bool {
	return !d.paused || d.Interludes.Covering() || d.current.run.Performer != nil
}

// Drawn reports whether the board is just as the owner cleared or drew it, so that any pause is only for drawing on.
func (d *Director) Drawn() bool {
	return d.current != nil && d.current.source() == play.Drawing && d.current.run.Board.Generation() == 0
}

// Studying reports whether the owner has cells that they drew, loaded or paused, and so would not want swapped for others.
func (d *Director) Studying() bool {
	s := d.current
	return (kinds[s.source()].owners || d.paused) && s.run.Performer == nil && s.run.Board.Population() > 0
}

// Random reports whether the owner's run is one of a series of soups.
func (d *Director) Random() bool { return d.current.soup() }

// Run returns the owner's run, whatever an interlude shows over it.
func (d *Director) Run() *play.Run { return d.current.run }

// Pattern returns the live cells of the owner's board, with their rule and
// edges. A board that the panel alone would not give again names its size too.
func (d *Director) Pattern() *patterns.Pattern {
	r, panel := d.current.run, &d.set.Panel
	return play.PatternOf(r.Name, r.Board, r.Framing.Grid || r.Board.Width() > panel.Width || r.Board.Height() > panel.Height)
}

// Rule returns the rule on the panel, or the one that is about to be.
func (d *Director) Rule() engine.Rule {
	if d.job.Busy() && d.current.taken.lacks(BasisOf(d.set))&itsRule != 0 {
		return d.set.Life.Rule
	}
	return d.player.Run.Board.Rule()
}

// Listed reports whether a playlist has the panel, or is about to.
func (d *Director) Listed() bool { return cmp.Or(d.wanted, d.current).listed() }

// Title returns what the owner's scene is called.
func (d *Director) Title() string { return titleOf(d.current.source(), &d.current.run.Opening, d.set) }

// titleOf names a pattern, or the rule of a soup. Creatures keep their name for as long as their cells are smooth.
func titleOf(source play.Source, o *play.Opening, set *settings.Settings) string {
	switch {
	case o.Name == settings.RandomPattern, source == play.Soup && !o.Start.Rule().Family().Smooth():
		return set.RuleTitle(o.Start.Rule())
	case source == play.Fleet:
		return cmp.Or(o.Title, o.Name) + " fleet"
	}
	return cmp.Or(o.Title, o.Name)
}
