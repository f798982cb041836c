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

func capitalised(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToUpper(first)) + strings.ReplaceAll(name[size:], "_", " ")
}

func playlistRow(u *UI) item {
	return item{
		icon: screen.PlaylistIcon, choose: func() { openPlaylists(u) },
		text: func() screen.Text {
			return screen.Text{Label: "Playlist", Value: capitalised(playlistInForce(u))}
		},
	}
}

func openPlaylists(u *UI) {
	names := playlistsOnOffer(u)
	u.Screens.open(&list{
		id: "menu/Playlist", title: "Playlist", selected: max(slices.Index(names, playlistInForce(u)), 0),
		rows: rows{len(names) + min(len(u.Settings.Variety.Exclude), 1), func(i int) item {
			if i == len(names) {
				return submenu(screen.NoIcon, "Left out", func() { openExcluded(u) })
			}
			row := command(u, screen.NoIcon, capitalised(names[i]), func() { u.pick(settings.ChoosePlaylist(names[i])) })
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
