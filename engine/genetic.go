package engine

import (
	"fmt"
	"strconv"
	"strings"
)

const (
	sexes = 3
	// sexLetters spells the states of a Genetic cell; x is a gap, or no child.
	sexLetters = "xABC"
	// pairings counts the ways to choose a parent and a mate. The first, two
	// gaps, never has a child.
	pairings   = len(sexLetters) * len(sexLetters)
	sure       = 100 // percent
	chanceStep = 5   // percent, for a notch of the editor
)

// genetic breeds each row from the one before. It and virus are named after ZX Spectrum
// programs of 1995, of which only an outline is known, so their rules are lifepanel's own.
//
// Every two neighbouring places are a pair, which can have two children, one
// below each. The table gives the child born below a parent for each mate, and
// its chance to survive. A gap can stand for either, so that lone parents may
// breed and gaps may close. Each place is in two pairs, so it can get two
// children; if both survive, a coin decides which stays.
type genetic struct {
	table [pairings]offspring // by parent, then mate
}

// offspring holds the chance to perish, so that the zero value is no child.
type offspring struct {
	child State
	risk  uint8 // percent
}

func pairingName(i int) string {
	parent, mate := i/len(sexLetters), i%len(sexLetters)
	return sexLetters[parent:parent+1] + sexLetters[mate:mate+1]
}

func parseGenetic(text string) (Rule, error) {
	head, tail, _ := strings.Cut(strings.ToLower(text), "/")
	if head != "genetic" {
		return nil, ErrUnknownRule
	}
	var r genetic
	var given [pairings]bool
	for entry := range strings.FieldsFuncSeq(tail, func(r rune) bool { return r == '/' }) {
		i, o, ok := parseOffspring(entry)
		switch {
		case !ok:
			return nil, fmt.Errorf("%q is not an entry such as AB-C90: a parent, a mate, their child (each A, B, C, or x for none) and its chance from 0 to 100", entry)
		case i == 0:
			return nil, fmt.Errorf("two gaps have no child: leave out %q", entry)
		case given[i]:
			return nil, fmt.Errorf("the pair %s is given twice: keep one", pairingName(i))
		}
		r.table[i], given[i] = o, true
	}
	return r, nil
}

func parseOffspring(entry string) (pairing int, o offspring, ok bool) {
	if len(entry) < len("ab-c") || entry[2] != '-' {
		return 0, o, false
	}
	letters := strings.ToLower(sexLetters)
	parent, mate, child := strings.IndexByte(letters, entry[0]), strings.IndexByte(letters, entry[1]), strings.IndexByte(letters, entry[3])
	chance := uint64(sure)
	if len(entry) > 4 {
		var err error
		if chance, err = strconv.ParseUint(strings.TrimSuffix(entry[4:], "%"), 10, 8); err != nil {
			return 0, o, false
		}
	}
	return parent*len(letters) + mate, offspring{State(child), uint8(sure - chance)}, min(parent, mate, child) >= 0 && chance <= sure
}

func (r genetic) String() string {
	var entries []string
	for i, o := range r.table {
		if o == (offspring{}) {
			continue
		}
		entry := pairingName(i) + "-" + sexLetters[o.child:o.child+1]
		if o.risk > 0 {
			entry += strconv.Itoa(sure - int(o.risk))
		}
		entries = append(entries, entry)
	}
	if len(entries) == 0 {
		return "genetic/AA-x" // the bare name is the preset
	}
	return "genetic/" + strings.Join(entries, "/")
}

func (genetic) Family() Family     { return Genetic }
func (genetic) States() int        { return 1 + sexes }
func (r genetic) compile() stepper { return &r }

func (r *genetic) step(b *Board) {
	scroll(b)
	left, parent := newest(b, -1), newest(b, 0)
	for x := range b.width {
		right := newest(b, x+1)
		child, rival := r.breed(parent, left, &b.luck), r.breed(parent, right, &b.luck)
		if rival != 0 && rival != child && (child == 0 || b.luck.below(2) == 1) {
			child = rival
		}
		b.setNumber(b.next, 0, 2, x, b.height-1, uint(child))
		left, parent = parent, right
	}
}

// breed returns the surviving child of a pair, or 0. It draws on luck only when
// the outcome is in doubt, so a board can recur only where no chance is left.
func (r *genetic) breed(parent, mate uint, luck *random) State {
	o := r.table[parent*uint(len(sexLetters))+mate]
	if o.child == 0 || o.risk == sure || o.risk > 0 && luck.below(sure) < int(o.risk) {
		return 0
	}
	return o.child
}

func (r genetic) controls() []control {
	var children, chances []control
	for i := 1; i < pairings; i++ {
		o := &r.table[i]
		child, chance := [...]string{"none", "A", "B", "C"}[o.child], sure-int(o.risk)
		children = append(children, control{Dial{"child", pairingName(i), int(o.child), sexes, child}, func(value int) Rule {
			o.child = State(value)
			return r
		}})
		chances = append(chances, control{Dial{"chance", pairingName(i), chance / chanceStep, sure / chanceStep, fmt.Sprintf("%d%%", chance)}, func(value int) Rule {
			o.risk = uint8(sure - value*chanceStep)
			return r
		}})
	}
	return append(children, chances...)
}
