package ui

import (
	"image"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/render/palette"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
)

// dial is a setting that turning changes.
type dial struct {
	label string
	icon  screen.Icon
	key   settings.Key
	read  func(u *UI) (screen.Text, screen.Gauge)
	// next returns the value that many clicks on.
	next func(u *UI, steps int) settings.Choice
}

func (d dial) text(u *UI) (screen.Text, screen.Gauge) {
	text, gauge := d.read(u)
	text.Label = d.label
	return text, gauge
}

// scaleDial stops at both ends of a rising scale.
func scaleDial[N int | float64](label string, field settings.Field[N], unit string, scale ...N) dial {
	return dial{
		label: label, key: field.Key,
		read: func(u *UI) (screen.Text, screen.Gauge) {
			value := field.In(inForce(u))
			at, _ := slices.BinarySearch(scale, value)
			number := strconv.FormatFloat(math.Round(float64(value)*100)/100, 'f', -1, 64)
			text := screen.Text{Value: number + unit, Short: strings.TrimPrefix(number, "0")}
			if value == 0 {
				text = screen.Text{Value: "Off"}
			}
			return text, screen.Gauge{Value: min(at+1, len(scale)), Max: len(scale)}
		},
		next: func(u *UI, steps int) settings.Choice {
			from := inForce(u)
			if u.Player.Run.Look.Tempo != 0 { // the owner's speed is part of it, and so sets the pace of the scenes to come
				from.Life.Speed = u.Settings.Life.Speed
			}
			return field.To(along(scale, field.In(from), steps))
		},
	}
}

// inForce returns the settings as the owner sees them, with the run's own and the schedule's.
func inForce(u *UI) *settings.Settings {
	s := *u.Player.Settings()
	s.Brightness = u.Power.DayBrightness()
	return &s
}

// ringDial goes round a list of values.
func ringDial[T any](label string, field settings.Field[T], values func(*UI) []T, value func(*UI) T, name func(T) string) dial {
	return dial{
		label: label, key: field.Key,
		read: func(u *UI) (screen.Text, screen.Gauge) { return screen.Text{Value: name(value(u))}, screen.Gauge{} },
		next: func(u *UI, steps int) settings.Choice {
			ring := values(u)
			at := slices.IndexFunc(ring, func(v T) bool { return name(v) == name(value(u)) })
			return field.To(ring[around(max(at, 0), steps, len(ring))])
		},
	}
}

func switchDial(label string, field settings.Field[bool]) dial {
	return ringDial(label, field, func(*UI) []bool { return []bool{false, true} },
		func(u *UI) bool { return field.In(u.Settings) },
		func(on bool) string { return map[bool]string{false: "Off", true: "On"}[on] })
}

// row is the dial's place in a menu.
func (d dial) row(u *UI) item {
	return item{
		icon: d.icon, text: func() screen.Text { text, _ := d.text(u); return text },
		choose: func() { u.Screens.open(adjusting{d}) },
	}
}

func (d dial) with(icon screen.Icon) dial {
	d.icon = icon
	return d
}

var (
	// Each speed is about 1.5 times the last.
	speedDial = scaleDial("Speed", settings.SpeedField, "/s",
		0.1, 0.15, 0.2, 0.3, 0.45, 0.7, 1, 1.5, 2, 3, 4.5, 7, 10, 15, 20, 30, 45, 60, 90, 120, 180, 240).with(screen.SpeedIcon)
	// The scale leaves out 0, which would hide the menu from its user.
	brightnessDial = scaleDial("Brightness", settings.BrightnessField, "%",
		1, 2, 3, 5, 7, 10, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90, 100).with(screen.BrightnessIcon)
	paletteDial = ringDial("Palette", settings.PaletteField, func(u *UI) []palette.Palette { return u.Settings.Palettes },
		func(u *UI) palette.Palette { return u.Player.Picture.DayPalette(&u.Player.Settings().Life) },
		func(p palette.Palette) string { return p.Name }).with(screen.PaletteIcon)
	edgesDial = ringDial("Edges", settings.EdgesField, func(*UI) []engine.Edges { return []engine.Edges{engine.Wrap, engine.Wall, engine.Open} },
		func(u *UI) engine.Edges { return u.Player.Run.Board.Config().Edges }, engine.Edges.String).with(screen.EdgesIcon)
	zoomDial = ringDial("Zoom", settings.ZoomField, zoomsThatFit,
		func(u *UI) settings.ZoomLevel { return u.Player.Settings().Life.Zoom }, zoomName).with(screen.ZoomIcon)
	worldDial = ringDial("World", settings.WorldField, worldsOnOffer,
		func(u *UI) settings.WorldSize { return u.Settings.Life.World }, settings.WorldSize.String).with(screen.WorldIcon)
	densityDial = scaleDial("Density", settings.DensityField, "%",
		1, 2, 5, 10, 15, 20, 25, 30, 35, 40, 45, 50, 60, 70, 80, 90).with(screen.DensityIcon)
	maxAgeDial    = scaleDial("Max age", settings.MaxAgeField, "", 0, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100, 200).with(screen.MaxAgeIcon)
	autopilotDial = switchDial("Autopilot", settings.AutopilotField).with(screen.AutopilotIcon)

	dials = []dial{speedDial, brightnessDial, paletteDial, edgesDial, zoomDial, worldDial, densityDial, maxAgeDial, autopilotDial}
)

// zoomsThatFit leaves out cells larger than the panel.
func zoomsThatFit(u *UI) []settings.ZoomLevel {
	return slices.DeleteFunc(slices.Clone(settings.ZoomLevels), func(z settings.ZoomLevel) bool {
		return z.Level.LEDs() > min(u.Settings.Panel.Width, u.Settings.Panel.Height)
	})
}

func zoomName(z settings.ZoomLevel) string {
	if z.Auto {
		return z.String()
	}
	return z.String() + "x"
}

// worldsOnOffer are the squares that are larger than the panel, after "panel" and "auto".
func worldsOnOffer(u *UI) []settings.WorldSize {
	worlds := []settings.WorldSize{{}, {Auto: true}}
	for side := 64; side <= settings.MaxWorldSide; side *= 2 {
		if side >= max(u.Settings.Panel.Width, u.Settings.Panel.Height) && side > min(u.Settings.Panel.Width, u.Settings.Panel.Height) {
			worlds = append(worlds, settings.WorldSize{Size: image.Pt(side, side)})
		}
	}
	return worlds
}

// along moves a value some stops along a rising scale, and stops at its ends.
// From between two stops, one step reaches the nearer in that direction. A
// value beyond an end stays where it is when turned further that way.
func along[N int | float64](scale []N, value N, steps int) N {
	at, exact := slices.BinarySearch(scale, value)
	if steps > 0 && !exact {
		at--
	}
	next := scale[min(max(at+steps, 0), len(scale)-1)]
	if steps > 0 {
		return max(next, value)
	}
	return min(next, value)
}

// around moves an index some places round a ring of n.
func around(index, steps, n int) int { return ((index+steps)%n + n) % n }

// adjusting is the screen of one dial. Each click applies at once.
type adjusting struct{ dial }

func (m adjusting) name() string           { return "menu/" + m.label }
func (m adjusting) timeout() time.Duration { return MenuTimeout }

func (m adjusting) handle(u *UI, mv move) {
	if mv.kind == turn {
		u.Choose(m.next(u, mv.steps))
		return
	}
	u.Screens.closeTop()
}

func (m adjusting) screen(u *UI) screen.Screen {
	text, gauge := m.text(u)
	return &screen.Adjust{Text: text, Gauge: gauge, Hint: u.hint("change", "done", ""), Since: u.Screens.touched}
}
