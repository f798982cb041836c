package settings

import (
	"slices"
	"strings"

	"lifepanel/internal/settings/loosetoml"
)

// RenamePattern follows a pattern's change of name through life.pattern, and through
// the favourites, playlists, exclusions and tour that were made on the device, skipped items included.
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
		if items := itemsOf(c.Value); items != nil && (c.Key == Tour || c.Key == VarietyExclude || c.Key.table() == playlistsTable) {
			rename(items)
			l.changes[i].Value = loosetoml.Value{Kind: loosetoml.List, Items: items}.String()
		}
	}
	l.reconcile()
}

// itemsOf returns the items of a stored value, or nil if it is no list.
func itemsOf(value string) []loosetoml.Value {
	if !loosetoml.IsList(value) {
		return nil
	}
	items, _ := loosetoml.Items(value)
	return items
}

// keepMarked lets what was added to a list on the device outlast an edit of that list in the file. It follows the file's items.
func (l *Layers) keepMarked(key Key) {
	at := slices.IndexFunc(l.changes, func(c Change) bool { return c.Key == key && c.Overrode != l.file.written(key) })
	if at < 0 {
		return
	}
	inFile := itemsOf(l.file.written(key))
	known := map[string]bool{}
	for _, item := range slices.Concat(inFile, itemsOf(l.changes[at].Overrode)) {
		known[item.String()] = true
	}
	if marked := slices.DeleteFunc(itemsOf(l.changes[at].Value), func(item loosetoml.Value) bool { return known[item.String()] }); len(marked) > 0 {
		l.changes[at] = l.change(key, loosetoml.Value{Kind: loosetoml.List, Items: append(inFile, marked...)}.String())
	}
}
