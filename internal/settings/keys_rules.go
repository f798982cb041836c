package settings

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"lifepanel/engine"
)

// MostRules bounds the table [rules].
const MostRules = maxItems

// NamedRule is a rule that the owner has given a name, under [rules].
type NamedRule struct {
	Name string
	Rule engine.Rule
}

// Is reports whether name spells the rule's name.
func (r NamedRule) Is(name string) bool { return fold(r.Name) == fold(name) }

// ruleSpec makes the row for a key of [rules], where the owner chooses the names.
func ruleSpec(name string) (spec, error) {
	name = strings.ToLower(strings.TrimSpace(name))
	if !isOwnName(name) {
		return spec{}, errors.New("a rule's name has up to 32 letters, digits and dashes")
	}
	return spec{key: ruleKey(name), set: func(s *Settings, text string) (string, error) {
		if slices.ContainsFunc(s.Rules, func(r NamedRule) bool { return r.Is(name) }) {
			return "", fmt.Errorf("there is a rule %q already; choose another name", name)
		}
		if len(s.Rules) >= MostRules {
			return "", fmt.Errorf("more than %d rules; remove some", MostRules)
		}
		rule, err := s.source().parseRule(text)
		if err != nil {
			s.Rules = append(s.Rules, NamedRule{name, engine.Life()}) // so that its use is not a second error
			return "", err
		}
		s.Rules = append(s.Rules, NamedRule{name, rule})
		return rule.String(), nil
	}}, nil
}

func ruleKey(name string) Key { return Key(rulesTable + "." + name) }

// KeepRule returns the choice that gives a rule a name, which must be a valid one.
func KeepRule(name string, rule engine.Rule) Choice {
	return Choice{Key: ruleKey(name), text: rule.String()}
}

// ParseRule reads a rule, or the name of a preset, of a table, or of one of the owner's.
// The owner's wins, so that a new preset never changes what their config means.
func (s *Settings) ParseRule(text string) (engine.Rule, error) {
	if at := slices.IndexFunc(s.Rules, func(r NamedRule) bool { return r.Is(text) }); at >= 0 {
		return s.Rules[at].Rule, nil
	}
	return s.source().parseRule(text)
}

// RuleName returns a rule's name as a preset or else as one of the owner's, or "".
func (s *Settings) RuleName(rule engine.Rule) string {
	if preset, ok := engine.PresetOf(rule); ok {
		return preset.Name
	}
	if at := slices.IndexFunc(s.Rules, func(r NamedRule) bool { return r.Rule == rule }); at >= 0 {
		return s.Rules[at].Name
	}
	return ""
}

// RuleTitle returns what a rule is called on the panel.
func (s *Settings) RuleTitle(rule engine.Rule) string {
	if preset, ok := engine.PresetOf(rule); ok {
		return preset.Title
	}
	if species, ok := engine.NearestSpecies(rule); ok && species.Rule() == rule {
		return cmp.Or(s.RuleName(rule), species.Name)
	}
	return cmp.Or(s.RuleName(rule), rule.String())
}

// SpeciesRuleName returns the name of a species' rule, such as "lenia/scutium-serratus".
func SpeciesRuleName(s engine.Species) string {
	return "lenia/" + strings.ToLower(strings.ReplaceAll(s.Name, " ", "-"))
}

func setRule(s *Settings, text string) (string, error) {
	return to(parsed(s.ParseRule), func(s *Settings, v engine.Rule) { s.Life.Rule = v })(s, text)
}
