package scene

import "slices"

// waiters are the clients that wait for what they asked for to come on show.
type waiters struct {
	list []waiter
	// asked counts the requests for slow work, so that Await can tell whether an action made one.
	asked int64
	// failure is why the last such work failed, or nil.
	failure error
}

type waiter struct {
	done  func(error)
	jumps bool // it waits for a jump in time, which begins once the board has arrived
}

// release answers those that wait for a board, and with jumps also those that wait for a jump.
func (w *waiters) release(err error, jumps bool) {
	w.list = slices.DeleteFunc(w.list, func(one waiter) bool {
		if one.jumps && !jumps {
			return false
		}
		one.done(err)
		return true
	})
}

// Await acts, and calls done once any board that this asked for is on show, or has failed. The function
// that it returns is for a client that has gone. It drops that work, unless a setting still calls for it.
func (d *Director) Await(act func(), done func(error)) (abandon func()) {
	w := &d.waiters
	before := w.asked
	w.failure = nil
	act()
	mine := w.asked
	if mine == before || !d.busy() {
		done(w.failure)
		return func() {}
	}
	w.list = append(w.list, waiter{done, d.jump != nil})
	return func() {
		if w.asked == mine && d.job.Busy() {
			d.play(nil)
		}
	}
}

func (d *Director) busy() bool { return d.job.Busy() || d.Interludes.job.Busy() }

func (d *Director) releaseIfIdle() {
	if !d.busy() {
		d.waiters.release(d.waiters.failure, true)
	}
}
