package ui

import (
	"slices"
	"strconv"
	"time"

	"lifepanel/internal/app/play"
	"lifepanel/internal/app/scene"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
	"lifepanel/patterns"
)

func openMenu(u *UI) {
	items := []item{
		{text: func() screen.Text { return screen.Text{Label: "Pattern", Value: u.Director.Title()} }, choose: func() { openPatterns(u) }},
		{text: func() screen.Text { return screen.Text{Label: "Rule", Value: scene.RuleTitle(u.Player.Rule())} }, choose: func() { openRules(u) }},
	}
	for _, d := range dials {
		items = append(items, item{
			text:   func() screen.Text { text, _ := d.text(u); return text },
			choose: func() { u.Screens.open(adjusting{d}) },
		})
	}
	playOrPause := "Pause"
	if u.Director.Paused() {
		playOrPause = "Play"
	}
	items = append(items,
		command(u, "Random", u.newSoup),
		command(u, "Clear", u.Clear),
		command(u, "Restart", func() {
			u.Director.Restart()
			u.Director.Changed = true
			u.Screens.Tell(screen.Say("Restart", ""))
		}),
		command(u, "Draw", func() { openCanvas(u) }),
		command(u, "Edit rule", func() { openEditor(u) }),
		item{text: labelled("Records", ""), choose: func() { openRecords(u) }},
		command(u, "Stats", func() { u.Screens.open(stats{}) }),
		item{text: labelled("Info", ""), choose: func() { openInfo(u) }},
		// These three stand in for the buttons, and come last so that a turn to the left finds them.
		command(u, "Panel off", u.switchOff),
		command(u, "Step", func() {
			u.Screens.open(stepping{})
			u.Director.SetPaused(true)
			u.Screens.Tell(screen.Toast{Text: screen.Text{Label: "Turn: step", Value: "Push: play", Short: "Turn to step"}})
		}),
		command(u, playOrPause, u.togglePlay),
	)
	u.Screens.open(&list{id: "menu", title: "Menu", items: items})
}

// openByFamily lists the families of the patterns that fit, and within each the rows that row makes.
func openByFamily(u *UI, id, title string, first item, row func(*patterns.Pattern) item) {
	var families []patterns.Family
	members := map[patterns.Family][]item{}
	for _, p := range u.Director.Maker.Fitting() {
		if members[p.Family] == nil {
			families = append(families, p.Family)
		}
		members[p.Family] = append(members[p.Family], row(p))
	}
	items := []item{first}
	for _, family := range families {
		name := family.String()
		items = append(items, item{
			text:    labelled(name, ""),
			preview: members[family][0].preview,
			choose:  func() { u.Screens.open(&list{id: id + "/" + name, title: name, items: members[family]}) },
		})
	}
	u.Screens.open(&list{id: id, title: title, items: items})
}

func openPatterns(u *UI) {
	maker := &u.Director.Maker
	openByFamily(u, "menu/Pattern", "Pattern", command(u, "Random", u.newSoup), func(p *patterns.Pattern) item {
		row := command(u, scene.Title(p), func() { u.pick(settings.PatternField.To(p.Name)) })
		row.preview = func() *play.Run {
			board, err := maker.Place(p, maker.Config())
			if err != nil {
				return nil
			}
			return play.NewRun(p.Name, board)
		}
		return row
	})
}

// openRules offers each rule on the start that shows it best, where the rule button keeps the cells.
func openRules(u *UI) {
	maker := &u.Director.Maker
	rules := maker.Rules()
	current := slices.Index(rules, u.Player.Rule())
	items := make([]item, len(rules))
	for i, rule := range rules {
		// The rule on show can be chosen too, since it may have come with a pattern or the tour.
		items[i] = command(u, scene.RuleTitle(rule), func() { u.pick(settings.RuleField.To(rule)) })
		if i == current {
			continue
		}
		items[i].preview = func() *play.Run {
			config := maker.Config()
			config.Rule = rule
			return play.NewRun(settings.RandomPattern, maker.PlainSoup(config))
		}
		items[i].choose = func() {
			shown := u.Player.Run
			u.Screens.Close()
			u.Choose(settings.RuleField.To(rule))
			u.Choose(settings.PatternField.To(settings.RandomPattern))
			u.Director.Adopt(shown)
			u.Announce(settings.Rule)
		}
	}
	u.Screens.open(&list{id: "menu/Rule", title: "Rule", items: items, selected: max(current, 0)})
}

func openRecords(u *UI) {
	var items []item
	for _, r := range u.Director.Records.All() {
		if !u.Director.Maker.FitsPanel(r.Width, r.Height) {
			continue
		}
		row := command(u, r.Object, func() { _ = u.Replay(r) }) // a damaged record leaves the run as it was
		if r.Object == "" {
			row.text = labelled("Longest", strconv.FormatInt(r.Life, 10))
		}
		items = append(items, row)
	}
	if items == nil {
		items = []item{{text: labelled("None yet", "")}}
	}
	u.Screens.open(&list{id: "menu/Records", title: "Records", items: items})
}

func openInfo(u *UI) {
	about := u.About()
	if len(about.Addresses) == 0 {
		about.Addresses = []string{"no network"}
	}
	var items []item
	for _, address := range about.Addresses {
		items = append(items, item{text: labelled("IP", address)})
	}
	items = append(items, item{text: labelled("Host", about.Host)}, item{text: labelled("Version", about.Version)})
	u.Screens.open(&list{id: "menu/Info", title: "Info", items: items, wait: ReadingTimeout})
}

// stats is the screen of generation and population.
type stats struct{}

func (stats) name() string           { return "stats" }
func (stats) timeout() time.Duration { return ReadingTimeout }

func (stats) handle(u *UI, m move) {
	if m.kind == turn {
		u.turnSpeed(m.steps)
		return
	}
	u.Screens.closeTop()
}

func (stats) screen(u *UI) screen.Screen {
	r := u.Player.Run
	return &screen.Stats{
		Generation: r.Board.Generation(), Population: r.Board.Population(), History: r.Populations(),
		Hint: u.hint("speed", "close", ""), Since: u.Screens.touched,
	}
}

// stepping makes the knob a step button. After its hint it draws nothing, so that the steps can be seen.
type stepping struct{}

func (stepping) name() string             { return "step" }
func (stepping) timeout() time.Duration   { return MenuTimeout }
func (stepping) screen(*UI) screen.Screen { return nil }

func (stepping) handle(u *UI, m move) {
	if m.kind != turn {
		u.Screens.closeTop()
		u.togglePlay()
		return
	}
	const mostAtOnce = 100 // "ctl turn" can send any number
	for range min(max(m.steps, -m.steps), mostAtOnce) {
		u.stepOnce()
	}
}
