// Package wiring draws the Raspberry Pi's header, with what goes where.
package wiring

import (
	"fmt"
	"slices"
	"strings"

	"lifepanel/input"
	"lifepanel/internal/hardware/host"
	"lifepanel/internal/hardware/panelconfig"
	"lifepanel/internal/text"
)

// Positions on the header that feed the panel and the controls.
const (
	panelPower    = 2
	panelGround   = 6
	controlPower  = 17
	controlGround = 39
)

// labelWidth leaves room for two columns of labels in 80 characters.
const labelWidth = 24

// A label is what a position on the header is used for.
type label struct {
	text  string
	wired bool // the owner has to connect something
}

// Diagram returns the header and notes on connecting the panel and controls, as lines of at most 80 characters.
func Diagram(display panelconfig.Config, panel panelconfig.Info, controls input.Config) string {
	guide := panel.Guide
	labels := labelPanel(panel.Pins, guide)
	labelControls(labels, controls, guide.Buttons)

	var b strings.Builder
	if len(panel.Pins) == 0 {
		b.WriteString(text.Wrap("", "No LED panel is configured. To see the wiring for one, name it: lifepanel wiring --type max7219"))
	} else {
		fmt.Fprintf(&b, "Wiring for %s, %dx%d\n", display.Type, panel.Width, panel.Height)
	}
	b.WriteString("\nSeen from above, with the SD card at the top and the header on the right.\n" +
		"Pin 1 has a square solder pad. * marks a wire. Switch everything off first.\n\n")
	for position := 1; position < host.HeaderPins; position += 2 {
		left, right := labels[position], labels[position+1]
		line := fmt.Sprintf("%*s %6s %2d %s %s %-2d %-6s %s", labelWidth, left.text, host.HeaderName(position), position,
			left.mark(), right.mark(), position+1, host.HeaderName(position+1), right.text)
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	if guide.Socket != "" {
		b.WriteString("\n" + guide.Socket)
	}
	for _, note := range slices.Concat(guide.Notes, controlNotes(controls, guide.Buttons)) {
		b.WriteString("\n" + text.Wrap("", note))
	}
	return b.String()
}

func (l label) mark() string {
	if l.wired {
		return "*"
	}
	return "."
}

func labelPanel(pins []panelconfig.PinUse, guide panelconfig.Guide) map[int]label {
	labels := map[int]label{}
	for _, use := range pins {
		l := label{"panel " + use.Signal, true}
		switch {
		case use.Reserved:
			l = label{text: "(keep free)"}
		case guide.HAT:
			l = label{text: "(HAT: " + use.Signal + ")"}
		}
		labels[host.HeaderPosition(use.GPIO)] = l
	}
	if len(pins) > 0 && !guide.HAT {
		labels[panelGround] = label{"panel GND", true}
	}
	if guide.FedByPi {
		labels[panelPower] = label{"panel VCC", true}
	}
	return labels
}

var controlLabels = map[string]string{"knob": "knob switch (SW)", "knob_a": "knob A (CLK)", "knob_b": "knob B (DT)"}

func labelControls(labels map[int]label, controls input.Config, builtIn map[input.Pin]string) {
	for _, wire := range controls.Wires() {
		if wire.Pin == input.NoPin {
			continue
		}
		position := host.HeaderPosition(int(wire.Pin))
		if button, ok := builtIn[wire.Pin]; ok {
			labels[position] = label{text: fmt.Sprintf("(button %s: %s)", button, wire.Name)}
			continue
		}
		text, ok := controlLabels[wire.Name]
		if !ok {
			text = wire.Name + " button"
		}
		labels[position] = label{text, true}
		if controls.ActiveHigh {
			labels[controlPower] = label{"controls, common", true}
		} else {
			labels[controlGround] = label{"controls, common", true}
		}
	}
	if controls.KnobA != input.NoPin && !controls.ActiveHigh {
		labels[controlPower] = label{"knob +, if it has one", true}
	}
}

func controlNotes(controls input.Config, builtIn map[input.Pin]string) (notes []string) {
	if !slices.ContainsFunc(controls.Used(), func(p input.Pin) bool { return builtIn[p] == "" }) {
		return nil
	}
	common := fmt.Sprintf("ground (pin %d, or any GND)", controlGround)
	if controls.ActiveHigh {
		common = fmt.Sprintf("3.3 V (pin %d), never 5 V", controlPower)
	}
	notes = append(notes, "Each button goes between its pin and "+common+". No resistors are needed, and any control may be left out.")
	if controls.KnobA != input.NoPin {
		note := "The knob's middle leg is common too."
		if !controls.ActiveHigh {
			note += " On a module such as the KY-040 that is GND, and + goes to 3.3 V, never 5 V."
		}
		notes = append(notes, note)
	}
	return notes
}
