package ui

import (
	"slices"
	"strconv"

	"lifepanel/internal/app/scene"
	"lifepanel/internal/render/screen"
)

// openMenu puts the common things first. The last three stand in for the
// buttons, where a turn to the left finds them.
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
			text: func() screen.Text { return screen.Text{Label: "Pattern", Value: u.Director.Title()} }},
		{icon: screen.RuleIcon, choose: func() { openRules(u) },
			text: func() screen.Text { return screen.Text{Label: "Rule", Value: u.Settings.RuleTitle(u.Director.Rule())} }},
		command(u, screen.DrawIcon, "Draw", func() { openCanvas(u) }),
		playlistRow(u),
		brightnessDial.row(u),
		favouriteRow(u),
		command(u, screen.UndoIcon, "Undo", func() { _ = u.Undo() }), // the panel tells of a refusal
		group(screen.BoardIcon, "Board",
			command(u, screen.PreviousIcon, "Previous", func() { _ = u.Previous() }),
			command(u, screen.StepIcon, "Next", func() { Next(u) }),
			command(u, screen.RandomIcon, "Random", u.newSoup),
			command(u, screen.RestartIcon, "Restart", u.restart),
			command(u, screen.ClearIcon, "Clear", u.Clear),
			command(u, screen.EditRuleIcon, "Edit rule", func() { openEditor(u) }),
			command(u, screen.SaveIcon, "Keep rule", func() { keepRule(u) }),
		),
		group(screen.LookIcon, "Look",
			paletteDial.row(u), zoomDial.row(u),
			command(u, screen.ViewIcon, "Pan", func() { openPan(u) }),
			command(u, screen.AutopilotIcon, "Follow", func() { Follow(u) }),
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
		command(u, screen.PanelOffIcon, "Panel off", u.SwitchOff),
		command(u, screen.StepIcon, "Step", func() { openStepping(u) }),
		playOrPause,
	}
	if !u.Power.Synchronised() {
		const afterPlaylist = 4
		items = slices.Insert(items, afterPlaylist, setTimeRow(u))
	}
	u.Screens.open(&list{id: "menu", title: "Menu", rows: rowsOf(items...)})
}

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
