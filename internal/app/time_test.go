package app

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"lifepanel/input"
	"lifepanel/internal/clock/zone"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
)

func zoneOf(t *testing.T, name string) zone.Zone {
	t.Helper()
	location, err := time.LoadLocation(name)
	if err != nil {
		t.Fatal(err)
	}
	return zone.Zone{Location: location}
}

// inParis starts a daemon in a boot, from a state file's text.
func inParis(t *testing.T, now time.Time, state, boot string, timeIsSet func() bool) *desk {
	t.Helper()
	var memory Memory
	if err := json.Unmarshal([]byte(state), &memory); err != nil {
		t.Fatal(err)
	}
	d := newDesk(t, matrix)
	o := d.options(parse(t, matrix), memory)
	o.Zone, o.TimeIsSet, o.Boot = zoneOf(t, "Europe/Paris"), timeIsSet, boot
	d.App = New(now, o)
	return d
}

// stateText returns a memory as the state file holds it.
func (d *desk) stateText(m Memory) string {
	text, err := json.Marshal(m)
	if err != nil {
		d.t.Fatal(err)
	}
	return string(text)
}

func neverSet() bool { return false }

func TestTimeSetByHandHasADateAndAZone(t *testing.T) {
	d := inParis(t, time.Date(2028, time.January, 31, 11, 0, 0, 0, time.UTC), "{}", "first", neverSet)
	expect(t, "before", d.Status().Time+d.Status().TimeZone, "Europe/Paris")
	d.pick("Set time")
	var shown []string
	for _, clicks := range []int{2, 2, -1, 11, -1} {
		d.do(twist(clicks))
		shown = append(shown, d.screens().Overlay().(*screen.Adjust).Value)
		d.do(press(input.Knob))
	}
	expect(t, "the screens", strings.Join(shown, ", "), "2030, March, Sat 30, 23:00, 23:59")
	expect(t, "as set", d.Status().Time, "2030-03-30T23:59:00+01:00")
	d.pick("Info")
	expect(t, "Info", strings.Contains(fmt.Sprint(d.screens().Overlay()), "Europe/Paris") && strings.Contains(fmt.Sprint(d.screens().Overlay()), "23:59"), true)

	stored := d.stateText(d.FinalMemory())
	d.Advance(d.now().Add(3 * time.Hour))
	const summer = "2030-03-31T03:59:00+02:00"
	expect(t, "three hours on", d.Status().Time, summer)
	expect(t, "after a restart", inParis(t, d.now(), stored, "first", neverSet).Status().Time, summer)
	expect(t, "after a reboot", inParis(t, d.now(), stored, "second", neverSet).Status().Time, "")
	d.SetZone(zoneOf(t, "Asia/Tokyo"))
	expect(t, "once the zone is put right", d.Status().Time, "2030-03-31T02:59:00+09:00")

	d = inParis(t, time.Date(2030, time.January, 31, 11, 0, 0, 0, time.UTC), "{}", "first", neverSet)
	d.pick("Set time")
	d.do(press(input.Knob), twist(1), press(input.Knob), press(input.Knob), press(input.Knob), press(input.Knob))
	expect(t, "the 31st of February", d.Status().Time, "2030-02-28T12:00:00+01:00")
}

func TestTimeSetByHandInAnEarlierReleaseHolds(t *testing.T) {
	now := time.Date(2030, time.June, 1, 12, 0, 0, 0, time.UTC)
	d := inParis(t, now, `{"hand_time":{"boot":"first","ahead":205140000000000}}`, "first", neverSet)
	expect(t, "the time", d.Status().Time, "2030-06-03T20:59:00+02:00")
}

func TestKnownTimeOutlastsARestartButNotAReboot(t *testing.T) {
	set := false
	d := inParis(t, noon, "{}", "first", func() bool { return set })
	d.TakeMemory()
	set = true
	d.Advance(d.now().Add(time.Second))
	memory, due := d.TakeMemory()
	expect(t, "stored at once", due, true)
	for boot, known := range map[string]bool{"first": true, "second": false, "": false} {
		expect(t, "known in boot "+boot, inParis(t, d.now(), d.stateText(memory), boot, neverSet).Status().Time != "", known)
	}
}

func TestStrokesComeAndGoWithTheClock(t *testing.T) {
	d := newDesk(t, panel(64, 32)+clockConfig)
	// beyondCells counts the lit LEDs less those of live cells, which are side LEDs wide.
	beyondCells := func(side int) int {
		d.Redraw()
		frame, lit := d.Frame(), 0
		for i := 0; i < len(frame.Pix); i += 4 {
			lit += int(min(frame.Pix[i]|frame.Pix[i+1]|frame.Pix[i+2], 1))
		}
		return lit - side*side*d.Status().Population
	}
	d.wait(10 * time.Second)
	expect(t, "strokes between the blocks", beyondCells(1) > 100, true)
	d.say("TEA", 0, false)
	d.wait(5 * time.Second)
	expect(t, "under a message", beyondCells(1), 0)
	d.wait(10 * time.Second)
	expect(t, "after it", beyondCells(1) > 100, true)
	d.mustSet(settings.ClockFace, "solid")
	d.wait(10 * time.Second)
	expect(t, "the solid face", [2]int{beyondCells(4), int(d.Status().View.Zoom)}, [2]int{0, 4})
}
