package patterns

import (
	"fmt"
	"image"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"lifepanel/engine"
)

// A cell on each gate's output lane.
var notOutput, andOutput = image.Pt(40, 25), image.Pt(53, 18)

var smallPlane = image.Pt(192, 160)

// claims has a row for every pattern in the library.
var claims = map[string]claim{
	"glider":                 flies(1, 1, 4).with(startsWith(5)),
	"lightweight-spaceship":  flies(2, 0, 4),
	"middleweight-spaceship": flies(2, 0, 4),
	"heavyweight-spaceship":  flies(2, 0, 4),
	"loafer":                 flies(-1, 0, 7),
	"copperhead":             flies(1, 0, 10),
	"weekender":              flies(2, 0, 7),
	"dart":                   flies(1, 0, 3),
	"turtle":                 flies(-1, 0, 3),
	"canada-goose":           flies(-1, -1, 4),
	"schick-engine":          flies(-6, 0, 12),
	"coe-ship":               flies(8, 0, 16),

	"blinker": oscillates(2), "toad": oscillates(2), "beacon": oscillates(2), "clock": oscillates(2),
	"phoenix": oscillates(2).with(noCellSurvives),
	"pulsar":  oscillates(3).with(startsWith(48), 48),
	"jam":     oscillates(3), "caterer": oscillates(3),
	"mold": oscillates(4), "mazing": oscillates(4), "pinwheel": oscillates(4),
	"octagon-2": oscillates(5), "fumarole": oscillates(5),
	"unix": oscillates(6), "a-for-all": oscillates(6),
	"figure-eight": oscillates(8), "koks-galaxy": oscillates(8),
	"tumbler": oscillates(14), "pentadecathlon": oscillates(15), "achims-p16": oscillates(16),
	"queen-bee-shuttle": oscillates(30), "twin-bees-shuttle": oscillates(46),
	"glider-relay": oscillates(60), "achims-p144": oscillates(144),

	"gosper-glider-gun": fires(1, 30),
	"simkin-glider-gun": fires(1, 120),
	"new-gun":           fires(1, 46),
	"b-52-bomber":       fires(2, 104),

	"r-pentomino":  lasts(5, 1103, 116, image.Pt(640, 640)),
	"acorn":        lasts(7, 5206, 633, image.Pt(1280, 900)),
	"die-hard":     becomes(Methuselah, 130, "").with(startsWith(7), 7),
	"b-heptomino":  lasts(7, 148, 28, smallPlane),
	"pi-heptomino": lasts(7, 173, 55, smallPlane),
	"thunderbird":  lasts(6, 243, 46, smallPlane),
	"century":      lasts(6, 103, 15, smallPlane),
	"herschel":     lasts(7, 128, 24, smallPlane),

	"highlife-replicator": copies(3, 15, 2).with(startsWith(6), 6),
	"fredkin-glider":      copies(0, 8, 8),
	"fredkin-cross":       copies(0, 4, 4),
	"one-cell-replicator": copies(0, 2, 4),

	"glider-annihilation":  becomes(Experiment, 19, "").with(gliders(2, 0)),
	"gliders-make-a-block": becomes(Experiment, 13, "block").with(gliders(2, 0)),
	"gliders-make-a-pond":  becomes(Experiment, 21, "pond").with(gliders(2, 0)),
	"eater-eats-glider":    becomes(Experiment, 7, "eater").with(gliders(1, 7)),
	"gun-and-eater": {family: Experiment, numbers: []int{30}, onBoard: func(t *testing.T, b *engine.Board) {
		start := b.Grid()
		if b.Advance(90); !holds(b.Grid(), start) || b.Population() <= start.Population() {
			t.Errorf("want the gun, the eater and gliders between them:\n%s", picture(b.Grid()))
		}
		wantFate(t, b, engine.Cycle, 90, 30)
	}},
	"gun-from-gliders":  claim{Experiment, []int{30}, fires(1, 30).onBoard, fires(1, 30).alone}.with(gliders(8, 0)).with(buildsGun),
	"block-field":       collapses(48, image.Pt(23, 24)),
	"small-block-field": collapses(30, image.Pt(14, 15)),

	"not-gate-0":  gate(notOutput, 1),
	"not-gate-1":  gate(notOutput, 0),
	"and-gate-00": gate(andOutput, 0),
	"and-gate-01": gate(andOutput, 0),
	"and-gate-10": gate(andOutput, 0),
	"and-gate-11": gate(andOutput, 1),

	"wireworld-clocks": circuit(20, map[image.Point]int{{3, 0}: 1, {3, 2}: 5}, 4),
	"wireworld-diodes": circuit(12, map[image.Point]int{{29, 1}: 1, {12, 5}: 1, {29, 5}: 0}),
	"wireworld-xor":    circuit(36, map[image.Point]int{{15, 1}: 2, {15, 7}: 3, {29, 4}: 3}, 18, 12),

	"eater": eats(7, 1, 1), "eater-2": eats(19, 4, 1), "eater-5": eats(12, 1, 2),

	"block": still(4), "beehive": still(6), "loaf": still(7), "boat": still(5), "ship": still(6), "tub": still(4),
	"pond": still(8), "mango": still(8), "snake": still(6), "aircraft-carrier": still(6), "hat": still(9), "paperclip": still(14),
}

// boardsFor returns the pattern's room, each side one larger since centring rounds, and the usual panels that it fits.
func boardsFor(p *Pattern) []image.Point {
	sizes := []image.Point{p.Room}
	if testing.Short() {
		return sizes
	}
	for _, size := range []image.Point{
		p.Room.Add(image.Pt(1, 0)), p.Room.Add(image.Pt(0, 1)),
		{8, 8}, {17, 7}, {32, 8}, {16, 16}, {32, 16}, {32, 32}, {64, 32}, {64, 64}, {128, 64},
	} {
		if p.Fits(size.X, size.Y) == nil {
			sizes = append(sizes, size)
		}
	}
	return sizes
}

func TestEveryClaim(t *testing.T) {
	if len(claims) != len(Library()) {
		t.Errorf("%d claims for %d patterns", len(claims), len(Library()))
	}
	digits := regexp.MustCompile(`\d+`)
	for _, p := range Library() {
		t.Run(p.Name, func(t *testing.T) {
			c := claims[p.Name]
			if c.family != p.Family {
				t.Fatalf("it is a %s, and the claim is for a %s", p.Family, c.family)
			}
			for _, text := range digits.FindAllString(p.Description, -1) {
				if n, _ := strconv.Atoi(text); !slices.Contains(c.numbers, n) {
					t.Errorf("nothing proves the %d in %q", n, p.Description)
				}
			}
			if c.alone != nil {
				c.alone(t, p)
			}
			for _, size := range boardsFor(p) {
				for edges := engine.Wrap; edges <= engine.Open; edges++ {
					if c.onBoard != nil && (p.Edges == nil || *p.Edges == edges) {
						t.Run(fmt.Sprint(size, edges), func(t *testing.T) { c.onBoard(t, placed(t, p, size, edges)) })
					}
				}
			}
		})
	}
}

// The rows of a truth table are one circuit: each input that is 0 adds an eater, and nothing else differs.
func TestGatesDifferOnlyInTheirInputs(t *testing.T) {
	eater := mustLookup(t, "eater").Cells
	for name, open := range map[string]string{
		"not-gate-0": "not-gate-1", "and-gate-00": "and-gate-11", "and-gate-01": "and-gate-11", "and-gate-10": "and-gate-11",
	} {
		blocked := placed(t, mustLookup(t, name), image.Pt(64, 64), engine.Open).Grid()
		circuit := placed(t, mustLookup(t, open), image.Pt(64, 64), engine.Open).Grid()
		eaters, want := 0, strings.Count(name, "0")
		for _, shape := range orientations(eater) {
			eaters += copiesOf(shape, blocked)
		}
		if !holds(blocked, circuit) || eaters != want || blocked.Population() != circuit.Population()+7*want {
			t.Errorf("%s is not %s with %d eaters", name, open, want)
		}
	}
	for name, panel := range map[string]image.Point{"not-gate": {64, 32}, "and-gate": {64, 64}} {
		if err := mustLookup(t, name).Fits(panel.X, panel.Y); err != nil {
			t.Error(err)
		}
	}
}

func TestPublishedRuns(t *testing.T) {
	for _, run := range []struct {
		size         image.Point
		edges        engine.Edges
		since, cells int
	}{
		{image.Pt(32, 32), engine.Wrap, 414, 16}, {image.Pt(32, 32), engine.Wall, 459, 21},
		{image.Pt(64, 32), engine.Wrap, 1199, 64}, {image.Pt(64, 32), engine.Wall, 731, 64},
		{image.Pt(64, 64), engine.Wrap, 795, 113}, {image.Pt(64, 64), engine.Wall, 319, 73},
	} {
		b := placed(t, mustLookup(t, "r-pentomino"), run.size, run.edges)
		if fate := engine.Foresee(b, 2000); fate.Since != int64(run.since) || fate.Period != 2 {
			t.Errorf("R-pentomino on %v, %s: %+v, want since %d", run.size, run.edges, fate, run.since)
		}
		wantPopulation(t, b, run.since, run.cells)
	}
	field := placed(t, mustLookup(t, "block-field"), image.Pt(48, 48), engine.Wrap)
	wantPopulation(t, field, 10, 948)
	wantPopulation(t, field, 40, 316)
	wantPopulation(t, field, 100, 124)
}

func TestLibraryIsWellFormed(t *testing.T) {
	tiny := 0
	for _, p := range Library() {
		if p.Title == "" || !strings.HasSuffix(p.Description, ".") || len(p.Description) > 90 || p.Rule == nil || p.Notes != nil {
			t.Errorf("%s is incomplete: %+v", p.Name, p)
		}
		if p.Name != NameOf(p.Name) || p.Needs() != p.Room {
			t.Errorf("%s: bad name, or room %v is less than its cells", p.Name, p.Room)
		}
		if p.Fits(8, 8) == nil {
			tiny++
		}
	}
	if len(Library()) < 60 || tiny < 10 {
		t.Errorf("%d patterns, of which %d fit 8x8", len(Library()), tiny)
	}
	for _, group := range families {
		for _, e := range group.entries {
			for _, name := range append(strings.Fields(e.aliases), e.name, e.title, strings.ToUpper(e.name)) {
				if got := mustLookup(t, name).Name; got != e.name {
					t.Errorf("%q finds %s, not %s", name, got, e.name)
				}
			}
		}
	}
	for _, name := range []string{"", "random", "glide"} {
		if p, ok := Lookup(name); ok {
			t.Errorf("%q finds %s", name, p.Name)
		}
	}
}
