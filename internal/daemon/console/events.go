package console

import (
	"image"
	"unicode"

	"github.com/gdamore/tcell/v2"

	"lifepanel/input"
	"lifepanel/internal/app/ui"
	"lifepanel/internal/daemon/control"
)

// EventKind says what the user asked for.
type EventKind uint8

// The kinds of event.
const (
	Gesture    EventKind = iota // a key or the wheel, standing for a control
	Command                     // a key or the mouse, asking for something that is no gesture
	PaintStart                  // a mouse button went down on an LED
	PaintMove                   // and was dragged onto another; none is skipped
	Quit
)

// An Event is one thing the user did.
type Event struct {
	Kind    EventKind
	Gesture input.Gesture
	Request control.Request // of a Command
	At      image.Point     // the LED painted
	// Vertical marks a turn that came from Up, Down or the wheel. Up is
	// clockwise, which suits a value but is the wrong way round for a list.
	Vertical bool
}

// keyHelp is in order of need, since a small window shows only the start.
var keyHelp = []string{
	"Q quit", "Space play", "N step", "U rule", "P pattern", "R random", "C clear", "Enter menu", "L playlist",
	"Arrows speed or select", "Esc back", "E edit rule", "O off", "Mouse draws",
	"B step back", "Z undo", "+ - brightness", "W A S D pan", "< > zoom", "F follow", "[ ] previous, next", "* favourite", "X never again",
}

var commandKeys = map[rune]control.Request{
	'b': {Op: control.OpStep, Generations: -1},
	'w': {Op: control.OpView, By: image.Pt(0, -1)}, 'a': {Op: control.OpView, By: image.Pt(-1, 0)},
	's': {Op: control.OpView, By: image.Pt(0, 1)}, 'd': {Op: control.OpView, By: image.Pt(1, 0)},
	'<': {Op: control.OpView, Number: -1}, ',': {Op: control.OpView, Number: -1},
	'>': {Op: control.OpView, Number: 1}, '.': {Op: control.OpView, Number: 1},
}

func init() {
	for _, action := range ui.Actions() {
		if action.Key != 0 {
			commandKeys[action.Key] = control.Request{Op: control.OpAct, Name: string(action.Name)}
		}
	}
}

var keyNames = map[tcell.Key]string{
	tcell.KeyEnter: "enter", tcell.KeyLF: "enter", tcell.KeyCtrlJ: "enter",
	tcell.KeyEscape: "esc", tcell.KeyBackspace: "esc", tcell.KeyDEL: "esc",
	tcell.KeyUp: "up", tcell.KeyDown: "down", tcell.KeyLeft: "left", tcell.KeyRight: "right",
}

func (c *Console) handle(event tcell.Event) []Event {
	if c.suspended() {
		return nil
	}
	switch e := event.(type) {
	case *tcell.EventError:
		return []Event{{Kind: Quit}}
	case *tcell.EventResize:
		c.redraw()
	case *tcell.EventPaste:
		c.pasting = e.Start()
	case *tcell.EventKey:
		if !c.pasting { // Text pasted by mistake must not clear the board.
			return c.key(e)
		}
	case *tcell.EventMouse:
		return c.mouse(e)
	}
	return nil
}

func (c *Console) key(e *tcell.EventKey) []Event {
	switch e.Key() {
	case tcell.KeyCtrlC:
		return []Event{{Kind: Quit}}
	case tcell.KeyCtrlZ:
		c.suspend()
		c.job.stop()
		return nil
	case tcell.KeyCtrlL:
		c.redraw()
		return nil
	}
	// A key typed quickly after Esc arrives as that key with Alt.
	var events []Event
	if e.Modifiers()&tcell.ModAlt != 0 {
		events = gestureOf("esc")
	}
	if e.Key() != tcell.KeyRune {
		return append(events, gestureOf(keyNames[e.Key()])...)
	}
	switch unicode.ToLower(e.Rune()) {
	case 'q':
		return append(events, Event{Kind: Quit})
	case '+', '=':
		return append(events, pressedTurn(1))
	case '-', '_':
		return append(events, pressedTurn(-1))
	}
	if request, ok := commandKeys[unicode.ToLower(e.Rune())]; ok {
		request.Key = true
		return append(events, Event{Kind: Command, Request: request})
	}
	return append(events, gestureOf(string(e.Rune()))...)
}

func pressedTurn(steps int) Event {
	return Event{Kind: Gesture, Gesture: input.Gesture{Kind: input.Turn, Control: input.Knob, Steps: steps, Pressed: true}}
}

func gestureOf(key string) []Event {
	if gesture, ok := input.KeyGesture(key); ok {
		return []Event{{Kind: Gesture, Gesture: gesture, Vertical: key == "up" || key == "down"}}
	}
	return nil
}

func (c *Console) mouse(e *tcell.EventMouse) []Event {
	dragging := c.dragging
	c.dragging = nil
	switch buttons, zooms := e.Buttons(), e.Modifiers()&tcell.ModCtrl != 0; {
	case zooms && buttons&tcell.WheelUp != 0:
		return []Event{{Kind: Command, Request: commandKeys['>']}}
	case zooms && buttons&tcell.WheelDown != 0:
		return []Event{{Kind: Command, Request: commandKeys['<']}}
	case buttons&tcell.ButtonMiddle != 0 && c.panel != nil:
		leds := c.panel.LEDs(e.Position())
		if leds.Empty() {
			return nil
		}
		if c.dragging = &leds.Min; dragging == nil || *dragging == leds.Min {
			return nil
		}
		return []Event{{Kind: Command, Request: control.Request{Op: control.OpDrag, By: leds.Min.Sub(*dragging)}}}
	case buttons&tcell.WheelUp != 0:
		return gestureOf("up")
	case buttons&tcell.WheelDown != 0:
		return gestureOf("down")
	case buttons&(tcell.ButtonPrimary|tcell.ButtonSecondary) == 0 || c.panel == nil:
		c.brush = brush{}
		return nil
	}
	leds := c.panel.LEDs(e.Position())
	if leds.Empty() {
		c.brush.onPanel = false
		return nil
	}
	// Where a character is two LEDs, the right button reaches the lower.
	if e.Buttons()&tcell.ButtonPrimary == 0 {
		return c.brush.moveTo(leds.Max.Sub(image.Pt(1, 1)))
	}
	return c.brush.moveTo(leds.Min)
}

// A brush follows one stroke of the mouse.
type brush struct {
	down, onPanel bool
	at            image.Point
}

// moveTo fills in the LEDs that a quick drag jumps over.
func (b *brush) moveTo(to image.Point) (events []Event) {
	switch way := to.Sub(b.at); {
	case !b.down:
		events = []Event{{Kind: PaintStart, At: to}}
	case !b.onPanel:
		events = []Event{{Kind: PaintMove, At: to}}
	default:
		steps := max(way.X, -way.X, way.Y, -way.Y)
		for i := 1; i <= steps; i++ {
			sum := b.at.Mul(steps - i).Add(to.Mul(i)).Add(image.Pt(steps/2, steps/2))
			events = append(events, Event{Kind: PaintMove, At: sum.Div(steps)})
		}
	}
	*b = brush{down: true, onPanel: true, at: to}
	return events
}
