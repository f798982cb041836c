package doctor

import (
	"fmt"
	"slices"
	"strings"

	"lifepanel/input"
	"lifepanel/internal/hardware/host"
)

// A use is a pin that the config has a job for.
type use struct {
	gpio    int
	job     string
	control bool
}

func (u use) String() string { return fmt.Sprintf("GPIO%d (%s)", u.gpio, u.job) }

func (e *examination) uses() (uses []use) {
	for _, pin := range e.Panel.Pins {
		uses = append(uses, use{pin.GPIO, "panel " + pin.Signal, false})
	}
	for _, wire := range e.Input.Wires() {
		if wire.Pin != input.NoPin {
			uses = append(uses, use{int(wire.Pin), "input." + wire.Name, true})
		}
	}
	return uses
}

// checkPins looks for clashes with the system. Those inside the config are refused when it is read.
func (e *examination) checkPins() {
	uses := e.uses()
	if len(uses) == 0 {
		return
	}
	claims := host.Claims(e.Root)
	before := len(Only(e.findingList, Problem))
	for _, function := range []struct {
		host.Function
		check  string
		always bool // is worth a line even when all is well
	}{
		{host.OneWire, "1-Wire", true}, {host.Serial, "serial console", true}, {host.SPI, "pins", false}, {host.I2C, "pins", false}, {host.I2S, "pins", false},
	} {
		at := slices.IndexFunc(claims, func(c host.Claim) bool { return c.Function == function.Function })
		state, clashes := "Off.", []string(nil)
		if at >= 0 {
			state = "On, but on pins that are not needed."
			uses = slices.DeleteFunc(uses, func(u use) bool {
				claimed := slices.Contains(claims[at].GPIOs, u.gpio)
				if ownBus := function.Function == host.SPI && !u.control && len(e.Panel.SPIDevices) > 0; claimed && !ownBus {
					clashes = append(clashes, u.String())
				}
				return claimed
			})
		}
		switch {
		case clashes != nil && claims[at].Release == nil:
			e.note(Problem, function.check, "%s: taken by %s. Use other pins, or remove its overlay from config.txt and reboot. To see the overlays:",
				strings.Join(clashes, ", "), function.Function)
			e.cureByOverlays()
		case clashes != nil:
			e.note(Problem, function.check, "%s: taken by %s. Switch that off:", strings.Join(clashes, ", "), function.Function)
			e.cureByChange(*claims[at].Release)
		case function.always:
			e.note(Good, function.check, "%s", state)
		}
	}
	for _, u := range uses {
		e.checkOwner(u)
	}
	if len(Only(e.findingList, Problem)) == before {
		e.note(Good, "pins", "No clash between the panel, the controls and the system.")
	}
}

func (e *examination) checkOwner(u use) {
	owner, busy := e.PinOwners[input.Pin(u.gpio)]
	// The kernel holds the pins of the panel's own bus, and names only the chip selects.
	ownBus := !u.control && len(e.Panel.SPIDevices) > 0 && (owner == host.Kernel || strings.HasPrefix(owner, "spi"))
	if !busy || ownBus || strings.HasPrefix(owner, "lifepanel") {
		return
	}
	// A program signs a line as NAME@PID and an overlay as NAME@PIN, so the process must also have the name.
	if name, pid, _ := strings.Cut(owner, "@"); name != "" && e.read("proc/"+pid+"/comm") == name {
		e.note(Problem, "pins", "%s: held by the program %s. Stop it, and see that it does not start again:", u, name)
		e.cure("sudo kill " + pid)
		return
	}
	e.note(Problem, "pins", "%s: held by %q. Use another pin, or stop that program, or remove the overlay from config.txt and reboot. To see the overlays:", u, owner)
	e.cureByOverlays()
}
