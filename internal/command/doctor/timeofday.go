package doctor

import "lifepanel/internal/hardware/host"

// localTime returns the time with its zone, as in "Thu 31 Dec 2026 09:41 (Europe/London)".
func (m Machine) localTime() string {
	return m.Zone.In(m.Now).Format("Mon 2 Jan 2006 15:04") + " (" + m.Zone.Name(m.Now) + ")"
}

// checkTime says what cannot work while the Pi does not know the time. That is
// only a warning if the config asks for it; the clock can also be chosen in the menu.
func (e *examination) checkTime() {
	const check = "time of day"
	if host.TimeIsSet(e.Root) {
		e.note(Good, check, "It is %s. If that is not your zone, choose it with 'sudo timedatectl set-timezone'.", e.localTime())
		return
	}
	offline := "fit a clock chip (RTC) and add its line to config.txt, such as dtoverlay=i2c-rtc,ds3231"
	switch {
	case e.board.SoC == host.BCM2712:
		offline = "plug a battery into the Pi 5's BAT socket, for the clock chip that it has"
	case e.exists("/sys/class/rtc/rtc0"):
		offline = "check the battery of its clock chip (RTC)"
	}
	verdict, lost := Good, "the clock does not play"
	if e.Night.Enabled || e.Schedule != nil || e.UsesClock() {
		verdict, lost = Warning, "night hours and the schedule are ignored, and the clock does not play"
	}
	e.note(verdict, check, "The Pi takes it to be %s, but it has not been set since the Pi started. So %s, unless you have chosen Set time in the menu. "+
		"Connect the Pi to a network. Or %s, and set it once, as the manual's page on the clock says.", e.localTime(), lost, offline)
	if verdict == Warning {
		e.last().Text += " With a network:"
		e.cure("sudo timedatectl set-ntp true")
	}
}
