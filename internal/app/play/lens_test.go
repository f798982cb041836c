package play

import (
	"fmt"
	"image"
	"testing"

	"lifepanel/engine"
	"lifepanel/internal/autopilot/camera"
	"lifepanel/internal/autopilot/staging"
	"lifepanel/internal/render/viewport"
)

func (p *Player) window() image.Rectangle { return p.Lens.Viewport().Window() }

func TestWhichZoomsTheCameraMayUse(t *testing.T) {
	for _, c := range []struct {
		life    string
		framing Framing
		want    string
	}{
		{"", Framing{}, "[1]"},
		{"", Framing{Close: true}, "[1 2 4]"},
		{"zoom = 1", Framing{Close: true}, "[1]"},
		{"camera = 'fixed'", Framing{Close: true}, "[1]"},
		{"zoom = 'auto'", Framing{}, "[1 2 4]"},
		{"zoom = 'auto'", Framing{Wide: true}, "[0.25 0.5 1 2 4]"},
		{"zoom = 'auto'", Framing{Wide: true, Tile: true}, "[1]"},
	} {
		expect(t, fmt.Sprintf("%s %+v", c.life, c.framing), fmt.Sprint(c.framing.CameraOptions(configured(t, c.life)).Zooms), c.want)
	}
}

func TestARunOpensOnItsScriptIfThatCanBeSeen(t *testing.T) {
	machine := func(whole, focus, output image.Rectangle) staging.Script {
		return staging.Script{Machine: staging.Machine{Whole: whole, Focus: focus, Output: output}}
	}
	slow := func(bounds image.Rectangle) staging.Script { return staging.Script{SlowUntil: 5, Bounds: bounds} }
	var none image.Rectangle
	first := image.Rect(3, 4, 19, 20)
	for name, c := range map[string]struct {
		life   string
		script staging.Script
		want   image.Rectangle
		held   bool
	}{
		"no script":         {"", staging.Script{}, first, false},
		"small":             {"", slow(image.Rect(50, 50, 56, 56)), image.Rect(49, 49, 57, 57), true},
		"fixed camera":      {"camera = 'fixed'", slow(image.Rect(50, 50, 56, 56)), first, true},
		"too wide":          {"", slow(image.Rect(50, 50, 70, 56)), first, false},
		"too tall":          {"", slow(image.Rect(50, 50, 56, 70)), first, false},
		"machine that fits": {"", machine(image.Rect(20, 20, 34, 34), image.Rect(30, 30, 34, 34), none), image.Rect(19, 19, 35, 35), true},
		"large machine":     {"", machine(image.Rect(20, 20, 60, 60), image.Rect(40, 30, 50, 44), none), image.Rect(34, 28, 50, 44), true},
		"its output":        {"", machine(image.Rect(20, 20, 60, 60), image.Rect(40, 30, 50, 44), image.Rect(30, 25, 33, 28)), image.Rect(30, 25, 46, 41), true},
		"never merged":      {"zoom = 'auto'", machine(image.Rect(20, 20, 50, 50), image.Rect(40, 30, 50, 44), none), image.Rect(34, 28, 50, 44), true},
	} {
		p := playing(t, c.life, Opening{Start: soup(t, 100, "life"), Script: c.script, Framing: Framing{First: &camera.Shot{Corner: first.Min}}})
		expect(t, name+": the window", p.window(), c.want)
		expect(t, name+": the camera is held", !p.Lens.filming, c.held)
	}
}

func TestTheCameraTakesOverFromAScriptThatNoLongerHolds(t *testing.T) {
	box := image.Rect(50, 50, 56, 56)
	p := playing(t, "", Opening{Start: soup(t, 100, "life"), Script: staging.Script{SlowUntil: 5, Bounds: box}})
	p.CutShort()
	expect(t, "the window after a press", p.window(), image.Rect(45, 45, 61, 61))
	expect(t, "filming after a press", p.Lens.filming, true)

	p.Show(NewRun(Opening{Start: soup(t, 100, "life"), Script: staging.Script{Machine: staging.Machine{Whole: box}}}))
	p.Run.Edited = true
	p.Changed(p.Run)
	expect(t, "filming a machine that was drawn on", p.Lens.filming, true)
}

func TestTheOwnerPansAndZooms(t *testing.T) {
	p := playing(t, "", Opening{Start: soup(t, 100, "life")})
	for i, step := range []struct {
		do   func(*Lens)
		want image.Rectangle
	}{
		{func(l *Lens) { l.Pan(image.Pt(3, -2)) }, image.Rect(45, 40, 61, 56)},
		{func(l *Lens) { l.Zoom(5) }, image.Rect(51, 46, 55, 50)},
		{func(l *Lens) { l.Pan(image.Pt(1, -5)) }, image.Rect(52, 44, 56, 48)},
		{func(l *Lens) { l.Zoom(-3) }, image.Rect(38, 30, 70, 62)},
		{func(l *Lens) { l.Pan(image.Pt(-1, 0)) }, image.Rect(36, 30, 68, 62)},
		{func(l *Lens) { l.Reveal(image.Rect(60, 45, 62, 47)) }, image.Rect(48, 38, 64, 54)},
	} {
		p.frame()
		step.do(&p.Lens)
		expect(t, fmt.Sprint("window ", i), p.window(), step.want)
		expect(t, "by hand, and drawn again", p.Lens.Manual() && !p.Lens.filming && p.frame() != nil, true)
	}
	p.Lens.Zoom(1)
	p.frame()
	p.Lens.HandBack()
	expect(t, "the zoom once the camera has it", p.Run.View.Zoom, viewport.One)
	expect(t, "filming, and drawn again", !p.Lens.Manual() && p.Lens.filming && p.frame() != nil, true)
}

func TestOnlyANewFramingEndsTheOwnersView(t *testing.T) {
	for life, want := range map[string]string{
		"palette = 'fire'":           "(52,42)-(68,58) true",
		"speed = 20":                 "(52,42)-(68,58) true",
		"zoom = 2":                   "(56,46)-(64,54) false",
		"camera = 'fixed'":           "(42,42)-(58,58) false",
		"camera = 'fixed'\nzoom = 2": "(46,46)-(54,54) false",
	} {
		p := playing(t, "", Opening{Start: soup(t, 100, "life")})
		p.Lens.Pan(image.Pt(10, 0))
		*p.owners = *configured(t, life)
		p.TakeSettings()
		expect(t, life, fmt.Sprint(p.window(), p.Lens.Manual()), want)
		expect(t, life+": the camera's speed", p.Lens.options.Speed, p.owners.Life.Speed)
		p.owners.Panel.Mono = true // which takes another renderer
		p.TakeSettings()
		expect(t, life+", in mono", fmt.Sprint(p.window(), p.Lens.Manual()), want)
	}
}

func TestACellIsNeverLargerThanThePanel(t *testing.T) {
	p := playing(t, "", Opening{Start: soup(t, 100, "life")})
	p.owners.Panel.Height = 3
	p.TakeSettings()
	p.Lens.Zoom(2)
	expect(t, "the zoom", p.Run.View.Zoom, viewport.Two)
}

func TestOnlyATileThatIsWhollyOnThePanelIsNotFilmed(t *testing.T) {
	for size, want := range map[image.Point]bool{{16, 16}: false, {40, 8}: true, {8, 40}: true} {
		board, _ := engine.New(engine.Config{Width: size.X, Height: size.Y, Rule: engine.Life()})
		expect(t, fmt.Sprint("filming a tile of ", size), playing(t, "", Opening{Start: board, Framing: Framing{Tile: true}}).Lens.filming, want)
	}
	expect(t, "filming a small board that is no tile", playing(t, "zoom = 'auto'", Opening{Start: lone(t)}).Lens.filming, true)
}
