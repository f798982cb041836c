package control

import (
	"fmt"
	"image"
	"sync"

	"lifepanel/internal/report"
)

// Frame is one picture of the panel.
type Frame struct {
	Width      int            `json:"width"`
	Height     int            `json:"height"`
	Pix        []byte         `json:"pix"` // as in image.RGBA, without padding
	Brightness int            `json:"brightness"`
	Caption    report.Caption `json:"caption"`
}

// Image returns the picture, which shares the frame's memory.
func (f *Frame) Image() (*image.RGBA, error) {
	if f.Width < 1 || f.Height < 1 || int64(len(f.Pix)) != 4*int64(f.Width)*int64(f.Height) {
		return nil, fmt.Errorf("a %dx%d frame cannot have %d bytes", f.Width, f.Height, len(f.Pix))
	}
	return &image.RGBA{Pix: f.Pix, Stride: 4 * f.Width, Rect: image.Rect(0, 0, f.Width, f.Height)}, nil
}

func (f *Frame) copyFrom(src *Frame) {
	own := f.Pix[:0]
	*f = *src
	own = append(own, src.Pix...)
	f.Pix = own
}

// Feed hands the newest frame to any number of readers. A slow reader skips
// frames and never holds up the writer. The zero value is ready for use.
type Feed struct {
	mu      sync.Mutex
	newest  Frame
	readers map[chan struct{}]struct{}
}

// Publish copies f and wakes the readers.
func (d *Feed) Publish(f *Frame) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.newest.copyFrom(f)
	for reader := range d.readers {
		select {
		case reader <- struct{}{}:
		default:
		}
	}
}

// Read copies the newest frame into dst, reusing its memory.
func (d *Feed) Read(dst *Frame) {
	d.mu.Lock()
	defer d.mu.Unlock()
	dst.copyFrom(&d.newest)
}

// Subscribe returns a channel that is ready whenever there is a frame not yet announced.
func (d *Feed) Subscribe() (fresh <-chan struct{}, cancel func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	reader := make(chan struct{}, 1)
	if d.newest.Pix != nil {
		reader <- struct{}{}
	}
	if d.readers == nil {
		d.readers = map[chan struct{}]struct{}{}
	}
	d.readers[reader] = struct{}{}
	return reader, func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		delete(d.readers, reader)
	}
}
