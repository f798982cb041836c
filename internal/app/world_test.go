package app

import (
	"fmt"
	"image"
	"strings"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/input"
	"lifepanel/internal/app/ui"
	"lifepanel/internal/report"
	"lifepanel/internal/settings"
	"lifepanel/patterns"
)

const gosperGun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"

func (d *desk) size() image.Point { return image.Pt(d.Status().Width, d.Status().Height) }

// inView counts the live cells on the panel.
func (d *desk) inView() (cells int) {
	v, b := d.Status().View, d.run().Board
	for y := range v.Height {
		for x := range v.Width {
			cells += min(int(b.At((v.X+x)%b.Width(), (v.Y+y)%b.Height())), 1)
		}
	}
	return cells
}

func TestWorldAndZoomGiveTheBoardAndTheView(t *testing.T) {
	for life, want := range map[string][4]int{
		"":                                 {32, 8, 32, 8},
		"zoom = 2":                         {16, 4, 16, 4},
		"zoom = 0.5":                       {64, 16, 64, 16},
		"world = '128x100'":                {128, 100, 32, 8},
		"world = '128 X 100'\nzoom = 4":    {128, 100, 8, 2},
		"world = '256x256'\nzoom = 0.25":   {256, 256, 128, 32},
		"world = '20x4'\ncamera = 'fixed'": {20, 4, 20, 4},
	} {
		s := newDesk(t, matrix+"[life]\n"+life).Status()
		expect(t, life, [4]int{s.Width, s.Height, s.View.Width, s.View.Height}, want)
	}
}

func TestEveryRulePlaysInAWorldAndComesBackTheSame(t *testing.T) {
	seen := map[engine.Family]bool{}
	for _, preset := range engine.Presets() {
		if seen[preset.Rule.Family()] {
			continue
		}
		seen[preset.Rule.Family()] = true
		config := matrix + "[life]\nworld = '70x40'\nspeed = 30\nrule = '" + preset.Name + "'\n"
		d := newDesk(t, config)
		d.mostPieces = 100 // foreseeing some of these to the horizon takes seconds
		d.wait(time.Second)
		if d.inView() == 0 {
			t.Errorf("%s shows nothing", preset.Name)
		}
		back := d.reboot(config, d.FinalMemory())
		expect(t, preset.Name+" after a restart", back.run().Board.Equal(d.run().Board), true)
		expect(t, preset.Name+"'s view", back.Status().View, d.Status().View)
	}
}

func TestZoomAndPanelLeaveASetWorldAlone(t *testing.T) {
	d := newDesk(t, matrix+"[life]\nworld = '64x64'\n")
	r := d.run()
	d.mustSet(settings.Zoom, "2")
	expect(t, "view", d.Status().View.Width, 16)
	d.changes.SetConfig(parse(t, panel(16, 16)+"[life]\nworld = '64x64'\n"))
	expect(t, "view on another panel", d.Status().View.Width, 8)
	expect(t, "the same run", d.run(), r)
}

func TestPatternThatDoesNotFitGetsAWorld(t *testing.T) {
	for how, show := range map[string]func() *desk{
		"config": func() *desk { return newDesk(t, matrix+"[life]\npattern = 'pulsar'\n") },
		"set":    func() *desk { d := newDesk(t, matrix); d.mustSet(settings.Pattern, "pulsar"); return d },
		"menu":   func() *desk { d := newDesk(t, matrix); d.pick("Pattern", familyOf(d, "pulsar"), "Pulsar"); return d },
	} {
		d := show()
		d.wait(10 * time.Second)
		if s := d.Status(); s.Pattern != "pulsar" || s.Fate.Period != 3 || s.Height < 15 || d.inView() == 0 || len(d.Warnings()()) > 0 {
			t.Errorf("by %s: %v on %v, %+v, %s", how, d.Caption(), d.size(), s.Fate, d.warnings())
		}
	}
}

func TestPastTheLimitTheRunGoesOn(t *testing.T) {
	const giant = "o1100bo!"
	d := newDesk(t, matrix)
	d.useFolder(map[string]string{"giant.rle": giant})
	r := d.run()
	p, _ := patterns.Read(strings.NewReader(giant), "giant.rle")
	for _, err := range []error{d.Load(p), d.changes.Set(settings.Pattern, "giant")} {
		if err == nil || !strings.Contains(err.Error(), "1102x1") || !strings.Contains(err.Error(), "1024x1024") {
			t.Errorf("got %v", err)
		}
	}
	d.pick("Pattern", "file", "giant")
	expect(t, "toast", strings.HasPrefix(d.toast(), "Too large"), true)
	d.changes.SetConfig(parse(t, matrix+"[life]\npattern = 'giant'\n"))
	expect(t, "warning", strings.Contains(d.warnings(), "1024x1024"), true)
	expect(t, "the same run", d.run(), r)
}

func TestFileWithItsOwnGridIsTiledAndSavedWithIt(t *testing.T) {
	d := newDesk(t, matrix)
	d.load("x = 8, y = 8, rule = B3/S23:T8,8\n8o2$8o2$8o2$8o!")
	d.wait(10 * time.Second)
	for _, d := range []*desk{d, d.reboot(matrix, d.FinalMemory())} {
		d.publish()
		expect(t, "size and cells", [2]int{d.size().X, d.Status().Population}, [2]int{8, 32})
		expect(t, "LEDs at both ends", d.shown.RGBAAt(0, 0) == d.shown.RGBAAt(31, 0) && d.shown.RGBAAt(0, 0) != d.shown.RGBAAt(0, 1), true)
		expect(t, "saved grid", d.Pattern().Board, image.Pt(8, 8))
	}
}

func TestPlainGunDoesNotShootItself(t *testing.T) {
	d := newDesk(t, panel(64, 32)+"[life]\nspeed = 240\n")
	d.load(gosperGun)
	d.wait(5 * time.Second)
	expect(t, "period", d.Status().Fate.Period, 30)
}

func TestRPentominoEndsAsTheBooksSay(t *testing.T) {
	for config, want := range map[string]int64{matrix + "[life]\nworld = 'auto'\n": 1103, panel(64, 32): 1199} {
		d := newDesk(t, config)
		d.do(press(input.Play))
		d.mustSet(settings.Pattern, "r-pentomino")
		d.wait(time.Second)
		expect(t, "the end, while paused", d.Status().Fate.Since, want)
	}
}

func TestCameraFollowsAShipUnlessFixed(t *testing.T) {
	for camera, follows := range map[string]bool{"follow": true, "fixed": false} {
		d := newDesk(t, matrix+"[life]\nworld = '128x128'\npattern = 'glider'\ncamera = '"+camera+"'\n")
		seen := 0
		for range 30 {
			d.wait(time.Second)
			seen += min(d.inView()/5, 1)
		}
		expect(t, fmt.Sprintf("%s, whole in %d looks of 30", camera, seen), seen >= 28, follows)
	}
}

func TestPanByHandAndHandBack(t *testing.T) {
	d := newDesk(t, matrix+"[life]\nworld = '128x128'\n")
	d.pick("Pan")
	from := d.Status().View
	d.do(twist(2), press(input.Knob), twist(-3))
	want := report.View{X: from.X + 8, Y: from.Y - 3, Width: 32, Height: 8, Zoom: 1, Manual: true}
	d.wait(10 * time.Second)
	expect(t, "view", d.Status().View, want)
	d.ui.Paint(image.Pt(9, 4), false)
	d.ui.Paint(image.Pt(4, 4), true)
	expect(t, "after a drag", d.Status().View.X, want.X+5)
	d.do(press(input.Knob), twist(-1))
	expect(t, "width, zoomed out", d.Status().View.Width, 64)
	d.do(hold(input.Knob), press(input.Knob))
	if v := d.Status().View; v.Manual || v.Zoom != 1 {
		t.Errorf("handed back, the view is %+v", v)
	}
	ui.MoveView(d.ui, image.Pt(1, 0), 1)
	expect(t, "by key", [2]bool{d.Status().View.Manual, d.Status().View.Zoom == 2}, [2]bool{true, true})
}

func TestDrawingScrollsAndTheMouseHitsWhatItSees(t *testing.T) {
	d := newDesk(t, matrix+"[life]\nworld = '128x128'\n")
	d.ui.Clear()
	d.pick("Draw")
	d.do(twist(50), input.Gesture{Kind: input.Turn, Control: input.Knob, Steps: 90, Pressed: true}, press(input.Knob))
	expect(t, "cells in view", d.inView(), 1)
	d.ui.Paint(image.Pt(3, 2), false)
	v := d.Status().View
	expect(t, "the painted cell", d.run().Board.At((v.X+3)%128, (v.Y+2)%128), 1)
	d.do(hold(input.Knob), hold(input.Knob))
	expect(t, "the camera has it back", d.Status().View.Manual, false)
	expect(t, "saved grid", d.Pattern().Board, image.Pt(128, 128))
}

func TestZoomActsOnALoadedFile(t *testing.T) {
	for _, rle := range []string{"3o!", gosperGun} {
		d := newDesk(t, panel(64, 32))
		d.load(rle)
		d.mustSet(settings.Zoom, "2")
		expect(t, "zoom", d.Status().View.Zoom, 2)
	}
}

func TestWorldIsNotStoredMoreOften(t *testing.T) {
	d := newDesk(t, panel(8, 8)+"[life]\nworld = '64x64'\nfade = false\n")
	d.publish()
	d.stored = 0
	d.wait(20 * time.Second)
	expect(t, "writes while the camera moves", d.stored, 0)
}

func TestOwnGridOutlastsZoomRestartAndSave(t *testing.T) {
	for grid, size := range map[string]image.Point{"P8,8": {8, 8}, "T8,8": {8, 8}, "P60,60": {60, 60}, "T60,60": {60, 60}} {
		d := newDesk(t, matrix)
		d.load("x = 3, y = 3, rule = B3/S23:" + grid + "\nbo$2bo$3o!")
		d = d.reboot(matrix, d.FinalMemory())
		d.mustSet(settings.Zoom, "2")
		expect(t, grid+" on show", image.Pt(d.Status().Width, d.Status().Height), size)
		expect(t, grid+" as saved", d.Pattern().Board, size)
	}
}

func TestCameraFollowsOnAWrappedGridLargerThanThePanel(t *testing.T) {
	for _, grid := range []string{"T64,64", "T8,64"} {
		d := newDesk(t, matrix)
		d.load("x = 3, y = 3, rule = B3/S23:" + grid + "\nbo$2bo$3o!")
		first := d.Status().View.Y
		d.wait(15 * time.Second)
		expect(t, grid+": the view has moved", d.Status().View.Y != first, true)
	}
}

func TestOwnersViewOutlastsAMessage(t *testing.T) {
	d := newDesk(t, matrix+"[life]\nworld = '64x64'\n")
	d.pick("Pan")
	d.do(twist(2), hold(input.Knob), hold(input.Knob))
	view := d.Status().View
	_, err := d.Message(Text{Words: "Tea", For: time.Second})
	d.must(err)
	d.until("the message", time.Second, d.showsMessage)
	d.wait(6 * time.Second)
	expect(t, "the view", d.Status().View, view)
}
