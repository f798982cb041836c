package host

import (
	"io/fs"
	"strconv"
	"time"

	"golang.org/x/sys/unix"
)

// TimeIsSet reports whether the time of day can be believed. A Pi without a
// clock chip starts from the moment that it last saved, until it has asked a time server.
func TimeIsSet(root fs.FS) bool { return timeIsSet(root, kernelIsSynchronised) }

func timeIsSet(root fs.FS, kernelIsSynchronised func() bool) bool {
	// A Pi 5 has a clock chip, which without a battery starts in 1970.
	const year2020 = 1577836800
	seconds, _ := strconv.ParseInt(text(root, "sys/class/rtc/rtc0/since_epoch"), 10, 64)
	// chrony and ntpd leave no file to show their success, but they tell the kernel.
	otherClient := exists(root, "run/chrony") || exists(root, "run/ntpd.pid")
	return exists(root, "run/systemd/timesync/synchronized") || seconds > year2020 || otherClient && kernelIsSynchronised() || !Detect(root).IsPi()
}

// BootID returns what tells this start of the system from any other, or "".
func BootID(root fs.FS) string { return text(root, "proc/sys/kernel/random/boot_id") }

// Started returns the moment at which the system's monotonic clock read 0. All processes of one boot agree on it, whatever is done to the time of day.
func Started() time.Time {
	var up unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_MONOTONIC, &up) // That clock always exists.
	return time.Now().Add(-time.Duration(up.Nano()))
}
