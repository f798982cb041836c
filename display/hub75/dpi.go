package hub75

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io"
	"sync"

	"lifepanel/display"
)

// DPIOutput is the display output of a Pi Zero to 4, with 24 bits to a pixel.
// Nothing else may put pixels on it while the panel's pins are joined to it,
// which after a kill lasts until they are next claimed.
type DPIOutput interface {
	// SetMode starts the output, and returns the lines of two pages. The first is being shown.
	SetMode(DPIMode) (pages [2][][]uint32, err error)
	// Flip shows a page from the start of the next frame. It does not wait.
	Flip(page int) error
	// Wait returns once the last flip has happened.
	Wait() error
}

// bcmAlt2 joins a pin to the display output.
const bcmAlt2 = 6

// DPI is a display of HUB75 panels that the display output refreshes. It has no
// thread, and works only when the picture changes. It is safe for concurrent use.
type DPI struct {
	hw  Hardware
	out DPIOutput

	mu      sync.Mutex
	painter *dpiPainter
	canvas  *image.RGBA
	pages   [2]dpiPage
	front   int   // the page that was flipped to last
	err     error // why the pins have been taken back
}

var (
	_ display.Panel  = (*DPI)(nil)
	_ display.Healer = (*DPI)(nil)
)

// NewDPI starts the output with a black picture at brightness 0, and joins the
// panel's pins to it. Of hw it uses the board, the GPIO block and the clock.
// What is impossible is refused, as a [*display.OptionError], before any pin is
// driven. The panel is dark before out is first used, and after any failure.
func NewDPI(hw Hardware, out DPIOutput, opts Opts) (*DPI, error) {
	plan, err := planDPI(opts, hw.Board)
	if err != nil {
		return nil, err
	}
	d := &DPI{
		hw: Hardware{Board: hw.Board, GPIO: hw.GPIO, Clock: hw.Clock}, out: out,
		painter: newDPIPainter(plan), canvas: image.NewRGBA(image.Rect(0, 0, plan.opts.Width, plan.opts.Height)),
	}
	// A killed process has left the pins joined, and a change of mode can freeze them in mid-line.
	if err := d.takePins(); err != nil {
		return nil, err
	}
	if err := d.start(); err != nil {
		return nil, d.fail(err)
	}
	return d, nil
}

func (d *DPI) start() error {
	pages, err := d.out.SetMode(d.painter.DPIMode)
	if err != nil {
		return err
	}
	for i, lines := range pages {
		d.pages[i] = d.painter.newPage(lines)
		d.painter.paint(&d.pages[i], d.canvas)
	}
	// OE goes last, once a whole frame has cleared up whatever the other pins clocked in as they were joined.
	block, pins := gpio{Registers: d.hw.GPIO}, &d.painter.opts.Pins
	for _, group := range [][]uint8{pins[OE+1:], {pins[OE]}} {
		for range 2 {
			if err := d.flip(); err != nil {
				return err
			}
			if err := d.out.Wait(); err != nil {
				return err
			}
		}
		for _, pin := range group {
			if pin != 0 {
				block.choose(pin, bcmAlt2)
			}
		}
	}
	return nil
}

// takePins makes the pins plain outputs, OE first and high, and latches zeros,
// as the processor's own scan does when it starts and ends.
func (d *DPI) takePins() error {
	o := d.painter.opts
	o.Planes, o.Refresh = 1, 0 // which every board can scan
	scan, err := New(d.hw, o)
	if err != nil {
		return err
	}
	return scan.Close()
}

// fail ends the display's use of the output, if err is not nil.
func (d *DPI) fail(err error) error {
	if err != nil {
		d.err = errors.Join(fmt.Errorf("hub75: %w", err), d.takePins())
	}
	return d.err
}

func (d *DPI) flip() error {
	d.front = 1 - d.front
	return d.out.Flip(d.front)
}

// publish paints only the page that is not being shown, so a kill never leaves half a frame on the pins.
func (d *DPI) publish() error {
	if d.err != nil {
		return d.err
	}
	if d.painter.holds(&d.pages[d.front], d.canvas) {
		return nil
	}
	if err := d.out.Wait(); err != nil {
		return d.fail(err)
	}
	d.painter.paint(&d.pages[1-d.front], d.canvas)
	return d.fail(d.flip())
}

func (d *DPI) String() string {
	return fmt.Sprintf("HUB75{%dx%d}", d.Bounds().Dx(), d.Bounds().Dy())
}

// ColorModel implements [display.Panel].
func (d *DPI) ColorModel() color.Model { return color.RGBAModel }

// Bounds implements [display.Panel].
func (d *DPI) Bounds() image.Rectangle { return d.canvas.Rect }

// Draw implements [display.Panel]. The picture appears, whole, with the next
// refresh. Draw waits only if the picture before it has yet to appear.
func (d *DPI) Draw(r image.Rectangle, src image.Image, sp image.Point) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	draw.Draw(d.canvas, r, src, sp, draw.Src)
	return d.publish()
}

// SetBrightness implements [display.Panel]. Light is in proportion to percent, and a dim picture has fewer shades.
func (d *DPI) SetBrightness(percent int) error {
	if err := display.CheckBrightness(percent); err != nil {
		return err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.painter.setBrightness(percent)
	return d.publish()
}

// Halt implements [display.Panel]. It returns once the panel has gone dark.
func (d *DPI) Halt() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if errors.Is(d.err, errClosed) {
		return nil
	}
	clear(d.canvas.Pix)
	if err := d.publish(); err != nil {
		return err
	}
	return d.fail(d.out.Wait())
}

// Heal implements [display.Healer]. Every frame repairs the panel, so it only
// reports an output that has stopped, after which the panel is dark.
func (d *DPI) Heal() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.err != nil {
		return d.err
	}
	return d.fail(d.out.Wait())
}

// Close takes the pins back from the output, which may be closed only afterwards.
// It leaves zeros in the panel's latches and OE driven high.
func (d *DPI) Close() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if errors.Is(d.err, errClosed) {
		return nil
	}
	d.err = errClosed
	return d.takePins()
}

// RecordDPI writes, as text, one frame of a [DPI] on a Pi Zero to 3 as the pins
// carry it, with blanking low. It needs no hardware. Bit n of a mask is GPIO n.
//
//	# dpi HERTZ     the pixel clock
//	COUNT HEXMASK   these pins are high for so many pixels
func RecordDPI(w io.Writer, opts Opts, brightness int, picture image.Image) error {
	plan, err := planDPI(opts, Pi3)
	if err := cmp.Or(err, display.CheckBrightness(brightness)); err != nil {
		return err
	}
	canvas := image.NewRGBA(image.Rect(0, 0, plan.opts.Width, plan.opts.Height))
	draw.Draw(canvas, canvas.Rect, picture, picture.Bounds().Min, draw.Src)
	p := newDPIPainter(plan)
	lines := newLines(plan.TotalWidth, plan.TotalHeight)
	page := p.newPage(lines)
	p.setBrightness(brightness)
	p.paint(&page, canvas)

	text := bufio.NewWriter(w) // remembers errors
	fmt.Fprintf(text, "# dpi %d\n", plan.Clock)
	count, last := 0, lines[0][0]
	for _, line := range lines {
		for _, pixel := range line {
			if pixel != last {
				fmt.Fprintf(text, "%d %x\n", count, last<<dpiFirstPin)
				count, last = 0, pixel
			}
			count++
		}
	}
	fmt.Fprintf(text, "%d %x\n", count, last<<dpiFirstPin)
	return text.Flush()
}
