package clock

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"lifepanel/internal/clock/face"
	"lifepanel/internal/testenv/reference"
)

func TestEveryMinute(t *testing.T) {
	minutes := reference.Scale(2, 62, face.MinutesInDay)
	for _, panel := range []image.Point{{64, 32}, {64, 64}, {32, 8}, {32, 16}, {32, 32}, {16, 16}, {17, 7}, {8, 8}} {
		for hours, format := range map[int]string{24: "15:04", 12: "3:04"} {
			t.Run(fmt.Sprintf("%dx%d/%d", panel.X, panel.Y, hours), func(t *testing.T) {
				t.Parallel()
				start, layout := at(23, 59, 0), fittingFor(panel, false).layout
				v := watch(t, Options{Panel: panel, TwelveHours: hours == 12}, start)
				v.nextFace()
				var lengths []int
				for i := 1; i <= minutes; i++ {
					generations, fromNoise := v.nextFace()
					want := start.Add(time.Duration(i) * time.Minute)
					if !v.now.Equal(want) || v.Face() != want.Format(format) || fromNoise == layout.Gliders() {
						t.Fatalf("%q stands at %v, from noise: %t; want it at %v", v.Face(), v.now, fromNoise, want)
					}
					v.holdsOnly(layout.Face(face.Time(fmt.Sprintf("%4s", strings.Replace(want.Format(format), ":", "", 1)))).Cells())
					lengths = append(lengths, generations)
				}
				if minutes < face.MinutesInDay || !layout.Gliders() {
					return
				}
				slices.Sort(lengths)
				median, most := lengths[minutes/2], lengths[minutes-1]
				t.Logf("generations a change: least %d, median %d, most %d", lengths[0], median, most)
				if limit := changeLimits[layout]; median > limit.median || most > limit.most {
					t.Errorf("want at most %+v", limit)
				}
			})
		}
	}
}

var changeLimits = map[*face.Layout]struct{ median, most int }{face.Wide: {141, 497}, face.Square: {259, 730}}

// Any size must give a right face, and on a large panel keep the gliders out of sight.
func TestSizesInBetween(t *testing.T) {
	sides := []int{7, 16, 33, 70, 5, 8, 12, 15, 19, 20, 24, 32, 48, 64, 130}[:reference.Scale(2, 4, 15)]
	for _, width := range sides {
		for _, height := range sides {
			panel := image.Pt(width, height)
			if err := CheckPanel(panel); (err != nil) != (width < 7) {
				t.Errorf("%v: %v", panel, err)
			} else if err != nil {
				continue
			}
			layout := fittingFor(panel, false).layout
			if want := width >= 64 && height >= 32; layout.Gliders() != want {
				t.Errorf("%v has gliders: %t", panel, !want)
			}
			v := watch(t, Options{Panel: panel, Seed: uint64(width)}, at(19, 59, 10))
			for _, want := range []face.Time{"1959", "2000"} {
				v.nextFace()
				v.holdsOnly(layout.Face(want).Cells())
			}
		}
	}
}

func TestSmallFaces(t *testing.T) {
	for _, c := range []struct {
		panel image.Point
		views []string
	}{
		{image.Pt(17, 7), []string{`
			.................
			###.###...#.#..#.
			#.#.#.#...#.#.##.
			#.#.###...###..#.
			#.#...#.....#..#.
			###.###.....#.###
			.................`}},
		{image.Pt(8, 8), []string{
			"###.###. #.#.#.#. #.#.###. #.#...#. ###.###. ........ ........ ........",
			"........ ........ ........ #.#..#.. #.#.##.. ###..#.. ..#..#.. ..#.###.",
			"###.###. #.#.#.#. #.#.###. #.#...#. ###.###. ........ ........ ........",
		}},
	} {
		v := watch(t, Options{Panel: c.panel}, at(9, 41, 0))
		v.nextFace()
		for _, want := range c.views {
			if got := v.picture(); !slices.Equal(strings.Fields(got), strings.Fields(want)) || v.Face() != "09:41" {
				t.Errorf("%v shows %q as\n%s", c.panel, v.Face(), got)
			}
			v.step()
		}
	}
}

func TestStartAtAnyMoment(t *testing.T) {
	for _, panel := range []image.Point{{64, 32}, {8, 8}} {
		for late := 60 * time.Second; late > 0; late -= time.Duration(reference.Scale(29_000, 1_700, 300)) * time.Millisecond {
			start := at(10, 0, 0).Add(-late) // before one of the longest changes
			v := watch(t, Options{Panel: panel}, start)
			v.nextFace()
			if wait := v.now.Sub(start); wait > 5500*time.Millisecond {
				t.Errorf("%v from %v: the first face took %v", panel, start, wait)
			}
			for v.Face() != "10:01" {
				if v.Face() != "" && (v.Face() != v.now.Format("15:04") || v.Due().After(v.now.Truncate(time.Minute).Add(time.Minute))) {
					t.Fatalf("%v from %v: %s stands from %v to %v", panel, start, v.Face(), v.now, v.Due())
				}
				v.step()
			}
		}
	}
}

func TestStandingFaceRests(t *testing.T) {
	for _, panel := range []image.Point{{64, 32}, {64, 64}, {32, 8}} {
		v := watch(t, Options{Panel: panel}, at(12, 33, 30))
		v.nextFace()
		v.nextFace()
		for v.Interval() != 0 {
			v.step()
		}
		if v.Face() != "12:34" || v.now.After(at(12, 34, 2)) || v.Due().Before(at(12, 34, 49)) {
			t.Errorf("%v: %q rests from %v to %v", panel, v.Face(), v.now, v.Due())
		}
	}
}

func TestSummerTime(t *testing.T) {
	berlin, err := time.LoadLocation("Europe/Berlin")
	if err != nil {
		t.Fatal(err)
	}
	for change, want := range map[time.Time]string{
		time.Date(2030, time.March, 31, 1, 0, 0, 0, time.UTC):   "03:00",
		time.Date(2030, time.October, 27, 1, 0, 0, 0, time.UTC): "02:00",
	} {
		v := watch(t, Options{Panel: image.Pt(64, 32)}, change.Add(-time.Minute).In(berlin))
		v.nextFace()
		if _, fromNoise := v.nextFace(); v.Face() != want || !v.now.Equal(change) || !fromNoise {
			t.Errorf("%q stands at %v, from noise: %t; want %s", v.Face(), v.now, fromNoise, want)
		}
		if _, fromNoise := v.nextFace(); fromNoise {
			t.Errorf("the gliders did not return after %s", want)
		}
	}
}

func TestLost(t *testing.T) {
	v := watch(t, Options{Panel: image.Pt(32, 8)}, at(9, 40, 30))
	v.nextFace()
	v.nextFace()
	for now, want := range map[time.Time]bool{
		at(9, 41, 0): false, at(9, 41, 30): false, at(9, 40, 59): false,
		at(9, 41, 30).In(time.FixedZone("the same", 0)):    false,
		at(9, 41, 30).In(time.FixedZone("another", 60*60)): true,
		at(9, 40, 50): true, at(9, 42, 0): true, at(9, 41, 30).AddDate(0, 0, 1): true,
	} {
		if v.Lost(now) != want {
			t.Errorf("lost at %v: %t", now, !want)
		}
	}
}

func TestSeedDecidesTheNoise(t *testing.T) {
	noise := func(seed uint64) string {
		return watch(t, Options{Panel: image.Pt(64, 32), Seed: seed}, at(9, 41, 0)).picture()
	}
	if first := noise(1); first != noise(1) || first == noise(2) {
		t.Error("want the same noise for the same seed, and other noise for another")
	} else if alive := strings.Count(first, "#"); alive < 64*32/7 {
		t.Errorf("only %d cells are alive:\n%s", alive, first)
	}
}

// BenchmarkFirstFace is all the work from nothing to a standing face.
func BenchmarkFirstFace(b *testing.B) {
	for _, panel := range []image.Point{{32, 8}, {64, 32}, {64, 64}} {
		b.Run(fmt.Sprintf("%dx%d", panel.X, panel.Y), func(b *testing.B) {
			for b.Loop() {
				r, err := New(Options{Panel: panel}, at(23, 58, 0))
				for err == nil && r.Face() == "" {
					r.Step()
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
