package engine

import (
	"math/bits"
	"strings"
)

// GollyNotation spells a rule so that Golly 3.3 reads it, for
// the header of a pattern file. [ParseRule] reads it back as the same rule.
//
// It differs from the rule's String for Generations rules, which that Golly knows
// only as survival/birth/states, and for the diagonal neighbourhood, which needs
// Hensel's letters. A rule that Golly does not have keeps its String.
func GollyNotation(r Rule) string {
	text := r.String()
	if t, ok := r.(totalistic); ok && t.hood == diagonal {
		// A rule that ignores its neighbours would read back with another neighbourhood.
		if spelled := t.table(); fromTable(spelled, t.states) == r {
			text = tabulated{*spelled, t.states}.String()
		}
	}
	if parts := strings.Split(text, "/"); len(parts) == 3 && text[0] == 'B' {
		return parts[1][1:] + "/" + parts[0][1:] + "/" + parts[2][1:]
	}
	return text
}

func (r totalistic) table() *table {
	var t table
	for a := range t {
		set := r.birth
		if a&centre != 0 {
			set = r.survival
		}
		t[a] = uint8(set >> bits.OnesCount(uint(a&r.hood.members())) & 1)
	}
	return &t
}
