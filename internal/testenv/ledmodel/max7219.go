package ledmodel

import (
	"fmt"
	"math/rand/v2"
)

// FC16 returns one module of an FC-16 board held with its input on the left.
// The LEDs of a module are numbered 8*digit + bit.
func FC16() Wiring { return Grid(8, 8, Walk{FromBottom: true}) }

// Modules returns the eight ways in which a module can be wired, FC16 first.
func Modules() []Wiring {
	var modules []Wiring
	for quarters := range 4 {
		modules = append(modules, FC16().Turned(quarters), FC16().Turned(quarters).Mirrored())
	}
	return modules
}

// MAX7219 is a cascade of chips.
type MAX7219 struct {
	// Chips starts with the one wired to the computer.
	Chips  []MAX7219Chip
	wiring Wiring
}

// MAX7219Chip is the registers of one chip.
type MAX7219Chip struct {
	Digits                       [8]byte
	Decode, Intensity, ScanLimit byte
	Running, Test                bool
	shift                        uint16
}

// NewMAX7219 returns chips as they power up: shut down, scanning one digit, with
// garbage in the digits. The usual 32x8 board is FC16().Tiled(4, 1, Walk{}, false).
func NewMAX7219(wiring Wiring) *MAX7219 {
	m := &MAX7219{Chips: make([]MAX7219Chip, len(wiring)/64), wiring: wiring}
	for i := range m.Chips {
		m.Chips[i].Digits = [8]byte{0xA5, 0xFF, 0x3C, 0x01, 0x5A, 0xC3, 0x80, 0x7E}
	}
	return m
}

// Receive shifts the bytes through the cascade, and then has every chip act on the command it holds.
func (m *MAX7219) Receive(t Transfer) error {
	for _, carry := range t.Data {
		for i := range m.Chips {
			chip := &m.Chips[i]
			carry, chip.shift = byte(chip.shift>>8), chip.shift<<8|uint16(carry)
		}
	}
	for i := range m.Chips {
		m.Chips[i].load()
	}
	if len(t.Data)%2 != 0 || t.Hz > 10_000_000 {
		return fmt.Errorf("MAX7219: got %d bytes at %d Hz; it takes pairs, at up to 10 MHz", len(t.Data), t.Hz)
	}
	return nil
}

func (c *MAX7219Chip) load() {
	switch register, value := c.shift>>8&0xF, byte(c.shift); {
	case register >= 1 && register <= 8:
		c.Digits[register-1] = value
	case register == 0x9:
		c.Decode = value
	case register == 0xA:
		c.Intensity = value & 0xF
	case register == 0xB:
		c.ScanLimit = value & 7
	case register == 0xC:
		c.Running = value&1 != 0
	case register == 0xF:
		c.Test = value&1 != 0
	}
}

// Scramble does what noise can: every register of every chip gets a random value.
func (m *MAX7219) Scramble(random *rand.Rand) {
	for i := range m.Chips {
		for register := range uint16(16) {
			m.Chips[i].shift = register<<8 | uint16(random.UintN(256))
			m.Chips[i].load()
		}
	}
}

// sevenSegment is what a digit in decode mode shows for 0 to 9, '-', E, H, L, P and blank.
var sevenSegment = [16]byte{0x7E, 0x30, 0x6D, 0x79, 0x33, 0x5B, 0x5F, 0x70, 0x7F, 0x7B, 0x01, 0x4F, 0x37, 0x0E, 0x67, 0}

// Lights implements [Panel].
func (m *MAX7219) Lights() [][]Light {
	return m.wiring.arrange(func(led int) Light {
		chip, digit, bit := m.Chips[led/64], led/8%8, led%8
		segments := chip.Digits[digit]
		if chip.Decode>>digit&1 != 0 {
			segments = segments&0x80 | sevenSegment[segments&0xF]
		}
		duty := 0.0
		switch {
		case chip.Test:
			duty = 31.0 / 32
		case chip.Running && digit <= int(chip.ScanLimit) && segments>>bit&1 != 0:
			duty = float64(2*chip.Intensity+1) / 32
		}
		return Light{duty, duty, duty}
	})
}
