package ui

import (
	"image"
	"time"

	"lifepanel/internal/render/screen"
)

// clicksAcross is the number of clicks that pan by the panel's width or height.
const clicksAcross = 8

// panning moves the view by hand. The view stays when the screen closes, until Follow or the next run.
type panning struct {
	control screen.PanControl
	opened  time.Time
}

func openPan(u *UI) {
	u.Player.Lens.TakeOver()
	u.Screens.open(&panning{opened: u.Player.Now()})
}

func (*panning) name() string           { return "pan" }
func (*panning) timeout() time.Duration { return ReadingTimeout }

func (p *panning) handle(u *UI, m move) {
	switch {
	case m.kind == accept:
		p.control = (p.control + 1) % (screen.PanZoom + 1)
	case m.kind == back:
		// One more push hands back, and going back again keeps the view.
		u.Screens.modes = []mode{&list{id: "pan/Leave", title: "View", rows: rowsOf(
			u.row("follow"),
			command(u, screen.ViewIcon, "Stay here", func() {}),
		)}}
	case p.control == screen.PanZoom:
		u.Player.Lens.Zoom(m.steps)
	case (p.control == screen.PanDown) != m.pressed:
		pan(u, image.Pt(0, m.steps))
	default:
		pan(u, image.Pt(m.steps, 0))
	}
}

func (p *panning) screen(u *UI) screen.Screen {
	turning := [...]string{screen.PanAcross: "across", screen.PanDown: "down", screen.PanZoom: "zoom"}
	hint := u.hint(turning[p.control], turning[(p.control+1)%(screen.PanZoom+1)], "done")
	return &screen.Pan{Control: p.control, Hint: hint, Opened: p.opened, Since: u.Screens.touched}
}

func pan(u *UI, clicks image.Point) {
	panel := &u.Settings.Panel
	u.Player.Lens.Pan(image.Pt(clicks.X*max(panel.Width/clicksAcross, 1), clicks.Y*max(panel.Height/clicksAcross, 1)))
}

// MoveView pans by some clicks and zooms by some steps, from a terminal's keys or wheel.
func MoveView(u *UI, clicks image.Point, zoom int) {
	if u.ignores() {
		return
	}
	if zoom != 0 {
		u.Player.Lens.Zoom(zoom)
	}
	pan(u, clicks)
}

// DragView moves the world along with the mouse.
func DragView(u *UI, leds image.Point) {
	if !u.ignores() {
		u.Player.Lens.Pan(leds.Mul(-1))
	}
}

// Follow hands the view back to the camera.
func Follow(u *UI) {
	if _, open := u.Screens.top().(*panning); open {
		u.Screens.Close()
	}
	u.Player.Lens.HandBack()
	u.Screens.Tell(screen.Say("Camera", u.Settings.Life.Camera.String()).With(screen.AutopilotIcon))
}
