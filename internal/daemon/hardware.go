package daemon

import (
	"context"
	"errors"
	"os"
	"sync"
	"time"

	"lifepanel/display/hub75"
	"lifepanel/input"
	"lifepanel/internal/daemon/control"
	"lifepanel/internal/hardware/panels"
)

// target is what the hardware should be.
type target struct {
	idle    bool // hold no pin and no panel
	display panels.Config
	input   input.Config
}

// hardware is the goroutine that owns the panel, and starts and stops the
// reader of the controls. One goroutine does both so that a pin is always let
// go by its old user before its new one takes it.
type hardware struct {
	d                      *daemon
	panelFault, inputFault fault
	retargeted, alive      chan struct{}
	board                  boardWatch

	mu      sync.Mutex
	wanted  target
	waiting []chan struct{}

	// Only run touches the rest.
	have      target
	output    output // nil while closed
	retry     *time.Timer
	frame     control.Frame
	stopInput func()
}

func newHardware(d *daemon) *hardware {
	// A fault's text is in the caption, so a new one needs a new frame. The
	// loop may be slow to take that, and the hardware must not wait for it.
	changed := func() { d.spawn(func() { d.post(func() { d.app.Redraw() }) }) }
	return &hardware{
		d: d, retargeted: make(chan struct{}, 1), alive: make(chan struct{}, 1),
		panelFault: fault{device: "the panel", started: time.Now(), log: d.log, changed: changed},
		inputFault: fault{device: "reading the controls", started: time.Now(), log: d.log, changed: changed},
		board:      boardWatch{root: os.DirFS("/"), stateDir: d.stateDir, log: d.log},
		have:       target{idle: true}, stopInput: func() {},
	}
}

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// want returns at once. The channel closes when this target, or a later one, has been reached.
func (h *hardware) want(o target) <-chan struct{} {
	done := make(chan struct{})
	h.mu.Lock()
	defer h.mu.Unlock()
	h.wanted, h.waiting = o, append(h.waiting, done)
	signal(h.retargeted)
	return done
}

// loopIsAlive feeds the watchdog, if the panel is alive too.
func (h *hardware) loopIsAlive() { signal(h.alive) }

func (h *hardware) run(ctx context.Context) {
	fresh, unsubscribe := h.d.feed.Subscribe()
	defer unsubscribe()
	upkeep := time.NewTicker(panels.TendEvery)
	defer upkeep.Stop()
	h.retry = time.NewTimer(0)
	h.retry.Stop()
	defer h.retry.Stop()
	defer func() { h.stopInput() }()
	defer h.closePanel()

	ready := sync.OnceFunc(func() { h.d.service.notify("READY=1") })
	for {
		select {
		case <-ctx.Done():
			return
		case <-h.retargeted:
			h.takeTarget(ctx)
			ready()
		case <-h.retry.C:
			h.openPanel()
		case <-fresh:
			h.draw()
		case <-upkeep.C:
			if h.output != nil {
				h.check(h.output.Tend())
			}
			h.board.notePanel(h.output)
			h.board.watchVoltage()
		case <-h.alive:
			// A panel that is failing and being retried counts as alive: a restart would not mend it.
			if h.output == nil || h.output.Progressed() {
				h.d.service.notify("WATCHDOG=1")
			}
		}
	}
}

func (h *hardware) takeTarget(ctx context.Context) {
	h.mu.Lock()
	o, waiting := h.wanted, h.waiting
	h.waiting = nil
	h.mu.Unlock()

	newPanel := o.idle != h.have.idle || o.display != h.have.display
	newInput := o.idle != h.have.idle || o.input != h.have.input
	h.have = o
	if newInput {
		h.stopInput()
		h.inputFault.forget()
	}
	if newPanel {
		h.closePanel()
		h.retry.Stop()
		h.panelFault.forget()
	}
	if newPanel && !o.idle {
		h.openPanel()
	}
	if newInput && !o.idle {
		h.startInput(ctx, o.input)
	}
	for _, done := range waiting {
		close(done)
	}
}

func (h *hardware) openPanel() {
	output, err := h.d.openOutput(h.board.avoidPIO(h.have.display))
	if err == nil {
		h.output = output
		h.board.notePanel(output)
		h.draw()
	}
	h.check(err)
}

func (h *hardware) closePanel() {
	if output := h.output; output != nil {
		h.output = nil
		h.board.notePanel(nil)
		// Any other panel that cannot be darkened has been reported as failing already, or is gone.
		if err := output.Close(); errors.Is(err, hub75.ErrStuck) {
			h.d.stop(&panicError{fault: err.Error() + ", so lifepanel must be started again; the service does that by itself"})
		}
	}
}

func (h *hardware) draw() {
	if h.output == nil {
		return
	}
	h.d.feed.Read(&h.frame)
	if h.frame.Pix == nil {
		return // the loop has not made its first frame
	}
	if h.check(h.output.show(&h.frame)) {
		h.panelFault.worked()
	}
}

// check reports whether err is nil, and otherwise darkens the panel until its next try.
func (h *hardware) check(err error) bool {
	if err != nil {
		if errors.Is(err, hub75.ErrPIOStalled) {
			h.board.notePIOStalled()
		}
		h.closePanel()
		h.retry.Reset(h.panelFault.failed(err))
	}
	return err == nil
}

func (h *hardware) startInput(ctx context.Context, config input.Config) {
	ctx, cancel := context.WithCancel(ctx)
	stopped := make(chan struct{})
	h.stopInput = func() {
		cancel()
		<-stopped
	}
	h.d.spawn(func() {
		defer close(stopped)
		for ctx.Err() == nil {
			// Reading gives no sign of success but going on.
			settled := time.AfterFunc(time.Second, h.inputFault.worked)
			err := h.d.devices.readControls(ctx, config, func(g input.Gesture) {
				_ = h.d.do(ctx, func() { h.d.app.Controls().Gesture(g) }) // fails only when reading is to end
			})
			settled.Stop()
			if err == nil {
				return
			}
			select {
			case <-ctx.Done():
			case <-time.After(h.inputFault.failed(err)):
			}
		}
	})
}
