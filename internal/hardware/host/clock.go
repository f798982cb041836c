package host

import (
	"cmp"
	"strings"
)

// CoreClock is the range of the clock from which the SPI clock is divided.
type CoreClock struct {
	// Idle and Busy are in MHz, and empty on a board whose SPI clock never moves.
	Idle, Busy string
	// Cure holds the lines of config.txt that would steady it, and is nil if it is steady.
	Cure []string
}

// CoreClock returns what the configuration makes of the board's core clock.
func (b Boot) CoreClock(board Board) CoreClock {
	var c CoreClock
	switch {
	case board.SoC == BCM2711:
		c = CoreClock{"200", "500", []string{"core_freq=500", "core_freq_min=500"}}
	case strings.Contains(board.Model, "Zero"), board.SoC == BCM2837 && !strings.Contains(board.Model, "Pi 2"):
		c = CoreClock{"250", "400", []string{"core_freq=250"}}
		if least := b.Value("core_freq_min"); least != "" && least != c.Idle {
			c.Cure = append(c.Cure, "core_freq_min="+c.Idle)
		}
	default:
		return c
	}
	c.Idle, c.Busy = cmp.Or(b.Value("core_freq_min"), c.Idle), cmp.Or(b.Value("core_freq"), c.Busy)
	if c.Idle == c.Busy || b.Value("force_turbo") == "1" {
		c.Cure = nil
	}
	return c
}
