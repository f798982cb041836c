package scene

import (
	"cmp"
	"math"
	"slices"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/render/palette"
	"lifepanel/internal/settings"
)

// Favourite returns the item that plays the owner's run again, and false for cells that are in no file.
func (d *Director) Favourite() (item settings.Item, ok bool) {
	s, r := d.current, d.current.run
	item.Look = settings.Look{Speed: math.Round(r.Look.Over(*d.set).Life.Speed*100) / 100, World: r.Look.World, Zoom: r.Look.Zoom}
	// It uses none of the owner's names, or the removal of one would make the whole list invalid.
	if shown := d.player.Picture.DayPalette(); slices.ContainsFunc(palette.Builtin(), shown.Equal) {
		item.Look.Palette = &shown
	}
	rule := r.Board.Rule()
	switch e := d.Maker.Library.Exact(r.Name); {
	case s.source() == play.Clock:
		return settings.Item{Name: settings.ClockPlaylist}, true
	case kinds[s.source()].owners:
		return item, false
	case e != nil && s.Source != play.Soup:
		if item.Pattern = e.Name; e.Ready() == nil || e.Ready().Rule == rule {
			return item, true
		}
	}
	preset, _ := engine.PresetOf(rule)
	item.Rule = cmp.Or(preset.Name, rule.String())
	_, err := d.set.ParseRule(item.Rule)
	return item, err == nil
}
