package scene

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/app/playlist"
	"lifepanel/internal/app/state"
	"lifepanel/internal/render/palette"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
)

const (
	// ResumeAfter is how long a playlist leaves the panel to an owner who has taken over, from their last touch.
	ResumeAfter = 10 * time.Minute
	// settle is how long the controls and settings must be left alone before the next stop is prepared.
	settle = 2 * time.Second
	// stopWork is what the search for a stop's soup may cost, in cell updates, for each percent of autopilot.cpu
	// up to mostShare. That is well within the share of a Pi Zero during the shortest scene. Someone who waits gets hastyWork.
	stopWork, mostShare, hastyWork = 1 << 21, 10, 1 << 22
)

// Playlists plays the playlist in force, gives way to the owner, and takes the panel back.
type Playlists struct {
	d *Director
	// Trial is the playlist of the command line. It wins until the owner chooses another.
	Trial     string
	scheduled string

	on               *listed // the last stop to begin
	place, tourPlace int     // of the next stop. The tour goes on where it left off.
	seed             uint64  // of a shuffle
	variety          playlist.Variety

	errands play.Errands // prepare the next stop while this one plays
	ready   *show
	stirred time.Time // when a touch or a change last made that worthless
	touched time.Time // when the owner last did something; zero if the playlist need not wait for them
}

// Name returns the playlist in force, which may be settings.NoPlaylist.
func (p *Playlists) Name() string { return cmp.Or(p.Trial, p.scheduled, p.d.set.Life.Playing) }

func (p *Playlists) wanted() bool { return p.Name() != settings.NoPlaylist }

func (p *Playlists) playing() bool { return p.d.owners != nil && p.d.owners.traits().listed }

// Waiting reports whether the owner has taken over from a playlist.
func (p *Playlists) Waiting() bool { return p.wanted() && !p.playing() }

// Schedule sets the playlist that the schedule asks for, or "" if it asks for none.
func (p *Playlists) Schedule(name string) {
	if name != p.scheduled {
		p.scheduled = name
		p.discard()
	}
}

// discard drops the stop that has been prepared.
func (p *Playlists) discard() {
	p.errands.Cancel()
	p.ready, p.stirred = nil, p.d.player.Now()
}

// due returns when the run on show must make way for the playlist in force, or for there being none.
func (p *Playlists) due() (time.Time, bool) {
	d, now := p.d, p.d.player.Now()
	switch s := d.owners; {
	case !d.set.Life.Autopilot || d.paused || d.Audience.Busy() || d.errands.Busy() || d.shown != s:
	case p.playing():
		return now, p.on.list != p.Name()
	case p.wanted() && (s.run.Name != drawingName || s.saved || s.run.Start.Population() == 0):
		return p.touched.Add(ResumeAfter), true
	}
	return time.Time{}, false
}

// Steer is due whenever time has passed with the panel lit, and when Wake says.
func (p *Playlists) Steer() {
	d, now := p.d, p.d.player.Now()
	if at, ok := p.due(); ok && !now.Before(at) {
		if d.owners.traits().unsaved {
			d.Past.rememberReplaced(nil)
		}
		p.restart()
	}
	if p.playing() && !p.on.Clock && p.on.list == p.Name() && d.set.Life.Autopilot &&
		p.ready == nil && !p.errands.Busy() && !d.errands.Busy() && now.Sub(p.stirred) >= settle {
		prepare := p.preparer(stopWork*int64(min(d.set.Autopilot.CPU, mostShare)), true)
		p.errands.Do(func(ctx context.Context) func() error {
			next, err := prepare(ctx)
			return func() error {
				p.ready = next
				return err
			}
		})
	}
}

// Wake returns when the playlist resumes, or zero.
func (p *Playlists) Wake() time.Time {
	at, ok := p.due()
	if now := p.d.player.Now(); ok && at.Before(now) {
		return now
	} else if !ok {
		return time.Time{}
	}
	return at
}

// restart goes on with the playlist in force, or with what the settings name if there is none.
func (p *Playlists) restart() {
	p.discard()
	p.next()
}

// begin is restart for a playlist that the owner has chosen. It plays even if the pause was for drawing.
func (p *Playlists) begin() {
	p.d.paused = p.d.paused && !p.d.Drawn()
	p.restart()
}

func (p *Playlists) cursor() *int {
	if p.Name() == settings.TourPlaylist {
		return &p.tourPlace
	}
	if p.on == nil || p.on.list != p.Name() {
		p.place = 0
	}
	return &p.place
}

// preparer makes the next stop. Unless clock is set, it passes over the clock.
func (p *Playlists) preparer(work int64, clock bool) preparer {
	d, name, place, seed := p.d, p.Name(), *p.cursor(), p.seed
	m, source := d.Maker.stopMaker(name, work), d.Maker.source()
	source.Settings = &m.set
	if name == settings.VarietyPlaylist {
		stops := p.variety.Choices(source, d.player.Now(), d.Maker.random)
		return func(ctx context.Context) (*show, error) { return m.first(ctx, slices.Values(stops), false) }
	}
	return func(ctx context.Context) (*show, error) {
		return m.first(ctx, source.List(name).From(place, 1, seed), clock)
	}
}

// next plays the next stop, or what the settings name if no playlist is in force.
func (p *Playlists) next() {
	switch next := p.ready; {
	case !p.wanted():
		p.d.beginChosen()
	case next != nil && next.Scene.(*listed).list == p.Name():
		p.show(next)
	default:
		p.hurry(true)
	}
}

func (p *Playlists) hurry(clock bool) {
	p.discard()
	p.load(p.preparer(hastyWork, clock))
}

func (p *Playlists) load(prepare preparer) {
	p.d.do(func(ctx context.Context) func() error {
		next, err := prepare(ctx)
		return func() error {
			if err == nil {
				p.show(next)
			}
			return err
		}
	})
}

func (p *Playlists) show(next *show) {
	d, l := p.d, next.Scene.(*listed)
	d.Interrupt()
	if l.list != p.Name() { // the schedule has moved on meanwhile
		p.restart()
		return
	}
	// The card still has the run that the owner took over with.
	d.Changed = d.Changed || !p.playing() && !p.touched.IsZero()
	p.touched = time.Time{}
	if l.Clock {
		if p.enter(l); !beginClock(d, l) {
			p.hurry(false)
		}
		return
	}
	d.begin(next)
	switch {
	case l.standIn:
	case l.Unasked:
		title, length, rule := screen.Toast{Text: l.Title}, l.timeLimit(d, next.run), next.run.Start.Rule()
		p.variety.Played(l.Stop, rule, d.player.Now(), length)
		// A soup of Life needs no name, and a short scene must not pass under its own.
		plain := l.Pattern == nil && rule == engine.Life()
		if !plain && 5*d.player.Picture.ReadingTime(&title) <= length && d.Endings.mention(title) {
			p.stage()
		}
	default:
		p.introduce()
	}
}

// introduce shows the title of the stop that has just begun.
func (p *Playlists) introduce() {
	p.d.Audience.Notify(screen.Toast{Text: p.on.Title})
	p.stage()
}

// stage makes that stop wait for its title, if its first generations matter.
func (p *Playlists) stage() {
	if l := p.on; l.Pattern != nil && !l.Fleet || l.list == settings.ExperimentsPlaylist {
		p.d.player.Stage()
	}
}

// noteBegun is told of every run that becomes the owner's, since Undo and Previous bring stops back too.
func (p *Playlists) noteBegun(s *show) {
	if l, ok := s.Scene.(*listed); ok && l.list == p.Name() {
		p.enter(l)
	} else if ok {
		s.Scene = replay{} // of a playlist that is over
	}
}

func (p *Playlists) enter(l *listed) {
	p.discard()
	p.on = l
	if l.After != 0 || l.list != settings.TourPlaylist { // the first release stored the tour's place apart from its stop
		*p.cursor() = l.After
	}
}

// retry gives the playlist another chance if a soup stands in for it.
func (p *Playlists) retry() {
	if p.discard(); p.playing() && p.on.standIn && !p.d.paused && !p.d.Audience.Busy() {
		p.next()
	}
}

// Next is the owner asking for the next stop. With no playlist it is a new soup, or life.pattern again.
func (p *Playlists) Next() {
	p.skip()
	p.d.errands.Afterwards(func() {
		if p.playing() && p.on.Unasked { // whose title would otherwise have to be earned
			p.introduce()
		}
	})
}

func (p *Playlists) skip() {
	p.d.Interrupt()
	p.d.Past.rememberReplaced(nil)
	p.d.paused = p.d.paused && !p.d.Drawn()
	p.next()
}

// stepBack plays the stop before this one, and reports whether the playlist has an order to go back in.
func (p *Playlists) stepBack() bool {
	if !p.playing() || p.on.list != p.Name() || p.on.list == settings.VarietyPlaylist {
		return false
	}
	p.d.Interrupt()
	p.d.Past.rememberReplaced(nil)
	p.discard()
	m, source, place, seed := p.d.Maker.stopMaker(p.on.list, hastyWork), p.d.Maker.source(), p.on.After-2, p.seed
	source.Settings = &m.set
	p.load(func(ctx context.Context) (*show, error) {
		return m.first(ctx, source.List(m.list).From(place, -1, seed), true)
	})
	return true
}

// follows reports whether a change of settings calls for the playlist in force to begin, or the one on show to end.
func (p *Playlists) follows(old, now state.Basis, c Change) (begins, ends bool) {
	p.discard()
	chosen := old.Playlist != now.Playlist || old.Tour != now.Tour || slices.Contains(c.Asked, settings.PlaylistKey)
	if chosen && !c.atStart {
		p.Trial = ""
	}
	edited := p.playing() && p.Name() != settings.FavouritesPlaylist && slices.Contains(c.Asked, settings.ItemsKey(p.Name()))
	if edited {
		p.place = 0
	}
	if slices.ContainsFunc(c.Asked, settings.Key.InSchedule) {
		p.touched = time.Time{} // an entry that has just been written shows at once
	}
	if !p.wanted() {
		return false, p.playing()
	}
	// A choice that the schedule overrules changes nothing for now.
	return edited || chosen && p.Name() == p.d.set.Life.Playing, false
}

// recall takes up the stored run, which may be nil. It returns nil if the run must make way for the playlist in force.
func (p *Playlists) recall(s *show, m state.Memory) *show {
	if p.tourPlace = max(m.TourStop, 0); s == nil {
		return nil
	}
	switch l, ok := s.Scene.(*listed); {
	case ok && l.list != p.Name() && (!m.Paused || p.Trial != ""):
		return nil
	case !ok && p.Trial == "" && (m.TakenOver || m.Run.Basis.Tour):
		p.touched = p.d.player.Now()
	}
	return s
}

// startTrial plays the command line's playlist over any run that was stored, which Undo brings back.
func (p *Playlists) startTrial() {
	if p.Trial == "" {
		return
	}
	if p.d.paused = false; !p.playing() {
		p.skip()
	}
}

// Saved says that the owner's drawing is now in a file, so that a playlist may resume over it.
func (p *Playlists) Saved() { p.d.owners.saved = true }

// Favourite returns the item that plays what is on show again, and false for cells that are in no file.
func (p *Playlists) Favourite() (item settings.Item, ok bool) {
	d, r, set := p.d, p.d.owners.run, p.d.player.Settings()
	item.Look = settings.Look{Speed: math.Round(set.Life.Speed*100) / 100, World: r.Look.World, Zoom: r.Look.Zoom}
	// It uses none of the owner's names, or the removal of one would make the whole list invalid.
	if shown := d.player.Picture.DayPalette(); slices.ContainsFunc(palette.Builtin(), shown.Equal) {
		item.Look.Palette = &shown
	}
	rule := r.Board.Rule()
	switch e := d.Maker.Library.Exact(r.Name); {
	case p.playing() && p.on.Clock:
		return settings.Item{Name: settings.ClockPlaylist}, true
	case d.owners.traits().unsaved:
		return item, false
	case e != nil && r.Name != random:
		if item.Pattern = e.Name; e.Ready() == nil || e.Ready().Rule == rule {
			return item, true
		}
	}
	preset, _ := engine.PresetOf(rule)
	item.Rule = cmp.Or(preset.Name, rule.String())
	_, err := d.set.ParseRule(item.Rule)
	return item, err == nil
}
