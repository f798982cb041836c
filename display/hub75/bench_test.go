package hub75_test

import (
	"fmt"
	"image"
	"testing"

	"lifepanel/display/hub75"
)

var square = hub75.Opts{Width: 64, Height: 64}

func eachPicture(b *testing.B, f func(*testing.B, *image.RGBA)) {
	for _, c := range []struct {
		name    string
		picture *image.RGBA
	}{{"life", life(false)}, {"colourful-life", life(true)}, {"random", static(64, 64)}} {
		b.Run(c.name, func(b *testing.B) { f(b, c.picture) })
	}
}

// BenchmarkDraw times all that a frame costs its caller: copying, encoding and handing over.
func BenchmarkDraw(b *testing.B) {
	for _, planes := range []int{8, 11} {
		b.Run(fmt.Sprint(planes, "-planes"), func(b *testing.B) {
			eachPicture(b, func(b *testing.B, picture *image.RGBA) {
				dev := newBench(b, pi3PWM, hub75.Opts{Width: 64, Height: 64, Planes: planes}).start()
				dev.show(picture, 40)
				b.ReportAllocs()
				for b.Loop() {
					_ = dev.Draw(picture.Rect, picture, image.Point{})
				}
			})
		})
	}
}

// BenchmarkRefresh times the scan loop's own instructions, and counts the stores of a refresh at slowdown 0.
func BenchmarkRefresh(b *testing.B) {
	eachPicture(b, func(b *testing.B, picture *image.RGBA) {
		refresh := hub75.Shift(square, picture)
		b.ReportAllocs()
		for b.Loop() {
			refresh()
		}
		_, text := recorded(b, square, 40, picture)
		b.ReportMetric(float64(stores(text)), "stores")
		b.ReportMetric(100*float64(stores(text))/rivalStores, "%rival")
	})
}

// BenchmarkModelled reports the driver's pace on the model boards, at the default brightness of 40%.
// The models charge for stores, reads and sleeps, but not for the loop's own instructions.
func BenchmarkModelled(b *testing.B) {
	for _, s := range setups {
		for _, refresh := range []int{0, 400} {
			if refresh != 0 && s.board == hub75.PiZero {
				continue
			}
			b.Run(fmt.Sprintf("%s/refresh=%d", s.name, refresh), func(b *testing.B) {
				eachPicture(b, func(b *testing.B, picture *image.RGBA) {
					dev := newBench(b, s, hub75.Opts{Width: 64, Height: 64, Refresh: refresh}).start()
					var hz, percent float64
					for b.Loop() {
						hz, percent = dev.load(picture, 40)
					}
					b.ReportMetric(0, "ns/op")
					b.ReportMetric(hz, "Hz")
					b.ReportMetric(100*float64(dev.Timing().Unit*255*32)/float64(dev.Timing().Period), "%lit-at-full")
					if s.method != hub75.ByPIO {
						b.ReportMetric(percent, "%core")
						return
					}
					sent := dev.board.PIO.Sent
					dev.board.Run(16 * dev.Timing().Period)
					b.ReportMetric(float64(dev.board.PIO.Sent-sent)/16*hz/1e6, "MB/s")
				})
			})
		}
	}
}
