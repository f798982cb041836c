package app

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/input"
	"lifepanel/internal/app/play"
	"lifepanel/internal/app/scene"
	"lifepanel/internal/app/state"
	"lifepanel/internal/app/ui"
	"lifepanel/internal/autopilot"
	"lifepanel/internal/settings"
	"lifepanel/internal/testenv/reference"
)

// firstRecurring finds a Life run's end the obvious way, by keeping every board.
func firstRecurring(start *engine.Board) int64 {
	board, seen := start.Clone(), map[string]int64{}
	var key []byte
	for {
		key = key[:0]
		for y := range board.Height() {
			for _, word := range board.Words(y) {
				key = binary.LittleEndian.AppendUint64(key, word)
			}
		}
		if generation, ok := seen[string(key)]; ok {
			return generation
		}
		seen[string(key)] = board.Generation()
		board.Step()
	}
}

// TestRunsEndOnTime follows the appliance's own wakes, but renders no frames.
func TestRunsEndOnTime(t *testing.T) {
	for _, size := range [][2]int{{8, 8}, {32, 8}, {16, 16}, {64, 64}} {
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			t.Parallel()
			d := newDesk(t, panel(size[0], size[1])+"[life]\nfade = false\ncross_fade = false\npalette = 'age'\n")
			for range reference.Scale(2, 20, 1000) {
				r, since := d.run(), firstRecurring(d.run().Start)
				var settledAt time.Time
				var bare time.Duration // settled, and with no notice on show
				for d.run() == r {
					if settledAt.IsZero() && r.Board.Generation() >= since {
						settledAt = d.now()
					}
					d.player.SetRunning(true, false)
					d.director.DirectSearch(true)
					for d.pilot.Work() > 0 {
						continue
					}
					wake := play.Earliest(d.player.Wake(), d.director.Wake(true), d.screens().Wake())
					if !settledAt.IsZero() && d.toast() == "" {
						bare += wake.Sub(d.now())
					}
					d.Advance(wake)
				}
				hold := d.set.Autopilot.Hold
				if r.Board.Population() == 0 {
					hold = time.Second
				}
				if settledAt.IsZero() || d.now().Sub(settledAt) < hold {
					t.Fatalf("a run that settles at %d was cut at %d", since, r.Board.Generation())
				}
				if bare > hold || d.now().Sub(settledAt) > 4*d.set.Autopilot.Hold {
					t.Fatalf("a settled board stood for %v, %v of it bare", d.now().Sub(settledAt), bare)
				}
			}
		})
	}
}

func TestNoticeTellsHowItEndedAndThePatternReplays(t *testing.T) {
	d := newDesk(t, panel(32, 32)+"[life]\npattern = 'die-hard'\nspeed = 60\n")
	d.until("the notice", time.Minute, func() bool { return d.toast() != "" })
	first := d.run()
	expect(t, "notice", d.toast(), "Died gen 130")
	d.until("the replay", 10*time.Second, func() bool { return d.run() != first })
	expect(t, "the same start", d.run().Board.Equal(first.Start), true)
}

func TestWhatStaysAndWhatReplays(t *testing.T) {
	for pattern, replays := range map[string]bool{
		"block": false, "pulsar": false, "glider": false, "gosper-glider-gun": false, "r-pentomino": true,
	} {
		d := newDesk(t, "[display]\ntype = 'max7219'\nwidth = 64\nheight = 32\n[life]\nspeed = 240\npattern = '"+pattern+"'\n")
		first := d.run()
		d.wait(15 * time.Second)
		expect(t, "pattern", d.Status().Pattern, pattern)
		expect(t, pattern+" replayed", d.run() != first, replays)
	}
}

func TestWithoutAutopilotNothingChanges(t *testing.T) {
	d := newDesk(t, matrix+"[life]\nautopilot = false\ntour = true\n")
	d.do(hold(input.Pattern))
	first := d.run()
	d.until("the notice", 10*time.Minute, func() bool { return strings.Contains(d.toast(), "gen ") })
	d.wait(15 * time.Minute)
	expect(t, "the same run", d.run(), first)
}

func TestRuleThatNeverSettlesGetsATimeLimit(t *testing.T) {
	d := newDesk(t, matrix+"[life]\nrule = 'B234/S3'\nspeed = 0.2\n")
	first, began := d.run(), d.now()
	d.until("the next run", time.Hour, func() bool { return d.run() != first })
	expect(t, "fate", first.Outlook.Fate.Kind, engine.Running)
	expect(t, "length", d.now().Sub(began), d.set.Autopilot.TimeLimit)
}

func TestFarEndCountsAsNoneExceptInLife(t *testing.T) {
	for rule, cut := range map[string]bool{"life": false, "seeds": true} {
		d := newDesk(t, matrix+"[life]\nspeed = 0.1\nrule = '"+rule+"'\n")
		first := d.run()
		first.Outlook = &autopilot.Outlook{Fate: engine.Fate{Kind: engine.Still, Since: 50_000, Period: 1}, Over: 50_000}
		d.wait(d.set.Autopilot.TimeLimit + time.Minute)
		expect(t, rule+" was cut", d.run() != first, cut)
	}
}

func TestChangedRunIsForeseenAfresh(t *testing.T) {
	d := newDesk(t, panel(16, 16))
	d.wait(time.Second)
	d.do(press(input.Rule))
	want := engine.Foresee(d.run().Board, 100_000)
	d.wait(time.Second)
	expect(t, "fate", d.Status().Fate, want)
}

func TestSearchRunsOnlyWhileASoupPlays(t *testing.T) {
	d := newDesk(t, matrix)
	d.pilot = autopilot.NewPilot(1, autopilot.DefaultTries)
	d.App = New(noon, d.options(parse(t, matrix), Memory{}))
	for _, step := range []struct {
		gesture input.Gesture
		share   int
	}{{twist(1), 10}, {press(input.Play), 0}, {press(input.Play), 10}, {hold(input.Play), 0}, {hold(input.Play), 10}} {
		d.do(step.gesture)
		for d.pilot.Outlook() == nil && d.pilot.Work() > 0 {
			continue
		}
		expect(t, "share of a core", d.pilot.Work(), step.share)
	}
	for range 2000 {
		d.pilot.Work()
	}
	d.do(hold(input.Pattern))
	const oneInAHundred = 349 // of random soups on 32x8
	if life := firstRecurring(d.run().Start); life < oneInAHundred/2 {
		t.Errorf("the chosen soup lives %d generations", life)
	}
}

func TestTour(t *testing.T) {
	d := newDesk(t, matrix+"[life]\ntour = ['glider', 'maze', 'plusar', 'block']\n")
	var titles []string
	for range 4 {
		titles = append(titles, d.toast())
		r := d.run()
		d.until("the next stop", 2*scene.LongestItem, func() bool { return d.run() != r })
	}
	for i, want := range []string{"Glider", "Maze", "Block", "Glider"} {
		if !strings.HasSuffix(titles[i], want) {
			t.Errorf("titles are %q", titles)
		}
	}
	expect(t, "warnings, for the misspelt pulsar", len(d.Warnings()()), 1)
	expect(t, "the owner's rule", d.set.Life.Rule.String(), "B3/S23")
	d.mustSet(settings.Pattern, "blinker")
	d.wait(2 * scene.LongestItem)
	expect(t, "the owner's pattern", d.Status().Pattern, "blinker")

	d = newDesk(t, matrix+"[life]\ntour = true\n")
	stops := 0
	for stops == 0 || d.FinalMemory().Places[settings.TourPlaylist] > 1 {
		ui.Next(d.ui)
		stops++
	}
	presets := slices.DeleteFunc(engine.Presets(), func(p engine.Preset) bool { return !p.Fits(32, 8) })
	expect(t, "stops", stops, len(d.fitting())+len(presets))
}

func TestRareFindIsPointedOutAndRecorded(t *testing.T) {
	d := newDesk(t, panel(32, 32))
	d.load("10o!") // grows into a pentadecathlon
	memory := d.FinalMemory()
	memory.Run.Origin = state.FromSoup
	d = d.reboot(panel(32, 32), memory)
	start := d.run().Start
	d.until("the find", time.Minute, func() bool { return d.toast() == "Found pentadecathlon" })
	expect(t, "records", len(d.Records()), 2)

	d = d.reboot(panel(32, 32)+"[life]\nzoom = 2\n", d.FinalMemory())
	d.pick("Records", "pentadecathlon")
	expect(t, "the replay's cells", d.run().Board.Equal(start), true)
	if err := d.Replay(3); err == nil {
		t.Error("replayed a record that does not exist")
	}
}

func TestCycleThatIsTheShowPlaysOnce(t *testing.T) {
	at := slices.IndexFunc(engine.Presets(), func(p engine.Preset) bool { return p.Walls })
	config := panel(16, 16) + "[life]\nspeed = 1\nrule = '" + engine.Presets()[at].Name + "'\n"
	d := newDesk(t, config)
	first := d.run()
	expect(t, "edges", d.Status().Edges, engine.Wall)
	d.until("the next run", time.Hour, func() bool { return d.run() != first })
	if fate := first.Outlook.Fate; fate.Period < 10 || first.Board.Generation() < fate.Since+fate.Period {
		t.Errorf("%+v was cut at %d", fate, first.Board.Generation())
	}
	expect(t, "the owner's edges", newDesk(t, config+"edges = 'wrap'").Status().Edges, engine.Wrap)
}

func (d *desk) playlistOnShow() string { return d.FinalMemory().Run.Item.Playlist }

func TestTourOutlastsAPowerCutAndAnOlderPattern(t *testing.T) {
	d := newDesk(t, matrix)
	d.mustSet(settings.Pattern, "glider")
	d.mustSet(settings.Tour, "true")
	memory, _ := d.TakeMemory()
	expect(t, "after a cut on the tour", d.reboot(matrix, memory).playlistOnShow(), "tour")
	d.mustSet(settings.Pattern, "blinker")
	memory, _ = d.TakeMemory()
	expect(t, "after a cut on a pattern", d.reboot(matrix, memory).origin(), state.FromLibrary)

	const both = matrix + "[life]\npattern = 'glider'\ntour = true\n"
	expect(t, "with both in the config", newDesk(t, both).playlistOnShow(), "tour")
	d = newDesk(t, matrix)
	d.changes.SetConfig(parse(t, both))
	expect(t, "with both in one edit", d.playlistOnShow(), "tour")
}

func TestPlaylistWaitsForTheRuleEditor(t *testing.T) {
	d := newDesk(t, matrix+"[life]\nspeed = 1\ntour = ['block', 'W30']\n")
	d.do(hold(input.Rule))
	d.wait(ui.ReadingTimeout - time.Second)
	expect(t, "rule in the editor", d.Status().Rule, "B3/S23")
	d.wait(2 * time.Second)
	expect(t, "rule once it has closed", d.Status().Rule, "W30")
}

func TestFightThatRunsOutOfTimeHasAWinner(t *testing.T) {
	d := newDesk(t, matrix+"[life]\nspeed = 0.1\ntour = ['virus', 'block']\n")
	fight := d.run()
	d.until("the verdict", 2*scene.LongestItem, func() bool { return strings.HasPrefix(d.toast(), "Winner Colony") })
	expect(t, "over the unsettled fight", d.run() == fight && !fight.Settled(), true)
	d.until("the next stop", 20*time.Second, func() bool { return d.Status().Pattern == "block" })
}

func TestLastColonyLeftIsAnnouncedAtOnce(t *testing.T) {
	const rPentomino = "x = 9, y = 3, rule = immigration\n.2B$2B%s$.B!"
	for rival, want := range map[string]string{"6.A": "Winner Colony B wins", "": ""} {
		d := newDesk(t, panel(32, 32)+"[life]\nspeed = 0.1\n")
		d.load(fmt.Sprintf(rPentomino, rival))
		d.until("a generation", time.Minute, func() bool { return d.Status().Generation == 1 })
		expect(t, "toast", d.toast(), want)
		d.wait(10 * time.Second)
		expect(t, "toast a generation later", d.toast(), "")
	}
}
