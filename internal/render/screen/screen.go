// Package screen describes, as plain data, what the panel shows over the board.
// The state machine fills these in and package render draws them.
package screen

import (
	"image"
	"strings"
	"time"

	"lifepanel/engine"
)

// Screen is one of the types in this package. Nil shows the board alone.
type Screen interface{ screen() }

// Text is a label and its value. A small panel may show only the value, or
// only the label where there is no value. What does not fit scrolls.
type Text struct {
	Label, Value string
	// Short stands for Value where that would scroll; it may be empty.
	Short string
}

// Hint says what the controls do on a screen. The panel shows one phrase at a time.
type Hint []Phrase

// Phrase names a control and what it does. Control may be empty.
type Phrase struct{ Control, Action string }

// String returns the hint on one line, such as "Turn: move  Push: choose".
func (h Hint) String() string {
	phrases := make([]string, len(h))
	for i, p := range h {
		phrases[i] = strings.TrimPrefix(p.Control+": "+p.Action, ": ")
	}
	return strings.Join(phrases, "  ")
}

// Gauge is a position on a scale, drawn as a bar. A Max of 0 draws none.
type Gauge struct{ Value, Max int }

// Gauges are thin bars along the edges of the panel.
type Gauges struct {
	Bottom, Top Gauge
	// Apart keeps the row next to each dark, to set it off from the board.
	Apart bool
}

// Gauged is another screen, or the board alone, with gauges that leave it undimmed.
type Gauged struct {
	Screen Screen
	Gauges
}

// Toast tells for a moment what changed or happened, over a dimmed board.
type Toast struct {
	Text
	// Notice is set for news that the owner did not ask for. Its label is never left out.
	Notice bool
	Icon   Icon
	Gauge  Gauge
	// Hint goes under the text, or on a small panel after it. A step or a mark leaves no room for one.
	Hint  Hint
	Since time.Time // when the text appeared; scrolling starts from here
	// Mark is a part of the board to point out, in cells, and stays undimmed.
	// It may run past the right and bottom edges, where it wraps.
	Mark image.Rectangle
}

// Stats shows generation and population.
type Stats struct {
	Generation int64
	Population int
	History    []int // recent populations, oldest first
	Hint       Hint
	Since      time.Time
}

// Item is a row of a menu.
type Item struct {
	Text
	Icon Icon
}

// Menu is a list with one item selected.
type Menu struct {
	Title    string
	Items    []Item
	Selected int
	// Named is set when Title names what is on show. A panel with no room for titles shows it on the first row.
	Named bool
	// Preview is set when the board behind shows the selected item and must stay in view.
	Preview bool
	Hint    Hint
	Since   time.Time // when the selection last moved
}

// Adjust is one setting being changed, with the board behind showing its effect.
type Adjust struct {
	Text
	Gauge Gauge
	Hint  Hint
	Since time.Time
}

// Axis is the direction in which turning moves the drawing cursor.
type Axis uint8

// The axes.
const (
	Across Axis = iota
	Down
)

// Canvas is the board being drawn on.
type Canvas struct {
	Cursor image.Point // in cells
	Axis   Axis
	// Stamp is the pattern held at the cursor by its top left corner, or nil for the pen.
	Stamp  *engine.Grid
	Hint   Hint
	Opened time.Time // when drawing began; the hint gives way to the board soon after
	Since  time.Time // when the cursor last moved; it blinks from here
}

// PanControl is what turning changes on the Pan screen.
type PanControl uint8

// The controls.
const (
	PanAcross PanControl = iota
	PanDown
	PanZoom
)

// Pan is the view being moved by hand. The renderer adds the window's place and the zoom.
type Pan struct {
	Control PanControl
	Hint    Hint
	Opened  time.Time // the hint shows once from here
	Since   time.Time // when the view or the control last changed
}

// Column is one list of an Editor.
type Column struct {
	Title   string // "S", "B"
	Entries []Entry
}

// Entry is one part of a rule: a switch when Gauge.Max is 1, else a choice among several.
type Entry struct {
	Text  // Label is "3" for a neighbour count, "101" for a neighbourhood, "A+B" for parents
	Gauge Gauge
}

// Editor is the rule editor, with the board running behind. It has one or two
// columns, of up to 32 entries each.
type Editor struct {
	Rule        string // the rule as it stands
	Columns     []Column
	Column, Row int
	// Done is set when the selection is on the way out, past the last entry.
	Done  bool
	Hint  Hint
	Since time.Time
}

func (*Toast) screen()  {}
func (*Gauged) screen() {}
func (*Stats) screen()  {}
func (*Menu) screen()   {}
func (*Adjust) screen() {}
func (*Canvas) screen() {}
func (*Editor) screen() {}
func (*Pan) screen()    {}
