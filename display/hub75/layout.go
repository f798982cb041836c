package hub75

// Arrangement is how the panels of one chain lie, seen from the front. Parallel
// chains of rows go one under another, and those of columns side by side.
type Arrangement string

// The arrangements.
const (
	// Row has the Pi plugged in at the right.
	Row Arrangement = "row"
	// U starts at the top right and comes back along the bottom, upside down.
	U Arrangement = "u"
	// Column has the Pi plugged in at the bottom.
	Column Arrangement = "column"
	// Serpentine is a column in which every second panel is upside down.
	Serpentine Arrangement = "serpentine"
)

// Arrangements returns every arrangement, the default first.
func Arrangements() []Arrangement { return []Arrangement{Row, U, Column, Serpentine} }

// Multiplexing names the way in which a panel that lights four rows at once
// threads its shift register through them. Such panels are sold for outdoor use.
type Multiplexing string

// NoMultiplexing is that of ordinary panels. [Multiplexings] lists the others.
const NoMultiplexing Multiplexing = "none"

// A band is the upper or lower half of the rows that one set of colour lines feeds.
type band uint8

const (
	upper band = 1 << iota
	lower
)

// multiplexMap describes a multiplexing: the register takes a run of LEDs from one
// band, then the same run from the other.
type multiplexMap struct {
	name Multiplexing
	// The run is a fixed number of LEDs, or else the panel's width over parts.
	run, parts int
	second     band
	reversed   band
}

var multiplexMaps = [...]multiplexMap{
	{name: "stripe", parts: 1, second: upper},
	{name: "checkered", parts: 2, second: upper},
	{name: "z-stripe", run: 8, second: lower},
	{name: "spiral", parts: 4, second: lower, reversed: upper},
	{name: "flipped-stripe", parts: 1, second: lower},
	{name: "coreman", parts: 2, second: lower},
	{name: "double-z", parts: 4, second: upper},
	{name: "z-stripe-uneven", run: 8, second: upper},
	{name: "inversed-z-stripe", run: 8, second: upper, reversed: upper},
	{name: "p10-outdoor-1", run: 8, second: upper, reversed: upper | lower},
	{name: "p10-outdoor-2", run: 8, second: lower, reversed: upper},
	{name: "p10-outdoor-3", run: 8, second: lower, reversed: lower},
	{name: "qiangli-q8", run: 4, second: upper},
	{name: "p4-outdoor", run: 8, second: lower, reversed: upper},
	{name: "p3-outdoor", run: 1, second: upper},
}

// Multiplexings returns every multiplexing, the default first.
func Multiplexings() []Multiplexing {
	names := []Multiplexing{NoMultiplexing}
	for _, w := range multiplexMaps {
		names = append(names, w.name)
	}
	return names
}

// A Place is where an LED is in the electronics.
type Place struct {
	Chain int
	// Position is along the shift register, 0 being clocked first.
	Position int
	// Line is the row address for an LED fed by R1, G1 and B1, and the address
	// plus [Opts.Scan] for one fed by R2, G2 and B2.
	Line int
}

// Locate returns the place of the LED that shows pixel (x, y). It needs resolved options.
func (o Opts) Locate(x, y int) Place {
	x, y = o.Map(x, y, o.Width, o.Height)
	width, height := o.Size(o.Width, o.Height)
	w, h := o.PanelWidth, o.PanelHeight
	column, row := x/w, y/h
	x, y = x%w, y%h

	// Panels count from the far end of the chain, which is clocked first.
	chain, panel, upsideDown := row, column, false
	switch o.Arrangement {
	case U:
		half := width / w
		chain, panel, upsideDown = row/2, half+column, row%2 == 1
		if upsideDown {
			panel = half - 1 - column
		}
	case Column, Serpentine:
		chain, panel = column, row
		upsideDown = o.Arrangement == Serpentine && (height/h-1-row)%2 == 1
	}
	if upsideDown {
		x, y = w-1-x, h-1-y
	}
	if o.Multiplexing == NoMultiplexing {
		return Place{chain, panel*w + x, y}
	}
	for i := range multiplexMaps {
		if multiplexMaps[i].name == o.Multiplexing {
			x, y = multiplexMaps[i].place(x, y, w, h)
		}
	}
	return Place{chain, panel*2*w + x, y}
}

// place returns the position and line of an LED in one panel of the given size.
func (v *multiplexMap) place(x, y, width, height int) (position, line int) {
	run, rows := v.run, height/4
	if v.parts != 0 {
		run = width / v.parts
	}
	in, offset := upper, x%run
	if y/rows%2 == 1 {
		in = lower
	}
	if v.reversed&in != 0 {
		offset = run - 1 - offset
	}
	if v.second == in {
		offset += run
	}
	return x/run*2*run + offset, y/(2*rows)*rows + y%rows
}
