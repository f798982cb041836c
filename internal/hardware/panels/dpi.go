package panels

import (
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"

	"lifepanel/display/hub75"
	"lifepanel/display/hub75/rpi"
	"lifepanel/internal/hardware/drm"
	"lifepanel/internal/hardware/host"
)

// dpiPlan is a valid config of HUB75 panels that the display output refreshes.
type dpiPlan struct {
	Info
	opts hub75.Opts // resolved
}

func planDPI(info Info, opts hub75.Opts) (Info, driver, error) {
	// The board is not known yet, so only what none can do is refused.
	if _, err := opts.DPIMode(hub75.Pi4); err != nil {
		if _, older := opts.DPIMode(hub75.Pi3); older != nil {
			return Info{}, nil, err
		}
	}
	info.Backend, info.Pi5Backend = backends[hub75.ByDPI], backends[hub75.ByDPI]
	return info, dpiPlan{info, opts}, nil
}

var hub75Boards = map[host.SoC]hub75.Board{
	host.BCM2835: hub75.PiZero, host.BCM2836: hub75.Pi2, host.BCM2837: hub75.Pi3, host.BCM2711: hub75.Pi4, host.BCM2712: hub75.Pi5,
}

// DPIMode returns the mode in which a chip's display output refreshes the panels, or why it cannot.
func DPIMode(c Config, chip host.SoC) (drm.Mode, error) {
	mode, err := HUB75Opts(c).DPIMode(hub75Boards[chip])
	return drm.Mode(mode), keyed(err)
}

// mapPins locks and maps the GPIO block. Package rpi would also try for /dev/mem and a real-time thread.
func (p dpiPlan) mapPins(root fs.FS) (hw hub75.Hardware, release func() error, err error) {
	if hw.Board = hub75Boards[host.Detect(root).SoC]; hw.Board == 0 {
		return hw, nil, explainPins(rpi.ErrNotPi)
	}
	if _, err := p.opts.DPIMode(hw.Board); err != nil {
		return hw, nil, keyed(err)
	}
	file, err := lockFile(rpi.GPIOMem)
	if err != nil {
		return hw, nil, explainPins(err)
	}
	block, err := unix.Mmap(int(file.Fd()), 0, 4096, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	if err != nil {
		return hw, nil, errors.Join(&fs.PathError{Op: "map", Path: rpi.GPIOMem, Err: err}, file.Close())
	}
	hw.GPIO = &hub75.Memory{Words: unsafe.Slice((*uint32)(unsafe.Pointer(&block[0])), len(block)/4)}
	return hw, func() error { return errors.Join(unix.Munmap(block), file.Close()) }, nil
}

// dpiDevice is the driver together with what it runs on.
type dpiDevice struct {
	*hub75.DPI
	close func() error
	// The output's clock does not change, so it is measured once.
	refresh, planned float64
}

func (d *dpiDevice) proof() Proof {
	measured := d.Measured()
	measured.Refresh = d.refresh
	return Proof{Timing: hub75.ByDPI, Measured: measured, PlannedRefresh: d.planned, Warning: d.Warning()}
}

func (d *dpiDevice) Close() error { return d.close() }

func (p dpiPlan) open(log *slog.Logger) (Device, error) {
	root := os.DirFS("/")
	hw, release, err := p.mapPins(root)
	if err != nil {
		return nil, err
	}
	out := &dpiOutput{root: root}
	dev, err := hub75.NewDPI(hw, out, p.opts)
	if err != nil {
		return nil, errors.Join(keyed(err), out.close(), release())
	}
	warnOfPins(dev.Warning(), log)
	warnOfClaims(p.Pins, root, log)
	return &dpiDevice{
		DPI: dev, refresh: out.Refresh(), planned: out.mode.Refresh(),
		close: sync.OnceValue(func() error { return errors.Join(dev.Close(), out.close(), release()) }),
	}, nil
}

// blank takes back pins that a killed process left joined to the output. It needs no card.
func (p dpiPlan) blank() error {
	hw, release, err := p.mapPins(os.DirFS("/"))
	if err != nil {
		return err
	}
	p.opts.Planes, p.opts.Refresh = 1, 0
	dev, err := hub75.New(hw, p.opts)
	if err == nil {
		err = dev.Close()
	}
	return errors.Join(keyed(err), release())
}

func (p dpiPlan) record(brightness int, img image.Image, w io.Writer) error {
	return hub75.RecordDPI(w, p.opts, brightness, img)
}

// dpiOutput opens the card only when the driver asks for a mode, by when the panel is dark and parted from it.
type dpiOutput struct {
	*drm.Card
	root fs.FS
	mode drm.Mode
}

// SetMode refuses an output that anything else could put pixels on after a kill.
func (o *dpiOutput) SetMode(mode hub75.DPIMode) (pages [2][][]uint32, err error) {
	if faults := host.DPIFaults(o.root); faults != nil {
		err = faults[0]
	} else if o.Card, err = drm.Open(); err == nil && o.HasConsole() {
		err = host.ErrDPIConsole
	} else if err == nil {
		o.mode = drm.Mode(mode)
		pages, err = o.Card.SetMode(o.mode)
	}
	switch {
	case errors.Is(err, fs.ErrPermission):
		err = fmt.Errorf("%w; use sudo, or join the group video with 'sudo usermod -aG video $USER' and log in again", err)
	case err != nil:
		err = fmt.Errorf(`timing = "dpi" cannot start: %w; run 'sudo lifepanel doctor --fix'`, err)
	}
	return pages, err
}

func (o *dpiOutput) close() error {
	if o.Card == nil {
		return nil
	}
	return o.Close()
}
