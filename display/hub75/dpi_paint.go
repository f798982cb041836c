package hub75

// A dpiPage is a frame buffer, with a note of what it holds. Its pixels are slow
// to read, so they are only written, and in rising order as far as may be.
type dpiPage struct {
	lines [][]uint32 // less their edges
	// picture, percent and lowest are what the painter had when it last painted the page.
	picture         []byte
	percent, lowest int
}

// A span is a run of columns, in the shift of one showing, that have the same levels of OE and CLK.
type span struct {
	showing
	from, until int // its first column, and the one after its last
	levels      [2]uint32
}

// A dpiPainter turns pictures into the pixels of a plan. A pixel is the GPIO levels, less the first four.
type dpiPainter struct {
	dpiPlan
	encoder *encoder

	oe, clk, lat uint32
	addresses    []uint32
	colours      [2][256]uint32 // any byte is an index, though only six bits are used
	// lowest is the pixels for which the lowest plane is lit at the brightness percent.
	// controls has the lines of any row at that brightness, less the address and colours, and spans sums up their shifts.
	percent, lowest int
	controls        [][]uint32
	spans           []span
	changes         []change // of the row that is being painted
}

func newDPIPainter(plan dpiPlan) *dpiPainter {
	p := &dpiPainter{dpiPlan: plan, encoder: newEncoder(&plan.opts), controls: newLines(plan.Width-2*edgePixels, plan.rowLines)}
	pins := &p.opts.Pins
	p.changes = make([]change, p.opts.Columns()+1)
	p.oe, p.clk, p.lat = pins.bit(OE)>>dpiFirstPin, pins.bit(CLK)>>dpiFirstPin, pins.bit(LAT)>>dpiFirstPin
	for row := range p.opts.Scan() {
		p.addresses = append(p.addresses, pins.spread(A, row)>>dpiFirstPin)
	}
	for chain := range p.opts.Parallel {
		for value := range 64 {
			p.colours[chain][value] = pins.spread(R1+Signal(6*chain), value) >> dpiFirstPin
		}
	}
	p.setBrightness(0)
	return p
}

func newLines(width, height int) [][]uint32 {
	lines := make([][]uint32, height)
	for y := range lines {
		lines[y] = make([]uint32, width)
	}
	return lines
}

// newPage paints what no picture or brightness changes.
func (p *dpiPainter) newPage(lines [][]uint32) dpiPage {
	page := dpiPage{picture: make([]byte, 4*p.opts.Width*p.opts.Height), percent: -1, lowest: -1}
	for _, line := range lines[:p.Height] {
		p.rest(line[:edgePixels])
		p.rest(line[p.Width-edgePixels : p.Width])
		page.lines = append(page.lines, line[edgePixels:p.Width-edgePixels])
	}
	for y, register := range p.opts.Chip.registers() {
		copy(page.lines[y], p.chipLine(register))
	}
	return page
}

// setBrightness counts from the next paint.
func (p *dpiPainter) setBrightness(percent int) {
	p.percent, p.lowest = percent, 0
	clear(p.encoder.banks)
	if percent > 0 {
		var top int
		p.lowest, top = p.dimmed(percent)
		p.encoder.scale(&p.opts, top)
	}
	for _, line := range p.controls {
		p.rest(line)
	}
	for _, s := range p.showings {
		line := p.controls[s.line]
		if s.shiftAt == 0 {
			p.clockAndLatch(line[:s.lightAt])
		}
		// This shifts the next showing, or the zeros that end the line.
		p.clockAndLatch(line[s.lightAt:p.end(s)])
		if light := min(p.lowest<<s.plane-s.before, s.room); light >= p.shortest {
			for i := range light {
				line[s.lightAt+i] &^= p.oe
			}
		}
	}
	p.findSpans()
}

func (p *dpiPainter) findSpans() {
	p.spans = p.spans[:0]
	for _, s := range p.showings {
		for column := range p.shift / 2 {
			levels := [2]uint32(p.controls[s.line][s.shiftAt+2*column:])
			if column == 0 || levels != p.spans[len(p.spans)-1].levels {
				p.spans = append(p.spans, span{showing: s, from: column, levels: levels})
			}
			p.spans[len(p.spans)-1].until = column + 1
		}
	}
}

func (p *dpiPainter) rest(pixels []uint32) {
	for i := range pixels {
		pixels[i] = p.oe
	}
}

// clockAndLatch adds a chain's clocks to the start of some pixels, and a latch to their end.
func (p *dpiPainter) clockAndLatch(pixels []uint32) {
	for i := 1; i < p.shift; i += 2 {
		pixels[i] |= p.clk
	}
	pixels[len(pixels)-3] |= p.lat
	pixels[len(pixels)-2] |= p.lat
}

// chipLine returns a line that writes one register of the LED drivers. Every frame
// has these, so a panel that is switched on after the Pi is started too.
func (p *dpiPainter) chipLine(register chipRegister) []uint32 {
	line := make([]uint32, p.Width-2*edgePixels)
	p.rest(line)
	for i := range line[:p.shift] {
		ones, latched := register.column(i/2, p.shift/2)
		line[i] |= only(p.colours[0][63]|p.colours[1][63], ones) | only(p.lat, latched) | only(p.clk, i%2 == 1)
	}
	p.clockAndLatch(line[p.shift+latchPixels:][:p.shift+latchPixels])
	return line
}
