package app

import (
	"image"
	"strings"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/input"
	"lifepanel/internal/app/play"
	"lifepanel/internal/app/ui"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
	"lifepanel/patterns"
)

func familyOf(d *desk, name string) string {
	return d.director.Maker.Library.Lookup(name).Group.Name
}

func TestPreviewRunsAndLeavesNoTrace(t *testing.T) {
	d := newDesk(t, panel(16, 16))
	d.do(press(input.Step))
	before := d.run().Board.Clone()
	d.pick("Pattern", familyOf(d, "glider"))
	d.point("Glider")
	d.wait(2 * time.Second)
	expect(t, "the preview", d.Status().Pattern, "glider")
	expect(t, "the preview's generation", d.Status().Generation, 20)
	expect(t, "what a stop would store", d.FinalMemory().Run.Name, settings.RandomPattern)
	d.wait(ui.MenuTimeout)
	expect(t, "screen, left alone", d.screens().Name(), "board")
	expect(t, "the board is back", d.run().Board.Equal(before), true)

	d.pick("Pattern", familyOf(d, "glider"), "Glider")
	expect(t, "the choice", d.set.Life.Pattern, "glider")
	expect(t, "toast", d.toast(), "Pattern Glider")
}

func TestRuleMenuKeepsWhatItShowed(t *testing.T) {
	d := newDesk(t, panel(16, 16))
	d.pick("Rule")
	d.point("Maze")
	shown := d.run().Board.Clone()
	expect(t, "the setting while looking", d.set.Life.Rule.String(), "B3/S23")
	d.do(press(input.Knob))
	expect(t, "the setting", d.set.RuleTitle(d.set.Life.Rule), "Maze")
	expect(t, "same board", d.run().Board.Equal(shown), true)
}

func TestEditedRuleIsKept(t *testing.T) {
	d := newDesk(t, endlessGlider)
	d.do(hold(input.Rule), twist(4), press(input.Knob), twist(9), press(input.Knob))
	editor := d.screens().Overlay().(*screen.Editor)
	expect(t, "columns", editor.Columns[0].Title+editor.Columns[1].Title, "SB")
	expect(t, "cursor", [2]int{editor.Column, editor.Row}, [2]int{1, 4})
	expect(t, "rule", d.Status().Rule, "B34/S234")
	d.wait(time.Second)
	expect(t, "generation behind the editor", d.Status().Generation, 10)
	d.do(hold(input.Knob), press(input.Rule))

	d = d.reboot(endlessGlider, d.FinalMemory())
	for range len(d.director.Maker.Rules()) - 1 {
		d.do(press(input.Rule))
	}
	expect(t, "rule at the end of the round", d.Status().Rule, "B34/S234")
}

func TestEditorChangesEveryEditableFamily(t *testing.T) {
	for _, rule := range []string{"W30", "W1771476585R2", "genetic", "two-layer", "B2/S/C3"} {
		d := newDesk(t, endlessGlider)
		d.mustSet(settings.Rule, rule)
		d.do(hold(input.Rule))
		for range engine.Dials(d.run().Board.Rule()) {
			before := d.Status().Rule
			d.do(press(input.Knob), twist(1))
			if d.Status().Rule == before || d.set.Life.Rule.String() != d.Status().Rule {
				t.Fatalf("%s: a press on %s gave %s", rule, before, d.Status().Rule)
			}
		}
		d.do(press(input.Knob))
		expect(t, "screens after Done", d.screens().Busy(), false)
	}
}

func TestDrawStampTurnSaveAndPlay(t *testing.T) {
	d := newDesk(t, panel(16, 16))
	d.pick("Draw")
	tools := func(labels ...string) {
		d.do(hold(input.Knob))
		d.pick(labels...)
	}
	tools("Clear")
	d.do(press(input.Knob), twist(1), press(input.Knob), press(input.Knob))
	tools("Up/down")
	d.do(twist(-9), press(input.Knob))
	board := d.run().Board
	expect(t, "cells", [3]int{int(board.At(8, 8)), int(board.At(9, 15)), board.Population()}, [3]int{1, 1, 2})

	tools("Clear")
	tools("Stamp", familyOf(d, "glider"), "Glider")
	tools("Turn")
	d.do(twist(3), press(input.Knob))
	tools("Save")
	glider, _ := patterns.Lookup("glider")
	if len(d.drawn) != 1 || !d.drawn[0].Cells.Equal(glider.Cells.Turned()) {
		t.Fatalf("saved %v", d.drawn)
	}
	tools("Play")
	d.wait(time.Minute)
	expect(t, "a drawn glider flies on", [2]int64{d.Status().Generation, int64(d.Status().Population)}, [2]int64{600, 5})
}

func TestMouseDrawsWholeLines(t *testing.T) {
	d := newDesk(t, panel(32, 32)+"[life]\nzoom = 2\n")
	d.ui.Clear()
	d.ui.Paint(image.Pt(2, 3), false)
	d.ui.Paint(image.Pt(20, 3), true)
	d.ui.Paint(image.Pt(99, -1), true)
	expect(t, "line", d.run().Board.Grid().LiveBounds(), image.Rect(1, 1, 11, 2))
	expect(t, "cells", d.Status().Population, 10)
	d.ui.Paint(image.Pt(4, 2), false)
	d.ui.Paint(image.Pt(8, 2), true)
	expect(t, "cells after rubbing out", d.Status().Population, 7)
}

func TestInfoAndStats(t *testing.T) {
	d := newDesk(t, endlessGlider)
	d.pick("Info")
	if line := d.Caption().Screen; !strings.Contains(line, "192.0.2.7") {
		t.Errorf("info shows %q", line)
	}
	d.do(hold(input.Knob))
	d.pick("Stats")
	d.wait(30 * time.Second)
	stats := d.screens().Overlay().(*screen.Stats)
	expect(t, "stats", [3]int{int(stats.Generation), stats.Population, len(stats.History)}, [3]int{300, 5, play.GraphLength + 1})
}

func TestUpAndDownKeysGoUpAndDown(t *testing.T) {
	d := newDesk(t, panel(16, 16))
	d.ui.Scroll(1)
	expect(t, "speed after up", d.Status().Speed, 15)
	d.do(press(input.Knob))
	d.ui.Scroll(-1)
	expect(t, "row after down", d.screens().Overlay().(*screen.Menu).Selected, 1)
	d.pick("Draw")
	d.ui.Scroll(1)
	d.do(twist(1))
	expect(t, "cursor after up and right", d.screens().Overlay().(*screen.Canvas).Cursor, image.Pt(9, 7))
}

func TestGoingBackShowsTheFamilyAndRepeatsNoNotice(t *testing.T) {
	d := newDesk(t, panel(16, 16)+"[life]\nautopilot = false\n")
	d.load("2o!")
	d.wait(20 * time.Second)
	d.pick("Pattern", familyOf(d, "glider"))
	first := d.Status().Pattern
	d.do(twist(1), hold(input.Knob))
	expect(t, "the family's preview", d.Status().Pattern, first)
	d.do(hold(input.Knob), hold(input.Knob))
	d.wait(500 * time.Millisecond)
	expect(t, "toast", d.toast(), "")
}

func TestChoosingTheRuleOnShowMakesItTheOwners(t *testing.T) {
	d := newDesk(t, panel(16, 16)+"[life]\ntour = ['maze']\n")
	d.pick("Rule", "Maze")
	expect(t, "the setting", d.set.RuleTitle(d.set.Life.Rule), "Maze")
}

func TestZoomStopsAtWhatThePanelHolds(t *testing.T) {
	for height, want := range map[int]int{1: 1, 2: 2, 3: 2, 4: 4} {
		d := newDesk(t, panel(16, height))
		d.pick("Zoom")
		closest := 0
		for range settings.ZoomLevels {
			d.do(twist(1))
			closest = max(closest, d.set.Life.Zoom.Level.LEDs())
		}
		expect(t, "zoom", closest, want)
	}
}

func TestSavingDuringAPreviewSavesTheOwnersBoard(t *testing.T) {
	d := newDesk(t, panel(16, 16))
	d.load("3o!")
	d.pick("Pattern", familyOf(d, "glider"))
	d.point("Glider")
	expect(t, "cells", d.Pattern().Cells.Population(), 3)
}

func TestADialNeverMovesAgainstTheTurn(t *testing.T) {
	for _, c := range []struct {
		row, setting string
		steps        int
		key          settings.Key
		want         string
	}{
		{"Max age", "max_age = 1000", 1, settings.MaxAge, "1000"},
		{"Max age", "max_age = 1000", -1, settings.MaxAge, "200"},
		{"Density", "density = 95", 2, settings.Density, "95"},
		{"Density", "density = 0.5", -1, settings.Density, "0.5"},
	} {
		d := newDesk(t, matrix+"[life]\n"+c.setting)
		d.pick(c.row)
		d.do(twist(c.steps))
		expect(t, c.setting, d.Status().Settings[string(c.key)].Value, c.want)
	}
}

func TestKeepRuleRefusesATableThatSettingsCannotName(t *testing.T) {
	table, err := engine.ParseTable("@RULE Own\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,2\n")
	if err != nil {
		t.Fatal(err)
	}
	d := newDesk(t, matrix)
	d.load("3o!")
	p := d.Pattern()
	p.Rule = table
	d.must(d.Load(p))
	d.pick("Keep rule")
	expect(t, "the toast", d.toast(), "Not kept Not this rule")
	expect(t, "named rules", len(d.set.Rules), 0)
}

func TestRuleMenuTriesRulesOnCellsThatWereLoadedOrPaused(t *testing.T) {
	for name, study := range map[string]func(*desk){
		"loaded": func(d *desk) { d.load("b2o$2o$bo!") },
		"paused": func(d *desk) { d.do(press(input.Play)) },
	} {
		d := newDesk(t, panel(16, 16))
		study(d)
		cells, playing := d.run().Board.Grid(), d.Status().Playing
		d.pick("Rule")
		d.point("Maze")
		expect(t, name+": the preview's rule", d.Status().RuleName, "maze")
		expect(t, name+": the preview starts from those cells", d.run().Board.Grid().Equal(cells), true)
		d.wait(time.Second)
		expect(t, name+": the preview runs", d.run().Board.Grid().Equal(cells), false)
		d.do(press(input.Knob))
		expect(t, name+": the rule", d.Status().RuleName, "maze")
		expect(t, name+": the cells are as they were left", d.run().Board.Grid().Equal(cells), true)
		expect(t, name+": playing", d.Status().Playing, playing)
	}
}

func TestRuleMenuShowsStartsInPlaceOfAnEmptyBoard(t *testing.T) {
	d := newDesk(t, panel(16, 16))
	d.pick("Clear")
	d.pick("Rule")
	d.point("Maze")
	expect(t, "the preview has cells", d.Status().Population > 0, true)
}

func TestClearingASceneWithItsOwnWorldLeavesTheCursorInTheMiddle(t *testing.T) {
	d := newDesk(t, panel(16, 16)+"[life]\nplaylist = 'mine'\n[playlists.mine]\nitems = [{ rule = 'maze', world = '64x64' }]\n")
	d.pick("Draw")
	d.do(hold(input.Knob))
	d.pick("Clear")
	expect(t, "the cursor", d.screens().Top().(*screen.Canvas).Cursor, image.Pt(8, 8))
}
