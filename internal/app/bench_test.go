package app

import (
	"fmt"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/autopilot"
)

// BenchmarkSecond is one second of a soup on a 64x32 panel at the default speed:
// its generations, its frames and the camera's planning, but no search or foresight.
func BenchmarkSecond(b *testing.B) {
	for _, world := range []string{"panel", "256x256"} {
		b.Run(world, func(b *testing.B) {
			d := newDesk(b, panel(64, 32)+"[life]\nautopilot = false\nworld = '"+world+"'\n")
			empty, _ := engine.New(engine.Config{Width: 1, Height: 1, Rule: engine.Life()})
			d.pilot.Foresee(empty)
			d.run().Outlook = new(autopilot.Outlook)
			for b.Loop() {
				d.wait(time.Second)
			}
		})
	}
}

// BenchmarkScene is the making of one scene of variety: ahead of time, as while
// the one before it plays, or in haste, after a press of next with nothing prepared.
func BenchmarkScene(b *testing.B) {
	for _, size := range [][2]int{{8, 8}, {32, 8}, {64, 64}} {
		for _, when := range []string{"ahead", "haste"} {
			b.Run(fmt.Sprintf("%dx%d-%s", size[0], size[1], when), func(b *testing.B) {
				d := newDesk(b, panel(size[0], size[1])+variety)
				for b.Loop() {
					if when == "ahead" {
						d.Advance(d.now().Add(2 * time.Second)) // the calm after which the next scene is prepared
					}
					d.director.Next()
				}
			})
		}
	}
}
