package playlist

import (
	"image"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/library"
	"lifepanel/patterns"
)

// taste is how variety shows a rule or a kind of pattern. A preset with no row, or a field left out, gets a middling one.
type taste struct {
	speed    float64       // generations a second
	seconds  time.Duration // at most. With its title, no scene may pass three minutes.
	palettes []string
	weight   int  // how often it comes: 1 to 4
	least    int  // cells on the panel's shorter side
	travels  bool // its action moves about, so the camera has something to follow
	thins    bool // it soon leaves a board of the panel's size nearly empty, and so always gets a larger one
	boils    bool // it is static unless its cells are large
	roomy    bool // on 8x8 it is a mere speckle from any start, or outruns the camera
	colored  bool // without colour it is noise, stray specks, or just Life
}

var (
	// Ramps show age and stages of dying. Wheels suit cells that live long or spread from a seed.
	ramps     = []string{"age", "aurora", "ocean", "forest", "fire", "neon"}
	anyColors = append([]string{"inherit", "rainbow"}, ramps...)
	growing   = []string{"rainbow", "forest", "ocean", "fire", "aurora", "age"}
	sparks    = []string{"neon", "fire", "ocean", "aurora", "age"}
	lace      = []string{"rainbow", "neon", "aurora", "ocean", "fire"}
)

var ruleTastes = map[string]taste{
	"life":          {speed: 12, seconds: 160, travels: true, palettes: append([]string{"colorblind"}, anyColors...)},
	"highlife":      {speed: 12, seconds: 90, travels: true},
	"drylife":       {speed: 12, seconds: 60, travels: true, weight: 1},
	"tlife":         {speed: 12, seconds: 60, travels: true},
	"morley":        {speed: 12, seconds: 60, travels: true},
	"2x2":           {seconds: 45},
	"just-friends":  {speed: 6, travels: true, roomy: true, colored: true},
	"hexagonal":     {speed: 7, weight: 1, travels: true, roomy: true, colored: true},
	"day-and-night": {speed: 14, seconds: 90, weight: 3, travels: true},
	"brians-brain":  {seconds: 90, weight: 4, roomy: true, colored: true, thins: true, palettes: sparks},
	"star-wars":     {speed: 12, seconds: 90, weight: 4, roomy: true, travels: true, palettes: sparks},
	"frogs":         {seconds: 60, weight: 3, travels: true, palettes: sparks},

	// These grow, and are over when the board is full.
	"maze":               {speed: 6, palettes: growing, weight: 3},
	"mazectric":          {speed: 6, palettes: growing},
	"coral":              {speed: 12, seconds: 60, palettes: growing, weight: 3},
	"life-without-death": {speed: 4, palettes: growing},
	"coagulations":       {speed: 8, palettes: growing},
	"stains":             {speed: 7, palettes: growing},
	"assimilation":       {speed: 6, palettes: growing},
	"walled-cities":      {speed: 8, seconds: 30, least: 16},
	"anneal":             {speed: 6, palettes: growing},
	"diamoeba":           {speed: 7, seconds: 60, least: 16, travels: true},
	"amoeba":             {speed: 8, seconds: 30, least: 16},

	// These boil, and tire the eye soon.
	"seeds":      {speed: 5, seconds: 20, palettes: lace, weight: 1, least: 16, boils: true},
	"34-life":    {speed: 6, seconds: 20, weight: 1, colored: true, boils: true},
	"gnarl":      {speed: 3, seconds: 15, palettes: lace, weight: 1, least: 32, boils: true},
	"orthogonal": {speed: 6, seconds: 20, weight: 1, colored: true, boils: true},
	"diagonal":   {speed: 6, seconds: 20, weight: 1, boils: true},
	"long-life":  {speed: 6, seconds: 30, weight: 1, boils: true},

	// Each generation of these is a picture of its own.
	"replicator":         {speed: 2.5, seconds: 30, palettes: lace, weight: 1},
	"fredkin":            {speed: 2.5, seconds: 30, palettes: lace, weight: 1, colored: true},
	"fredkin-orthogonal": {speed: 3, seconds: 30, palettes: lace},
	"fredkin-diagonal":   {speed: 3, seconds: 30, palettes: lace, least: 16, weight: 1},
	"fredkin-hexagonal":  {speed: 2.5, seconds: 30, palettes: lace, least: 32, weight: 1},
	"one-cell":           {speed: 3, seconds: 25, palettes: lace, least: 16, weight: 1},
	"serviettes":         {speed: 2, seconds: 35, palettes: lace},

	"rule-30":    {seconds: 30, palettes: ramps},
	"sierpinski": {seconds: 30, palettes: ramps},
	"rule-126":   {speed: 6, seconds: 30, palettes: ramps, weight: 1},
	"rule-150":   {speed: 5, seconds: 30, palettes: ramps, weight: 1},
	"rule-110":   {speed: 12, seconds: 40, palettes: ramps},
	"five-cell":  {speed: 5, seconds: 25, palettes: ramps, weight: 1},

	"two-layer":    {speed: 8, seconds: 60, colored: true},
	"twin-layers":  {speed: 8, colored: true, weight: 1},
	"virus":        {speed: 12, seconds: 90, weight: 3, colored: true, roomy: true},
	"immigration":  {speed: 12, seconds: 90, colored: true, travels: true},
	"quadlife":     {speed: 12, seconds: 90, weight: 3, colored: true, travels: true},
	"wireworld":    {seconds: 30, colored: true},
	"langtons-ant": {speed: 40, least: 16},
	"cyclic":       {seconds: 60, weight: 3, colored: true},
	"bosco":        {seconds: 60, weight: 3},
	"waffle":       {speed: 5, seconds: 30},
	"globe":        {speed: 6, seconds: 30},
	"genetic":      {speed: 8, seconds: 30, colored: true},
}

func (t taste) suits(p engine.Preset, panel image.Point, mono bool) bool {
	return fits(p, panel) && min(panel.X, panel.Y) >= t.least && (!t.roomy || max(panel.X, panel.Y) >= 16) && (!mono || !t.colored)
}

// kind is the way that variety shows a built-in pattern.
type kind uint8

const (
	dull kind = iota // it is left out
	fleet
	oscillator
	machine
	methuselah
	replicator
	kinds
)

var patternTastes = [kinds]taste{
	fleet:      {speed: 10, seconds: 25, palettes: anyColors},
	oscillator: {speed: 6, seconds: 20, palettes: anyColors},
	machine:    {speed: 14, seconds: 40, palettes: ramps},
	methuselah: {speed: 12, seconds: 160, palettes: anyColors},
	replicator: {speed: 4, seconds: 30, palettes: lace},
}

// machines are the library's experiments that keep going, and the oscillators that take long over a period.
var machines = map[string]bool{
	"gun-and-eater": true, "gun-from-gliders": true, "block-field": true, "small-block-field": true, "and-gate-11": true,
	"queen-bee-shuttle": true, "twin-bees-shuttle": true, "glider-relay": true, "achims-p144": true,
}

func kindOf(e *library.Entry, panel image.Point) kind {
	const largestCell, spare = 4, 2 // LEDs, and the empty cells that Needs counts around a pattern
	whole := e.Fits(panel.Add(image.Pt(spare, spare)))
	switch {
	case e.Family == patterns.Methuselah:
		return methuselah
	case !whole:
		return dull
	case e.Family == patterns.Spaceship:
		return fleet
	case e.Family == patterns.Replicator:
		return replicator
	case e.Family == patterns.Gun, machines[e.Name]:
		return machine
	case e.Family == patterns.Oscillator && 2*largestCell*max(e.Needs.X, e.Needs.Y) > max(panel.X, panel.Y): // it can fill half the panel
		return oscillator
	}
	return dull
}
