package doctor

import (
	"errors"
	"io/fs"
	"math"

	"lifepanel/internal/hardware/drm"
	"lifepanel/internal/hardware/host"
	"lifepanel/internal/hardware/panels"
)

// packagedOverlay is where the package puts the compiled overlay.
const packagedOverlay = "/usr/share/lifepanel/" + host.DPIOverlay + ".dtbo"

// checkDPI is for a HUB75 panel that the display output refreshes.
func (e *examination) checkDPI() {
	if e.backend == nil || !e.backend.UsesDPI {
		return
	}
	mode, err := panels.DPIMode(e.Display, e.board.SoC)
	if err != nil {
		e.note(Problem, "DPI mode", "%v", err)
		return
	}
	faults := errors.Join(host.DPIFaults(e.Root)...)
	switch {
	case errors.Is(faults, host.ErrDPIKernel):
		e.note(Problem, "DPI overlay", `The panel stays dark: %v. Upgrade to that, or remove timing = "dpi" from the config.`, faults)
	case errors.Is(faults, host.ErrDPITaken):
		e.note(Problem, "DPI overlay", "The panel stays dark: %v. Remove its dtoverlay line from config.txt, and reboot. To see them:", faults)
		e.cureByOverlays()
	default:
		e.checkOverlay(!errors.Is(faults, host.ErrDPIOverlay))
		e.checkConsole(!errors.Is(faults, host.ErrDPIConsole))
	}
	if faults == nil && e.InspectDPI != nil {
		e.checkCard(e.InspectDPI(), mode)
	}
}

func (e *examination) checkOverlay(loaded bool) {
	const check, driver = "DPI overlay", "vc4-kms-v3d"
	change := host.BootChange{Why: "Switch the display output on, for the panel"}
	for _, older := range e.boot.Overlays("vc4-fkms-v3d", "cma-") { // a driver that cannot run beside it
		change.Drop = append(change.Drop, older.Lines...)
	}
	for _, overlay := range []string{driver, host.DPIOverlay} {
		if file, _ := e.boot.Overlay(overlay); file == "" {
			change.Add = append(change.Add, "dtoverlay="+overlay)
		}
	}
	target := e.boot.OverlayPrefix + host.DPIOverlay + ".dtbo"
	packaged, _ := fs.ReadFile(e.Root, packagedOverlay[1:])
	if installed, _ := fs.ReadFile(e.Root, target[1:]); packaged != nil && string(packaged) != string(installed) {
		change.Files = map[string]string{target: string(packaged)}
	}
	verdict, state := Problem, "It is not loaded, so the panel stays dark"
	if loaded {
		verdict, state = Warning, "It is loaded"
	}
	switch lacking := change.Files != nil || e.boot.Lacks(change); {
	case packaged == nil && !e.exists(target):
		e.note(verdict, check, "%s, and %s is missing. The Debian package has it. Or, in lifepanel's source:", state, target)
		e.cureAtBoot("sudo dtc -I dts -O dtb -o " + target + " systemd/" + host.DPIOverlay + ".dts")
	case lacking:
		e.note(verdict, check, "%s. The boot files lack %s.dtbo, its newest version, or its lines in config.txt:", state, host.DPIOverlay)
		e.cureAtBoot("sudo lifepanel doctor --fix")
		e.last().Change = &change
	case loaded:
		e.note(Good, check, "It is loaded, and takes no pins.")
	default:
		e.note(Problem, check, "%s. config.txt loads it, but only from the next boot.", state)
		e.cure("sudo reboot")
	}
}

func (e *examination) checkConsole(off bool) {
	const check = "console"
	change := host.ConsoleOff()
	switch {
	case !off:
		e.note(Problem, check, "The panel stays dark: %v. %s in cmdline.txt does that, and ends the text console on HDMI too:", host.ErrDPIConsole, change.Set[0])
	case e.boot.Lacks(change):
		e.note(Warning, check, "It is off the display output now, but cmdline.txt lacks %s for the next boot:", change.Set[0])
	default:
		e.note(Good, check, "It is kept off the display output.")
		return
	}
	e.cureByChange(change)
}

func (e *examination) checkCard(card drm.Status, want drm.Mode) {
	const check = "display card"
	switch {
	case errors.Is(card.Err, fs.ErrPermission):
		e.note(Warning, check, "It cannot be checked: %v. The service has the group video for it. Try:", card.Err)
		e.cure("sudo lifepanel doctor")
	case errors.Is(card.Err, drm.ErrHeld):
		e.note(Problem, check, "The panel stays dark: %v. To start without a desktop:", card.Err)
		e.cureAtBoot("sudo systemctl set-default multi-user.target")
	case errors.Is(card.Err, drm.ErrSwitchedOff):
		e.note(Problem, check, "The panel stays dark: %v. Take any video=DPI-1 out of cmdline.txt:", card.Err)
		e.cureAtBoot(`sudo sed -i -E '1s/ *video=DPI\S*//g' ` + e.boot.CommandLineFile)
	case card.Err != nil:
		e.note(Problem, check, "The panel stays dark: %v. The kernel may say why:", card.Err)
		e.cure("sudo dmesg | grep -iE 'vc4|dpi|panel'")
	case card.Console:
		e.note(Problem, check, `The panel stays dark: this kernel has put its console on %s in spite of cmdline.txt. Remove timing = "dpi" from the config.`, card.Path)
	default:
		e.note(Good, check, "%s has the DPI output, and no desktop holds it.", card.Path)
		e.checkMode(card, want)
	}
}

func (e *examination) checkMode(card drm.Status, want drm.Mode) {
	const check = "DPI mode"
	switch {
	case card.Mode == drm.Mode{}:
		e.note(Good, check, "It will be %v. Run doctor while lifepanel runs, to have the real rate measured.", want)
	case card.Mode != want:
		e.note(Warning, check, "It is %v, but this config needs %v. Is lifepanel running with another?", card.Mode, want)
		e.cure("lifepanel ctl status")
	case card.Refresh == 0:
		e.note(Warning, check, "It is %v, but the card counts no frames, so the real rate is unknown.", want)
	case math.Abs(card.Refresh/want.Refresh()-1) > 0.01:
		e.note(Problem, check, "It should be %v, but %.1f Hz is measured: the kernel has chosen another clock. Try slowdown = 1 under [display].", want, card.Refresh)
	default:
		e.note(Good, check, "It is %v, and %.1f Hz is measured.", want, card.Refresh)
	}
}
