package hub75_test

import (
	"image"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"lifepanel/display/hub75"
	"lifepanel/internal/testenv/reference"
)

const (
	setRegister, clearRegister = 0x1C, 0x28
	oe                         = 1 << 18
)

func await(tb testing.TB, what string, done func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatal("waited in vain for " + what)
		}
	}
}

// runAsSyscall reports whether the runtime takes a scan loop for a system call.
func runAsSyscall() bool {
	stacks := make([]byte, 1<<20)
	return slices.ContainsFunc(strings.Split(string(stacks[:runtime.Stack(stacks, true)]), "\n\n"), func(stack string) bool {
		return strings.Contains(stack, "[syscall") && strings.Contains(stack, ".runAsSyscall(")
	})
}

func needShield(tb testing.TB) {
	if hub75.RaceDetector {
		tb.Skip("the race detector cannot follow the scan out of the runtime's sight")
	}
}

// meter counts the pulses during which the scan thread was put to sleep. Being
// pushed aside by the kernel is not the runtime's doing, and does not count.
type meter struct {
	hub75.Nosplit
	usage             unix.Rusage
	sleeps            int64
	pulses, stretched uint32
}

//go:nosplit
func (m *meter) Read(uint32) uint32 { return 0 }

//go:nosplit
func (m *meter) Write(writes []hub75.Write) {
	for _, w := range writes {
		if w.Value != oe {
			continue
		}
		_, _, _ = syscall.RawSyscall(syscall.SYS_GETRUSAGE, unix.RUSAGE_THREAD, uintptr(unsafe.Pointer(&m.usage)), 0)
		sleeps := int64(m.usage.Nvcsw) //nolint:unconvert // It has 32 bits on ARMv6.
		if w.Offset == clearRegister {
			m.pulses++
		} else if m.sleeps != 0 && sleeps != m.sleeps {
			m.stretched++
		}
		if m.sleeps = 0; w.Offset == clearRegister {
			m.sleeps = sleeps
		}
	}
}

// exposed is the meter as ordinary Go, so the scan gets no shield.
type exposed struct{ meter *meter }

func (exposed) Read(uint32) uint32 { return 0 }

func (e exposed) Write(writes []hub75.Write) {
	for i := range writes {
		e.write(writes[i : i+1])
	}
}

//go:noinline
func (e exposed) write(one []hub75.Write) { e.meter.Write(one) }

var garbage atomic.Pointer[[]*int]

// underGC scans until enough is enough, while garbage is made and collected without a pause.
func underGC(tb testing.TB, registers hub75.Registers, enough func(refreshes uint64) bool) (collections uint32) {
	defer debug.SetGCPercent(debug.SetGCPercent(10))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	var done atomic.Bool
	var collector sync.WaitGroup
	collector.Go(func() {
		for !done.Load() {
			heap := make([]*int, 1000)
			for i := range heap {
				heap[i] = new(int)
			}
			garbage.Store(&heap)
			runtime.GC()
			collections++
		}
	})
	dev := must(hub75.New(hub75.Hardware{Board: hub75.Pi3, GPIO: registers}, hub75.Opts{Width: 16, Height: 16, Refresh: 1000}))
	check(tb, dev.Draw(dev.Bounds(), white, image.Point{}))
	check(tb, dev.SetBrightness(100))
	await(tb, "the refreshes", func() bool { return enough(dev.Refreshes()) })
	check(tb, dev.Close())
	done.Store(true)
	collector.Wait()
	return collections
}

func TestRuntimeNeverStretchesARow(t *testing.T) {
	if needShield(t); testing.Short() {
		t.Skip("an emulator's own locks put threads to sleep")
	}
	refreshes := uint64(reference.Scale(0, 200, 2000))
	shielded, control := &meter{}, &meter{}
	underGC(t, shielded, func(n uint64) bool { return n >= refreshes })
	if shielded.stretched != 0 || shielded.pulses < uint32(refreshes) {
		t.Errorf("%d of %d pulses were stretched", shielded.stretched, shielded.pulses)
	}
	// Without the shield the same count rises, or this waits in vain.
	underGC(t, exposed{control}, func(uint64) bool { return atomic.LoadUint32(&control.stretched) > 0 })
}

// BenchmarkStretchedRows scans under constant garbage collection. A row counts as stretched if the
// thread was put to sleep while OE was low, by the kernel's count of voluntary context switches.
// The control is the same loop as ordinary Go.
func BenchmarkStretchedRows(b *testing.B) {
	needShield(b)
	for _, name := range []string{"shielded", "control"} {
		b.Run(name, func(b *testing.B) {
			m := &meter{}
			registers := map[string]hub75.Registers{"shielded": m, "control": exposed{m}}[name]
			var collections uint32
			for b.Loop() {
				*m = meter{}
				collections = underGC(b, registers, func(n uint64) bool { return n >= 10_000 })
			}
			b.ReportMetric(float64(m.stretched), "stretched/10000-refreshes")
			b.ReportMetric(float64(collections), "collections")
		})
	}
}

func onMemory(tb testing.TB, hw hub75.Hardware) *hub75.Dev {
	hw.Board = hub75.Pi3
	if hw.GPIO == nil {
		hw.GPIO = &hub75.Memory{Words: make([]uint32, 1024)}
	}
	dev := must(hub75.New(hw, small))
	tb.Cleanup(func() { check(tb, dev.Close()) })
	return dev
}

func TestRealMemoryIsShieldedAndAllocatesNothing(t *testing.T) {
	needShield(t)
	dev := onMemory(t, hub75.Hardware{})
	check(t, dev.SetBrightness(1))
	await(t, "the scan to leave the runtime's sight", runAsSyscall)
	if n := testing.AllocsPerRun(5, func() {
		_ = dev.Draw(dev.Bounds(), white, image.Point{})
		for from := dev.Refreshes(); dev.Refreshes() < from+2; {
			time.Sleep(time.Millisecond)
		}
	}); n != 0 {
		t.Errorf("%v allocations to draw and refresh", n)
	}
}

// threadOf notes which thread makes the stores.
type threadOf struct{ id atomic.Int32 }

func (*threadOf) Read(uint32) uint32    { return 0 }
func (o *threadOf) Write([]hub75.Write) { o.id.Store(int32(unix.Gettid())) }

func TestThreadServesOnePanelAfterAnother(t *testing.T) {
	thread := hub75.NewThread()
	defer thread.Close()
	var ids []int
	for range 2 {
		registers := &threadOf{}
		check(t, onMemory(t, hub75.Hardware{GPIO: registers, Thread: thread}).Close())
		ids = append(ids, int(registers.id.Load()))
	}
	if ids[0] != ids[1] || ids[0] == os.Getpid() {
		t.Fatalf("scanned on threads %v of process %d", ids, os.Getpid())
	}
	if attr, err := unix.SchedGetAttr(ids[0], 0); err == nil && (attr.Policy == unix.SCHED_FIFO) != (thread.RealTime() == nil) {
		t.Errorf("the policy is %d, and RealTime says %v", attr.Policy, thread.RealTime())
	}
}

// BenchmarkDark reports the share of a core that the whole process takes while its panel is dark.
func BenchmarkDark(b *testing.B) {
	onMemory(b, hub75.Hardware{})
	used := func() time.Duration {
		var usage unix.Rusage
		check(b, unix.Getrusage(unix.RUSAGE_SELF, &usage))
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	before := used()
	for b.Loop() {
		time.Sleep(2 * time.Second)
	}
	b.ReportMetric(100*float64(used()-before)/float64(b.Elapsed()), "%core")
}
