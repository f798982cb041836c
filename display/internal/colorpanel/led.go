package colorpanel

import (
	"cmp"
	"math"

	"lifepanel/display"
)

// LED describes one kind of colour LED together with the chip that drives it.
type LED struct {
	Order display.ColorOrder
	// Bits is how many of a channel's high bits the chip uses, 1 to 8.
	Bits int
	// Levels is the top step of a dimmer in the chip that acts on all
	// channels, at most 255. It is 1 if there is none.
	Levels int
	// ChannelMicroamps is what one channel draws at full, IdleMicroamps what one dark LED draws.
	ChannelMicroamps, IdleMicroamps int
}

// faintest returns the lowest channel value that gives light.
func (led LED) faintest() uint8 { return 1 << (8 - led.Bits) }

// CheckTone returns a [*display.OptionError] if t is impossible for a panel of count such LEDs.
func (led LED) CheckTone(t display.Tone, count int) error {
	if !led.Order.Valid() {
		_, err := display.ParseColorOrder(string(led.Order))
		if err == nil {
			return display.BadOption("color_order", "%q must be in lower case", led.Order)
		}
		return display.BadOption("color_order", "%v", err)
	}
	if led.Bits < 1 || led.Bits > 8 || led.Levels < 1 || led.Levels > 255 || led.ChannelMicroamps < 1 || led.IdleMicroamps < 0 {
		return display.BadOption("led", "%+v is not a possible LED", led)
	}
	if gamma := cmp.Or(t.Gamma, display.DefaultGamma); math.IsNaN(gamma) || gamma < 1 || gamma > 4 {
		return display.BadOption("gamma", "%g is out of range; use 1 (no correction) to 4", t.Gamma)
	}
	for _, percent := range balance(t) {
		if percent < 1 || percent > 100 {
			return display.BadOption("white_balance", "%d is out of range; give red, green and blue from 1 to 100 percent", percent)
		}
	}
	// Refusing a limit that cannot light every LED is what lets MinLive hold under all others.
	if limit, least := led.limit(t, count), led.LeastCurrent(count); limit < least && limit != display.NoCurrentLimit {
		return display.BadOption("current_limit", "%d mA is too low: these %d LEDs draw %d mA at their faintest; give what the supply delivers, in mA", limit, count, least)
	}
	return nil
}

// LeastCurrent returns the lowest limit, in mA, under which count such LEDs can all be lit.
func (led LED) LeastCurrent(count int) int {
	steps := int64(255 * led.Levels)
	faint := (int64(count)*int64(led.faintest())*int64(led.ChannelMicroamps) + steps - 1) / steps
	return int((int64(count)*int64(led.IdleMicroamps) + faint + 999) / 1000)
}

// limit returns the current limit in force on a panel of count such LEDs, in mA, or NoCurrentLimit.
func (led LED) limit(t display.Tone, count int) int {
	return cmp.Or(t.CurrentLimit, max(display.DefaultCurrentLimit, led.LeastCurrent(count)))
}

// budget returns the limit as a load: the sum of all channel values times the dimmer's level.
func (led LED) budget(t display.Tone, count int) int64 {
	limit := led.limit(t, count)
	if limit == display.NoCurrentLimit {
		return math.MaxInt64
	}
	spare := int64(min(max(limit, 0), math.MaxInt32))*1000 - int64(count)*int64(led.IdleMicroamps)
	return spare * 255 * int64(led.Levels) / int64(led.ChannelMicroamps)
}

func balance(t display.Tone) display.WhiteBalance {
	return cmp.Or(t.WhiteBalance, display.WhiteBalance{100, 100, 100})
}

// lightCurves returns the light of each value of red, green and blue, in 256ths of a drive step.
func lightCurves(t display.Tone) (curves [3][256]uint16) {
	for value := range 256 {
		light := math.Pow(float64(value)/255, cmp.Or(t.Gamma, display.DefaultGamma)) * 255 * 256
		for channel, percent := range balance(t) {
			curves[channel][value] = uint16(math.Round(light * float64(percent) / 100))
		}
	}
	return curves
}
