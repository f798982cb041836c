package scene

import (
	"slices"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/app/state"
	"lifepanel/internal/settings"
)

const (
	// The history has at most mostUndos things that the owner did, and mostRuns runs that ended by themselves.
	mostUndos, mostRuns = 32, 8
	// historyBytes bounds their boards. Beyond it the oldest go, though Undo still takes their settings back.
	historyBytes = 6 << 20
	// oneTurn is the longest gap between two clicks of the knob that Undo takes back together.
	oneTurn = 3 * time.Second
)

// history is the one list of earlier boards, oldest first. Undo takes the newest
// moment that the owner caused, and Previous the newest run that it has not yet shown.
type history []moment

// moment is how things stood before a change.
type moment struct {
	scene    *scene // nil if the change left the board alone
	byItself bool   // the run ended by itself, so there is nothing to undo
	passed   bool   // Previous has no more use for it

	paused   bool
	settings state.Basis
	revert   func() // takes back the settings that changed; may be nil

	// For a change of settings alone: its keys and time, and the look of the scene then on show.
	keys []settings.Key
	at   time.Time
	look settings.Look
	of   int64
}

// note adds a change of the owner's, and keeps a copy of its scene as that stands.
func (h *history) note(m moment) {
	kept := m.scene.again()
	if run := m.scene.run; run.Performer == nil { // a performer would be out of date, and begins anew
		kept.Source, kept.Ready, kept.run, kept.Quick = m.scene.Source, nil, run.Copy(), true
		kept.run.Played = 0
	}
	m.scene = kept
	h.add(m)
}

// noteSetting adds a change that leaves the board alone, unless it is one more click of the same turn.
func (h *history) noteSetting(m moment, turned bool, now time.Time) {
	if n := len(*h); turned && n > 0 {
		if last := &(*h)[n-1]; slices.Equal(last.keys, m.keys) && now.Sub(last.at) < oneTurn {
			last.at = now
			return
		}
	}
	if turned {
		m.at = now
	}
	h.add(m)
}

// noteLeft makes sure that Previous can find a scene that is leaving the panel.
func (h *history) noteLeft(s *scene) {
	if !slices.ContainsFunc(h.scenes(), func(kept *scene) bool { return kept.id == s.id && startOf(kept) == s.run.Start }) {
		h.add(moment{scene: s.again(), byItself: true})
	}
}

func startOf(s *scene) *engine.Board {
	if s.run != nil {
		return s.run.Start
	}
	return s.Ready.Start
}

func (h *history) add(m moment) {
	*h = append(*h, m)
	undos, runs, bytes, counted := 0, 0, 0, map[*engine.Board]bool{}
	for i := range slices.Backward(*h) {
		m := &(*h)[i]
		if m.scene != nil {
			if m.scene.run != nil {
				bytes += play.Weight(m.scene.run.Board)
			}
			if start := startOf(m.scene); !counted[start] {
				counted[start], bytes = true, bytes+play.Weight(start)
			}
			if bytes > historyBytes && i < len(*h)-1 {
				m.scene = nil
			}
		}
		if m.byItself {
			runs++
		} else {
			undos++
		}
		if m.byItself && runs > mostRuns || !m.byItself && undos > mostUndos {
			*m = moment{}
		}
	}
	*h = slices.DeleteFunc(*h, func(m moment) bool { return m.scene == nil && m.revert == nil })
}

func (h history) scenes() (scenes []*scene) {
	for _, m := range h {
		if m.scene != nil {
			scenes = append(scenes, m.scene)
		}
	}
	return scenes
}

// undo removes the newest moment that the owner caused, and returns it.
func (h *history) undo() (moment, bool) {
	for i, m := range slices.Backward(*h) {
		if !m.byItself {
			*h = slices.Delete(*h, i, i+1)
			return m, true
		}
	}
	return moment{}, false
}

// before returns the scene that was on show before the one with this id, or nil.
func (h history) before(id int64) *scene {
	for _, m := range slices.Backward(h) {
		if s := m.scene; s != nil && !m.passed && s.id != id && (startOf(s).Population() > 0 || s.Source == play.Clock) {
			return s
		}
	}
	return nil
}

// pass makes Previous go beyond these scenes from now on.
func (h history) pass(ids ...int64) {
	for i, m := range h {
		h[i].passed = m.passed || m.scene != nil && slices.Contains(ids, m.scene.id)
	}
}
