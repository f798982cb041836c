package hub75

// Board is a generation of Raspberry Pi.
type Board int

// The boards.
const (
	PiZero Board = iota + 1 // also the Pi 1 and Zero W
	Pi2
	Pi3 // also the Zero 2 W
	Pi4 // also the 400
	Pi5 // also the 500
)

// boardFacts is what the driver must know of a board.
type boardFacts struct {
	// slowdown is the least default, which also suits a bus that is idling when it is measured.
	slowdown int
	// plld is the frequency, in MHz, of the source of the PWM clock.
	plld uint32
}

var boards = map[Board]boardFacts{
	PiZero: {slowdown: 0, plld: 500},
	Pi2:    {slowdown: 1, plld: 500},
	Pi3:    {slowdown: 1, plld: 500},
	Pi4:    {slowdown: 4, plld: 750},
	Pi5:    {slowdown: 2},
}

// minClockPeriod, in nanoseconds, keeps the clock within the 25 MHz that LED drivers are rated for.
const minClockPeriod = 40

// slowdown returns the slowdown in force on a board whose stores take so many nanoseconds.
func (o *Opts) slowdown(b Board, store float64) uint32 {
	if o.Slowdown != 0 {
		return uint32(max(o.Slowdown, 0))
	}
	n := boards[b].slowdown
	for n < MaxSlowdown && float64(2*n+2+min(n, 1))*store < minClockPeriod {
		n++
	}
	return uint32(n)
}

// Hardware is what the driver is given to work with. Package rpi opens the real
// thing; a test can pass a model.
type Hardware struct {
	Board Board
	// GPIO is the GPIO block, or on a Pi 5 the whole of /dev/gpiomem0.
	GPIO Registers
	// PWM and Clocks are the PWM block and the clock manager of a Pi Zero to 4.
	// Without them, or with OE on neither GPIO18 nor GPIO12, light is timed in software.
	PWM, Clocks Registers
	// PIO, on a Pi 5, is used in preference to GPIO.
	PIO PIO

	// Clock is nil for the system's.
	Clock Clock
	// Thread runs the scan. If nil, a thread of ordinary priority does.
	Thread *Thread
}
