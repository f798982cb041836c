package app

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"lifepanel/internal/app/ui"
	"lifepanel/internal/render/viewport"
)

// litLEDs counts those that are not black.
func litLEDs(frame *image.RGBA) (n int) {
	for i := 0; i < len(frame.Pix); i += 4 {
		if frame.Pix[i]|frame.Pix[i+1]|frame.Pix[i+2] != 0 {
			n++
		}
	}
	return n
}

func TestExperimentsAreSeen(t *testing.T) {
	for size, config := range map[string]string{"16x16": panel(16, 16), "32x8": matrix, "64x32": panel(64, 32)} {
		d := newDesk(t, config+"[life]\nplaylist = 'experiments'\n")
		for ; d.run().Name != "random"; ui.Next(d.ui) {
			r := d.run()
			gate := strings.Contains(r.Name, "gate")
			if !gate && !slices.Contains([]string{"blinker", "glider", "pulsar", "jam", "pentadecathlon", "octagon-2"}, r.Name) {
				continue
			}
			for r.Board.Generation() < 3 {
				d.stride(d.now().Add(time.Second))
			}
			d.Redraw()
			lit, view, name := litLEDs(d.Frame()), d.player.Lens.Viewport(), size+" "+r.Name
			expect(t, name+" has an LED for each cell", view.Zoom >= viewport.One, true)
			if side := view.Zoom.LEDs(); !gate {
				expect(t, name+" is whole and has no trail", lit, r.Board.Population()*side*side)
				continue
			}
			const outline = 20 // LEDs
			expect(t, name+" shows its output", r.Script.Machine.Output.In(view.Window()), true)
			expect(t, name+" marks it", lit, r.Board.Grid().Crop(view.Window()).Population()+outline)
		}
	}
}

func TestTheFirstSoupLastsAndHasTheOwnersDensity(t *testing.T) {
	for _, density := range []int{15, 35, 60} {
		d := newDesk(t, panel(16, 16)+fmt.Sprintf("[life]\ndensity = %d\n", density))
		for range 8 { // the search has had no time for any of these
			b := d.director.Run().Start.Clone()
			if share := 100 * b.Population() / 256; share < density-15 || share > density+15 {
				t.Errorf("%d%% is alive at a density of %d", share, density)
			}
			b.Advance(100)
			before := b.Grid()
			if b.Advance(2); b.Grid().Equal(before) {
				t.Errorf("a soup of density %d is over within ten seconds", density)
			}
			d.director.Next()
		}
	}
}
