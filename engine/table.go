package engine

import (
	"encoding/base64"
	"fmt"
	"math/bits"
	"strings"
)

// table gives the next state of a cell for each arrangement of the nine places.
type table [arrangements]uint8

// tabulated is a non-totalistic rule, with or without dying states.
type tabulated struct {
	table  table
	states int
}

// fromTable returns the rule with the given table in its simplest form, so that
// a rule has one spelling and takes the fastest kernel however it was written.
func fromTable(t *table, states int) Rule {
	for _, hood := range []neighbourhood{moore, orthogonal, diagonal, hexagonal} {
		if c, ok := t.counts(hood); ok {
			return totalistic{c, hood, states}
		}
	}
	return tabulated{*t, states}
}

// counts returns the table as a rule that counts a neighbourhood, if it is one.
func (t *table) counts(hood neighbourhood) (counts, bool) {
	var seen [2][2]countSet // by the cell's state, then its next
	for a, next := range t {
		seen[a/centre&1][next] |= 1 << bits.OnesCount(uint(a&hood.members()))
	}
	return counts{birth: seen[0][1], survival: seen[1][1]}, seen[0][0]&seen[0][1]|seen[1][0]&seen[1][1] == 0
}

func (r tabulated) String() string {
	if text, ok := r.table.hensel(); ok {
		return text + statesSuffix("/C", r.states)
	}
	return r.table.mapNotation() + statesSuffix("/", r.states)
}

func (r tabulated) Family() Family {
	if r.states > 2 {
		return Generations
	}
	return NonTotalistic
}

func (r tabulated) States() int       { return r.states }
func (tabulated) controls() []control { return nil }
func (r tabulated) compile() stepper  { return &planar{kernel: &r.table} }

// column makes a table a kernel. It looks cells up one by one, but only between
// the first and the last that have anything near them.
func (t *table) column(dst []word, s *strip, _ []tally) {
	const keep = arrangements - 1 - northEast - east - southEast
	mask, empty := s.mask(), spread(uint(t[0]))
	nw, n, ne := s.row(0)
	w, c, e := s.row(1)
	for y := range dst {
		sw, below, se := s.row(y + 2)
		next := empty
		if busy := (nw | n | ne | w | c | e | sw | below | se) & mask; busy != 0 {
			first, end := uint(bits.TrailingZeros(busy))%wordBits, uint(bits.Len(busy))
			a := (nw>>first&1<<1|n>>first&1)<<6 | (w>>first&1<<1|c>>first&1)<<3 | sw>>first&1<<1 | below>>first&1
			up, level, down := ne>>first, e>>first, se>>first
			for bit, left := word(1)<<first, end-first; left > 0; bit, left = bit<<1, left-1 {
				a = a<<1&keep | up&1<<6 | level&1<<3 | down&1
				next ^= (spread(uint(t[a])) ^ empty) & bit
				up, level, down = up>>1, level>>1, down>>1
			}
		}
		dst[y] = next & mask
		nw, n, ne, w, c, e = w, c, e, sw, below, se
	}
}

// mapHoods are the neighbourhoods that MAP notation has, smallest first.
func mapHoods() []neighbourhood { return []neighbourhood{orthogonal, hexagonal, moore} }

// mapBytes returns the size of a MAP table for a neighbourhood.
func mapBytes(hood neighbourhood) int { return 2 << hood.size() / 8 }

// mapIndex returns the place of an arrangement in a MAP table: its bits, without
// those that lie outside the neighbourhood.
func mapIndex(arrangement int, hood neighbourhood) int {
	index := 0
	for place := northWest; place > 0; place >>= 1 {
		if (hood.members()|centre)&place != 0 {
			index = index<<1 | arrangement/place&1
		}
	}
	return index
}

func unpackMap(data []byte, hood neighbourhood) *table {
	var t table
	for a := range t {
		i := mapIndex(a, hood)
		t[a] = data[i/8] >> (7 - i%8) & 1
	}
	return &t
}

// mapNotation spells the table for the smallest neighbourhood that holds it.
func (t *table) mapNotation() string {
	var data []byte
	for _, hood := range mapHoods() {
		data = make([]byte, mapBytes(hood))
		for a, next := range t {
			i := mapIndex(a, hood)
			data[i/8] |= next << (7 - i%8)
		}
		if *unpackMap(data, hood) == *t {
			break
		}
	}
	return "MAP" + base64.RawStdEncoding.EncodeToString(data)
}

// parseMap reads Golly's MAP notation. A slash is also a base64 digit, so only the
// length tells where the table ends and a number of states begins.
func parseMap(text string) (Rule, error) {
	if !strings.HasPrefix(text, "MAP") && (len(text) < len("MAPAAAAAA") || !strings.EqualFold(text[:3], "map")) {
		return nil, ErrUnknownRule
	}
	text = text[3:]
	for _, hood := range mapHoods() {
		length := base64.RawStdEncoding.EncodedLen(mapBytes(hood))
		if len(text) < length || len(text) > length+len("==/C256") {
			continue
		}
		data, err := base64.RawStdEncoding.DecodeString(text[:length])
		if err != nil {
			return nil, fmt.Errorf("a MAP table has only letters, digits, + and /: %w", err)
		}
		states := 2
		if rest := strings.TrimPrefix(text[length:], "=="); rest != "" {
			number, ok := strings.CutPrefix(rest, "/")
			if !ok {
				break
			}
			if states, err = parseStates(strings.ToLower(number)); err != nil {
				return nil, err
			}
		}
		return fromTable(unpackMap(data, hood), states), nil
	}
	return nil, fmt.Errorf("MAP is followed by %d characters: it needs 86 (eight neighbours), 22 (hexagonal) or 6 (orthogonal)", len(text))
}
