package app

import (
	"strings"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/input"
	"lifepanel/internal/app/scene"
	"lifepanel/internal/clock/zone"
	"lifepanel/internal/settings"
)

const clockConfig = "[life]\nplaylist = 'clock'\nfade = false\n"

// watchClock fails if a face is ever other than the time, and returns how long one stood.
func (d *desk) watchClock(length time.Duration, layout string) (stood time.Duration) {
	d.t.Helper()
	d.skim(length, func(lasts time.Duration) {
		if face := scene.Face(d.run()); face != "" {
			stood += lasts
			if want := d.power.Wall().Format(layout); face != want {
				d.t.Fatalf("at %v the face is %s", d.power.Wall(), face)
			}
		}
	})
	return stood
}

func TestClockTellsTheTime(t *testing.T) {
	for _, config := range []string{panel(8, 8), matrix, panel(64, 32)} {
		for hours, layout := range map[string]string{"24": "15:04", "12": "3:04"} {
			d := boot(t, parse(t, config+clockConfig+"[clock]\nhours = "+hours), Memory{}, noon.Add(58*time.Minute+20*time.Second))
			d.do(press(input.Play), press(input.Step)) // neither may stop it
			if stood := d.watchClock(3*time.Minute, layout); stood < 2*time.Minute {
				t.Errorf("%q: a face stood for only %v of three minutes", config, stood)
			}
			expect(t, "status", d.Status().Clock, d.now().Format(layout))
		}
	}
}

func TestStandingFaceMakesNoFrames(t *testing.T) {
	d := newDesk(t, panel(64, 32)+"[life]\nplaylist = 'clock'\n")
	d.wait(10 * time.Second)
	frames := d.Status().Frames
	d.wait(25 * time.Second)
	expect(t, "frames", d.Status().Frames, frames)
}

func TestClockNeverComesBackWithAnOldFace(t *testing.T) {
	const config = matrix + clockConfig
	for name, away := range map[string]func(d *desk) *desk{
		"off":     func(d *desk) *desk { d.SetOn(false); d.wait(time.Hour); d.SetOn(true); return d },
		"jump":    func(d *desk) *desk { d.Advance(d.now().Add(3 * time.Hour)); return d },
		"zone":    func(d *desk) *desk { d.SetZone(zone.Zone{Location: time.FixedZone("", 5400)}); return d },
		"message": func(d *desk) *desk { d.say("hello", time.Minute, false); return d },
		"undo":    func(d *desk) *desk { d.do(press(input.Rule)); d.wait(time.Minute); d.pick("Undo"); return d },
		"restart": func(d *desk) *desk {
			m := d.FinalMemory()
			d.Advance(d.now().Add(time.Hour))
			return d.reboot(config, m)
		},
	} {
		d := newDesk(t, config)
		d.wait(10 * time.Second)
		if stood := away(d).watchClock(100*time.Second, "15:04"); stood < 20*time.Second {
			t.Errorf("after %s a face stood for %v", name, stood)
		}
	}
}

func TestClockIsAnItemBetweenRuns(t *testing.T) {
	d := newDesk(t, matrix+"[life]\nplaylist = 'mine'\n[playlists.mine]\nitems = ['blinker', 'clock']\n")
	d.until("the clock", time.Minute, func() bool { return d.Status().Clock != "" })
	d.until("the blinker", 2*time.Minute, func() bool { return d.Status().Pattern == "blinker" })
}

func TestUnknownTimeIsNeverShownAndCanBeSetByHand(t *testing.T) {
	const config = matrix + clockConfig + "[night]\nfrom = '22:00'\nuntil = '07:00'\nbrightness = 5\n"
	synchronised := false
	start := func(now time.Time, memory Memory, boot string) *desk {
		d := newDesk(t, config)
		o := d.options(parse(t, config), memory)
		o.TimeIsSet, o.Boot = func() bool { return synchronised }, boot
		d.App = New(now, o)
		return d
	}
	d := start(noon, Memory{}, "first")
	expect(t, "time that a face stood", d.watchClock(time.Minute, "15:04"), 0)
	expect(t, "Life plays, and the status says why", d.run().Board.Rule() == engine.Life() && strings.Contains(d.warnings(), "Set time"), true)

	d.pick("Set time")
	d.do(press(input.Knob), press(input.Knob), twist(2), press(input.Knob), twist(9), press(input.Knob), twist(-2), press(input.Knob))
	d.wait(20 * time.Second)
	expect(t, "face and day", d.Status().Clock+d.power.Wall().Weekday().String()+d.warnings(), "21:59Monday[]")
	d.wait(2 * time.Minute)
	expect(t, "the night's brightness", d.Brightness(), 5)

	for boot, want := range map[string]string{"first": "22:01", "second": ""} {
		back := start(d.now(), d.FinalMemory(), boot)
		back.wait(5 * time.Second)
		expect(t, "after a restart in the "+boot+" boot", back.Status().Clock, want)
	}
	synchronised = true
	d.wait(10 * time.Second)
	expect(t, "once synchronised", d.Status().Clock, d.now().Format("15:04"))
}

func TestControlsTakeOverFromTheClock(t *testing.T) {
	d := newDesk(t, matrix+clockConfig)
	d.wait(5 * time.Second)
	d.mustSet(settings.Edges, "open")
	expect(t, "after a change of edges", d.Status().Clock, "12:00")
	d.do(press(input.Rule))
	expect(t, "after the rule button", d.Status().RuleName+d.Status().Pattern+d.Status().Clock, "highliferandom")
}

func TestShortMessageInCapitalsIsGrown(t *testing.T) {
	d := newDesk(t, matrix)
	d.say("TEA", 0, false)
	r, standing := d.run(), map[int64]time.Duration{}
	for d.showsMessage() {
		d.skim(100*time.Millisecond, func(lasts time.Duration) { standing[r.Board.Generation()] += lasts })
		expect(t, "the status's clock", d.Status().Clock, "")
	}
	if standing[0] > 2*time.Second || standing[4] < 5*time.Second {
		t.Errorf("its generations stood for %v", standing)
	}
}
