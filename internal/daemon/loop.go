package daemon

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"lifepanel/internal/app"
)

var errStopping = errors.New("lifepanel is stopping")

func (d *daemon) loop() {
	wake := time.NewTimer(0)
	defer wake.Stop()
	var watchdog <-chan time.Time
	if d.service.watchdog > 0 {
		ticker := time.NewTicker(d.service.watchdog / 4)
		defer ticker.Stop()
		watchdog = ticker.C
	}
	d.applySettings()
	d.publish()
	for {
		if at := d.app.Wake(); at.IsZero() {
			wake.Stop()
		} else {
			wake.Reset(time.Until(at))
		}
		select {
		case <-d.ctx.Done():
			return
		case <-watchdog:
			d.hardware.loopIsAlive()
		case <-wake.C:
			d.app.Advance(time.Now())
			d.publish()
		case action := <-d.actions:
			d.app.Advance(time.Now())
			action()
		}
	}
}

// do runs an action on the loop, and returns once its frame is on its way to the panel.
func (d *daemon) do(ctx context.Context, action func()) error {
	done := make(chan struct{})
	select {
	case d.actions <- func() { action(); d.publish(); close(done) }:
	case <-ctx.Done():
		return errStopping
	}
	select {
	case <-done:
		return nil
	case <-d.ctx.Done():
		return errStopping
	}
}

// await is do for an action that may ask for a new board, and returns once that too is on
// its way to the panel. If ctx ends first, the client has gone, and the work on that board is dropped.
func (d *daemon) await(ctx context.Context, action func() error) error {
	outcome := make(chan error, 1)
	var abandon func() // only the loop touches it
	err := d.do(ctx, func() {
		var refusal error
		abandon = d.app.Await(func() { refusal = action() }, func(err error) { outcome <- cmp.Or(refusal, err) })
	})
	if err != nil {
		return err
	}
	select {
	case err := <-outcome:
		return cmp.Or(err, d.do(ctx, func() {})) // which waits for the frame
	case <-ctx.Done():
		d.post(func() { abandon() })
		return errStopping
	}
}

// background does slow work for the app.
func (d *daemon) background(work func() (finish func())) {
	d.spawn(func() { d.post(work()) })
}

// post is do for an action that is not missed if the daemon stops first.
func (d *daemon) post(action func()) { _ = d.do(d.ctx, action) }

// publish hands out whatever has changed: the frame, the state, the status line.
func (d *daemon) publish() {
	if d.app.Changes().TakeReverted() {
		d.applySettings()
	}
	d.sensor.update()
	if img := d.app.Frame(); img != nil {
		d.frame.Width, d.frame.Height, d.frame.Pix = img.Rect.Dx(), img.Rect.Dy(), img.Pix
		d.frame.Brightness = d.app.Brightness()
		d.frame.Caption = d.app.Caption()
		d.frame.Caption.Problem = d.problem()
		d.feed.Publish(&d.frame)
		d.offerStatus(d.frame.Caption)
	}
	if memory, ok := d.app.TakeMemory(); ok {
		d.state.Save(memory)
	}
}

// problem returns the first line of the gravest fault, if there is any.
func (d *daemon) problem() string {
	for _, fault := range []string{d.hardware.panelFault.text(), d.configError, d.hardware.inputFault.text(), d.state.Problem()} {
		if line, _, _ := strings.Cut(fault, "\n"); line != "" {
			return line
		}
	}
	return ""
}

// unconfigured reports that the service has nothing to show Life on.
func (d *daemon) unconfigured() bool {
	return d.service.managed && d.app.Settings().Display.Type.IsTerminal() && !d.devices.hasTerminal()
}

// applySettings passes the settings on to the hardware, and returns a channel that closes once that has taken them up.
func (d *daemon) applySettings() <-chan struct{} {
	idle := d.loans > 0 || d.unconfigured()
	d.app.Suspend(idle)
	d.logWarnings()
	set := d.app.Settings()
	return d.hardware.want(target{idle: idle, display: set.Display, input: set.Input})
}

// logWarnings hands the warnings on, since wording them can be slow.
func (d *daemon) logWarnings() {
	select {
	case <-d.warnings:
	default:
	}
	d.warnings <- d.app.Warnings()
}

// writeWarnings logs each warning once, for as long as it lasts.
func (d *daemon) writeWarnings() {
	var before []string
	for {
		select {
		case <-d.ctx.Done():
			return
		case warnings := <-d.warnings:
			now := textsOf(warnings)
			for _, text := range now {
				if !slices.Contains(before, text) {
					d.log.Warn(text)
				}
			}
			before = now
		}
	}
}

func textsOf(warnings app.Warnings) (texts []string) {
	for _, warning := range warnings() {
		texts = append(texts, warning.Error())
	}
	return texts
}
