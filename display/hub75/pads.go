package hub75

import "time"

// The registers that read pins and set their pull resistors.
const (
	bcmLevels    = 0x34
	bcmPull      = 0x94 // Pi Zero to 3: the pull that bcmPullClock gives to pins
	bcmPullClock = 0x98
	pi4Pulls     = 0xE4 // two bits a pin

	rp1Inputs   = 0x10008
	rp1PadPulls = 3 << 2
	rp1PadInput = 1 << 6
	rp1Function = 0x1F
)

// A pull is a pin's resistor of about 50 kΩ. The values are those of every board but the Pi 4, which swaps up and down.
type pull uint32

const (
	noPull pull = iota
	pullDown
	pullUp
)

const (
	// settleTime is ten times what a pull resistor needs to charge a long ribbon.
	settleTime = 100 * time.Microsecond
	// pullSetup is ample for the 150 cycles that each step of setting a pull needs.
	pullSetup = 4 * time.Microsecond
)

// pause passes time with stores that move no pin, so that a read comes after them even on an RP1.
func (g *gpio) pause(d time.Duration) {
	g.Registers.Write([]Write{{g.clear, 0, uint32(int64(d) * probeStores / int64(g.planned))}})
}

// settled returns the levels of GPIO 0 to 31, once they have had time to follow the last change.
func (g *gpio) settled() uint32 {
	g.pause(settleTime)
	if g.rp1 {
		return g.Read(rp1Inputs)
	}
	return g.Read(bcmLevels)
}

func (g *gpio) setPull(pin uint8, p pull) {
	switch n := uint32(pin); g.board {
	case Pi5:
		put(g.Registers, rp1Pad+4*n, g.Read(rp1Pad+4*n)&^rp1PadPulls|uint32(p)<<2|rp1PadInput)
	case Pi4:
		offset, shift := pi4Pulls+n/16*4, n%16*2
		put(g.Registers, offset, g.Read(offset)&^(3<<shift)|uint32(p>>1|p&1<<1)<<shift)
	default:
		put(g.Registers, bcmPull, uint32(p))
		g.pause(pullSetup)
		put(g.Registers, bcmPullClock, 1<<n)
		g.pause(pullSetup)
		put(g.Registers, bcmPullClock, 0)
	}
}

// letGo makes a pin an input that only its resistor holds.
func (g *gpio) letGo(pin uint8, p pull) {
	g.setPull(pin, p)
	g.direct(pin, false)
}

// drive makes a pin an output, which has its level from the first moment.
func (g *gpio) drive(pin uint8, high bool) {
	offset := g.clear
	if high {
		offset = g.set
	}
	put(g.Registers, offset, 1<<pin)
	g.direct(pin, true)
}

// function returns the number of what a pin is switched to.
func (g *gpio) function(pin uint8) uint32 {
	if g.rp1 {
		return g.Read(rp1Control+8*uint32(pin)) & rp1Function
	}
	return g.Read(uint32(pin)/10*4) >> (pin % 10 * 3) & 7
}
