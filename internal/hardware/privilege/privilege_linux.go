package privilege

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Drop gives up, on every thread and for good, access to physical memory and
// the right to raise a thread's priority. What has been mapped stays mapped,
// and a thread that is real-time stays so.
//
// An ordinary user loses every capability. Root keeps the others, so that it
// can still open the files it could before. Calling Drop again does no harm.
func Drop() error {
	err := revoke(unix.Mkdev(1, 1))
	if err != nil {
		err = fmt.Errorf("cannot close /dev/mem: %w", err)
	}
	return errors.Join(err, dropRights())
}

func dropRights() error {
	if err := unix.Setrlimit(unix.RLIMIT_RTPRIO, &unix.Rlimit{}); err != nil {
		return fmt.Errorf("cannot give up real-time priority: %w", err)
	}
	header := &unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
	var held, kept [2]unix.CapUserData
	if err := unix.Capget(header, &held[0]); err != nil {
		return fmt.Errorf("cannot read capabilities: %w", err)
	}
	if os.Geteuid() == 0 {
		const rights = 1<<unix.CAP_SYS_RAWIO | 1<<unix.CAP_SYS_NICE
		kept = held
		kept[0].Effective &^= rights
		kept[0].Permitted &^= rights
		kept[0].Inheritable &^= rights
	}
	if kept == held {
		return nil
	}
	// Capabilities belong to threads. Ambient ones go with the permitted ones.
	_, _, errno := syscall.AllThreadsSyscall(unix.SYS_CAPSET, uintptr(unsafe.Pointer(header)), uintptr(unsafe.Pointer(&kept[0])), 0)
	if errno != 0 {
		return fmt.Errorf("cannot give up capabilities: %w", errno)
	}
	return nil
}

// revoke puts /dev/null behind every descriptor of a character device. periph
// keeps /dev/mem open for good; closing its descriptor would leave it holding a
// number that the next file is given.
func revoke(device uint64) error {
	open, err := os.ReadDir("/proc/self/fd")
	if err != nil {
		return err
	}
	null, err := os.Open(os.DevNull)
	if err != nil {
		return err
	}
	defer null.Close()
	for _, entry := range open {
		var stat unix.Stat_t
		fd, err := strconv.Atoi(entry.Name())
		if err != nil || unix.Fstat(fd, &stat) != nil || stat.Mode&unix.S_IFMT != unix.S_IFCHR || stat.Rdev != device {
			continue
		}
		if err := unix.Dup3(int(null.Fd()), fd, unix.O_CLOEXEC); err != nil {
			return err
		}
	}
	return nil
}
