package ui

import (
	"fmt"
	"slices"

	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
)

// Action is one thing that the owner can ask for: by a gesture, in the menu, with a terminal's key or with ctl.
type Action struct {
	Name settings.Action
	// Key is the terminal's key, in lower case, or 0.
	Key rune
	// Summary is its line in the manual.
	Summary string
	// Help describes its command in ctl. An action without it has none.
	Help string

	label string // of its row in the menu
	icon  screen.Icon
	// do tells the panel of its outcome. What it returns is for ctl to print, and may be empty.
	do func(*UI) (report string, err error)
}

// Actions returns the table. A new row needs its name in [settings.Actions] too.
func Actions() []Action {
	return []Action{
		{Name: "play", do: always((*UI).togglePlay), Summary: "Play or pause"},
		{Name: "off", label: "Panel off", icon: screen.PanelOffIcon, do: always((*UI).SwitchOff),
			Summary: "Switch the panel off", Help: "Switch the panel off, if it is on. The board waits."},
		{Name: "step", do: always(func(u *UI) { u.Step(1) }), Summary: "Pause, and go one generation"},
		{Name: "rule", do: always((*UI).nextRule), Summary: "Go to the next rule"},
		{Name: "edit-rule", label: "Edit rule", icon: screen.EditRuleIcon, do: always(openEditor),
			Summary: "Open the rule editor"},
		{Name: "pattern", do: always((*UI).nextPattern), Summary: "Play the playlist's next scene, or else the next pattern"},
		{Name: "random", label: "Random", icon: screen.RandomIcon, do: always((*UI).newSoup),
			Summary: "Start a new soup"},
		{Name: "menu", do: always(openMenu), Summary: "Open the menu"},
		{Name: "brightness", do: always((*UI).offerBrightness), Summary: "Show the brightness, for the knob to change"},
		{Name: "brighter", do: always(func(u *UI) { u.turnOnBoard(1, true) }),
			Summary: "One click brighter"},
		{Name: "dimmer", do: always(func(u *UI) { u.turnOnBoard(-1, true) }),
			Summary: "One click dimmer"},
		{Name: "next", Key: ']', label: "Next", icon: screen.NextIcon, do: always(Next),
			Summary: "Play the next item of the playlist",
			Help:    "Play the next item of the playlist, and end any wait for it to resume. With no playlist,\nstart a new soup, or life.pattern again."},
		{Name: "previous", Key: '[', label: "Previous", icon: screen.PreviousIcon, do: mayFail((*UI).Previous),
			Summary: "Play the run before this one",
			Help:    "Play the run before this one, from its start. Repeat it to go further back.\nIn a playlist it is the item before."},
		{Name: "favourite", Key: '*', label: "Favourite", icon: screen.StarIcon, do: (*UI).toggleFavourite,
			Summary: "Add what is on show to the favourites",
			Help:    "Add what is on show to the playlist \"favourites\", or take it out if it is there, and say which."},
		{Name: "never", Key: 'x', label: "Never again", icon: screen.NeverIcon, do: (*UI).never,
			Summary: "Leave what is on show out of variety, and go on",
			Help:    "Add the rule or the pattern on show to variety.exclude, take the scene out of the favourites,\nand play the next. 'ctl undo' takes all of that back."},
		{Name: "set-up", label: "As set up", icon: screen.BackIcon, do: always((*UI).backToSetUp),
			Summary: "Go back to the config file's brightness and [life]"},
		{Name: "playlist", Key: 'l', do: always(NextPlaylist), Summary: "Resume the playlist, or else go to the next one"},
		{Name: "undo", Key: 'z', label: "Undo", icon: screen.UndoIcon, do: mayFail((*UI).Undo),
			Summary: "Take back the last change", Help: "Take back the last change to the board or the settings. Repeat it to go further back."},
		{Name: "restart", label: "Restart", icon: screen.RestartIcon, do: always((*UI).restart),
			Summary: "Start this run again"},
		{Name: "clear", Key: 'c', label: "Clear", icon: screen.ClearIcon, do: always((*UI).Clear),
			Summary: "Empty the board and pause", Help: "Empty the board and pause, ready for drawing."},
		{Name: "draw", label: "Draw", icon: screen.DrawIcon, do: always(openCanvas),
			Summary: "Draw on the board"},
		{Name: "follow", Key: 'f', label: "Follow", icon: screen.AutopilotIcon, do: always(Follow),
			Summary: "Give the view back to the camera"},
		{Name: timeAction, label: "Time", icon: screen.ClockIcon, do: mayFail((*UI).showTime),
			Summary: "Show the time for a few seconds",
			Help:    "Show the time for five seconds, and then go on with the run. At night it has the night's brightness,\nor a glimmer if that is 0."},
		{Name: "timer", do: always(openTimer), Summary: "Set the timer, or show or stop the one that runs"},
		{Name: "nothing", do: always(func(*UI) {}), Summary: "Only wake the panel"},
	}
}

func always(act func(*UI)) func(*UI) (string, error) {
	return func(u *UI) (string, error) { act(u); return "", nil }
}

func mayFail(act func(*UI) error) func(*UI) (string, error) {
	return func(u *UI) (string, error) { return "", act(u) }
}

func actionNamed(name settings.Action) (Action, error) {
	all := Actions()
	if at := slices.IndexFunc(all, func(a Action) bool { return a.Name == name }); at >= 0 {
		return all[at], nil
	}
	return Action{}, fmt.Errorf("this daemon has no action %q; restart it if lifepanel was upgraded", name)
}

// Do does an action, and returns what ctl should print.
func (u *UI) Do(name settings.Action) (report string, err error) {
	a, err := actionNamed(name)
	if err != nil {
		return "", err
	}
	return a.do(u)
}

// row is an action's place in a menu. The panel tells of a refusal.
func (u *UI) row(name settings.Action) item {
	a, _ := actionNamed(name)
	return command(u, a.icon, a.label, func() { _, _ = u.Do(name) })
}
