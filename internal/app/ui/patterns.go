package ui

import (
	"cmp"
	"image"
	"slices"

	"lifepanel/internal/app/play"
	"lifepanel/internal/app/scene"
	"lifepanel/internal/library"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
)

// soupEvery is the most patterns that the pattern button shows between two soups.
const soupEvery = 10

// round is the pattern button's way through the library: the patterns that fit,
// with a soup after each group, so that a few presses always lead back to soups.
type round struct {
	// resumeAfter is the pattern before the soup that the round is at, or "".
	resumeAfter string
	sinceSoup   int
}

// next returns the pattern that follows the named one, or nil for a soup.
func (r *round) next(l *library.Library, current string, room image.Point) *library.Entry {
	soup := current == settings.RandomPattern
	if soup {
		current, r.sinceSoup = r.resumeAfter, 0
	}
	entries, from := l.Entries(), 0
	last := l.Exact(current)
	if last != nil {
		from = last.Index + 1
	}
	r.resumeAfter = ""
	for _, e := range entries[from:] {
		if !e.InRound(room) {
			continue
		}
		if !soup && last != nil && (e.Group != last.Group || r.sinceSoup >= soupEvery) {
			r.resumeAfter = current
			return nil
		}
		r.sinceSoup++
		return e
	}
	return nil
}

// nextPattern skips a playlist's scene, and otherwise goes on through the library.
func (u *UI) nextPattern() {
	if u.Director.Listed() {
		Next(u)
		return
	}
	maker := &u.Director.Maker
	e := u.round.next(maker.Library, u.Settings.Life.Pattern, maker.Room())
	if e == nil {
		u.pick(settings.PatternField.To(settings.RandomPattern))
		return
	}
	fromSoup := u.Director.Random()
	u.choosePattern(e)
	toast := screen.Say("Pattern", titleOf(e))
	if fromSoup {
		toast.Hint = screen.Hint{{Control: "Hold", Action: "soup"}}
	}
	u.Screens.Tell(toast)
}

// choosePattern plays on if the pause was only for drawing.
func (u *UI) choosePattern(e *library.Entry) {
	drawn := u.Director.Drawn()
	u.Choose(settings.PatternField.To(e.Name))
	if drawn {
		u.Director.SetPaused(false)
	}
}

func (u *UI) newSoup() {
	u.round = round{}
	u.pick(settings.PatternField.To(settings.RandomPattern))
}

func titleOf(e *library.Entry) string { return cmp.Or(e.Title, e.Name) }

// openGroups lists the library's groups after a first row, and within each the rows that row makes.
func openGroups(u *UI, id, title string, first item, row func(*library.Entry) item) {
	l := u.Director.Maker.Library
	groups := l.Groups()
	if recent := l.Recent(); recent != nil {
		others := slices.DeleteFunc(slices.Clone(groups), func(g *library.Group) bool { return g == recent[0].Group })
		groups = slices.Insert(others, 0, &library.Group{Name: "Recent", Entries: recent})
	}
	previews := row(groups[0].Entries[0]).preview != nil
	u.Screens.open(&list{id: id, title: title, previews: previews, rows: rows{1 + len(groups), func(i int) item {
		if i == 0 {
			return first
		}
		g := groups[i-1]
		members := rows{len(g.Entries), func(i int) item { return row(g.Entries[i]) }}
		return item{
			text: labelled(g.Name, ""), preview: members.at(0).preview,
			choose: func() { u.Screens.open(&list{id: id + "/" + g.Name, title: g.Name, rows: members, previews: previews}) },
		}
	}}})
}

func openPatterns(u *UI) {
	openGroups(u, "menu/Pattern", "Pattern", u.row("random"), func(e *library.Entry) item {
		row := command(u, screen.NoIcon, titleOf(e), func() {
			if err := scene.CheckSize(e.Name, e.Needs, scene.Limit(u.Settings)); err != nil {
				u.Screens.Tell(screen.Warn("Too large", err.Error(), "Too large"))
				return
			}
			u.choosePattern(e)
			u.Announce(settings.Pattern)
		})
		row.preview = func() { u.Director.Preview(play.Request{Source: play.Pattern, Pattern: e}) }
		return row
	})
}
