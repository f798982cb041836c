package app

import (
	"slices"
	"strings"

	"lifepanel/engine"
	"lifepanel/internal/library"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
)

// basis is the settings that a run depends on. It is stored with the run, so
// that an edit made while the daemon was stopped is followed like a live one.
type basis struct {
	Pattern string       `json:"pattern"`
	Rule    string       `json:"rule"`
	Edges   engine.Edges `json:"edges"`
	MaxAge  int          `json:"max_age"`
	Density float64      `json:"density"`
	Tour    bool         `json:"tour"`
	Width   int          `json:"panel_width"`
	Height  int          `json:"panel_height"`
	Zoom    int          `json:"zoom"`
}

func (a *App) basis() basis {
	life := a.set.Life
	return basis{
		Pattern: life.Pattern, Rule: life.Rule.String(), Edges: life.Edges, MaxAge: life.MaxAge, Density: life.Density,
		Tour: life.Tour, Width: a.set.Panel.Width, Height: a.set.Panel.Height, Zoom: life.Zoom,
	}
}

// Set changes a setting on the device, and shows it.
func (a *App) Set(key settings.Key, value string) error {
	if key == settings.Pattern && !strings.EqualFold(strings.TrimSpace(value), randomPattern) {
		p, err := a.findPattern(value)
		if err != nil {
			return err
		}
		value = p.Name
	}
	if err := a.change(key, value); err != nil {
		return err
	}
	a.announce(key)
	return nil
}

func (a *App) change(key settings.Key, value string) error {
	if err := a.layers.Set(key, value); err != nil {
		return err
	}
	a.follow(key)
	return nil
}

// choose changes a setting from the controls, where only the panel can tell of a refusal.
func (a *App) choose(key settings.Key, value string) {
	if err := a.change(key, value); err != nil {
		a.tell(screen.Toast{Text: screen.Text{Label: "Refused", Value: err.Error(), Short: "No"}, Icon: screen.WarningIcon})
	}
}

// Reset forgets what was changed on the device, so that the owner's file decides again.
func (a *App) Reset() {
	a.layers.Reset()
	a.follow()
	a.tell(screen.Toast{Text: screen.Text{Label: "Settings", Value: "Reset"}})
}

// SetConfig follows a new version of the owner's file.
func (a *App) SetConfig(file *settings.File) {
	changed := a.layers.SetFile(file)
	a.follow(changed...)
	for _, key := range changed {
		if a.announce(key) {
			break
		}
	}
}

// ConfigFailed shows that the owner's file was refused.
func (a *App) ConfigFailed() {
	a.tell(screen.Toast{Text: screen.Text{Label: "Config", Value: "Error in config", Short: "Error"}, Icon: screen.WarningIcon})
}

// SetLibrary follows a change in the owner's patterns folder.
// A soup that stood in for a missing pattern gives way to it.
func (a *App) SetLibrary(s *library.Library) {
	_, missing := a.findPattern(a.set.Life.Pattern)
	a.library = s
	if _, err := a.findPattern(a.set.Life.Pattern); missing == nil || err != nil {
		return
	}
	a.endPreview()
	if a.run.origin == fromSoup {
		a.beginChosen()
		a.remember()
	}
}

// follow takes up the layers' settings. The asked keys apply to the run even if
// their values are the old ones, because a pattern may have brought its own.
func (a *App) follow(asked ...settings.Key) {
	old, oldPanel := a.basis(), a.set.Panel
	a.set = a.layers.Settings()
	if panel := a.set.Panel; panel.Width != oldPanel.Width || panel.Height != oldPanel.Height || panel.Mono != oldPanel.Mono {
		a.fitPanel()
		a.restyle()
		a.view.renderer.Begin(a.now, a.run.board)
	}
	a.followBasis(old, asked)
	a.keepCustomRule()
	a.chooseSymmetryIfFixed()
	a.followNight()
	a.restyle()
	a.remember()
}

func (a *App) followBasis(old basis, asked []settings.Key) {
	now := a.basis()
	pattern := now.Pattern != old.Pattern || slices.Contains(asked, settings.Pattern)
	rule := now.Rule != old.Rule || slices.Contains(asked, settings.Rule)
	edges := now.Edges != old.Edges || slices.Contains(asked, settings.Edges)
	if now == old && !pattern && !rule && !edges {
		return
	}
	if a.parked != nil {
		a.closeScreens()
	}
	switch {
	case now.Tour && !old.Tour:
		a.nextStop()
		return
	case pattern, !now.Tour && a.run.origin == fromTour:
		a.beginChosen()
	case now.Width != old.Width || now.Height != old.Height || now.Zoom != old.Zoom:
		a.refit()
	case now.Density != old.Density && a.run.origin == fromSoup:
		a.beginSoup()
	}
	config := a.run.board.Config()
	if rule && config.Rule != a.set.Life.Rule {
		config.Rule = a.set.Life.Rule
		edges = edges || a.run.origin == fromSoup // the last rule may have brought walls
	}
	if edges {
		config.Edges = a.set.Life.Edges
	}
	if now.MaxAge != old.MaxAge {
		config.MaxAge = now.MaxAge
	}
	a.alter(config)
}

func (a *App) keepCustomRule() {
	if _, isPreset := engine.PresetOf(a.set.Life.Rule); !isPreset {
		a.customRule = a.set.Life.Rule
	}
}

func (a *App) isDefault(key settings.Key) bool {
	return slices.ContainsFunc(a.layers.Values(), func(v settings.Value) bool { return v.Key == key && v.Source == settings.FromDefault })
}
