package host

import "golang.org/x/sys/unix"

func kernelIsSynchronised() bool {
	state, err := unix.Adjtimex(new(unix.Timex)) // which with no modes only reads
	return err == nil && state != unix.TIME_ERROR
}

// KernelLog returns the text of dmesg, or nothing if the caller may not read it.
func KernelLog() string {
	log := make([]byte, 1<<20)
	n, err := unix.Klogctl(unix.SYSLOG_ACTION_READ_ALL, log)
	if err != nil {
		return ""
	}
	return string(log[:n])
}

// RefuseHugePages keeps the kernel from rounding each part of this process's small heap up to 2 MB.
func RefuseHugePages() {
	_ = unix.Prctl(unix.PR_SET_THP_DISABLE, 1, 0, 0, 0) // A kernel without them has nothing to switch off.
}
