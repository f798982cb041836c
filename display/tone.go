package display

const (
	// DefaultGamma makes equal steps of an sRGB value look equal on an LED.
	DefaultGamma = 2.2

	// DefaultCurrentLimit is what a small USB charger gives, in mA.
	DefaultCurrentLimit = 1000

	// NoCurrentLimit as a [Tone.CurrentLimit] turns the limit off.
	NoCurrentLimit = -1
)

// WhiteBalance is the strength of red, green and blue in percent, each from 1
// to 100. The zero value leaves all three at full strength.
type WhiteBalance [3]int

// Tone says how colours become light. Its zero value is a safe default.
type Tone struct {
	// Gamma is the exponent from a channel's value to its light, 1 to 4. Zero
	// means DefaultGamma, and 1 sends values as they are.
	Gamma float64

	WhiteBalance WhiteBalance

	// CurrentLimit is the most that the panel may draw, in mA, what its dark
	// LEDs take included. Zero means DefaultCurrentLimit, or on a panel too big
	// for that the least that can light every LED.
	CurrentLimit int
}
