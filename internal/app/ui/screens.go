package ui

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"lifepanel/internal/app/play"
	"lifepanel/internal/app/scene"
	"lifepanel/internal/render/screen"
)

// How long a screen stays open untouched.
const (
	MenuTimeout    = 20 * time.Second
	ReadingTimeout = time.Minute // for screens that the owner watches or copies from
	DrawingTimeout = 5 * time.Minute
)

// mode is a screen that takes the controls.
type mode interface {
	handle(u *UI, m move)
	screen(u *UI) screen.Screen
	// name is the screen's name in the status.
	name() string
	timeout() time.Duration
}

// Screens is what lies over the board: a stack of modes, and toasts over those.
type Screens struct {
	ui      *UI
	modes   []mode // the last has the controls
	toasts  []timedToast
	touched time.Time
}

type timedToast struct {
	screen.Toast
	until time.Time
	news  bool // the owner did not ask for it
}

// Busy reports whether a screen has the controls.
func (s *Screens) Busy() bool { return len(s.modes) > 0 }

// Covered reports whether a toast is on show.
func (s *Screens) Covered() bool { return len(s.toasts) > 0 }

// top returns nil if no screen has the controls.
func (s *Screens) top() mode {
	if !s.Busy() {
		return nil
	}
	return s.modes[len(s.modes)-1]
}

func (s *Screens) open(m mode) {
	s.modes = append(s.modes, m)
	s.showPreview()
}

func (s *Screens) closeTop() {
	s.modes = s.modes[:len(s.modes)-1]
	s.showPreview()
}

// Close closes every screen but the toasts.
func (s *Screens) Close() {
	if s.Busy() {
		if c, drawing := s.modes[0].(*canvas); drawing {
			c.close(s.ui)
		}
	}
	s.modes = nil
	s.showPreview()
}

// closePreview closes the screens if they show something in place of the owner's run.
func (s *Screens) closePreview() {
	if s.ui.Director.Interludes.Showing(scene.Preview) {
		s.Close()
	}
}

// showPreview puts behind the screens what the selected row offers, or else the owner's run.
func (s *Screens) showPreview() {
	s.ui.Player.Picture.Repaint()
	if l, ok := s.top().(*list); ok && l.current().preview != nil {
		l.current().preview()
		return
	}
	s.ui.Director.Interludes.End(scene.Preview)
}

// Tell shows a toast at once, in place of any other.
func (s *Screens) Tell(t screen.Toast) {
	s.toasts = nil
	s.queue(t, false)
}

// Notify shows a toast that the owner did not ask for after those that are waiting, unless it would be in the way.
func (s *Screens) Notify(t screen.Toast) {
	if !s.Busy() {
		s.queue(t, true)
	}
}

// DropNews takes away what Notify was given.
func (s *Screens) DropNews() {
	s.toasts = slices.DeleteFunc(s.toasts, func(t timedToast) bool { return t.news })
}

// Free reports that nothing is on show that the owner asked for.
func (s *Screens) Free() bool { return !s.Busy() && (!s.Covered() || s.toasts[0].news) }

func (s *Screens) queue(t screen.Toast, news bool) {
	t.Since = s.ui.Player.Now()
	if n := len(s.toasts); n > 0 {
		t.Since = s.toasts[n-1].until
	}
	s.toasts = append(s.toasts, timedToast{t, t.Since.Add(s.ui.Player.Picture.ReadingTime(&t)), news})
	s.ui.Player.Picture.Repaint()
}

// Overlay returns what to draw over the board, or nil.
func (s *Screens) Overlay() screen.Screen {
	if len(s.toasts) > 0 {
		return &s.toasts[0].Toast
	}
	return s.Top()
}

// Top returns the screen that has the controls, or nil.
func (s *Screens) Top() screen.Screen {
	if !s.Busy() {
		return nil
	}
	return s.top().screen(s.ui)
}

// Expire takes away what has had its time.
func (s *Screens) Expire() {
	now := s.ui.Player.Now()
	for len(s.toasts) > 0 && !now.Before(s.toasts[0].until) {
		s.toasts = s.toasts[1:]
		s.ui.Player.Picture.Repaint()
	}
	if s.Busy() && !now.Before(s.touched.Add(s.top().timeout())) {
		s.Close()
	}
}

// Wake returns when Expire is next needed, or zero.
func (s *Screens) Wake() (wake time.Time) {
	if len(s.toasts) > 0 {
		wake = s.toasts[0].until
	}
	if s.Busy() {
		wake = play.Earliest(wake, s.touched.Add(s.top().timeout()))
	}
	return wake
}

// Name says what is on top, for the status.
func (s *Screens) Name() string {
	switch {
	case s.Busy():
		return strings.ToLower(s.top().name())
	case len(s.toasts) > 0:
		return "toast"
	}
	for kind, name := range map[scene.Interlude]string{scene.Message: "message", scene.Glance: "time", scene.Countdown: "timer", scene.Alarm: "timer/end"} {
		if s.ui.Director.Interludes.OnTop(kind) {
			return name
		}
	}
	return "board"
}

// Line puts the selection and hint of the screen that has the controls in one line.
func (s *Screens) Line() string {
	line := func(selection string, hint screen.Hint) string {
		return strings.TrimSpace(selection) + "  |  " + hint.String()
	}
	switch top := s.Top().(type) {
	case *screen.Menu:
		item := top.Items[top.Selected]
		return line(top.Title+" > "+item.Label+" "+item.Value, top.Hint)
	case *screen.Adjust:
		return line(top.Label+" "+top.Value, top.Hint)
	case *screen.Editor:
		return line(top.Rule, top.Hint)
	case *screen.Pan:
		window := s.ui.Player.Lens.Viewport().Window()
		return line(fmt.Sprintf("View at %d,%d", window.Min.X, window.Min.Y), top.Hint)
	case *screen.Canvas:
		return line(fmt.Sprintf("Draw at %d,%d", top.Cursor.X, top.Cursor.Y), top.Hint)
	}
	return ""
}
