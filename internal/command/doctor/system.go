package doctor

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"lifepanel/display"
	"lifepanel/internal/hardware/host"
	"lifepanel/internal/hardware/panels"
)

func (e *examination) checkBoard() {
	const check = "board"
	hasPanel := len(e.Panel.Pins) > 0
	switch {
	case !e.board.IsPi() && (hasPanel || len(e.Input.Used()) > 0):
		e.note(Problem, check, `This is not a Raspberry Pi, so it has no pins for a panel or controls. `+
			`To play in a terminal here, set type = "terminal" under [display], and name no pins under [input].`)
	case !e.board.IsPi():
		e.note(Good, check, "Not a Raspberry Pi, and the config needs none.")
	case e.backend != nil && e.backend.UsesProcessor && e.board.Cores == 1:
		e.note(Warning, check, "%s has one core, which must also scan the panel. If it flickers or is sluggish, "+
			"set planes = 7 under [display].", e.board.Model)
	default:
		e.note(Good, check, "%s (%s)", e.board.Model, e.board.SoC)
	}
	if e.board.IsPi() && e.Display.Type == "" {
		e.note(Warning, "panel", "None is configured, so there is little to check. Choose one:")
		e.cure("sudo lifepanel setup")
	}
}

func (e *examination) checkSPI() {
	const check = "SPI"
	missing := slices.IndexFunc(e.Panel.SPIDevices, func(d panels.SPIDevice) bool { return !e.exists(string(d)) })
	if missing < 0 {
		if len(e.Panel.SPIDevices) > 0 {
			e.note(Good, check, "On: %s is there.", e.Panel.SPIDevices[0])
		}
		return
	}
	device := e.Panel.SPIDevices[missing]
	overlay, isOverlay := strings.CutPrefix(device.Enabler(), "dtoverlay=")
	listedIn, _ := e.boot.Overlay(overlay)
	switch {
	case !isOverlay && host.SPIEnabled(e.Root):
		e.note(Problem, check, "The bus is on, but %s is missing. Another driver has it: remove the dtoverlay line "+
			"of any other SPI device from config.txt, and reboot. To see them:", device)
		e.cure("grep -n ^dtoverlay " + e.boot.Dir + "/config.txt")
	case isOverlay && listedIn != "" || !isOverlay && e.boot.Param("spi"):
		e.note(Problem, check, "config.txt switches it on, but only from the next boot.")
		e.cure("sudo reboot")
	default:
		e.note(Problem, check, "Off: there is no %s. Add %s to config.txt:", device, device.Enabler())
		e.cureAtBoot(e.boot.AddCommand(device.Enabler()))
	}
}

func (e *examination) checkBuffer() {
	const check, parameter = "SPI buffer", "spidev.bufsiz="
	if len(e.Panel.SPIDevices) == 0 {
		return
	}
	short := display.BufferError{Need: e.Panel.SPITransfer, Have: panels.SPIBuffer(e.Root)}
	next := 0
	for word := range strings.FieldsSeq(e.boot.CommandLine) {
		if size, ok := strings.CutPrefix(word, parameter); ok {
			next, _ = strconv.Atoi(size)
		}
	}
	switch {
	case short.Need <= short.Have:
		e.note(Good, check, "Its %d bytes are enough.", short.Have)
	case short.Need <= next:
		e.note(Problem, check, "cmdline.txt makes it big enough, but only from the next boot.")
		e.cure("sudo reboot")
	default:
		e.note(Problem, check, "A frame takes %d bytes and cannot be split, but the buffer holds %d. Add %s to the one line of cmdline.txt:",
			short.Need, short.Have, short.Cure())
		e.cureAtBoot(fmt.Sprintf(`sudo sed -i -E '1s/ *%s[0-9]*//g; 1s/\r?$/ %s/' %s/cmdline.txt`, parameter, short.Cure(), e.boot.Dir))
	}
}

// checkCoreClock matters to WS2812 alone: the SPI clock is divided from the
// core's, and when that drops at idle, zeros stretch into ones.
func (e *examination) checkCoreClock() {
	const check = "core clock"
	if !e.Panel.SteadyClock {
		return
	}
	clock := e.boot.CoreClock(e.board)
	cure := strings.Join(clock.Cure, " and ")
	switch {
	case clock.Busy == "":
		e.note(Good, check, "The SPI clock is steady on this board.")
	case clock.Cure == nil:
		e.note(Good, check, "config.txt holds it at %s MHz. (If that is new, reboot.)", clock.Busy)
	case !e.boot.Found:
		e.note(Warning, check, "%s/config.txt cannot be read. Make sure that it has %s.", e.boot.Dir, cure)
	default:
		e.note(Problem, check, "It moves between %s and %s MHz, which can turn every LED full white, whatever the current limit. Add %s to config.txt:",
			clock.Idle, clock.Busy, cure)
		e.cureAtBoot(e.boot.AddCommand(clock.Cure...))
	}
}

func (e *examination) checkSound() {
	const check = "sound module"
	switch {
	case e.backend == nil:
	case !e.backend.UsesPWM:
		e.note(Good, check, "It does not matter: the PWM block is not used.")
	case host.ModuleLoaded(e.Root, "snd_bcm2835"):
		e.note(Problem, check, "snd_bcm2835 has the PWM block that should time the panel's light, so lines will flash. "+
			"dtparam=audio=off is often not enough. This gives up the built-in sound, but not USB sound:")
		e.cureAtBoot(panels.SoundCure)
	default:
		e.note(Good, check, "snd_bcm2835 is not loaded.")
	}
}

// Bits of the firmware's get_throttled.
const (
	underVoltageNow       = 1 << 0
	underVoltageSinceBoot = 1 << 16
)

func (e *examination) checkVoltage() {
	const check = "voltage"
	var flags uint64
	known := false
	files, _ := fs.Glob(e.Root, "sys/devices/platform/*/*firmware/get_throttled")
	for _, file := range files {
		if value, err := strconv.ParseUint(strings.TrimPrefix(e.read(file), "0x"), 16, 32); err == nil {
			flags, known = flags|value, true
		}
	}
	files, _ = fs.Glob(e.Root, "sys/class/hwmon/*/in0_lcrit_alarm")
	for _, file := range files {
		if e.read(path.Dir(file)+"/name") != "rpi_volt" {
			continue
		}
		if known = true; e.read(file) == "1" {
			flags |= underVoltageNow
		}
	}
	// The kernel's own polling can clear the firmware's memory of a dip, but it logs each one.
	if log := strings.ReplaceAll(e.KernelLog, "Under-", "Under"); strings.Contains(log, "Undervoltage detected") {
		flags |= underVoltageSinceBoot
	}
	supply := "2.5 A"
	switch e.board.SoC {
	case host.BCM2711:
		supply = "3 A"
	case host.BCM2712:
		supply = "5 A"
	}
	advice := "Use a 5.1 V, " + supply + " supply with a short cable, and give the panel a supply of its own. Or dim it:"
	switch {
	case flags&underVoltageNow != 0:
		e.note(Problem, check, "Too low right now, which scrambles panels and can damage the SD card's files. %s", advice)
	case flags&underVoltageSinceBoot != 0:
		e.note(Warning, check, "It has been too low since the Pi started. %s", advice)
	case !known || strings.Contains(e.board.Model, "Zero"):
		e.note(Good, check, "Unknown: this board or kernel does not measure it.")
		return
	default:
		e.note(Good, check, "No under-voltage is on record.")
		return
	}
	e.cure(fmt.Sprintf("lifepanel ctl set display.brightness %d", max(e.Brightness/2, 1)))
}
