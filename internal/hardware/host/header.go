package host

import (
	"fmt"
	"slices"
)

// HeaderPins is the number of pins on the header.
const HeaderPins = 40

// headerPositions gives the place on the header of GPIO 0 to 27.
var headerPositions = [...]int{
	27, 28, 3, 5, 7, 29, 31, 26, 24, 21, 19, 23, 32, 33,
	8, 10, 36, 11, 12, 35, 38, 40, 15, 16, 18, 22, 37, 13,
}

// HeaderPosition returns where a GPIO is on the header, from 1, or 0 if it is not there.
func HeaderPosition(gpio int) int {
	if gpio < 0 || gpio >= len(headerPositions) {
		return 0
	}
	return headerPositions[gpio]
}

// HeaderName returns what a position on the header carries: "3.3V", "5V", "GND" or "GPIO17".
func HeaderName(position int) string {
	if gpio := slices.Index(headerPositions[:], position); gpio >= 0 {
		return fmt.Sprintf("GPIO%d", gpio)
	}
	switch position {
	case 1, 17:
		return "3.3V"
	case 2, 4:
		return "5V"
	}
	return "GND"
}
