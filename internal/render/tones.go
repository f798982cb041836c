package render

import (
	"image/color"
	"math"

	"lifepanel/display"
	"lifepanel/engine"
	"lifepanel/internal/render/palette"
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

const (
	// oldest is the age at which a cell reaches the last colour of its palette.
	oldest = 48
	// livePeak is the least peak of a live cell's colour. At twice MinLive,
	// every blend of two such colours is lit.
	livePeak = 2*display.MinLive + 2
)

func codingOf(rule engine.Rule, scheme palette.Scheme) coding {
	switch {
	case rule.States() > 2:
		return byState
	case rule.Family() == engine.OneDimensional:
		return byRow
	case scheme == palette.ByParents:
		return byParents
	case scheme == palette.ByBirth:
		return byBirth
	}
	return byAge
}

// tones gives the colour of a live cell for each tone. Black means that it is not shown.
type tones [256]pixel

func (t *tones) setMono(rule engine.Rule) {
	fill(t[:], white)
	if rule.Family() == engine.Generations {
		// Lit like the living, the dying would merge with them into blots.
		fill(t[2:], black)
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
			t[hue] = mix(pixelOf(p.Colors[i]), pixelOf(p.Colors[(i+1)%len(p.Colors)]), uint32(part)).atLeast(0xe0)
		}
	case byState:
		t.setStates(rule, p)
		return
	}
	for i := range t {
		t[i] = t[i].atLeast(livePeak)
	}
}

func (t *tones) setStates(rule engine.Rule, p *palette.Palette) {
	for state := range t {
		t[state] = pixelOf(p.Teams[(state+len(p.Teams)-1)%len(p.Teams)]).atLeast(livePeak)
	}
	switch rule.Family() {
	case engine.TwoLayer:
		t[3] = pixelOf(p.Text).atLeast(livePeak)
	case engine.Generations:
		const firstDying, lastDying = 200, display.MinLive + 16 // peaks
		t[1] = pixelOf(p.Colors[0]).atLeast(0xf0)
		dying := rule.States() - 2
		for i := range min(dying, len(t)-2) {
			c := along(p.Colors, 0.75*float64(i+1)/float64(dying+1)).atLeast(1)
			t[2+i] = c.withPeak(uint8(firstDying - (firstDying-lastDying)*(2*i+1)/(2*dying)))
		}
	}
}

// along returns the colour at a place from 0 to 1 on a ramp.
func along(ramp []color.RGBA, place float64) pixel {
	at := min(place, 1) * float64(len(ramp)-1)
	i := int(at)
	return mix(pixelOf(ramp[i]), pixelOf(ramp[min(i+1, len(ramp)-1)]), uint32((at-float64(i))*whole))
}
