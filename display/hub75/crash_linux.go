package hub75

import (
	"fmt"
	"os"
	"runtime/debug"
	"sync/atomic"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// DarkenOnCrash makes an unrecovered panic in any goroutine, a fatal runtime
// error, SIGQUIT or SIGABRT wait until the panel is dark before it ends the
// process. It takes over [debug.SetCrashOutput] until Close.
func (d *Dev) DarkenOnCrash() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.closed || d.guarded != nil || raceDetector {
		return nil
	}
	// The runtime copies its crash report to this pipe in many small writes. The
	// pipe holds one, so the first gives the alarm and the second waits for it.
	var pipe [2]int
	if err := unix.Pipe2(pipe[:], unix.O_DIRECT|unix.O_CLOEXEC); err != nil {
		return fmt.Errorf("hub75: cannot watch for crashes: %w", err)
	}
	report := os.NewFile(uintptr(pipe[1]), "crash report")
	defer report.Close()
	guarded, watching := make(chan struct{}), new(uint32)
	// This covers a refresh in progress, and the ones that PIO has queued.
	grace := min((pioBuffers+3)*d.scan.Period+2*darkPoll, time.Second)
	go func() {
		defer close(guarded)
		defer blockSignals()() // A SIGABRT handled on this thread would wait for the guard for ever.
		guard(int32(pipe[0]), watching, &d.scan.stop, grace)
	}()
	// A crash before the guard is out of the runtime's reach would wait for ever.
	for atomic.LoadUint32(watching) == 0 {
		time.Sleep(100 * time.Microsecond)
	}
	_, err := unix.FcntlInt(uintptr(pipe[1]), unix.F_SETPIPE_SZ, 1)
	if err == nil {
		err = debug.SetCrashOutput(report, debug.CrashOptions{})
	}
	if err != nil {
		return fmt.Errorf("hub75: cannot watch for crashes: %w", err)
	}
	d.guarded = guarded
	return nil
}

// unguard closes the pipe, which ends the guard.
func (d *Dev) unguard() {
	if d.guarded != nil && debug.SetCrashOutput(nil, debug.CrashOptions{}) == nil {
		<-d.guarded
	}
}

// guard waits for a crash report, then stops the scan and lets the report go on.
// A crashing runtime freezes every goroutine that it can see.
//
//go:nosplit
//go:noinline
func guard(pipe int32, watching, stop *uint32, grace time.Duration) {
	entersyscallblock()
	atomic.StoreUint32(watching, 1)
	poll := unix.PollFd{Fd: pipe, Events: unix.POLLIN}
	for errno := syscall.EINTR; errno == syscall.EINTR; {
		_, _, errno = syscall.RawSyscall6(syscall.SYS_PPOLL, uintptr(unsafe.Pointer(&poll)), 1, 0, 0, 0, 0)
	}
	if poll.Revents&unix.POLLIN != 0 {
		atomic.StoreUint32(stop, 1)
		var clock systemClock
		for until := clock.Now() + grace; clock.Now() < until; {
			clock.Sleep(darkPoll)
		}
	}
	_, _, _ = syscall.RawSyscall(syscall.SYS_CLOSE, uintptr(pipe), 0, 0)
	exitsyscall()
}
