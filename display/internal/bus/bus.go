// Package bus holds the SPI habits that all drivers share.
package bus

import (
	"fmt"

	"periph.io/x/conn/v3"
	"periph.io/x/conn/v3/physic"
	"periph.io/x/conn/v3/spi"

	"lifepanel/display"
)

// CheckClock returns a [*display.OptionError] unless the clock is within the bounds or is zero, for the default.
func CheckClock(clock, lowest, highest physic.Frequency) error {
	if clock != 0 && (clock < lowest || clock > highest) {
		return display.BadOption("spi_hz", "%d is out of range for this panel; use %d to %d",
			clock/physic.Hertz, lowest/physic.Hertz, highest/physic.Hertz)
	}
	return nil
}

// Connect sets the port up as every panel here wants it: mode 0, eight bits a word.
// It returns a [*display.BufferError] if size bytes cannot go in one transfer.
func Connect(name string, port spi.Port, clock physic.Frequency, size int) (spi.Conn, error) {
	c, err := port.Connect(clock, spi.Mode0, 8)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if limit := Limit(c); limit > 0 && size > limit {
		return nil, fmt.Errorf("%s: %w", name, &display.BufferError{Need: size, Have: limit})
	}
	return c, nil
}

// Limit returns the most bytes that one transfer may hold, or 0 if that is not known.
func Limit(c spi.Conn) int {
	if limits, ok := c.(conn.Limits); ok {
		return limits.MaxTxSize()
	}
	return 0
}
