package hub75

import (
	"bufio"
	"fmt"
	"image"
	"image/draw"
	"io"
	"math"

	"lifepanel/display"
)

// Record writes, as text, what the driver sends to start the panels and refresh
// them once. It needs no hardware. Bit n of a mask is GPIO n.
//
//	# outputs HEXMASK   the pins made outputs
//	# refresh           start-up is over
//	S HEXMASK           these pins are raised
//	C HEXMASK           these pins are lowered
//	P NANOSECONDS       OE is low for this long
//
// Stores that only pass time are left out. Pulses are those planned for a Pi 3
// with PWM, at their exact length, which a board meets on average.
func Record(w io.Writer, opts Opts, brightness int, picture image.Image) error {
	o, err := opts.Resolve()
	if err != nil {
		return err
	}
	if err := display.CheckBrightness(brightness); err != nil {
		return err
	}
	const pi3Store = 7.5 // nanoseconds
	pi3 := pwm{gpio: &gpio{opts: &o, set: bcmSet, clear: bcmClear, planned: pi3Store * probeStores}}
	s, err := newScanner(&o, pi3.port(Pi3), false, nil)
	if err != nil {
		return err
	}

	canvas := image.NewRGBA(image.Rect(0, 0, o.Width, o.Height))
	draw.Draw(canvas, canvas.Rect, picture, picture.Bounds().Min, draw.Src)
	e := newEncoder(&o)
	f := e.newFrame()
	e.encode(&f, canvas)
	for phase := range f.pulses {
		for plane := range o.Planes {
			ns := math.Ceil(float64(s.Unit<<plane) * float64(brightness) / 100)
			f.pulses[phase][plane] = pulse{ticks: uint32(ns), words: uint32(min(brightness, 1))}
		}
	}

	text := &transcript{w: bufio.NewWriter(w)}
	s.out, s.repeat = text, 0
	fmt.Fprintf(text.w, "# outputs %x\n", o.Pins.all())
	s.start()
	fmt.Fprintln(text.w, "# refresh")
	s.refresh(&f)
	return text.w.Flush()
}

// transcript is an output whose ticks are nanoseconds. Its writer remembers errors.
type transcript struct {
	noOutput
	w *bufio.Writer
}

func (t *transcript) Write(writes []Write) {
	for _, w := range writes {
		letter := 'C'
		if w.Offset == bcmSet {
			letter = 'S'
		}
		fmt.Fprintf(t.w, "%c %x\n", letter, w.Value)
	}
}

func (t *transcript) light(p pulse) { fmt.Fprintf(t.w, "P %d\n", p.ticks) }
