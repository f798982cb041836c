package hub75test

import (
	"errors"
	"time"

	"lifepanel/display/hub75"
)

// Blanking is what the pins of a display output do between lines and between frames.
type Blanking bool

// Reports from real boards say low, but no data sheet does.
const (
	PinsLow  Blanking = false
	PinsHeld Blanking = true
)

// PlayFrame plays one frame of a display output into the panel, blanking included.
// Bit n of a pixel is GPIO n+4, and every pixel lasts a nanosecond, so lit times count pixels.
func (p *Panel) PlayFrame(mode hub75.DPIMode, lines [][]uint32, blanking Blanking) {
	scanOut(mode, lines, blanking, func(levels uint32, pixels int) {
		p.Drive(levels)
		p.Wait(time.Duration(pixels))
	})
}

// scanOut calls hold with the levels of the data pins and how long they last.
func scanOut(mode hub75.DPIMode, lines [][]uint32, blanking Blanking, hold func(levels uint32, pixels int)) {
	var levels uint32
	for _, line := range lines[:mode.Height] {
		for _, pixel := range line[:mode.Width] {
			levels = pixel & 0xFFFFFF << 4
			hold(levels, 1)
		}
		if blanking == PinsLow {
			levels = 0
		}
		hold(levels, mode.TotalWidth-mode.Width)
	}
	hold(levels, (mode.TotalHeight-mode.Height)*mode.TotalWidth)
}

// DPI models the display output of a Pi Zero to 4, as a [hub75.DPIOutput]. It
// reaches the panel through the pins that are joined to it. Frames pass only in
// Wait and Play, and their pixels last a nanosecond.
type DPI struct {
	Blanking Blanking
	// Fail, if set, is what every request returns.
	Fail error
	// Stalled stops the output's clock: flips are taken, and never finish.
	Stalled bool
	// Narrow gives a pixel 18 bits, as the usual format has, so that GPIO22 and above stay low.
	Narrow bool
	// Mode and Pages are as last set. Shown is the page that is being played.
	Mode         hub75.DPIMode
	Pages        [2][][]uint32
	Shown, Flips int

	board    *Board
	next     int
	flipping bool
	levels   uint32
	samples  int
}

// Joined returns the GPIOs that follow the output.
func (d *DPI) Joined() uint32 { return d.board.pins.byDPI }

// SetMode implements [hub75.DPIOutput]. The pages start with every pin high, as no driver may rely on their contents.
func (d *DPI) SetMode(mode hub75.DPIMode) ([2][][]uint32, error) {
	if d.Joined() != 0 {
		d.board.panel.fault("the mode was changed while pins followed the output")
	}
	d.Mode, d.Shown, d.next, d.flipping = mode, 0, 0, false
	for i := range d.Pages {
		d.Pages[i] = make([][]uint32, mode.Height)
		for y := range d.Pages[i] {
			for range mode.Width {
				d.Pages[i][y] = append(d.Pages[i][y], 0xFFFFFF)
			}
		}
	}
	return d.Pages, d.Fail
}

// Flip implements [hub75.DPIOutput].
func (d *DPI) Flip(page int) error {
	if d.flipping {
		d.board.panel.fault("a flip was asked for before the last one had been waited for")
	}
	if d.Fail == nil {
		d.next, d.flipping = page, true
		d.Flips++
	}
	return d.Fail
}

// Wait implements [hub75.DPIOutput]. The page that was being shown is played to its end.
func (d *DPI) Wait() error {
	if d.flipping && d.Stalled {
		return errors.New("the output has stopped")
	}
	if d.flipping && d.Fail == nil {
		d.flipping = false
		d.Play()
	}
	return d.Fail
}

// Play lets one frame pass, after which a flip takes effect.
func (d *DPI) Play() {
	scanOut(d.Mode, d.Pages[d.Shown], d.Blanking, d.Hold)
	d.Shown = d.next
}

// Hold puts levels on the output for some pixels. All are low once the pages have gone, as after a kill.
func (d *DPI) Hold(levels uint32, pixels int) {
	d.levels = levels & d.reach()
	d.board.panel.Drive(d.board.pins.levels())
	d.board.moveTo(d.board.now + picoseconds(pixels)*nanosecond)
}

// reach returns the GPIOs that a pixel has bits for.
func (d *DPI) reach() uint32 {
	if d.Narrow {
		return 1<<22 - 1
	}
	return 1<<28 - 1
}

// sample returns the levels that a read of the pins finds: a pixel of one line after another.
func (d *DPI) sample() uint32 {
	if d.Mode.Height == 0 || d.Stalled {
		return d.levels
	}
	d.samples++
	return d.Pages[d.Shown][d.samples%d.Mode.Height][d.samples%d.Mode.Width] << 4 & d.reach()
}
