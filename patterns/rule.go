package patterns

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"regexp"
	"strconv"
	"strings"

	"lifepanel/engine"
	"lifepanel/internal/text"
)

// maxRuleText is more than the longest spelling of any rule.
const maxRuleText = 1024

// maxRules bounds how often a file may change its rule, since reading one takes far longer than a line of cells.
const maxRules = 100

// setRule reads a rule as files give it, with Golly's suffix for a bounded grid
// if there is one.
func (p *parser) setRule(spelling string) (err error) {
	if p.rules > 0 && spelling == p.lastRule {
		return nil
	}
	if p.rules, p.lastRule = p.rules+1, spelling; p.rules > maxRules {
		return fmt.Errorf("the file names more than %d rules: keep each pattern in a file of its own", maxRules)
	}
	spelling, grid := cutGrid(strings.Trim(text.Label(spelling, maxRuleText), `"' `))
	p.history = false
	for _, suffix := range []string{"History", "Super"} {
		if n := len(spelling) - len(suffix); n > 0 && strings.EqualFold(spelling[n:], suffix) {
			spelling, p.history = spelling[:n], true
		}
	}
	if spelling != "" || grid != "" {
		p.Rule, err = parseRule(spelling)
	}
	if err != nil || grid == "" {
		return err
	}
	return p.setGrid(grid)
}

func parseRule(spelling string) (engine.Rule, error) {
	rule, err := engine.ParseRule(cmp.Or(spelling, "B3/S23"))
	if err == nil {
		return rule, nil
	}
	// Old files give a birth list alone.
	if rule, again := engine.ParseRule(spelling + "/S"); again == nil && spelling[0] == 'B' {
		return rule, nil
	}
	if errors.Is(err, engine.ErrUnknownRule) {
		return nil, unsupportedError{fmt.Errorf("%w; rule tables are not supported in pattern files", err)}
	}
	return nil, err
}

// gridSuffix asks for a grid's letter followed by numbers, because some rules have colons too.
var gridSuffix = regexp.MustCompile(`: *([TPKCStpkcs][\d,*+ -]*)$`)

// cutGrid splits "B3/S23:T64,32" at the colon.
func cutGrid(spelling string) (rule, grid string) {
	if m := gridSuffix.FindStringSubmatch(spelling); m != nil {
		return strings.TrimSpace(strings.TrimSuffix(spelling, m[0])), strings.ToUpper(strings.ReplaceAll(m[1], " ", ""))
	}
	return spelling, ""
}

// setEdges reads a comment such as "open" or "open 64x32", and ignores any other.
func (p *Pattern) setEdges(spelling string) {
	name, size, _ := strings.Cut(spelling, " ")
	edges, err := engine.ParseEdges(name)
	if err != nil {
		return
	}
	p.Edges = &edges
	if board, ok := parsePoint(strings.Replace(size, "x", " ", 1)); ok && min(board.X, board.Y) > 0 && max(board.X, board.Y) <= engine.MaxSide {
		p.Board = board
	}
}

// setGrid reads a bounded grid such as "T64,32".
func (p *Pattern) setGrid(grid string) error {
	refuse := func(topology string) error {
		return unsupported("the topology %s (%s) is not supported: use a torus (:T64,32), a plane (:P64,32) or no suffix",
			excerpt(":"+grid), topology)
	}
	if topology, ok := map[byte]string{'K': "a Klein bottle", 'C': "a cross-surface", 'S': "a sphere"}[grid[0]]; ok {
		return refuse(topology)
	}
	if strings.ContainsAny(grid, "+-*") {
		return refuse("shifted or twisted edges")
	}
	across, down, both := strings.Cut(grid[1:], ",")
	if !both {
		down = across
	}
	width, errWidth := strconv.Atoi(across)
	height, errHeight := strconv.Atoi(down)
	switch {
	case errWidth != nil || errHeight != nil || width > engine.MaxSide || height > engine.MaxSide:
		return fmt.Errorf("the grid %s is not a size within the limit of %dx%d: write it like :T64,32",
			excerpt(":"+grid), engine.MaxSide, engine.MaxSide)
	case width == 0 && height == 0:
		return nil // endless both ways, as with no suffix
	case width == 0 || height == 0:
		return refuse("an endless tube or strip")
	}
	p.Edges, p.Board = new(engine.Wrap), image.Pt(width, height)
	if grid[0] == 'P' {
		*p.Edges = engine.Wall
	}
	return nil
}
