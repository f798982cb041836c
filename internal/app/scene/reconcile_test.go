package scene

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/library"
	"lifepanel/internal/render/viewport"
	"lifepanel/internal/settings"
	"lifepanel/patterns"
)

func TestWhichSettingsReplaceWhichScenes(t *testing.T) {
	scenes := []func(*theatre){
		func(*theatre) {}, // a soup
		func(h *theatre) { h.choose(settings.Pattern, "toad") },
		func(h *theatre) { h.load("3o!") },
		func(h *theatre) { h.choose(settings.PlaylistKey, "three") },
	}
	for setting, want := range map[[2]string]string{
		{"life.density", "20"}:    "random32 same same same ",
		{"life.zoom", "2"}:        "random16 toad16 mine16 toad16 ",
		{"life.zoom", "0.5"}:      "random64 toad64 mine64 toad64 ",
		{"life.max_age", "9"}:     "same same same same ",
		{"life.playlist", "none"}: "same same same random32 ",
	} {
		got := ""
		for _, begin := range scenes {
			h := newTheatre(t, "[playlists.three]\nitems = ['blinker', 'toad']")
			begin(h)
			run := h.Run()
			if h.choose(settings.Key(setting[0]), setting[1]); h.Run() == run {
				got += "same "
			} else {
				got += fmt.Sprint(h.Run().Name, h.Run().Board.Width(), " ")
			}
			if setting[0] == "life.max_age" {
				expect(t, "the age limit", h.Run().Board.Config().MaxAge, 9)
			}
		}
		expect(t, fmt.Sprint("after ", setting), got, want)
	}
}

func TestAskingAgainForTheSameValueOverrulesAPattern(t *testing.T) {
	h := newTheatre(t, "")
	laws := func() string { return fmt.Sprint(h.Run().Board.Rule(), " ", h.Run().Board.Config().Edges) }
	h.load("x = 3, y = 1, rule = B36/S23:P20,10\n3o!")
	h.choose(settings.Rule, "life")
	expect(t, "after the rule", laws(), "B3/S23 wall")
	h.choose(settings.Edges, "wrap")
	expect(t, "after the edges", laws(), "B3/S23 wrap")
	h.choose(settings.Zoom, "2")
	expect(t, "the width of its own grid", h.Run().Board.Width(), 20)
	h.choose(settings.Pattern, "random")
	expect(t, "after the pattern", h.Random(), true)
}

func TestAPauseWhileARuleIsTriedKeepsTheCells(t *testing.T) {
	for paused, want := range map[bool]string{true: "glider", false: "random"} {
		h := newTheatre(t, glider)
		h.putOff()
		h.choose(settings.Rule, "highlife")
		h.SetPaused(paused)
		h.finish()
		expect(t, "on show", fmt.Sprint(h.Run().Name, h.Run().Board.Rule()), want+"B36/S23")
	}
}

func TestAnOverruledLookKeepsTheRest(t *testing.T) {
	look := settings.Look{Speed: 3, Tempo: 2, Zoom: &settings.ZoomLevel{}}
	speed := []settings.Key{settings.Speed}
	expect(t, "after a turn", overruled(look, Change{Asked: speed, Turned: true}), settings.Look{Tempo: 2, Zoom: look.Zoom})
	expect(t, "after a named speed", overruled(look, Change{Asked: speed}), settings.Look{Zoom: look.Zoom})
	expect(t, "after a zoom", overruled(look, Change{Asked: []settings.Key{settings.Zoom}}), settings.Look{Speed: 3, Tempo: 2})
}

func TestOnlyAStandInGivesWayToANewLibrary(t *testing.T) {
	for _, config := range []string{"", glider, "pattern = 'nonesuch'"} {
		h := newTheatre(t, config)
		h.play(h.sceneOf(h.Maker.soup()))
		run := h.Run()
		h.SetLibrary(h.Maker.Library)
		expect(t, "the soup with "+config, h.Run(), run)
	}
}

func TestJumpsAddUpOrReplaceEachOther(t *testing.T) {
	h, arrivals := newTheatre(t, glider), 0
	arrived := func() { arrivals++ }
	h.putOff()
	var answer error
	h.Await(func() { h.Step(5, arrived) }, func(err error) { answer = err })
	h.must(h.Goto(40, arrived))
	expect(t, "the answer to a jump that Goto replaces", answer, errOvertaken)
	h.Step(2, arrived)
	h.TakeChanged()
	h.finish()
	expect(t, "generation, arrivals, paused, stored", fmt.Sprint(h.Run().Board.Generation(), arrivals, h.Paused(), h.TakeChanged()), "42 1 true true")
	h.Step(1, arrived)
	h.Step(0, arrived)
	expect(t, "one step needs no job", fmt.Sprint(h.Run().Board.Generation(), len(h.jobs)), "43 0")
	for generations, want := range map[int64]int64{longestTurn: longestTurn, longestTurn + 1: 0} {
		before := h.Run().Board.Generation()
		h.Step(generations, arrived)
		h.Touched()
		h.finish()
		expect(t, "how far a jump gets after a touch", h.Run().Board.Generation()-before, want)
	}
	h.choose(settings.Rule, "highlife")
	h = recalled(t, glider, h.memory(true))
	h.Step(-1, arrived)
	expect(t, "what a step before the past is told", fmt.Sprint(h.told), "[Too far]")
}

func TestABadFileIsReportedAndTheRunGoesOn(t *testing.T) {
	h := newTheatre(t, glider)
	run := h.Run()
	h.load("x = 3, y = 1\n3C!")
	expect(t, "told", fmt.Sprint(h.told, h.Run() == run), "[Bad file] true")
	h.putOff()
	var opened *patterns.Pattern
	h.Await(func() { h.Open(h.Maker.Library.Lookup("toad"), func(p *patterns.Pattern) { opened = p }) }, func(err error) {
		h.must(err)
		h.told = []string{opened.Name}
	})
	h.finish()
	expect(t, "the stamp that a client waited for", fmt.Sprint(h.told), "[toad]")
	for size, fits := range map[image.Point]bool{{9, 9}: true, {10, 1}: false, {1, 10}: false} {
		expect(t, fmt.Sprint(size, " fits"), CheckSize("it", size, image.Pt(9, 9)) == nil, fits)
	}
}

func TestAPreviewOfARuleBeginsFromTheCellsInView(t *testing.T) {
	h, maze := newTheatre(t, "world = '64x64'"), boardOf(8, "maze", 0).Rule()
	h.load("3o!")
	h.Step(1, func() {})
	h.player.Lens.Pan(image.Pt(5, 0))
	h.putOff()
	answered := false
	h.Await(func() { h.Preview(play.Request{Rule: maze}) }, func(error) { answered = true })
	expect(t, "answered before the work", answered, false)
	h.finish()
	shown := h.player.Run
	expect(t, "the preview", fmt.Sprint(answered, shown.Board.Rule() == maze, shown.Board.Generation(), shown.Board.Population()), "true true 0 3")
	expect(t, "its view", *shown.View, *h.Run().View)
	expect(t, "it is kept as a soup", h.KeepPreview(), false)
	bad := &patterns.Pattern{Cells: boardOf(1, "life", 1).Grid()}
	bad.Cells.Set(0, 0, 3)
	h.Preview(play.Request{Source: play.Pattern, Pattern: library.Holding(bad)})
	h.finish()
	h.expectStack("after one that cannot be played")
	h.Preview(play.Request{Rule: maze})
	h.Interludes.End(Preview)
	h.finish()
	h.expectStack("after one that was given up")
	h.Preview(play.Request{Rule: maze})
	h.finish()
	h.menu = true
	h.Restart()
	expect(t, "its menu outlasts a new run", h.menu, false)
}

func TestHowAPatternIsFramed(t *testing.T) {
	m := newTheatre(t, "").Maker.detached(hastyWork)
	framing := func(r play.Request) string {
		r.Source = play.Pattern
		r, err := m.prepare(t.Context(), r)
		f := r.Ready.Framing
		return fmt.Sprint(err, f.Close, f.Tile, f.Blur, r.Ready.Script.SlowUntil > 0, f.First.Zoom > viewport.One)
	}
	grid := func(width, height int) play.Request {
		return play.Request{Pattern: library.Holding(&patterns.Pattern{Cells: boardOf(1, "life", 1).Grid(), Board: image.Pt(width, height)})}
	}
	toad, acorn := m.Library.Lookup("toad"), m.Library.Lookup("acorn")
	expect(t, "a small one", framing(play.Request{Pattern: toad}), "<nil> true false 0 false true")
	expect(t, "at a start", framing(play.Request{Pattern: toad, Quick: true}), "<nil> false false 0 false false")
	expect(t, "a methuselah", framing(play.Request{Pattern: acorn}), "<nil> false false 0 true false")
	expect(t, "one at a start", framing(play.Request{Pattern: acorn, Quick: true}), "<nil> false false 0 false false")
	expect(t, "an experiment", framing(play.Request{Pattern: acorn, Item: play.Item{Curated: true}}), "<nil> false false 2 true false")
	expect(t, "a wide, low grid", framing(grid(40, 8)), "<nil> false true 0 false false")
	expect(t, "one that fills the panel", framing(grid(40, 16)), "<nil> false false 0 false false")
}

func TestTheRuleButtonsRoundHasEachRuleOnce(t *testing.T) {
	h := newTheatre(t, "[rules]\nmine = 'B34/S345'\ntwin = 'B3/S23'")
	h.choose(settings.Rule, "B378/S1")
	h.choose(settings.Rule, "life")
	rules, seen := recalled(t, "[rules]\nmine = 'B34/S345'", h.memory(true)).Maker.Rules(), map[engine.Rule]bool{}
	expect(t, "the end of the round after a restart", fmt.Sprint(rules[len(rules)-2:]), "[B34/S345 B378/S1]")
	configured := newTheatre(t, "rule = 'B378/S1'")
	configured.choose(settings.Rule, "life")
	rules = configured.Maker.Rules()
	expect(t, "the end of the round after leaving the config's rule", rules[len(rules)-1].String(), "B378/S1")
	for _, rule := range h.Maker.Rules() {
		expect(t, fmt.Sprint(rule, " comes twice"), seen[rule], false)
		seen[rule] = true
	}
}

func TestAPowerCutBringsAPatternBackAtItsOpeningShot(t *testing.T) {
	const config = "world = '64x64'\n" + glider
	h := newTheatre(t, config)
	first := *h.Run().View
	h.pass(time.Second)
	h.player.Lens.Pan(image.Pt(9, 3))
	expect(t, "the view after a cut", *recalled(t, config, h.memory(false)).Run().View, first)
	expect(t, "after a clean stop", *recalled(t, config, h.memory(true)).Run().View, *h.Run().View)
}

func TestAStampThatCannotBeReadIsReported(t *testing.T) {
	path := filepath.Join(t.TempDir(), "gone.rle")
	h := newTheatre(t, glider)
	h.must(os.WriteFile(path, []byte("3o!"), 0o600))
	entry := library.Scan(filepath.Dir(path)).Lookup("gone")
	h.must(os.Remove(path))
	h.Open(entry, func(*patterns.Pattern) { t.Error("it was used") })
	expect(t, "told", fmt.Sprint(h.told), "[Bad file]")
}

func TestOnlyAFinishedPreviewIsKept(t *testing.T) {
	h := newTheatre(t, glider)
	expect(t, "kept with none", h.KeepPreview(), false)
	h.Preview(play.Request{Rule: engine.Life()})
	expect(t, "kept", h.KeepPreview(), true)
	h.putOff()
	h.Preview(play.Request{Rule: engine.Life()})
	expect(t, "kept while another is on its way", h.KeepPreview(), false)
}

func TestAnItemsRuleDoesNotStayWithThePattern(t *testing.T) {
	m := newTheatre(t, glider).Maker.detached(0)
	own := &patterns.Pattern{Cells: boardOf(1, "life", 1).Grid()}
	entry, seeds := library.Holding(own), map[uint64]bool{}
	for _, rule := range []engine.Rule{boardOf(1, "maze", 0).Rule(), nil} {
		r, err := m.prepare(t.Context(), play.Request{Source: play.Pattern, Pattern: entry, Rule: rule})
		expect(t, "the error", err, nil)
		expect(t, "the rule", r.Ready.Start.Rule(), cmp.Or(rule, engine.Life()))
		seeds[r.Ready.Start.Config().Seed], seeds[m.newBoard(m.Config()).Config().Seed] = true, true
	}
	expect(t, "different seeds for the chance of four boards", len(seeds), 4)
}

func TestCellsThatFindNoRoomAfterAZoomPlayOnAndAreNotTriedAgain(t *testing.T) {
	h := newTheatre(t, "")
	h.load("3o!")
	run := h.Run()
	h.putOff()
	h.choose(settings.Zoom, "2")
	h.job.Cancel()
	h.fail(h.wanted, errors.New("no room"))
	h.finish()
	expect(t, "the run", h.Run(), run)
	expect(t, "told", fmt.Sprint(h.told), "[Bad file]")
}
