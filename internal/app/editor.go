package app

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

func (a *App) openEditor() {
	if engine.Dials(a.run.board.Rule()) == nil {
		// The menu opens instead, since the four buttons reach it through here.
		a.openMenu()
		a.tell(screen.Toast{Text: screen.Text{Label: "Edit rule", Value: "Not this rule", Short: "No"}, Icon: screen.WarningIcon})
		return
	}
	a.open(&editor{})
}

func (*editor) name() string            { return "editor" }
func (*editor) patience() time.Duration { return readingPatience }

func (e *editor) handle(a *App, m move) {
	rule := a.run.board.Rule()
	parts := engine.Dials(rule)
	switch {
	case m.kind == turn:
		e.at = around(min(e.at, len(parts)), m.steps, len(parts)+1)
	case m.kind == accept && e.at < len(parts):
		part := parts[e.at]
		a.choose(settings.Rule, engine.WithDial(rule, e.at, around(part.Value, 1, part.Max+1)).String())
	default:
		a.closeTop()
		a.announce(settings.Rule)
	}
}

func (e *editor) screen(a *App) screen.Screen {
	rule := a.run.board.Rule()
	parts := engine.Dials(rule)
	s := &screen.Editor{Rule: rule.String(), Done: e.at >= len(parts), Since: a.ui.touched}
	s.Hint = a.hint("move", "change", "done")
	if s.Done {
		s.Hint = a.hint("move", "done", "")
	}
	if a.ui.byButtons {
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
