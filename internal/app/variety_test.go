package app

import (
	"flag"
	"fmt"
	"image"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/autopilot/camera"
	"lifepanel/internal/testenv/reference"
)

var varietyFor = flag.Duration("variety", 0, "how long TestVariety watches each panel, such as 24h")

const variety = "[life]\nplaylist = 'variety'\n"

// stride is tick without the frames between two generations. The pilot gets a few pieces of work, as its share allows.
func (d *desk) stride(limit time.Time) {
	d.publish()
	for pieces := 0; pieces < 8 && d.pilot.Work() > 0; pieces++ {
		continue
	}
	d.Advance(play.Earliest(d.wakeWithoutFrames(), limit))
}

// viewing is one run as somebody at the desk saw it.
type viewing struct {
	run                    *play.Run
	rule                   engine.Rule
	palette                string
	began                  time.Time
	length, judged, lively time.Duration // judged is outside fades and text
	text                   time.Duration
}

// watch returns the runs of a stretch of time.
func (d *desk) watch(stretch time.Duration) (seen []*viewing) {
	const fade = 600 * time.Millisecond
	var v *viewing
	var past [3]*engine.Board // by generation, modulo 3
	for end := d.now().Add(stretch); d.now().Before(end); {
		r, before := d.run(), d.now()
		if v == nil || v.run != r {
			if v != nil {
				v.run = &play.Run{Opening: v.run.Opening} // a day of whole runs would fill the memory
			}
			v = &viewing{run: r, rule: r.Board.Rule(), palette: d.player.Picture.Palette().Name, began: before}
			seen, past = append(seen, v), [3]*engine.Board{r.Board.Clone(), r.Board.Clone(), r.Board.Clone()}
		}
		generation := r.Board.Generation()
		past[generation%3].CopyFrom(r.Board)
		lively, covered := isLively(r.Board, past[(generation+1)%3], d.player.Lens.Viewport().Window()), d.screens().Covered()
		d.publish()
		lively = lively && d.player.Moving()
		d.stride(end)
		passed := d.now().Sub(before)
		switch v.length += passed; {
		case covered:
			v.text += passed
		case v.length > fade:
			if v.judged += passed; lively {
				v.lively += passed
			}
		}
	}
	return seen
}

// isLively reports whether enough cells of a window differ from two generations before.
func isLively(now, before *engine.Board, window image.Rectangle) bool {
	needed := camera.Lively(window.Dx() * window.Dy())
	for y := window.Min.Y; y < window.Max.Y && needed > 0; y++ {
		a, b := now.Marks(y%now.Height()), before.Marks(y%now.Height())
		for x := window.Min.X; x < window.Max.X; x++ {
			at := x % now.Width()
			needed -= int((a[at/64] ^ b[at/64]) >> (at % 64) & 1)
		}
	}
	return needed <= 0
}

func TestVariety(t *testing.T) {
	if testing.Short() {
		t.Skip("plays for many minutes")
	}
	stretch := max(*varietyFor, time.Duration(reference.Scale(0, 3, 20))*time.Minute)
	for name, config := range map[string]string{"8x8": panel(8, 8), "32x8": panel(32, 8), "32x8-mono": matrix, "64x64": panel(64, 64)} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, config+variety)
			owners := d.changes.layers.Values()
			seen := d.watch(stretch)
			rules, palettes, shown := map[engine.Rule]bool{}, map[string]bool{}, map[string]time.Time{}
			var all viewing
			var life, longest time.Duration
			for i, v := range seen {
				rules[v.rule], palettes[v.palette], longest = true, true, max(longest, v.length)
				all.judged, all.lively, all.text = all.judged+v.judged, all.lively+v.lively, all.text+v.text
				if v.rule == engine.Life() {
					life += v.length
				}
				if i > 0 && v.palette == seen[i-1].palette {
					t.Errorf("scenes %d and %d are both in %s", i-1, i, v.palette)
				}
				if last, ok := shown[v.run.Name]; ok && v.run.Name != "random" && v.run.Name != "aquarium" && v.began.Sub(last) < time.Hour {
					t.Errorf("%s came again after %v", v.run.Name, v.began.Sub(last))
				}
				if shown[v.run.Name] = v.began.Add(v.length); v.lively < v.judged*3/4 {
					t.Logf("%s, %s on %dx%d, was lively for %v of %v", v.run.Name, d.set.RuleTitle(v.rule), v.run.Start.Width(), v.run.Start.Height(), v.lively, v.judged)
				}
			}
			percent := func(part, whole time.Duration) float64 { return 100 * part.Seconds() / whole.Seconds() }
			t.Logf("%d scenes, %d rules, %d palettes, %d patterns; Life %.0f%%, lively %.1f%%, text %.1f%%; longest %v; %d writes",
				len(seen), len(rules), len(palettes), len(shown)-1, percent(life, stretch), percent(all.lively, all.judged), percent(all.text, stretch), longest.Round(time.Second), d.stored)
			expect(t, "no scene over three minutes", longest <= 3*time.Minute, true)
			expect(t, "text within a tenth of the time", all.text <= stretch/10, true)
			expect(t, "writes to the card, the first at the start", d.stored, 1)
			expect(t, "the owner's settings", fmt.Sprint(d.changes.layers.Values()), fmt.Sprint(owners))
			if stretch < 3*time.Hour {
				expect(t, "lively for most of the time", percent(all.lively, all.judged) >= 80, true)
				return
			}
			expect(t, "lively for 90% of the time", percent(all.lively, all.judged) >= 90, true)
			expect(t, "15 rules and 8 palettes", len(rules) >= 15 && len(palettes) >= 8, true)
			expect(t, "about half Life", life > stretch*4/10 && life < stretch*6/10, true)
		})
	}
}
