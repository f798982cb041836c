package ui

import (
	"slices"
	"time"

	"lifepanel/internal/app/play"
	"lifepanel/internal/render/screen"
)

// item is one row of a list.
type item struct {
	text func() screen.Text
	// preview returns what to show behind the item while it is selected; nil shows the owner's run.
	preview func() *play.Run
	// choose is nil for a row that only informs.
	choose func()
}

func labelled(label, value string) func() screen.Text {
	return func() screen.Text { return screen.Text{Label: label, Value: value} }
}

// command is a row that closes the menu and acts.
func command(u *UI, label string, act func()) item {
	return item{text: labelled(label, ""), choose: func() {
		u.Screens.Close()
		act()
	}}
}

// list is a screen of items, one of them selected. It is never empty.
type list struct {
	id, title string
	items     []item
	selected  int
	wait      time.Duration
	// leave replaces the usual way back, which is to the screen before.
	leave func()
}

func (l *list) name() string           { return l.id }
func (l *list) timeout() time.Duration { return max(l.wait, MenuTimeout) }

func (l *list) handle(u *UI, m move) {
	switch choose := l.items[l.selected].choose; {
	case m.kind == turn:
		l.selected = around(l.selected, m.steps, len(l.items))
		u.Screens.showPreview()
	case m.kind == accept && choose != nil:
		choose()
	case l.leave != nil:
		l.leave()
	default:
		u.Screens.closeTop()
	}
}

func (l *list) screen(u *UI) screen.Screen {
	menu := &screen.Menu{
		Title: l.title, Items: make([]screen.Item, len(l.items)), Selected: l.selected,
		Preview: slices.ContainsFunc(l.items, func(it item) bool { return it.preview != nil }),
		Hint:    u.hint("move", "choose", "back"), Since: u.Screens.touched,
	}
	if l.items[l.selected].choose == nil {
		menu.Hint = u.hint("move", "back", "")
	}
	for i, it := range l.items {
		menu.Items[i].Text = it.text()
	}
	return menu
}
