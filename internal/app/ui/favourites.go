package ui

import (
	"errors"
	"fmt"
	"slices"

	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
)

func (u *UI) favourites() []settings.Item {
	return u.Settings.Playlist(settings.FavouritesPlaylist).Items
}

// unmarking returns the choice that takes the owner's scene out of the favourites, if it is among them.
func (u *UI) unmarking() []settings.Choice {
	if items := u.favourites(); len(items) > 0 {
		if others := slices.DeleteFunc(slices.Clone(items), u.Director.Marked()); len(others) < len(items) {
			return []settings.Choice{settings.ChooseItems(settings.FavouritesPlaylist, others)}
		}
	}
	return nil
}

func favouriteRow(u *UI) item {
	row := u.row("favourite")
	if u.unmarking() != nil {
		row.text = func() screen.Text {
			return screen.Text{Label: "Favourite", Value: "Remove", Short: string(screen.DoneIcon)}
		}
	}
	return row
}

// toggleFavourite adds the owner's scene to the favourites, or takes it out if it is there.
func (u *UI) toggleFavourite() (report string, err error) {
	u.Screens.closePreview()
	title := u.Director.Title()
	if unmarking := u.unmarking(); unmarking != nil {
		u.Choose(unmarking...)
		u.Screens.Tell(screen.Say("Favourite", "Removed").With(screen.ClearIcon))
		return fmt.Sprintf("Removed %s from the favourites.", title), nil
	}
	item, err := u.Director.Keep()
	if err != nil {
		u.Screens.Tell(screen.Warn("Not added", capitalised(err.Error()), "Not added"))
		return "", fmt.Errorf("nothing was added to the favourites, since %w", err)
	}
	u.Choose(settings.ChooseItems(settings.FavouritesPlaylist, append(slices.Clone(u.favourites()), item)))
	u.Screens.Tell(screen.Say("Favourite", "Added").With(screen.StarIcon))
	return fmt.Sprintf("Added %s to the favourites.", title), nil
}

// never leaves the owner's scene out of variety and the favourites, and goes on, as one step for Undo.
func (u *UI) never() (report string, err error) {
	u.Screens.closePreview()
	choices, subject, excluded := u.unmarking(), u.Director.Subject(), u.Settings.Variety.Exclude
	report = fmt.Sprintf("Removed %s from the favourites.", u.Director.Title())
	switch {
	case subject == "" && choices == nil:
		u.Screens.Tell(screen.Warn("Never again", "Not in variety", "No"))
		return "", errors.New("what is on show is nothing that variety plays; 'lifepanel ctl next' goes on")
	case subject == "":
	case len(excluded) >= settings.MostItems && !slices.Contains(excluded, subject):
		u.Screens.Tell(screen.Warn("Never again", "The list is full", "Full"))
		return "", fmt.Errorf("%s is full, with %d names; name a folder in place of its patterns", settings.VarietyExclude, len(excluded))
	default:
		choices = append(choices, settings.ChooseExcluded(append(without(excluded, subject), subject)))
		report = fmt.Sprintf("Variety leaves out %s from now on. 'lifepanel ctl undo' takes that back.", subject)
	}
	if e, _ := u.Director.Maker.Chosen(); e != nil && e.Name == subject && playlistInForce(u) == settings.NoPlaylist {
		choices = append(choices, settings.PatternField.To(settings.RandomPattern)) // or it would be what comes next
	}
	toast := screen.Say("Never again", u.Director.Title()).With(screen.NeverIcon)
	toast.Notice = true // so that a small panel does not show the name alone
	u.Screens.Tell(toast)
	u.ChooseAndGoOn(choices...)
	return report, nil
}

func without(names []string, name string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(other string) bool { return other == name })
}

// openExcluded lists what variety leaves out, the latest first. Choosing one lets it back in.
func openExcluded(u *UI) {
	names := u.Settings.Variety.Exclude
	u.Screens.open(&list{id: "menu/Left out", title: "Bring back", rows: rows{len(names), func(i int) item {
		name := names[len(names)-1-i]
		return command(u, screen.NoIcon, capitalised(name), func() {
			u.Choose(settings.ChooseExcluded(without(u.Settings.Variety.Exclude, name)))
			u.Screens.Tell(screen.Say("Back in variety", capitalised(name)).With(screen.DoneIcon))
		})
	}}})
}
