package app

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/input"
	"lifepanel/internal/app/scene"
	"lifepanel/internal/app/ui"
	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/report"
	"lifepanel/internal/settings"
)

func (d *desk) act(name settings.Action) string {
	d.t.Helper()
	report, err := d.ui.Do(name)
	d.must(err)
	d.publish()
	return report
}

func (d *desk) favourites() int { return len(d.set.Playlist(settings.FavouritesPlaylist).Items) }

// TestGesturesThatSteerTheShow searches for the fewest gestures, counting each click of the knob as one.
func TestGesturesThatSteerTheShow(t *testing.T) {
	file := parse(t, matrix+"[life]\nplaylist = 'three'\n[playlists.three]\nitems = ['blinker', 'toad', 'beacon']\n")
	showing := func(d *desk, name string) bool {
		return d.director.Listed() && d.director.Run().Name == name && len(d.set.Variety.Exclude) == 0
	}
	goals := []struct {
		name                string
		both, knob, buttons int
		reached             func(*desk) bool
	}{
		{"skip this scene", 1, 3, 1, func(d *desk) bool { return showing(d, "beacon") }},
		{"see the last scene again", 3, 3, 4, func(d *desk) bool { return showing(d, "blinker") && d.Runs() == 3 }},
		{"keep this one", 2, 2, 3, func(d *desk) bool { return d.favourites() == 1 && showing(d, "toad") }},
		{"never see this again", 4, 4, 5, func(d *desk) bool { return slices.Equal(d.set.Variety.Exclude, []string{"toad"}) }},
		{"learn what is playing", 1, 1, 2, func(d *desk) bool {
			menu, open := d.screens().Top().(*screen.Menu)
			return open && menu.Named && menu.Selected == 0 && menu.Title == "Toad"
		}},
	}
	fewest := func(gestures []input.Gesture, deepest int) map[string]int {
		counts, visited := map[string]int{}, map[string]bool{}
		for queue := [][]input.Gesture{nil}; len(counts) < len(goals) && len(queue) > 0 && len(queue[0]) < deepest; queue = queue[1:] {
			for _, g := range gestures {
				d, path := boot(t, file, Memory{}, noon), append(slices.Clip(queue[0]), g)
				ui.Next(d.ui)
				for _, g := range path {
					d.ui.Gesture(g)
				}
				for _, goal := range goals {
					if counts[goal.name] == 0 && goal.reached(d) {
						counts[goal.name] = len(path)
					}
				}
				if place := d.place(); !visited[place] && (d.screens().Name() == "menu" || len(path) == 1 && d.screens().Busy()) {
					visited[place], queue = true, append(queue, path)
				}
			}
		}
		return counts
	}
	both, knob, buttons := fewest(slices.Concat(knobAlone, buttonsAlone), 4), fewest(knobAlone, 4), fewest(buttonsAlone, 5)
	for _, goal := range goals {
		expect(t, "gestures to "+goal.name, [3]int{both[goal.name], knob[goal.name], buttons[goal.name]}, [3]int{goal.both, goal.knob, goal.buttons})
	}
}

func TestOneRowGetsBackToHowItWasSetUp(t *testing.T) {
	const scheduled = "[[schedule]]\nplaylist = 'experiments'\nbrightness = 30\n"
	for _, config := range []string{evening, evening + scheduled, slow + "pattern = 'glider'\nrule = 'highlife'\n"} {
		d := newDesk(t, config)
		state := func() string {
			s := d.Status()
			return strings.Join([]string{s.Playlist, d.set.Life.Rule.String(), d.set.Life.Pattern, s.Settings["life.speed"].Value}, " ")
		}
		was, brightness, rule := state(), d.Brightness(), d.Status().Rule
		d.mustSet(settings.ClockHours, "12")
		d.pick("Playlist", "Tour")
		d.do(press(input.Rule), twist(3), input.Gesture{Kind: input.Turn, Control: input.Knob, Steps: -2, Pressed: true}, hold(input.Pattern), press(input.Play))
		astray, board := state(), d.run().Board.Clone()

		d.pick("As set up")
		expect(t, "settings", state(), was)
		expect(t, "brightness", d.Brightness(), brightness)
		expect(t, "playing by itself", d.Status().Playing && !d.Status().PlaylistWaiting, true)
		expect(t, "a setting that no control changes", d.set.Clock.Hours, 12)
		if !d.director.Listed() {
			expect(t, "the pattern's rule", d.Status().Rule, rule)
		}
		d.act("undo")
		expect(t, "settings after Undo", state(), astray)
		d.expectBoard("the board after Undo", board)
	}
}

func TestEveryActionHasARow(t *testing.T) {
	var names []settings.Action
	for _, a := range ui.Actions() {
		if names = append(names, a.Name); a.Summary == "" {
			t.Errorf("%s has no summary for the manual", a.Name)
		}
	}
	if want := settings.Actions(); !slices.Equal(slices.Sorted(slices.Values(names)), slices.Sorted(slices.Values(want))) {
		t.Errorf("the table has %v, and the settings take %v", names, want)
	}
}

func TestActionsAssignTheGestures(t *testing.T) {
	d := newDesk(t, evening+"[actions]\npattern_hold = 'Favorite'\nstep = 'previous'\nplay_hold = 'dimmer'\nrule = 'nothing'\n")
	brightness := d.Brightness()
	d.do(press(input.Pattern), hold(input.Pattern), press(input.Step), hold(input.Play), press(input.Rule))
	expect(t, "on show", d.showing(), eveningBlinker)
	expect(t, "favourites", d.favourites(), 1)
	expect(t, "dimmer, and still on", d.Brightness() < brightness && d.Brightness() > 0, true)
	expect(t, "step waits for its release", d.set.Input.NoRepeat, true)
	d.do(press(input.Knob), press(input.Step))
	expect(t, "the row after a step in the menu", d.screens().Top().(*screen.Menu).Selected, 1)
}

func TestMenuMustStayInReach(t *testing.T) {
	const noKnob, noRule = "[input]\nknob = 'none'\n", "[input]\nrule = 'none'\n"
	for config, refused := range map[string]bool{
		"[actions]\nknob = 'next'\n":                                            false,
		"[actions]\nknob = 'next'\nrule_hold = 'undo'\n":                        true,
		"[actions]\nknob = 'next'\nrule_hold = 'undo'\nplay_hold = 'menu'\n":    false,
		noKnob + "[actions]\nrule_hold = 'undo'\n":                              true,
		noRule + "[actions]\nknob = 'next'\nplay_hold = 'edit-rule'\n":          true,
		noKnob + "rule = 'none'\n[actions]\nplay = 'next'\nrule_hold = 'off'\n": false, // they never had it
	} {
		_, err := settings.Parse(panels.Catalog, "config.toml", []byte(matrix+config))
		if (err != nil) != refused || refused && (!strings.Contains(err.Error(), "would open the menu") || !strings.Contains(err.Error(), "line ")) {
			t.Errorf("%q gives %v", config, err)
		}
	}
}

func TestAGestureThatDismissesAMessageDoesNothingElse(t *testing.T) {
	for _, g := range slices.Concat(buttonsAlone, knobAlone) {
		d := newDesk(t, evening)
		d.wait(5 * time.Second)
		before := d.showing()
		d.say("Tea", time.Minute, false)
		if d.do(g); g == press(input.Step) {
			d.do(hold(input.Step))
		}
		if s := d.Status(); s.Screen != "board" || !s.Playing || !s.On || d.showing() != before {
			t.Errorf("after %v: %s on the screen %s, playing %v", g, d.showing(), s.Screen, s.Playing)
		}
	}
}

func TestDrawingUnderAnotherRule(t *testing.T) {
	d := newDesk(t, slow+"tour = ['morley']\n")
	d.pick("Draw")
	expect(t, "the first hint", d.screens().Top().(*screen.Canvas).Hint[0].Action, "Morley rule")
	d.do(hold(input.Knob))
	d.pick("Clear")
	expect(t, "the empty board's rule", d.run().Board.Rule(), engine.Life())
	expect(t, "the first hint under Life", d.screens().Top().(*screen.Canvas).Hint[0].Action, "move")
}

func TestUndoTakesBackABumpOfTheKnobAlone(t *testing.T) {
	d := newDesk(t, evening)
	d.do(press(input.Pattern))
	run := d.run()
	d.do(twist(1), twist(1), twist(1))
	d.wait(time.Second)
	d.pick("Undo")
	expect(t, "on show", d.showing(), eveningMaze)
	expect(t, "the same run", d.run(), run)
	d.pick("Undo")
	expect(t, "before the press", d.showing(), eveningBlinker)
}

func TestScheduleOutlastsAPauseAndADoodle(t *testing.T) {
	for name, leave := range map[string]func(*desk){
		"pause":  func(d *desk) { d.do(press(input.Play)) },
		"doodle": func(d *desk) { d.pick("Draw"); d.do(press(input.Knob)) },
	} {
		d := newDesk(t, slow+"[[schedule]]\nfrom = '12:05'\nplaylist = 'experiments'\n")
		leave(d)
		d.wait(scene.ResumeAfter - time.Second)
		expect(t, name+": waiting", d.Status().PlaylistWaiting, true)
		d.wait(2 * time.Second)
		expect(t, name+": playing", d.director.Listed() && d.Status().Playing, true)
		expect(t, name+": drawings in Recent", len(d.recent), strings.Count(name, "doodle"))
	}
}

func TestStatusSaysWhatWaitsAndWhyItIsDark(t *testing.T) {
	d := newDesk(t, evening)
	expect(t, "while it plays", fmt.Sprintf("%s %v", d.Status().Title, d.Status().PlaylistResumes), "Blinker <nil>")
	d.do(hold(input.Pattern))
	d.wait(time.Minute)
	expect(t, "after taking over", fmt.Sprintf("%s %v", d.Status().Title, *d.Status().PlaylistResumes), "Life 540")
	d.SetOn(false)
	expect(t, "switched off", d.Status().DarkBecause, "off")

	for want, config := range map[report.Darkness]string{
		"night": "[night]\nfrom = '11:00'\nuntil = '13:00'\n", "schedule": "[[schedule]]\nbrightness = 0\n", "brightness": "brightness = 0\n",
	} {
		d := newDesk(t, matrix+config)
		expect(t, "dark because", d.Status().DarkBecause, want)
		d.SetOn(true)
		expect(t, "after ctl on", d.Status().DarkBecause, "")
		d.wait(d.set.Night.Wake)
		expect(t, "a while later", d.Status().DarkBecause, want)
	}
}
