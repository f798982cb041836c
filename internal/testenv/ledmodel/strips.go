package ledmodel

import (
	"fmt"
	"strings"
	"time"
)

// strip is a chain of LEDs that each hold their own colour.
type strip struct {
	wiring Wiring
	order  string
	duty   []float64 // of every die, in wire order
}

func newStrip(wiring Wiring, order string) strip {
	return strip{wiring, order, make([]float64, len(wiring)*len(order))}
}

// Lights implements [Panel].
func (s *strip) Lights() [][]Light {
	return s.wiring.arrange(func(led int) (light Light) {
		for i, die := range s.order {
			for channel := range light {
				if die == 'w' || strings.IndexRune("rgb", die) == channel {
					light[channel] += s.duty[led*len(s.order)+i]
				}
			}
		}
		return light
	})
}

// Milliamps returns the current drawn: 1 mA for each LED, and 20 mA for each die at full.
func (s *strip) Milliamps() float64 {
	total := float64(len(s.wiring))
	for _, duty := range s.duty {
		total += 20 * duty
	}
	return total
}

// WS2812 is a chain of LEDs that read the length of pulses.
type WS2812 struct {
	strip
	// Part is the timing that the LEDs insist on. It starts as AnyWS2812.
	Part WS2812Part
}

// WS2812Part is the shortest and longest high time for each bit, and the low time that ends a frame.
type WS2812Part struct {
	Zero, One [2]time.Duration
	Reset     time.Duration
}

// Timings, in nanoseconds.
var (
	// AnyWS2812 is met only by a signal that the WS2812, both generations of WS2812B and the SK6812 all accept.
	AnyWS2812 = WS2812Part{[2]time.Duration{250, 380}, [2]time.Duration{650, 750}, 280_000}
	// FirstWS2812 is the original part.
	FirstWS2812 = WS2812Part{[2]time.Duration{200, 500}, [2]time.Duration{550, 850}, 50_000}
)

// earlyLatch is the pause after which older parts take a frame to be over.
const earlyLatch = 9 * time.Microsecond

// NewWS2812 returns dark LEDs whose dies come in the given order, such as "grb" or "grbw".
func NewWS2812(wiring Wiring, order string) *WS2812 {
	return &WS2812{newStrip(wiring, order), AnyWS2812}
}

// Receive takes one whole frame. It must begin and end with a reset, since
// nothing is known of the line between transfers.
func (w *WS2812) Receive(t Transfer) error {
	if t.Hz <= 0 {
		return fmt.Errorf("WS2812: a clock of %d Hz gives no pulses", t.Hz)
	}
	at, end := 0, 8*len(t.Data)
	run := func(level byte) time.Duration {
		start := at
		for at < end && t.Data[at/8]>>(7-at%8)&1 == level {
			at++
		}
		return time.Duration(at-start) * time.Second / time.Duration(t.Hz)
	}
	if low := run(0); low < w.Part.Reset {
		return fmt.Errorf("WS2812: the line is low for only %v before the frame", low)
	}
	var values []byte
	for bits := 0; at < end; bits++ {
		if bits%8 == 0 {
			values = append(values, 0)
		}
		high, low := run(1), run(0)
		switch {
		case high >= w.Part.One[0] && high <= w.Part.One[1]:
			values[bits/8] |= 0x80 >> (bits % 8)
		case high < w.Part.Zero[0] || high > w.Part.Zero[1]:
			return fmt.Errorf("WS2812: bit %d is high for %v, which is neither 0 nor 1", bits, high)
		}
		if at < end && low > earlyLatch || at == end && (low < w.Part.Reset || bits%8 != 7) {
			return fmt.Errorf("WS2812: the line is low for %v after bit %d", low, bits)
		}
	}
	// Each LED keeps the first bytes to reach it, if it gets them all.
	for i := range min(len(values)/len(w.order)*len(w.order), len(w.duty)) {
		w.duty[i] = float64(values[i]) / 255
	}
	return nil
}

// APA102 is a chain of clocked LEDs. It shows a colour only when both an APA102
// and an SK9822 would: after 32 zero bits, and the extra clocks that carry them down the chain.
type APA102 struct {
	strip
	pending []float64
	word    []byte // the part of an LED's four bytes that has arrived
	next    int    // the LED whose bytes come next; -1 until a frame has begun
	zeros   int    // bytes of zero since the last LED
}

// NewAPA102 returns dark LEDs whose dies come in the given order, usually "bgr".
func NewAPA102(wiring Wiring, order string) *APA102 {
	return &APA102{strip: newStrip(wiring, order), pending: make([]float64, 3*len(wiring)), next: -1}
}

// Receive takes any part of a frame.
func (a *APA102) Receive(t Transfer) error {
	for _, b := range t.Data {
		switch {
		case len(a.word) == 0 && b == 0:
			if a.zeros++; a.zeros >= 4 {
				a.next = 0
				// A byte of clocks carries the frame's end past sixteen LEDs.
				copy(a.duty, a.pending[:min(3*16*(a.zeros-4), len(a.pending))])
			}
		case len(a.word) == 0 && (a.next < 0 || b < 0xE0):
			return fmt.Errorf("APA102: %#02x cannot begin LED %d of a frame", b, a.next)
		default:
			if a.word, a.zeros = append(a.word, b), 0; len(a.word) == 4 {
				a.store()
			}
		}
	}
	return nil
}

func (a *APA102) store() {
	if a.next < len(a.wiring) {
		for die, value := range a.word[1:] {
			a.pending[3*a.next+die] = float64(value) / 255 * float64(a.word[0]&31) / 31
		}
	}
	a.word, a.next = a.word[:0], a.next+1
}
