package app

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"lifepanel/input"
	"lifepanel/internal/app/scene"
	"lifepanel/internal/app/ui"
	"lifepanel/internal/autopilot"
	"lifepanel/internal/clock/zone"
	"lifepanel/internal/library"
	"lifepanel/internal/settings"
	"lifepanel/internal/testenv/reference"
)

// slow keeps the simulated minutes of these tests cheap.
const slow = matrix + "[life]\nspeed = 0.2\n"

const evening = slow + `playlist = "evening"
[playlists.evening]
items = [{ pattern = "blinker", palette = "fire", speed = 2, zoom = 2, for = "20s" }, "nonesuch",
	{ rule = "maze", world = "40x20", for = "30s" }, { pattern = "toad", rule = "highlife", for = "5s" }]
`

func (d *desk) showing() string {
	s := d.Status()
	return fmt.Sprintf("%s %s %dx%d %s %v", s.Pattern, s.RuleName, s.Width, s.Height, s.Palette, s.Speed)
}

func (d *desk) nextRun(within time.Duration) {
	d.t.Helper()
	r := d.run()
	d.until("the next run", within, func() bool { return d.run() != r })
}

// jump moves the clock at once.
func (d *desk) jump(to time.Time) {
	d.Advance(to)
	d.publish()
}

const eveningBlinker, eveningMaze, eveningToad = "blinker life 16x4 fire 2", "random maze 40x20 age 0.2", "toad highlife 32x8 age 0.2"

func TestItemsHaveTheirOwnSettingsAndLengths(t *testing.T) {
	d := newDesk(t, evening)
	owners := fmt.Sprint(d.changes.layers.Values())
	for _, want := range []struct {
		showing string
		seconds time.Duration
	}{{eveningBlinker, 20}, {eveningMaze, 30}, {eveningToad, 5}, {eveningBlinker, 20}} {
		r := d.run()
		expect(t, "on show", d.showing(), want.showing)
		d.nextRun(time.Minute)
		expect(t, "time played", r.Played, want.seconds*time.Second)
	}
	expect(t, "the owner's settings", fmt.Sprint(d.changes.layers.Values()), owners)
	expect(t, "writes to the card", d.stored, 1)
	expect(t, "the warning", strings.Contains(d.warnings(), `the playlist evening skips "nonesuch"`), true)

	expect(t, "after a restart", d.reboot(evening, d.FinalMemory()).showing(), eveningMaze)
	for _, want := range []string{eveningBlinker, eveningToad, eveningMaze} {
		expect(t, "going back", d.ui.Previous(), nil)
		expect(t, "the item before", d.showing(), want)
	}
	ui.Next(d.ui)
	expect(t, "the next item", d.showing(), eveningToad)
	d.mustSet(settings.PlaylistKey, "none")
	expect(t, "with no playlist", d.showing(), "random life 32x8 age 0.2")
}

func TestNextStopIsReadyWhenItIsDue(t *testing.T) {
	d := newDesk(t, evening)
	d.putOff()
	d.wait(10 * time.Second)
	expect(t, "jobs sent out", len(d.jobs), 1)
	d.jobs[0]()()
	d.nextRun(20 * time.Second) // no further job is done
	expect(t, "on show", d.showing(), eveningMaze)
}

func TestKnobAndDialActOnAnItem(t *testing.T) {
	d := newDesk(t, evening)
	d.do(twist(1))
	d.pick("Palette")
	d.do(twist(1))
	expect(t, "one click on from the item's own", d.showing(), "blinker life 16x4 neon 3")
	expect(t, "waiting", d.Status().PlaylistWaiting, false)

	d = newDesk(t, panel(32, 16)+variety)
	before := d.Status().Speed
	d.do(twist(1))
	expect(t, "variety's speed", d.Status().Speed, before*1.5)
	d.mustSet(settings.Speed, "7")
	expect(t, "a speed that was named", d.Status().Speed, 7)
}

func TestPlaylistResumesAfterTheOwner(t *testing.T) {
	for _, takeOver := range []input.Gesture{press(input.Rule), hold(input.Pattern)} {
		d := newDesk(t, evening)
		d.do(takeOver)
		d.wait(5 * time.Minute)
		d.do(twist(-1))
		d.wait(scene.ResumeAfter - time.Second)
		expect(t, "waiting", d.Status().PlaylistWaiting, true)
		expect(t, "waiting after a restart", d.reboot(evening, d.FinalMemory()).Status().PlaylistWaiting, true)
		d.wait(2 * time.Second)
		expect(t, "the rule once it has resumed", d.Status().RuleName, "maze")
	}

	d := newDesk(t, evening)
	d.ui.Clear()
	for x := range 3 {
		d.ui.Paint(image.Pt(10+2*x, 4), false)
	}
	d.ui.SetPlaying(true)
	drawing := d.run().Board.Clone()
	d.wait(scene.ResumeAfter + time.Second)
	expect(t, "waiting for a drawing", d.Status().PlaylistWaiting, false)
	d.expectRecent(drawing)
}

func TestFolderIsShuffledWithoutRepeats(t *testing.T) {
	d := newDesk(t, slow+"playlist = 'mine'\n[playlists.mine]\nshuffle = true\nitems = ['Bars']\n")
	expect(t, "before the folder is there", d.Status().Pattern, "random")
	dir := t.TempDir()
	for _, name := range []string{"bars/a", "bars/b", "bars/more/c", "bars/more/d", "barstools/e"} {
		path := filepath.Join(dir, name+".rle")
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil || os.WriteFile(path, []byte("3o!"), 0o600) != nil {
			t.Fatal("cannot write", path)
		}
	}
	d.SetLibrary(library.Scan(dir))
	rounds, last := map[string]bool{}, ""
	for range 6 {
		round := ""
		for range 4 {
			name := filepath.Base(d.Status().Pattern)
			if name == last || strings.Contains(round, name) || name > "d" {
				t.Fatalf("%s comes after %q and %s", name, round, last)
			}
			round, last = round+name, name
			ui.Next(d.ui)
		}
		rounds[round] = true
	}
	expect(t, "several orders", len(rounds) > 2, true)
}

func TestFavouritesBuildAPlaylist(t *testing.T) {
	d := newDesk(t, evening)
	for range 3 {
		d.pick("Favourite")
		ui.Next(d.ui)
	}
	d.pick("Favourite") // the blinker again
	d.changes.Reset()
	d = d.reboot(slow, d.FinalMemory())
	d.pick("Playlist", "Favourites")
	for _, want := range []string{eveningMaze, eveningToad, eveningMaze} {
		expect(t, "on show", d.showing(), want)
		ui.Next(d.ui)
	}
}

func TestChoosingAPlaylistEndsTheTour(t *testing.T) {
	d := newDesk(t, slow+"tour = ['block', 'clock']\n")
	ui.Next(d.ui)
	expect(t, "the tour's clock", d.Status().Pattern, "clock")
	d.mustSet(settings.PlaylistKey, "Experiments")
	expect(t, "playlist", d.Status().Playlist, "experiments")
	expect(t, "caption", d.toast(), "Playlist Experiments")
	expect(t, "undo", d.ui.Undo(), nil)
	expect(t, "after undo", d.Status().Playlist+" "+d.Status().Pattern, "tour clock")
	d.mustSet(settings.PlaylistKey, "none")
	expect(t, "playlist", d.Status().Playlist, "none")
}

func TestTrialIsNotStored(t *testing.T) {
	config := strings.Replace(evening, `playlist = "evening"`, "", 1)
	d := newDesk(t, config)
	d.load("3o!")
	d.ui.SetPlaying(false)
	trial := &desk{t: t, pilot: autopilot.NewPilot(1, 0)}
	options := trial.options(parse(t, config), d.FinalMemory())
	options.Playlist = "evening"
	trial.App = New(noon, options)
	expect(t, "on show", trial.showing(), eveningBlinker)
	expect(t, "playing", trial.Status().Playing, true)
	d = trial.reboot(config, trial.FinalMemory())
	expect(t, "at the next start", d.Status().Playlist+" "+d.Status().Pattern, "none random")
	trial.must(trial.ui.Undo())
	expect(t, "the cells that it replaced", trial.Status().Population, 3)
}

func TestPalettesTakeTurns(t *testing.T) {
	palettes := func(setting string) (names []string) {
		d := newDesk(t, slow+"palette = "+setting)
		for range 30 {
			names = append(names, d.Status().Palette)
			ui.Next(d.ui)
		}
		return names
	}
	expect(t, "a list", fmt.Sprint(palettes("['fire', 'ocean', 'neon']")[:4]), "[fire ocean neon fire]")
	shuffled, seen := palettes("'shuffle'"), map[string]bool{}
	for i, name := range shuffled[1:] {
		seen[name] = true
		expect(t, "another palette", name != shuffled[i], true)
	}
	expect(t, "most of them", len(seen) >= 8, true)
}

const workingWeek = slow + `[playlists.bars]
items = ["blinker"]
[night]
from = "01:00"
until = "06:00"
brightness = 20
[[schedule]]
days = "mon-fri"
from = "09:00"
until = "17:00"
playlist = "bars"
brightness = 60
[[schedule]]
days = "fri"
from = "16:00"
until = "02:30"
brightness = 5
`

func (d *desk) scheduled() string {
	s := d.Status()
	return fmt.Sprint(s.Playlist, " ", s.Pattern, " ", s.BrightnessNow)
}

func june(day, hour, minute int) time.Time { // the 3rd is a Monday
	return time.Date(2030, time.June, day, hour, minute, 0, 0, time.UTC)
}

func TestSchedule(t *testing.T) {
	d := boot(t, parse(t, workingWeek), Memory{}, june(3, 8, 59))
	d.wait(time.Minute - time.Millisecond)
	expect(t, "before nine", d.scheduled(), "none random 40")
	d.wait(time.Millisecond)
	expect(t, "at nine", d.scheduled(), "bars blinker 60")
	for _, step := range []struct {
		at   time.Time
		want string
	}{
		{june(3, 17, 0), "none random 40"}, {june(7, 0, 30), "none random 40"}, {june(7, 16, 0), "bars blinker 5"},
		{june(8, 0, 59), "none random 5"}, {june(8, 1, 0), "none random 20"}, {june(8, 12, 0), "none random 40"},
		{june(4, 12, 0), "bars blinker 60"}, // the clock has gone back
	} {
		d.jump(step.at)
		expect(t, step.at.Format("Mon 15:04"), d.scheduled(), step.want)
	}
	expect(t, "writes to the card", d.stored, 1)

	d.do(input.Gesture{Kind: input.Turn, Control: input.Knob, Steps: 1, Pressed: true})
	d.mustSet(settings.PlaylistKey, "none")
	expect(t, "overruled", d.scheduled(), "none random 70")
	d.jump(june(4, 17, 0))
	d.jump(june(5, 9, 0))
	expect(t, "the next day", d.scheduled(), "bars blinker 60")
}

func TestScheduleFollowsTheZone(t *testing.T) {
	paris, err := time.LoadLocation("Europe/Paris")
	if err != nil {
		t.Fatal(err)
	}
	// Summer time begins at 01:00 UTC, so 02:30 never comes that day.
	change := time.Date(2030, time.March, 31, 1, 0, 0, 0, time.UTC)
	d := boot(t, parse(t, slow+"[[schedule]]\nfrom = '02:30'\nuntil = '04:00'\nbrightness = 9\n"), Memory{}, change.Add(-time.Minute))
	d.SetZone(zone.Zone{Location: paris})
	expect(t, "at 01:59", d.Brightness(), 40)
	d.wait(time.Minute)
	expect(t, "at 03:00", d.Brightness(), 9)
	d.SetZone(zone.Zone{Location: time.UTC})
	expect(t, "at 01:00 in another zone", d.Brightness(), 40)
}

func TestScheduleAndNightWaitForTheTime(t *testing.T) {
	for at, want := range map[time.Time]int{june(3, 12, 0): 60, june(3, 2, 0): 20} {
		d, known := &desk{t: t, pilot: autopilot.NewPilot(1, 0)}, false
		options := d.options(parse(t, workingWeek), Memory{})
		options.TimeIsSet = func() bool { return known }
		d.App = New(at, options)
		expect(t, "while the time is not known", d.Brightness(), 40)
		known = true
		d.wait(time.Minute)
		expect(t, "once it is", d.Brightness(), want)
	}
}

func TestEveryExperimentPlaysAfterItsCaption(t *testing.T) {
	d := newDesk(t, panel(8, 8)+"[life]\nplaylist = 'experiments'\n")
	var names []string
	for len(names) == 0 || d.run().Name != "block" {
		names = append(names, d.run().Name+d.Status().RuleName)
		d.wait(time.Second)
		expect(t, "the generation under a caption", d.toast() != "" && d.Status().Generation == 0, true)
		if r := d.run(); r.Name == "r-pentomino" && !testing.Short() {
			for d.run() == r {
				d.stride(d.now().Add(time.Minute))
			}
			expect(t, "the R-pentomino's end", r.Outlook.Fate.Since, 1103)
			expect(t, "it was seen", r.Board.Generation() > 1103, true)
			continue
		}
		ui.Next(d.ui)
	}
	expect(t, "experiments", len(names), 20)
}

func TestLastSceneFadesOutInItsOwnColors(t *testing.T) {
	d := newDesk(t, panel(8, 8)+"[life]\npalette = ['green', 'fire']\ndensity = 100\n")
	d.publish()
	before := d.shown.RGBAAt(4, 4)
	ui.Next(d.ui)
	d.publish()
	expect(t, "the first frame of the fade", d.shown.RGBAAt(4, 4), before)
}

func TestNextNamesEachSceneOfVariety(t *testing.T) {
	for _, config := range []string{panel(64, 32), matrix} {
		d := newDesk(t, config+"[life]\nplaylist = 'variety'\n")
		for range reference.Scale(1, 4, 12) {
			d.pick("Next")
			if title := d.toast(); title == "" {
				t.Errorf("%s under %s has no title", d.Status().Pattern, d.Status().Rule)
			}
			d.wait(3 * time.Second)
		}
	}
}
