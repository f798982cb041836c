package host

import (
	"fmt"
	"os"
	"sync"

	"golang.org/x/sys/unix"
	"periph.io/x/conn/v3/driver/driverreg"
)

// periph starts the drivers that are linked in, once for the whole process.
// Nothing in this module may import periph's root package or bcm283x: as root
// on a Pi 5 that driver maps ordinary memory in place of the GPIO registers.
var startPeriph = sync.OnceValue(func() error {
	return keepStandardInput(gpioExport, func() error {
		_, err := driverreg.Init()
		return err
	})
})

// Init starts periph's GPIO driver. If the header's chip is missing or closed
// to this user it starts nothing and says why, and a later call may succeed.
// SPI ports (sysfs.NewSPI) and memory maps (pmem) do not need it.
//
// It may be called at any time, but a long-lived program should try it before
// starting goroutines: where one chip has two names, as on Raspberry Pi OS,
// periph closes a descriptor twice, and could hit a file opened in between.
func Init() error {
	if _, err := findHeaderChip(); err != nil {
		return err
	}
	if err := startPeriph(); err != nil {
		return fmt.Errorf("starting periph: %w", err)
	}
	return nil
}

// gpioExport is a file that periph's sysfs driver opens as it starts, and keeps.
// It is written to only for sysfs pins, which nothing here uses.
const gpioExport = "/sys/class/gpio/export"

// displacedStdin is kept from the garbage collector, which would close descriptor 0.
var displacedStdin *os.File

// keepStandardInput undoes the closing of descriptor 0 by start, which periph
// does when it meets one chip under two names. A read already under way is
// not disturbed, since it holds the file and not its number. The next file
// opened gets that number: the one called expendable is made to give it back.
func keepStandardInput(expendable string, start func() error) error {
	if err := occupyStandardInput(); err != nil {
		return err
	}
	saved, err := unix.FcntlInt(0, unix.F_DUPFD_CLOEXEC, 3)
	if err != nil {
		return fmt.Errorf("keeping standard input: %w", err)
	}
	startErr := start()
	// Dup takes the lowest free number, and so cannot displace anything.
	if fd, err := unix.Dup(saved); err == nil && fd != 0 {
		unix.Close(fd)
	}
	var now, before, spare unix.Stat_t
	same := func(a, b *unix.Stat_t) bool { return a.Dev == b.Dev && a.Ino == b.Ino }
	switch {
	case unix.Fstat(0, &now) == nil && unix.Fstat(saved, &before) == nil && same(&now, &before):
	case unix.Stat(expendable, &spare) == nil && same(&now, &spare) && unix.Dup3(saved, 0, 0) == nil:
	default:
		// Another goroutine's file has the number, so standard input takes another.
		displacedStdin, os.Stdin = os.Stdin, os.NewFile(uintptr(saved), "/dev/stdin")
		return startErr
	}
	unix.Close(saved)
	return startErr
}

// occupyStandardInput fills descriptor 0 if it is free. periph takes a line set
// that was given that number for a closed one, and would never release it.
func occupyStandardInput() error {
	fd, err := unix.Open("/dev/null", unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return fmt.Errorf("opening /dev/null: %w", err)
	}
	if fd != 0 {
		unix.Close(fd)
	}
	return nil
}
