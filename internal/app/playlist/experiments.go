package playlist

import (
	"image"
	"time"

	"lifepanel/internal/app/play"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
)

// experiment is a pattern or a rule, with a caption that says what to look for. A small panel shows the short one.
type experiment struct {
	name                    string
	speed                   float64
	seconds                 time.Duration // 0 plays it to its end
	chapter, caption, short string
}

var experiments = []experiment{
	{"block", 4, 4, "Still life", "A block never changes", "Block: still"},
	{"beehive", 4, 3, "Still life", "Nor does a beehive", "Beehive"},
	{"loaf", 4, 3, "Still life", "Nor does a loaf", "Loaf"},
	{"blinker", 2, 6, "Oscillator", "A blinker has period 2", "Blinker: period 2"},
	{"pulsar", 3, 9, "Oscillator", "A pulsar has period 3", "Pulsar: period 3"},
	{"jam", 3, 9, "Oscillator", "A jam has period 3", "Jam: period 3"},
	{"pentadecathlon", 5, 12, "Oscillator", "This one has period 15", "Period 15"},
	{"octagon-2", 4, 10, "Oscillator", "This one has period 5", "Period 5"},
	{"glider", 4, 10, "Spaceship", "A glider walks", "Glider"},
	{"r-pentomino", 20, 0, "R-pentomino", "5 cells churn until gen 1103", "R-pentomino: 1103 gens"},
	{"glider-annihilation", 6, 0, "Collision", "Two gliders leave nothing", "Gliders cancel"},
	{"gliders-make-a-block", 6, 0, "Collision", "Two gliders leave a block", "Gliders make a block"},
	{"gliders-make-a-pond", 6, 0, "Collision", "Two gliders leave a pond", "Gliders make a pond"},
	{"eater-eats-glider", 6, 0, "Eater", "It eats a glider and mends", "Eater"},
	{"gun-from-gliders", 12, 30, "Gun", "8 gliders build a gun", "8 gliders build a gun"},
	{"gun-and-eater", 15, 15, "Gun", "An eater stops the stream", "Gun and eater"},
	{"not-gate-0", 20, 15, "NOT gate", "None in, a stream out", "NOT 0 = 1"},
	{"not-gate-1", 20, 15, "NOT gate", "A stream in, none out", "NOT 1 = 0"},
	{"and-gate-00", 20, 15, "AND gate", "0 AND 0 = 0", "0 AND 0 = 0"},
	{"and-gate-01", 20, 15, "AND gate", "0 AND 1 = 0", "0 AND 1 = 0"},
	{"and-gate-10", 20, 15, "AND gate", "1 AND 0 = 0", "1 AND 0 = 0"},
	{"and-gate-11", 20, 18, "AND gate", "1 AND 1 = 1", "1 AND 1 = 1"},
	{"fredkin-glider", 2, 5, "Fredkin", "One glider becomes eight", "Fredkin: 8 copies"},
	{"one-cell-replicator", 1, 3, "Replicator", "One cell becomes four", "1 cell becomes 4"},
	{"sierpinski", 6, 15, "1 dimension", "Each row makes the next", "1D: rule 90"},
	{"rule-30", 8, 15, "1 dimension", "Rule 30: chaos from a cell", "1D: rule 30"},
	{"rule-110", 10, 20, "1 dimension", "Rule 110: particles", "1D: rule 110"},
	{"two-layer", 8, 25, "Two layers", "Each cell has 17 neighbours", "Two layers"},
	{"virus", 12, 40, "Virus", "Three colonies fight", "Virus"},
	{"genetic", 8, 25, "Genetic", "Three sexes breed by chance", "Genetic"},
}

// panels gives the least panel, in cells, on which an experiment can be seen, and any that stands in for it on a smaller one.
var panels = map[string]struct {
	least   image.Point
	standIn string
}{
	"pulsar":         {image.Pt(15, 15), "jam"},
	"pentadecathlon": {image.Pt(16, 9), "octagon-2"},
	"fredkin-glider": {image.Pt(19, 19), "one-cell-replicator"},

	// A small panel has room only for the gates in which something happens near the output.
	"gun-from-gliders": {least: image.Pt(16, 8)},
	"not-gate-0":       {least: image.Pt(16, 8)},
	"not-gate-1":       {least: image.Pt(16, 8)},
	"and-gate-00":      {least: image.Pt(32, 16)},
	"and-gate-01":      {least: image.Pt(16, 8)},
	"and-gate-10":      {least: image.Pt(32, 16)},
	"and-gate-11":      {least: image.Pt(16, 8)},
}

func (l *List) addExperiments() {
	set, leftOut := l.source.Settings, map[string]bool{}
	window := set.Life.Zoom.Level.Window(set.PanelSize())
	for name, p := range panels {
		if window.X < p.least.X || window.Y < p.least.Y {
			leftOut[name] = true
		} else {
			leftOut[p.standIn] = true
		}
	}
	for _, e := range experiments {
		if leftOut[e.name] {
			continue
		}
		r := play.Request{Look: settings.Look{Tempo: e.speed / usualSpeed}, Item: play.Item{
			Length: e.seconds * time.Second, Curated: true,
			Caption: screen.Text{Label: e.chapter, Value: e.caption, Short: e.short},
		}}
		r.Look.World = &settings.WorldSize{Auto: l.source.Library.Lookup(e.name) != nil}
		l.addNamed(r, e.name, true)
	}
}
