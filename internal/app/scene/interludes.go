package scene

import (
	"cmp"
	"slices"

	"lifepanel/internal/app/play"
)

// Interlude is a reason for showing something over the owner's run.
type Interlude uint8

// The interludes, from the bottom of the stack to its top.
const (
	Countdown Interlude = iota // the face of the timer
	Message
	Preview // what a menu offers
	Glance  // at the time
	Alarm   // the end of the timer
)

// Interludes is the stack of things shown over the owner's run, which waits
// beneath them untouched. They ignore the pause and the autopilot's switch.
type Interludes struct {
	player  *play.Player
	beneath *play.Run
	stack   []interlude  // the last is on the panel
	job     play.Errands // prepares a preview
}

type interlude struct {
	kind  Interlude
	run   *play.Run
	wakes bool // it lights a dark panel
}

// Covering reports whether anything lies over the owner's run.
func (i *Interludes) Covering() bool { return len(i.stack) > 0 }

// Showing reports whether an interlude of this kind has begun and not yet ended.
func (i *Interludes) Showing(kind Interlude) bool {
	return slices.ContainsFunc(i.stack, func(other interlude) bool { return other.kind == kind })
}

// OnTop reports whether an interlude of this kind is on the panel.
func (i *Interludes) OnTop(kind Interlude) bool {
	return i.Covering() && i.stack[len(i.stack)-1].kind == kind
}

// waking reports whether an interlude needs the panel lit.
func (i *Interludes) waking() bool {
	return slices.ContainsFunc(i.stack, func(other interlude) bool { return other.wakes })
}

// begin puts an interlude on the stack, in place of any other of its kind.
func (i *Interludes) begin(next interlude) {
	i.stack = append(slices.DeleteFunc(i.stack, func(other interlude) bool { return other.kind == next.kind }), next)
	slices.SortFunc(i.stack, func(a, b interlude) int { return cmp.Compare(a.kind, b.kind) })
	i.showTop()
}

// End takes an interlude away, or drops it if it is still being prepared.
func (i *Interludes) End(kind Interlude) {
	if kind == Preview {
		i.job.Cancel()
	}
	i.stack = slices.DeleteFunc(i.stack, func(other interlude) bool { return other.kind == kind })
	i.showTop()
}

// makeWay ends all but the alarm, which no script or edit of the config may cut short.
func (i *Interludes) makeWay() {
	i.stack = slices.DeleteFunc(i.stack, func(other interlude) bool { return other.kind != Alarm })
	i.showTop()
}

func (i *Interludes) setBeneath(r *play.Run) {
	i.beneath = r
	i.showTop()
}

func (i *Interludes) showTop() {
	top := i.beneath
	if i.Covering() {
		top = i.stack[len(i.stack)-1].run
	}
	if top != i.player.Run {
		i.player.Show(top)
	}
}

// steer ends an interlude that has finished, and replays a preview that has worn out.
func (i *Interludes) steer() {
	if !i.Covering() {
		return
	}
	const ashShown = 20 // generations
	switch top := i.stack[len(i.stack)-1]; {
	case top.run.Finished:
		i.End(top.kind)
	case wearsOut(top.run) && top.run.Board.Generation() >= top.run.Outlook.Over+ashShown:
		top.run = play.NewRun(top.run.Opening)
		i.begin(top)
	}
}
