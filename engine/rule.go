package engine

// Rule says how each generation follows from the last. Get one from [ParseRule],
// [ParseTable], [Presets] or [Life]. Rules are immutable values: two are == exactly
// if their strings are equal, and for rule tables their content too.
type Rule interface {
	// String returns the canonical spelling, which ParseRule reads back. For a
	// rule table it is the name: see [TableText].
	String() string
	// Family returns the kind of automaton.
	Family() Family
	// States returns the number of states that a cell can have, dead included.
	States() int

	// compile prepares the rule for stepping.
	compile() stepper
	// controls returns the parts that an editor can change.
	controls() []control
}

// Life returns Conway's rule, B3/S23.
func Life() Rule {
	return totalistic{counts{birth: 1 << 3, survival: 1<<2 | 1<<3}, moore, 2}
}
