package ui

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"lifepanel/internal/app/playlist"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
)

// playlistsOnOffer leaves out the favourites while there are none, and what the panel cannot show.
func playlistsOnOffer(u *UI) []string {
	return slices.DeleteFunc(u.Settings.PlaylistNames(), func(name string) bool {
		return name == settings.FavouritesPlaylist && len(u.Settings.Playlist(name).Items) == 0 || playlist.Problem(u.Settings, name) != nil
	})
}

func playlistInForce(u *UI) string {
	name, _ := u.Director.Playlist()
	return name
}

func playlistTitle(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToUpper(first)) + strings.ReplaceAll(name[size:], "_", " ")
}

func playlistRow(u *UI) item {
	return item{
		icon: screen.PlaylistIcon, choose: func() { openPlaylists(u) },
		text: func() screen.Text {
			return screen.Text{Label: "Playlist", Value: playlistTitle(playlistInForce(u))}
		},
	}
}

func openPlaylists(u *UI) {
	names := playlistsOnOffer(u)
	u.Screens.open(&list{
		id: "menu/Playlist", title: "Playlist", selected: max(slices.Index(names, playlistInForce(u)), 0),
		rows: rows{len(names), func(i int) item {
			row := command(u, screen.NoIcon, playlistTitle(names[i]), func() { u.pick(settings.ChoosePlaylist(names[i])) })
			if names[i] == settings.ClockPlaylist && !u.Power.TimeKnown() {
				row.text = labelled("Clock", "Set time first")
			}
			return row
		}},
	})
}

// NextPlaylist resumes the playlist that the owner took over from, or else goes round to the next one.
func NextPlaylist(u *UI) {
	name, waiting := u.Director.Playlist()
	if names := playlistsOnOffer(u); !waiting {
		name = names[around(slices.Index(names, name), 1, len(names))]
	}
	u.Screens.Close()
	u.pick(settings.ChoosePlaylist(name))
}

// Next plays the next item of the playlist.
func Next(u *UI) {
	u.Screens.toasts = nil
	u.Director.Next()
}

// favourite returns the favourites, the item for what is on show, and its place among them or -1.
func favourite(u *UI) (items []settings.Item, shown settings.Item, at int, ok bool) {
	items = u.Settings.Playlist(settings.FavouritesPlaylist).Items
	shown, ok = u.Director.Favourite()
	return items, shown, slices.IndexFunc(items, func(item settings.Item) bool {
		// Soups of one rule differ by their colours.
		return item.Name == shown.Name && item.Pattern == shown.Pattern && item.Rule == shown.Rule &&
			(item.Rule == "" || item.Look.PaletteName() == shown.Look.PaletteName())
	}), ok
}

func favouriteRow(u *UI) item {
	row := command(u, screen.StarIcon, "Favourite", func() { ToggleFavourite(u) })
	if _, _, at, ok := favourite(u); ok && at >= 0 {
		row.text = labelled("Favourite", "Remove")
	}
	return row
}

// ToggleFavourite adds what is on show to the favourites, or takes it out if it is there.
func ToggleFavourite(u *UI) {
	u.Screens.closePreview()
	toast := screen.Say("Favourite", "Added").With(screen.StarIcon)
	switch items, shown, at, ok := favourite(u); {
	case !ok:
		toast = screen.Warn("Favourite", "Save it, then play it", "Not saved")
	case at >= 0:
		u.Choose(settings.ChooseItems(settings.FavouritesPlaylist, slices.Delete(slices.Clone(items), at, at+1)))
		toast = screen.Say("Favourite", "Removed").With(screen.ClearIcon)
	case len(items) >= settings.MostItems:
		toast = screen.Warn("Favourite", "The list is full", "Full")
	default:
		u.Choose(settings.ChooseItems(settings.FavouritesPlaylist, append(slices.Clone(items), shown)))
	}
	u.Screens.Tell(toast)
}
