package scene

import (
	"cmp"
	"context"
	"slices"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/app/playlist"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
)

const (
	// ResumeAfter is how long a playlist leaves the panel to an owner who has taken over, from their last touch.
	ResumeAfter = 10 * time.Minute
	// calm is how long the controls and settings must be left alone before the next item is prepared.
	calm = 2 * time.Second
	// itemWork is what the search for an item's soup may cost, as StepCost counts, for each percent of autopilot.cpu
	// up to mostShare. That is well within the share of a Pi Zero during the shortest scene. Someone who waits gets hastyWork.
	itemWork, mostShare, hastyWork = 1 << 21, 10, 1 << 23
)

// programme knows which playlist is in force and how far it has come, and prepares its next item in good time.
type programme struct {
	set *settings.Settings
	// trial is the playlist of the command line, and scheduled that of the schedule. Each may be "".
	trial, scheduled string
	// newEntry says that the schedule has changed the playlist, and that it has not played since.
	newEntry  bool
	lastTouch time.Time // zero if the playlist need not wait for the owner

	places  map[string]int // of the next item in each playlist
	shuffle uint64
	variety playlist.Variety

	job        play.Errands
	ready      *play.Request // the next item, or nil
	lastChange time.Time     // an item that was prepared before this is out of date
}

// name returns the playlist in force, which may be settings.NoPlaylist.
func (p *programme) name() string { return cmp.Or(p.trial, p.scheduled, p.set.Life.Playlist) }

func (p *programme) wanted() bool { return p.name() != settings.NoPlaylist }

func (p *programme) touched(now time.Time) { p.lastTouch, p.lastChange = now, now }

// discard drops the item that has been prepared.
func (p *programme) discard(now time.Time) {
	p.job.Cancel()
	p.ready, p.lastChange = nil, now
}

// settingsChanged returns itsItems if the playlist on show has been edited. One that is edited or chosen begins at its top.
func (p *programme) settingsChanged(c Change, playing string, now time.Time) (edited aspects) {
	p.discard(now)
	if chosen := BasisOf(p.set).Playlist; chosen != c.From.Playlist || slices.Contains(c.Asked, settings.PlaylistKey) {
		p.trial = ""
		delete(p.places, chosen)
	}
	if slices.ContainsFunc(c.Asked, settings.Key.InSchedule) {
		p.lastTouch = time.Time{} // an entry that has just been written shows at once
	}
	if playing == p.name() && playing != settings.FavouritesPlaylist && slices.Contains(c.Asked, settings.ItemsKey(playing)) {
		delete(p.places, playing)
		return itsItems
	}
	return 0
}

// adopt makes an earlier scene the owner's own if its playlist is no longer in force, so that it stays.
func (p *programme) adopt(s *scene) *scene {
	if s.Playlist != p.name() {
		s.Item = play.Item{}
	}
	return s
}

// begun is told of every scene that comes on show, since Undo and Previous bring items back too.
func (p *programme) begun(s *scene, now time.Time) {
	p.discard(now)
	if s.listed() {
		p.places[s.Playlist] = s.After
	}
	if s.Playlist == p.name() || !s.listed() && !p.wanted() {
		p.newEntry = false
	}
}

// preparer makes the first item that can be played after the one whose After is given, or before it. Failing all, a soup stands in.
func (p *programme) preparer(m *Maker, work int64, r play.Request, now time.Time) preparer {
	clockProblem, m := m.clockProblem(), m.detached(work)
	source := m.source()
	source.Variety, source.Now, source.Shuffle, source.ClockProblem = p.variety, now, p.shuffle, clockProblem
	place, step := r.After, 1
	if r.Backwards {
		place, step = r.After-2, -1
	}
	return func(ctx context.Context) (play.Request, error) {
		const mostFailures = 100
		standIn, failures := play.Request{Rule: m.Settings.Life.Rule, Item: play.Item{Playlist: r.Playlist}}, 0
		for item := range source.Next(r.Playlist, place, step) {
			if prepared, err := m.prepare(ctx, item); err == nil {
				return prepared, nil
			}
			if standIn.After, failures = item.After, failures+1; failures == mostFailures || ctx.Err() != nil {
				break
			}
		}
		return m.prepare(ctx, standIn)
	}
}

// Playlist returns the playlist in force, which may be settings.NoPlaylist, and whether the owner has taken over from it.
func (d *Director) Playlist() (name string, waiting bool) {
	return d.programme.name(), d.programme.wanted() && !d.current.listed()
}

// Schedule sets the playlist that the schedule asks for, or "" if it asks for none.
func (d *Director) Schedule(name string) {
	p := &d.programme
	before := p.name()
	if p.scheduled = name; p.name() != before {
		p.newEntry = d.current != nil
		p.discard(d.player.Now())
	}
}

// onward asks for the next item of the playlist in force, or with none for what the settings name.
func (d *Director) onward() play.Request {
	if p := &d.programme; p.wanted() {
		return play.Request{Source: play.Next, Item: play.Item{Playlist: p.name(), After: p.places[p.name()], Unasked: true}}
	}
	return d.Maker.chosen()
}

// opening is onward for a fresh start, with no wait for a title.
func (d *Director) opening() *scene {
	s := d.sceneOf(d.onward())
	if s.Quick = true; s.Source == play.Pattern {
		// A rule or edges written beside the pattern, and unlike the defaults, are meant for it.
		s.taken.Rule, s.taken.Edges = engine.Life().String(), engine.Wrap
	}
	return s
}

// Resumes returns how soon a playlist that is waiting takes the panel again, and false if it does not as things are.
func (d *Director) Resumes() (time.Duration, bool) {
	at, due := d.playlistDue()
	return max(at.Sub(d.player.Now()), 0), due && d.programme.wanted()
}

// playlistDue returns when the current scene must make way for the playlist in force, or for there being none.
// A pause holds a playlist up, but not a new entry of the schedule.
func (d *Director) playlistDue() (time.Time, bool) {
	p, s := &d.programme, d.current
	switch {
	case !d.set.Life.Autopilot || d.audience.Busy() || d.job.Busy() || d.Interludes.Covering():
	case s.Playlist == p.name() || !s.listed() && !p.wanted():
	case s.listed() && !d.paused:
		return d.player.Now(), true
	case !d.paused || d.Drawn() || p.newEntry:
		return p.lastTouch.Add(ResumeAfter), true
	}
	return time.Time{}, false
}

func (d *Director) steerPlaylist() {
	p, now := &d.programme, d.player.Now()
	if at, ok := d.playlistDue(); ok && !now.Before(at) {
		d.paused, d.Changed = false, d.Changed || d.paused
		d.play(d.sceneOf(d.onward()))
	}
	if d.current.Playlist == p.name() && d.set.Life.Autopilot && !d.paused && p.ready == nil && !p.job.Busy() && !d.job.Busy() && now.Sub(p.lastChange) >= calm {
		prepare := p.preparer(&d.Maker, itemWork*int64(min(d.set.Autopilot.CPU, mostShare)), d.onward(), now)
		p.job.Do(func(ctx context.Context) func() {
			next, err := prepare(ctx)
			return func() {
				if p.lastChange = d.player.Now(); err == nil { // or else it is tried again
					p.ready = &next
				}
			}
		})
	}
}

// retryPlaylist takes up something that the playlist depends on. If a soup stands in for it, it gets another chance.
func (d *Director) retryPlaylist() {
	d.Maker.warnings = nil
	d.programme.discard(d.player.Now())
	if s := d.current; s.listed() && s.Source == play.Soup && s.Caption == (screen.Text{}) && !d.paused && !d.audience.Busy() && !d.job.Busy() {
		d.play(d.sceneOf(d.onward()))
	}
}

// TimeChanged takes up the owner setting the time, or a change of zone or of the clock's settings.
func (d *Director) TimeChanged() {
	if g, ok := d.current.run.Performer.(*growth); ok {
		g.due = time.Time{}
	}
	d.retryPlaylist()
}

// introduce shows the caption of an item that has just begun. Unless the owner asked for it, a scene of variety must earn one.
func (d *Director) introduce(s *scene, asked bool) {
	if s != d.current || s.Caption == (screen.Text{}) {
		return
	}
	caption, length := screen.Toast{Text: s.Caption}, s.timeLimit(d.set)
	reading := d.player.Picture.ReadingTime(&caption)
	waits := s.Source == play.Pattern || s.Curated && !s.Unasked // its first generations matter
	if s.Unasked {
		d.programme.variety.Played(s.Request, s.run.Start.Rule(), d.player.Now(), length)
	}
	switch {
	case d.Interludes.Covering(), !asked && !waits && length > 0 && reading > length:
		return
	case asked || !s.Unasked:
		d.audience.Notify(caption)
	// A soup of Life needs no name, and a short scene must not pass under its own.
	case s.Source == play.Soup && s.Rule == engine.Life(), 5*reading > length, !d.notices.mention(caption):
		return
	}
	if waits {
		d.player.WaitForTitle()
	}
}
