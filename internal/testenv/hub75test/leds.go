package hub75test

import "lifepanel/display/hub75"

// threading describes one multiplexing: the length of a run, where a negative n
// is the panel's width over -n, and the two runs in the order they are clocked.
// U and L are the upper and lower band, in lower case if the run goes leftwards.
type threading struct {
	run   int
	bands string
}

var threadings = map[hub75.Multiplexing]threading{
	"stripe": {-1, "LU"}, "flipped-stripe": {-1, "UL"},
	"checkered": {-2, "LU"}, "coreman": {-2, "UL"},
	"spiral": {-4, "uL"}, "double-z": {-4, "LU"},
	"z-stripe": {8, "UL"}, "z-stripe-uneven": {8, "LU"}, "inversed-z-stripe": {8, "Lu"},
	"p10-outdoor-1": {8, "lu"}, "p10-outdoor-2": {8, "uL"}, "p10-outdoor-3": {8, "Ul"},
	"qiangli-q8": {4, "LU"}, "p4-outdoor": {8, "uL"}, "p3-outdoor": {1, "LU"},
}

// placeLEDs follows the wires from each output of the shift registers to a
// pixel, which is the opposite way to the driver.
func placeLEDs(o hub75.Opts) []int {
	width, _ := o.Size(o.Width, o.Height)
	pixelAt := make([]int, o.Width*o.Height)
	for i := range pixelAt {
		x, y := o.Map(i%o.Width, i/o.Width, o.Width, o.Height)
		pixelAt[y*width+x] = i
	}
	perPanel := o.PanelWidth * o.PanelHeight / 2 / o.Scan()
	leds := make([]int, 0, len(pixelAt))
	for row := range o.Scan() {
		for column := range o.Columns() {
			for half := range 2 * o.Parallel {
				x, y := inPanel(&o, column%perPanel, row)
				x, y = inDisplay(&o, half/2, column/perPanel, o.Columns()/perPanel, x, y+half%2*o.PanelHeight/2)
				leds = append(leds, pixelAt[y*width+x])
			}
		}
	}
	return leds
}

// inPanel returns where in the upper half of a panel an output's LED is.
func inPanel(o *hub75.Opts, column, row int) (x, y int) {
	if o.Multiplexing == hub75.NoMultiplexing {
		return column, row
	}
	t := threadings[o.Multiplexing]
	if t.run < 0 {
		t.run = o.PanelWidth / -t.run
	}
	band, left, along := t.bands[column/t.run%2], column/(2*t.run)*t.run, column%t.run
	if band == 'u' || band == 'l' {
		along = t.run - 1 - along
	}
	if band == 'L' || band == 'l' {
		row += o.Scan()
	}
	return left + along, row
}

// inDisplay returns where an LED of panel k of n is, counting from the far end of a chain.
func inDisplay(o *hub75.Opts, chain, k, n, x, y int) (int, int) {
	w, h := o.PanelWidth, o.PanelHeight
	switch {
	case o.Arrangement == hub75.Row:
		return k*w + x, chain*h + y
	case o.Arrangement == hub75.U && k >= n/2:
		return (k-n/2)*w + x, 2*chain*h + y
	case o.Arrangement == hub75.U:
		return (n/2-k)*w - 1 - x, (2*chain+2)*h - 1 - y
	case o.Arrangement == hub75.Serpentine && (n-1-k)%2 == 1:
		x, y = w-1-x, h-1-y
	}
	return chain*w + x, k*h + y
}
