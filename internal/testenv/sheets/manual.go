package main

import (
	"image"
	"path/filepath"
	"time"

	"lifepanel/input"
	"lifepanel/internal/render/screen"
)

// pictures are those of the manual that show the appliance at work.
var pictures = []struct {
	file    string
	size    image.Point
	life    string
	columns int // 0 is one row
	frames  func(*desk) []*image.RGBA
}{
	{"variety.png", image.Pt(64, 32), "playlist = 'variety'\nnotices = false", 4, twelveScenes},
	{"aquarium.png", image.Pt(64, 32), "playlist = 'aquarium'\nnotices = false", 4, twelveScenes},
	{"controls.png", image.Pt(64, 32), "", 3, firstPresses},
	{"menu-8x8.png", image.Pt(8, 8), "playlist = 'variety'", 9, menuRows},
}

func drawManual(folder string) error {
	for _, p := range pictures {
		d, err := newDesk(p.size, false, p.life, 1)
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

func twelveScenes(d *desk) (frames []*image.RGBA) {
	for range 12 {
		one, _ := d.scene(3, 1)
		frames = append(frames, one[0])
	}
	return frames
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
	add(time.Second)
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
