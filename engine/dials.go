package engine

import "strconv"

// Dial is one part of a rule that an editor can change.
type Dial struct {
	// Group names the column: "S" and then "B", "bits", "growth", or "child" and then
	// "chance". A rule has at most two groups, of at most 32 dials each, and the
	// dials of a group stand together.
	Group string
	// Label names the dial in its group: "3" for a count, "A3" for a count of the
	// first colony, "101" for a neighbourhood, "AB" for a parent and its mate.
	Label string
	// Value is from 0 to Max. A dial whose Max is 1 is a switch.
	Value, Max int
	// Text is the value in words: "on", "off", "C", "75%".
	Text string
}

// maxGroup is the most dials in a group.
const maxGroup = 32

// control is a dial and the way to turn it.
type control struct {
	Dial
	turned func(value int) Rule
}

// Dials returns the parts of a rule that can be edited. Turning one never changes
// which dials there are. Non-totalistic rules have none.
func Dials(r Rule) []Dial {
	var dials []Dial
	for _, c := range r.controls() {
		dials = append(dials, c.Dial)
	}
	return dials
}

// WithDial returns r with the dial at an index of [Dials] set to value, which is
// kept within the dial's range. If there is no such dial, it returns r.
func WithDial(r Rule, index, value int) Rule {
	all := r.controls()
	if index < 0 || index >= len(all) {
		return r
	}
	return all[index].turned(min(max(value, 0), all[index].Max))
}

func newSwitch(group, label string, on bool, turned func(int) Rule) control {
	if on {
		return control{Dial{group, label, 1, 1, "on"}, turned}
	}
	return control{Dial{group, label, 0, 1, "off"}, turned}
}

func (s countSet) with(n, value int) countSet { return s&^(1<<n) | countSet(value&1)<<n }

// half returns the set that a group of dials edits.
func (c *counts) half(group string) *countSet {
	if group == "S" {
		return &c.survival
	}
	return &c.birth
}

// switches returns a switch for each count from first to last in one half of c.
func (c counts) switches(group, prefix string, first, last int, rebuild func(counts) Rule) []control {
	var all []control
	for n := first; n <= last; n++ {
		all = append(all, newSwitch(group, prefix+strconv.Itoa(n), c.half(group).has(n), func(value int) Rule {
			*c.half(group) = c.half(group).with(n, value)
			return rebuild(c)
		}))
	}
	return all
}
