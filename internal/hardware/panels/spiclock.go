package panels

import (
	"fmt"
	"time"

	"periph.io/x/conn/v3/physic"
	"periph.io/x/conn/v3/spi"
)

const (
	// A Pi sends fewer than 96 bytes without DMA, and with a pause after each.
	shortTransfer, longTransfer = 128, 4096
	// tooSlow is the share of its clock below which a bus stretches zeros towards ones. A core
	// clock that has dropped gives 0.63 or less, and a right one with pauses between bytes 0.87.
	tooSlow = 0.75
	// A delay can only lengthen a transfer, so the best of a few tries counts, and of many before a bus is refused.
	fewTries, manyTries = 3, 20
)

// A timedPort measures its clock before the driver sends anything. It sends zeros, which leave the line low and light nothing.
type timedPort struct {
	spi.PortCloser
	buffer int // the most bytes in a transfer
	// mayMove means that a slow bus has a slow clock. A Pi 5's is steady, and could only be pausing.
	mayMove bool

	measured, planned float64 // in Hz
}

func (p *timedPort) Connect(clock physic.Frequency, mode spi.Mode, bits int) (spi.Conn, error) {
	conn, err := p.PortCloser.Connect(clock, mode, bits)
	if err != nil {
		return nil, err
	}
	p.planned = float64(clock / physic.Hertz)
	for _, tries := range []int{fewTries, manyTries} {
		if p.measured, err = p.measure(conn, tries); err != nil || p.measured == 0 || p.measured >= tooSlow*p.planned || !p.mayMove {
			return conn, err
		}
	}
	return nil, fmt.Errorf("the SPI clock is measured at %.2f MHz, not %.2f, which would turn the LEDs full white; "+
		"hold the core clock still with 'sudo lifepanel doctor --fix'", p.measured/1e6, p.planned/1e6)
}

// measure times two lengths, whose difference leaves out what every transfer costs. It returns 0 if that makes no sense, as on an emulator.
func (p *timedPort) measure(conn spi.Conn, tries int) (hertz float64, err error) {
	zeros := make([]byte, min(p.buffer, longTransfer))
	if len(zeros) < longTransfer/4 {
		return 0, nil
	}
	best := [2]time.Duration{time.Hour, time.Hour}
	for range tries {
		for i, length := range []int{shortTransfer, len(zeros)} {
			began := time.Now()
			if err := conn.Tx(zeros[:length], nil); err != nil {
				return 0, fmt.Errorf("cannot time the SPI clock: %w", err)
			}
			best[i] = min(best[i], time.Since(began))
		}
	}
	if hertz = float64(8*(len(zeros)-shortTransfer)) / (best[1] - best[0]).Seconds(); hertz < 0 || hertz > 2*p.planned {
		return 0, nil
	}
	return hertz, nil
}
