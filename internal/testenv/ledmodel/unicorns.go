package ledmodel

import "fmt"

// UnicornHD is a Unicorn HAT HD.
type UnicornHD struct{ leds strip }

// NewUnicornHD returns a dark board that has been turned clockwise by 0 to 3 quarters.
func NewUnicornHD(quarters int) *UnicornHD {
	return &UnicornHD{newStrip(Grid(16, 16, Walk{}).Turned(quarters), "rgb")}
}

// Receive takes one whole frame.
func (u *UnicornHD) Receive(t Transfer) error {
	if t.ChipSelect != 0 || len(t.Data) != 769 || t.Data[0] != 0x72 {
		return fmt.Errorf("HAT HD: got %d bytes on chip select %d; it takes 0x72 and 768 more on 0", len(t.Data), t.ChipSelect)
	}
	for i, value := range t.Data[1:] {
		u.leds.duty[i] = float64(value) / 255
	}
	return nil
}

// Lights implements [Panel].
func (u *UnicornHD) Lights() [][]Light { return u.leds.Lights() }

// UnicornMini is a Unicorn HAT Mini.
type UnicornMini struct {
	wiring Wiring
	chips  [2]holtek
}

// holtek is an HT16D35A.
type holtek struct {
	ram                       [224]byte
	brightness                byte
	comPins, rowPins, running bool
}

// NewUnicornMini returns a dark board that has been turned clockwise by 0 to 3 quarters.
func NewUnicornMini(quarters int) *UnicornMini {
	u := &UnicornMini{wiring: Grid(17, 7, Walk{}).Turned(quarters)}
	for i := range u.chips {
		for address := range u.chips[i].ram {
			u.chips[i].ram[address] = byte(address % 64) // garbage, which a reset does not clear
		}
	}
	return u
}

// Receive takes one command for the chip that t names.
func (u *UnicornMini) Receive(t Transfer) error {
	if t.ChipSelect < 0 || t.ChipSelect > 1 || len(t.Data) == 0 {
		return fmt.Errorf("HAT Mini: got %d bytes on chip select %d", len(t.Data), t.ChipSelect)
	}
	chip, command, args := &u.chips[t.ChipSelect], t.Data[0], t.Data[1:]
	switch {
	case command == 0xCC && len(args) == 0:
		*chip = holtek{ram: chip.ram}
	case command == 0x20 && string(args) == "\x00":
	case command == 0x35 && len(args) == 1:
		chip.running = args[0] == 3
	case command == 0x37 && len(args) == 1 && args[0] < 64:
		chip.brightness = args[0]
	case command == 0x41 && len(args) == 1:
		chip.comPins = args[0] == 0xFF
	case command == 0x42 && len(args) == 4:
		chip.rowPins = string(args) == "\xFF\xFF\xFF\xFF"
	case command == 0x80 && len(args) > 1 && int(args[0])+len(args)-1 <= len(chip.ram):
		copy(chip.ram[args[0]:], args[1:])
	default:
		return fmt.Errorf("HAT Mini: % x is not a command", t.Data)
	}
	return nil
}

// Lights implements [Panel].
func (u *UnicornMini) Lights() [][]Light {
	return u.wiring.arrange(func(led int) (light Light) {
		x, y := led%17, led/17
		chip, column := &u.chips[x/9], x%9
		if !chip.running || !chip.comPins || !chip.rowPins {
			return light
		}
		offsets := [3]int{3*column - 5, 3*column - 3, 3*column - 4}
		if column < 2 {
			offsets = [3]int{27 - 3*column, 26 - 3*column, 25 - 3*column}
		}
		for channel, offset := range offsets {
			value := chip.ram[28*int("4756312"[y]-'0')+offset] & 63
			light[channel] = float64(value) / 63 * float64(chip.brightness) / 63
		}
		return light
	})
}
