package cells

import (
	"image/color"
	"math"

	"lifepanel/display"
	"lifepanel/engine"
	"lifepanel/internal/render/palette"
	"lifepanel/internal/render/pixel"
)

// coding says what the tone of a live cell stands for.
type coding uint8

const (
	byAge     coding = iota // generations lived, up to oldest
	byParents               // a place on the colour wheel, inherited
	byBirth                 // a place on the colour wheel, from where and when it was born
	byState                 // the engine's state
	byRow                   // how far a row of a history has scrolled, from 0 to 255
)

// oldest is the age at which a cell reaches the last colour of its palette.
const oldest = 48

func codingOf(rule engine.Rule, scheme palette.Scheme) coding {
	switch {
	case rule.States() > 2 || engine.Colors(rule) != nil:
		return byState
	case rule.Family().Scrolls():
		return byRow
	case scheme == palette.ByParents:
		return byParents
	case scheme == palette.ByBirth:
		return byBirth
	}
	return byAge
}

// tones gives the colour of a live cell for each tone. Black means that it is not shown.
type tones [256]pixel.Color

func (t *tones) setMono(rule engine.Rule) {
	pixel.Fill(t[:], pixel.White)
	if rule.States() == 2 { // so a tone is an age or a hue, and not a state
		return
	}
	if rule.Family().StateKind() == engine.DyingStates {
		// Lit like the living, the dying would merge with them into blots.
		pixel.Fill(t[2:], pixel.Black)
	}
	if rule.Family().StateKind() == engine.LevelStates {
		pixel.Fill(t[:monoLevel], pixel.Black)
	}
	if rule.Family() == engine.RuleTable {
		t.setTableMono(rule)
	}
}

func (t *tones) setColor(rule engine.Rule, p *palette.Palette) {
	switch codingOf(rule, p.Scheme) {
	case byAge:
		for age := range t {
			// Most cells die young, so the young ages get most of the colours.
			t[age] = along(p.Colors, math.Log(float64(age)/2+1)/math.Log(oldest/2+1))
		}
	case byRow:
		for row := range t {
			t[row] = along(p.Colors, float64(row)/255)
		}
	case byParents, byBirth:
		for hue := range t {
			i, part := hue*len(p.Colors)/256, hue*len(p.Colors)%256
			t[hue] = pixel.Mix(pixel.Of(p.Colors[i]), pixel.Of(p.Colors[(i+1)%len(p.Colors)]), uint32(part)).AtLeast(0xe0)
		}
	case byState:
		t.setStates(rule, p)
		return
	}
	for i := range t {
		t[i] = t[i].AtLeast(pixel.LivePeak)
	}
}

func (t *tones) setStates(rule engine.Rule, p *palette.Palette) {
	for state := range t {
		t[state] = pixel.Of(p.Teams[(state+len(p.Teams)-1)%len(p.Teams)]).AtLeast(pixel.LivePeak)
	}
	if rule.Family() == engine.RuleTable {
		t.setTable(rule, p)
	}
	switch rule.Family().StateKind() {
	case engine.LevelStates:
		t.setLevels(p)
	case engine.LayerStates:
		t[3] = pixel.Of(p.Text).AtLeast(pixel.LivePeak)
	case engine.DyingStates:
		const firstDying, lastDying = 200, display.MinLive + 16 // peaks
		t[1] = pixel.Of(p.Colors[0]).AtLeast(0xf0)
		dying := rule.States() - 2
		for i := range min(dying, len(t)-2) {
			c := along(p.Colors, 0.75*float64(i+1)/float64(dying+1)).AtLeast(1)
			t[2+i] = c.WithPeak(uint8(firstDying - (firstDying-lastDying)*(2*i+1)/(2*dying)))
		}
	}
}

// along returns the colour at a place from 0 to 1 on a ramp.
func along(ramp []color.RGBA, place float64) pixel.Color {
	at := min(place, 1) * float64(len(ramp)-1)
	i := int(at)
	return pixel.Mix(pixel.Of(ramp[i]), pixel.Of(ramp[min(i+1, len(ramp)-1)]), uint32((at-float64(i))*pixel.Whole))
}

// mergeShift returns the low bits that a tone loses in a merged square. Ages and states are small enough as they are.
func (c coding) mergeShift() uint {
	if c == byAge || c == byState {
		return 0
	}
	return 8 - toneBits
}

// setMerged sets the tones of merged squares: those of their cells, brighter with each density.
func (t *tones) setMerged(cells *tones, c coding) {
	weights := [densities]uint32{136, 176, 216, pixel.Whole}
	for i := range t {
		t[i] = cells[uint8(i%(1<<toneBits))<<c.mergeShift()].Scaled(weights[i>>toneBits]).AtLeast(display.MinLive + 8)
	}
}
