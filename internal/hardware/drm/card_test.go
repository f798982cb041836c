package drm

import (
	"errors"
	"image"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"lifepanel/display/hub75"
	"lifepanel/internal/testenv/hub75test"
)

const dpiCRTC, hdmiCRTC = 70, 71

// pi4 models the kernel's side of a Pi 4's display card, whose DPI output cannot start while HDMI has its channel.
// A plain file stands for the device: it is mapped as the pages, and always has an event to read.
type pi4 struct {
	hdmiLit, hdmiStuck, dpiLit bool
	// frame is the real length of a frame. The kernel counts frames as if they took asked.
	frame, asked, now time.Duration
	waits             int
}

func (k *pi4) open(t *testing.T) *Card {
	file, err := os.Create(filepath.Join(t.TempDir(), "card"))
	if err != nil {
		t.Fatal(err)
	}
	fd, dupErr := unix.Dup(int(file.Fd()))
	if err := errors.Join(dupErr, file.Truncate(1<<22), file.Close()); err != nil {
		t.Fatal(err)
	}
	c := &Card{Path: "card1", fd: fd, ioctl: k.ioctl, crtc: dpiCRTC, otherCRTCs: []uint32{69, hdmiCRTC}}
	t.Cleanup(func() { c.Close() })
	return c
}

func (k *pi4) ioctl(_ int, request uintptr, argument unsafe.Pointer) unix.Errno {
	switch request & 0xFF {
	case getConnector:
		(*connector)(argument).modeCount = 1
	case createDumb:
		memory := (*dumb)(argument)
		memory.pitch, memory.size = 4*memory.width, uint64(4*memory.width*memory.height)
	case getCRTC:
		if state := (*crtc)(argument); state.id == hdmiCRTC && k.hdmiLit {
			state.hasAMode = 1
		}
	case setCRTC:
		switch state := (*crtc)(argument); {
		case state.id == dpiCRTC && !k.hdmiLit:
			k.dpiLit = true
		case state.id == hdmiCRTC && *state == crtc{id: hdmiCRTC} && !k.hdmiStuck:
			k.hdmiLit = false
		default:
			return unix.EINVAL
		}
	case waitVBlank:
		if k.waits++; k.waits%5 == 0 {
			k.now += k.frame // The caller was late, and missed a frame.
		}
		k.now += k.frame
		*(*vblank)(argument) = vblank{sequence: uint32(k.now / k.asked), seconds: int(k.now / time.Second), microseconds: int(k.now % time.Second / 1000)}
	}
	return 0
}

type output struct{ *Card }

func (o output) SetMode(m hub75.DPIMode) ([2][][]uint32, error) { return o.Card.SetMode(Mode(m)) }

func TestLitHDMIIsSwitchedOffOrNamed(t *testing.T) {
	for _, stuck := range []bool{false, true} {
		opts, kernel := hub75.Opts{Width: 16, Height: 16}, &pi4{hdmiLit: true, hdmiStuck: stuck}
		panel, err := hub75test.NewPanel(opts)
		if err != nil {
			t.Fatal(err)
		}
		board := hub75test.NewBoard(hub75.Pi4, panel)
		// The card's pixels do not reach this model's pins, which therefore must not be believed.
		board.Wires.Emulated = true
		dev, err := hub75.NewDPI(board.Hardware(), output{kernel.open(t)}, opts)
		switch {
		case !stuck:
			if err != nil || !kernel.dpiLit || dev.Draw(dev.Bounds(), image.White, image.Point{}) != nil {
				t.Errorf("beside a lit HDMI: %v", err)
			}
		case err == nil || !strings.Contains(err.Error(), "switch off HDMI") || board.DPI.Joined() != 0 || panel.Enabled() || !panel.Blank():
			t.Errorf("got %v; pins %#x follow the output, OE low %t", err, board.DPI.Joined(), panel.Enabled())
		}
	}
}

func TestAClockAtHalfSpeedIsSeen(t *testing.T) {
	kernel := &pi4{frame: 8 * time.Millisecond, asked: 4 * time.Millisecond, now: 950 * time.Millisecond}
	if got := kernel.open(t).Refresh(); math.Abs(got-125) > 0.01 {
		t.Errorf("frames of 8 ms make %v Hz", got)
	}
}
