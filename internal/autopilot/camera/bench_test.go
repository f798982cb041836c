package camera

import (
	"fmt"
	"image"
	"testing"

	"lifepanel/engine"
)

// BenchmarkPlan is the planning for one generation of a soup, the planner's own step included.
func BenchmarkPlan(b *testing.B) {
	for _, c := range []struct {
		name string
		side int
		Options
	}{
		{"256-through-8x8", 256, Options{Panel: tiny, Speed: 10}},
		{"256-through-64x64-auto", 256, Options{Panel: large, Zooms: Auto(), Speed: 10}},
		{"256-at-240-a-second", 256, Options{Panel: large, Speed: 240}},
		{"1024-through-64x64", 1024, Options{Panel: large, Speed: 10}},
	} {
		b.Run(c.name, func(b *testing.B) {
			world, camera := soup(b, c.side, 1), New(func() {})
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
// in the window, with a seed for each round. Some soups burn out sooner, so the
// worst is given for all of them and for those that last.
func BenchmarkLively(b *testing.B) {
	for _, panel := range []image.Point{tiny, strip, square, wide} {
		b.Run(fmt.Sprintf("%dx%d", panel.X, panel.Y), func(b *testing.B) {
			var seed uint64
			var sum, fixedSum, moving, cuts, lasting float64
			worst, worstLasting := 100.0, 100.0
			for b.Loop() {
				seed++
				world, o := soup(b, 128, seed), Options{Panel: panel, Speed: 10}
				r := film(b, world, o, 2000)
				lively := r.Lively(world.Clone())
				sum, worst = sum+lively, min(worst, lively)
				moving, cuts = moving+r.Moving(), cuts+float64(len(r.Cuts()))
				fixedSum += newRecording(world, o, Centered(world, o)).play(1999, 0).Lively(world.Clone())
				// This is lively with 64 busy cells anywhere in the world.
				if newRecording(world, Options{Panel: image.Pt(128, 128)}, Shot{}).play(1999, 0).Lively(world) >= 95 {
					lasting, worstLasting = lasting+1, min(worstLasting, lively)
				}
			}
			n := float64(seed)
			for unit, value := range map[string]float64{
				"%mean": sum / n, "%worst": worst, "%worst-lasting": worstLasting, "lasting": lasting,
				"%fixed": fixedSum / n, "%moving": moving / n, "cuts": cuts / n,
			} {
				b.ReportMetric(value, unit)
			}
		})
	}
}
