package engine

import (
	"slices"
	"strings"
	"sync"
	"unicode"
)

// Preset is a rule with a name, and a start that shows it well.
type Preset struct {
	Name        string // as a config file spells it: "day-and-night"
	Title       string // as a person reads it: "Day & Night"
	Description string
	Rule        Rule
	Start       Start
	// Walls is set if the rule is best shown between walls. On a wrapped board
	// whose sides are powers of two, as on most panels, its copies soon meet and cancel.
	Walls bool
	// least is the smallest board on which the rule shows what it does, either way up: the longer side, then the shorter.
	least [2]int
}

// Fits reports whether a board of this size has the room for the preset to be worth showing.
func (p Preset) Fits(width, height int) bool {
	return max(width, height) >= p.least[0] && min(width, height) >= p.least[1]
}

func soup(density float64) Start            { return Start{Density: density} }
func patch(size int, density float64) Start { return Start{Patch, size, density} }

// In threeSexes two unlike parents have children of the third sex, a lone parent
// buds, and two alike are nearly barren, but now and then bring a lost sex back.
const threeSexes = "genetic/AB-C80/BA-C80/AC-B80/CA-B80/BC-A80/CB-A80" +
	"/Ax-A85/Bx-B85/Cx-C85/xA-A30/xB-B30/xC-C30/AA-B5/BB-C5/CC-A5"

// aliases gives the preset for other names in common use, by their [nameKey].
var aliases = map[string]string{
	"conway": "life", "conwayslife": "life", "gameoflife": "life", "conwaysgameoflife": "life",
	"daynight": "day-and-night", "move": "morley", "twolayerlife": "two-layer", "hex": "hexagonal", "bugs": "bosco",
}

// presets is in the order of the rule button. New rows go at the end.
var presets = sync.OnceValue(func() []Preset {
	return []Preset{
		preset("life", "Life", "B3/S23", Start{}, Wrap, "Conway's rule: gliders, blinkers and long surprises"),
		preset("highlife", "HighLife", "B36/S23", Start{}, Wrap, "Life with one more birth, and a pattern that copies itself"),
		preset("seeds", "Seeds", "B2/S", patch(6, 35), Wrap, "Every cell dies at once, yet nearly anything explodes"),
		preset("maze", "Maze", "B3/S12345", patch(6, 50), Wrap, "A speck grows into a maze of winding walls"),
		preset("day-and-night", "Day & Night", "B3678/S34678", soup(50), Wrap, "Live and dead behave alike, as islands and lakes"),
		preset("morley", "Morley", "B368/S245", soup(40), Wrap, "A restless rule with many slow spaceships"),
		preset("2x2", "2x2", "B36/S125", soup(35), Wrap, "Crumbles into small oscillators; square blocks stay blocks"),
		preset("diamoeba", "Diamoeba", "B35678/S5678", soup(48), Wrap, "Large diamonds with seething shores"),
		preset("coral", "Coral", "B3/S45678", patch(12, 65), Wrap, "A reef that grows slowly outwards"),
		preset("mazectric", "Mazectric", "B3/S1234", patch(6, 50), Wrap, "A maze of long, straight corridors"),
		preset("life-without-death", "Life without Death", "B3/S012345678", patch(6, 60), Wrap, "An ink blot that puts out ladders"),
		preset("34-life", "34 Life", "B34/S34", soup(35), Wrap, "A boiling rule that hardly ever settles"),
		preset("orthogonal", "Orthogonal", "B2/S013V", soup(35), Wrap, "Only the four cells that share a side count"),
		preset("diagonal", "Diagonal", "B2/S013X", soup(35), Wrap, "Only the four corners count, so two worlds interleave"),
		preset("hexagonal", "Hexagonal", "B2/S34H", soup(35), Wrap, "Six neighbours, as on a honeycomb; rich in spinners"),
		preset("replicator", "Replicator", "B1357/S1357", patch(3, 60), Wall, "Any figure becomes eight copies of itself"),
		preset("fredkin", "Fredkin", "B1357/S02468", patch(3, 60), Wall, "Any figure becomes nine copies of itself"),
		preset("fredkin-orthogonal", "Fredkin Orthogonal", "B13/S13V", patch(3, 60), Wall, "Any figure becomes four copies, in a plus"),
		preset("fredkin-diagonal", "Fredkin Diagonal", "B13/S13X", patch(3, 60), Wall, "Any figure becomes four copies, in a cross"),
		preset("fredkin-hexagonal", "Fredkin Hexagonal", "B135/S135H", patch(3, 60), Wall, "Any figure becomes six copies, in a ring"),
		preset("one-cell", "One Cell", "B1/S", Start{Shape: OneCell}, Wall, "A single cell copies itself to the corners of ever larger squares"),
		preset("gnarl", "Gnarl", "B1/S1", patch(5, 50), Wrap, "A speck throws out knotted lace"),
		preset("brians-brain", "Brian's Brain", "B2/S/C3", soup(20), Wrap, "Cells fire, then rest; sparks race in all directions"),
		preset("star-wars", "Star Wars", "B2/S345/C4", soup(45), Wrap, "Fortresses that trade streams of fire"),
		preset("just-friends", "Just Friends", "B2-a/S12", soup(25), Wrap, "Two neighbours breed only if they do not touch"),
		preset("tlife", "tlife", "B3/S2-i34q", soup(35), Wrap, "Nearly Life, but the T-shaped figure flies"),
		preset("rule-30", "Rule 30", "W30", Start{Shape: OneCell}, Wrap, "Chaos from a single cell"),
		preset("sierpinski", "Sierpinski", "W90", Start{Shape: OneCell}, Wall, "A single cell draws Sierpinski's triangle"),
		preset("rule-126", "Rule 126", "W126", Start{Shape: OneCell}, Wrap, "A single cell draws triangles within triangles"),
		preset("rule-150", "Rule 150", "W150", Start{Shape: OneCell}, Wrap, "A single cell draws a fractal of nested crowns"),
		preset("rule-110", "Rule 110", "W110", soup(50), Wrap, "Particles collide on a woven ground"),
		preset("five-cell", "Five Cell", "W2523490710R2", Start{Shape: OneCell}, Wrap, "The parity of five cells draws a feathery fractal"),
		// Under one rule for both layers, cells that are alike stay alike, and the two colours merge. So these
		// sets differ. They came from a search of 60,000 rules for long runs, clumps and evenly filled layers.
		preset("two-layer", "Two Layers", "two-layer/B5-6/S4-5/B3+5/S", soup(25), Wrap, "Two stacked boards, where each cell has 17 neighbours"),
		preset("twin-layers", "Twin Layers", "two-layer/B6+11/S1-3+6-9", soup(35), Wrap, "Two layers under one rule, which slowly grow alike"),
		preset("virus", "Virus", "virus/B3/S023/B367/S125/B367/S238", soup(35), Wrap, "Three colonies with rules of their own fight for room"),
		preset("immigration", "Immigration", "virus/B3/S23/B3/S23", Start{}, Wrap, "Life in two colours; a child takes after most of its parents"),
		preset("quadlife", "QuadLife", "virus/B3/S23/B3/S23/B3/S23/B3/S23", Start{}, Wrap, "Life in four colours; three unlike parents bear the fourth"),
		preset("genetic", "Genetic", threeSexes, soup(60), Wrap, "Three sexes breed row after row, and chance picks the survivors"),
		preset("anneal", "Anneal", "B4678/S35678", soup(50), Wrap, "Noise melts into blobs, whose shores slowly straighten"),
		preset("amoeba", "Amoeba", "B357/S1358", patch(40, 50), Wrap, "A seething blob that wavers between growing and shrinking"),
		preset("coagulations", "Coagulations", "B378/S235678", patch(10, 45), Wrap, "A boiling front leaves solid clots behind it"),
		preset("walled-cities", "Walled Cities", "B45678/S2345", patch(28, 40), Wrap, "A busy town builds a wall around itself"),
		preset("assimilation", "Assimilation", "B345/S4567", patch(44, 24), Wrap, "Diamonds that grow by swallowing whatever they touch"),
		preset("stains", "Stains", "B3678/S235678", patch(28, 22), Wrap, "Blots that spread, run together and dry"),
		preset("long-life", "Long Life", "B345/S5", soup(30), Wrap, "Striped oscillators with very long periods"),
		preset("drylife", "DryLife", "B37/S23", Start{}, Wrap, "Life with one more birth, on seven neighbours"),
		preset("serviettes", "Serviettes", "B234/S", patch(2, 100), Wall, "A block unfolds into ever new lace mats"),
		preset("frogs", "Frogs", "B34/S12/C3", soup(30), Wrap, "Swarms crawl and hop among cells that stand still"),
		preset("wireworld", "WireWorld", wireWorld, Start{Shape: Circuits}, Wrap, "Electrons race round rings and along wires").from(5, 5),
		preset("langtons-ant", "Langton's Ant", langtonsAnt, Start{Shape: Ants}, Wrap, "Ants turn right on dark and left on light, and in the end build highways"),
		preset("cyclic", "Cyclic", cyclic, soup(75), Wrap, "Four colours chase each other, and noise winds up into spirals").from(32, 32),
		preset("bosco", "Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM", patch(30, 50), Wrap, "Each cell sees 120 others; hollow bugs crawl out of the foam").from(32, 32),
		preset("waffle", "Waffle", "R7,C0,M1,S100..200,B75..170,NM", patch(28, 52), Wrap, "A blob swells and bakes into a lattice").from(64, 64),
		preset("globe", "Globe", "R8,C0,M0,S163..223,B74..252,NM", soup(55), Wrap, "Round islands swell, hollow out and ripple").from(64, 32),
	}
})

// preset panics over a faulty row, which the tests rule out. Its edges are Wall, or Wrap for any.
func preset(name, title, notation string, start Start, edges Edges, description string) Preset {
	parse := parseNotation
	if strings.HasPrefix(notation, "@RULE") {
		parse = ParseTable
	}
	rule, err := parse(notation)
	if err != nil {
		panic("engine: preset " + name + ": " + err.Error())
	}
	return Preset{Name: name, Title: title, Description: description, Rule: rule, Start: start, Walls: edges == Wall}
}

// from sets the least board for a preset.
func (p Preset) from(longer, shorter int) Preset {
	p.least = [2]int{longer, shorter}
	return p
}

// Presets returns the named rules, with Life first. The slice is the caller's.
func Presets() []Preset { return slices.Clone(presets()) }

// PresetOf returns the preset that has the given rule, if there is one.
func PresetOf(r Rule) (Preset, bool) { return findPreset(func(p Preset) bool { return p.Rule == r }) }

func presetNamed(name string) (Preset, bool) {
	key := nameKey(name)
	return findPreset(func(p Preset) bool {
		return key == nameKey(p.Name) || key == nameKey(p.Title) || aliases[key] == p.Name
	})
}

func findPreset(matches func(Preset) bool) (Preset, bool) {
	if i := slices.IndexFunc(presets(), matches); i >= 0 {
		return presets()[i], true
	}
	return Preset{}, false
}

// nameKey reduces a name to its letters and digits, in lower case.
func nameKey(name string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, strings.ReplaceAll(name, "&", "and"))
}
