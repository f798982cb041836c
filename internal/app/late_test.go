package app

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/input"
	"lifepanel/internal/app/scene"
	"lifepanel/internal/app/ui"
	"lifepanel/internal/settings"
	"lifepanel/internal/testenv/reference"
)

// These tests put slow work off, as the daemon does, so that one action can overtake another.

func TestAChangeOutlastsTheJobThatWasToMakeIt(t *testing.T) {
	for name, overtake := range map[string]func(*desk){
		"clear":   func(d *desk) { d.ui.Clear() },
		"stroke":  func(d *desk) { d.draw(1, 4) },
		"restart": func(d *desk) { d.director.Restart() },
		"step":    func(d *desk) { d.ui.Step(5) },
		"density": func(d *desk) { d.mustSet(settings.Density, "20") },
		"zoom":    func(d *desk) { d.mustSet(settings.Zoom, "2") },
		"message": func(d *desk) { d.say("hello", 0, false) },
		"stop":    func(d *desk) { *d = *d.reboot(panel(32, 32), d.FinalMemory()) },
	} {
		for _, pattern := range []string{"", "acorn"} {
			d := newDesk(t, panel(32, 32))
			d.putOff()
			if pattern != "" {
				d.mustSet(settings.Pattern, pattern)
			}
			d.mustSet(settings.Rule, "maze")
			overtake(d)
			d.finish()
			r := d.director.Run()
			expect(t, name+": the rule", r.Board.Rule(), d.set.Life.Rule)
			if pattern != "" && name != "clear" && name != "stroke" {
				expect(t, name+": the pattern", r.Name, pattern)
			} else if name == "clear" || name == "stroke" {
				expect(t, name+": the board", r.Name, "drawing")
			}
			expect(t, name+": the width", r.Board.Width(), d.director.Maker.Config().Width)
		}
	}
}

func TestAPressOvertakesAJump(t *testing.T) {
	for control, generation := range map[input.Control]int64{input.Rule: 0, input.Pattern: 0, input.Play: 0, input.Knob: 0, input.Step: 1} {
		d := newDesk(t, panel(64, 32)+"[life]\nrule = 'langtons-ant'\n")
		d.putOff()
		var answers []error
		d.Await(func() { d.must(d.ui.Goto(100_000_000)) }, func(err error) { answers = append(answers, err) })
		d.do(press(control))
		expect(t, "the jump's client is told at once", len(answers) == 1 && answers[0] != nil, true)
		d.finish()
		expect(t, "the generation", d.director.Run().Board.Generation(), generation)
		expect(t, "answers", len(answers), 1)
	}
}

func TestAClientThatHasGoneEndsItsJobAndNoOther(t *testing.T) {
	d := newDesk(t, endlessGlider)
	d.putOff()
	ask := func(act func()) func() { return d.Await(act, func(error) {}) }
	ask(func() { d.must(d.ui.Goto(500)) })()
	ask(func() { d.load("3o!") })()
	d.finish()
	expect(t, "after two that went", fmt.Sprint(d.Status().Pattern, d.Status().Generation), "glider0")

	gone := ask(func() { d.must(d.ui.Goto(500)) })
	ask(func() { d.must(d.ui.Goto(700)) })
	gone()
	d.finish()
	expect(t, "the generation that another asked for", d.Status().Generation, 700)

	ask(func() { d.mustSet(settings.Pattern, "acorn") })()
	d.finish()
	expect(t, "a pattern that the settings name", d.Status().Pattern, "acorn")
}

func TestClientsAreAnsweredWhenTheirOwnWorkIsDone(t *testing.T) {
	d := newDesk(t, endlessGlider)
	d.putOff()
	var log []string
	ask := func(name string, act func()) {
		d.Await(act, func(err error) {
			log = append(log, fmt.Sprint(name, " ", d.Status().Pattern, d.Status().Generation, " ", err != nil))
		})
	}
	ask("pattern", func() { d.mustSet(settings.Pattern, "acorn") })
	ask("step", func() { d.ui.Step(2) })
	ask("more", func() { d.ui.Step(3) })
	ask("speed", func() { d.mustSet(settings.Speed, "5") })
	d.finish()
	ask("bad", func() { d.load("x = 3, y = 1\n3C!") })
	d.finish()
	expect(t, "the answers", strings.Join(log, ", "), "speed glider0 false, pattern acorn0 false, step acorn5 false, more acorn5 false, bad acorn5 true")
}

func TestTurnsOfTheKnobAddUpWhileTheyWait(t *testing.T) {
	d := newDesk(t, endlessGlider)
	d.wait(2 * time.Second)
	d.pick("Step")
	d.putOff()
	d.do(twist(-3), twist(-4), twist(2))
	d.finish()
	expect(t, "the generation", d.Status().Generation, 15)
}

// walker acts at random on a desk whose jobs finish late and in any order.
type walker struct {
	*desk
	random *rand.Rand
	log    []string
	first  *engine.Board
	// rule is the one that the board must end with, or nil where a pattern or a playlist may have brought its own.
	rule engine.Rule
}

func (w *walker) oneOf(values ...string) string { return values[w.random.IntN(len(values))] }

func (w *walker) set(key settings.Key, values ...string) {
	value := w.oneOf(values...)
	w.log = append(w.log, string(key)+"="+value)
	w.mustSet(key, value)
}

func (w *walker) act() {
	action := w.oneOf("rule", "rule", "pattern", "size", "size", "law", "look", "playlist", "clear", "stroke", "load", "next", "previous", "restart", "step", "reset", "message", "wait")
	w.log = append(w.log, action)
	switch action {
	case "rule":
		w.set(settings.Rule, "life", "highlife", "maze", "B8/S8", "star-wars")
		w.rule = w.App.set.Life.Rule
		return
	case "law":
		w.set(settings.Key(w.oneOf(string(settings.MaxAge), string(settings.Density))), "20", "30")
		return
	case "look":
		w.set(settings.Speed, "5", "20")
		return
	case "clear":
		w.ui.Clear()
		w.rule = w.App.set.Life.Rule
		return
	case "stroke":
		w.draw(w.random.IntN(4), 1+w.random.IntN(6))
		return
	case "step":
		if w.director.Run().Start != w.first { // time is no business of Undo's
			w.ui.Step(int64(w.random.IntN(8)))
		}
		return
	case "message":
		_, _ = w.Message(Text{Words: "hi"})
		return
	case "wait":
		w.pass(time.Duration(w.random.IntN(500)) * time.Millisecond)
		return
	case "pattern":
		w.set(settings.Pattern, "random", "glider", "blinker", "r-pentomino")
	case "size":
		if w.random.IntN(2) == 0 {
			w.set(settings.Zoom, "1", "2", "0.5")
		} else {
			w.set(settings.World, "panel", "40x24", "256x256")
		}
	case "playlist":
		w.set(settings.PlaylistKey, "none", "none", "mine")
	case "load":
		w.load("x = 3, y = 1, rule = B3/S23\n3o!")
	case "next":
		ui.Next(w.ui)
	case "previous":
		_ = w.ui.Previous() // there may be none
	case "restart":
		w.director.Restart()
	case "reset":
		w.changes.Reset()
	}
	w.rule = nil
}

// finishSome does some of the jobs that are out, in any order.
func (w *walker) finishSome(all bool) {
	for len(w.jobs) > 0 && (all || w.random.IntN(2) == 0) {
		at := w.random.IntN(len(w.jobs))
		job := w.jobs[at]
		w.jobs = slices.Delete(w.jobs, at, at+1)
		job()()
	}
	w.publish()
}

// picture describes the owner's board and how it is shown.
func (d *desk) picture() string {
	r := d.director.Run()
	config := r.Board.Config()
	name, waiting := d.director.Playlist()
	return fmt.Sprint(r.Name, r.Board.Generation(), r.Board.Grid(), config.Rule, config.Edges, config.MaxAge,
		*r.View, r.Look.PaletteName(), r.Look.Speed, d.director.Paused(), name, waiting, scene.BasisOf(&d.set), d.set.Life.Speed)
}

func TestWhenAllIsQuietTheBoardAgreesWithTheSettings(t *testing.T) {
	config := panel(16, 16) + "[life]\ncamera = 'fixed'\n[playlists.mine]\nitems = ['toad', { rule = 'seeds', speed = 3, palette = 'fire' }]\n"
	for seed := range uint64(reference.Scale(30, 150, 3000)) {
		w := &walker{desk: newDesk(t, config), random: rand.New(rand.NewPCG(seed, 22))}
		check := func(what string, holds bool) {
			t.Helper()
			if !holds {
				t.Fatalf("seed %d: %s, after %q", seed, what, w.log)
			}
		}
		w.ui.Step(2)
		start := w.picture()
		w.first = w.run().Start
		w.putOff()
		for range 1 + w.random.IntN(12) {
			w.act()
			w.finishSome(false)
		}
		w.finishSome(true)
		w.Dismiss()

		life, r, stored := &w.App.set.Life, w.director.Run(), w.FinalMemory().Run
		check("the run has not taken the settings up", stored.Basis == scene.BasisOf(&w.App.set) && stored.Again == 0)
		check("the board has another rule", w.rule == nil || r.Board.Rule() == w.rule)
		if own := w.director.Maker.Config(); w.director.Random() && !slices.Contains(w.log, "previous") {
			got := r.Board.Config()
			check("the soup has another size", image.Pt(got.Width, got.Height) == image.Pt(own.Width, own.Height))
		}
		check("a playlist plays that is not in force", stored.Item.Playlist == "" || stored.Item.Playlist == life.Playlist)
		check("a restart gives another picture", w.reboot(config, w.FinalMemory()).picture() == w.picture())

		for w.ui.Undo() == nil {
			w.finishSome(false)
		}
		w.finishSome(true)
		check("Undo does not lead back to the start", w.picture() == start)
	}
}
