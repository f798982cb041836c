package ui

import (
	"time"

	"lifepanel/engine"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
)

// editor changes the running rule one part at a time. It reads the parts
// afresh at each use, because the rule can also be changed from outside.
type editor struct {
	at int // among the parts; one past the last is the way out
}

func openEditor(u *UI) {
	if engine.Dials(u.Director.Rule()) == nil {
		// The menu opens instead, since the four buttons reach it through here.
		openMenu(u)
		u.Screens.Tell(screen.Warn("Edit rule", "Not this rule", "No"))
		return
	}
	u.Screens.open(&editor{})
}

func (*editor) name() string           { return "editor" }
func (*editor) timeout() time.Duration { return ReadingTimeout }

func (e *editor) handle(u *UI, m move) {
	rule := u.Director.Rule()
	parts := engine.Dials(rule)
	switch {
	case m.kind == turn:
		e.at = around(min(e.at, len(parts)), m.steps, len(parts)+1)
	case m.kind == accept && e.at < len(parts):
		part := parts[e.at]
		u.Choose(settings.RuleField.To(engine.WithDial(rule, e.at, around(part.Value, 1, part.Max+1))))
	default:
		u.Screens.closeTop()
		if m.kind == accept { // on the way out, where going back leaves the rule without a name
			keepRule(u)
		} else {
			u.Announce(settings.Rule)
		}
	}
}

func (e *editor) screen(u *UI) screen.Screen {
	rule := u.Director.Rule()
	parts := engine.Dials(rule)
	s := &screen.Editor{Rule: rule.String(), Done: e.at >= len(parts), Since: u.Screens.touched}
	s.Hint = u.hint("move", "change", "done")
	if s.Done {
		s.Hint = u.hint("move", "keep", "done")
	}
	if u.byButtons {
		s.Hint = append(s.Hint, screen.Phrase{Control: "Hold Rule", Action: "menu"})
	}
	for i, part := range parts {
		if i == 0 || part.Group != parts[i-1].Group {
			s.Columns = append(s.Columns, screen.Column{Title: part.Group})
		}
		column := &s.Columns[len(s.Columns)-1]
		if i <= e.at {
			s.Column, s.Row = len(s.Columns)-1, len(column.Entries)
		}
		column.Entries = append(column.Entries, screen.Entry{
			Text:  screen.Text{Label: part.Label, Value: part.Text},
			Gauge: screen.Gauge{Value: part.Value, Max: part.Max},
		})
	}
	return s
}
