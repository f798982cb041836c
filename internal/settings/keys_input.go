package settings

import (
	"fmt"
	"slices"
	"strconv"

	"lifepanel/input"
	"lifepanel/internal/text"
)

// The keys of [input].
const (
	InputPlay       Key = "input.play"
	InputStep       Key = "input.step"
	InputRule       Key = "input.rule"
	InputPattern    Key = "input.pattern"
	InputKnob       Key = "input.knob"
	InputKnobA      Key = "input.knob_a"
	InputKnobB      Key = "input.knob_b"
	InputEncoder    Key = "input.encoder"
	InputReverse    Key = "input.reverse"
	InputActiveHigh Key = "input.active_high"
)

// A wire is a key that names a pin.
type wire struct {
	key           Key
	example, help string
	aliases       []string
	in            func(*input.Pins) *input.Pin
}

var wires = []wire{
	{InputPlay, "5", "The play button.", []string{"pause"}, func(p *input.Pins) *input.Pin { return &p.Play }},
	{InputStep, "6", "The step button.", []string{"next"}, func(p *input.Pins) *input.Pin { return &p.Step }},
	{InputRule, "13", "The rule button.", nil, func(p *input.Pins) *input.Pin { return &p.Rule }},
	{InputPattern, "16", "The pattern button.", nil, func(p *input.Pins) *input.Pin { return &p.Pattern }},
	{InputKnob, "26", "The encoder's push switch (SW).", []string{"sw", "switch", "push"}, func(p *input.Pins) *input.Pin { return &p.Knob }},
	{InputKnobA, "20", "The encoder's contact A (CLK).", []string{"clk", "encoder_a"}, func(p *input.Pins) *input.Pin { return &p.KnobA }},
	{InputKnobB, "21", "The encoder's contact B (DT).", []string{"dt", "encoder_b"}, func(p *input.Pins) *input.Pin { return &p.KnobB }},
}

func init() {
	var rows []spec
	for _, w := range wires {
		rows = append(rows, spec{key: w.key, example: w.example, help: w.help, aliases: w.aliases,
			set:      to(reader[input.Pin]{parsePin, formatPin}, func(s *Settings, v input.Pin) { *w.in(&s.Input.Pins) = v }),
			resolved: func(s *Settings) string { return formatPin(*w.in(&s.Input.Pins)) }})
	}
	addKeys(`BCM numbers or "none"; the defaults depend on the panel`, rows...)
	addKeys("Kinds of switch",
		spec{key: InputEncoder, initial: "full", aliases: []string{"steps", "detent"},
			help: "full, half or quarter: try the next if one step takes two clicks.",
			set:  to(parsed(input.ParseEncoder), func(s *Settings, v input.Encoder) { s.Input.Encoder = v })},
		spec{key: InputReverse, initial: "false", aliases: []string{"invert", "direction"},
			help: "Swap the knob's two directions.",
			set:  to(boolean(), func(s *Settings, v bool) { s.Input.Reverse = v })},
		spec{key: InputActiveHigh, initial: "false", aliases: []string{"active_low", "pull"},
			help: "The switches close to 3.3 V and not to ground.",
			set:  to(boolean(), func(s *Settings, v bool) { s.Input.ActiveHigh = v })},
	)
}

func parsePin(text string) (input.Pin, error) {
	if v, err := readNumber(text, nil); err == nil {
		text = formatNumber(v)
	}
	return input.ParsePin(text)
}

func formatPin(p input.Pin) string {
	if p == input.NoPin {
		return p.String()
	}
	return strconv.Itoa(int(p))
}

// checkInput gives the controls that were not named the panel's default pins,
// and refuses a pin with two uses.
func (r *resolution) checkInput() {
	pins := &r.settings.Input.Pins
	// Leaving out one of the encoder's contacts leaves out the encoder.
	noEncoder := r.has(InputKnobA) && pins.KnobA == input.NoPin || r.has(InputKnobB) && pins.KnobB == input.NoPin
	for _, w := range wires {
		isContact := w.key == InputKnobA || w.key == InputKnobB
		if !r.has(w.key) && !r.broken[inputTable] && (!isContact || !noEncoder) {
			*w.in(pins) = *w.in(&r.settings.Panel.DefaultInput)
		}
	}
	for i, w := range wires {
		pin := *w.in(pins)
		if pin == input.NoPin {
			continue
		}
		if signal := r.settings.Panel.Signal(pin); signal != "" {
			r.conflict(fmt.Sprintf("%v is taken by the display (%s, as %s); %s", pin, r.settings.Display.Type, signal, r.freePins()), w.key, DisplayType)
		}
		if (input.Config{Pins: input.Pins{Play: pin}, ActiveHigh: r.settings.Input.ActiveHigh}).Validate() != nil {
			r.conflict(fmt.Sprintf("%v is pulled up on the board, so with input.active_high it is always pressed; %s", pin, r.freePins()), w.key, InputActiveHigh)
		}
		for _, other := range wires[:i] {
			if *other.in(pins) == pin {
				r.reportClash(w, other)
			}
		}
	}
	if (pins.KnobA == input.NoPin) != (pins.KnobB == input.NoPin) && !r.broken[inputTable] && !r.broken[displayTable] {
		r.conflict(`the encoder has two contacts; give both input.knob_a and input.knob_b a pin, or both "none"`, InputKnobA, InputKnobB)
	}
}

func (r *resolution) reportClash(w, other wire) {
	if !r.has(w.key) {
		w, other = other, w
	}
	pin := *w.in(&r.settings.Input.Pins)
	var message string
	switch a, given := r.given[other.key]; {
	case !given:
		message = fmt.Sprintf(`%v is the default pin of %s; set that to another pin or "none", or %s`, pin, other.key, r.freePins())
	case a.line > 0:
		message = fmt.Sprintf("%v is taken by %s (line %d); %s", pin, other.key, a.line, r.freePins())
	default:
		message = fmt.Sprintf("%v is taken by %s; %s", pin, other.key, r.freePins())
	}
	r.conflict(message, w.key, other.key)
}

// sparePins have no second job on a stock system, unlike those of I2C, SPI and the serial port.
var sparePins = []input.Pin{5, 6, 12, 13, 16, 17, 19, 20, 21, 22, 23, 24, 25, 26, 27}

func (r *resolution) freePins() string {
	var free []string
	for _, pin := range sparePins {
		if r.settings.Panel.Signal(pin) == "" && !slices.Contains(r.settings.Input.Used(), pin) && len(free) < 3 {
			free = append(free, formatPin(pin))
		}
	}
	if free == nil {
		return `use another pin or "none"`
	}
	return "use a free pin, such as " + text.List(free)
}
