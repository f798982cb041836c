package play

import "context"

// A Job is slow work, done off the loop. It touches nothing that the loop owns,
// and returns what the loop is to do with the result.
type Job func(context.Context) (finish func())

// Background runs work on another goroutine, and then what it returns on the loop.
type Background func(work func() (finish func()))

// Errands runs one job at a time. A new one replaces the one before, whose result is dropped.
type Errands struct {
	// Background may be nil, and then each job is done at once.
	Background Background

	current *errand
	working bool // a job is out, though it may have been replaced
}

type errand struct {
	job    Job
	cancel func() // nil until it is out
}

// Busy reports whether a result is still to come.
func (e *Errands) Busy() bool { return e.current != nil }

// Do starts a job.
func (e *Errands) Do(job Job) {
	e.Cancel()
	e.current = &errand{job: job}
	e.send()
}

// send waits for a replaced job to come back, so that a spinning knob cannot pile up goroutines and their boards.
func (e *Errands) send() {
	sent := e.current
	if sent == nil || e.working {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	sent.cancel, e.working = cancel, true
	work := func() func() {
		defer cancel()
		finish := sent.job(ctx)
		return func() { e.receive(sent, finish) }
	}
	if e.Background == nil {
		work()()
		return
	}
	e.Background(work)
}

func (e *Errands) receive(sent *errand, finish func()) {
	e.working = false
	if sent != e.current {
		e.send()
		return
	}
	e.current = nil
	finish()
}

// Cancel drops the job.
func (e *Errands) Cancel() {
	if e.current != nil && e.current.cancel != nil {
		e.current.cancel()
	}
	e.current = nil
}
