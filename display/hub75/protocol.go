package hub75

import (
	"math/bits"
	"time"
)

// RowAddress is the way in which a panel is told which row to light.
type RowAddress string

// The row address types.
const (
	// Binary gives the row on A to E. Most panels have it.
	Binary RowAddress = "binary"
	// ShiftAB is for 64x64 panels with only A and B.
	ShiftAB RowAddress = "ab"
	// OneLow lowers one of A to D, on some 32x16 panels of 1/4 scan.
	OneLow RowAddress = "one-low"
	// ShiftABC is for panels with only A, B and C.
	ShiftABC RowAddress = "abc"
	// SM5266 is for panels with row drivers of that name.
	SM5266 RowAddress = "sm5266"
	// StepABC is for newer 128x64 panels with only A, B and C.
	StepABC RowAddress = "abc-step"
)

// RowAddresses returns every row address type, the default first.
func RowAddresses() []RowAddress {
	return []RowAddress{Binary, ShiftAB, OneLow, ShiftABC, SM5266, StepABC}
}

// lines returns how many of A to E it takes to choose among scan rows.
func (r RowAddress) lines(scan int) int {
	binary := bits.Len(uint(scan - 1))
	switch r {
	case ShiftAB:
		return 2
	case OneLow:
		return 4
	case ShiftABC, StepABC:
		return 3
	case SM5266:
		return max(binary, 3)
	}
	return binary
}

// Chip is the kind of LED driver on a panel.
type Chip string

// The chips. All but Plain stay black until their registers are written.
const (
	Plain   Chip = "plain"
	FM6126A Chip = "fm6126a"
	FM6127  Chip = "fm6127"
)

// Chips returns every chip, the default first.
func Chips() []Chip { return []Chip{Plain, FM6126A, FM6127} }

// chipRegister is chosen by the number of final clocks during which LAT is high.
type chipRegister struct {
	clocks int
	word   uint16
}

// column returns whether the colours and LAT are high for clock i of a chain.
func (r chipRegister) column(i, columns int) (ones, latched bool) {
	return r.word<<(i%16)&0x8000 != 0, i >= columns-r.clocks
}

func (c Chip) registers() []chipRegister {
	switch c {
	case FM6126A:
		return []chipRegister{{11, 0x7FFF}, {12, 0x0040}}
	case FM6127:
		return []chipRegister{{11, 0xFFCE}, {12, 0xE062}, {10, 0x5F00}}
	}
	return nil
}

// rowSettle is what the row drivers are given to switch before a row is lit.
const rowSettle = 300 * time.Nanosecond

// script builds a fixed sequence of writes, each held for half a clock period.
type script struct {
	*port
	writes []Write
}

func (s *script) high(mask uint32) { s.add(s.set, mask) }
func (s *script) low(mask uint32)  { s.add(s.clear, mask) }

func (s *script) add(offset, mask uint32) {
	if mask != 0 {
		s.writes = append(s.writes, Write{offset, mask, s.repeat})
	}
}

// put raises the pins in ones and lowers the rest of mask.
func (s *script) put(mask, ones uint32) {
	s.low(mask &^ ones)
	s.high(ones)
}

// tick presents ones on the data pins with the clock low, then raises the clock.
func (s *script) tick(clock, data, ones uint32) {
	s.put(clock|data, ones)
	s.writes = append(s.writes, Write{s.set, clock, 2*s.repeat + 1})
}

func only(mask uint32, when bool) uint32 {
	if when {
		return mask
	}
	return 0
}

// selectRow returns the writes that choose a row, given that the one before was chosen last.
func selectRow(o *Opts, p *port, row int) []Write {
	s, scan := script{port: p}, o.Scan()
	a, b, c, all := o.Pins.bit(A), o.Pins.bit(B), o.Pins.bit(C), o.Pins.Mask(A, E)
	switch o.RowAddress {
	case Binary:
		s.put(all, o.Pins.spread(A, row))
	case OneLow:
		s.put(all, all&^o.Pins.bit(A+Signal(row)))
	case ShiftAB:
		for i := scan - 1; i >= 0; i-- {
			s.tick(a, b, only(b, i != row))
		}
		s.tick(a, 0, 0) // The outputs are one clock behind.
	case ShiftABC:
		for i := scan - 1; i >= 0; i-- {
			s.tick(a, c, only(c, i == row))
		}
		s.low(a)
	case SM5266:
		s.high(c)
		for i := 7; i >= 0; i-- {
			s.tick(a, b, only(b, i == row%8))
		}
		s.low(a)
		s.put(all, o.Pins.spread(D, row/8))
	case StepABC:
		s.tick(a, b|c, b|only(c, row == 0))
		s.low(a)
		s.low(b)
	}
	last := &s.writes[len(s.writes)-1]
	last.Repeat = max(last.Repeat, uint32(float64(rowSettle)/p.store))
	return s.writes
}

// deselectRows empties a stepped row register of what an earlier program left in it.
func deselectRows(o *Opts, p *port) []Write {
	s := script{port: p}
	if o.RowAddress == StepABC {
		for range o.Scan() {
			s.tick(o.Pins.bit(A), o.Pins.Mask(B, C), o.Pins.bit(B))
		}
		s.low(o.Pins.Mask(A, B))
	}
	return s.writes
}

// wakeChips returns the writes that set the LED drivers' registers. They start
// from any levels and end with the colours, CLK and LAT low.
func wakeChips(o *Opts, p *port) []Write {
	s, columns := script{port: p}, o.Columns()
	clk, lat, colours := o.Pins.bit(CLK), o.Pins.bit(LAT), o.Pins.Mask(R1, Signal(len(o.Pins)-1))
	for _, register := range o.Chip.registers() {
		for i := range columns {
			ones, latched := register.column(i, columns)
			s.low(clk)
			s.put(colours|lat, only(colours, ones)|only(lat, latched))
			s.high(clk)
		}
		s.low(clk)
		s.low(colours | lat)
	}
	return s.writes
}
