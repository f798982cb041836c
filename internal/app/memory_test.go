package app

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/input"
	"lifepanel/internal/app/state"
	"lifepanel/internal/settings"
	"lifepanel/internal/testenv/reference"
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
	if err := memory.Run.Start.UnmarshalJSON([]byte(`"TElGRQEAEAAQ"`)); err != nil { // the first nine bytes of a board
		t.Fatal(err)
	}
	expect(t, "population", d.reboot(endlessGlider, memory).Status().Population, 5)
}

// Only a new record is written, and at once. Records come ever more rarely.
func TestLeftAloneItWritesOnlyRecords(t *testing.T) {
	speed := reference.Scale(1, 1, 100)
	d := newDesk(t, fmt.Sprintf("[display]\ntype = 'max7219'\nwidth = 8\nheight = 8\n[life]\nspeed = %de-1\nnotices = false\n", speed))
	d.publish()
	var writes [3]int
	for day := range writes {
		records := fmt.Sprint(d.director.Records)
		for end := d.now().Add(24 * time.Hour); d.now().Before(end); {
			r := d.run()
			d.skim(time.Minute, nil)
			_, due := d.TakeMemory()
			if d.run() == r && !r.Settled() && !due {
				continue
			}
			before := records
			records = fmt.Sprint(d.director.Records)
			if expect(t, "a write is due within the minute", due, records != before); due {
				writes[day]++
			}
		}
	}
	t.Logf("minutes with a write, by day: %v", writes)
	if writes[0] < 8 || writes[0] > 100 || writes[2] > 12 {
		t.Errorf("it wrote %v times", writes)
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
