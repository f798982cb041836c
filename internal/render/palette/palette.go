// Package palette holds the colour schemes. Colour is only ever shown: no rule reads it.
package palette

import (
	"errors"
	"fmt"
	"image/color"
	"slices"
)

// Scheme says what decides the colour of a live cell.
type Scheme uint8

// The schemes.
const (
	// ByAge runs through Colors from newborn to old.
	ByAge Scheme = iota
	// ByParents takes Colors as a wheel, on which a cell is born between its parents.
	ByParents
	// ByBirth takes Colors as a wheel that lies across the board and turns
	// slowly. A cell keeps the colour it was born under.
	ByBirth
)

// MaxColors is the longest list of colours that a palette may have.
const MaxColors = 16

// Palette is a colour scheme for the board and for what is drawn over it.
type Palette struct {
	Name string
	// Description is a built-in palette's line in the manual.
	Description string
	Scheme      Scheme
	Colors      []color.RGBA
	// Trail is the afterglow of a cell that died. If zero, the cell's own colour lingers.
	Trail color.RGBA
	// Levels colours cells by value, as under Lenia, from faint to full. Only its hues count, since
	// the value sets the light. If nil, Colors serve.
	Levels []color.RGBA
	// Teams tell apart colonies, layers and sexes.
	Teams [4]color.RGBA
	// Text and Accent are the inks of notices and menus.
	Text, Accent color.RGBA
	// Shade is a live cell behind text: lit, but as dark to the eye as the palette allows.
	Shade color.RGBA
}

// Equal reports whether p and q are the same in name and every colour.
func (p Palette) Equal(q Palette) bool {
	return p.Name == q.Name && p.Scheme == q.Scheme &&
		slices.Equal(p.Colors, q.Colors) && slices.Equal(p.Levels, q.Levels) && p.Trail == q.Trail && p.Teams == q.Teams &&
		p.Text == q.Text && p.Accent == q.Accent && p.Shade == q.Shade
}

// Custom returns an owner's palette, which colours by age from the first colour to the last.
func Custom(name string, colors []color.RGBA) (Palette, error) {
	if name == "" {
		return Palette{}, errors.New("a palette needs a name")
	}
	if len(colors) == 0 || len(colors) > MaxColors {
		return Palette{}, fmt.Errorf("a palette has 1 to %d colours, from newborn to old, not %d", MaxColors, len(colors))
	}
	p := Palette{
		Name: name, Colors: slices.Clone(colors),
		Teams: vividTeams(), Text: rgb(0xffffff), Shade: rgb(0x000040),
	}
	blue := false
	for i, c := range colors {
		if c.R|c.G|c.B == 0 {
			return Palette{}, fmt.Errorf("colour %d is black, which would hide live cells; choose a colour that lights", i+1)
		}
		p.Colors[i].A = 0xff
		blue = blue || c.B > max(c.R, c.G)/4
	}
	p.Accent = brightest(colors[0])
	if !blue && colors[0].R > colors[0].G {
		// Whoever leaves blue out of a warm palette does not want it back in the menus.
		p.Teams, p.Text, p.Shade = warmTeams(), rgb(0xffb000), rgb(0x400000)
	}
	return p, nil
}

// brightest returns c, which is not black, with its hue kept and its largest channel full.
func brightest(c color.RGBA) color.RGBA {
	peak := int(max(c.R, c.G, c.B))
	raise := func(v uint8) uint8 { return uint8(int(v) * 0xff / peak) }
	return color.RGBA{R: raise(c.R), G: raise(c.G), B: raise(c.B), A: 0xff}
}
