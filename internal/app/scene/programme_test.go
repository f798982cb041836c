package scene

import (
	"fmt"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/app/state"
	"lifepanel/internal/settings"
)

func TestWhenAPlaylistTakesThePanelBack(t *testing.T) {
	const never = -1
	takeOver := func(h *theatre) { h.load("3o!"); h.pass(time.Minute) }
	for name, c := range map[string]struct {
		act  func(*theatre)
		want time.Duration
	}{
		"playing":              {func(*theatre) {}, never},
		"taken over":           {takeOver, ResumeAfter - time.Minute},
		"played after a pause": {func(h *theatre) { takeOver(h); h.SetPaused(false) }, ResumeAfter},
		"paused":               {func(h *theatre) { takeOver(h); h.SetPaused(true) }, never},
		"cleared":              {(*theatre).Clear, ResumeAfter},
		"paused, new entry":    {func(h *theatre) { takeOver(h); h.SetPaused(true); h.Schedule("tour") }, ResumeAfter},
		"paused, same entry":   {func(h *theatre) { takeOver(h); h.SetPaused(true); h.Schedule("three") }, never},
		"an entry has played":  {func(h *theatre) { h.Schedule("tour"); h.pass(0); takeOver(h); h.SetPaused(true) }, never},
		"another is due":       {func(h *theatre) { h.Schedule("tour") }, 0},
		"under a menu":         {func(h *theatre) { takeOver(h); h.menu = true }, never},
		"under a message":      {func(h *theatre) { takeOver(h); h.say("hello") }, never},
		"without autopilot":    {func(h *theatre) { takeOver(h); h.choose(settings.Autopilot, "false") }, never},
		"a pattern on its way": {func(h *theatre) { takeOver(h); h.putOff(); h.choose(settings.Pattern, "acorn") }, never},
		"an entry is written": {func(h *theatre) {
			takeOver(h)
			h.SettingsChanged(Change{From: BasisOf(h.set), Asked: []settings.Key{"schedule"}})
		}, 0},
	} {
		h := newTheatre(t, three)
		c.act(h)
		left, resumes := h.Resumes()
		if !resumes {
			left = never
		}
		expect(t, name, left, c.want)
	}
}

func TestTheNextItemIsPreparedOnceAllIsCalm(t *testing.T) {
	for name, c := range map[string]struct {
		act  func(*theatre)
		want int
	}{
		"left alone":        {func(*theatre) {}, 1},
		"touched":           {(*theatre).Touched, 0},
		"a setting changed": {func(h *theatre) { h.choose(settings.Speed, "3") }, 0},
		"paused":            {func(h *theatre) { h.SetPaused(true) }, 0},
		"without autopilot": {func(h *theatre) { h.set.Life.Autopilot = false }, 0},
		"taken over":        {func(h *theatre) { h.current.Item = play.Item{}; h.SetPaused(false) }, 0},
	} {
		h := newTheatre(t, three)
		h.putOff()
		h.pass(calm / 2)
		c.act(h)
		h.pass(calm / 2)
		expect(t, name+": jobs", len(h.jobs), c.want)
		if h.finish(); c.want > 0 {
			h.pass(calm)
			h.Next()
			expect(t, "the next item, with no more work", fmt.Sprint(h.Run().Name, len(h.jobs)), "toad0")
		}
	}
}

func TestAnItemThatWasPreparedTooSoonIsNotPlayed(t *testing.T) {
	for name, change := range map[string]func(*theatre){
		"the schedule": func(h *theatre) { h.Schedule("tour") },
		"the library":  func(h *theatre) { h.SetLibrary(h.Maker.Library) },
		"a setting":    func(h *theatre) { h.choose(settings.Speed, "4") },
		"Undo":         func(h *theatre) { h.must(h.Undo()) },
	} {
		for _, done := range []bool{false, true} {
			h := newTheatre(t, three)
			h.choose(settings.Speed, "3")
			h.putOff()
			if h.pass(calm); done {
				h.finish()
			}
			change(h)
			h.finish()
			expect(t, "the item that is ready after "+name, h.programme.ready, nil)
		}
	}
}

func TestAPlaylistThatIsChosenOrEditedBeginsAtItsTop(t *testing.T) {
	for key, want := range map[settings.Key]string{
		settings.PlaylistKey: "blinker", settings.ItemsKey("three"): "blinker", settings.ItemsKey("other"): "toad", settings.Speed: "toad",
	} {
		h := newTheatre(t, three)
		h.Next()
		h.SettingsChanged(Change{From: BasisOf(h.set), Asked: []settings.Key{key}})
		expect(t, "on show after "+string(key), h.Run().Name, want)
	}
}

func TestASoupThatStandsInGivesWayWhenNobodyIsUsingIt(t *testing.T) {
	for name, c := range map[string]struct {
		items string
		act   func(*theatre)
		want  bool
	}{
		"a stand-in":   {"'nonesuch'", func(*theatre) {}, true},
		"paused":       {"'nonesuch'", func(h *theatre) { h.SetPaused(true) }, false},
		"under a menu": {"'nonesuch'", func(h *theatre) { h.menu = true }, false},
		"a real item":  {"'maze'", func(*theatre) {}, false},
	} {
		h := newTheatre(t, "playlist = 'one'\n[playlists.one]\nitems = ["+c.items+"]")
		run := h.Run()
		c.act(h)
		h.TimeChanged()
		expect(t, name+" gives way", h.Run() != run, c.want)
	}
}

func TestAnItemIgnoresTheOwnersRuleAndAgeLimit(t *testing.T) {
	h := newTheatre(t, "rule = 'seeds'\nmax_age = 3\nedges = 'wall'\n"+three)
	c := h.Run().Board.Config()
	expect(t, "an item of theirs", fmt.Sprint(c.Rule, c.MaxAge, c.Edges), "B3/S23 0 wall")
	r, err := h.Maker.detached(hastyWork).prepare(t.Context(), play.Request{Source: play.Pattern, Pattern: h.Maker.Library.Lookup("toad"), Item: play.Item{Curated: true}})
	h.must(err)
	expect(t, "the edges of a built-in one", r.Ready.Start.Config().Edges.String(), "wrap")
}

func TestARestartKeepsAnItemAndTheOwnersClaim(t *testing.T) {
	const config = "playlist = 'two'\n[playlists.two]\nitems = ['block', { pattern = 'toad', speed = 3, zoom = 2, for = '20s' }]"
	h := newTheatre(t, config)
	h.Next()
	again := recalled(t, config, h.memory(true))
	expect(t, "the item", fmt.Sprint(again.current.Item, again.Run().Look.Speed, again.Run().Look.Zoom), fmt.Sprint(h.current.Item, 3, h.Run().Look.Zoom))
	again.Next()
	expect(t, "the one after", again.Run().Name, "block")
	expect(t, "under another playlist", recalled(t, three, h.memory(true)).Run().Name, "blinker")
	h.load("3o!")
	left, _ := recalled(t, config, h.memory(true)).Resumes()
	expect(t, "the wait for an owner who took over", left, ResumeAfter)
}

func TestNextNamesAnItemThatIsTooShortToNameItself(t *testing.T) {
	h := newTheatre(t, "speed = 1\nplaylist = 'one'\n[playlists.one]\nitems = [{ rule = 'brians-brain', for = '1s' }]")
	expect(t, "captions at first", len(h.news), 0)
	h.Next()
	expect(t, "captions after Next", len(h.news), 1)
}

func TestANewEntryEndsAPauseOnceAndThatIsStored(t *testing.T) {
	h := newTheatre(t, three)
	h.SetPaused(true)
	h.Schedule("tour")
	expect(t, "the wake", h.in(h.Wake(true)), ResumeAfter)
	expect(t, "the wake of a dark panel", h.in(h.Wake(false)), -1)
	h.TakeChanged()
	h.pass(ResumeAfter)
	expect(t, "playlist, paused, stored", fmt.Sprintln(h.current.Playlist, h.Paused(), h.TakeChanged()), "tour false true\n")
	h.load("3o!")
	h.SetPaused(true)
	expect(t, "the wake in a later pause", h.in(h.Wake(true)), -1)
}

func TestARestartFindsItsPlaceAndOnlyAPauseKeepsAnOldItem(t *testing.T) {
	h := newTheatre(t, three)
	h.Next()
	expect(t, "after a power cut", recalled(t, three, h.memory(false)).Run().Name, "beacon")
	expect(t, "with the playlist gone", recalled(t, glider, h.memory(true)).Run().Name, "glider")
	h.load("3o!")
	m := h.memory(true)
	m.TakenOver = false
	left, _ := recalled(t, three, m).Resumes()
	expect(t, "the wait behind a run that the owner did not put in its place", left, 0)
}

func TestAStoredRunIsBelievedOnlyWhereItMakesSense(t *testing.T) {
	h := newTheatre(t, "world = '20x20'\n"+glider)
	for _, size := range [][2]int{{20, 30}, {30, 20}} {
		board, _ := engine.New(engine.Config{Width: size[0], Height: size[1], Rule: engine.Life()})
		m := h.memory(true)
		m.Run.Board, m.Run.Item.Speed = state.Encode(board), 1e9
		r := recalled(t, "world = '20x20'\n"+glider, m).Run()
		expect(t, "cells and speed", fmt.Sprint(r.Board.Population(), r.Look.Speed), "5 0")
	}
}
