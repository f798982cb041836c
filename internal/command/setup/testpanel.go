package setup

import (
	"errors"
	"image"
	"image/color"
	"image/draw"
	"time"

	"lifepanel/internal/hardware/panels"
)

const (
	// brightness is in percent: plain to see, and light on a supply of unknown strength.
	brightness = 25
	blinkTime  = 400 * time.Millisecond
)

var white = color.RGBA{255, 255, 255, 255}

// A testPanel is the panel while questions are asked about it. The zero value is closed.
type testPanel struct {
	panel  *panels.Keeper
	config panels.Config
	frames []*image.RGBA // shown in turn
	shown  int
	ticks  <-chan time.Time // when tick is due
}

// show puts frames on the panel, opening it afresh if the config differs from the last.
func (s *session) show(config panels.Config, frames ...*image.RGBA) error {
	st := &s.testPanel
	if st.panel == nil || st.config != config {
		if err := st.close(); err != nil {
			return err
		}
		device, err := s.OpenPanel(config)
		if err != nil {
			return err
		}
		*st = testPanel{panel: panels.Keep(device), config: config, ticks: time.Tick(blinkTime)}
	}
	st.frames, st.shown = frames, -1
	return st.tick()
}

func (st *testPanel) tick() error {
	st.shown = (st.shown + 1) % len(st.frames)
	return errors.Join(st.panel.Show(st.frames[st.shown], brightness), st.panel.Tend())
}

// close leaves the panel dark and free.
func (st *testPanel) close() (err error) {
	if st.panel != nil {
		err = st.panel.Close()
	}
	*st = testPanel{}
	return err
}

func filled(size image.Point, c color.RGBA) *image.RGBA {
	img := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(img, img.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	return img
}

func dotted(size image.Point, dots ...image.Point) *image.RGBA {
	img := filled(size, color.RGBA{A: 255})
	for _, dot := range dots {
		img.SetRGBA(dot.X, dot.Y, white)
	}
	return img
}
