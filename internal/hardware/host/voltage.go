package host

import (
	"io/fs"
	"path"
)

// A VoltageAlarm is the file in which the kernel tells of under-voltage, or "" if there is none.
// The firmware's get_throttled would say more, but reading it logs a kernel backtrace.
type VoltageAlarm string

// FindVoltageAlarm looks for the alarm. At boot its driver may come after lifepanel.
func FindVoltageAlarm(root fs.FS) VoltageAlarm {
	files, _ := fs.Glob(root, "sys/class/hwmon/*/in0_lcrit_alarm") // The pattern is valid.
	for _, file := range files {
		if text(root, path.Dir(file)+"/name") == "rpi_volt" {
			return VoltageAlarm(file)
		}
	}
	return ""
}

// Raised reports whether the supply has been too low within the last two seconds.
func (a VoltageAlarm) Raised(root fs.FS) bool { return a != "" && text(root, string(a)) == "1" }
