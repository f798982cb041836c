package app

import (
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
