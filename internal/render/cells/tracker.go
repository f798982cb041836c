package cells

import (
	"lifepanel/engine"
	"lifepanel/internal/render/palette"
)

// tracker follows a board from generation to generation, and keeps what the
// board does not: the tone of each live cell. It works once a generation, so it
// leaves everything to do with colours and time to the fader.
type tracker struct {
	shape
	wraps  bool
	coding coding
	// history is set when rows are generations that scroll upwards.
	history    bool
	generation uint32
	run        uint32 // counts runs, so that each gets other colours

	live, before plane
	// touched has the cells that have lived or changed tone since the fader last looked.
	touched plane
	tone    []uint8
	states  engine.Grid // only for byState
	polarity
}

func (t *tracker) resize(s shape) {
	*t = tracker{
		shape: s, run: t.run, tone: make([]uint8, s.paddedCells()), live: s.newPlane(), before: s.newPlane(), touched: s.newPlane(),
		polarity: polarity{raw: s.newPlane(), inverted: make([]bool, s.height), cells: s.width * s.height},
	}
}

// attach makes the tracker fit b's rule and edges, and reports whether tones start afresh.
func (t *tracker) attach(b *engine.Board, scheme palette.Scheme) (fresh bool) {
	t.setRule(b.Rule())
	t.wraps, t.history = b.Config().Edges == engine.Wrap, t.rule.Family().Scrolls()
	return t.recode(scheme)
}

// recode reports whether scheme gives tones another meaning.
func (t *tracker) recode(scheme palette.Scheme) bool {
	old := t.coding
	t.coding = codingOf(t.rule, scheme)
	return t.coding != old
}

// read takes in b's cells, which are one generation on if stepped, else edited.
func (t *tracker) read(b *engine.Board, stepped bool) {
	t.live, t.before = t.before, t.live
	t.shape.read(t.live, b)
	t.generation = uint32(b.Generation())
	if stepped {
		t.choose(t.live, t.history)
	}
	t.flip(t.shape, t.live)

	switch {
	case t.coding == byState:
		b.ReadGrid(&t.states)
		for y := range t.height {
			tone := t.tone[t.index(0, y):][:t.width]
			for x, state := range t.states.Row(y)[:t.width] {
				tone[x] = uint8(state)
			}
		}
		for i, live := range t.live {
			t.touched[i] |= live
		}
	case t.coding == byAge && stepped:
		t.age()
	default:
		for i, live := range t.live {
			t.setNewborn(i, live&^t.before[i], stepped)
		}
	}
}

// restart gives every live cell the tone of a first generation.
func (t *tracker) restart() {
	for i, live := range t.live {
		t.setNewborn(i, live, false)
	}
}

func (t *tracker) age() {
	before, touched := t.before[:len(t.live)], t.touched[:len(t.live)]
	for i, live := range t.live {
		if live == 0 {
			continue
		}
		tone, changed := wordOf(t.tone, i), live&^before[i]
		for born := changed; born != 0; born &= born - 1 {
			tone[lowest(born)] = 0
		}
		for kept := live & before[i]; kept != 0; kept &= kept - 1 {
			if bit := lowest(kept); tone[bit] < oldest {
				tone[bit]++
				changed |= 1 << bit
			}
		}
		touched[i] |= changed
	}
}

// setNewborn sets the tones of the given newborn cells of one word.
func (t *tracker) setNewborn(word int, born uint32, hasParents bool) {
	if born == 0 {
		return
	}
	t.touched[word] |= born
	tone, left, y := wordOf(t.tone, word), word%t.words*wordCells, word/t.words
	for ; born != 0; born &= born - 1 {
		bit := lowest(born)
		x := left + int(bit)
		switch t.coding {
		case byAge:
			tone[bit] = 0
		case byRow:
			tone[bit] = uint8((t.height - 1 - y) * 255 / max(t.height-1, 1))
		case byBirth:
			tone[bit] = uint8((x+y)*200/(t.width+t.height)) + uint8(t.generation/2+t.run*77)
		case byParents:
			if hasParents {
				tone[bit] = t.inherit(x, y)
			} else {
				tone[bit] = t.firstHue(x, y)
			}
		}
	}
}
