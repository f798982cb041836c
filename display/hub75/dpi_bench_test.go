package hub75_test

import (
	"fmt"
	"image"
	"slices"
	"testing"
	"time"

	"lifepanel/display/hub75"
	"lifepanel/engine"
	"lifepanel/internal/render"
	"lifepanel/internal/render/palette"
	"lifepanel/internal/testenv/hub75test"
)

// rendered returns the renderer's frames, at 60 a second, of a 64x64 soup at its liveliest: from generation 10.
func rendered(framesToAGeneration int) (frames []*image.RGBA) {
	const frameTime = time.Second / 60
	board := must(engine.New(engine.Config{Width: 64, Height: 64, Rule: engine.Life()}))
	board.Soup(1, 35)
	r, now := render.New(64, 64, false), time.Unix(0, 0)
	r.SetStyle(render.Style{Palette: palette.Builtin()[0], Fade: true, CrossFade: true})
	r.Begin(now, board)
	for i := range 10*framesToAGeneration + 32 {
		if now = now.Add(frameTime); i%framesToAGeneration == 0 {
			board.Step()
			r.Stepped(now, board, time.Duration(framesToAGeneration)*frameTime)
		}
		img, _ := r.Frame(now, nil)
		frames = append(frames, &image.RGBA{Pix: slices.Clone(img.Pix), Stride: img.Stride, Rect: img.Rect})
	}
	return frames[10*framesToAGeneration:]
}

// BenchmarkDPIDraw times all that a new picture costs: copying, encoding and painting.
func BenchmarkDPIDraw(b *testing.B) {
	noise := static(64, 66)
	shifted := func(rows int) *image.RGBA {
		return &image.RGBA{Pix: noise.Pix[rows*noise.Stride:], Stride: noise.Stride, Rect: image.Rect(0, 0, 64, 64)}
	}
	for name, frames := range map[string][]*image.RGBA{"life": rendered(6), "life-60": rendered(1), "random": {shifted(0), shifted(1), shifted(2)}} {
		b.Run(name, func(b *testing.B) {
			d := newDPIBench(b, hub75.PiZero, square, hub75test.PinsLow)
			d.hw.Clock = nil // Sleeps on the model's clock would spin, and blur a count of instructions.
			dev := must(hub75.NewDPI(d.hw, flipsOnly{d.out}, square))
			check(b, dev.SetBrightness(100))
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				_ = dev.Draw(dev.Bounds(), frames[i%len(frames)], image.Point{})
			}
		})
	}
}

// BenchmarkDPIModelled reports what the model panel sees at the nominal pixel clock: the share of
// the time for which full white is lit, and the distinct levels of a channel, black included.
func BenchmarkDPIModelled(b *testing.B) {
	for _, s := range []setup{{name: "Zero", board: hub75.PiZero}, {name: "Pi 4", board: hub75.Pi4}} {
		for _, size := range []image.Point{{64, 32}, {64, 64}, {128, 64}} {
			b.Run(fmt.Sprintf("%s/%dx%d", s.name, size.X, size.Y), func(b *testing.B) {
				d := newDPIBench(b, s.board, hub75.Opts{Width: size.X, Height: size.Y}, hub75test.PinsLow).open()
				m := d.out.Mode
				for b.Loop() {
					for _, percent := range []int{5, 40, 100} {
						d.put(greys(), percent)
						var shades []float64
						for i, lit := range d.frame() {
							if i%size.X < 64 && i/size.X < 4 {
								shades = append(shades, lit[0])
							}
						}
						b.ReportMetric(100*shades[255]*float64(d.opts.Scan())/float64(m.TotalWidth*m.TotalHeight), "%lit-at-full")
						b.ReportMetric(float64(len(slices.Compact(shades))), fmt.Sprintf("shades-at-%d%%", percent))
					}
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(refreshOf(m), "Hz")
				b.ReportMetric(float64(m.Clock)/1e6, "MHz")
				b.ReportMetric(float64(m.Width), "pixels")
				b.ReportMetric(float64(m.Height), "lines")
			})
		}
	}
}
