package doctor

import (
	"fmt"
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
	if e.Panel.Caution != "" {
		e.note(Warning, "panel", "%s", e.Panel.Caution)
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
	change := host.BootChange{Why: "Switch SPI on, for the panel", Add: []string{device.Enabler()}}
	switch {
	case device.Bus() == 0 && host.SPIEnabled(e.Root):
		e.note(Problem, check, "The bus is on, but %s is missing. Another driver has it: remove the dtoverlay line "+
			"of any other SPI device from config.txt, and reboot. To see them:", device)
		e.cureByOverlays()
	case !host.TakesDTParams(e.Root):
		e.note(Problem, check, "There is no %s, and this system's device tree is not Raspberry Pi's, so %s in config.txt is unlikely to help. %s",
			device, device.Enabler(), needsPiKernel)
		if e.boot.Lacks(change) {
			e.cureByChange(change)
		}
	case e.boot.Lacks(change):
		e.note(Problem, check, "Off: there is no %s. Add %s to config.txt:", device, device.Enabler())
		e.cureByChange(change)
	case e.boot.Predates:
		e.note(Problem, check, "config.txt had %s at this boot, yet there is no %s. %s", device.Enabler(), device, needsPiKernel)
	default:
		e.note(Problem, check, "config.txt switches it on, but only from the next boot.")
		e.cure("sudo reboot")
	}
}

const needsPiKernel = "SPI panels need Raspberry Pi's kernel and device tree, as in Raspberry Pi OS."

func (e *examination) checkBuffer() {
	const check = "SPI buffer"
	if len(e.Panel.SPIDevices) == 0 {
		return
	}
	short := display.BufferError{Need: e.Panel.SPITransfer, Have: panels.SPIBuffer(e.Root)}
	switch next, _ := strconv.Atoi(e.boot.KernelValue("spidev.bufsiz")); {
	case short.Need <= short.Have:
		e.note(Good, check, "Its %d bytes are enough.", short.Have)
	case short.Need <= next:
		e.note(Problem, check, "cmdline.txt makes it big enough, but only from the next boot.")
		e.cure("sudo reboot")
	default:
		e.note(Problem, check, "A frame takes %d bytes and cannot be split, but the buffer holds %d. Add %s to the one line of cmdline.txt:",
			short.Need, short.Have, short.Cure())
		e.cureByChange(host.BootChange{Why: "Make the SPI buffer hold a whole frame", Set: []string{short.Cure()}})
	}
}

// checkKernel looks for a Pi 5 kernel that raises the chip select before the
// last byte is out. Only transfers too long for the controller's FIFO suffer.
func (e *examination) checkKernel() {
	const fifoSize = 64
	if e.board.SoC == host.BCM2712 && e.Panel.ChipSelected && e.Panel.SPITransfer > fifoSize && host.KernelBefore(e.Root, 6, 12, 25) {
		e.note(Warning, "kernel", "On a Pi 5, %s can cut the last byte of an SPI transfer, which spoils the picture. 6.12.25 and later do not:", e.read("proc/sys/kernel/osrelease"))
		e.cureAtBoot(upgrade)
	}
}

// checkCoreClock matters to LEDs that read the length of pulses: the SPI clock is
// divided from the core's, and when that drops at idle, zeros stretch into ones.
func (e *examination) checkCoreClock() {
	const check = "core clock"
	if !e.Panel.SteadyClock {
		return
	}
	now := host.RunningClock(e.Root, e.FirmwareClock)
	next, cure := e.boot.CoreClock(e.board)
	add := "Add " + strings.Join(cure.Add, " and ") + " to config.txt:"
	switch {
	case !e.board.HasMovingSPIClock():
		e.note(Good, check, "The SPI clock is steady on this board.")
	case now.Steady && now.Throttles:
		e.note(Warning, check, "It is held only until the Pi overheats or its supply sags, which can then turn every LED full white. %s", add)
		e.cureByChange(cure)
	case now.Steady && !next.Steady && e.boot.Found && !e.boot.Predates:
		e.note(Warning, check, "It is steady now, but config.txt may not hold it at the next boot. %s", add)
		e.cureByChange(cure)
	case now.Steady:
		e.note(Good, check, "It is held at %d MHz.", now.Busy)
	case !e.boot.Found:
		e.note(Problem, check, "Nothing is sent to the panel: %v. %s/config.txt cannot be read. Make sure that it has %s, and reboot.",
			now.Fault(), e.boot.Dir, strings.Join(cure.Add, " and "))
	case !e.boot.Lacks(cure) || next.Steady && !next.Throttles && !e.boot.Predates:
		e.note(Problem, check, "Nothing is sent to the panel: %v. config.txt holds it still, but only from the next boot.", now.Fault())
		e.cure("sudo reboot")
	default:
		e.note(Problem, check, "Nothing is sent to the panel: %v, whatever the current limit. %s", now.Fault(), add)
		e.cureByChange(cure)
	}
}

func (e *examination) checkSound() {
	const check = "sound module"
	switch {
	case e.backend == nil:
	case !e.backend.UsesPWM:
		e.note(Good, check, "It does not matter: the PWM block is not used.")
	case host.ModuleLoaded(e.Root, host.SoundModule):
		e.note(Problem, check, "snd_bcm2835 has the PWM block that should time the panel's light, so lines will flash. "+
			"dtparam=audio=off is often not enough. This gives up the built-in sound, but not USB sound:")
		e.cureByChange(e.boot.SoundOff())
	default:
		e.note(Good, check, "snd_bcm2835 is not loaded.")
	}
}

const governorFile = "sys/devices/system/cpu/cpufreq/policy0/scaling_governor"

// checkGovernor matters wherever the processor moves the bits, also when the PWM block times the light.
func (e *examination) checkGovernor() {
	const check = "CPU governor"
	switch governor := e.read(governorFile); {
	case e.backend == nil || !e.backend.UsesProcessor || governor == "":
	case governor == "performance":
		e.note(Good, check, "It keeps the processor at one speed.")
	default:
		e.note(Warning, check, "%q changes the processor's speed, which can make the panel flicker or its brightness jump. "+
			`The service selects "performance" as it starts. Without the service, or if another program has changed it since:`, governor)
		e.cure("echo performance | sudo tee /sys/devices/system/cpu/cpufreq/policy*/scaling_governor")
	}
}

func (e *examination) checkVoltage() {
	const check = "voltage"
	alarm := host.FindVoltageAlarm(e.Root)
	supply := "2.5 A"
	switch e.board.SoC {
	case host.BCM2711:
		supply = "3 A"
	case host.BCM2712:
		supply = "5 A"
	}
	advice := "Use a 5.1 V, " + supply + " supply with a short cable, and give the panel a supply of its own. Or dim it:"
	switch {
	case alarm.Raised(e.Root):
		e.note(Problem, check, "Too low right now, which scrambles panels and can damage the SD card's files. %s", advice)
	case strings.Contains(strings.ReplaceAll(e.KernelLog, "Under-", "Under"), "Undervoltage detected"),
		e.Daemon.Status != nil && e.Daemon.Status.UnderVoltages > 0:
		e.note(Warning, check, "It has been too low since the Pi started. %s", advice)
	case alarm == "" || strings.Contains(e.board.Model, "Zero"):
		e.note(Good, check, "Unknown: this board or kernel does not measure it.")
		return
	default:
		e.note(Good, check, "No under-voltage is on record.")
		return
	}
	e.cure(fmt.Sprintf("lifepanel ctl set display.brightness %d", max(e.Brightness/2, 1)))
}
