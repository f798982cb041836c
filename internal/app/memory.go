package app

import (
	"time"

	"lifepanel/engine"
	"lifepanel/internal/settings"
)

// recordsDelay is how long new records wait for the card. It holds a display
// that is left alone to three writes a day.
const recordsDelay = 8 * time.Hour

// Memory is what outlasts a restart: the content of the state file.
type Memory struct {
	Settings   settings.Saved `json:"settings"`
	Paused     bool           `json:"paused,omitempty"`
	Off        bool           `json:"off,omitempty"`
	CustomRule string         `json:"custom_rule,omitempty"`
	TourStop   int            `json:"tour_stop,omitempty"`
	Run        *savedRun      `json:"run,omitempty"`
	Records    records        `json:"records,omitzero"`
}

type savedRun struct {
	Basis  basis  `json:"basis"`
	Origin origin `json:"origin"`
	Name   string `json:"name"`
	// Start and Board are from engine.Board.MarshalBinary. Without Board the run begins again.
	Start   []byte `json:"start"`
	Board   []byte `json:"board,omitempty"`
	Altered bool   `json:"altered,omitempty"`
}

// unsent is what TakeMemory has yet to hand out.
type unsent struct {
	changed      bool
	recordsSince time.Time // zero if the records are as last handed out
}

// remember marks a change by the owner, which is both shown and stored.
func (a *App) remember() {
	a.unsent.changed = true
	a.view.stale = true
}

// TakeMemory returns the memory if it is time to store it.
func (a *App) TakeMemory() (Memory, bool) {
	since := a.unsent.recordsSince
	if !a.unsent.changed && (since.IsZero() || a.now.Sub(since) < recordsDelay) {
		return Memory{}, false
	}
	a.unsent = unsent{}
	return a.memory(a.paused || a.power.off), true
}

// FinalMemory returns the memory for a clean stop, with the board as it stands.
func (a *App) FinalMemory() Memory { return a.memory(true) }

// memory leaves out a board that is moving, since it is out of date at once,
// and with it a soup's start, or every power cut would bring the same soup back.
func (a *App) memory(standing bool) Memory {
	m := Memory{Settings: a.layers.Saved(), Paused: a.paused, Off: a.power.off, TourStop: a.plan.stop, Records: a.records}
	if a.customRule != nil {
		m.CustomRule = a.customRule.String()
	}
	r := a.run
	if a.parked != nil {
		r = a.parked
	}
	if standing || r.origin == fromLibrary || r.origin == fromOwner {
		m.Run = &savedRun{Basis: a.basis(), Origin: r.origin, Name: r.name, Start: encodeBoard(r.start)}
		if standing {
			m.Run.Board, m.Run.Altered = encodeBoard(r.board), r.altered
		}
	}
	return m
}

func encodeBoard(b *engine.Board) []byte {
	data, _ := b.MarshalBinary() // the error is the interface's; a board always encodes
	return data
}

// decode returns nil if the run is missing or damaged.
func (s *savedRun) decode() *run {
	start := new(engine.Board)
	if s == nil || start.UnmarshalBinary(s.Start) != nil || start.Width() > s.Basis.Width || start.Height() > s.Basis.Height {
		return nil
	}
	r := newRun(s.Origin, s.Name, start)
	board := new(engine.Board)
	if board.UnmarshalBinary(s.Board) == nil && board.Width() == start.Width() && board.Height() == start.Height() {
		r.board, r.altered = board, s.Altered
	}
	return r
}

func (a *App) recall(m Memory) {
	a.paused, a.power.off, a.plan.stop, a.records = m.Paused, m.Off, m.TourStop, m.Records.bounded()
	if rule, err := engine.ParseRule(m.CustomRule); err == nil {
		a.customRule = rule
	}
	a.keepCustomRule()
	a.chooseSymmetry()
	a.remember() // the config that was just read is now the last good one

	if r := m.Run.decode(); r != nil {
		a.begin(r)
		a.followBasis(m.Run.Basis, nil)
		return
	}
	if a.set.Life.Tour { // a pattern that had interrupted it would have been stored
		a.nextStop()
		return
	}
	a.beginChosen()
	// A rule or edges written beside the pattern, and unlike the defaults, are meant for it.
	beside := a.basis()
	beside.Rule, beside.Edges = engine.Life().String(), engine.Wrap
	a.followBasis(beside, nil)
}
