package settings

import (
	"fmt"
	"slices"

	"lifepanel/input"
)

// Action names something that a gesture can do. Package ui has a row for each in its table.
type Action string

// Actions returns the values that the keys of [actions] take.
func Actions() []Action {
	return []Action{
		"play", "off", "step", "rule", "edit-rule", "pattern", "random", "menu", "brightness", "brighter", "dimmer",
		"next", "previous", "favourite", "never", "set-up", "playlist", "undo", "restart", "clear", "draw", "follow", "time", "timer", "nothing",
	}
}

// Gestures is the table [actions]: for each control, what a press does and what a hold does while the board is on show.
type Gestures [input.Knob + 1][input.Hold + 1]Action

var usualGestures = Gestures{
	input.Play:    {"play", "off"},
	input.Step:    {"step", "step"},
	input.Rule:    {"rule", "edit-rule"},
	input.Pattern: {"pattern", "random"},
	input.Knob:    {"menu", "time"},
}

// Of returns the action of a press, a hold or a repeat.
func (all *Gestures) Of(g input.Gesture) Action { return all[g.Control][min(g.Kind, input.Hold)] }

func actionKey(c input.Control, kind input.Kind) Key {
	return Key(actionsTable + "." + c.String() + [...]string{input.Press: "", input.Hold: "_hold"}[kind])
}

func init() {
	var rows []spec
	for c := range input.Knob + 1 {
		for kind := range input.Hold + 1 {
			rows = append(rows, spec{key: actionKey(c, kind), initial: string(usualGestures[c][kind]), help: fmt.Sprintf("A %v of %v.", kind, c),
				set: to(oneOf(Actions()...), func(s *Settings, v Action) { s.Gestures[c][kind] = v })})
		}
	}
	addKeys("What a press or hold does outside menus; also next, previous, favourite, never, undo and more", rows...)
}

// reachMenu reports whether some controls can open the menu. In the rule editor a hold of rule always does.
func (all *Gestures) reachMenu(controls []input.Control) bool {
	return slices.ContainsFunc(controls, func(c input.Control) bool {
		return slices.Contains(all[c][:], "menu") || slices.Contains(all[c][:], "edit-rule") && slices.Contains(controls, input.Rule)
	})
}

// checkActions refuses to take the menu away from the controls that are wired, or with none from the terminal's keys.
func (r *resolution) checkActions() {
	s := &r.settings
	s.Input.NoRepeat = s.Gestures[input.Step] != usualGestures[input.Step]
	var controls []input.Control
	var keys []Key // those that led to the menu
	for c, w := range wires[:len(s.Gestures)] {
		if *w.in(&s.Input.Pins) != input.NoPin || len(s.Input.Used()) == 0 {
			controls = append(controls, input.Control(c))
		}
	}
	if r.broken[actionsTable] || r.broken[inputTable] || s.Gestures.reachMenu(controls) || !usualGestures.reachMenu(controls) {
		return
	}
	if slices.Contains(controls, input.Knob) {
		keys = append(keys, actionKey(input.Knob, input.Press))
	}
	r.conflict(`no control that is wired would open the menu; set one of their gestures to "menu"`, append(keys, actionKey(input.Rule, input.Hold))...)
}
