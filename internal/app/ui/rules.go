package ui

import (
	"slices"
	"strconv"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
)

func (u *UI) nextRule() {
	rules := u.Director.Maker.Rules()
	u.pick(settings.RuleField.To(rules[around(slices.Index(rules, u.Director.Rule()), 1, len(rules))]))
}

// openRules offers each rule, with a preview.
func openRules(u *UI) {
	rules := u.Director.Maker.Rules()
	current := slices.Index(rules, u.Director.Rule())
	u.Screens.open(&list{id: "menu/Rule", title: "Rule", selected: max(current, 0), previews: true, rows: rows{len(rules), func(i int) item {
		// The rule on show can be chosen too, since it may have come with a pattern or a playlist.
		row := item{text: labelled(u.Settings.RuleTitle(rules[i]), ""), choose: func() { chooseRule(u, rules[i]) }}
		if i != current {
			row.preview = func() { u.Director.Preview(play.Request{Rule: rules[i]}) }
		}
		return row
	}}})
}

// chooseRule goes on with the board that the menu showed, or with the owner's cells as they left them.
func chooseRule(u *UI, rule engine.Rule) {
	choices := []settings.Choice{settings.RuleField.To(rule)}
	if u.Director.KeepPreview() {
		choices = append(choices, settings.PatternField.To(settings.RandomPattern))
	}
	u.Screens.Close()
	u.Choose(choices...)
	u.Announce(settings.Rule)
}

// keepRule names the rule on show mine-1, mine-2 and so on, unless it has a name.
func keepRule(u *UI) {
	rule := u.Director.Rule()
	if u.Settings.RuleName(rule) == "" {
		if len(u.Settings.Rules) >= settings.MostRules {
			u.Screens.Tell(screen.Warn("Not kept", "Too many rules", "Full"))
			return
		}
		// A setting holds only the rule's spelling, which for a table from a file is not enough.
		if again, err := engine.ParseRule(rule.String()); err != nil || again != rule {
			u.Screens.Tell(screen.Warn("Not kept", "Not this rule", "No"))
			return
		}
		u.Choose(settings.KeepRule(freeRuleName(u.Settings.Rules), rule))
	}
	u.Screens.Tell(screen.Say("Kept as", u.Settings.RuleTitle(rule)).With(screen.SaveIcon))
}

func freeRuleName(taken []settings.NamedRule) string {
	for n := 1; ; n++ {
		name := "mine-" + strconv.Itoa(n)
		if !slices.ContainsFunc(taken, func(r settings.NamedRule) bool { return r.Is(name) }) {
			return name
		}
	}
}
