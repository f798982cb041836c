package input

import "time"

// Levels holds the level of every line: bit n is set when GPIO n is high.
type Levels uint32

// High reports whether the pin is high.
func (l Levels) High(p Pin) bool { return l>>p&1 != 0 }

// With returns the levels with one pin changed.
func (l Levels) With(p Pin, high bool) Levels {
	if high {
		return l | 1<<p
	}
	return l &^ (1 << p)
}

// A Decoder turns the levels of the lines, as they change, into gestures.
// It is not safe for concurrent use.
type Decoder struct {
	config  Config
	emit    func(Gesture)
	pins    []Pin // of buttons, in the same order
	buttons []*button
	knob    *knob // nil without an encoder
}

// NewDecoder returns a decoder whose lines stand at start, and which calls
// emit for each gesture. A button that is down at the start does nothing until
// it has been released and pushed again.
func NewDecoder(c Config, start Levels, emit func(Gesture)) (*Decoder, error) {
	if err := c.Validate(); err != nil {
		return nil, err
	}
	d := &Decoder{config: c, emit: emit}
	for control, pin := range []Pin{Play: c.Play, Step: c.Step, Rule: c.Rule, Pattern: c.Pattern, Knob: c.Knob} {
		if pin != NoPin {
			d.pins = append(d.pins, pin)
			d.buttons = append(d.buttons, newButton(Control(control), Control(control) == Step && !c.NoRepeat, d.closed(start, pin)))
		}
	}
	if c.KnobA != NoPin {
		d.knob = newKnob(c, d.phase(start))
	}
	return d, nil
}

// Set tells the decoder that the lines now stand at levels. Call it once for
// each edge, in order; levels that repeat the last are harmless.
func (d *Decoder) Set(now time.Time, levels Levels) {
	for i, b := range d.buttons {
		b.set(now, d.closed(levels, d.pins[i]), d.emit)
	}
	if d.knob != nil {
		d.knob.set(now, d.phase(levels), d.turned)
	}
	d.Tick(now)
}

// Tick emits the gestures that are due because time has passed.
func (d *Decoder) Tick(now time.Time) {
	for _, b := range d.buttons {
		b.tick(now, d.emit)
	}
	if d.knob != nil {
		d.knob.tick(now, d.turned)
	}
}

func (d *Decoder) turned(g Gesture) {
	for _, b := range d.buttons {
		if b.control == Knob && b.down && !b.jammed {
			g.Pressed, b.spent, b.due = true, true, time.Time{}
		}
	}
	d.emit(g)
}

// Deadline returns when Tick is next needed, or zero if only an edge can
// lead to a gesture.
func (d *Decoder) Deadline() time.Time {
	var first time.Time
	if d.knob != nil {
		first = d.knob.due
	}
	for _, b := range d.buttons {
		first = earlier(first, b.deadline())
	}
	return first
}

func (d *Decoder) closed(levels Levels, p Pin) bool { return levels.High(p) == d.config.ActiveHigh }

func (d *Decoder) phase(levels Levels) phase {
	var p phase
	if !d.closed(levels, d.config.KnobA) {
		p |= contactA
	}
	if !d.closed(levels, d.config.KnobB) {
		p |= contactB
	}
	return p
}

// earlier takes a zero time to mean never.
func earlier(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
