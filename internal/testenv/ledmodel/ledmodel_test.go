package ledmodel

import (
	"bytes"
	"slices"
	"testing"
)

// A model that put up with a wrong signal would prove nothing about a driver.

func TestWS2812RefusesBadSignals(t *testing.T) {
	reset := make([]byte, 120)
	red := slices.Concat(bytes.Repeat([]byte{0x88}, 4), bytes.Repeat([]byte{0xCC}, 4), bytes.Repeat([]byte{0x88}, 4))
	for name, test := range map[string]struct {
		hz    int
		parts [][]byte
	}{
		"":                    {3e6, [][]byte{reset, red, reset}},
		"no reset before":     {3e6, [][]byte{red, reset}},
		"short reset after":   {3e6, [][]byte{reset, red, reset[:30]}},
		"a pause inside":      {3e6, [][]byte{reset, red[:4], reset[:5], red[4:], reset}},
		"half a byte":         {3e6, [][]byte{reset, red[:10], reset}},
		"a slowed core clock": {3e6 * 250 / 400, [][]byte{reset, red, reset}},
	} {
		led := NewWS2812(Grid(1, 1, Walk{}), "grb")
		err := led.Receive(Transfer{Hz: test.hz, Data: slices.Concat(test.parts...)})
		if good := name == ""; (err == nil) != good || (Colors(led)[0] == "r") != good {
			t.Errorf("%q: shows %v, error %v", name, Colors(led), err)
		}
	}
}

func TestAPA102NeedsTheWholeEndOfAFrame(t *testing.T) {
	for zeros, want := range map[int]int{0: 0, 4: 0, 5: 16, 6: 20} {
		leds := NewAPA102(Grid(20, 1, Walk{}), "bgr")
		err := leds.Receive(Transfer{Data: slices.Concat(make([]byte, 4), bytes.Repeat([]byte{0xFF, 255, 0, 0}, 20), make([]byte, zeros))})
		if got := bytes.Count([]byte(Colors(leds)[0]), []byte("b")); err != nil || got != want {
			t.Errorf("after %d zeros %d LEDs are blue, want %d; error %v", zeros, got, want, err)
		}
	}
}

func TestMAX7219LatchesOnlyTheLastCommand(t *testing.T) {
	chips := NewMAX7219(FC16())
	for _, data := range [][]byte{{0x01, 0xFF, 0x02, 0x0F}, {0x0C, 1}} {
		if err := chips.Receive(Transfer{Data: data}); err != nil {
			t.Fatal(err)
		}
	}
	// Digit 0 still holds its garbage, and is the only one scanned.
	if got := Lit(chips); got[7] != "#.#..#.#" || got[6] != "........" || chips.Chips[0].Digits[1] != 0x0F {
		t.Errorf("shows %q, with digits %x", got, chips.Chips[0].Digits)
	}
}
