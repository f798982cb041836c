package play

import (
	"cmp"
	"context"

	"lifepanel/engine"
)

// mostOnLoop is the costliest step that the loop makes itself, as [engine.Board.StepCost]
// counts. That takes in the largest world of Life, and is a modelled 15 ms on a Pi Zero.
const mostOnLoop = 1_500_000

// ahead makes the next generation of a costly board off the loop, so that no button waits for it.
// If that takes longer than the speed allows, the run goes more slowly.
type ahead struct {
	errands Errands
	next    *engine.Board // nil until it is ready
	spare   *engine.Board // for the next job to work in; may be nil
}

// ready reports whether b can take a step at once.
func (a *ahead) ready(b *engine.Board) bool { return a.next != nil || b.StepCost() <= mostOnLoop }

// prepare sees to it that b will be ready.
func (a *ahead) prepare(b *engine.Board) {
	if a.ready(b) || a.errands.Busy() {
		return
	}
	next := cmp.Or(a.spare, new(engine.Board))
	a.spare = nil
	next.CopyFrom(b)
	a.errands.Do(func(context.Context) func() {
		next.Step()
		return func() { a.next = next }
	})
}

// step moves on a board that is ready.
func (a *ahead) step(b *engine.Board) {
	if a.next == nil {
		b.Step()
		return
	}
	b.CopyFrom(a.next)
	a.next, a.spare = nil, a.next
}

// forget is due whenever the board has changed other than by a step.
func (a *ahead) forget() {
	a.errands.Cancel()
	a.next, a.spare = nil, nil
}
