package hub75_test

import (
	"bytes"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"lifepanel/display/hub75"
)

// witness keeps in a shared file which registers were last given OE and a colour.
type witness struct {
	hub75.Nosplit
	state []byte
}

//go:nosplit
func (*witness) Read(uint32) uint32 { return 0 }

//go:nosplit
func (w *witness) Write(writes []hub75.Write) {
	const colours, clk = 0x08000F80, 1 << 17
	for _, write := range writes {
		switch {
		case write.Value == oe:
			w.state[0] = byte(write.Offset)
		case write.Value&colours != 0 && write.Value&clk != 0 || write.Value&colours != 0 && write.Offset == setRegister:
			w.state[1] = byte(write.Offset)
		}
	}
}

func TestCrashLeavesThePanelDark(t *testing.T) {
	if how := os.Getenv("HUB75_CRASH"); how != "" {
		crash(t, how)
	}
	if needShield(t); testing.Short() {
		t.Skip("runs the test binary")
	}
	for how, report := range map[string]string{"panic": "panic: boom", "fatal": "fatal error: sync", "abort": "SIGABRT", "unguarded": "panic: boom"} {
		t.Run(how, func(t *testing.T) {
			t.Parallel()
			file := filepath.Join(t.TempDir(), "pins")
			check(t, os.WriteFile(file, []byte{0, 0}, 0o600))
			child := exec.Command(os.Args[0], "-test.run=^TestCrashLeavesThePanelDark$")
			child.Env = append(os.Environ(), "HUB75_CRASH="+how, "HUB75_PINS="+file, "GOTRACEBACK=single")
			if out, err := child.CombinedOutput(); err == nil || !bytes.Contains(out, []byte(report)) {
				t.Fatalf("the child ended with %v and said:\n%s", err, out)
			}
			state := must(os.ReadFile(file))
			if dark := bytes.Equal(state, []byte{setRegister, clearRegister}); dark != (how != "unguarded") {
				t.Errorf("the last stores to OE and the colours were to registers %x", state)
			}
		})
	}
}

func crash(t *testing.T, how string) {
	file := must(os.OpenFile(os.Getenv("HUB75_PINS"), os.O_RDWR, 0))
	dev := onMemory(t, hub75.Hardware{GPIO: &witness{state: must(unix.Mmap(int(file.Fd()), 0, 2, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED))}})
	if how != "unguarded" {
		check(t, dev.DarkenOnCrash())
	}
	check(t, dev.Draw(dev.Bounds(), white, image.Point{}))
	check(t, dev.SetBrightness(100))
	from := dev.Refreshes()
	await(t, "light", func() bool { return dev.Refreshes() > from+3 })
	go map[string]func(){
		"panic": func() { panic("boom") }, "unguarded": func() { panic("boom") },
		"fatal": new(sync.Mutex).Unlock,
		"abort": func() { _ = unix.Kill(os.Getpid(), unix.SIGABRT) },
	}[how]()
	time.Sleep(time.Minute)
}

func TestCloseEndsTheCrashGuard(t *testing.T) {
	open := func() (pipes int) {
		for _, fd := range must(filepath.Glob("/proc/self/fd/*")) {
			if target, _ := os.Readlink(fd); strings.HasPrefix(target, "pipe:") {
				pipes++
			}
		}
		return pipes
	}
	before := open()
	dev := onMemory(t, hub75.Hardware{})
	check(t, dev.DarkenOnCrash())
	if check(t, dev.Close()); open() != before {
		t.Errorf("%d pipes are open, and %d were", open(), before)
	}
}

func TestTheCrashGuardTakesNoSignal(t *testing.T) {
	if needShield(t); testing.Short() {
		t.Skip("an emulator has signal masks of its own")
	}
	blocking := func() (threads int) {
		for _, file := range must(filepath.Glob("/proc/self/task/*/status")) {
			status, _ := os.ReadFile(file)
			_, mask, _ := strings.Cut(string(status), "SigBlk:\t")
			mask, _, _ = strings.Cut(mask, "\n")
			if bits, _ := strconv.ParseUint(mask, 16, 64); bits>>(unix.SIGABRT-1)&1 != 0 {
				threads++
			}
		}
		return threads
	}
	dev := onMemory(t, hub75.Hardware{})
	await(t, "a scan that blocks SIGABRT", func() bool { return blocking() == 1 })
	check(t, dev.DarkenOnCrash())
	await(t, "a guard that blocks it too", func() bool { return blocking() == 2 })
}
