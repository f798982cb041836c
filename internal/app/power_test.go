package app

import (
	"image"
	"testing"
	"time"
	_ "time/tzdata" // the test must not depend on the machine's zones

	"lifepanel/input"
	"lifepanel/internal/app/power"
)

const darkNights = endlessGlider + "speed = 0.1\n[night]\nfrom = '22:00'\nuntil = '07:00'\n"

func TestWakingPressDoesNothingElse(t *testing.T) {
	repeat := input.Gesture{Kind: input.Repeat, Control: input.Step}
	for _, waking := range [][]input.Gesture{
		{press(input.Play)}, {hold(input.Play)}, {press(input.Rule)}, {hold(input.Pattern)}, {press(input.Knob)}, {twist(1)},
		{press(input.Step), hold(input.Step), repeat, repeat},
	} {
		off := newDesk(t, darkNights)
		off.do(hold(input.Play))
		night := boot(t, parse(t, darkNights), Memory{}, noon.Add(11*time.Hour))
		for _, d := range []*desk{off, night} {
			expect(t, "brightness before", d.Brightness(), 0)
			before := d.Caption()
			d.do(waking...)
			before.State = "playing"
			expect(t, "everything else", d.Caption(), before)
			expect(t, "brightness after", d.Brightness(), 40)
			d.do(press(input.Step))
			expect(t, "generation after the next press", d.Status().Generation, 1)
		}
	}
}

func TestTouchWakesTheNightForAWhile(t *testing.T) {
	d := boot(t, parse(t, darkNights+"brightness = 5\n"), Memory{}, noon.Add(11*time.Hour))
	expect(t, "at night", d.Brightness(), 5)
	d.do(twist(1))
	d.wait(50 * time.Second)
	d.do(twist(1))
	d.wait(50 * time.Second)
	expect(t, "while in use", d.Brightness(), 40)
	d.wait(11 * time.Second)
	expect(t, "left alone", d.Brightness(), 5)
}

func TestBrightnessZeroDoesNotTrapTheOwner(t *testing.T) {
	d := newDesk(t, matrix+"brightness = 0\n")
	d.do(press(input.Knob))
	expect(t, "woken", d.Brightness(), power.WakeBrightness)
	d.pick("Brightness")
	d.do(twist(3))
	d.wait(5 * time.Minute)
	expect(t, "afterwards", d.Brightness(), 3)
}

func TestNightFollowsTheWallClock(t *testing.T) {
	berlin, err := time.LoadLocation("Europe/Berlin")
	if err != nil {
		t.Fatal(err)
	}
	for evening, length := range map[time.Time]time.Duration{
		time.Date(2030, time.June, 1, 21, 50, 30, 0, berlin):     9 * time.Hour,
		time.Date(2030, time.March, 30, 21, 50, 30, 0, berlin):   8 * time.Hour,
		time.Date(2030, time.October, 26, 21, 50, 30, 0, berlin): 10 * time.Hour,
	} {
		d := boot(t, parse(t, darkNights), Memory{}, evening)
		d.until("dusk", time.Hour, func() bool { return d.Brightness() == 0 })
		dusk := d.now()
		d.until("dawn", 24*time.Hour, func() bool { return d.Brightness() > 0 })
		expect(t, "dusk", dusk.Format(time.TimeOnly), "22:00:00")
		expect(t, "dawn", d.now().Format(time.TimeOnly), "07:00:00")
		expect(t, "the night's length", d.now().Sub(dusk), length)
	}
	d := newDesk(t, endlessGlider+"[night]\nfrom = '09:00'\nuntil = '17:00'\n")
	expect(t, "hours that do not cross midnight", d.Brightness(), 0)
	d.Advance(noon.Add(6 * time.Hour))
	expect(t, "after the clock has jumped", d.Brightness(), 40)
}

func TestWakingDragDrawsNothing(t *testing.T) {
	d := newDesk(t, panel(16, 16))
	d.ui.Clear()
	d.ui.Paint(image.Pt(1, 1), false)
	d.do(hold(input.Play))
	d.ui.Paint(image.Pt(9, 9), false)
	d.ui.Paint(image.Pt(10, 9), true)
	expect(t, "cells", d.Status().Population, 1)
}

func TestForesightRestsWhilePausedOrDark(t *testing.T) {
	// Looking to the horizon of this run would take many seconds.
	d := newDesk(t, panel(256, 256)+"[life]\nrule = 'two-layer'\nautopilot = false\n")
	for _, g := range []input.Gesture{press(input.Play), hold(input.Play)} {
		d.do(g)
		for d.pilot.Work() > 0 {
			continue
		}
		expect(t, "outlook", d.pilot.Outlook(), nil)
		d.do(g)
		expect(t, "work once it plays again", d.pilot.Work() > 0, true)
	}
}
