package daemon

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"lifepanel/internal/daemon/control"
)

func TestLightSensorFromBootToFailure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sensors := t.TempDir()
		read := func(text string) {
			dir := filepath.Join(sensors, "iio:device0")
			if err := cmp.Or(os.MkdirAll(dir, 0o700), os.WriteFile(dir+"/in_illuminance_input", []byte(text), 0o600)); err != nil {
				t.Fatal(err)
			}
		}
		w := start(t, "[display]\ntype = 'none'\n[life]\nautopilot = false\n", func(p *parts) { p.sensors = sensors })
		w.ask(control.Request{Op: control.OpPause})
		after := func(what string, wait time.Duration, brightness int, lux float64, warned bool) {
			t.Helper()
			time.Sleep(wait)
			s := w.state()
			expect(t, what+": brightness", s.BrightnessNow, brightness)
			expect(t, what+": lux", *cmp.Or(s.Lux, new(-1.0)), lux)
			expect(t, what+": warning", strings.Contains(strings.Join(s.Warnings, ""), "light sensor"), warned)
		}
		after("with no sensor", time.Second, 40, -1, false)
		read("50")
		after("which is not polled for", 20*time.Second, 40, -1, false)
		after("once its driver has turned up", 10*time.Second, 15, 50, false)
		frames := w.state().Frames
		after("in a steady room", time.Minute, 15, 50, false)
		expect(t, "frames drawn while paused", w.state().Frames, frames)

		read("")
		after("one bad reading", 2*time.Second, 15, 50, false)
		after("several", 5*time.Second, 40, -1, true)
		read("0")
		after("mended", sensorRest, 2, 0, false)

		w.ask(control.Request{Op: control.OpAct, Name: "off"})
		read("")
		after("dark, and so not read", time.Hour, 0, -1, false)
		read("900")
		w.ask(control.Request{Op: control.OpOn})
		after("lit again", time.Millisecond, 40, 900, false)
		read("0")
		after("in the dark", time.Minute, 2, 0, false)
		w.ask(control.Request{Op: control.OpSet, Name: "light.sensor", Value: "none"})
		after("switched off", time.Minute, 40, -1, false)
		w.ask(control.Request{Op: control.OpSet, Name: "light.sensor", Value: sensors + "/iio:device7"})
		after("a wrong folder", 5*time.Second, 40, -1, true)
	})
}
