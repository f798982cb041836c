package hub75

import (
	"errors"
	"fmt"
	"time"
)

// The PWM block and its clock, on the Pi Zero to 4.
const (
	pwmControl = 0x00
	pwmStatus  = 0x04
	pwmRange   = 0x10
	pwmFIFO    = 0x18

	pwmStopped = 0x70 // inverted, fed by the FIFO, and the FIFO cleared
	pwmRunning = 0x31
	pwmEmpty   = 1 << 1

	clockControl  = 0xA0
	clockDivisor  = 0xA4
	clockPassword = 0x5A << 24
	clockPLLD     = 6
	clockEnable   = 1 << 4
	clockKill     = 1 << 5
	clockBusy     = 1 << 7
)

const (
	// pwmTick is a whole number of PLLD cycles on every board.
	pwmTick = 24 * time.Nanosecond
	// The end of a pulse shows one FIFO word late, so long pulses are cut into
	// as many as maxWords, of wordTicks or more each.
	maxWords  = 8
	wordTicks = 16
	// pwmTimeout is how long past its time a poll of the hardware goes on.
	pwmTimeout = 20 * time.Millisecond
	pwmTrials  = 3
)

// pwm times light with the PWM block. A pulse then ends by itself, so a program
// that stalls or dies leaves the panel dark.
type pwm struct {
	*gpio
	block  Registers
	joined uint32 // the function that joins OE to the block

	running bool
	allowed time.Duration // for the pulse that is running
	writes  [4]Write
}

// newPWM starts the PWM block and tries it, with no pin joined to it yet.
func newPWM(hw *Hardware, g *gpio) (*pwm, error) {
	p := &pwm{gpio: g, block: hw.PWM}
	switch oe := g.opts.Pins[OE]; oe {
	case 18:
		p.joined = bcmAlt5
	case 12:
		p.joined = bcmAlt0
	default:
		return nil, fmt.Errorf("OE is on GPIO%d, and the PWM block reaches only GPIO18 and GPIO12", oe)
	}
	if hw.PWM == nil || hw.Clocks == nil {
		return nil, errors.New("the PWM block is not available")
	}

	// A killed program may have left OE on the block, where the trial would light it.
	if g.function(g.opts.Pins[OE]) == p.joined {
		_ = g.release()
	}
	put(p.block, pwmControl, pwmStopped)
	if err := p.startClock(hw.Clocks, boards[hw.Board].plld); err != nil {
		return nil, err
	}
	trial := pulse{ticks: 512, words: maxWords}
	for range pwmTrials {
		began := p.Now()
		p.light(trial)
		if p.settle() && p.Now()-began >= pwmTick*time.Duration(trial.ticks*trial.words)*9/10 {
			return p, nil
		}
	}
	return nil, errors.New("the PWM block does not keep time")
}

func (p *pwm) startClock(clocks Registers, megahertz uint32) error {
	busy := func() bool { return clocks.Read(clockControl)&clockBusy != 0 }
	if !p.poll(pwmTimeout, func() bool { put(clocks, clockControl, clockPassword|clockKill); return !busy() }) {
		return errors.New("the PWM clock does not stop")
	}
	put(clocks, clockControl, clockPassword|clockPLLD)
	put(clocks, clockDivisor, clockPassword|megahertz*uint32(pwmTick)/1000<<12)
	put(clocks, clockControl, clockPassword|clockPLLD|clockEnable)
	// The block is said to lock up if it is written to at once. A clock that never starts fails the trials.
	p.poll(pwmTimeout, busy)
	p.poll(10*time.Microsecond, func() bool { return !busy() })
	return nil
}

// poll reports whether done became true within a time. It asks once more after that, in case the thread was held up.
func (p *pwm) poll(within time.Duration, done func() bool) bool {
	deadline := p.Now() + within
	for late := false; !done(); late = p.Now() > deadline {
		if late {
			return false
		}
	}
	return true
}

func (p *pwm) port(board Board) port {
	costs := p.gpio.port(board)
	// Thirteen stores, and two reads of the status at about eight stores each.
	costs.method, costs.overlaps, costs.pulse, costs.tick = ByPWM, true, 29*costs.store, float64(pwmTick)
	return costs
}

func (p *pwm) claim() error {
	err := p.gpio.claim()
	p.choose(p.opts.Pins[OE], p.joined)
	return err
}

func (p *pwm) release() error {
	err := p.gpio.release()
	put(p.block, pwmControl, pwmStopped)
	return err
}

func (p *pwm) functions() (oe, others uint32) { return p.joined, bcmOutput }

func (p *pwm) fault() error {
	return errors.New("the PWM block stopped answering; something else is using it, most likely analogue sound (snd_bcm2835)")
}

//go:nosplit
func (p *pwm) light(next pulse) {
	// The block repeats its last word, so the first zero ends the pulse. The FIFO
	// empties only when the second is taken, and so tells that the first was.
	p.writes = [4]Write{{pwmRange, next.ticks, 0}, {pwmFIFO, next.ticks, next.words - 1}, {pwmFIFO, 0, 1}, {pwmControl, pwmRunning, 0}}
	p.block.Write(p.writes[:])
	p.running, p.allowed = true, pwmTick*time.Duration(next.ticks*(next.words+1))+pwmTimeout
}

//go:nosplit
func (p *pwm) settle() bool {
	if !p.running {
		return true
	}
	ended := p.await()
	p.running, p.writes[0] = false, Write{pwmControl, pwmStopped, 0}
	p.block.Write(p.writes[:1])
	return ended
}

// await polls for the end of the pulse. It reads the clock, which on a Zero is a
// system call, only once a poll drags on.
//
//go:nosplit
func (p *pwm) await() bool {
	var began time.Duration
	late := false
	for polls := uint32(1); p.block.Read(pwmStatus)&pwmEmpty == 0; polls++ {
		switch {
		case late:
			return false
		case polls == 256:
			began = p.Now()
		case polls%256 == 0:
			late = p.Now()-began > p.allowed
		}
	}
	return true
}

//go:nosplit
func (p *pwm) flush(bool) bool { return true }

// The methods that the compiler would write for the embedded gpio could split the stack.

//go:nosplit
func (p *pwm) Write(writes []Write) { p.Registers.Write(writes) }

//go:nosplit
func (p *pwm) Now() time.Duration { return p.clock.Now() }

//go:nosplit
func (p *pwm) Sleep(d time.Duration) { p.clock.Sleep(d) }
