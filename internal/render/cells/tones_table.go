package cells

import (
	"image/color"
	"math"
	"slices"

	"lifepanel/display"
	"lifepanel/engine"
	"lifepanel/internal/render/palette"
	"lifepanel/internal/render/pixel"
)

// tableColors returns a rule table's colours as they suit a panel, whose ground is
// always dark. It is nil if the table has none that tell its states apart.
func tableColors(rule engine.Rule) []color.RGBA {
	colors := engine.Colors(rule)
	if colors == nil || len(colors) > 2 && !slices.ContainsFunc(colors[2:], func(c color.RGBA) bool { return c != colors[1] }) {
		return nil
	}
	if ground := colors[0]; min(ground.R, ground.G, ground.B) >= 0x80 { // drawn for paper, so black ink becomes white
		for i, c := range colors {
			if isGrey(c) {
				colors[i] = color.RGBA{^c.R, ^c.G, ^c.B, c.A}
			}
		}
	}
	return colors
}

func isGrey(c color.RGBA) bool { return c.A != 0 && max(c.R, c.G, c.B)-min(c.R, c.G, c.B) < 0x20 }

// setTable gives each state the table's colour for it, or else one of its own.
func (t *tones) setTable(rule engine.Rule, p *palette.Palette) {
	if rule.States()-1 > len(p.Teams) {
		for state := range t {
			t[state] = along(rainbow, math.Mod(float64(state)/math.Phi, 1)) // so that no two near numbers look alike
		}
	}
	for state, c := range tableColors(rule) {
		// Dim colours stay dimmer than other rules' cells, because tables use them for what is in the background.
		if c.A != 0 && state > 0 {
			t[state] = pixel.Of(c).AtLeast(display.MinLive + 16)
		}
	}
	t[0] = t[1] // for a generation that is shown in negative
}

// rainbow is never written.
var rainbow = []color.RGBA{
	{255, 0, 0, 255}, {255, 200, 0, 255}, {0, 255, 0, 255}, {0, 220, 255, 255}, {30, 30, 255, 255}, {255, 0, 220, 255}, {255, 0, 0, 255},
}

// setTableMono darkens the states that would hide what happens on a panel of one
// colour. Those are the dim greys, where the table also has brighter colours.
// Failing that, if cells never die, as in WireWorld, they are the even states.
func (t *tones) setTableMono(rule engine.Rule) {
	var dim []int
	for state, c := range tableColors(rule) {
		if state > 0 && isGrey(c) && c.G < 0x68 {
			dim = append(dim, state)
		}
	}
	if len(dim) > 0 && len(dim) < rule.States()-1 {
		for _, state := range dim {
			t[state] = pixel.Black
		}
	} else if !cellsDie(rule) {
		for state := 2; state < len(t); state += 2 {
			t[state] = pixel.Black
		}
	}
}

// cellsDie reports whether any cell of a small soup dies within a few generations.
func cellsDie(rule engine.Rule) bool {
	const side, generations = 32, 4
	b, err := engine.New(engine.Config{Width: side, Height: side, Rule: rule})
	if err != nil {
		return true
	}
	b.Soup(1, 60)
	var before [side]uint64
	for range generations {
		for y, was := range before {
			if before[y] = b.Words(y)[0]; was&^before[y] != 0 {
				return true
			}
		}
		b.Step()
	}
	return false
}
