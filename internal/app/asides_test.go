package app

import (
	"bytes"
	"encoding/json"
	"slices"
	"testing"
	"time"

	"lifepanel/input"
	"lifepanel/internal/app/scene"
	"lifepanel/internal/settings"
)

var deskPanels = []string{panel(64, 64), panel(64, 32), matrix, panel(8, 8)}

func (d *desk) screen() string { return d.screens().Name() }

// secondsLeft is -1 without a timer.
func (d *desk) secondsLeft() int {
	if left := d.Status().Timer; left != nil {
		return *left
	}
	return -1
}

// light returns the mean of each LED's brightest channel, from 0 to 1.
func (d *desk) light() (sum float64) {
	for pixel := range slices.Chunk(d.shown.Pix, 4) {
		sum += float64(slices.Max(pixel[:3]))
	}
	return sum * 4 / 255 / float64(len(d.shown.Pix))
}

// gauge counts the bright LEDs from the left of a row.
func (d *desk) gauge(y int) (lit int) {
	for lit < d.shown.Rect.Dx() && d.shown.RGBAAt(lit, y).R > 0xc0 {
		lit++
	}
	return lit
}

// wakes counts how often the appliance asks to be woken in some time.
func (d *desk) wakes(length time.Duration) (count int) {
	for end := d.now().Add(length); d.now().Before(end); count++ {
		d.tick(end)
	}
	d.publish()
	return count - 1
}

func TestHoldingTheKnobShowsTheTimeAndTheRunGoesOn(t *testing.T) {
	for _, config := range deskPanels {
		d := newDesk(t, config)
		d.wait(time.Second)
		run, generation := d.run(), d.run().Board.Generation()
		d.do(hold(input.Knob))
		expect(t, "the time, at once", d.Status().Clock, "12:00")
		d.until("the board", 6*time.Second, func() bool { return d.screen() == "board" })
		expect(t, "the run, where it was", d.run() == run && run.Board.Generation() == generation, true)

		d.do(hold(input.Knob), input.Gesture{Kind: input.Turn, Control: input.Knob, Steps: 1, Pressed: true})
		expect(t, "a turn with the knob still in", d.toast(), "Brightness 50%")
		expect(t, "which ends the glance", d.run(), run)
	}
}

func TestGlanceDoesNotWakeTheNight(t *testing.T) {
	for night, want := range map[string]int{"0": 1, "5": 5} {
		d := boot(t, parse(t, matrix+"[night]\nfrom = '22:00'\nuntil = '07:00'\nbrightness = "+night+"\n"), Memory{}, noon.Add(11*time.Hour))
		before := d.Brightness()
		d.do(hold(input.Knob))
		d.wait(4 * time.Second)
		expect(t, "the time", d.Status().Clock, "23:00")
		expect(t, "its brightness", d.Brightness(), want)
		d.wait(2 * time.Second)
		expect(t, "afterwards", d.Brightness(), before)
	}
}

func TestADarkPanelKeepsNoOldPicture(t *testing.T) {
	d := boot(t, parse(t, panel(64, 32)+"[night]\nfrom = '22:00'\nuntil = '07:00'\n"), Memory{}, noon.Add(11*time.Hour))
	d.ui.Clear()
	d.do(hold(input.Knob))
	d.wait(time.Hour)
	d.do(press(input.Play))
	expect(t, "light on an empty board, an hour after a glance", d.light(), 0)
}

func TestATouchLeavesNoAsideUnderTheMenu(t *testing.T) {
	d := newDesk(t, matrix)
	d.SetTimer(time.Hour, true)
	d.say("Hello", time.Hour, false)
	d.wait(3 * time.Second)
	d.act("time")
	for _, want := range []string{"timer", "board", "menu"} {
		d.do(press(input.Knob))
		expect(t, "the screen", d.screen(), want)
	}
}

func TestGlanceSaysWhyItCannot(t *testing.T) {
	d := newDesk(t, matrix)
	d.pick("Draw")
	d.act("time")
	expect(t, "over a drawing", d.toast()+" "+d.screen(), "Time 12:00 draw")

	options := d.options(parse(t, matrix), Memory{})
	options.TimeIsSet = func() bool { return false }
	d.App = New(noon, options)
	d.do(hold(input.Knob))
	expect(t, "with no time", d.toast(), "Time Not known: Set time is in the menu")
}

func TestTheTimeComesUnaskedBetweenScenes(t *testing.T) {
	const every = "[clock]\nevery = '1m'\n"
	glances := func(d *desk, length time.Duration) (at []int) {
		for end, before := d.now().Add(length), ""; d.now().Before(end); before = d.screen() {
			if d.tick(end); d.screen() == "time" && before != "time" {
				at = append(at, int(d.now().Sub(noon).Seconds()))
			}
		}
		return at
	}
	const list = matrix + "[life]\nspeed = 1\nplaylist = 'mine'\n[playlists.mine]\nitems = [{ pattern = 'toad', for = '25s' }, { pattern = 'beacon', for = '25s' }]\n"
	d := newDesk(t, list+every)
	for range 2 {
		d.until("the time", 2*time.Minute, func() bool { return d.screen() == "time" })
		over := d.director.Run()
		expect(t, "the scene's time", over.Played, 25*time.Second)
		d.wait(6 * time.Second)
		expect(t, "the next scene", d.run() != over && d.run() == d.director.Run(), true)
	}
	expect(t, "scenes so far", d.Runs(), 7)
	expect(t, "with no setting", len(glances(newDesk(t, list), 3*time.Minute)), 0)

	d = newDesk(t, matrix+"[life]\nspeed = 1\npattern = 'toad'\n"+every)
	if at := glances(d, 7*time.Minute); !slices.Equal(at, []int{360}) {
		t.Errorf("in a scene with no end, the time came at %v s", at)
	}
	d.SetPlaying(false)
	expect(t, "while paused", len(glances(d, time.Hour)), 0)
}

func TestTimerFromTheMenuToItsEnd(t *testing.T) {
	d := newDesk(t, matrix+"[life]\nspeed = 1\n")
	d.pick("Timer")
	d.do(twist(-3), press(input.Knob))
	expect(t, "the face", d.screen(), "timer")
	expect(t, "seconds", d.secondsLeft(), 120)
	d.say("Hello", 0, false)
	expect(t, "a message over it", d.screen(), "message")
	d.wait(30 * time.Second)
	expect(t, "and after that", d.screen(), "timer")
	d.do(press(input.Play))
	expect(t, "a touch only brings the show back", d.screen() == "board" && d.Status().Playing, true)
	expect(t, "the gauge", d.gauge(7), 24)
	d.pick("Timer", "Show")
	expect(t, "the face again", d.screen(), "timer")

	d.do(press(input.Knob))
	d.pick("Draw")
	d.do(press(input.Knob))
	drawing := d.run().Board.Clone()
	d.wait(90*time.Second - time.Millisecond)
	expect(t, "just before the end", d.screen(), "draw")
	d.wait(time.Millisecond)
	expect(t, "the end", d.screen(), "timer/end")
	d.say("Later", 0, false)
	d.mustSet(settings.Lock, "true")
	d.wait(30 * time.Second)
	expect(t, "still ringing", d.screen() == "timer/end" && d.secondsLeft() == 0, true)
	d.do(hold(input.Knob))
	expect(t, "after a touch, although locked", d.secondsLeft(), -1)
	expect(t, "the message that waited", d.reading("Later"), "Later")
	expect(t, "the drawing", d.director.Run().Board.Equal(drawing), true)
}

func TestNothingButATouchCutsTheEndShort(t *testing.T) {
	d := newDesk(t, matrix)
	d.SetTimer(time.Second, false)
	d.wait(900 * time.Millisecond)
	d.say("Unread", 0, false)
	d.wait(time.Second)
	d.act("next")
	d.changes.SetConfig(parse(t, matrix+"[life]\nrule = 'highlife'\n"))
	d.wait(scene.RingTime - time.Second)
	expect(t, "after a script and an edit", d.screen(), "timer/end")
	d.wait(time.Second)
	expect(t, "the message that it cut short", d.reading("Unread"), "Unread")
}

func TestTimerCostsADarkPanelNothingForDays(t *testing.T) {
	for _, face := range []bool{false, true} {
		d := newDesk(t, matrix)
		d.SetOn(false)
		for _, length := range []time.Duration{24 * time.Hour, 7*time.Hour + time.Second, 24 * time.Hour} {
			d.SetTimer(length, face)
			d.SetProgress(50, time.Minute)
			expect(t, "wakes before the end", d.wakes(length), 0)
			expect(t, "lit for the end", d.Brightness() == 40 && d.light() > 0.4, true)
			d.wait(scene.RingTime)
			expect(t, "dark again", d.Brightness() == 0 && d.Wake().IsZero() && d.secondsLeft() == -1, true)
		}
	}
}

func TestGaugeWakesAPausedPanelOnceAnLED(t *testing.T) {
	d := newDesk(t, matrix)
	d.ui.Clear()
	d.wait(time.Minute)
	d.SetTimer(24*time.Hour, false)
	expect(t, "wakes", d.wakes(24*time.Hour), 31)
}

func TestTimerRunsThroughTheNight(t *testing.T) {
	d := boot(t, parse(t, darkNights), Memory{}, noon.Add(9*time.Hour))
	d.SetTimer(12*time.Hour, true)
	d.wait(time.Second)
	full := d.run().Board.Population()
	d.wait(6 * time.Hour)
	expect(t, "at three", d.Brightness(), 0)
	d.do(press(input.Play))
	expect(t, "a touch wakes the face", d.screen(), "timer")
	expect(t, "blocks", d.run().Board.Population(), full/2)
	d.until("the end", 6*time.Hour, func() bool { return d.screen() == "timer/end" })
	expect(t, "its time", d.now(), noon.Add(21*time.Hour))
}

func TestTimerOutlastsARestartOfTheDaemon(t *testing.T) {
	// start is a daemon that finds the time of day at wall, when the system has been up for a time.
	start := func(from *desk, boot string, wall time.Time, up time.Duration) *desk {
		var memory Memory
		if from != nil {
			data, err := json.Marshal(from.FinalMemory())
			from.must(err)
			from.must(json.Unmarshal(data, &memory))
		}
		d := newDesk(t, matrix)
		options := d.options(parse(t, matrix), memory)
		options.Boot, options.Started = boot, wall.Add(-up)
		d.App = New(wall, options)
		d.publish()
		return d
	}
	d := start(nil, "one", noon, time.Hour)
	stored := d.stored
	d.SetTimer(10*time.Minute, true)
	d.wait(time.Minute)
	expect(t, "stored", d.stored-stored, 1)

	again := start(d, "one", noon.Add(-5*time.Hour), time.Hour+4*time.Minute)
	expect(t, "with the time of day put back", again.secondsLeft(), 360)
	expect(t, "its face", again.screen(), "timer")
	again.Dismiss()
	expect(t, "as a gauge", start(again, "one", noon, time.Hour+5*time.Minute).screen(), "board")
	expect(t, "ended meanwhile", start(d, "one", noon, time.Hour+10*time.Minute+time.Second).screen(), "timer/end")
	expect(t, "ended long ago", start(d, "one", noon, 2*time.Hour).secondsLeft(), -1)
	expect(t, "in another boot", start(d, "two", noon, time.Hour).secondsLeft(), -1)
}

// The limits are those that the renderer keeps to with rules that flash.
func TestTheEndDoesNotStrobe(t *testing.T) {
	for _, config := range append(deskPanels, panel(17, 7)+"[life]\nfade = false\n") {
		d := newDesk(t, config)
		d.SetTimer(time.Second, true)
		d.wait(2 * time.Second)
		least, most, first := d.light(), d.light(), slices.Clone(d.shown.Pix)
		for end := d.now().Add(2500 * time.Millisecond); d.now().Before(end); d.tick(end) {
			least, most = min(least, d.light()), max(most, d.light())
		}
		if least < 0.2 || most-least > 0.1 || bytes.Equal(first, d.shown.Pix) {
			t.Errorf("the light goes from %.2f to %.2f on %q", least, most, config)
		}
	}
}

func TestProgressShowsAtOnceAndGoesAway(t *testing.T) {
	d := newDesk(t, panel(64, 32))
	d.ui.Clear()
	d.wait(10 * time.Second)
	for _, percent := range []float64{25, 100, 50} {
		d.SetProgress(percent, time.Minute)
		d.publish()
		expect(t, "the gauge", d.gauge(31), int(percent*64/100))
		expect(t, "the status", *d.Status().Progress, percent)
	}
	d.SetTimer(time.Hour, false)
	d.publish()
	expect(t, "beside a timer", [2]int{d.gauge(0), d.gauge(31)}, [2]int{32, 64})
	d.SetTimer(0, false)
	expect(t, "wakes", d.wakes(time.Hour), 1)
	expect(t, "gone", d.light() == 0 && d.Status().Progress == nil, true)
}
