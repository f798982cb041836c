//go:build rig

package guest

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"
)

// A Register is an offset into the GPIO block of a Pi.
type Register uint32

// The registers for GPIO 0 to 31.
const (
	FunctionSelect Register = 0x00 // the first of six, with three bits for each of ten pins
	Set            Register = 0x1c
	Clear          Register = 0x28
	level          Register = 0x34
)

// A Store is one write to a GPIO register. It has no time: the emulator's means nothing.
type Store struct {
	Register Register
	Value    uint32
}

// Pins is the state of GPIO 0 to 31, a bit for each.
type Pins struct{ High, Outputs uint32 }

// A Trace is an unbroken run of stores, and the state before the first.
type Trace struct {
	Before Pins
	Stores []Store
}

// Pins reads the registers of the emulated SoC, which the simulated buttons are no part of.
func (g *Guest) Pins() (pins Pins) {
	g.t.Helper()
	g.frozen(func() { pins = g.pins() })
	return pins
}

// Trace records the next n stores. It runs start, if not nil, once recording has begun.
func (g *Guest) Trace(n int, start func()) (trace Trace) {
	g.t.Helper()
	var full <-chan struct{}
	g.frozen(func() {
		trace.Before = g.pins()
		var err error
		full, err = g.qemu.tracer.begin(n)
		must(g.t, err)
		g.setTracing(true)
	})
	if start != nil {
		start()
	}
	select {
	case <-full:
	case <-time.After(awaitPatience):
	}
	g.setTracing(false)
	trace.Stores = g.qemu.tracer.end()
	if len(trace.Stores) < n {
		g.t.Fatalf("only %d of %d GPIO stores came within %v", len(trace.Stores), n, awaitPatience)
	}
	return trace
}

func (g *Guest) frozen(do func()) {
	g.t.Helper()
	must(g.t, g.qemu.command("stop", nil, nil))
	do()
	must(g.t, g.qemu.command("cont", nil, nil))
}

// Tracing every device makes a guest many times slower, so it is on only while a trace fills.
func (g *Guest) setTracing(on bool) {
	g.t.Helper()
	must(g.t, g.qemu.command("trace-event-set-state", fmt.Appendf(nil, `{"name":"memory_region_ops_write","enable":%t}`, on), nil))
}

func (g *Guest) pins() Pins {
	g.t.Helper()
	pins := Pins{High: g.register(level)}
	for word := range 4 {
		functions := g.register(FunctionSelect + Register(4*word))
		for i := range 10 {
			if functions>>(3*i)&7 == 1 {
				pins.Outputs |= 1 << (10*word + i)
			}
		}
	}
	return pins
}

func (g *Guest) register(r Register) uint32 {
	g.t.Helper()
	return g.word(g.Board.gpio + uint64(r))
}

// word reads the guest's physical memory.
func (g *Guest) word(address uint64) (value uint32) {
	g.t.Helper()
	var dump string
	must(g.t, g.qemu.command("human-monitor-command", fmt.Appendf(nil, `{"command-line":"xp /1wx %#x"}`, address), &dump))
	_, err := fmt.Sscanf(dump, "%x: 0x%x", new(uint64), &value)
	must(g.t, err)
	return value
}

// tracer picks the GPIO stores out of QEMU's log, and drops those that nobody asked for.
type tracer struct {
	gpio uint64
	log  *os.File // QEMU's end of the pipe, kept so that begin can write a line in order with QEMU's

	mu      sync.Mutex
	stores  []Store
	wanted  int
	started bool
	full    chan struct{}
}

// startLine parts a new trace from the remains of the last one, which may still be in the pipe.
const startLine = "start of trace"

// begin is called while the guest is frozen. The channel is closed after n stores.
func (t *tracer) begin(n int) (<-chan struct{}, error) {
	full := make(chan struct{})
	t.mu.Lock()
	t.stores, t.wanted, t.started, t.full = make([]Store, 0, n), n, false, full
	t.mu.Unlock()
	_, err := fmt.Fprintln(t.log, startLine)
	return full, err
}

func (t *tracer) end() []Store {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.started = false
	return t.stores
}

func (t *tracer) read(log io.Reader) {
	for lines := bufio.NewScanner(log); lines.Scan(); {
		t.take(lines.Text())
	}
}

// take reads a line such as "... addr 0x3f20001c value 0x20000 size 4 name 'bcm2835_gpio'".
func (t *tracer) take(line string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.started = t.started || line == startLine
	if !t.started || len(t.stores) == t.wanted || !strings.HasSuffix(line, "'bcm2835_gpio'") {
		return
	}
	t.stores = append(t.stores, Store{Register(number(line, " addr ") - t.gpio), uint32(number(line, " value "))})
	if len(t.stores) == t.wanted {
		close(t.full)
	}
}

func number(line, label string) uint64 {
	_, rest, _ := strings.Cut(line, label)
	digits, _, _ := strings.Cut(rest, " ")
	n, _ := strconv.ParseUint(digits, 0, 64) // a changed format shows as a trace of zeros
	return n
}
