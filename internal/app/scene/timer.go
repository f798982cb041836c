package scene

import (
	"time"

	"lifepanel/internal/app/play"
	"lifepanel/internal/app/state"
	"lifepanel/internal/clock/timer"
)

// RingTime is how long the end of a timer lasts untouched.
const RingTime = time.Minute

// Timer is the owner's countdown. Its face and its end are interludes; without them it is a gauge beside the show.
type Timer struct {
	asideParts
	countdown *timer.Countdown // nil if none runs or rings
	wantsFace bool             // as soon as no screen has the controls
	stored    timerState
}

// timerState is all of a timer that a restart needs.
type timerState struct {
	countdown *timer.Countdown
	face      bool
}

// Start begins a countdown in place of any other, with its face or as a gauge.
func (t *Timer) Start(length time.Duration, face bool) {
	t.Stop()
	t.countdown, t.wantsFace = &timer.Countdown{Length: length, Ends: t.now().Add(length)}, face
}

// Stop ends the countdown, or its ringing.
func (t *Timer) Stop() {
	t.countdown, t.wantsFace = nil, false
	t.interludes.End(Countdown)
	t.interludes.End(Alarm)
}

// Show brings the face back.
func (t *Timer) Show() { t.wantsFace = t.countdown != nil }

// Left returns the time to go, which is 0 while it rings, and whether there is a timer.
func (t *Timer) Left() (time.Duration, bool) {
	if t.countdown == nil {
		return 0, false
	}
	return t.countdown.Left(t.now()), true
}

func (t *Timer) showFace() {
	if t.wantsFace && !t.audience.Busy() {
		t.wantsFace = false
		run := play.Perform("timer", timer.NewFace(*t.countdown, t.maker.Settings.PanelSize(), t.now()))
		t.begin(interlude{kind: Countdown, run: run})
	}
}

// hideFace lets the show go on, and reports whether the face was up.
func (t *Timer) hideFace() bool {
	showing := t.interludes.Showing(Countdown)
	t.interludes.End(Countdown)
	return showing
}

// silence reports whether the timer was ringing.
func (t *Timer) silence() bool {
	ringing := t.interludes.Showing(Alarm)
	if ringing {
		t.Stop()
	}
	return ringing
}

// Ring begins and ends the ringing. It is due at the time that Asides.Wake returns, even on a dark panel.
func (t *Timer) Ring() {
	switch c, now := t.countdown, t.now(); {
	case c == nil || now.Before(c.Ends):
	case !now.Before(c.Ends.Add(RingTime)):
		t.Stop()
	case !t.interludes.Showing(Alarm):
		run := play.Perform("timer", timer.NewBeacon(t.maker.Settings.PanelSize(), t.maker.random, now))
		run.Look.Palette = timer.BeaconPalette()
		t.audience.Close()
		t.begin(interlude{kind: Alarm, run: run, wakes: true})
		t.wantsFace = false
		t.hideFace()
	}
}

// wake returns when Ring is next needed, or zero.
func (t *Timer) wake() time.Time {
	switch {
	case t.countdown == nil:
		return time.Time{}
	case t.interludes.Showing(Alarm):
		return t.countdown.Ends.Add(RingTime)
	}
	return t.countdown.Ends
}

func (t *Timer) state() timerState {
	return timerState{t.countdown, t.wantsFace || t.interludes.Showing(Countdown)}
}

// takeChanged reports, once, that Store has something new.
func (t *Timer) takeChanged() bool {
	before := t.stored
	t.stored = t.state()
	return t.stored != before
}

// Store returns what outlasts a restart of the daemon, or nil. The system's monotonic clock read 0 at started.
func (t *Timer) Store(boot string, started time.Time) *state.Timer {
	if t.countdown == nil || boot == "" {
		return nil
	}
	return &state.Timer{Boot: boot, Length: t.countdown.Length, Ends: t.countdown.Ends.Sub(started), Face: t.state().face}
}

// Recall takes up what Store returned, unless the system has been off since.
func (t *Timer) Recall(stored *state.Timer, boot string, started time.Time) {
	if stored != nil && stored.Boot == boot && stored.Length >= timer.Shortest && stored.Length <= timer.Longest {
		t.countdown, t.wantsFace = &timer.Countdown{Length: stored.Length, Ends: started.Add(stored.Ends)}, stored.Face
	}
}
