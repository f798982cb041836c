package setup

import (
	"errors"
	"image"
	"image/color"
	"image/draw"
	"time"

	"lifepanel/display"
	"lifepanel/internal/hardware/panels"
)

const (
	// brightness is in percent: plain to see, and light on a supply of unknown strength.
	brightness = 25
	blinkTime  = 400 * time.Millisecond
)

var white = color.RGBA{255, 255, 255, 255}

// A stage is the panel while questions are asked about it. The zero value is closed.
type stage struct {
	device panels.Device
	config panels.Config
	frames []*image.RGBA // shown in turn
	shown  int
	ticker *time.Ticker
}

// show puts frames on the panel, opening it afresh if the config differs from the last.
func (s *session) show(config panels.Config, frames ...*image.RGBA) error {
	st := &s.stage
	if st.device == nil || st.config != config {
		if err := st.close(); err != nil {
			return err
		}
		device, err := s.OpenPanel(config)
		if err != nil {
			return err
		}
		*st = stage{device: device, config: config, ticker: time.NewTicker(blinkTime)}
		if err := device.SetBrightness(brightness); err != nil {
			return err
		}
	}
	st.frames, st.shown = frames, -1
	return st.tick()
}

// ticks says when tick is due; never, while the stage is closed.
func (st *stage) ticks() <-chan time.Time {
	if st.device == nil {
		return nil
	}
	return st.ticker.C
}

func (st *stage) tick() error {
	st.shown = (st.shown + 1) % len(st.frames)
	err := st.device.Draw(st.device.Bounds(), st.frames[st.shown], image.Point{})
	if healer, ok := st.device.(display.Healer); ok {
		err = errors.Join(err, healer.Heal())
	}
	if scanner, ok := st.device.(display.Scanner); ok {
		err = errors.Join(err, scanner.Err())
	}
	return err
}

// close leaves the panel dark and free.
func (st *stage) close() error {
	if st.device == nil {
		return nil
	}
	st.ticker.Stop()
	err := st.device.Close()
	*st = stage{}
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
