package app

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
)

// dial is a setting that turning changes.
type dial struct {
	label string
	key   settings.Key
	read  func(a *App) (screen.Text, screen.Gauge)
	// next returns the value that many clicks on, as the config file spells it.
	next func(a *App, steps int) string
}

func (d dial) turn(a *App, steps int) { a.choose(d.key, d.next(a, steps)) }

func (d dial) text(a *App) (screen.Text, screen.Gauge) {
	text, gauge := d.read(a)
	text.Label = d.label
	return text, gauge
}

func number(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

// scaleDial stops at both ends of a rising scale.
func scaleDial(label string, key settings.Key, unit string, scale []float64, value func(*App) float64) dial {
	return dial{
		label: label, key: key,
		read: func(a *App) (screen.Text, screen.Gauge) {
			at, _ := slices.BinarySearch(scale, value(a))
			text := screen.Text{Value: number(value(a)) + unit, Short: strings.TrimPrefix(number(value(a)), "0")}
			if value(a) == 0 {
				text = screen.Text{Value: "Off"}
			}
			return text, screen.Gauge{Value: min(at+1, len(scale)), Max: len(scale)}
		},
		next: func(a *App, steps int) string { return number(along(scale, value(a), steps)) },
	}
}

// ringDial goes round a list of names.
func ringDial(label string, key settings.Key, names func(*App) []string, value func(*App) string) dial {
	return dial{
		label: label, key: key,
		read: func(a *App) (screen.Text, screen.Gauge) { return screen.Text{Value: value(a)}, screen.Gauge{} },
		next: func(a *App, steps int) string {
			ring := names(a)
			return ring[around(max(slices.Index(ring, value(a)), 0), steps, len(ring))]
		},
	}
}

func switchDial(label string, key settings.Key, value func(*App) bool) dial {
	return dial{
		label: label, key: key,
		read: func(a *App) (screen.Text, screen.Gauge) {
			if value(a) {
				return screen.Text{Value: "On"}, screen.Gauge{}
			}
			return screen.Text{Value: "Off"}, screen.Gauge{}
		},
		next: func(a *App, steps int) string { return strconv.FormatBool(value(a) != (steps%2 != 0)) },
	}
}

var (
	speedDial = scaleDial("Speed", settings.Speed, "/s", speeds, func(a *App) float64 { return a.set.Life.Speed })
	// The scale leaves out 0, which would hide the menu from its user.
	brightnessDial = scaleDial("Brightness", settings.Brightness, "%",
		[]float64{1, 2, 3, 5, 7, 10, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90, 100},
		func(a *App) float64 { return float64(a.set.Brightness) })
	paletteDial = ringDial("Palette", settings.Palette, paletteNames, func(a *App) string { return a.set.Life.Palette.Name })
	edgesDial   = ringDial("Edges", settings.Edges,
		func(*App) []string { return []string{engine.Wrap.String(), engine.Wall.String(), engine.Open.String()} },
		func(a *App) string { return a.run.board.Config().Edges.String() })
	zoomDial    = newZoomDial()
	densityDial = scaleDial("Density", settings.Density, "%",
		[]float64{1, 2, 5, 10, 15, 20, 25, 30, 35, 40, 45, 50, 60, 70, 80, 90},
		func(a *App) float64 { return a.set.Life.Density })
	maxAgeDial = scaleDial("Max age", settings.MaxAge, "", []float64{0, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100, 200},
		func(a *App) float64 { return float64(a.set.Life.MaxAge) })
	autopilotDial = switchDial("Autopilot", settings.Autopilot, func(a *App) bool { return a.set.Life.Autopilot })
	tourDial      = switchDial("Tour", settings.Tour, func(a *App) bool { return a.set.Life.Tour })

	// dials are in the menu's order.
	dials = []dial{speedDial, brightnessDial, paletteDial, edgesDial, zoomDial, densityDial, maxAgeDial, autopilotDial, tourDial}
)

// newZoomDial stops at the largest cell that the panel can hold.
func newZoomDial() dial {
	zooms := []float64{1, 2, 4}
	zoom := func(a *App) float64 { return float64(a.set.Life.Zoom) }
	d := scaleDial("Zoom", settings.Zoom, "x", zooms, zoom)
	d.next = func(a *App, steps int) string {
		fitting, _ := slices.BinarySearch(zooms, float64(min(a.set.Panel.Width, a.set.Panel.Height)+1))
		return number(along(zooms[:fitting], zoom(a), steps))
	}
	return d
}

func paletteNames(a *App) []string {
	var names []string
	for _, p := range a.set.Palettes {
		names = append(names, p.Name)
	}
	return names
}

// announce shows a setting's new value, and reports whether it is one that the panel can show.
func (a *App) announce(key settings.Key) bool {
	var toast screen.Toast
	switch at := slices.IndexFunc(dials, func(d dial) bool { return d.key == key }); {
	case at >= 0:
		toast.Text, toast.Gauge = dials[at].text(a)
	case key == settings.Rule:
		toast.Text = screen.Text{Label: "Rule", Value: ruleTitle(a.run.board.Rule())}
	case key == settings.Pattern && a.run.origin == fromSoup:
		toast = screen.Toast{Text: screen.Text{Label: "Pattern", Value: "Random"}, Icon: screen.RandomIcon}
	case key == settings.Pattern:
		toast.Text = screen.Text{Label: "Pattern", Value: a.runTitle()}
	default:
		return false
	}
	a.tell(toast)
	return true
}

func (a *App) runTitle() string {
	if a.run.origin == fromLibrary {
		if p, err := a.library.Find(a.run.name); err == nil {
			return titleOf(p)
		}
	}
	return a.run.name
}

// adjusting is the screen of one dial. Each click applies at once.
type adjusting struct{ dial }

func (m adjusting) name() string            { return "menu/" + m.label }
func (m adjusting) patience() time.Duration { return menuPatience }

func (m adjusting) handle(a *App, mv move) {
	if mv.kind == turn {
		m.turn(a, mv.steps)
		return
	}
	a.closeTop()
}

func (m adjusting) screen(a *App) screen.Screen {
	text, gauge := m.text(a)
	return &screen.Adjust{Text: text, Gauge: gauge, Hint: a.hint("change", "done", ""), Since: a.ui.touched}
}
