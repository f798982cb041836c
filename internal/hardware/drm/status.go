package drm

import (
	"errors"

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

// Inspect looks at the DPI output and changes nothing. It takes a quarter of a second if a mode is set.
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
		s.Refresh = c.measure(uint32(s.Mode.Refresh()/4) + 1)
	}
	return s
}

// measure times some frames by the stamps of their interrupts.
func (c *Card) measure(frames uint32) float64 {
	kind := vblankRelative | uint32(c.crtcIndex)<<1
	first, last := vblank{kind: kind, sequence: 1}, vblank{kind: kind, sequence: frames}
	if errors.Join(call(c, waitVBlank, &first), call(c, waitVBlank, &last)) != nil {
		return 0
	}
	return first.rateUntil(last)
}

func (v vblank) rateUntil(last vblank) float64 {
	seconds := float64(last.seconds-v.seconds) + float64(last.microseconds-v.microseconds)/1e6
	if seconds <= 0 {
		return 0
	}
	return float64(last.sequence-v.sequence) / seconds
}
