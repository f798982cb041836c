package doctor

import "lifepanel/internal/hardware/host"

// checkTime says what cannot work while the Pi does not know the time. That is
// only a warning if the config asks for it; the clock can also be chosen in the menu.
func (e *examination) checkTime() {
	const check, unset = "time of day", "It has not been set since the Pi started, so "
	switch {
	case host.TimeIsSet(e.Root):
		e.note(Good, check, "Known, from a clock chip (RTC) or the network.")
	case e.Night.Enabled || e.Schedule != nil || e.UsesClock():
		e.note(Warning, check, unset+"night hours and the schedule are ignored, and the clock does not play, unless you have chosen Set time in the menu. "+
			"Fit a clock chip (RTC), or connect the Pi to a network and:")
		e.cure("sudo timedatectl set-ntp true")
	default:
		e.note(Good, check, unset+"the clock does not play. It needs a network or a clock chip (RTC).")
	}
}
