package hub75

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"lifepanel/display"
)

// A DPIMode is the video mode in which one frame is one refresh of the panels.
type DPIMode struct {
	// Clock is the pixel clock in Hz.
	Clock int
	// Width and Height are those of the frame buffer. The totals add the blanking.
	Width, Height, TotalWidth, TotalHeight int
}

// DPIMode returns the mode in which [NewDPI] drives these panels on a board, or
// as a [*display.OptionError] the reason why it cannot.
func (o Opts) DPIMode(board Board) (DPIMode, error) {
	p, err := planDPI(o, board)
	return p.DPIMode, err
}

const (
	// dpiFirstPin is the GPIO of a pixel's lowest bit.
	dpiFirstPin = 4
	// A front porch, a sync pulse and a back porch, of 8 pixels each and of a line each.
	// With no vertical front porch, page flips never finish.
	dpiBlankPixels, dpiBlankLines = 24, 3
	// latchPixels follow each shift, in the dark: one of rest, two with LAT high, one of rest.
	latchPixels = 4
	// edgePixels begin and end each line with only OE high, so that the address never moves as blanking moves OE.
	edgePixels = 4
	// dpiAlign divides the width, as some display hardware needs.
	dpiAlign = 8
	// maxRowLines is enough for every plane of the longest chain to have a line of its own.
	maxRowLines = 16
)

// A showing is one plane, or a part of a long one, within a line of the frame buffer.
// It is lit while the next is shifted.
type showing struct {
	plane, line int
	// shiftAt and lightAt are the first pixels of its shift and of its light, counted from the line's edge.
	shiftAt, lightAt int
	// room is the most pixels that it is lit for, and before what the plane's earlier parts have.
	room, before int
}

// A dpiPlan lays a refresh out as lines of pixels. Blanking may drive every pin
// low, which is OE on, so each line ends by latching zeros, and begins in the dark.
type dpiPlan struct {
	DPIMode
	opts Opts // resolved
	// shift is the pixels in which a plane is shifted, two to a column.
	shift int
	// unit is the pixels for which the lowest plane is lit at full brightness, and shortest the fewest that LED drivers follow.
	unit, shortest int
	// Every row address has the same showings, in rowLines lines. The chips' registers come first, in a line each.
	showings            []showing
	rowLines, chipLines int
}

// checkDPI refuses what the display output cannot drive.
func (o *Opts) checkDPI(board Board) error {
	const otherwise = `, or remove timing = "dpi"`
	usual := *o
	usual.Pins = Pins{}
	switch _, known := boards[board]; {
	case !known || board == Pi5:
		return display.BadOption("timing", `"dpi" is for a Pi Zero to 4; a Pi 5 refreshes the panel with PIO, so remove the key`)
	case o.Parallel > 2:
		return display.BadOption("parallel", "the third chain is on GPIO2 and GPIO3, which carry no pixels; use 1 or 2"+otherwise)
	case o.Wiring == Custom:
		return display.BadOption("wiring", "the display output is known to work only on the usual pins; use %q, %q or %q"+otherwise, Regular, AdafruitHAT, AdafruitHATPWM)
	case usual.resolvePins() != nil || usual.Pins != o.Pins:
		return display.BadOption("pins", "the display output is known to work only on the usual pins; move none"+otherwise)
	case o.RowAddress != Binary:
		return display.BadOption("row_address", "blanking pulls the address lines low, which would upset %q rows; use %q"+otherwise, o.RowAddress, Binary)
	case o.Chip != Plain && o.Chip != FM6126A:
		return display.BadOption("chip", "the display output does not start %q chips; use %q or %q"+otherwise, o.Chip, Plain, FM6126A)
	}
	return nil
}

// dpiLimits returns a board's pixel clocks, the preferred first, and its longest line.
// Each clock is a whole fraction of its source, so that all pixels are equally long.
// It is rounded down to whole kHz, since the kernel makes a divisor just under a whole number into a fraction.
func dpiLimits(board Board, slowdown int) (clocks []int, widest int) {
	divided := func(kHz, by int) int { return kHz / by * 1000 }
	switch {
	case board == Pi4:
		return []int{divided(54_000, 2+slowdown)}, 4096
	case slowdown > 0:
		return []int{divided(19_200, 1+slowdown)}, 2048
	}
	return []int{19_200_000, divided(500_000, 15)}, 2048
}

// planDPI finds the brightest layout that refreshes at least as often as is asked.
// As for the other methods, the default rate is lowered as far as long chains need.
func planDPI(opts Opts, board Board) (dpiPlan, error) {
	o, err := opts.Resolve()
	if err == nil {
		err = o.checkDPI(board)
	}
	if err != nil {
		return dpiPlan{}, err
	}
	clocks, widest := dpiLimits(board, max(o.Slowdown, 0))
	if longest := (widest - 2*edgePixels - 2*latchPixels) / 4; o.Columns() > longest {
		return dpiPlan{}, display.BadOption("timing", `a line of the display output holds a chain of %d columns on this board, not %d; `+
			`use two chains, or remove timing = "dpi"`, longest, o.Columns())
	}
	enough := goodDuty
	if o.Refresh != 0 {
		enough = leastDuty
	}
	for hz := cmp.Or(o.Refresh, defaultRefresh); hz >= MinRefresh; hz = hz * 95 / 100 {
		for _, clock := range clocks {
			switch p := brightestDPI(&o, clock, widest, hz); {
			case p.duty() < enough:
			case hz < o.Refresh:
				return dpiPlan{}, display.BadOption("refresh", "%d Hz leaves the display output no time to light these panels; "+
					"use %d or less, or fewer planes, or leave it unset", o.Refresh, hz)
			default:
				return p, nil
			}
		}
	}
	return dpiPlan{}, display.BadOption("planes", "the display output is too slow to show %d planes on these panels; use fewer, or a lower slowdown", o.Planes)
}

// duty returns the share of the time for which full white is lit.
func (p *dpiPlan) duty() float64 {
	return float64(p.unit*(1<<p.opts.Planes-1)*p.opts.Scan()) / float64(max(p.TotalWidth*p.TotalHeight, 1))
}

// brightestDPI tries every number of lines to a row. If none fits, the plan has a duty of 0.
func brightestDPI(o *Opts, clock, widest, hz int) (best dpiPlan) {
	p := dpiPlan{opts: *o, shift: 2 * o.Columns(), chipLines: len(o.Chip.registers())}
	p.Clock, p.shortest = clock, int(math.Ceil(minPulse*float64(clock)/1e9))
	for p.rowLines = 1; p.rowLines <= maxRowLines; p.rowLines++ {
		p.Height = p.chipLines + p.rowLines*o.Scan()
		p.TotalHeight = p.Height + dpiBlankLines
		width := min(clock/hz/p.TotalHeight-dpiBlankPixels, widest)/dpiAlign*dpiAlign - 2*edgePixels
		if width < 2*(p.shift+latchPixels) {
			break
		}
		p.unit = sort.Search(p.rowLines*width/(1<<o.Planes-1), func(fewer int) bool { return p.pack(fewer+1, width) == 0 })
		if p.unit >= p.shortest {
			p.Width = (p.pack(p.unit, width) + 2*edgePixels + dpiAlign - 1) / dpiAlign * dpiAlign
			p.TotalWidth = p.Width + dpiBlankPixels
			// More lines cost memory and refresh rate, so they must be clearly brighter.
			if p.duty() > best.duty()*1.05 {
				best = p
				best.showings = slices.Clone(p.showings)
			}
		}
	}
	return best
}

// pack fills in the showings of a row, and returns the longest line less its edges, or 0 if they do not fit.
func (p *dpiPlan) pack(unit, width int) (longest int) {
	p.showings = p.showings[:0]
	next := showing{lightAt: p.shift + latchPixels}
	for plane := range p.opts.Planes {
		for next.plane, next.before = plane, 0; next.before < unit<<plane; {
			// An even split leaves no part of a single pixel.
			left := (width - next.lightAt - latchPixels) &^ 1
			if left < p.shift {
				next.line, next.shiftAt, next.lightAt = next.line+1, 0, p.shift+latchPixels
				if next.line == p.rowLines {
					return 0
				}
				continue
			}
			next.room = min(unit<<plane-next.before, left)
			p.showings = append(p.showings, next)
			next.before += next.room
			next.shiftAt, next.lightAt = next.lightAt, p.end(next)
			longest = max(longest, next.lightAt)
		}
	}
	return longest
}

// end returns the pixel after the latch that follows a showing.
func (p *dpiPlan) end(s showing) int { return s.lightAt + max(s.room, p.shift) + latchPixels }

// dimmed returns the lowest plane's pixels and the level of full white, at a brightness above 0.
// A pulse is whole pixels, so what the unit cannot take is taken from the levels.
func (p *dpiPlan) dimmed(percent int) (unit, top int) {
	unit = max((p.unit*percent+99)/100, p.shortest)
	return unit, max(int(math.Round(float64(p.unit*(1<<p.opts.Planes-1))*float64(percent)/100/float64(unit))), 1)
}
