// Package testcard draws a picture on which any mistake in a panel's set-up is obvious.
//
// The letter F looks different in every turn and mirror image, and falls apart
// if the rows snake. R, G and B are drawn in the colours they stand for. Straight
// and slanting lines break where rows or blocks are out of order.
package testcard

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"strconv"
)

var (
	white  = color.RGBA{255, 255, 255, 255}
	red    = color.RGBA{255, 0, 0, 255}
	green  = color.RGBA{0, 255, 0, 255}
	blue   = color.RGBA{0, 0, 255, 255}
	yellow = color.RGBA{255, 255, 0, 255}
	grey   = color.RGBA{128, 128, 128, 255}
)

const (
	module     = 8  // LEDs along one block of a panel of one colour
	titleWidth = 15 // of FRGB at scale 1
)

// card is a picture being drawn, with a sentence for each thing on it.
type card struct {
	*image.RGBA
	legend []string
}

// Draw returns the card for a panel.
func Draw(width, height int, mono bool) *image.RGBA { return compose(width, height, mono).RGBA }

// Legend lists what is on that card, in phrases that follow "You should see".
func Legend(width, height int, mono bool) []string { return compose(width, height, mono).legend }

func compose(width, height int, mono bool) *card {
	c := &card{RGBA: image.NewRGBA(image.Rect(0, 0, width, height))}
	c.fill(c.Rect, color.RGBA{A: 255})
	c.legend = []string{"an upright letter F at the top left"}
	switch {
	case mono:
		c.modules()
	case width < titleWidth:
		c.narrow()
	default:
		c.wide()
	}
	return c
}

// modules numbers the blocks, since a MAX7219 can have each right and their order wrong.
func (c *card) modules() {
	c.text(0, 0, 1, white, "F")
	across, down := c.Rect.Dx()/module, c.Rect.Dy()/module
	for i := 1; i < across*down; i++ {
		number := strconv.Itoa((i + 1) % 100)
		c.text(i%across*module+2*(2-len(number)), i/across*module, 1, white, number)
	}
	if across*down == 2 {
		c.say("the number 2 on the other module")
	} else if across*down > 2 {
		c.say("the other modules numbered 2 to %d, in the order of reading", across*down)
	}
	c.fill(image.Rect(0, c.Rect.Dy()-1, c.Rect.Dx(), c.Rect.Dy()), white)
	c.say("one unbroken line along the bottom")
}

// narrow has bars of one, two and three LEDs where there is no room for letters.
func (c *card) narrow() {
	c.text(0, 0, 1, white, "F")
	width, height := c.Rect.Dx(), c.Rect.Dy()
	for i, ink := range []color.RGBA{red, green, blue} {
		c.fill(image.Rect(width-1-i, i, width, i+1), ink)
	}
	c.say("at the top right, one red LED, two green below it, and three blue below those")
	if height <= 2*glyphHeight {
		c.slant(image.Rect(glyphWidth+1, 4, width, height))
	} else {
		c.slant(image.Rect(0, glyphHeight+1, width, height))
	}
}

func (c *card) wide() {
	area := c.Rect
	framed := area.Dx() >= titleWidth+4 && area.Dy() >= 16
	if framed {
		c.fill(area, grey)
		c.fill(area.Inset(1), color.RGBA{A: 255})
		area = area.Inset(2)
	}
	scale := max(min(area.Dx()/titleWidth, area.Dy()/14), 1)
	for i, ink := range []color.RGBA{white, red, green, blue} {
		c.text(area.Min.X+i*(glyphWidth+1)*scale, area.Min.Y, scale, ink, "FRGB"[i:i+1])
	}
	c.say("beside it a red R, a green G and a blue B")

	below, beside := area, area
	below.Min.Y += (glyphHeight + 1) * scale
	beside.Min.X += (titleWidth + 1) * scale
	if below.Dy() >= 16 {
		c.ramp(image.Rect(area.Min.X, area.Max.Y-scale, area.Max.X, area.Max.Y))
		below.Max.Y -= scale + 1
	}
	switch {
	case below.Dy() >= 4:
		c.slant(below)
	case beside.Dx() >= 4:
		c.slant(beside)
	case below.Dy() > 0:
		c.fill(image.Rect(0, area.Max.Y-1, area.Max.X, area.Max.Y), yellow)
		c.say("one unbroken yellow line along the bottom")
	}
	if framed {
		c.say("an unbroken grey frame around the edge")
	}
}

// slant draws a line that bounces through every row and column of area.
func (c *card) slant(area image.Rectangle) {
	if area = area.Intersect(c.Rect); area.Dx() < 2 || area.Dy() < 2 {
		return
	}
	bounce := func(step, size int) int {
		step %= 2 * (size - 1)
		return min(step, 2*(size-1)-step)
	}
	for step := range max(area.Dx(), area.Dy()) {
		c.SetRGBA(area.Min.X+bounce(step, area.Dx()), area.Min.Y+bounce(step, area.Dy()), yellow)
	}
	if area.Dx() == area.Dy() {
		c.say("an unbroken yellow line slanting down to the right")
	} else {
		c.say("an unbroken yellow zigzag")
	}
}

// ramp shows gamma and white balance.
func (c *card) ramp(area image.Rectangle) {
	for x := range area.Dx() {
		level := uint8(255 * (x + 1) / area.Dx())
		c.fill(image.Rect(area.Min.X+x, area.Min.Y, area.Min.X+x+1, area.Max.Y), color.RGBA{level, level, level, 255})
	}
	c.say("at the bottom, a bar that brightens evenly from black to white")
}

func (c *card) fill(area image.Rectangle, ink color.RGBA) {
	draw.Draw(c.RGBA, area, image.NewUniform(ink), image.Point{}, draw.Src)
}

func (c *card) say(format string, args ...any) {
	c.legend = append(c.legend, fmt.Sprintf(format, args...))
}
