package ui

import (
	"time"

	"lifepanel/internal/render/screen"
)

// mostRows is how many rows of a long list are worded for each frame. No panel shows more.
const mostRows = 64

// item is one row of a list.
type item struct {
	icon screen.Icon
	text func() screen.Text
	// preview shows something behind the item while it is selected; nil shows the owner's run.
	preview func()
	// choose is nil for a row that only informs.
	choose func()
}

func labelled(label, value string) func() screen.Text {
	return func() screen.Text { return screen.Text{Label: label, Value: value} }
}

// command is a row that closes the menu and acts.
func command(u *UI, icon screen.Icon, label string, act func()) item {
	return item{icon: icon, text: labelled(label, ""), choose: func() {
		u.Screens.Close()
		act()
	}}
}

// submenu is a row that opens another screen over the list.
func submenu(icon screen.Icon, label string, open func()) item {
	return item{icon: icon, text: labelled(label, ""), choose: open}
}

// rows are made when they are needed, since a folder can have thousands. There is at least one.
type rows struct {
	count int
	at    func(int) item
}

func rowsOf(items ...item) rows { return rows{len(items), func(i int) item { return items[i] }} }

// list is a screen of rows, one of them selected.
type list struct {
	id, title string
	rows      rows
	selected  int
	previews  bool // some rows do, so the board must stay in view
	named     bool // as in screen.Menu
	wait      time.Duration
	// leave replaces the usual way back, which is to the screen before.
	leave func()
}

func (l *list) name() string           { return l.id }
func (l *list) timeout() time.Duration { return max(l.wait, MenuTimeout) }
func (l *list) current() item          { return l.rows.at(l.selected) }

func (l *list) handle(u *UI, m move) {
	switch choose := l.current().choose; {
	case m.kind == turn:
		l.selected = around(l.selected, m.steps, l.rows.count)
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
	count, first := l.rows.count, 0
	if count > mostRows {
		// The selection stands as far down the part as down the whole, so that the scroll bar is true.
		first, count = l.selected-l.selected*(mostRows-1)/(count-1), mostRows
	}
	menu := &screen.Menu{
		Title: l.title, Items: make([]screen.Item, count), Selected: l.selected - first,
		Named: l.named, Preview: l.previews, Hint: u.hint("move", "choose", "back"), Since: u.Screens.touched,
	}
	if l.current().choose == nil {
		menu.Hint = u.hint("move", "back", "")
	}
	for i := range menu.Items {
		row := l.rows.at(first + i)
		menu.Items[i] = screen.Item{Text: row.text(), Icon: row.icon}
	}
	return menu
}
