package scene

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/app/state"
	"lifepanel/internal/library"
	"lifepanel/internal/settings"
	"lifepanel/patterns"
)

func sceneWith(id int64, start *engine.Board) *scene {
	return &scene{id: id, run: play.NewRun(play.Opening{Start: start})}
}

func TestRunsThatEndByThemselvesDoNotCrowdOutUndo(t *testing.T) {
	var h history
	for id := range int64(100) {
		if s := sceneWith(id, boardOf(8, "life", 3)); id < 50 {
			h.note(moment{scene: s})
		} else {
			h.noteLeft(s)
			h.noteLeft(s)
		}
	}
	expect(t, "moments", len(h), mostUndos+mostRuns)
	expect(t, "the oldest change", h[0].scene.id, 50-mostUndos)
	expect(t, "the oldest run", h[mostUndos].scene.id, 100-mostRuns)
	m, _ := h.undo()
	expect(t, "what Undo takes", m.scene.id, 49)
}

func TestLargeBoardsLeaveTheHistoryButTheirSettingsStay(t *testing.T) {
	start := boardOf(1024, "life", 3)
	room := historyBytes / play.Weight(start)
	for shared, want := range map[bool]int{true: room - 1, false: room / 2} {
		var h history
		for id := range int64(room + 1) {
			if !shared {
				start = start.Clone()
			}
			h.note(moment{scene: sceneWith(id, start), revert: func() {}})
		}
		expect(t, "boards", len(h.scenes()), want)
		expect(t, "steps of Undo", len(h), room+1)
	}
	var h history
	h.note(moment{scene: sceneWith(1, boardOf(2600, "life", 3))})
	expect(t, "a board that is too large, but the newest", len(h.scenes()), 1)
}

func TestOneTurnOfTheKnobIsOneStep(t *testing.T) {
	var h history
	now := time.Unix(1e9, 0)
	for i, click := range []struct {
		key    settings.Key
		turned bool
		after  time.Duration
		steps  int
	}{
		{settings.Speed, true, 0, 1}, {settings.Speed, true, 2, 1}, {settings.Speed, true, 2, 1}, {settings.Speed, true, 3, 2},
		{settings.Palette, true, 0, 3}, {settings.Palette, false, 0, 4}, {settings.Palette, true, 0, 5},
	} {
		now = now.Add(click.after * time.Second)
		h.noteSetting(moment{keys: []settings.Key{click.key}, revert: func() {}}, click.turned, now)
		expect(t, fmt.Sprint("steps after click ", i), len(h), click.steps)
	}
}

func TestUndoBringsBackTheLookAndThePause(t *testing.T) {
	h := newTheatre(t, "playlist = 'one'\n[playlists.one]\nitems = [{ pattern = 'toad', speed = 3, zoom = 2, palette = 'fire' }]")
	look := func() string {
		life := h.player.Settings().Life
		return fmt.Sprint(life.Speed, " ", life.Palette.Name)
	}
	h.choose(settings.Speed, "7")
	expect(t, "the look at a chosen speed", look(), "7 fire")
	h.choose(settings.Palette, "ocean")
	expect(t, "the look in chosen colours", look(), "7 ocean")
	h.must(h.Asides.Glances.Begin())
	h.must(h.Undo())
	h.must(h.Undo())
	expect(t, "the look after Undo, with nothing over it", look(), "3 fire")
	h.Run().Played = time.Second
	h.Clear()
	h.must(h.Undo())
	expect(t, "paused", h.Paused(), false)
	expect(t, "the time that it has played", h.Run().Played, 0)
}

func TestUndoIsNotUndoneByAnEditOfTheConfig(t *testing.T) {
	h := newTheatre(t, glider)
	h.load("3o!")
	h.set.Life.Pattern = "toad"
	h.current.taken.Basis = BasisOf(h.set)
	h.must(h.Undo())
	expect(t, "on show", h.Run().Name, "glider")
}

func TestASeriesOfUndoFilesOneDrawing(t *testing.T) {
	h := newTheatre(t, glider)
	for x := range 4 {
		h.dot(x)
	}
	last := state.Encode(h.Run().Start)
	for range 3 {
		h.must(h.Undo())
	}
	expect(t, "only the last is filed", slices.Equal(h.Recent.waiting, []state.Board{last}), true)
}

func TestADrawingOvertakesWhatWasOnItsWay(t *testing.T) {
	h := newTheatre(t, three)
	h.putOff()
	h.choose(settings.Pattern, "acorn")
	h.Edit(true, func(b *engine.Board) { b.Set(0, 0, 1) })
	h.finish()
	expect(t, "on show", fmt.Sprint(h.Run().Name, h.Run().Board.Population(), h.Listed()), "drawing4 false")
	h.must(h.Previous())
	expect(t, "before it", h.Run().Name, "blinker")
}

func TestPreviousInAPlaylist(t *testing.T) {
	h := newTheatre(t, three)
	back := func() string {
		h.must(h.Previous())
		return h.Run().Name
	}
	h.Next()
	first := h.history.scenes()[0].run.Start
	expect(t, "the item before", back(), "blinker")
	expect(t, "its cells are those that were seen", h.Run().Start, first)
	expect(t, "and then, in the list's order", back()+back(), "beacontoad")

	h = newTheatre(t, glider+"[playlists.three]\nitems = ['blinker', 'toad', 'beacon']")
	h.choose(settings.PlaylistKey, "three")
	expect(t, "before the first item", back(), "beacon")
	h.choose(settings.PlaylistKey, "none")
	expect(t, "an item whose playlist has ended", back(), "beacon")
	expect(t, "it is the owner's now", h.Listed(), false)
}

func TestDrawingsThatWaitForTheCardAreBounded(t *testing.T) {
	r := Recent{now: time.Now}
	for cells := range library.MostRecent + 3 {
		r.add(boardOf(24, "life", cells))
		r.add(boardOf(24, "life", cells))
	}
	oldest, _ := r.waiting[0].Decode()
	expect(t, "small drawings", len(r.waiting), library.MostRecent)
	expect(t, "the cells of the oldest", oldest.Population(), 3)
	large := boardOf(1024, "life", 0)
	for seed := range uint64(34) {
		large.Soup(seed, 50)
		r.add(large)
	}
	expect(t, "large drawings", len(r.waiting), unfiledBytes/state.Encode(large).Size())
}

func TestACardThatRefusesIsTriedAgain(t *testing.T) {
	h, tries, fault := newTheatre(t, glider), 0, errors.New("full")
	h.putOff()
	h.Recent.File = func(*patterns.Pattern) error { tries++; return fault }
	for cells := 1; cells <= 2; cells++ {
		h.Recent.add(boardOf(8, "life", cells))
		expect(t, "the wake while it is tried", h.in(h.Recent.wake()), -1)
		h.finish()
		expect(t, "tries, with one for each new drawing", tries, cells)
	}
	expect(t, "the wake", h.in(h.Recent.wake()), retryFiling)
	h.TakeChanged()
	fault = nil
	h.pass(retryFiling)
	h.finish()
	expect(t, "what is left", fmt.Sprint(len(h.Recent.waiting), h.Recent.warning(), h.in(h.Recent.wake())), "0 <nil> -1ns")
	expect(t, "that is stored", h.TakeChanged(), true)
}

func TestUndoOfASettingReachesASceneThatBeganSince(t *testing.T) {
	h := newTheatre(t, glider)
	h.choose(settings.Density, "5")
	h.play(h.sceneOf(h.Maker.soup()))
	sparse := h.Run()
	h.must(h.Undo())
	expect(t, "a new soup, at the old density", h.Run() != sparse && h.current.taken.Density == 35, true)
}

func TestEachDrawingIsASceneOfItsOwnForPrevious(t *testing.T) {
	h := newTheatre(t, glider)
	h.choose(settings.Pattern, "toad")
	h.Edit(true, func(b *engine.Board) { b.Set(0, 0, 1) })
	h.Clear()
	var seen []string
	for range 3 {
		h.must(h.Previous())
		seen = append(seen, h.Run().Name)
	}
	expect(t, "the runs before", fmt.Sprint(seen), "[drawing toad glider]")
}

func TestARuleOnItsWayReachesTheDrawingThatOvertookIt(t *testing.T) {
	h := newTheatre(t, glider)
	h.putOff()
	h.choose(settings.Rule, "seeds")
	h.dot(0)
	expect(t, "the rule, with no wait", h.Run().Board.Rule().String(), "B2/S")
}
