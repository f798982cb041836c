package app

import (
	"slices"
	"time"

	"lifepanel/internal/render/screen"
)

// item is one row of a list.
type item struct {
	text func(a *App) screen.Text
	// preview returns what to show behind the item while it is selected; nil shows the owner's run.
	preview func(a *App) *run
	// choose is nil for a row that only informs.
	choose func(a *App)
}

func labelled(label, value string) func(*App) screen.Text {
	return func(*App) screen.Text { return screen.Text{Label: label, Value: value} }
}

// command is a row that closes the menu and acts.
func command(label string, act func(a *App)) item {
	return item{text: labelled(label, ""), choose: func(a *App) {
		a.closeScreens()
		act(a)
	}}
}

// list is a screen of items, one of them selected. It is never empty.
type list struct {
	id, title string
	items     []item
	selected  int
	wait      time.Duration
	// leave replaces the usual way back, which is to the screen before.
	leave func(a *App)
}

func (a *App) openList(l *list) {
	a.open(l)
	l.showPreview(a)
}

func (l *list) name() string            { return l.id }
func (l *list) patience() time.Duration { return max(l.wait, menuPatience) }

func (l *list) handle(a *App, m move) {
	switch choose := l.items[l.selected].choose; {
	case m.kind == turn:
		l.selected = around(l.selected, m.steps, len(l.items))
		l.showPreview(a)
	case m.kind == accept && choose != nil:
		choose(a)
	case l.leave != nil:
		l.leave(a)
	default:
		a.closeTop()
	}
}

func (l *list) showPreview(a *App) {
	if preview := l.items[l.selected].preview; preview != nil {
		if r := preview(a); r != nil {
			a.preview(r)
			return
		}
	}
	a.unpark()
}

func (l *list) screen(a *App) screen.Screen {
	menu := &screen.Menu{
		Title: l.title, Items: make([]screen.Text, len(l.items)), Selected: l.selected,
		Preview: slices.ContainsFunc(l.items, func(it item) bool { return it.preview != nil }),
		Hint:    a.hint("move", "choose", "back"), Since: a.ui.touched,
	}
	if l.items[l.selected].choose == nil {
		menu.Hint = a.hint("move", "back", "")
	}
	for i, it := range l.items {
		menu.Items[i] = it.text(a)
	}
	return menu
}
