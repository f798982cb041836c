package daemon

import (
	"bytes"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"lifepanel/input"
	"lifepanel/internal/daemon/control"
)

const glider = "[display]\ntype = 'max7219'\nwidth = 32\nheight = 8\n[life]\npattern = 'glider'\n"

// pass lets time go by and everything due in it finish.
func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func TestPanelShowsTheFramesAndEndsDark(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := start(t, glider)
		pass(time.Minute)
		panel := read(w, &w.open)
		expect(t, "generation", w.state().Generation, 600)
		expect(t, "brightness", read(w, &panel.brightness), 40)
		expect(t, "picture is the snapshot", bytes.Equal(panel.picture.Pix, w.ask(control.Request{Op: control.OpSnapshot}).Frame.Pix), true)
		expect(t, "ready", read(w, &w.ready), true)
		expect(t, "status", read(w, &w.status), "Life, glider, playing on max7219")

		w.gestures <- input.Gesture{Kind: input.Press, Control: input.Play}
		pass(10 * time.Second)
		draws, heals := read(w, &panel.draws), read(w, &panel.heals)
		pass(time.Minute)
		expect(t, "draws while paused", read(w, &panel.draws), draws)
		expect(t, "heals while paused", read(w, &panel.heals), heals+60)
		expect(t, "log", w.logged(), "")

		w.stop(errQuit)
		<-w.ended
		expect(t, "error", w.err, nil)
		expect(t, "open panel", w.open, nil)
	})
}

func TestFailingPanelIsRetriedWithBackOffAndLoggedOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := start(t, glider+"speed = 0.1\nfade = false\n") // few frames, for an hour is to pass
		pass(time.Second)
		w.change(func() { w.broken = errors.New("bus fault") })
		pass(time.Hour)
		if opens := read(w, &w.opens); opens < 300 || opens > 400 {
			t.Errorf("%d tries in an hour, want one every 10 s", opens)
		}
		expect(t, "log lines", strings.Count(w.logged(), "\n"), 1)
		expect(t, "panel error", w.state().PanelError, "bus fault")
		expect(t, "status", read(w, &w.status), "Life, glider, playing on max7219; bus fault")
		expect(t, "pings", read(w, &w.pings), 900)

		for range 20 { // a loose wire
			w.change(func() { w.broken = nil })
			pass(lastRetry + time.Second)
			expect(t, "panel error after recovery", w.state().PanelError, "")
			expect(t, "brightness after recovery", read(w, &read(w, &w.open).brightness), 40)
			w.change(func() { w.broken = errors.New("bus fault") })
			pass(time.Second)
		}
		expect(t, "log lines with the recovery", strings.Count(w.logged(), "\n"), 2)
	})
}

func TestSlowPanelDelaysNoButtonButStarvesTheWatchdog(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := start(t, glider)
		pass(time.Second)
		w.change(func() { w.slow = time.Minute })
		pass(time.Second)
		began := time.Now()
		for range 1000 {
			w.gestures <- input.Gesture{Kind: input.Turn, Steps: 1}
		}
		synctest.Wait()
		expect(t, "clicks", w.state().Turns, 1000)
		expect(t, "time taken", time.Since(began), 0)
		w.change(func() { w.slow = 0 })
		pass(50 * time.Second)
		expect(t, "pings", read(w, &w.pings), 0)
		w.stop(errQuit)
		<-w.ended
	})
}

func TestWatchdogFollowsTheScanEvenWhenDark(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := start(t, glider)
		w.ask(control.Request{Op: control.OpHold, Name: "play"})
		pass(time.Minute)
		expect(t, "pings while dark", read(w, &w.pings), 15)
		w.change(func() { w.scanStopped = true })
		pass(time.Minute)
		expect(t, "pings after the scan stopped", read(w, &w.pings), 15)
	})
}

func TestPanicLeavesThePanelDark(t *testing.T) {
	for name, sabotage := range map[string]func(*world){
		"driver": func(w *world) { w.change(func() { w.explode = true }) },
		"loop":   func(w *world) { w.post(func() { panic("the loop exploded") }) },
	} {
		synctest.Test(t, func(t *testing.T) {
			w := start(t, glider)
			pass(time.Second)
			sabotage(w)
			<-w.ended
			if w.open != nil || w.err == nil || !strings.Contains(w.err.Error(), "the "+name+" exploded") {
				t.Errorf("panel %v, error %v", w.open, w.err)
			}
		})
	}
}

func TestPinsAreFreedBeforeTheyAreTaken(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := start(t, glider)
		after := func(action func()) string {
			synctest.Wait()
			w.change(func() { w.events = nil })
			action()
			pass(time.Second)
			return strings.Join(read(w, &w.events), ", ")
		}
		edit := func(config string) string {
			return after(func() { w.config.fileChanged(configReading{data: []byte(config)}) })
		}
		expect(t, "a new speed", edit(glider+"speed = 1"), "")
		expect(t, "a new pin", edit(glider+"[input]\nplay = 12"), "free pin 5, take pin 12")
		expect(t, "a new panel", edit("[display]\ntype = 'apa102'\nwidth = 16\nheight = 16"),
			"free pin 12, close max7219, open apa102, take pin 5")
		expect(t, "the new panel has been drawn on", read(w, &read(w, &w.open).draws) > 0, true)

		giveBack, err := w.Lend(t.Context())
		expect(t, "error", err, nil)
		expect(t, "open panel once lent", read(w, &w.open), nil)
		expect(t, "warnings during the loan", len(w.state().Warnings), 1)
		expect(t, "an edit during the loan", edit(glider), "")
		expect(t, "the end of the loan", after(giveBack), "open max7219, take pin 5")
	})
}

func TestBadConfigKeepsTheSettings(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := start(t, glider+"speed = 3")
		for range 3 {
			w.config.fileChanged(configReading{err: errors.New("config.toml:7: no")})
		}
		expect(t, "error", w.state().ConfigError, "config.toml:7: no")
		expect(t, "speed", w.state().Speed, 3)
		expect(t, "log lines", strings.Count(w.logged(), "\n"), 1)
		w.config.fileChanged(configReading{data: []byte(glider)})
		expect(t, "error once mended", w.state().ConfigError, "")
	})
}

func TestServiceWithNoPanelWaitsQuietly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := start(t, "[input]\nplay = 5")
		pass(time.Hour)
		expect(t, "hardware touched", len(read(w, &w.events)), 0)
		expect(t, "frames", w.state().Frames, 0)
		expect(t, "log", w.logged(), "")
		expect(t, "ready", read(w, &w.ready), true)
		expect(t, "pings", read(w, &w.pings), 900)
		expect(t, "status names the remedy", strings.Contains(read(w, &w.status), "lifepanel setup"), true)
		expect(t, "so does ctl status", strings.Contains(strings.Join(w.state().Warnings, ""), "sudo lifepanel setup"), true)
		w.config.fileChanged(configReading{data: []byte(glider)})
		pass(10 * time.Second) // for the pattern's title
		before := w.state().Generation
		pass(time.Second)
		expect(t, "generations in a second, once configured", w.state().Generation-before, 10)
	})
}

func TestCtlClearsADarkPanelWhereTheKeyWakesIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := start(t, glider)
		for _, c := range []struct {
			key   bool
			cells int
		}{{true, 5}, {false, 0}} {
			w.ask(control.Request{Op: control.OpHold, Name: "play"})
			w.ask(control.Request{Op: control.OpAct, Name: "clear", Key: c.key})
			expect(t, "cells", w.state().Population, c.cells)
			expect(t, "on", w.state().On, c.key)
		}
	})
}

func TestPanelFollowsASizeThatTheMenuUndoes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := start(t, glider)
		width := w.state().Width
		w.ask(control.Request{Op: control.OpSet, Name: "display.width", Value: "16"})
		w.gestures <- pressKnob
		pass(time.Second)
		for !strings.Contains(w.ask(control.Request{Op: control.OpSnapshot}).Frame.Caption.Screen, "Undo") {
			w.gestures <- input.Gesture{Kind: input.Turn, Control: input.Knob, Steps: 1}
			pass(time.Second)
		}
		w.gestures <- pressKnob
		pass(5 * time.Second)
		expect(t, "the panel's width", read(w, &w.open).Bounds().Dx(), width)
	})
}
