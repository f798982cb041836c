package app

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/input"
	"lifepanel/internal/app/ui"
	"lifepanel/internal/library"
	"lifepanel/internal/settings"
)

func TestFavouriteIsTheSceneItself(t *testing.T) {
	config := panel(32, 16) + variety
	d := newDesk(t, config)
	type scene struct {
		cells *engine.Board
		look  string
	}
	var marked []scene
	look := func() string { return fmt.Sprint(d.director.Title(), " ", d.showing(), d.Status().Edges) }
	mark := func() {
		t.Helper()
		marked = append(marked, scene{d.run().Board.Clone(), look()})
		d.wait(time.Second)
		expect(t, "report", d.act("favourite"), "Added "+d.director.Title()+" to the favourites.")
	}
	for _, kind := range []string{" fleet", "Life", "Life"} {
		for tries := 0; tries == 0 || !strings.HasSuffix(d.director.Title(), kind); tries++ {
			if ui.Next(d.ui); tries > 100 {
				t.Fatalf("variety has no %q", kind)
			}
		}
		mark()
	}
	d.draw(3, 5)
	mark()
	d.load("b2o$2o$bo!")
	d.ui.Step(20)
	d.mustSet(settings.Rule, "highlife")
	mark()

	d.changes.Reset()
	d = d.reboot(config, d.FinalMemory())
	d.ui.SetPlaying(true)
	d.pick("Playlist", "Favourites")
	for _, want := range marked {
		expect(t, "on show", look(), want.look)
		expect(t, "the cells of "+want.look, d.run().Board.Grid().Equal(want.cells.Grid()), true)
		ui.Next(d.ui)
	}

	expect(t, "marking it again", d.act("favourite"), "Removed "+d.director.Title()+" from the favourites.")
	expect(t, "scenes stored", len(d.FinalMemory().Scenes), len(marked)-1)
	d.act("undo")
	expect(t, "scenes stored after Undo", len(d.FinalMemory().Scenes), len(marked))
}

func TestFavouriteOfAMissingPaletteKeepsItsCells(t *testing.T) {
	const own = slow + "palette = 'mine'\n[palettes]\nmine = ['#ff0000', '#0000ff']\n"
	d := newDesk(t, own)
	start := d.run().Start
	d.act("favourite")
	d = d.reboot(slow, d.FinalMemory())
	d = d.reboot(own, d.FinalMemory())
	d.pick("Playlist", "Favourites")
	d.expectBoard("the favourite", start)
}

func TestFavouritesThatNameAPatternOrARule(t *testing.T) {
	d := newDesk(t, slow+"playlist = 'favourites'\n[playlists.favourites]\n"+
		"items = [{ rule = 'maze', palette = 'fire', speed = 2 }, { pattern = 'toad' }, { scene = 'lost' }]\n")
	expect(t, "warning", strings.Contains(d.warnings(), `skips "lost": its cells are not on this display`), true)
	for _, title := range []string{"Maze", "Toad"} {
		expect(t, "report", d.act("favourite"), "Removed "+title+" from the favourites.")
		ui.Next(d.ui)
	}
	d.ui.Clear()
	_, err := d.ui.Do("favourite")
	expect(t, "marking nothing", fmt.Sprint(err), "nothing was added to the favourites, since the board is empty")
}

func TestNeverAgainIsOneStep(t *testing.T) {
	config := matrix + variety
	d := newDesk(t, config)
	d.wait(2 * time.Second)
	board, subject := d.run().Board.Clone(), d.director.Subject()
	d.act("favourite")
	d.pick("Never again")
	expect(t, "left out", fmt.Sprint(d.set.Variety.Exclude, d.favourites(), d.director.Listed()), "["+subject+"] 0 true")
	expect(t, "the next scene is another", d.director.Subject() != subject, true)
	d.act("undo")
	expect(t, "after Undo", fmt.Sprint(d.set.Variety.Exclude, d.favourites()), "[] 1")
	d.expectBoard("the scene after Undo", board)

	d.act("never")
	d.changes.Reset()
	d = d.reboot(config+"[variety]\nexclude = ['gnarl', 'gnral']\n", d.FinalMemory())
	expect(t, "after a reset and an edit", fmt.Sprint(d.set.Variety.Exclude), "[gnarl gnral "+subject+"]")
	expect(t, "warning", strings.Contains(d.warnings(), `"gnral": variety.exclude names it`), true)
	d.pick("Playlist", "Left out")
	d.do(press(input.Knob))
	expect(t, "after the menu", fmt.Sprint(d.set.Variety.Exclude), "[gnarl gnral]")

	d.draw(2, 3)
	_, err := d.ui.Do("never")
	expect(t, "a drawing is refused, and stays", err != nil && d.director.Drawn(), true)
}

func TestFavouritesAndLivelyPatternsOfTheOwnerJoinVariety(t *testing.T) {
	d := newDesk(t, matrix+variety)
	const still, lively = "2o$2o!", "b2o$2o$bo!"
	d.useFolder(map[string]string{"still-1.rle": still, "still-2.rle": still, "still-3.rle": still, "still-4.rle": still, "mine.rle": lively})
	d.act("favourite")
	favourite, seen := d.run().Start, map[string]bool{}
	for scenes := 0; !seen["mine"] || !seen["the favourite"]; scenes++ {
		d.jump(d.now().Add(2 * time.Hour))
		if ui.Next(d.ui); scenes == 100 || strings.HasPrefix(d.run().Name, "still") {
			t.Fatalf("%s follows %v", d.run().Name, seen)
		}
		seen[d.run().Name], seen["the favourite"] = true, seen["the favourite"] || d.run().Start.Equal(favourite)
	}
}

func TestPlaylistsAsItems(t *testing.T) {
	d := newDesk(t, slow+`playlist = "all"
[playlists]
all = ["variety", "clock", { name = "small", palette = "fire" }, "ships", { playlist = "ships" }]
small = ["blinker", "all", "toad"]
ships = ["ships", "beacon"]
`)
	dir := t.TempDir()
	d.must(os.Mkdir(filepath.Join(dir, "ships"), 0o700))
	d.must(os.WriteFile(filepath.Join(dir, "ships", "mine.rle"), []byte("bo$2bo$3o!"), 0o600))
	d.SetLibrary(library.Scan(dir))
	expect(t, "variety's scene", d.FinalMemory().Run.Item.Dull > 0, true)
	for _, want := range []string{"clock age", "blinker fire", "toad fire", "mine age", "mine age", "beacon age"} {
		ui.Next(d.ui)
		s := d.Status()
		expect(t, "on show", s.Playlist+": "+s.Pattern+" "+s.Palette, "all: "+want)
	}
	expect(t, "warnings", d.warnings(), `[the playlist all skips "all": that makes a loop, all > small > all; take it out of one of them]`)
}

func TestInnerPlaylistKeepsItsShuffle(t *testing.T) {
	d := newDesk(t, slow+"playlist = 'outer'\n[playlists]\nouter = ['block', 'inner']\n[playlists.inner]\nshuffle = true\nitems = ['blinker', 'toad', 'beacon', 'loaf']\n")
	orders := map[string]bool{}
	for range 6 {
		var round []string
		for range 5 {
			round = append(round, d.run().Name)
			ui.Next(d.ui)
		}
		orders[fmt.Sprint(round)] = true
		slices.Sort(round[1:])
		expect(t, "a round", fmt.Sprint(round), "[block beacon blinker loaf toad]")
	}
	expect(t, "the order varies", len(orders) > 2, true)
}

func TestDeeplyNestedPlaylistsAreBounded(t *testing.T) {
	config := slow + "playlist = 'p0'\n[playlists]\np20 = ['toad']\n"
	for i := range 20 {
		config += fmt.Sprintf("p%d = [%s]\n", i, strings.Repeat(fmt.Sprintf("'p%d', ", i+1), 50))
	}
	expect(t, "on show", newDesk(t, config).run().Name, "toad")
}
