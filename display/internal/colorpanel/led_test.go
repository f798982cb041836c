package colorpanel

import (
	"testing"

	"lifepanel/display"
)

func TestDefaultLimitIsTheLeastThatLightsEveryLED(t *testing.T) {
	led := LED{Order: display.RGB, Bits: 8, Levels: 1, ChannelMicroamps: 20_000, IdleMicroamps: 1000}
	var tone display.Tone
	for count, want := range map[int]int{64: 1000, 600: 1000, 927: 1000, 928: 1001, 1024: 1105} {
		if got, err := led.limit(tone, count), led.CheckTone(tone, count); got != want || err != nil {
			t.Errorf("%d LEDs: %d mA, %v; want %d", count, got, err, want)
		}
	}
	for _, led.Levels = range []int{1, 31} {
		for count := 1; count < 3000; count++ {
			lights := func(limit int) bool { return led.budget(display.Tone{CurrentLimit: limit}, count) >= int64(count) }
			if least := led.LeastCurrent(count); !lights(least) || lights(least-1) {
				t.Fatalf("%d LEDs with %d levels: %d mA is not the least that lights them", count, led.Levels, least)
			}
		}
	}
}
