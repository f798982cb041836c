package engine

// StepCost estimates the work of one [Board.Step] on a busy board, for callers
// that must share out their time. Its unit is what one cell of a Life-like rule
// takes, about three instructions on ARMv6. It may be out by a factor of two or three.
func (b *Board) StepCost() int64 {
	cells := int64(b.width) * int64(b.height)
	if s, ok := b.stepper.(costly); ok {
		return s.cost(&b.layout, cells)
	}
	return cells * int64(b.cellCost)
}

// costly is a stepper whose work depends on more than its family.
type costly interface {
	cost(l *layout, cells int64) int64
}
