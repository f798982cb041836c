package daemon

import (
	"context"
	"image"
	"log/slog"
	"sync"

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

func realDevices(log *slog.Logger, stderr *logQueue) devices {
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

// output is an open panel or terminal. Its other methods are those of [panels.Keeper].
type output interface {
	show(*control.Frame) error
	Tend() error
	Progressed() bool
	Close() error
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
	return &panelOutput{Keeper: panels.Keep(device)}, nil
}

type panelOutput struct {
	*panels.Keeper
	picture image.RGBA
}

func (p *panelOutput) show(frame *control.Frame) error {
	p.picture = image.RGBA{Pix: frame.Pix, Stride: 4 * frame.Width, Rect: image.Rect(0, 0, frame.Width, frame.Height)}
	return p.Show(&p.picture, frame.Brightness)
}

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
func (t *terminalOutput) Tend() error                     { return nil }
func (t *terminalOutput) Progressed() bool                { return true }
func (t *terminalOutput) Close() error                    { t.stop(); return nil }
