package drm

import (
	"errors"
	"runtime"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// modeName marks the modes that this package sets.
const modeName = "lifepanel"

// flipPatience is far longer than any frame.
const flipPatience = 2 * time.Second

// SetMode starts the output, and returns the lines of two pages of XRGB pixels,
// which last until Close. The first is being shown. It may be called once.
func (c *Card) SetMode(m Mode) (pages [2][][]uint32, err error) {
	if !c.isMaster() {
		return pages, ErrHeld
	}
	if err := c.probe(); err != nil {
		return pages, err
	}
	for i := range pages {
		if c.buffers[i], pages[i], err = c.newPage(m.Width, m.Height); err != nil {
			return pages, c.failed("make a frame buffer", err)
		}
	}
	var pinner runtime.Pinner
	defer pinner.Unpin()
	request := crtc{connectors: address(&pinner, []uint32{c.connector}), connectorCount: 1, id: c.crtc, buffer: c.buffers[0], hasAMode: 1, mode: m.info()}
	if err = call(c, setCRTC, &request); errors.Is(err, unix.EINVAL) {
		// On a Pi 4, HDMI that a splash screen or desktop left lit can hold the one channel that DPI can use.
		if err := c.switchOthersOff(); err != nil {
			return pages, c.failed("switch off HDMI, which holds the channel that DPI needs", err)
		}
		err = call(c, setCRTC, &request)
	}
	if err != nil {
		return pages, c.failed("set the mode", err)
	}
	if err := c.resetGamma(); err != nil {
		return pages, c.failed("reset the gamma table", err)
	}
	return pages, nil
}

// switchOthersOff makes requests of its own, since a channel cannot be freed and taken in one.
func (c *Card) switchOthersOff() error {
	for _, id := range c.otherCRTCs {
		state := crtc{id: id}
		err := call(c, getCRTC, &state)
		if err == nil && state.hasAMode != 0 {
			err = call(c, setCRTC, &crtc{id: id})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (m Mode) info() modeInfo {
	across, down := (m.TotalWidth-m.Width)/3, (m.TotalHeight-m.Height)/3
	info := modeInfo{
		kHz:   uint32(m.Clock / 1000),
		width: uint16(m.Width), hSyncStart: uint16(m.Width + across), hSyncEnd: uint16(m.Width + 2*across), totalWidth: uint16(m.TotalWidth),
		height: uint16(m.Height), vSyncStart: uint16(m.Height + down), vSyncEnd: uint16(m.Height + 2*down), totalHeight: uint16(m.TotalHeight),
	}
	copy(info.name[:], modeName)
	return info
}

func (c *Card) newPage(width, height int) (id uint32, lines [][]uint32, err error) {
	memory := dumb{width: uint32(width), height: uint32(height), bits: 32}
	if err := call(c, createDumb, &memory); err != nil {
		return 0, nil, err
	}
	page := buffer{width: memory.width, height: memory.height, pitch: memory.pitch, bits: 32, depth: 24, handle: memory.handle}
	place := dumbMap{handle: memory.handle}
	if err := errors.Join(call(c, addBuffer, &page), call(c, mapDumb, &place)); err != nil {
		return 0, nil, err
	}
	mapped, err := unix.Mmap(c.fd, int64(place.offset), int(memory.size), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	if err != nil {
		return 0, nil, err
	}
	c.mapped = append(c.mapped, mapped)
	pixels := unsafe.Slice((*uint32)(unsafe.Pointer(&mapped[0])), len(mapped)/4)
	for y := range height {
		lines = append(lines, pixels[y*int(memory.pitch)/4:][:width:width])
	}
	return page.id, lines, nil
}

// resetGamma undoes any table that an earlier program loaded, which would change the pixels' bits.
func (c *Card) resetGamma() error {
	state := crtc{id: c.crtc}
	if err := call(c, getCRTC, &state); err != nil || state.gammaSize < 2 {
		return err
	}
	table := make([]uint16, state.gammaSize)
	for i := range table {
		table[i] = uint16(i * 0xFFFF / (len(table) - 1))
	}
	var pinner runtime.Pinner
	defer pinner.Unpin()
	at := address(&pinner, table)
	// ENOSYS says that there is no table after all.
	if err := call(c, setGamma, &gamma{c.crtc, state.gammaSize, at, at, at}); !errors.Is(err, unix.ENOSYS) {
		return err
	}
	return nil
}

// Flip shows a page from the start of the next frame. Wait must come between two flips.
func (c *Card) Flip(page int) error {
	if err := call(c, pageFlip, &flip{crtc: c.crtc, buffer: c.buffers[page], flags: flipWithEvent}); err != nil {
		return c.failed("flip pages", err)
	}
	c.flipping = true
	return nil
}

// Wait returns once the last flip has happened.
func (c *Card) Wait() error {
	var event [32]byte // A finished flip is the only kind that was asked for.
	for late := false; c.flipping; {
		switch _, err := unix.Read(c.fd, event[:]); {
		case err == nil:
			c.flipping = false
		case !errors.Is(err, unix.EAGAIN) && !errors.Is(err, unix.EINTR):
			return c.failed("learn of a page flip", err)
		case late:
			return c.failed("flip pages", errors.New("the output has stopped"))
		default:
			ready, err := unix.Poll([]unix.PollFd{{Fd: int32(c.fd), Events: unix.POLLIN}}, int(flipPatience.Milliseconds()))
			late = ready <= 0 && !errors.Is(err, unix.EINTR)
		}
	}
	return nil
}
