package app

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/input"
	"lifepanel/internal/app/state"
	"lifepanel/internal/app/ui"
	"lifepanel/internal/library"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
	"lifepanel/patterns"
)

// draw paints a line on the board as it is, and returns the result.
func (d *desk) draw(y, length int) *engine.Board {
	d.ui.Paint(image.Pt(1, y), false)
	d.ui.Paint(image.Pt(length, y), true)
	return d.run().Board.Clone()
}

// isOf reports whether a pattern gives a board again exactly.
func isOf(p *patterns.Pattern, b *engine.Board) bool {
	again, err := engine.New(b.Config())
	return err == nil && p.Rule == b.Rule() && p.Place(again) == nil && again.Grid().Equal(b.Grid())
}

func (d *desk) expectRecent(boards ...*engine.Board) {
	d.t.Helper()
	if !slices.EqualFunc(d.recent, boards, isOf) {
		d.t.Errorf("Recent has %d drawings, and they are not the %d that were drawn", len(d.recent), len(boards))
	}
}

func TestADrawingIsFiledBeforeAnythingReplacesOrConvertsIt(t *testing.T) {
	const config = matrix + "[life]\nrule = 'wireworld'\n"
	for name, replace := range map[string]func(*desk){
		"rule":     func(d *desk) { d.do(slices.Repeat([]input.Gesture{press(input.Rule)}, 3)...) },
		"edges":    func(d *desk) { d.mustSet(settings.Edges, "wall") },
		"pattern":  func(d *desk) { d.do(press(input.Pattern)) },
		"soup":     func(d *desk) { d.do(hold(input.Pattern)) },
		"load":     func(d *desk) { d.load("3o!"); ui.Next(d.ui) },
		"clear":    func(d *desk) { d.pick("Clear") },
		"undo":     func(d *desk) { d.pick("Undo"); d.pick("Undo") },
		"previous": func(d *desk) { d.pick("Previous") },
		"playlist": func(d *desk) { d.mustSet(settings.PlaylistKey, "experiments") },
		"zoom":     func(d *desk) { d.mustSet(settings.Zoom, "2") },
		"config":   func(d *desk) { d.changes.SetConfig(parse(t, panel(16, 16))) },
		"replay":   func(d *desk) { d.pick("Restart"); d.pick("Clear") },
		"drawn on": func(d *desk) { d.ui.Step(1); d.draw(6, 3) },
		"saved":    func(d *desk) { d.Saved("drawing-1", nil); d.pick("Clear") },
	} {
		for _, restart := range []bool{false, true} {
			t.Run(fmt.Sprint(name, ", restart ", restart), func(t *testing.T) {
				d := newDesk(t, config)
				d.pick("Clear")
				d.draw(3, 9)
				d.draw(3, 4)
				drawing := d.draw(3, 2) // in all three of its states
				if restart && name != "undo" && name != "previous" {
					d = d.reboot(config, d.memory(false))
				}
				d.expectRecent()
				replace(d)
				d.expectRecent(drawing)
			})
		}
	}
}

func TestAnEditWhileStoppedFilesTheDrawing(t *testing.T) {
	d := newDesk(t, matrix)
	drawing := d.draw(3, 9)
	d.reboot(endlessGlider, d.FinalMemory()).expectRecent(drawing)
}

func TestLoadedCellsAndEmptyBoardsAreNotFiled(t *testing.T) {
	d := newDesk(t, matrix)
	d.load("#N drawing\n3o!")
	d.do(press(input.Rule))
	d.pick("Clear")
	d.ui.Paint(image.Pt(1, 1), false)
	d.ui.Paint(image.Pt(1, 1), false)
	d.do(hold(input.Pattern))
	d.expectRecent()
}

func TestDrawingsWaitInMemoryForAFullCard(t *testing.T) {
	d := newDesk(t, matrix)
	d.cardFault = errors.New("no space left on device")
	first := d.draw(1, 9)
	d.pick("Clear")
	second := d.draw(2, 5)
	d.pick("Clear")
	d.wait(10 * time.Minute)
	if warnings := d.warnings(); !strings.Contains(warnings, "2 of your drawings") || !strings.Contains(warnings, "no space") {
		t.Errorf("the warnings are %s", warnings)
	}
	d.reboot(matrix, d.FinalMemory()).expectRecent(first, second)

	d.cardFault, d.stored = nil, 0
	d.wait(time.Minute)
	d.expectRecent(first, second)
	expect(t, "warnings, drawings in the state, and writes of it", fmt.Sprint(d.warnings(), len(d.FinalMemory().Unfiled), d.stored), "[]0 1")
	expect(t, "the next wake", d.Wake(), time.Time{})
}

func TestBoardsThatAReleaseKeptAsideAreFiled(t *testing.T) {
	d := newDesk(t, matrix)
	earlier, start := d.draw(1, 9), d.draw(5, 20)
	later := start.Clone()
	later.Advance(3)
	memory := asJSON[Memory](t, map[string]state.Run{
		"kept": {Start: state.Encode(start), Board: state.Encode(later)}, "kept_earlier": {Start: state.Encode(earlier), Board: state.Encode(earlier)},
	})
	d.reboot(matrix, memory).expectRecent(earlier, start, later)
}

func TestRecentIsInTheMenuNewestFirstAndInNoRound(t *testing.T) {
	d, folder := newDesk(t, matrix), library.Folder{Dir: t.TempDir()}
	for length := 2; length <= 12; length++ {
		d.pick("Clear")
		d.draw(1, length)
		d.must(folder.KeepRecent(t.Context(), d.Pattern(), noon))
	}
	d.SetLibrary(library.Scan(folder.Dir))
	d.pick("Pattern", "Recent")
	rows := d.screens().Top().(*screen.Menu).Items
	expect(t, "the first and last rows", rows[0].Label+"; "+rows[len(rows)-1].Label, "No. 11, 1 Jun; No. 1, 1 Jun")
	d.do(press(input.Knob))
	expect(t, "cells", d.Status().Population, 12)

	last := library.Builtin().Entries()[len(library.Builtin().Entries())-1]
	d.mustSet(settings.Pattern, last.Name)
	for range 3 {
		d.do(press(input.Pattern))
		expect(t, d.Status().Pattern+" is of Recent", strings.HasPrefix(d.Status().Pattern, "2030"), false)
	}
	d.mustSet(settings.PlaylistKey, "tour")
	for range 3 {
		d.must(d.ui.Previous()) // which goes round to its end
		expect(t, d.Status().Pattern+" is of Recent", strings.HasPrefix(d.Status().Pattern, "2030"), false)
	}
}

func TestADrawingThatAStartConvertsIsFiledInTheBackground(t *testing.T) {
	d := newDesk(t, matrix)
	drawn := d.draw(2, 5)
	var jobs []func() func()
	options := d.options(parse(t, matrix+"[life]\nrule = 'wireworld'\n"), d.FinalMemory())
	options.Background = func(work func() func()) { jobs = append(jobs, work) }
	d.App = New(noon, options)
	d.expectRecent()
	for i := 0; i < len(jobs); i++ {
		jobs[i]()()
	}
	d.expectRecent(drawn)
}
