package patterns

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"
	"sync"

	"lifepanel/engine"
	"lifepanel/internal/text"
)

// entry is a row of the library's tables. The tables are constant data, so a
// program that never asks for a pattern pays nothing for them.
type entry struct {
	name, title string
	aliases     string // with spaces between
	by, about   string
	rule        string // empty for Life
	edges       string // empty for any
	room        size
	// framed keeps the cells where they are drawn within room, for a pattern
	// whose action is not centred on its first generation.
	framed bool
	cells  string // RLE
}

type size struct{ width, height int }

// The values of entry.edges.
const wrap, wall, open = "wrap", "wall", "open"

// families lists the tables in the pattern button's order: what moves comes first.
var families = []struct {
	family  Family
	entries []entry
}{
	{Spaceship, spaceships},
	{Oscillator, oscillators},
	{Gun, guns},
	{Methuselah, methuselahs},
	{Replicator, replicators},
	{Experiment, experiments},
	{Experiment, gates},
	{Experiment, circuits},
	{Eater, eaters},
	{StillLife, stillLifes},
}

var library = sync.OnceValue(func() (all []*Pattern) {
	for _, group := range families {
		for _, e := range group.entries {
			all = append(all, e.pattern(group.family))
		}
	}
	return all
})

// Library returns the built-in patterns, family by family. The patterns are
// shared and must not be changed; the slice is the caller's.
func Library() []*Pattern { return slices.Clone(library()) }

// Lookup returns a new copy of the built-in pattern with this name, title or
// common short name ("lwss"). Letter case, spaces, dashes, underscores and
// apostrophes do not matter.
func Lookup(name string) (*Pattern, bool) {
	if build, ok := byName()[fold(name)]; ok {
		return build(), true
	}
	return nil, false
}

// byName has every folded name, title and alias. Of two entries with the same one, it keeps the first.
var byName = sync.OnceValue(func() map[string]func() *Pattern {
	index := map[string]func() *Pattern{}
	for _, group := range slices.Backward(families) {
		for _, e := range slices.Backward(group.entries) {
			for _, name := range append(strings.Fields(e.aliases), e.name, e.title) {
				index[fold(name)] = func() *Pattern { return e.pattern(group.family) }
			}
		}
	}
	return index
})

var apostrophes = strings.NewReplacer("'", "", "’", "")

func fold(name string) string { return apostrophes.Replace(text.Fold(name)) }

// pattern panics over a faulty row, which the tests rule out.
func (e entry) pattern(family Family) *Pattern {
	p := &Pattern{
		Name: e.name, Title: e.title, Description: e.about, Discoverer: e.by,
		Family: family, Room: image.Pt(e.room.width, e.room.height),
	}
	file := &parser{Pattern: p}
	if e.framed {
		file.size = p.Room
	}
	var err error
	if p.Rule, err = engine.ParseRule(cmp.Or(e.rule, "B3/S23")); err == nil {
		err = file.readRuns(passage{e.cells, 1})
	}
	if err == nil && e.edges != "" {
		p.Edges = new(engine.Edges)
		*p.Edges, err = engine.ParseEdges(e.edges)
	}
	if err != nil {
		panic(fmt.Sprintf("patterns: built-in %s: %v", e.name, err))
	}
	return p
}
