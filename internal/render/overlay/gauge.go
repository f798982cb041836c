package overlay

import (
	"image"

	"lifepanel/internal/render/pixel"
	"lifepanel/internal/render/screen"
)

// gauge draws a bar filled from the left. Only the scale's ends are empty and full.
func (p *painter) gauge(r image.Rectangle, g screen.Gauge) {
	if g.Max <= 0 || r.Empty() {
		return
	}
	value := min(max(g.Value, 0), g.Max)
	filled := int(int64(value) * int64(r.Dx()) / int64(g.Max))
	if value > 0 {
		filled = max(filled, 1)
	}
	p.fill(r, p.faint)
	if p.mono {
		p.fill(box(r.Max.X-1, r.Min.Y, 1, r.Dy()), p.text) // shows where the track ends
	}
	p.fill(box(r.Min.X, r.Min.Y, filled, r.Dy()), p.accent)
}

// drawEdges draws gauges along the bottom and the top.
func drawEdges(p *painter, gauges screen.Gauges) {
	edge := func(g screen.Gauge, row, inner int) {
		if g.Max > 0 && gauges.Apart && (p.mono || p.room != oneLine) {
			p.fill(p.band(inner, 1), pixel.Black)
		}
		p.gauge(p.band(row, 1), g)
	}
	edge(gauges.Top, 0, 1)
	edge(gauges.Bottom, p.h-1, p.h-2)
}

// thumb returns where item i of n lies on a track of the given length.
func thumb(i, n, length int) (at, size int) {
	size = min(max(length/n, 1), length)
	return i * (length - size) / max(n-1, 1), size
}

// position draws the place of item i among n along a track.
func (p *painter) position(r image.Rectangle, i, n int) {
	at, size := thumb(i, n, r.Dx())
	p.fill(box(r.Min.X, r.Max.Y-1, r.Dx(), 1), p.faint)
	p.fill(box(r.Min.X+at, r.Min.Y, size, r.Dy()), p.accent)
}

// drawShares draws the colonies' shares of the live cells as a bar along the bottom.
func drawShares(p *painter, cells []int, colors []pixel.Color) {
	total, colonies := 0, 0
	for _, n := range cells {
		total += n
		colonies += min(n, 1)
	}
	gap := 0
	if p.mono {
		gap = 1
	}
	// Each living colony has one dot, however small it is, and the rest go by share.
	spare := p.w - colonies - gap*(colonies-1)
	if total == 0 || spare < 0 || p.h < 5 {
		return
	}
	if p.mono {
		p.clearForText(p.band(p.h-1, 1))
		if p.room != oneLine {
			p.clearForText(p.band(p.h-2, 1))
		}
	}
	x, counted, given := 0, 0, 0
	for colony, n := range cells {
		if n == 0 {
			continue
		}
		counted += n
		share := int((int64(counted)*int64(spare)+int64(total/2))/int64(total)) - given
		p.fill(box(x, p.h-1, 1+share, 1), colors[colony])
		x, given = x+1+share+gap, given+share
	}
}
