package drm

import (
	"slices"

	"golang.org/x/sys/unix"
)

// Status is what an onlooker can learn of the DPI output.
type Status struct {
	Path string
	// Err is why no mode could be set, short of this package having set one already.
	Err     error
	Console bool
	// Mode is zero unless this package is showing pages, in any process.
	Mode Mode
	// Refresh is the frames in a second by the kernel's clock, or 0 if the card does not count them.
	Refresh float64
}

// Inspect looks at the DPI output and changes nothing. It takes a few frames if a mode is set.
func Inspect() Status {
	c, err := Open()
	if err != nil {
		return Status{Err: err}
	}
	defer c.Close()
	s, state := Status{Path: c.Path, Console: c.HasConsole()}, crtc{id: c.crtc}
	switch m := &state.mode; {
	case c.isMaster():
		s.Err = c.probe()
	case call(c, getCRTC, &state) != nil || state.buffer == 0 || unix.ByteSliceToString(m.name[:]) != modeName:
		s.Err = ErrHeld
	default:
		s.Mode = Mode{int(m.kHz) * 1000, int(m.width), int(m.height), int(m.totalWidth), int(m.totalHeight)}
		s.Refresh = c.Refresh()
	}
	return s
}

// Refresh returns the frames in a second, or 0 if the card does not tell. It takes the median time between
// the interrupts of single frames. The kernel's count would not do: on a Pi it is worked out from the rate asked for.
func (c *Card) Refresh() float64 {
	var gaps [15]float64
	var last vblank
	for i := -1; i < len(gaps); i++ {
		next := vblank{kind: vblankRelative | uint32(c.crtcIndex)<<1, sequence: 1}
		if call(c, waitVBlank, &next) != nil {
			return 0
		}
		if i >= 0 {
			gaps[i] = float64(next.seconds-last.seconds) + float64(next.microseconds-last.microseconds)/1e6
		}
		last = next
	}
	if slices.Sort(gaps[:]); gaps[len(gaps)/2] <= 0 {
		return 0
	}
	return 1 / gaps[len(gaps)/2]
}
