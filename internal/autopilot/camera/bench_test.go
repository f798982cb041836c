package camera

import (
	"fmt"
	"image"
	"slices"
	"testing"

	"lifepanel/engine"
)

// BenchmarkPlan is the planning for one generation, the planner's own step included.
func BenchmarkPlan(b *testing.B) {
	for _, c := range []struct {
		name, pattern string // none for a soup
		side          int
		Options
	}{
		{"256-through-8x8", "", 256, Options{Panel: tiny, Speed: 10}},
		{"256-through-64x64-auto", "", 256, Options{Panel: large, Zooms: Auto(), Speed: 10}},
		{"256-at-240-a-second", "", 256, Options{Panel: large, Speed: 240}},
		{"256-glider", "glider", 256, Options{Panel: strip, Zooms: Auto(), Speed: 10}},
		{"1024-through-64x64", "", 1024, Options{Panel: large, Speed: 10}},
	} {
		b.Run(c.name, func(b *testing.B) {
			world, camera := soup(b, c.side, 1), New(func() {})
			if c.pattern != "" {
				world = placed(b, c.pattern, c.side, engine.Wrap)
			}
			camera.Film(world, c.Options, Centered(world, c.Options))
			plan := func() {
				for camera.Work() {
					continue
				}
			}
			plan()
			b.ReportAllocs()
			for b.Loop() {
				world.SetGeneration(world.Generation() + 1) // which is all that a camera with time in hand looks at
				camera.Shot(world)
				plan()
			}
		})
	}
}

func BenchmarkOpening(b *testing.B) {
	for _, side := range []int{64, 256, 1024} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			world := placed(b, "acorn", side, engine.Open)
			for b.Loop() {
				Opening(world, Options{Panel: wide, Zooms: Auto(), Speed: 10})
			}
		})
	}
}

// BenchmarkLively reports how much of a soup's first 2,000 generations is lively
// in the window, with a seed for each round. Many soups burn out sooner, so the
// figures are also given for those that last: in which some place is lively for 99% of the time.
func BenchmarkLively(b *testing.B) {
	for _, panel := range []image.Point{tiny, strip, square, wide} {
		b.Run(fmt.Sprintf("%dx%d", panel.X, panel.Y), func(b *testing.B) {
			figures := make(map[string][]float64)
			note := func(name string, value float64) { figures[name] = append(figures[name], value) }
			for seed := uint64(1); b.Loop(); seed++ {
				world, o := soup(b, 128, seed), Options{Panel: panel, Speed: 10}
				r := film(b, world, o, 2000)
				lively, possible := r.Lively(world.Clone()), r.Possible(world.Clone())
				note("%lively", lively)
				note("%possible", possible)
				note("%moving", r.Moving())
				note("cuts", float64(len(r.Cuts())))
				note("%fixed", newRecording(world, o, Centered(world, o)).play(1999, 0).Lively(world))
				if possible >= 99 {
					note("%lasting", lively)
				}
			}
			for name, values := range figures {
				var sum float64
				for _, v := range values {
					sum += v
				}
				b.ReportMetric(sum/float64(len(values)), name)
				if name == "%lively" || name == "%lasting" {
					b.ReportMetric(slices.Min(values), name+"-worst")
				}
			}
			b.ReportMetric(float64(len(figures["%lasting"])), "soups-last")
		})
	}
}
