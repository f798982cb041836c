package testcard

import (
	"bytes"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"lifepanel/display"
)

func spell(img *image.RGBA) []string {
	letters := map[color.RGBA]string{white: "w", red: "r", green: "g", blue: "b", yellow: "y", {A: 255}: "."}
	rows := make([]string, img.Rect.Dy())
	for y := range rows {
		for x := range img.Rect.Dx() {
			rows[y] += letters[img.RGBAAt(x, y)]
		}
	}
	return rows
}

func TestSmallCards(t *testing.T) {
	for _, test := range []struct {
		mono         bool
		rows, legend string
	}{
		{true, `www.......ww......ww......w.w...
		        w...........w.......w.....w.w...
		        ww.........w.......w......www...
		        w.........w.........w.......w...
		        w.........www.....ww........w...
		        ................................
		        ................................
		        wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww`, "numbered 2 to 4"},
		{false, `www....r
		         w.....gg
		         ww...bbb
		         w.......
		         w...y...
		         .....y..
		         ......y.
		         .......y`, "one red LED, two green"},
		{false, `www.rr...gg.bb...
		         w...r.r.g...b.b..
		         ww..rr..g.g.bb...
		         w...r.r.g.g.b.b..
		         w...r.r..gg.bb...
		         .................
		         yyyyyyyyyyyyyyyyy`, "a red R, a green G and a blue B"},
	} {
		want := strings.Fields(test.rows)
		if diff := cmp.Diff(want, spell(Draw(len(want[0]), len(want), test.mono))); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
		if legend := strings.Join(Legend(len(want[0]), len(want), test.mono), "; "); !strings.Contains(legend, test.legend) {
			t.Errorf("the legend %q lacks %q", legend, test.legend)
		}
	}
}

func TestEveryMistakeChangesTheCard(t *testing.T) {
	for _, panel := range []struct {
		width, height int
		mono          bool
	}{{8, 8, true}, {32, 8, true}, {8, 8, false}, {17, 7, false}, {16, 16, false}, {32, 8, false}, {64, 32, false}, {64, 64, false}} {
		card := Draw(panel.width, panel.height, panel.mono)
		seen := map[string]display.Path{}
		for _, course := range display.Courses() {
			for _, start := range display.Corners() {
				layout := display.Layout{Width: panel.width, Height: panel.height, LEDs: display.Path{Course: course, Start: start}}
				chain := make([]byte, len(card.Pix))
				for i := range panel.width * panel.height {
					copy(chain[4*layout.Index(i%panel.width, i/panel.width):], card.Pix[4*i:4*i+4])
				}
				if other, ok := seen[string(chain)]; ok {
					t.Errorf("%+v: %v looks like %v", panel, layout.LEDs, other)
				}
				seen[string(chain)] = layout.LEDs
			}
		}
		for _, ink := range [][]byte{{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}} {
			found := false
			for i := 0; i < len(card.Pix); i += 4 {
				found = found || bytes.Equal(card.Pix[i:i+4], ink)
			}
			if found == panel.mono {
				t.Errorf("%+v: has the colour %v: %v", panel, ink, found)
			}
		}
	}
}

func TestAnySizeShowsSomething(t *testing.T) {
	for width := 1; width <= 21; width++ {
		for height := 1; height <= 21; height++ {
			card := Draw(width, height, height%2 == 0)
			if corner := card.RGBAAt(0, 0); card.Rect != image.Rect(0, 0, width, height) || corner.R < display.MonoThreshold {
				t.Errorf("%dx%d: bounds %v, top left corner %v", width, height, card.Rect, corner)
			}
		}
	}
}
