package app

import (
	"slices"
	"strings"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/input"
	"lifepanel/internal/app/state"
	"lifepanel/internal/settings"
)

func TestCleanStopBringsEverythingBack(t *testing.T) {
	d := newDesk(t, matrix+"[life]\nmax_age = 20\n")
	d.wait(time.Second)
	d.do(twist(2), press(input.Rule), press(input.Step), hold(input.Play))
	back := d.reboot(matrix+"[life]\nmax_age = 20\n", d.FinalMemory())
	expect(t, "caption", back.Caption(), d.Caption())
	expect(t, "paused", back.director.Paused(), true)
	expect(t, "board", back.run().Board.Equal(d.run().Board), true)
}

func TestPowerCut(t *testing.T) {
	d := newDesk(t, matrix)
	d.do(twist(1))
	if memory, _ := d.TakeMemory(); memory.Run != nil {
		t.Error("a playing soup was stored, and would come back after every cut")
	}

	d.ui.Clear()
	d.pick("Draw")
	d.ui.Gesture(press(input.Knob))
	memory, due := d.TakeMemory()
	expect(t, "a drawing is due for storing", due, true)
	back := d.reboot(matrix, memory)
	expect(t, "the drawing", [2]bool{back.run().Board.At(16, 4) == 1, back.director.Paused()}, [2]bool{true, true})

	d = newDesk(t, matrix)
	d.mustSet(settings.Rule, "maze")
	d.mustSet(settings.Pattern, "glider")
	memory, _ = d.TakeMemory()
	expect(t, "a pattern's own rule", d.reboot(matrix, memory).Status().RuleName, "life")
}

func TestEditWhileStoppedAppliesToTheStoredRun(t *testing.T) {
	d := newDesk(t, matrix)
	memory := d.FinalMemory()
	expect(t, "pattern", d.reboot(endlessGlider, memory).Status().Pattern, "glider")
	expect(t, "width", d.reboot(panel(16, 16), memory).Status().Width, 16)
	back := d.reboot(matrix+"[life]\nrule = 'maze'\n", memory)
	expect(t, "rule", back.Status().RuleName, "maze")
	expect(t, "cells", back.run().Board.Grid().Equal(d.run().Board.Grid()), true)
}

func TestDamagedRunGivesAFreshOne(t *testing.T) {
	d := newDesk(t, endlessGlider)
	memory := d.FinalMemory()
	memory.Run.Start = memory.Run.Start[:9]
	expect(t, "population", d.reboot(endlessGlider, memory).Status().Population, 5)
}

func TestLeftAloneItStoresThreeTimesADayAtMost(t *testing.T) {
	d := newDesk(t, "[display]\ntype = 'max7219'\nwidth = 8\nheight = 8\n[life]\nspeed = 0.1\nnotices = false\n")
	d.publish()
	d.stored = 0
	d.wait(24 * time.Hour)
	if d.stored < 1 || d.stored > 3 {
		t.Errorf("stored %d times in %d runs", d.stored, d.Status().Runs)
	}
}

func TestStateFileIsNotBelievedAboutSizes(t *testing.T) {
	d := newDesk(t, panel(8, 8))
	board, _ := engine.New(engine.Config{Width: settings.MaxWorldSide + 1, Height: 2, Rule: engine.Life()})
	large := state.Encode(board)
	memory := d.FinalMemory()
	memory.Run.Start, memory.Run.Board = large, large
	memory.Records.Longest = slices.Repeat([]state.Record{{Start: large, Width: 8, Height: 8}}, 100)
	d = d.reboot(panel(8, 8), memory)
	expect(t, "records", len(d.Records()), 8)
	if err := d.Replay(1); err == nil {
		t.Error("replayed a board larger than any world")
	}
	expect(t, "width", d.Status().Width, 8)
}

const wideDrawing = "20o$o18bo$o18bo$o18bo$20o!"

func TestUnsavedBoardOutlastsAnyChangeOfSettings(t *testing.T) {
	const before = "[life]\nedges = 'wall'\n"
	for _, mistake := range []string{
		panel(32, 3) + before, panel(8, 8), panel(64, 64) + before, matrix + before + "zoom = 4", matrix + before + "world = '9x9'",
		matrix + before + "pattern = 'glider'", matrix + before + "tour = true", "# the defaults",
	} {
		for _, how := range []string{"live", "stopped", "power cut"} {
			for _, drawn := range []bool{true, false} {
				d := newDesk(t, matrix+before)
				if drawn {
					d.load(wideDrawing)
				}
				d.do(press(input.Step), press(input.Step))
				want := d.run().Board.Clone()
				change := func(config string) {
					switch how {
					case "live":
						d.changes.SetConfig(parse(t, config))
					case "stopped":
						d = d.reboot(config, d.FinalMemory())
					default:
						d = d.reboot(config, d.memory(d.director.Paused()))
					}
				}
				change(mistake)
				if !strings.Contains(d.warnings(), "kept") {
					t.Errorf("%s, %q: nothing says that the board is kept", how, mistake)
				}
				change(matrix + before)
				if got := d.run().Board; !got.Equal(want) || got.Generation() != 2 || d.Status().Playing || len(d.Warnings()()) > 0 {
					t.Errorf("%s, %q, drawn %v: the board did not come back: %v %s", how, mistake, drawn, d.Caption(), d.warnings())
				}
			}
		}
	}
}

func TestKeptBoardIsAnnouncedAndGivesWayToNewWork(t *testing.T) {
	d := newDesk(t, matrix)
	d.load(wideDrawing)
	d.changes.SetConfig(parse(t, panel(32, 3)))
	expect(t, "cells, through a window", d.Status().Population, 46)
	d.until("the news", 20*time.Second, func() bool { return d.toast() == "Board kept" })
	d.load("3o!")
	d.changes.SetConfig(parse(t, matrix))
	expect(t, "cells", d.Status().Population, 3)
}
