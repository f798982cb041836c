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
		state, clashed := "Off.", false
		for _, claim := range claims {
			if claim.Function != function.Function {
				continue
			}
			state = "On, but on pins that are not needed."
			var clashes []string
			uses = slices.DeleteFunc(uses, func(u use) bool {
				claimed := slices.Contains(claim.GPIOs, u.gpio)
				if ownBus := claim.Function == host.SPI && !u.control && len(e.Panel.SPIDevices) > 0; claimed && !ownBus {
					clashes = append(clashes, u.String())
				}
				return claimed
			})
			if clashes != nil {
				e.noteClash(function.check, strings.Join(clashes, ", "), claim)
				clashed = true
			}
		}
		if function.always && !clashed {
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

func (e *examination) noteClash(check, pins string, claim host.Claim) {
	if claim.Release == nil {
		e.note(Problem, check, "%s: taken by %s. Use other pins, or remove its overlay from config.txt and reboot. To see the overlays:", pins, claim.Function)
		e.cureByOverlays()
		return
	}
	e.note(Problem, check, "%s: taken by %s. Switch that off:", pins, claim.Function)
	e.cureByChange(*claim.Release)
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
