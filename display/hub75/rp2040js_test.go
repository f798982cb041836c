package hub75_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"
	"unsafe"

	"lifepanel/display/hub75"
	"lifepanel/internal/testenv/hub75test"
	"lifepanel/internal/testenv/reference"
)

// pioJob notes what the driver gives to /dev/pio0.
type pioJob struct {
	hub75.PIO `json:"-"`
	Program   [32]uint16
	Config    [4]uint32
	Levels    uint32
	Words     []uint32
}

func (j *pioJob) Ioctl(request uint32, argument []byte) (int, error) {
	switch request & 0xFF {
	case 0x0B:
		must(binary.Decode(argument[4:], binary.LittleEndian, &j.Program))
	case 0x1E:
		must(binary.Decode(argument[4:], binary.LittleEndian, &j.Config))
	case 0x23:
		j.Levels = binary.LittleEndian.Uint32(argument[4:])
	case 0x01:
		j.Words = append(j.Words, unsafe.Slice(*(**uint32)(unsafe.Pointer(&argument[8])), binary.LittleEndian.Uint16(argument[4:])/4)...)
	}
	return j.PIO.Ioctl(request, argument)
}

// Our own model of the state machine could share a misreading with the program.
// rp2040js is an emulator that others wrote.
func TestPIOProgramOnRP2040js(t *testing.T) {
	if testing.Short() {
		t.Skip("runs node")
	}
	node := reference.Tool(t, "node", "nodejs")
	if exec.Command(node, "-e", `require.resolve("rp2040js")`).Run() != nil {
		reference.Missing(t, "rp2040js is not on NODE_PATH; docs/dev/testing.md says how to install it")
	}
	// The emulator steps every cycle, so the refreshes are short.
	cases := []hub75.Opts{
		{Width: 32, Height: 16, Refresh: 2000, Planes: 6},
		{Width: 64, Height: 64, Refresh: 400, Wiring: hub75.AdafruitHAT},
		{Width: 32, Height: 16, Refresh: 1500, Chip: hub75.FM6126A, Slowdown: hub75.NoSlowdown, Planes: 11},
		{Width: 32, Height: 48, Refresh: 1000, Parallel: 3, Slowdown: hub75.MaxSlowdown},
		{Width: 32, Height: 16, Refresh: 1000, Multiplexing: "stripe", RowAddress: hub75.OneLow, Wiring: hub75.AdafruitHATPWM},
		{Width: 32, Height: 32, Refresh: 800, Chip: hub75.FM6127, RowAddress: hub75.StepABC},
	}
	for i, opts := range cases[:reference.Scale(0, 1, len(cases))] {
		t.Run(fmt.Sprint(opts), func(t *testing.T) {
			b := newBench(t, pi5PIO, opts)
			job, picture := &pioJob{PIO: b.hw.PIO}, noise(rand.New(rand.NewPCG(6, uint64(i))), opts.Width, opts.Height)
			b.hw.PIO = job
			b.start().show(picture, 100)
			unit, n := float64(b.Timing().Unit), 2
			if unit < 48 {
				n = 16 // The shortest planes are lit in only some refreshes.
			}
			b.each(n+1, func(int) {})
			check(t, b.close())

			emulator := exec.Command(node, "testdata/rp2040js.js")
			emulator.Stdin, emulator.Stderr = bytes.NewReader(must(json.Marshal(job))), os.Stderr
			panel, refreshes := must(hub75test.NewPanel(opts)), 0
			panel.OnRefresh = func() {
				switch refreshes++; refreshes {
				case 1:
					panel.Forget()
				case n + 1:
					compare(t, litTimes(panel, b.opts, n), picture, b.opts.Planes, unit, 0, 2.5*float64(b.opts.Planes))
				}
			}
			last := 0
			for line := range strings.Lines(string(must(emulator.Output()))) {
				cycle, levels, _ := strings.Cut(strings.TrimSpace(line), " ")
				now := must(strconv.Atoi(cycle))
				panel.Wait(time.Duration(now-last) * 5 * time.Nanosecond) // An RP1's PIO runs at 200 MHz.
				panel.Drive(uint32(must(strconv.ParseUint(levels, 10, 32))))
				last = now
			}
			if check(t, panel.Err()); refreshes <= n || panel.Enabled() || !panel.Blank() {
				t.Errorf("%d refreshes; at the end OE is low: %t, the latches are empty: %t", refreshes, panel.Enabled(), panel.Blank())
			}
		})
	}
}
