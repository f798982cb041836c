package setup

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lifepanel/display"
	"lifepanel/input"
	"lifepanel/internal/command/doctor"
	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/settings"
	"lifepanel/internal/testenv/ledmodel"
)

func contents(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestEarlierSettingsSurvive(t *testing.T) {
	const earlier = "\uFEFF# mine\r\n[display]\r\ntype = 'ws2812'\r\nrotate = 90\r\ncurrent_limit = 2000\r\nbrightness = '70%'\r\n" +
		"[input]\r\nplay = 17\r\n[life]\r\nspeed = 3\r\nspeeed = 4\r\npalette = 'sea'\r\n[palettes.sea]\r\ncolors = ['#0000ff', '#00ffff']\r\n"
	o := &owner{desk: stripDesk(panels.WS2812, ledmodel.Grid(8, 8, ledmodel.Walk{}), "rgb"), earlier: earlier}
	got := o.succeed(t)
	o.desk.verify(t, got.Display)
	if got.Display.CurrentLimit != 2000 || got.Brightness != 70 || got.Input.Play != 17 || got.Life.Speed != 3 || got.Life.Palette.Name != "sea" {
		t.Errorf("lost a setting: %+v", got)
	}
	o.saw(t, "did you mean life.speed")
	if contents(t, o.path+".1.bak") != earlier || !strings.Contains(contents(t, o.path), "\n# ") {
		t.Error("want an exact copy of the earlier file, and comments in the new one")
	}
	if info, err := os.Stat(o.path); err != nil || info.Mode().Perm() != 0o640 {
		t.Errorf("the mode changed: %v, %v", info, err)
	}

	second := contents(t, o.path)
	same := &owner{desk: o.desk, path: o.path}
	if same.succeed(t); same.questions != 3 || contents(t, o.path) != second {
		t.Errorf("a right config was not simply confirmed:\n%s", &same.screen)
	}
	other := &owner{desk: moduleDesk(fc16()), path: o.path}
	if got := other.succeed(t); got.Display.CurrentLimit != 0 || got.Brightness != 70 {
		t.Errorf("with another panel: %+v", got)
	}
	other.saw(t, "display.current_limit")
	if contents(t, o.path+".1.bak") != earlier || contents(t, o.path+".2.bak") != second {
		t.Error("a copy was overwritten")
	}
}

func TestSettingsThatNoLongerFitAreDropped(t *testing.T) {
	o := &owner{desk: stripDesk(panels.APA102, ledmodel.Grid(8, 3, ledmodel.Walk{}), "bgr"), earlier: "[input]\nplay = 10\n[life]\nzoom = 4\ndensity = 20\n"}
	if got := o.succeed(t); got.Input.Play != 5 || got.Life.Zoom.String() != "1" || got.Life.Density != 20 {
		t.Errorf("got %+v", got)
	}
	o.saw(t, "No longer set: input.play, life.zoom.")
}

func TestLeavingChangesNothing(t *testing.T) {
	const earlier = "[life]\nspeed = 3\n"
	for _, key := range []string{"q", "^C"} {
		o := &owner{desk: moduleDesk(fc16()), earlier: earlier, says: map[string][]string{"Is all of that right?": {key}}}
		err := o.run(t)
		files, _ := filepath.Glob(o.path + "*")
		if !errors.Is(err, ErrStopped) || len(files) != 1 || contents(t, o.path) != earlier || o.desk.look().lit() != nil {
			t.Errorf("after %s: %v, files %v, %d LEDs lit", key, err, files, len(o.desk.look().lit()))
		}
	}
}

func TestProblemKeepsThePanelDark(t *testing.T) {
	o := &owner{desk: moduleDesk(fc16()), says: map[string][]string{"What now?": {""}},
		findings: []doctor.Finding{{Verdict: doctor.Problem, Check: "SPI", Text: "Off.", Cure: "the cure", Reboot: true}}}
	o.desk.connect = func(panels.Config) (display.Panel, error) {
		t.Error("the panel was opened")
		return nil, panels.ErrBusy
	}
	if err := o.run(t); !errors.Is(err, ErrStopped) {
		t.Error(err)
	}
	o.saw(t, "the cure After the commands above, restart the Pi")
}

func TestSecondTry(t *testing.T) {
	o := &owner{desk: moduleDesk(fc16().Mirrored()), says: map[string][]string{"whole display, standing": {"8x8", "32x8"}, "What now?": {"show"}}}
	o.desk.verify(t, o.succeed(t).Display)
	o.saw(t, "panel DIN GPIO10 19")
}

func TestPanelThatWillNotOpenCanBeSavedUntested(t *testing.T) {
	o := &owner{desk: moduleDesk(fc16()), says: map[string][]string{"What now?": {"save"}}}
	o.desk.connect = func(panels.Config) (display.Panel, error) { return nil, panels.ErrBusy }
	if got := o.succeed(t); got.Display.Type != panels.MAX7219 || got.Input.Pins == (input.Pins{}) {
		t.Errorf("got %+v", got)
	}
	o.saw(t, panels.ErrBusy.Error())
}

func TestEveryTypeHasAMethodAndEveryKeyExists(t *testing.T) {
	for _, kind := range panels.Kinds {
		if (methods[kind.Build].find == nil) != (kind.Build == panels.NoLEDs) {
			t.Errorf("setup cannot find the layout of %s", kind.Type)
		}
	}
	all := displayValues(panels.Config{})
	maps.Copy(all, inputValues(input.Config{}))
	for key := range all {
		if got, err := settings.ParseKey(string(key)); got != key {
			t.Errorf("%s: %v", key, err)
		}
	}
}

func TestAnOverlayIsWarnedOf(t *testing.T) {
	o := &owner{desk: moduleDesk(fc16()), adjust: func(e *Env) { e.Temporary = true }}
	o.succeed(t)
	o.saw(t, "will be gone after a reboot")
}
