package playlist

import (
	"slices"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/autopilot/aquarium"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
)

// A cast's keeper ends it before these lengths, unless it plays slowly or is a guest of variety.
var (
	aquariumTaste = taste{speed: aquarium.Speed, seconds: 150, palettes: anyColors}
	guestTaste    = taste{speed: aquarium.Speed, seconds: 60, palettes: anyColors}
)

// Problem says why a built-in playlist cannot play on the panel, if so.
func Problem(set *settings.Settings, name string) error {
	if name != settings.AquariumPlaylist || Ordered(set, name) {
		return nil
	}
	return aquariumProblem(set)
}

func aquariumProblem(set *settings.Settings) error {
	return aquarium.Suits(set.PanelSize(), set.Panel.Mono)
}

// aquariumChoices has more than one, in case no egg of a species will hatch at this panel's size.
func aquariumChoices(s Source) []play.Request {
	c := chooser{s, s.Settings.PanelSize(), s.exclusions()}
	return []play.Request{c.cast(aquariumTaste), c.cast(aquariumTaste), c.cast(aquariumTaste)}
}

// guestCast now and then returns a cast for variety, on a panel where creatures have room to swim.
func (c chooser) guestCast() (play.Request, bool) {
	const percent = 12 // of the scenes that are not Life
	if aquariumProblem(c.Settings) != nil || !aquarium.Roomy(c.Settings.PanelSize()) || !c.chance(percent) {
		return play.Request{}, false
	}
	return c.cast(guestTaste), true
}

func (c chooser) cast(t taste) play.Request {
	var recent []string
	for _, rule := range c.Variety.rules {
		if species, ok := engine.NearestSpecies(rule); ok {
			recent = append(recent, species.Name)
		}
	}
	r := c.request(play.Aquarium, t)
	r.Cast = aquarium.NextCast(c.Settings.PanelSize(), recent, c.Random)
	// With every species left out, the aquarium itself still plays them.
	if wanted := slices.DeleteFunc(aquarium.Species(c.Settings.PanelSize()), c.out.hasSpecies); len(wanted) > 0 && c.out.hasSpecies(r.Cast.Species) {
		r.Cast.Species = wanted[c.Random.IntN(len(wanted))]
	}
	r.Caption = screen.Text{Label: "Aquarium", Value: r.Cast.Species}
	return r
}
