package camera

import (
	"image"
	"testing"

	"lifepanel/engine"
)

func TestTheWindowStaysInsideATwistedWorld(t *testing.T) {
	skipIfShort(t)
	for edges := engine.ShiftedTorus; edges <= engine.UprightTube; edges++ {
		b := emptyWorld(t, 40, 40, engine.Life(), edges)
		b.Soup(1, 35)
		r := film(t, b, Options{Panel: image.Pt(16, 8), Zooms: Auto()[2:3], Speed: 10}, 60)
		for generation := range 60 {
			if window := r.Window(generation); !window.In(image.Rect(0, 0, 40, 40)) {
				t.Fatalf("%v: the window is %v at generation %d", edges, window, generation)
			}
		}
	}
}

func TestTheCameraFindsElectronsAmongIdleWire(t *testing.T) {
	skipIfShort(t)
	rule, _ := engine.ParseRule("wireworld")
	b, circuits := emptyWorld(t, 96, 64, rule, engine.Wall), emptyWorld(t, 16, 16, rule, engine.Wall)
	circuits.Begin(engine.Start{Shape: engine.Circuits}, 1, 0)
	b.Load(circuits.Grid(), 4, 44)
	for i := range 30 * 30 {
		b.Set(40+i%30, 10+i/30, 3)
	}
	r := film(t, b, Options{Panel: image.Pt(16, 16), Zooms: Auto()[2:3], Speed: 10}, 150)
	if !image.Pt(11, 51).In(r.Window(149)) {
		t.Errorf("the window is %v", r.Window(149))
	}
}
