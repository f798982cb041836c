// Package rpi opens the hardware of the Raspberry Pi that the program runs on,
// for package hub75.
//
// Members of the group gpio get the pins, and PIO on a Pi 5. The PWM block of
// the older boards takes root, and real-time priority CAP_SYS_NICE. What takes
// such rights is opened once and kept until the process ends, so they can be
// given up after the first [Open].
package rpi

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync"

	"periph.io/x/host/v3/pmem"

	"lifepanel/display/hub75"
)

// The device files.
const (
	GPIOMem    = "/dev/gpiomem"  // the pins of a Pi Zero to 4
	Mem        = "/dev/mem"      // their PWM block
	RP1GPIOMem = "/dev/gpiomem0" // the pins of a Pi 5
	PIODevice  = "/dev/pio0"
)

// ErrNotPi means that the machine is not a Raspberry Pi that this package knows.
var ErrNotPi = errors.New("this machine is not a Raspberry Pi")

// ErrNoPWM means that nothing answers where the PWM block should be, as on an emulator.
var ErrNoPWM = errors.New("this machine has no PWM block")

// Pi is the open hardware.
type Pi struct {
	hub75.Hardware
	// Missing is why there is no PWM block, or on a Pi 5 no PIO. It is nil if there is.
	Missing error

	pio io.Closer
}

// Open finds out which board this is and opens what it can. It drives no pin.
func Open() (*Pi, error) { return machine.open() }

// Close frees what is not kept for the life of the process. The [hub75.Dev] must be closed first.
func (p *Pi) Close() error {
	if p.pio == nil {
		return nil
	}
	return p.pio.Close()
}

type pioFile interface {
	hub75.PIO
	io.Closer
}

// system is the operating system, and what has been got from it so far.
type system struct {
	root        fs.FS
	mapGPIO     func() ([]uint32, error)
	mapPhysical func(address uint64) ([]uint32, error)
	mapRP1      func() ([]uint32, error)
	openPIO     func() (pioFile, error)
	answers     func(register *uint32) bool
	newThread   func() *hub75.Thread

	mu   sync.Mutex
	kept Pi
}

var machine = system{
	root: os.DirFS("/"), mapRP1: mapRP1, openPIO: openPIO, answers: answers, newThread: hub75.NewThread,
	mapGPIO: func() ([]uint32, error) {
		// pmem remembers a failure for good, and the device may appear or be granted later.
		file, err := os.OpenFile(GPIOMem, os.O_RDWR, 0)
		if err != nil {
			return nil, err
		}
		file.Close()
		return words(pmem.MapGPIO())
	},
	mapPhysical: func(address uint64) ([]uint32, error) { return words(pmem.Map(address, 4096)) },
}

func words(view *pmem.View, err error) ([]uint32, error) {
	if err != nil {
		return nil, err
	}
	return view.Uint32(), nil
}

// chips gives, for each name in a device tree, the board and where its registers usually start.
var chips = map[string]struct {
	board hub75.Board
	base  uint64
}{
	"bcm2835": {hub75.PiZero, 0x20000000}, "bcm2708": {hub75.PiZero, 0x20000000},
	"bcm2836": {hub75.Pi2, 0x3F000000}, "bcm2709": {hub75.Pi2, 0x3F000000},
	"bcm2837": {hub75.Pi3, 0x3F000000}, "bcm2710": {hub75.Pi3, 0x3F000000},
	"bcm2711": {hub75.Pi4, 0xFE000000}, "bcm2838": {hub75.Pi4, 0xFE000000},
	"bcm2712": {board: hub75.Pi5},
}

const (
	clocksOffset = 0x101000
	gpioOffset   = 0x200000
	pwmOffset    = 0x20C000
)

const deviceTree = "sys/firmware/devicetree/base/"

// registerBase returns where the device tree puts the registers, or 0 if it does
// not say. On a Pi 4, arm_peri_high=1 moves them.
func (s *system) registerBase() uint64 {
	// A range starts with the chip's own address, then has the processor's in one or two cells.
	ranges, _ := fs.ReadFile(s.root, deviceTree+"soc/ranges")
	cells, _ := fs.ReadFile(s.root, deviceTree+"#address-cells")
	switch {
	case len(ranges) < 12 || binary.BigEndian.Uint32(ranges) != 0x7E000000:
	case string(cells) == "\x00\x00\x00\x01":
		return uint64(binary.BigEndian.Uint32(ranges[4:]))
	case string(cells) == "\x00\x00\x00\x02":
		return binary.BigEndian.Uint64(ranges[4:])
	}
	return 0
}

func (s *system) open() (*Pi, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	compatible, _ := fs.ReadFile(s.root, deviceTree+"compatible")
	for name := range strings.SplitSeq(string(compatible), "\x00") {
		chip, known := chips[strings.TrimPrefix(name, "brcm,")]
		if !known {
			continue
		}
		if s.kept.Board == 0 {
			s.kept.Board, s.kept.Thread = chip.board, s.newThread()
		}
		if chip.board == hub75.Pi5 {
			// The older chips' addresses are ordinary memory here.
			return s.openRP1()
		}
		return s.openBCM(cmp.Or(s.registerBase(), chip.base))
	}
	return nil, ErrNotPi
}

func (s *system) openBCM(base uint64) (*Pi, error) {
	kept := &s.kept
	if kept.PWM == nil && kept.Missing == nil {
		var pwm, clocks []uint32
		if pwm, kept.Missing = s.mapPhysical(base + pwmOffset); kept.Missing == nil {
			clocks, kept.Missing = s.mapPhysical(base + clocksOffset)
		}
		if kept.Missing == nil && !s.answers(&pwm[0]) {
			kept.Missing = ErrNoPWM
		}
		if kept.Missing == nil {
			kept.PWM, kept.Clocks = &hub75.Memory{Words: pwm}, &hub75.Memory{Words: clocks}
		}
	}
	if kept.GPIO == nil {
		gpio, err := s.mapGPIO()
		if err != nil {
			var physical error
			if gpio, physical = s.mapPhysical(base + gpioOffset); physical != nil {
				return nil, fmt.Errorf("cannot reach the GPIO registers: %w", err)
			}
		}
		kept.GPIO = &hub75.Memory{Words: gpio}
	}
	pi := *kept
	return &pi, nil
}

func (s *system) openRP1() (*Pi, error) {
	var noGPIO error
	if s.kept.GPIO == nil {
		var gpio []uint32
		if gpio, noGPIO = s.mapRP1(); noGPIO == nil {
			s.kept.GPIO = &hub75.Memory{Words: gpio}
		}
	}
	pi := s.kept
	file, err := s.openPIO()
	switch {
	case err == nil:
		pi.PIO, pi.pio = file, file
	case noGPIO != nil:
		return nil, fmt.Errorf("cannot reach the pins: %w, and %w", err, noGPIO)
	}
	pi.Missing = err
	return &pi, nil
}
