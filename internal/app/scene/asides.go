package scene

import (
	"time"

	"lifepanel/internal/app/play"
	"lifepanel/internal/render/screen"
)

// Asides is what the display has to tell beside the show. Each part begins and ends interludes of its own kind.
type Asides struct {
	Messages Messages
	Glances  Glances
	Timer    Timer

	progress      float64 // percent
	progressUntil time.Time
	asideParts
}

// asideParts is what an aside needs to come on show.
type asideParts struct {
	interludes *Interludes
	maker      *Maker
	audience   Audience
}

func (s asideParts) now() time.Time { return s.interludes.player.Now() }

// begin puts a run on the stack, and takes away any news of the run that it covers.
func (s asideParts) begin(next interlude) {
	s.interludes.begin(next)
	s.audience.DropNews()
}

func newAsides(s asideParts) Asides {
	return Asides{Messages: Messages{asideParts: s}, Glances: Glances{asideParts: s}, Timer: Timer{asideParts: s}, asideParts: s}
}

// Waking reports whether the panel must be lit at the day's brightness, whatever the switch and the hour.
func (a *Asides) Waking() bool { return a.Messages.waking() || a.interludes.waking() }

// Steer is due before each frame. Free says that nothing is on show that the owner has just asked for.
func (a *Asides) Steer(lit, free bool) {
	a.Timer.showFace()
	a.Messages.steer(lit, free)
	if !lit {
		a.interludes.End(Glance)
	}
	if a.interludes.Covering() {
		a.Glances.counted = a.now()
	}
}

// Wake returns when something is next due, or zero. On a dark panel that is only the end of a timer.
func (a *Asides) Wake(lit bool) time.Time {
	if !lit {
		return a.Timer.wake()
	}
	_, changes := a.Gauges()
	return play.Earliest(a.Timer.wake(), a.Messages.wake(), changes)
}

// Touched ends a glance, and the topmost of the other asides, and reports whether there was such another to use the touch up.
// The lock keeps messages and the timer's face on show, but not its alarm.
func (a *Asides) Touched(locked bool) bool {
	a.interludes.End(Glance)
	return a.Timer.silence() || !locked && (a.interludes.Showing(Message) && a.Messages.dismiss() || a.Timer.hideFace())
}

// Dismiss forgets all messages. If there are none, it ends whatever a touch would.
func (a *Asides) Dismiss() {
	if !a.Messages.dismiss() {
		a.Touched(false)
	}
}

// SetProgress shows a percentage on a gauge for a time. No time takes it away.
func (a *Asides) SetProgress(percent float64, stand time.Duration) {
	a.progress, a.progressUntil = percent, a.now().Add(stand)
}

// Progress returns the percentage on the gauge, if there is one.
func (a *Asides) Progress() (percent float64, shown bool) {
	return a.progress, a.now().Before(a.progressUntil)
}

// Gauges returns those that lie along the panel's edges, counted in LEDs, and when they next change by themselves.
func (a *Asides) Gauges() (gauges screen.Gauges, changes time.Time) {
	width, edge := a.maker.Settings.Panel.Width, &gauges.Bottom
	if c := a.Timer.countdown; c != nil && !a.interludes.Covering() {
		*edge = screen.Gauge{Value: c.Parts(a.now(), width), Max: width}
		edge, changes = &gauges.Top, c.DownTo(edge.Value-1, width)
	}
	if percent, shown := a.Progress(); shown && !a.interludes.Showing(Alarm) {
		const fine = 100 // steps to a percent
		*edge, changes = screen.Gauge{Value: int(percent * fine), Max: 100 * fine}, play.Earliest(changes, a.progressUntil)
	}
	// Text may need every row. The timer's digits do so only on a low panel.
	const lowest = 16
	gauges.Apart = gauges.Bottom.Max > 0 && (!a.interludes.Covering() || a.interludes.OnTop(Countdown) && a.maker.Settings.Panel.Height >= lowest)
	return gauges, changes
}
