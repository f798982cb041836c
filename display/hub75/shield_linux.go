package hub75

import (
	"runtime"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The Go runtime stops every goroutine for garbage collection, and any that has
// run for 10 ms, but it leaves alone a thread that is in a system call. It has
// promised to keep these three reachable: https://go.dev/issue/67401.

//go:linkname entersyscallblock runtime.entersyscallblock
func entersyscallblock()

//go:linkname exitsyscall runtime.exitsyscall
func exitsyscall()

//go:linkname nanotime runtime.nanotime
func nanotime() int64

// nosplitter marks registers and clocks whose methods keep the rules in scan.go.
type nosplitter interface{ nosplit() }

// shieldable reports whether hw can be used out of the runtime's sight. A nil
// part can. The race detector's hooks cannot.
func shieldable(hw *Hardware) bool {
	for _, block := range []Registers{hw.GPIO, hw.PWM, hw.Clocks} {
		if _, ok := block.(nosplitter); !ok && block != nil {
			return false
		}
	}
	_, ok := hw.Clock.(nosplitter)
	return (ok || hw.Clock == nil) && !raceDetector
}

// shielded runs the scan where neither the runtime nor a signal handler can interrupt it.
func (s *scanner) shielded() bool {
	defer blockSignals()()
	reserve(0)
	return s.runAsSyscall()
}

// blockSignals keeps the goroutine on its thread, and signal handlers off that thread, until undo.
func blockSignals() (undo func()) {
	runtime.LockOSThread()
	var blocked, before unix.Sigset_t
	// Faults cannot be put off, and the real-time signals include the one by which
	// the runtime makes a system call on every thread.
	blocked.Val[0] = (1<<31 - 1) &^ (1<<(unix.SIGSEGV-1) | 1<<(unix.SIGBUS-1) | 1<<(unix.SIGFPE-1) | 1<<(unix.SIGILL-1) |
		1<<(unix.SIGTRAP-1) | 1<<(unix.SIGSYS-1))
	_ = unix.PthreadSigmask(unix.SIG_BLOCK, &blocked, &before) // It fails only for a bad argument.
	return func() {
		_ = unix.PthreadSigmask(unix.SIG_SETMASK, &before, nil)
		runtime.UnlockOSThread()
	}
}

// reserve grows the stack in advance. The linker checks the depth of nosplit
// calls, but cannot follow them through an interface.
//
//go:noinline
func reserve(i int) byte {
	var room [32 << 10]byte
	room[i] = 1
	return room[i/2]
}

//go:nosplit
//go:noinline
func (s *scanner) runAsSyscall() bool {
	entersyscallblock()
	ok := s.run()
	exitsyscall()
	return ok
}

// systemClock is the monotonic clock, used without the scheduler's help.
type systemClock struct{}

func (*systemClock) nosplit() {}

//go:nosplit
func (*systemClock) Now() time.Duration { return time.Duration(nanotime()) }

//go:nosplit
func (*systemClock) Sleep(d time.Duration) {
	span := [2]int{0, int(min(d, time.Second-1))} // a timespec
	// Waking early, for a signal, only starts a row early.
	_, _, _ = syscall.RawSyscall(syscall.SYS_NANOSLEEP, uintptr(unsafe.Pointer(&span)), 0, 0)
}

// runtimeClock is the same clock for code that the runtime must be able to stop.
type runtimeClock struct{}

func (*runtimeClock) Now() time.Duration { return time.Duration(nanotime()) }

func (*runtimeClock) Sleep(d time.Duration) {
	span := unix.NsecToTimespec(int64(d))
	_ = unix.Nanosleep(&span, nil)
}
