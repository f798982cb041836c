package host

import "golang.org/x/sys/unix"

func kernelIsSynchronised() bool {
	state, err := unix.Adjtimex(new(unix.Timex)) // which with no modes only reads
	return err == nil && state != unix.TIME_ERROR
}
