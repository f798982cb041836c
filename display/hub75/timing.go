package hub75

import (
	"cmp"
	"math"
	"time"

	"lifepanel/display"
)

// Method is the way in which the light of each plane is timed.
type Method string

// The methods.
const (
	// ByPWM and ByPIO end each pulse in hardware, whatever the program does.
	ByPWM Method = "pwm"
	ByPIO Method = "pio"
	// BySoftware counts register stores. An interrupt can lengthen a pulse.
	BySoftware Method = "software"
	// ByDPI is the method of a [DPI]: the display output plays the whole scan.
	ByDPI Method = "dpi"
)

// Timing is how a panel is being refreshed.
type Timing struct {
	Method Method
	// Period is that of a refresh. Neither the picture nor the brightness changes it.
	Period time.Duration
	// Unit is how long the lowest plane is lit at full brightness. Each plane doubles it.
	Unit time.Duration
}

// port is what the scan must know of an output.
type port struct {
	method Method
	// overlaps means that a pulse runs on by itself, as FIFO words, while the next plane is shifted.
	// streams means that hardware plays the whole scan by its own clock, so the processor's pace does not matter.
	overlaps, streams bool
	// set and clear are the offsets of the registers that raise and lower pins.
	set, clear uint32
	// repeat is how many extra stores make a level last half a clock period.
	repeat uint32

	// The rest are in nanoseconds.
	store  float64 // one store
	step   float64 // what a write to a control line takes besides its stores
	column float64 // the slowest column
	pulse  float64 // what a pulse takes besides its light
	tick   float64 // the unit in which pulses are counted
}

func (p *port) cost(writes []Write) (ns float64) {
	for _, w := range writes {
		ns += p.step + float64(w.Repeat+1)*p.store
	}
	return ns
}

const (
	defaultRefresh = 240 // Hz
	// minPulse, in nanoseconds, is the shortest that LED drivers are trusted to follow.
	minPulse = 48

	// The shares of a row's time that are planned for work. The rest is for sleep
	// and for catching up after a late start. Linux stops a real-time thread that
	// sleeps less than 5% of the time.
	maxWork = 0.9
	// maxSpin is the share that the scan may take of a board's only core.
	maxSpin = 0.5

	// The default refresh is lowered until rows can be lit for goodDuty of the
	// time, and one that is asked for is refused below leastDuty.
	goodDuty  = 0.3
	leastDuty = 0.1
)

// planner finds the longest pulses that fit a refresh rate, whatever the picture.
type planner struct {
	*port
	planes, rows int
	shift        float64 // nanoseconds to shift a plane
	perPlane     float64 // and between its shift and its light
	perRow       float64
	oneCore      bool
}

// row returns how long a row takes, and for how much of that the processor is busy.
func (p *planner) row(unit float64) (total, busy float64) {
	total = p.perRow + p.shift
	for plane := range p.planes {
		light := unit * float64(int(1)<<plane)
		total += p.perPlane
		if p.overlaps {
			// The next plane is shifted during a pulse, whose end shows one word late.
			light += max(light/maxWords, min(light, 2*wordTicks*p.tick))
		}
		switch last := plane == p.planes-1; {
		case last && p.overlaps:
			return total + light, total
		case last:
			total += light
		case p.overlaps:
			total += max(light, p.shift)
		default:
			total += light + p.shift
		}
	}
	return total, total
}

// fit returns the timing for a refresh rate, and the share of the time that it can light.
func (p *planner) fit(hz float64) (t Timing, duty float64) {
	// A PIO cycle divides 10 ns, so that every row there is the same number of cycles.
	slot := math.Floor(1e9/hz/float64(p.rows)/10) * 10
	levels := float64(int(1)<<p.planes - 1)
	fits, over := 0.0, math.Ceil(slot/levels)
	for over-fits > 1 {
		unit := math.Floor((fits + over) / 2)
		if total, busy := p.row(unit); total <= maxWork*slot && (!p.oneCore || busy <= maxSpin*slot) {
			fits = unit
		} else {
			over = unit
		}
	}
	return Timing{p.method, time.Duration(slot) * time.Duration(p.rows), time.Duration(fits)}, fits * levels / slot
}

// plan settles the timing at the given rate, or for zero at the best one.
func (p *planner) plan(refresh int) (Timing, error) {
	hz, enough := float64(defaultRefresh), goodDuty
	if p.oneCore {
		hz = 120
	}
	if refresh != 0 {
		hz, enough = float64(refresh), leastDuty
	}
	for first := true; hz >= 2; hz, first = math.Floor(hz*0.95), false {
		t, duty := p.fit(hz)
		switch {
		case duty < enough:
		case first || refresh == 0:
			return t, nil
		default:
			return Timing{}, display.BadOption("refresh", "%d Hz leaves no time to light these panels on this board; "+
				"use %.0f or less, or fewer planes, or leave it unset", refresh, hz)
		}
	}
	return Timing{}, display.BadOption("planes", "this board is too slow to show %d planes on these panels; use fewer, or a lower slowdown", p.planes)
}

// A pulse lights a row for words times ticks. With no words it is left out.
type pulse struct {
	ticks, words uint32
}

// phases is the number of refreshes over which the light of a plane is exact.
const phases = 16

type pulseTable [phases][MaxPlanes]pulse

// fill sets the pulses for a brightness. What a pulse gains or loses by being a
// whole number of ticks is carried to the next refresh, and a plane too short for
// the LED drivers saves up until it is long enough. So dimming costs no shades.
func (t *pulseTable) fill(p *port, unit time.Duration, planes, percent int) {
	shortest := math.Ceil(minPulse / p.tick)
	for plane := range planes {
		ideal := float64(unit<<plane) * float64(percent) / 100 / p.tick
		owed := 0.0
		for phase := range t {
			owed += ideal
			var next pulse
			if owed >= shortest/2 {
				ticks, words := max(owed, shortest), 1.0
				if p.overlaps {
					words = min(cmp.Or(math.Floor(ticks/wordTicks), 1), maxWords)
				}
				next = pulse{uint32(math.Round(ticks / words)), uint32(words)}
			}
			t[phase][plane] = next
			owed -= float64(next.ticks * next.words)
		}
	}
}
