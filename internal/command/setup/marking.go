package setup

import (
	"context"
	"slices"
	"strings"
)

const checkHUB75 = "Check its 5 V supply, that the ribbon is in the INPUT socket, and the answer about the wiring."

// markings has what can be told from the print on a HUB75 panel's chips. The
// LED drivers come first, since they decide whether the panel can work.
var markings = []struct {
	names   string
	driver  bool
	meaning string
}{
	{"ICN2053 ICN2055 ICN2153 ICN1065 MBI5153 FM6353 FM6363 FM6373 SM16169 SM16269 SM16380 DP3264 DP3265 DP3364", true,
		"That chip makes its own PWM and speaks another protocol, so this panel cannot work with lifepanel, whatever the settings. " +
			"Your wiring may well be right. Panels with FM6126A, FM6127, FM6124 or ICN2038S chips are of the right kind."},
	{"FM6126 FM6127 FM6124 ICN2038", true, "That chip is of the right kind, and I have tried its settings, so the fault is elsewhere. " + checkHUB75},
	{"SM5368 DP32020 RT5958", false, `That one switches the rows, and takes row_address = "abc-step", which I have tried.`},
	{"SM5266", false, `That one switches the rows, and takes row_address = "sm5266".`},
	{"HC245", false, "That one is the input buffer. It may ignore the Pi's 3.3 V, so plain wires need a level shifter."},
	{"HCT245 HC138", false, "That one only passes signals on."},
}

// askMarking explains a HUB75 panel that stays dark whatever is tried.
func (s *session) askMarking(ctx context.Context) error {
	if err := s.testPanel.close(); err != nil { // The owner is about to handle the panel.
		return err
	}
	s.say("The panel stays dark with every kind of driver chip that I know.")
	for {
		s.say("On its back are many chips of one kind, most with 24 legs. What is printed on those? Press Enter if you cannot read it.")
		marking, err := ask(ctx, s, "", func(line string) (string, error) { return line, nil })
		if err != nil {
			return err
		}
		meaning, driver := readMarking(marking)
		if driver {
			return mismatch(meaning)
		}
		s.say("%s", meaning)
	}
}

// readMarking takes what it does not know for an LED driver.
func readMarking(marking string) (meaning string, driver bool) {
	// One maker prints both ICN and ICND.
	marking = strings.ReplaceAll(strings.NewReplacer(" ", "", "-", "").Replace(strings.ToUpper(marking)), "ICND", "ICN")
	for _, m := range markings {
		if slices.ContainsFunc(strings.Fields(m.names), func(name string) bool { return strings.Contains(marking, name) }) {
			return m.meaning, m.driver
		}
	}
	return "Then I cannot tell whether it can work. " + checkHUB75 + " A chip whose data sheet speaks of built-in PWM or memory cannot be driven.", true
}
