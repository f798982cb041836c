package app

import (
	"slices"
	"strconv"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
	"lifepanel/patterns"
)

func (a *App) openMenu() {
	items := []item{
		{text: func(a *App) screen.Text { return screen.Text{Label: "Pattern", Value: a.runTitle()} }, choose: (*App).openFamilies},
		{text: func(a *App) screen.Text { return screen.Text{Label: "Rule", Value: ruleTitle(a.run.board.Rule())} }, choose: (*App).openRules},
	}
	for _, d := range dials {
		items = append(items, item{
			text:   func(a *App) screen.Text { text, _ := d.text(a); return text },
			choose: func(a *App) { a.open(adjusting{d}) },
		})
	}
	playOrPause := "Pause"
	if a.paused {
		playOrPause = "Play"
	}
	items = append(items,
		command("Random", (*App).newSoup),
		command("Clear", (*App).Clear),
		command("Restart", func(a *App) {
			a.restart()
			a.remember()
			a.tell(screen.Toast{Text: screen.Text{Label: "Restart"}})
		}),
		command("Draw", (*App).openCanvas),
		command("Edit rule", (*App).openEditor),
		item{text: labelled("Records", ""), choose: (*App).openRecords},
		command("Stats", func(a *App) { a.open(stats{}) }),
		item{text: labelled("Info", ""), choose: (*App).openInfo},
		// These three stand in for the buttons, and come last so that a turn to the left finds them.
		command("Panel off", (*App).switchOff),
		command("Step", func(a *App) {
			a.open(stepping{})
			a.setPaused(true)
			a.tell(screen.Toast{Text: screen.Text{Label: "Turn: step", Value: "Push: play", Short: "Turn to step"}})
		}),
		command(playOrPause, (*App).togglePlay),
	)
	a.openList(&list{id: "menu", title: "Menu", items: items})
}

// openByFamily lists the families of the patterns that fit, and within each the rows that row makes.
func (a *App) openByFamily(id, title string, first []item, row func(*patterns.Pattern) item) {
	var families []patterns.Family
	members := map[patterns.Family][]item{}
	for _, p := range a.fitting() {
		if members[p.Family] == nil {
			families = append(families, p.Family)
		}
		members[p.Family] = append(members[p.Family], row(p))
	}
	items := first
	for _, family := range families {
		name := family.String()
		items = append(items, item{
			text:    labelled(name, ""),
			preview: members[family][0].preview,
			choose:  func(a *App) { a.openList(&list{id: id + "/" + name, title: name, items: members[family]}) },
		})
	}
	a.openList(&list{id: id, title: title, items: items})
}

func (a *App) openFamilies() {
	a.openByFamily("menu/Pattern", "Pattern", []item{command("Random", (*App).newSoup)}, func(p *patterns.Pattern) item {
		row := command(titleOf(p), func(a *App) {
			a.choose(settings.Pattern, p.Name)
			a.announce(settings.Pattern)
		})
		row.preview = func(a *App) *run {
			board, err := a.placed(p, a.boardConfig())
			if err != nil {
				return nil
			}
			return newRun(fromLibrary, p.Name, board)
		}
		return row
	})
}

// openRules offers each rule on the start that shows it best, where the rule button keeps the cells.
func (a *App) openRules() {
	rules := a.rules()
	current := slices.Index(rules, a.run.board.Rule())
	items := make([]item, len(rules))
	for i, rule := range rules {
		if i == current {
			items[i] = command(ruleTitle(rule), func(a *App) {
				a.choose(settings.Rule, rule.String()) // it may have come with a pattern or the tour
				a.announce(settings.Rule)
			})
			continue
		}
		items[i] = item{text: labelled(ruleTitle(rule), ""), preview: rulePreview(rule), choose: func(a *App) {
			shown := a.run
			a.closeScreens()
			a.choose(settings.Rule, rule.String())
			a.choose(settings.Pattern, randomPattern)
			a.begin(shown)
			a.announce(settings.Rule)
		}}
	}
	a.openList(&list{id: "menu/Rule", title: "Rule", items: items, selected: max(current, 0)})
}

func rulePreview(rule engine.Rule) func(*App) *run {
	return func(a *App) *run {
		config := a.boardConfig()
		config.Rule = rule
		return newRun(fromSoup, randomPattern, a.plainSoup(config))
	}
}

func (a *App) openRecords() {
	var items []item
	for _, r := range a.records.all() {
		if !a.fitsPanel(r.Width, r.Height) {
			continue
		}
		row := command("", func(a *App) { _ = a.replay(r) }) // a damaged record leaves the run as it was
		row.text = labelled("Longest", strconv.FormatInt(r.Life, 10))
		if r.Object != "" {
			row.text = labelled(r.Object, "")
		}
		items = append(items, row)
	}
	if items == nil {
		items = []item{{text: labelled("None yet", "")}}
	}
	a.openList(&list{id: "menu/Records", title: "Records", items: items})
}

func (a *App) openInfo() {
	about := a.about()
	if len(about.Addresses) == 0 {
		about.Addresses = []string{"no network"}
	}
	var items []item
	for _, address := range about.Addresses {
		items = append(items, item{text: labelled("IP", address)})
	}
	items = append(items, item{text: labelled("Host", about.Host)}, item{text: labelled("Version", about.Version)})
	a.openList(&list{id: "menu/Info", title: "Info", items: items, wait: readingPatience})
}

// stats is the screen of generation and population.
type stats struct{}

func (stats) name() string            { return "stats" }
func (stats) patience() time.Duration { return readingPatience }

func (stats) handle(a *App, m move) {
	if m.kind == turn {
		speedDial.turn(a, m.steps)
		a.announce(settings.Speed)
		return
	}
	a.closeTop()
}

func (stats) screen(a *App) screen.Screen {
	r := a.run
	recent := r.history[max(len(r.history)-historyLength, 0):]
	return &screen.Stats{
		Generation: r.board.Generation(), Population: r.board.Population(),
		History: append(slices.Clone(recent), r.board.Population()),
		Hint:    a.hint("speed", "close", ""), Since: a.ui.touched,
	}
}

// stepping makes the knob a step button. After its hint it draws nothing, so that the steps can be seen.
type stepping struct{}

func (stepping) name() string              { return "step" }
func (stepping) patience() time.Duration   { return menuPatience }
func (stepping) screen(*App) screen.Screen { return nil }

func (stepping) handle(a *App, m move) {
	if m.kind != turn {
		a.closeTop()
		a.togglePlay()
		return
	}
	const mostAtOnce = 100 // "ctl turn" can send any number
	for range min(max(m.steps, -m.steps), mostAtOnce) {
		a.stepOnce()
	}
}
