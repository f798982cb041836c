package camera

import (
	"image"
	"math"
	"testing"

	"lifepanel/engine"
	"lifepanel/internal/render/viewport"
)

func hatchling(t *testing.T, species string, c engine.Config) *engine.Board {
	t.Helper()
	s, err := engine.SpeciesNamed(species)
	if err != nil {
		t.Fatal(err)
	}
	c.Rule = s.Rule()
	b, _ := engine.New(c)
	s.Egg.Lay(b, image.Pt(c.Width/2, c.Height/2), 0.4)
	return b
}

// shareInView returns the share of a board's mass that a shot holds, clear of its edges.
func shareInView(b *engine.Board, o Options, shot Shot) float64 {
	size, mass := shot.Zoom.Window(o.Panel).Sub(image.Pt(2, 2)), 0.0
	shot.Corner = shot.Corner.Add(image.Pt(1, 1))
	for i := range size.X * size.Y {
		mass += float64(b.At((shot.Corner.X+i%size.X)%b.Width(), (shot.Corner.Y+i/size.X)%b.Height())) / 255
	}
	return mass / b.Mass()
}

func TestACreatureIsFollowedSmoothly(t *testing.T) {
	for _, c := range []struct {
		species      string
		world, panel image.Point
		zoom         viewport.Zoom
	}{
		{"orbium", image.Pt(64, 64), image.Pt(32, 32), viewport.One},
		{"orbium", image.Pt(70, 64), image.Pt(24, 24), viewport.One},
		{"gyrorbium", image.Pt(64, 64), image.Pt(64, 32), viewport.One},
		{"paraptera", image.Pt(64, 64), image.Pt(64, 64), viewport.One},
		{"discutium", image.Pt(64, 64), image.Pt(16, 16), viewport.Half},
	} {
		b := hatchling(t, c.species, engine.Config{Width: c.world.X, Height: c.world.Y})
		o, camera := Options{Panel: c.panel, Zooms: []viewport.Zoom{viewport.Half, viewport.One}, Speed: 20}, New(func() {})
		camera.Film(b, o, Opening(b, o))
		var place, speed complex128
		for b.Generation() < 250 {
			b.Step()
			shot, cut := camera.Shot(b)
			at := shot.Corner.Mul(viewport.Fractions).Add(shot.Fraction)
			next := complex(float64(at.X), float64(at.Y)) / viewport.Fractions
			move := complex(math.Remainder(real(next-place), float64(c.world.X)), math.Remainder(imag(next-place), float64(c.world.Y)))
			jerk := math.Hypot(real(move-speed), imag(move-speed))
			if share := shareInView(b, o, shot); cut || shot.Zoom != c.zoom || share < 0.9 || c.species == "paraptera" && share < 0.999 || b.Generation() > 2 && jerk > 0.25 || camera.Work() {
				t.Fatalf("%+v at %d: %+v holds %.2f of it, and the speed changed by %.2f", c, b.Generation(), shot, share, jerk)
			}
			place, speed = next, move
		}
	}
}

func TestTheFollowerKeepsWithinWallsAndGoesOnToAnotherCreature(t *testing.T) {
	b := hatchling(t, "orbium", engine.Config{Width: 100, Height: 64, Edges: engine.Wall})
	o, camera := Options{Panel: image.Pt(32, 32), Speed: 20}, New(func() {})
	camera.Film(b, o, Opening(b, o))
	var shot Shot
	for step := range 160 { // in which it swims into the east wall
		if step == 130 {
			b.Clear()
			b.SetGeneration(130)
			engine.AllSpecies()[0].Egg.Lay(b, image.Pt(20, 20), 1)
		}
		b.Step()
		shot, _ = camera.Shot(b)
		if at := shot.Corner.Mul(viewport.Fractions).Add(shot.Fraction); !at.In(image.Rect(0, 0, 68*viewport.Fractions+1, 32*viewport.Fractions+1)) {
			t.Fatalf("%+v looks past a wall", shot)
		}
	}
	if share := shareInView(b, o, shot); share < 0.9 {
		t.Errorf("%+v holds %.2f of the newcomer", shot, share)
	}
}

func TestASmallCreatureSwimsAcrossAWorldThatFitsThePanel(t *testing.T) {
	b := hatchling(t, "orbium", engine.Config{Width: 64, Height: 64})
	o, camera := Options{Panel: image.Pt(64, 64), Speed: 20}, New(func() {})
	camera.Film(b, o, Opening(b, o))
	for range 120 {
		b.Step()
		if shot, _ := camera.Shot(b); shot != (Shot{}) {
			t.Fatalf("the window has moved to %+v", shot)
		}
	}
}
