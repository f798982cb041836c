package pixel

import "lifepanel/display"

// Unlit returns p, made darker if it could be taken for a live cell.
func (p Color) Unlit() Color {
	if !p.Lit() {
		return p
	}
	return p.Scaled(Whole * (display.MinLive - 1) / uint32(p.peak()))
}

// Underlay shows a background, which must be unlit, through the unlit pixels: the darker they are, the more.
// So a trail fades into it, and a lit pixel keeps its colour.
func Underlay(pixels []Color, background Color) {
	for i, p := range pixels {
		switch {
		case p == Black:
			pixels[i] = background
		case !p.Lit():
			pixels[i] = p + background.Scaled(Whole-uint32(p.peak())*(Whole/display.MinLive))&^Black
		}
	}
}
