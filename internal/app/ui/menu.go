package ui

import (
	"cmp"
	"slices"
	"strconv"

	"lifepanel/internal/app/play"
	"lifepanel/internal/app/scene"
	"lifepanel/internal/render/screen"
)

// openMenu puts the common things first, and while a playlist plays, what can be done
// with its scene before those. The last rows stand in for the buttons,
// where a turn to the left finds them.
func openMenu(u *UI) {
	group := func(icon screen.Icon, title string, items ...item) item {
		return submenu(icon, title, func() { u.Screens.open(&list{id: "menu/" + title, title: title, rows: rowsOf(items...)}) })
	}
	playOrPause := command(u, screen.PauseIcon, "Pause", u.togglePlay)
	if u.Director.Paused() {
		playOrPause = command(u, screen.PlayIcon, "Play", u.togglePlay)
	}
	items := []item{
		{icon: screen.PatternIcon, choose: func() { openPatterns(u) },
			text: func() screen.Text { return screen.Text{Label: "Pattern", Value: patternTitle(u.Director.Run())} }},
		{icon: screen.RuleIcon, choose: func() { openRules(u) },
			text: func() screen.Text { return screen.Text{Label: "Rule", Value: u.Settings.RuleTitle(u.Director.Rule())} }},
		u.row("draw"),
		playlistRow(u),
	}
	if !u.Power.Synchronised() {
		items = append(items, setTimeRow(u))
	}
	items = append(items, brightnessDial.row(u), timerRow(u), u.row(timeAction))
	menu := &list{id: "menu", title: "Menu"}
	if u.Director.Listed() {
		menu.title, menu.named = u.Director.Title(), true
		items = slices.Insert(items, 0, favouriteRow(u), u.row("previous"), u.row("never"))
	} else {
		items = append(items, favouriteRow(u))
	}
	items = append(items,
		u.row("undo"),
		u.row("set-up"),
		group(screen.BoardIcon, "Board",
			u.row("previous"), u.row("next"), u.row("random"), u.row("restart"), u.row("clear"), u.row("edit-rule"),
			command(u, screen.SaveIcon, "Keep rule", func() { keepRule(u) }),
		),
		group(screen.LookIcon, "Look",
			paletteDial.row(u), zoomDial.row(u), command(u, screen.ViewIcon, "Pan", func() { openPan(u) }), u.row("follow"),
		),
		group(screen.SettingsIcon, "Settings",
			speedDial.row(u), worldDial.row(u), edgesDial.row(u), densityDial.row(u), maxAgeDial.row(u),
			autopilotDial.row(u), command(u, screen.LockIcon, "Lock", func() { lock(u) }),
		),
		group(screen.AboutIcon, "About",
			submenu(screen.RecordsIcon, "Records", func() { openRecords(u) }),
			command(u, screen.StatsIcon, "Stats", func() { u.Screens.open(stats{}) }),
			submenu(screen.InfoIcon, "Info", func() { openInfo(u) }),
		),
		u.row("off"),
		command(u, screen.StepIcon, "Step", func() { openStepping(u) }),
		playOrPause,
	)
	if menu.named {
		items = append(items, u.row("next"))
	}
	menu.rows = rowsOf(items...)
	u.Screens.open(menu)
}

func patternTitle(r *play.Run) string { return cmp.Or(r.Title, r.Name) }

func openRecords(u *UI) {
	var items []item
	for _, r := range u.Director.Records.All() {
		row := command(u, screen.NoIcon, scene.RecordTitle(r), func() { _ = u.Replay(r) }) // a damaged record leaves the run as it was
		if r.Object == "" {
			row.text = labelled("Longest", strconv.FormatInt(r.Life, 10))
		}
		items = append(items, row)
	}
	if items == nil {
		items = []item{{text: labelled("None yet", "")}}
	}
	u.Screens.open(&list{id: "menu/Records", title: "Records", rows: rowsOf(items...)})
}

func openInfo(u *UI) {
	about := u.About()
	var items []item
	if about.Problem != "" {
		items = append(items, item{icon: screen.WarningIcon, text: labelled("Not saving", about.Problem)})
	}
	if len(about.Addresses) == 0 {
		about.Addresses = []string{"no network"}
	}
	for _, address := range about.Addresses {
		items = append(items, item{text: labelled("IP", address)})
	}
	items = append(append(items, item{text: labelled("Host", about.Host)}), timeRows(u)...)
	items = append(items, item{text: labelled("Version", about.Version)})
	u.Screens.open(&list{id: "menu/Info", title: "Info", rows: rowsOf(items...), wait: ReadingTimeout})
}
