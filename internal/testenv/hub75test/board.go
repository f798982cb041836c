package hub75test

import (
	"math"
	"sync"
	"time"

	"lifepanel/display/hub75"
)

// picoseconds is the model's unit of time.
type picoseconds int64

const nanosecond picoseconds = 1000

func span(d time.Duration) picoseconds { return picoseconds(d) * nanosecond }

func (p picoseconds) duration() time.Duration { return time.Duration(p / nanosecond) }

// storeCosts come from published toggle rates of the Pi 1 to 4. The Zero's is the Pi 1's
// 22 ns, scaled from a core clock of 250 MHz to 400. The Pi 5's is a guess.
var storeCosts = map[hub75.Board]float64{hub75.PiZero: 13.75, hub75.Pi2: 12, hub75.Pi3: 7.5, hub75.Pi4: 4.5, hub75.Pi5: 10}

// Board models a Raspberry Pi with a [Panel] on its header. Its time passes only
// as the driver stores, reads and sleeps, and only as far as [Board.Run] allows.
// Between runs the driver is held, and the board and its panel may be looked at
// and changed.
type Board struct {
	// StoreCost is in nanoseconds. A read costs eight stores.
	StoreCost float64
	// SleepCost is the processor time that going to sleep and waking take, and
	// Latency how much too long a sleep lasts.
	SleepCost, Latency time.Duration
	// JamPWM stops the PWM block, as another user of its clock might.
	JamPWM bool
	// ClockStart is how long the PWM clock takes to start. Words for the FIFO are lost
	// until 10 µs after that, and LosePWMWords more are lost whenever they come.
	ClockStart   time.Duration
	LosePWMWords int
	Wires        Wires
	// PIO is the Pi 5's /dev/pio0.
	PIO PIO
	// DPI is the display output of the others.
	DPI DPI

	Stats Stats

	kind  hub75.Board
	panel *Panel
	now   picoseconds
	pins  pins
	pwm   pwmBlock
	// When CLK last rose and fell, and the colours last changed.
	rose, fell, presented picoseconds

	mu    sync.Mutex
	turn  *sync.Cond
	limit picoseconds
	held  bool
}

// Stats is what a [Board] has seen.
type Stats struct {
	// Stores counts those to the GPIO block.
	Stores int
	// Sleeps counts the driver's, and Asleep is the processor time that they saved.
	Sleeps int
	Asleep time.Duration
	// The shortest times, in nanoseconds, of CLK high, CLK low, a period of CLK,
	// from a colour's change to CLK's rise, and of OE low. Zero is none seen.
	High, Low, Period, Setup, Pulse float64
	// Driven holds the GPIOs that have ever been outputs.
	Driven uint32

	lit picoseconds // when OE last fell
}

// NewBoard returns a board whose pins are all inputs, pulled down. It has the [Bridge] if the panel's wiring needs that.
func NewBoard(kind hub75.Board, panel *Panel) *Board {
	b := &Board{kind: kind, panel: panel, StoreCost: storeCosts[kind], SleepCost: 5 * time.Microsecond, Latency: 10 * time.Microsecond, ClockStart: 20 * time.Microsecond}
	b.turn = sync.NewCond(&b.mu)
	b.pins.board, b.pwm.board, b.PIO.board, b.DPI.board = b, b, b, b
	b.pins.down = math.MaxUint32
	for pin := range b.pins.pads {
		b.pins.pads[pin] = 0x96 // as after a reset: pulled down, with input and output off
	}
	if panel.opts.Wiring == hub75.AdafruitHATPWM {
		b.Wires.Joined = []uint32{Bridge}
	}
	panel.Drive(0)
	return b
}

// Hardware returns all that the board has. Set a part to nil to do without it.
func (b *Board) Hardware() hub75.Hardware {
	if b.kind == hub75.Pi5 {
		return hub75.Hardware{Board: b.kind, GPIO: (*rp1Block)(&b.pins), PIO: &b.PIO, Clock: (*clock)(b)}
	}
	return hub75.Hardware{Board: b.kind, GPIO: (*bcmBlock)(&b.pins), PWM: &b.pwm, Clocks: (*clockBlock)(&b.pwm), Clock: (*clock)(b)}
}

// Now returns the board's time.
func (b *Board) Now() time.Duration { return b.now.duration() }

// Run lets a started driver go on for at least d, and holds it as it next wakes.
func (b *Board) Run(d time.Duration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for !b.held {
		b.turn.Wait()
	}
	if d > 0 {
		b.limit, b.held = b.now+span(d), false
		b.turn.Broadcast()
	}
	for !b.held {
		b.turn.Wait()
	}
}

// Free lets the driver go on without limit, as it must to be halted or closed.
func (b *Board) Free() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.limit, b.held = math.MaxInt64, false
	b.turn.Broadcast()
}

// Stall lets d pass while the driver is held, as if it had been stopped or killed.
func (b *Board) Stall(d time.Duration) { b.idle(span(d)) }

// checkIn holds the driver if its time is up.
func (b *Board) checkIn() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.now >= b.limit {
		b.held = true
		b.turn.Broadcast()
	}
	for b.held {
		b.turn.Wait()
	}
}

// idle lets time pass for the PWM block and PIO as well as for the panel.
func (b *Board) idle(d picoseconds) {
	until := b.now + d
	b.pwm.runUntil(until)
	b.PIO.runUntil(until, 0)
	b.moveTo(max(until, b.now))
}

func (b *Board) moveTo(t picoseconds) {
	b.panel.Wait(t.duration() - b.now.duration())
	b.now = t
}

func (b *Board) access(stores uint32) { b.idle(picoseconds(b.StoreCost*1000) * picoseconds(stores)) }

// drive shows the panel the pins' levels.
func (b *Board) drive() {
	levels, p, s := b.pins.levels(), b.panel, &b.Stats
	changed := levels ^ p.levels
	note := func(shortest *float64, since picoseconds) {
		if ns := float64(b.now-since) / 1000; since != 0 && (*shortest == 0 || ns < *shortest) {
			*shortest = max(ns, math.SmallestNonzeroFloat64)
		}
	}
	if changed&p.colours != 0 {
		b.presented = b.now
	}
	switch {
	case changed&levels&p.clk != 0:
		note(&s.Low, b.fell)
		note(&s.Period, b.rose)
		note(&s.Setup, b.presented)
		b.rose = b.now
	case changed&p.clk != 0:
		note(&s.High, b.rose)
		b.fell = b.now
	}
	switch {
	case changed&levels&p.oe != 0:
		note(&s.Pulse, s.lit)
	case changed&p.oe != 0:
		s.lit = b.now
	}
	p.Drive(levels)
}

type clock Board

func (c *clock) Now() time.Duration { return c.now.duration() }

func (c *clock) Sleep(d time.Duration) {
	b := (*Board)(c)
	b.idle(span(d + b.Latency))
	b.Stats.Sleeps++
	b.Stats.Asleep += max(d+b.Latency-b.SleepCost, 0)
	b.checkIn()
}
