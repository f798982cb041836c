package app

import (
	"bytes"
	"flag"
	"image"
	"image/draw"
	"image/png"
	"os"
	"testing"
	"time"

	"lifepanel/input"
	"lifepanel/internal/render/picture"
	"lifepanel/internal/render/screen"
)

var drawPictures = flag.Bool("pictures", false, "draw the pictures in docs/controls.md")

// strip is frames side by side.
type strip []*image.RGBA

func (s *strip) add(d *desk, after time.Duration) {
	d.wait(after)
	*s = append(*s, picture.LEDs(d.shown, max(4, 64/d.shown.Rect.Dx())))
}

func (s strip) write(t *testing.T, name string, columns int) {
	cell := s[0].Rect.Size().Add(image.Pt(6, 6))
	sheet := image.NewRGBA(image.Rect(0, 0, columns*cell.X, (len(s)+columns-1)/columns*cell.Y))
	for i, frame := range s {
		draw.Draw(sheet, frame.Rect.Add(image.Pt(i%columns*cell.X, i/columns*cell.Y)), frame, image.Point{}, draw.Src)
	}
	var file bytes.Buffer
	err := png.Encode(&file, sheet)
	if err == nil {
		err = os.WriteFile("../../docs/images/"+name, file.Bytes(), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// Run with: go test ./internal/app -run ManualPictures -pictures
func TestManualPictures(t *testing.T) {
	if !*drawPictures {
		t.Skip("draws the manual's pictures if -pictures is given")
	}
	var story, rows strip
	d := newDesk(t, panel(64, 32))
	story.add(d, 3*time.Second)
	d.do(press(input.Pattern))
	story.add(d, time.Second)
	story.add(d, 1200*time.Millisecond)
	d.do(hold(input.Pattern))
	d.wait(2 * time.Second)
	d.do(press(input.Knob), twist(2))
	story.add(d, time.Second)
	d.do(press(input.Knob), hold(input.Knob), twist(1), press(input.Knob))
	for range 6 {
		d.do(press(input.Knob), twist(1), pressedTwist(-1))
	}
	d.wait(10 * time.Second)
	d.do(twist(1))
	story.add(d, 100*time.Millisecond)
	d.do(hold(input.Knob))
	story.add(d, time.Second)
	story.write(t, "controls.png", 3)

	d = newDesk(t, panel(8, 8))
	d.do(press(input.Knob))
	for range d.screens().Top().(*screen.Menu).Items {
		rows.add(d, 100*time.Millisecond)
		d.do(twist(1))
	}
	rows.write(t, "menu-8x8.png", len(rows))
}
