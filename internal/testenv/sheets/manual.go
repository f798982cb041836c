package main

import (
	"image"
	"log"
	"path/filepath"
	"time"

	"lifepanel/input"
	"lifepanel/internal/app"
	"lifepanel/internal/command/testcard"
	"lifepanel/internal/render/picture"
	"lifepanel/internal/render/screen"
)

const (
	quietVariety = "playlist = 'variety'\nnotices = false"
	ruleFamilies = `playlist = 'families'
notices = false
[playlists.families]
items = ['day-and-night', 'brians-brain', 'bosco', 'rule-30', 'two-layer', 'virus', 'genetic', 'wireworld']`
)

// pictures are those of the manual that show the appliance at work.
var pictures = []struct {
	file    string
	size    image.Point
	mono    bool
	life    string
	columns int // 0 is one row
	frames  func(*desk) []*image.RGBA
}{
	{file: "variety.png", size: image.Pt(64, 32), life: quietVariety, columns: 4, frames: someScenes(12, 3)},
	{file: "aquarium.png", size: image.Pt(64, 32), life: "playlist = 'aquarium'\nnotices = false", columns: 4, frames: someScenes(12, 3)},
	{file: "rules.png", size: image.Pt(64, 32), life: ruleFamilies, columns: 4, frames: someScenes(8, 3)},
	{file: "controls.png", size: image.Pt(64, 32), columns: 3, frames: firstPresses},
	{file: "menu-8x8.png", size: image.Pt(8, 8), life: "playlist = 'variety'", columns: 9, frames: menuRows},
	{file: "message.png", size: image.Pt(64, 32), frames: message},
	{file: "timer.png", size: image.Pt(64, 32), life: quietVariety, columns: 3, frames: timeAndTimer},
	{file: "test-card.png", size: image.Pt(64, 32), frames: testCard},
	{file: "panel-64x64.png", size: image.Pt(64, 64), life: quietVariety, frames: someScenes(3, 4)},
	{file: "panel-32x8.png", size: image.Pt(32, 8), mono: true, life: quietVariety, columns: 2, frames: someScenes(4, 12)},
	{file: "panel-16x16.png", size: image.Pt(16, 16), life: quietVariety, frames: someScenes(6, 8)},
	{file: "panel-17x7.png", size: image.Pt(17, 7), life: quietVariety, frames: someScenes(4, 11)},
}

func drawManual(folder string) error {
	for _, p := range pictures {
		d, err := newDesk(p.size, p.mono, p.life, 1)
		if err != nil {
			return err
		}
		frames := p.frames(d)
		if p.columns == 0 {
			p.columns = len(frames)
		}
		if err := writeSheet(filepath.Join(folder, p.file), p.columns, frames, nil); err != nil {
			return err
		}
	}
	return nil
}

func press(c input.Control) input.Gesture { return input.Gesture{Kind: input.Press, Control: c} }
func hold(c input.Control) input.Gesture  { return input.Gesture{Kind: input.Hold, Control: c} }
func turn(steps int, pressed bool) input.Gesture {
	return input.Gesture{Kind: input.Turn, Control: input.Knob, Steps: steps, Pressed: pressed}
}

// choose turns to a row of the open list, and pushes the knob.
func (d *desk) choose(label string) {
	for range d.Controls().Screens.Top().(*screen.Menu).Items {
		if menu := d.Controls().Screens.Top().(*screen.Menu); menu.Items[menu.Selected].Label != label {
			d.do(turn(1, false))
		}
	}
	d.do(press(input.Knob))
}

// someScenes takes the middle of each scene, with scale pixels to an LED.
func someScenes(count, scale int) func(*desk) []*image.RGBA {
	return func(d *desk) (frames []*image.RGBA) {
		for range count {
			one, _ := d.scene(scale, 1)
			frames = append(frames, one[0])
		}
		return frames
	}
}

// message is a message while it stands, and two moments as it burns away.
func message(d *desk) []*image.RGBA {
	if _, err := d.Message(app.Text{Words: "Tea is ready"}); err != nil {
		log.Fatal(err)
	}
	return []*image.RGBA{d.after(4*time.Second, 4), d.after(1300*time.Millisecond, 4), d.after(time.Second, 4)}
}

func testCard(d *desk) []*image.RGBA {
	return []*image.RGBA{picture.LEDs(testcard.Draw(d.shown.Rect.Dx(), d.shown.Rect.Dy(), false), 6)}
}

// firstPresses is the board, a pattern's title, the pattern, the menu, a drawing and its tools.
func firstPresses(d *desk) (frames []*image.RGBA) {
	add := func(after time.Duration) { frames = append(frames, d.after(after, 4)) }
	add(3 * time.Second)
	d.do(press(input.Pattern))
	add(time.Second)
	add(1200 * time.Millisecond)
	d.do(hold(input.Pattern))
	d.wait(2 * time.Second)
	d.do(press(input.Knob))
	add(300 * time.Millisecond) // before the first row starts to scroll
	d.choose("Draw")
	d.do(hold(input.Knob))
	d.choose("Clear")
	for range 6 {
		d.do(press(input.Knob), turn(1, false), turn(-1, true))
	}
	d.wait(10 * time.Second)
	d.do(turn(1, false))
	add(100 * time.Millisecond)
	d.do(hold(input.Knob))
	add(time.Second)
	return frames
}

func menuRows(d *desk) (frames []*image.RGBA) {
	d.do(press(input.Knob))
	for range d.Controls().Screens.Top().(*screen.Menu).Items {
		frames = append(frames, d.after(100*time.Millisecond, 8))
		d.do(turn(1, false))
	}
	return frames
}

// timeAndTimer is a glance at the time, and a timer: being set, at its start, as a glider comes, as a gauge, and at its end.
func timeAndTimer(d *desk) (frames []*image.RGBA) {
	add := func(after time.Duration) { frames = append(frames, d.after(after, 4)) }
	d.do(hold(input.Knob))
	add(time.Second)
	d.do(press(input.Knob))
	d.choose("Timer")
	add(time.Second)
	d.do(press(input.Knob))
	add(time.Second)
	add(129200 * time.Millisecond)
	d.do(press(input.Play))
	add(3 * time.Second)
	d.SetTimer(time.Second, true)
	add(3 * time.Second)
	return frames
}
