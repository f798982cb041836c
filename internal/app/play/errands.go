package play

import "context"

// A Job is slow work, done off the loop. It touches nothing that the loop owns,
// and returns what the loop is to do with the result.
type Job func(context.Context) (finish func() error)

// Background runs work on another goroutine, and then what it returns on the loop.
type Background func(work func() (finish func()))

// Errands runs one job at a time. A new one replaces the one before, whose result is dropped.
type Errands struct {
	// Background may be nil, and then each job is done at once.
	Background Background

	current *errand
	working bool // a job is out, though it may have been replaced
	began   int
	failure error // of a job that was done at once
}

type errand struct {
	job     Job
	cancel  func() // nil until it is out
	after   []func()
	waiting []func(error)
}

// Busy reports whether a result is still to come.
func (e *Errands) Busy() bool { return e.current != nil }

// Queued reports whether anything waits to act after the job.
func (e *Errands) Queued() bool { return e.current != nil && len(e.current.after) > 0 }

// Do starts a job.
func (e *Errands) Do(job Job) {
	e.Cancel()
	e.began++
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

func (e *Errands) receive(sent *errand, finish func() error) {
	e.working = false
	if sent != e.current {
		e.send()
		return
	}
	e.current = nil
	err := finish()
	e.failure = err
	for _, act := range sent.after {
		e.Afterwards(act)
	}
	if err == nil && e.current != nil {
		e.current.waiting = append(e.current.waiting, sent.waiting...)
		return
	}
	for _, done := range sent.waiting {
		done(err)
	}
}

// Cancel drops the job, and what was to follow it.
func (e *Errands) Cancel() {
	dropped := e.current
	if dropped == nil {
		return
	}
	e.current = nil
	if dropped.cancel != nil {
		dropped.cancel()
	}
	for _, done := range dropped.waiting {
		done(nil) // it was overtaken, as it might have been a moment after it had finished
	}
}

// Afterwards acts once the job is done, or at once if there is none.
func (e *Errands) Afterwards(act func()) {
	if e.current == nil {
		act()
		return
	}
	e.current.after = append(e.current.after, act)
	e.began++
}

// Await acts, and calls done when any job that this started is over.
func (e *Errands) Await(act func(), done func(error)) {
	before := e.began
	e.failure = nil
	act()
	if e.began == before || e.current == nil {
		done(e.failure)
		return
	}
	e.current.waiting = append(e.current.waiting, done)
}
