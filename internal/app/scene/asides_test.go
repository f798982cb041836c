package scene

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"lifepanel/internal/app/play"
	"lifepanel/internal/render/palette"
	"lifepanel/internal/settings"
)

func (h *theatre) say(words ...string) {
	for _, w := range words {
		h.Asides.Messages.Add(Text{Words: w})
	}
	h.pass(0)
}

func (h *theatre) stack() (kinds []Interlude) {
	for _, i := range h.Interludes.stack {
		kinds = append(kinds, i.kind)
	}
	return kinds
}

func (h *theatre) expectStack(when string, want ...Interlude) {
	h.t.Helper()
	if got := h.stack(); !slices.Equal(got, want) {
		h.t.Errorf("the stack %s is %d, want %d", when, got, want)
	}
}

func TestWhereTheGaugesLie(t *testing.T) {
	h := newTheatre(t, glider)
	a := &h.Asides
	gauges := func() string {
		g, changes := a.Gauges()
		return fmt.Sprint(g.Bottom.Value, g.Top.Value, g.Apart, h.in(changes))
	}
	expect(t, "none", gauges(), "0 0 false -1ns")
	a.SetProgress(25, time.Hour)
	expect(t, "progress", gauges(), "2500 0 true 1h0m0s")
	a.Timer.Start(32*time.Minute, false)
	expect(t, "with a timer", gauges(), "32 2500 true 1m0s")
	a.Timer.Show()
	h.pass(0)
	expect(t, "beside its digits", gauges(), "2500 0 true 1h0m0s")
	h.set.Panel.Height = 8
	expect(t, "on a low panel", gauges(), "2500 0 false 1h0m0s")
	h.set.Panel.Height = 16
	h.say("hello")
	expect(t, "under a message", gauges(), "2500 0 false 1h0m0s")
	h.pass(32 * time.Minute)
	expect(t, "while it rings", gauges(), "0 0 false -1ns")
}

func TestATouchEndsOneAsideAtATime(t *testing.T) {
	h := newTheatre(t, glider)
	a := &h.Asides
	h.news, h.menu = []string{"old"}, true
	a.Timer.Start(time.Hour, true)
	h.pass(0)
	h.expectStack("under a menu")
	h.menu = false
	h.say("hello")
	h.expectStack("after it", Countdown, Message)
	expect(t, "news of the run beneath", len(h.news), 0)
	expect(t, "a touch is used up under the lock", a.Touched(true), false)
	expect(t, "the first touch is used up", a.Touched(false), true)
	h.must(a.Glances.Begin())
	h.expectStack("after one touch", Countdown, Glance)
	a.Dismiss()
	h.expectStack("after another")
	expect(t, "a third is used up", a.Touched(false), false)

	a.Timer.Show()
	h.pass(0)
	h.menu = true
	a.Timer.Show()
	h.pass(time.Hour)
	h.expectStack("at the end of the timer", Alarm)
	expect(t, "the menu is open", h.menu, false)
	expect(t, "the colours", h.player.Run.Look.Palette != nil, true)
	expect(t, "the wake", h.in(a.Wake(false)), RingTime)
	a.Timer.Start(time.Hour, true)
	h.pass(0)
	h.expectStack("of a new timer", Countdown)
	a.Timer.Stop()
	a.Timer.Show()
	h.pass(0)
	h.expectStack("with no timer")
}

func TestOnlyASoundTimerIsRecalled(t *testing.T) {
	h := newTheatre(t, glider)
	started := h.player.Now().Add(-time.Hour)
	h.Asides.Timer.Start(time.Minute, true)
	expect(t, "stored where a boot has no name", h.Asides.Timer.Store("", started), nil)
	for length, want := range map[time.Duration]bool{time.Minute: true, 0: false, 1000 * time.Hour: false} {
		stored, timer := h.Asides.Timer.Store("boot", started), &newTheatre(t, glider).Asides.Timer
		stored.Length = length
		timer.Recall(stored, "boot", started)
		left, _ := timer.Left()
		expect(t, fmt.Sprint("a timer of ", length, " goes on, with its face"), left == time.Minute && timer.wantsFace, want)
	}
}

func TestAMessageThatIsCoveredBeginsAgain(t *testing.T) {
	h := newTheatre(t, glider)
	m := &h.Asides.Messages
	waiting := func() (words string) {
		for _, text := range m.waiting {
			words += text.Words
		}
		return words
	}
	h.say("a")
	expect(t, "the wake with none waiting", h.in(m.wake()), -1)
	h.say("b", "c", "d", "e", "f")
	expect(t, "the wake with some", m.wake(), m.readAt())
	h.must(h.Asides.Glances.Begin())
	h.pass(0)
	h.pass(0)
	h.expectStack("under a glance", Glance)
	expect(t, "waiting", waiting(), "acdef")
	h.Asides.Steer(false, true)
	h.expectStack("in the dark")
	expect(t, "waiting in the dark", waiting(), "")
}

func TestOnlyALoneMessageIsGrown(t *testing.T) {
	h := newTheatre(t, glider)
	grown := func() bool { _, is := h.player.Run.Performer.(*growth); return is }
	h.say("HI")
	expect(t, "alone", grown(), true)
	expect(t, "it is taken for the time", Face(h.player.Run), "")
	expect(t, "it is read once it has grown", h.in(h.Asides.Messages.readAt()) > h.player.Run.Performer.(*growth).GrowingTime(), true)
	h.Asides.Messages.Add(Text{Words: "HO", Replace: true})
	h.pass(0)
	expect(t, "in place of another", grown(), false)
	h.Asides.Dismiss()
	h.say("HI", "HO")
	expect(t, "the first of two", grown(), false)
}

func TestOnlyTimeSpentOnLifeCountsTowardsAGlance(t *testing.T) {
	h := newTheatre(t, glider+"[clock]\nevery = '1m'")
	g := &h.Asides.Glances
	h.pass(5 * second)
	g.played = 0
	h.pass(40 * second)
	h.SetPaused(true)
	h.pass(0)
	h.pass(time.Hour)
	h.SetPaused(false)
	h.pass(0)
	h.Preview(play.Request{Source: play.Pattern, Pattern: h.Maker.Library.Lookup("toad")})
	h.pass(time.Hour)
	h.Interludes.End(Preview)
	h.pass(0)
	expect(t, "a glance between scenes after 40 s", g.offer(true), false)
	h.pass(20 * second)
	h.expectStack("in the middle of a scene")
	h.menu = true
	expect(t, "a glance over a menu", g.offer(true), false)
	h.menu = false
	expect(t, "a glance between scenes after a minute", g.offer(true), true)
	expect(t, "the count begins again", g.played, 0)
	h.Interludes.End(Glance)
	h.choose(settings.PlaylistKey, "clock")
	g.played = time.Hour
	h.pass(0)
	expect(t, "the count while the clock plays", g.played, 0)
}

func TestTheTimeIsShownInColoursThatTellAges(t *testing.T) {
	usual := palette.Builtin()[0].Name
	for _, p := range palette.Builtin() {
		h, want := newTheatre(t, "playlist = 'clock'\npalette = '"+p.Name+"'"), usual
		if p.Scheme == palette.ByAge && len(p.Colors) > 1 {
			want = p.Name
		}
		expect(t, "the clock in "+p.Name, h.player.Picture.Palette().Name, want)
		h.must(h.Asides.Glances.Begin())
		expect(t, "a glance in "+p.Name, h.player.Picture.Palette().Name, want)
	}
}

func TestTheClockTakesUpItsSettingsAtOnce(t *testing.T) {
	h := newTheatre(t, "playlist = 'clock'")
	run, g := h.Run(), h.Run().Performer.(*growth)
	first := g.Run
	hidden := first.Strokes()
	h.choose(settings.Edges, "wall")
	h.choose(settings.MaxAge, "9")
	expect(t, "it ignores edges and ages", h.Run() == run && run.Board == g.Board(), true)
	h.set.Clock.Hours = 12
	h.TimeChanged()
	h.pass(0)
	expect(t, "a new face, of twelve hours", g.Run != first && g.made.TwelveHours && run.Board == g.Board(), true)
	expect(t, "only the first hides in its noise", hidden == nil && g.Strokes() != nil, true)
}

func TestAnAlarmStaysOnTopAndTheRunComesBackFromUnderIt(t *testing.T) {
	h := newTheatre(t, glider)
	h.Asides.Messages.Add(Text{Words: "hello", Wake: true})
	expect(t, "a message that waits wakes the panel", h.Asides.Waking(), true)
	h.Asides.Timer.Start(time.Minute, false)
	h.pass(time.Minute)
	h.must(h.Asides.Glances.Begin())
	h.expectStack("with a later glance", Glance, Alarm)
	h.Step(0, func() {})
	h.expectStack("after a script's step", Alarm)
	h.Asides.Timer.Stop()
	h.Asides.Dismiss()
	h.say("hello")
	h.Step(0, func() {})
	expect(t, "on the panel after a step", h.player.Run, h.Run())
	expect(t, "the panel is kept awake", h.Asides.Waking(), false)
}
