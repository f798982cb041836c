package cells

import (
	"image"

	"lifepanel/engine"
	"lifepanel/internal/render/palette"
)

// tracker follows a board from generation to generation, and keeps what the
// board does not: the tone of each live cell. It works once a generation, so it
// leaves everything to do with colours and time to the fader.
type tracker struct {
	shape
	// span is the board's size, or the panel's where that is less. Colours that go by place vary over it.
	span   image.Point
	wraps  bool
	coding coding
	// history is set when rows are generations that scroll upwards.
	history    bool
	levels     bool // the states are engine.LevelStates
	generation int64
	run        uint32 // counts runs, so that each gets other colours

	live, before plane
	// touched has the cells that have lived or changed tone since the window last looked.
	touched plane
	// settled has the cells that have reached the oldest age, and need no more work.
	settled plane
	tone    []uint8 // unused for byState and byRow
	states  states  // only for byState
	polarity
}

func (t *tracker) resize(s shape, panel image.Point) {
	*t = tracker{
		shape: s, span: image.Pt(min(s.width, panel.X), min(s.height, panel.Y)), run: t.run, tone: make([]uint8, s.paddedCells()),
		live: s.newPlane(), before: s.newPlane(), touched: s.newPlane(), settled: s.newPlane(),
		polarity: polarity{raw: s.newPlane(), inverted: make([]bool, s.height), area: s.cells()},
	}
}

// toneRow returns the tones of the cells of row y.
func (t *tracker) toneRow(y int) []uint8 {
	if t.coding == byState {
		return t.states.row(y)
	}
	return t.tone[t.index(0, y):][:t.width]
}

// attach makes the tracker fit b's rule and edges, and reports whether tones start afresh.
func (t *tracker) attach(b *engine.Board, scheme palette.Scheme) (fresh bool) {
	t.setRule(b.Rule())
	t.wraps, t.history = b.Config().Edges == engine.Wrap, t.rule.Family().Scrolls()
	t.levels = t.rule.Family().StateKind() == engine.LevelStates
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
	jump := b.Generation() - t.generation
	t.generation = b.Generation()
	switch {
	case stepped:
		t.choose(t.live, t.history)
	case jump != 0:
		t.jumpTo(t.generation, t.live, t.history)
	}
	t.flip(t.shape, t.live)

	switch {
	case t.coding == byState:
		t.states.read(b)
		for i, live := range t.live {
			t.touched[i] |= live
		}
	case t.coding == byAge && stepped:
		t.age()
	case t.coding == byParents && stepped:
		t.inherit()
	default:
		for i, live := range t.live {
			t.setNewborn(i, live&^t.before[i])
		}
		if t.coding == byAge && jump < 0 {
			t.rewind(-jump)
		}
	}
}

// rewind takes some generations off the age of each cell. That is exact for a
// cell that lived through them, unless its age had stopped being counted.
func (t *tracker) rewind(generations int64) {
	clear(t.settled)
	back, most := uint8(min(generations, oldest)), uint8(min(max(t.generation, 0), oldest))
	for i, live := range t.live {
		t.touched[i] |= live
		for tone := wordOf(t.tone, i); live != 0; live &= live - 1 {
			age := &tone[lowest(live)]
			if *age < oldest {
				*age -= min(*age, back)
			}
			*age = min(*age, most)
		}
	}
}

// restart gives every live cell the tone of a first generation.
func (t *tracker) restart() {
	for i, live := range t.live {
		t.setNewborn(i, live)
	}
}

func (t *tracker) age() {
	before, touched, settled := t.before[:len(t.live)], t.touched[:len(t.live)], t.settled[:len(t.live)]
	for i, live := range t.live {
		if live == 0 {
			continue
		}
		tone, kept := wordOf(t.tone, i), live&before[i]
		done := settled[i] & kept
		for born := live &^ kept; born != 0; born &= born - 1 {
			tone[lowest(born)] = 0
		}
		for kept &^= done; kept != 0; kept &= kept - 1 {
			if bit := lowest(kept); tone[bit] < oldest {
				tone[bit]++
			} else {
				done |= 1 << bit
			}
		}
		settled[i] = done
		touched[i] |= live &^ done
	}
}

// setNewborn sets the tones of cells of one word that are new, and have no parents to take after.
func (t *tracker) setNewborn(word int, born uint32) {
	if born == 0 {
		return
	}
	t.touched[word] |= born
	t.settled[word] &^= born
	if t.coding == byRow || t.coding == byState {
		return
	}
	y := word / t.words
	tone, left := wordOf(t.tone, word), (word-y*t.words)*wordCells
	for ; born != 0; born &= born - 1 {
		bit := lowest(born)
		x := left + int(bit)
		switch t.coding {
		case byAge:
			tone[bit] = 0
		case byBirth:
			tone[bit] = uint8((x+y)*200/(t.span.X+t.span.Y)) + uint8(uint32(t.generation)/2+t.run*77)
		case byParents:
			tone[bit] = t.firstHue(x, y)
		}
	}
}
