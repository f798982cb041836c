package patterns

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"lifepanel/engine"
	"lifepanel/internal/text"
)

// maxRuleText is more than the longest spelling of any rule, with a grid after it.
const maxRuleText = 1024 + 64

// maxTableName is the most characters in the name of a rule table.
const maxTableName = 200

// These bound how often a file may change its rule, since reading one takes far longer than a line of cells.
const (
	maxRules  = 100
	maxTables = 3
)

// setRule reads a rule as files give it, with Golly's suffix for a bounded grid
// if there is one.
func (p *parser) setRule(spelling string) error {
	if p.rules > 0 && spelling == p.lastRule {
		return nil
	}
	if p.rules, p.lastRule = p.rules+1, spelling; p.rules > maxRules {
		return fmt.Errorf("the file names more than %d rules: keep each pattern in a file of its own", maxRules)
	}
	spelling, grid := cutGrid(strings.Trim(text.Label(spelling, maxRuleText), `"' `))
	if spelling == "" && grid == "" {
		return nil
	}
	rule, err := p.findRule(cmp.Or(spelling, "B3/S23"))
	if err != nil {
		return err
	}
	if p.Rule != nil && p.Rule != rule {
		p.note("the file names more than one rule, and the last one counts")
	}
	if p.Rule = rule; grid == "" {
		return nil
	}
	return p.setGrid(grid)
}

// tableName matches what can be the name of a .rule file, and can stand in an RLE header.
var tableName = regexp.MustCompile(`^[^\s/\\:#$!=,.][^\s/\\:#$!=]*$`)

// vonNeumannRules are parts of Golly's own program, and have no table.
var vonNeumannRules = []string{"jvn29", "nobili32", "hutton32"}

// findRule reads a notation, or else finds what a name stands for. A table
// comes before a built-in rule of the same name, as that is what Golly would run.
func (p *parser) findRule(spelling string) (engine.Rule, error) {
	p.history = false
	rule, err := engine.ParseRule(spelling)
	if err == nil && (strings.ContainsAny(spelling, "/0123456789") || strings.HasPrefix(spelling, "MAP") || isWord(spelling, "life")) {
		return rule, nil
	}
	var missing error
	if utf8.RuneCountInString(spelling) <= maxTableName && tableName.MatchString(spelling) {
		var table engine.Rule
		if table, missing = p.tables.find(spelling); !errors.Is(missing, fs.ErrNotExist) {
			return table, missing
		}
	}
	for _, suffix := range []string{"History", "Super"} {
		if n := len(spelling) - len(suffix); n > 0 && strings.EqualFold(spelling[n:], suffix) {
			if plain, err := engine.ParseRule(spelling[:n]); err == nil {
				p.history = true
				return plain, nil
			}
		}
	}
	switch {
	case err == nil:
		return rule, nil
	case slices.Contains(vonNeumannRules, strings.ToLower(spelling)):
		return nil, unsupported("the rule %s is not supported: it is one of Golly's built-in von Neumann algorithms, which have no rule table", spelling)
	case missing == nil && errors.Is(err, engine.ErrUnknownRule):
		return nil, unsupportedError{err}
	case errors.Is(err, engine.ErrUnknownRule):
		return nil, unsupported("the rule %s is not built in, and %w", spelling, missing)
	case missing != nil && !errors.Is(err, errors.ErrUnsupported):
		return nil, fmt.Errorf("%w; if it is a rule table, %w", err, missing)
	}
	return nil, err
}

// ruleRemark matches a comment that gives a rule and nothing else: "Rule: B36/S23", "rule = HighLife" or "B36/S23".
var ruleRemark = regexp.MustCompile(`(?i)^(?:(?:rules?|rulestring)\s*[:=]\s*(\S.*)|(?:rules?\s+)?(\S*\d\S*/\S*|\S*/\S*\d\S*)|rules?\s+(\S+))$`)

// remarkOnRule keeps the first comment that gives a rule other than Life, in case nothing else gives one.
func (p *parser) remarkOnRule(comment string) {
	if p.remarkedRule != "" || p.remarks > maxRules || len(comment) > maxRuleText {
		return
	}
	// Most comments with a slash are web addresses, on which ruleRemark is slow.
	bare := strings.Contains(comment, "/") && !strings.Contains(comment, "://") && !strings.Contains(comment, "www.")
	if _, labelled := cutPrefixFold(strings.TrimSpace(comment), "rule"); !labelled && !bare {
		return
	}
	m := ruleRemark.FindStringSubmatch(strings.TrimSpace(comment))
	if m == nil {
		return
	}
	p.remarks++
	spelling, _ := cutGrid(cmp.Or(m[1], m[2], m[3]))
	if rule, err := engine.ParseRule(spelling); err == nil && rule != engine.Life() || err != nil && m[1] != "" {
		p.remarkedRule = spelling
	}
}
