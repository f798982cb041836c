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
	check pinCheck
	out   DPIOutput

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
// driven, and the pins are checked as by [New]. The panel is dark before out is first used, and after any failure.
func NewDPI(hw Hardware, out DPIOutput, opts Opts) (*DPI, error) {
	plan, err := planDPI(opts, hw.Board)
	if err != nil {
		return nil, err
	}
	if hw.GPIO == nil {
		return nil, errors.New("hub75: there are no GPIO registers")
	}
	hw.Clock = cmp.Or[Clock](hw.Clock, &runtimeClock{})
	d := &DPI{
		check: pinCheck{gpio: newGPIO(&hw, &plan.opts)}, out: out,
		painter: newDPIPainter(plan), canvas: image.NewRGBA(image.Rect(0, 0, plan.opts.Width, plan.opts.Height)),
	}
	// A killed process has left the pins joined, and a change of mode can freeze them in mid-line.
	if err := d.check.run(); err != nil {
		return nil, fmt.Errorf("hub75: %w", err)
	}
	if err := takePins(d.check.gpio); err != nil {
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
	pins := &d.painter.opts.Pins
	if err := d.showTwice(); err != nil {
		return err
	}
	for _, pin := range pins[OE+1:] {
		if pin != 0 {
			d.check.choose(pin, bcmAlt2)
		}
	}
	if err := cmp.Or(d.check.switched(bcmOutput, bcmAlt2), d.showTwice()); err != nil {
		return err
	}
	if d.check.readable && d.lacksAddress() {
		return fmt.Errorf("%s does not follow the display output, which must have 24 bits to a pixel; remove any other DPI overlay from config.txt", d.check.name(pins[A]))
	}
	d.check.choose(pins[OE], bcmAlt2)
	return d.check.switched(bcmAlt2, bcmAlt2)
}

// showTwice returns once a whole frame has been played.
func (d *DPI) showTwice() error {
	for range 2 {
		if err := d.flip(); err != nil {
			return err
		}
		if err := d.out.Wait(); err != nil {
			return err
		}
	}
	return nil
}

// lacksAddress reports whether CLK is seen to move while line A stands still. The usual format, of 18 bits, ends before A's pin.
func (d *DPI) lacksAddress() bool {
	const reads = 1 << 20 // which take 30 ms or more, however the thread is held up: many rows at any rate
	pins, first, moved := &d.painter.opts.Pins, d.check.Read(bcmLevels), uint32(0)
	for range reads {
		if moved |= d.check.Read(bcmLevels) ^ first; moved&pins.bit(A) != 0 {
			return false
		}
	}
	return moved&pins.bit(CLK) != 0
}

// Measured returns only what the pins have shown. The output knows its own rate.
func (d *DPI) Measured() Measured { return Measured{PinsChecked: d.check.readable} }

// Warning returns a failure that the driver went on from, or nil.
func (d *DPI) Warning() error { return d.check.warning }

// fail ends the display's use of the output, if err is not nil.
func (d *DPI) fail(err error) error {
	if err != nil {
		d.err = errors.Join(fmt.Errorf("hub75: %w", err), takePins(d.check.gpio))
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
	// Only a flip shows that the output still runs. One to the page on show changes nothing.
	err := d.out.Wait()
	if err == nil {
		err = d.out.Flip(d.front)
	}
	if err == nil {
		err = d.out.Wait()
	}
	return d.fail(err)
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
	return takePins(d.check.gpio)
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
