package daemon

import (
	"context"
	"image"
	"log/slog"
	"sync"

	"lifepanel/display"
	"lifepanel/input"
	"lifepanel/internal/daemon/console"
	"lifepanel/internal/daemon/control"
	"lifepanel/internal/hardware/host"
	"lifepanel/internal/hardware/panels"
)

// devices opens hardware.
type devices struct {
	openPanel    func(panels.Config) (panels.Device, error)
	readControls func(context.Context, input.Config, func(input.Gesture)) error
	hasTerminal  func() bool
	// holdLog keeps messages off the screen that the terminal display is drawn on.
	holdLog func() (release func())
}

func realDevices(log *slog.Logger, stderr *heldWriter) devices {
	var warnOnce sync.Once
	return devices{
		openPanel: func(c panels.Config) (panels.Device, error) {
			if err := panels.Confine(c); err != nil {
				warnOnce.Do(func() { log.Warn("rights that the panel no longer needs could not be dropped", "error", err) })
			}
			return panels.Open(c, log)
		},
		readControls: host.ReadControls, hasTerminal: console.Available, holdLog: stderr.hold,
	}
}

// output is an open panel or terminal.
type output interface {
	show(*control.Frame) error
	// upkeep is due once a second.
	upkeep() error
	// progressed reports whether any refreshing that the panel needs has gone on since the last call.
	progressed() bool
	close()
}

func (d *daemon) openOutput(config panels.Config) (output, error) {
	if config.Type.IsTerminal() {
		if d.devices.hasTerminal() {
			return d.openTerminal()
		}
		d.log.Info("there is no terminal and no panel is configured, so nothing is shown; try 'lifepanel watch' or 'lifepanel setup'")
		config.Type = panels.None
	}
	device, err := d.devices.openPanel(config)
	if err != nil {
		return nil, err
	}
	return &panelOutput{device: device}, nil
}

type panelOutput struct {
	device     panels.Device
	picture    image.RGBA
	brightness int
	refreshes  uint64
}

func (p *panelOutput) show(frame *control.Frame) error {
	bounds := p.device.Bounds()
	if bounds.Dx() != frame.Width || bounds.Dy() != frame.Height {
		return nil // made for the panel before or after this one
	}
	// Dim before drawing and brighten after, so that no picture shows brighter than it should.
	if err := p.setBrightness(min(frame.Brightness, p.brightness)); err != nil {
		return err
	}
	p.picture = image.RGBA{Pix: frame.Pix, Stride: 4 * frame.Width, Rect: image.Rect(0, 0, frame.Width, frame.Height)}
	if err := p.device.Draw(bounds, &p.picture, image.Point{}); err != nil {
		return err
	}
	return p.setBrightness(frame.Brightness)
}

func (p *panelOutput) setBrightness(percent int) error {
	if percent == p.brightness {
		return nil
	}
	p.brightness = percent
	return p.device.SetBrightness(percent)
}

func (p *panelOutput) upkeep() error {
	if scanner, ok := p.device.(display.Scanner); ok && scanner.Err() != nil {
		return scanner.Err()
	}
	if healer, ok := p.device.(display.Healer); ok {
		return healer.Heal()
	}
	return nil
}

func (p *panelOutput) progressed() bool {
	scanner, ok := p.device.(display.Scanner)
	if !ok {
		return true
	}
	before := p.refreshes
	p.refreshes = scanner.Refreshes()
	return p.refreshes != before
}

// close drops the error: a panel that cannot be darkened has been reported as failing already, or is gone.
func (p *panelOutput) close() { _ = p.device.Close() }

type terminalOutput struct {
	console *console.Console
	stop    func()
}

func (d *daemon) openTerminal() (output, error) {
	c, err := console.Open()
	if err != nil {
		return nil, err
	}
	releaseLog := d.devices.holdLog()
	ctx, cancel := context.WithCancel(d.ctx)
	var keys sync.WaitGroup
	keys.Go(func() {
		if console.ForwardKeys(ctx, c.Events(), func(r control.Request) { _, _ = d.Handle(ctx, r) }) {
			d.stop(errQuit)
		}
	})
	return &terminalOutput{c, func() {
		cancel()
		keys.Wait()
		c.Close()
		releaseLog()
	}}, nil
}

func (t *terminalOutput) show(frame *control.Frame) error { return t.console.ShowFrame(frame) }
func (t *terminalOutput) upkeep() error                   { return nil }
func (t *terminalOutput) progressed() bool                { return true }
func (t *terminalOutput) close()                          { t.stop() }
