package hub75test

import (
	"math/bits"

	"lifepanel/display/hub75"
)

// rowSelect models the chips between the address lines and the rows.
type rowSelect struct {
	kind  hub75.RowAddress
	count int
	lines uint32 // A is bit 0
	// register is the shift register of the types that have one, with a bit set
	// for each row that is on. ShiftAB's outputs show it one clock late.
	register, outputs uint64
}

func (r *rowSelect) drive(lines uint32) {
	clocked, b, c := lines&^r.lines&1 != 0, uint64(r.lines>>1&1), uint64(r.lines>>2&1)
	r.lines = lines
	switch {
	case !clocked:
	case r.kind == hub75.ShiftAB:
		r.outputs, r.register = r.register, r.register<<1|(1-b)
	case r.kind == hub75.ShiftABC, r.kind == hub75.StepABC && b == 1:
		r.register = r.register<<1 | c
	case r.kind == hub75.SM5266 && c == 1:
		r.register = r.register<<1 | b
	}
}

// selected returns a bit for each row address that is switched on.
func (r *rowSelect) selected() uint64 {
	rows := r.register
	switch r.kind {
	case hub75.Binary:
		rows = 1 << (r.lines & (1<<bits.Len(uint(r.count-1)) - 1))
	case hub75.OneLow:
		rows = uint64(^r.lines)
	case hub75.ShiftAB:
		rows = r.outputs
	case hub75.SM5266:
		rows = r.register & 0xFF << (r.lines >> 3 * 8)
	}
	return rows & (1<<r.count - 1)
}
