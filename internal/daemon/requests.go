package daemon

import (
	"context"
	"fmt"
	"strings"

	"lifepanel/input"
	"lifepanel/internal/app"
	"lifepanel/internal/app/banner"
	"lifepanel/internal/app/ui"
	"lifepanel/internal/daemon/control"
	"lifepanel/internal/settings"
	"lifepanel/internal/text"
	"lifepanel/patterns"
)

// maxTurn keeps the arithmetic on a turn well inside a 32-bit int.
const maxTurn = 1_000_000

// maxNote is more characters than a pattern's reader writes in a note.
const maxNote = 400

// Handle serves a request from the control socket or the terminal. Parsing and
// the disk stay on the caller's goroutine; only the action runs on the loop.
func (d *daemon) Handle(ctx context.Context, r control.Request) (response control.Response, err error) {
	err = errStopping // if it panics
	d.guard(func() { response, err = d.handle(ctx, r) })
	return response, err
}

func (d *daemon) handle(ctx context.Context, r control.Request) (control.Response, error) {
	switch r.Op {
	case control.OpStatus:
		return d.handleStatus(ctx)
	case control.OpSave:
		return d.patterns.handleSave(ctx, r)
	case control.OpFind:
		return d.patterns.handleFind(r)
	case control.OpTable:
		return d.handleTable(r)
	case control.OpDelete:
		return d.patterns.handleDelete(ctx, r)
	case control.OpRename:
		return d.patterns.handleRename(ctx, r)
	case control.OpBackup:
		return d.backups.handleBackup(ctx, r)
	case control.OpRestore:
		return d.backups.handleRestore(ctx, r)
	}
	var response control.Response
	action, err := d.actionFor(r, &response)
	if err != nil {
		return control.Response{}, err
	}
	if err := d.await(ctx, action); err != nil {
		return control.Response{}, err
	}
	if r.Op == control.OpSnapshot {
		response.Frame = new(control.Frame)
		d.feed.Read(response.Frame)
	}
	return response, nil
}

// actionFor returns what the loop must do for a request. The action fills in the response.
func (d *daemon) actionFor(r control.Request, response *control.Response) (func() error, error) {
	always := func(action func()) (func() error, error) {
		return func() error { action(); return nil }, nil
	}
	// touch is for what a key can ask too, when it is a touch of the controls.
	touch := func(act func(*ui.UI) error) (func() error, error) {
		return func() (err error) {
			if controls := d.app.Controls(); r.Key {
				controls.Key(func() { err = act(controls) })
			} else {
				err = act(controls)
			}
			return err
		}, nil
	}
	switch r.Op {
	case control.OpSnapshot:
		return always(func() {})
	case control.OpRecords:
		return always(func() { response.Records = d.app.Records() })
	case control.OpPress, control.OpHold, control.OpTurn:
		gesture, err := gestureOf(r)
		if err != nil {
			return nil, err
		}
		if r.Vertical {
			return always(func() { d.app.Controls().Scroll(gesture.Steps) })
		}
		return always(func() { d.app.Controls().Gesture(gesture) })
	case control.OpAct:
		return touch(func(u *ui.UI) (err error) {
			response.Report, err = u.Do(settings.Action(r.Name))
			return err
		})
	case control.OpOn:
		return always(func() { d.app.SetOn(true) })
	case control.OpPlay, control.OpPause:
		return always(func() { d.app.SetPlaying(r.Op == control.OpPlay) })
	case control.OpMessage:
		ink, err := banner.Ink(r.Color)
		return func() (err error) {
			response.Report, err = d.app.Message(app.Text{Words: r.Value, For: r.For, Wake: r.Wake, Replace: r.Replace, Palette: ink})
			return err
		}, err
	case control.OpDismiss:
		return always(func() { d.app.Dismiss() })
	case control.OpTimer:
		return always(func() { d.app.SetTimer(r.For, !r.Gauge) })
	case control.OpProgress:
		return always(func() { d.app.SetProgress(r.Percent, r.For) })
	case control.OpStep:
		return touch(func(u *ui.UI) error { u.Step(r.Generations); return nil })
	case control.OpGoto:
		return touch(func(u *ui.UI) error { return u.Goto(r.Generations) })
	case control.OpView:
		return always(func() { ui.MoveView(d.app.Controls(), r.By, r.Number) })
	case control.OpDrag:
		return always(func() { ui.DragView(d.app.Controls(), r.By) })
	case control.OpPaint:
		return always(func() { d.app.Controls().Paint(r.At, r.Drag) })
	case control.OpReset:
		if r.Name == "" {
			return always(func() { d.app.Changes().Reset(); d.applySettings() })
		}
		key, err := settings.ParseKey(r.Name)
		return func() error { d.app.Changes().Reset(key); d.applySettings(); return nil }, err
	case control.OpReplay:
		return func() error { return d.app.Replay(r.Number) }, nil
	case control.OpSet:
		key, err := settings.ParseKey(r.Name)
		if key == settings.Pattern {
			return d.patterns.choosePattern(r.Value, response)
		}
		if key.MayNameRules() {
			d.config.readTables(r.Value)
		}
		return func() error { return d.set(key, r.Value) }, err
	case control.OpLoad:
		if r.RLE == "" {
			return d.patterns.choosePattern(r.Name, response)
		}
		p, err := patterns.Reader{Tables: d.patterns.folder.Tables.Find}.Read(strings.NewReader(r.RLE), r.Name)
		if err != nil {
			return nil, err
		}
		p.Edges = r.Edges
		for _, note := range r.Notes {
			p.Notes = append(p.Notes, text.Line(note, maxNote))
		}
		return func() error { return d.app.Load(p) }, nil
	}
	return nil, fmt.Errorf("this daemon has no operation %q; restart it if lifepanel was upgraded", r.Op)
}

func gestureOf(r control.Request) (input.Gesture, error) {
	if r.Op == control.OpTurn {
		if r.Number == 0 || r.Number < -maxTurn || r.Number > maxTurn {
			return input.Gesture{}, fmt.Errorf("cannot turn by %d; give 1 to %d clicks, with a minus sign for anticlockwise", r.Number, maxTurn)
		}
		return input.Gesture{Kind: input.Turn, Control: input.Knob, Steps: r.Number, Pressed: r.Pressed}, nil
	}
	button, err := input.ParseControl(r.Name)
	if r.Op == control.OpHold {
		return input.Gesture{Kind: input.Hold, Control: button}, err
	}
	return input.Gesture{Kind: input.Press, Control: button}, err
}

func (d *daemon) set(key settings.Key, value string) error {
	defer d.applySettings()
	return d.app.Changes().Set(key, value)
}

// Lend frees the hardware for setup or show.
func (d *daemon) Lend(ctx context.Context) (func(), error) {
	var freed <-chan struct{}
	if err := d.do(ctx, func() { d.loans++; freed = d.applySettings() }); err != nil {
		return nil, err
	}
	select {
	case <-freed:
		return func() { d.post(func() { d.loans--; d.applySettings() }) }, nil
	case <-d.ctx.Done():
		return nil, errStopping
	}
}
