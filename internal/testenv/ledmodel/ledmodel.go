// Package ledmodel imitates SPI panels for tests: it takes the bytes on the wire
// and gives the picture that a person in front of the panel would see.
//
// It follows the parts' own descriptions and imports nothing of the drivers, so
// that a mistake there is not repeated here.
package ledmodel

import (
	"image"
	"image/color"
	"math"
)

// Transfer is the bytes sent under one chip select.
type Transfer struct {
	ChipSelect int
	// Hz is the clock rate. Only WS2812 LEDs need it.
	Hz   int
	Data []byte
}

// Light is how hard the red, green and blue of an LED shine, each from 0 to 1.
// A white die, or the LED of a panel of one colour, counts in all three.
type Light [3]float64

// Panel is a model of a panel.
type Panel interface {
	// Receive acts on a transfer, and returns an error if it breaks the part's rules.
	Receive(Transfer) error
	// Lights returns what every LED shows, row by row as seen from the front.
	Lights() [][]Light
}

// Picture returns the panel's light as an image, without gamma. Any light at all is at least 1.
func Picture(p Panel) *image.RGBA {
	lights := p.Lights()
	img := image.NewRGBA(image.Rect(0, 0, len(lights[0]), len(lights)))
	level := func(light float64) uint8 { return uint8(math.Ceil(min(light, 1)*255 - 1e-9)) }
	for y, row := range lights {
		for x, light := range row {
			img.SetRGBA(x, y, color.RGBA{level(light[0]), level(light[1]), level(light[2]), 255})
		}
	}
	return img
}

// Lit returns a string for each row: '#' for an LED that gives any light, '.' for a dark one.
func Lit(p Panel) []string {
	return spell(p, func(light Light) byte {
		if light == (Light{}) {
			return '.'
		}
		return '#'
	})
}

// Colors returns a string for each row that names each LED's colour by its
// initial: r, g, b, y, m, c or w, and '.' if it is dark.
func Colors(p Panel) []string {
	return spell(p, func(light Light) byte {
		mix := 0
		for channel, value := range light {
			if value > max(light[0], light[1], light[2])/2 {
				mix |= 1 << channel
			}
		}
		return ".rgybmcw"[mix]
	})
}

// Dark reports whether no LED gives any light.
func Dark(p Panel) bool {
	for _, row := range p.Lights() {
		for _, light := range row {
			if light != (Light{}) {
				return false
			}
		}
	}
	return true
}

func spell(p Panel, letter func(Light) byte) []string {
	var rows []string
	for _, row := range p.Lights() {
		text := make([]byte, len(row))
		for x, light := range row {
			text[x] = letter(light)
		}
		rows = append(rows, string(text))
	}
	return rows
}
