package app

// These tests are of the places where two features meet.

import (
	"fmt"
	"image"
	"strings"
	"testing"
	"time"

	"lifepanel/input"
	"lifepanel/internal/app/banner"
	"lifepanel/internal/app/ui"
	"lifepanel/internal/autopilot/aquarium"
	"lifepanel/internal/settings"
)

func TestAFavouriteTakesNoColoursFromWhatCoversIt(t *testing.T) {
	d := newDesk(t, panel(32, 16)+variety)
	own := d.Status().Palette
	red, err := banner.Ink("red")
	d.must(err)
	_, err = d.Message(Text{Words: "Build failed", Palette: red})
	d.must(err)
	d.publish()
	expect(t, "on the panel", d.Status().Palette, "red")
	d.act("favourite")
	expect(t, "warnings", d.warnings(), "[]")
	expect(t, "the favourite's palette", d.set.Playlist(settings.FavouritesPlaylist).Items[0].Look.PaletteName(), own)
}

func TestWarningsFollowTheControlsAndUndo(t *testing.T) {
	d := newDesk(t, matrix+"[life]\nplaylist = 'favourites'\n")
	empty := func() bool { return strings.Contains(d.warnings(), "nothing to play") }
	expect(t, "warned at first", empty(), true)
	d.act("favourite")
	expect(t, "warned with a favourite", empty(), false)
	d.act("undo")
	expect(t, "warned after Undo", empty(), true)
}

func TestNeverAgainGoesOnFromTheChosenPattern(t *testing.T) {
	d := newDesk(t, matrix+"[life]\npattern = 'Glider'\n")
	d.act("never")
	expect(t, "after Never again", fmt.Sprint(d.Status().Pattern, d.set.Variety.Exclude), "random[glider]")
	d.act("undo")
	d.act("next")
	expect(t, "after Undo and Next", fmt.Sprint(d.Status().Pattern, d.set.Variety.Exclude), "glider[]")
}

func TestAResetDoesNotStopThePlaylist(t *testing.T) {
	for _, keys := range [][]settings.Key{nil, {settings.Pattern}, {settings.Rule}} {
		d := newDesk(t, matrix+variety)
		d.mustSet(settings.Pattern, "glider")
		d.mustSet(settings.Rule, "highlife")
		d.act("next")
		d.changes.Reset(keys...)
		expect(t, fmt.Sprint("waiting after a reset of ", keys), d.Status().PlaylistWaiting, false)

		d.do(twist(1))
		scene := d.run()
		d.changes.Reset(settings.Speed)
		expect(t, "the same scene after a reset of the speed", d.run(), scene)
	}
}

func TestLeavingDrawWithoutAMarkLetsTheShowGoOn(t *testing.T) {
	d := newDesk(t, slow)
	d.pick("Draw")
	expect(t, "playing under the cursor", d.Status().Playing, false)
	d.wait(ui.DrawingTimeout)
	expect(t, "playing once it has closed", d.Status().Playing, true)

	d.do(press(input.Play))
	d.pick("Draw")
	d.wait(ui.DrawingTimeout)
	expect(t, "playing after the owner's own pause", d.Status().Playing, false)

	d.do(press(input.Play))
	d.pick("Draw")
	d.do(press(input.Knob))
	d.wait(ui.DrawingTimeout)
	expect(t, "playing with a mark", d.Status().Playing, false)
}

func TestACreatureUnderAnotherRuleLosesItsName(t *testing.T) {
	d := newDesk(t, panel(32, 32)+"[life]\nplaylist = 'aquarium'\n")
	d.do(press(input.Play), press(input.Rule))
	expect(t, "title", d.Status().Title, "Life")
}

func TestStatusInATerminal(t *testing.T) {
	d := newDesk(t, "")
	expect(t, "display", d.Status().Display, "terminal")
	d.run().Look.Tempo = 0.41999999999999993
	d.player.TakeSettings()
	expect(t, "the status line has a round speed", strings.Contains(d.Caption().String(), " 4.2/s "), true)
}

func TestAChoiceOverTheScheduleOutlastsARestart(t *testing.T) {
	d := boot(t, parse(t, workingWeek), Memory{}, june(3, 10, 0))
	d.mustSet(settings.Brightness, "70")
	d.mustSet(settings.PlaylistKey, "none")
	memory, _ := d.TakeMemory()
	for at, want := range map[time.Time]string{
		june(3, 16, 59): "none random 70", june(4, 10, 0): "bars blinker 60", june(10, 10, 0): "bars blinker 60",
		june(3, 10, 0).AddDate(0, 0, -7): "bars blinker 60", // the clock was wrong
	} {
		d.jump(at)
		expect(t, at.Format("Mon 2 15:04"), d.reboot(workingWeek, memory).scheduled(), want)
	}
	d.jump(june(3, 11, 0))
	expect(t, "with an edit meanwhile", d.reboot(workingWeek+"[[schedule]]\nbrightness = 9\n", memory).scheduled(), "bars blinker 9")

	const always = slow + "[[schedule]]\nbrightness = 9\n"
	d = newDesk(t, always)
	d.mustSet(settings.Brightness, "70")
	d.jump(noon.AddDate(1, 0, 0))
	expect(t, "over an entry with no end", d.reboot(always, d.FinalMemory()).scheduled(), "none random 70")
}

func TestAFavouriteFollowsItsPatternsNewName(t *testing.T) {
	const cells = "b2o$2o$bo!"
	d := newDesk(t, matrix+variety)
	d.useFolder(map[string]string{"mine.rle": cells})
	d.mustSet(settings.Pattern, "mine")
	d.act("favourite")
	d.useFolder(map[string]string{"ours.rle": cells})
	d.changes.Renamed("mine", "ours")
	d.mustSet(settings.PlaylistKey, "favourites")
	expect(t, "title", d.Status().Title, "ours")
	d.act("never")
	expect(t, "left out", fmt.Sprint(d.set.Variety.Exclude), "[ours]")

	d.mustSet(settings.PlaylistKey, "variety")
	d.useFolder(map[string]string{"theirs.rle": cells})
	expect(t, "warned before the name follows", strings.Contains(d.warnings(), "ours"), true)
	d.changes.Renamed("ours", "theirs")
	expect(t, "warnings", d.warnings(), "[]")
}

func TestNeverAgainLeavesOutOneSpecies(t *testing.T) {
	d := newDesk(t, panel(16, 16)+"[life]\nplaylist = 'aquarium'\n")
	seen := map[string]bool{}
	for range aquarium.Species(image.Pt(16, 16)) {
		title := d.Status().Title
		expect(t, title+" has come again", seen[title], false)
		seen[title] = true
		d.act("never")
	}
	expect(t, "names left out", len(d.set.Variety.Exclude), len(seen))
	expect(t, "with all left out", d.Status().Pattern, "aquarium")
	d.mustSet(settings.PlaylistKey, "variety")
	expect(t, "warnings", d.warnings(), "[]")
}
