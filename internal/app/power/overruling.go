package power

// Overruling returns a function that puts back what the owner has overruled at this moment, for Undo.
func (p *Power) Overruling() (restore func()) {
	was := p.overruled
	return func() { p.overruled = was }
}
