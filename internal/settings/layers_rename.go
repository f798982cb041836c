package settings

import (
	"strings"

	"lifepanel/internal/settings/loosetoml"
)

// RenamePattern follows a pattern's change of name through life.pattern, and through
// the favourites, playlists and tour that were made on the device, skipped items included.
func (l *Layers) RenamePattern(old, now string) {
	// The library finds a pattern by its title too, which has spaces for dashes.
	dashed := strings.NewReplacer(" ", "-", "_", "-")
	isOld := func(name string) bool { return strings.EqualFold(dashed.Replace(name), dashed.Replace(old)) }
	if isOld(l.current.settings.Life.Pattern) {
		l.changes = with(l.changes, l.change(Pattern, now))
	}
	var rename func(values []loosetoml.Value)
	rename = func(values []loosetoml.Value) {
		for i, v := range values {
			if rename(v.Items); isOld(v.Text) && (v.Key == "" || v.Key == "name" || v.Key == "pattern") {
				values[i].Text = now
			}
		}
	}
	for i, c := range l.changes {
		if (c.Key == Tour || c.Key.table() == playlistsTable) && loosetoml.IsList(c.Value) {
			items, _ := loosetoml.Items(c.Value) // It is a list.
			rename(items)
			l.changes[i].Value = loosetoml.Value{Kind: loosetoml.List, Items: items}.String()
		}
	}
	l.reconcile()
}
