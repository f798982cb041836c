package playlist

import (
	"cmp"
	"image"
	"slices"
	"sync"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/autopilot"
	"lifepanel/internal/library"
	"lifepanel/internal/render/palette"
	"lifepanel/internal/render/viewport"
	"lifepanel/internal/settings"
	"lifepanel/patterns"
)

const (
	// usualSpeed is the default of life.speed, at which the built-in playlists have the speeds in their tables.
	usualSpeed = 10
	// patternRest is an hour, and time for the scene that showed the pattern.
	patternRest = 65 * time.Minute
	// ruleRest is how many scenes of other rules come between two of one rule.
	ruleRest = 18
	// paletteRest is how many of the last palettes are avoided, as far as there are others.
	paletteRest = 3
)

var builtinCount = sync.OnceValue(func() int { return len(patterns.Library()) })

// Variety is the playlist that chooses for the owner. It remembers what has played; the zero value is ready.
// Its map and lists are replaced and never changed, so a copy can be used on another goroutine.
type Variety struct {
	lifeLead time.Duration // how much longer Life has played than all else
	seen     map[string]time.Time
	rules    []engine.Rule // the last few other than Life, oldest first
	palettes []string      // likewise
	looks    autopilot.Recent
	wasLife  bool
}

// Played notes a scene that has begun under a rule, and will last about so long.
func (v *Variety) Played(r play.Request, rule engine.Rule, now time.Time, length time.Duration) {
	if latest := restName(r); latest != "" {
		seen := map[string]time.Time{latest: now}
		for name, at := range v.seen {
			if name != latest && now.Sub(at) < patternRest {
				seen[name] = at
			}
		}
		v.seen = seen
	}
	v.looks.Add(r.Impression)
	if v.wasLife = rule == engine.Life(); !v.wasLife {
		length, v.rules = -length, remember(v.rules, rule, ruleRest)
	}
	const furthest = 5 * time.Minute // so that no debt is paid by an hour of one kind
	v.lifeLead = min(max(v.lifeLead+length, -furthest), furthest)
	if p := r.Look.Palette; p != nil {
		v.palettes = remember(v.palettes, p.Name, paletteRest)
	}
}

func remember[T any](last []T, latest T, most int) []T {
	return append(slices.Clip(last[max(len(last)+1-most, 0):]), latest)
}

// varietyChoices returns requests for the next scene, best first. The first that turns out lively should play.
func varietyChoices(s Source) []play.Request {
	v, random := &s.Variety, s.Random
	c := chooser{s, s.Settings.PanelSize(), s.exclusions()}
	if zoom := s.Settings.Life.Zoom.Level; zoom > viewport.One {
		c.panel = zoom.Window(c.panel)
	}
	const tries, slack = 8, time.Minute
	// With only one palette, two scenes of Life running would look like one.
	life := v.lifeLead < time.Duration(random.Int64N(int64(2*slack)))-slack && (!v.wasLife || len(s.Settings.Life.Palettes) != 1)
	choices := slices.Concat(c.favourite(), c.ownPatterns())
	if r, ok := c.guestCast(); ok && !life {
		choices = append(choices, r)
	}
	for try := range tries {
		life := life && try < tries/2 // if so many have failed, Life looks too like the last scene
		r, ok := c.pattern(life)
		if !ok {
			r = c.soup(life)
		}
		r.Unlike = v.looks
		choices = append(choices, r)
	}
	choices = append(choices, c.soupOf(engine.Presets()[0], true)) // Life in a large world is always lively
	if c.out.has(choices[len(choices)-1]) {                        // With that left out, any other rule may do, even one that has just played.
		c.Variety.rules = nil
		for range 4 * tries {
			choices = append(choices, c.soup(false))
		}
	}
	return slices.DeleteFunc(choices, c.out.has)
}

// chooser makes the choices for one scene.
type chooser struct {
	Source
	panel image.Point // in cells
	out   exclusions
}

func (c chooser) chance(percent int) bool { return c.Random.IntN(100) < percent }

func pick[T any](c chooser, from []T) T { return from[c.Random.IntN(len(from))] }

func (c chooser) soup(life bool) play.Request {
	// The smaller the panel, the sooner a board of its size is over.
	journey := c.chance(map[bool]int{true: 45, false: 25}[c.panel.X*c.panel.Y <= 256])
	presets := engine.Presets()
	if life && !slices.Contains(c.out.rules, engine.Life()) {
		return c.soupOf(presets[0], journey)
	}
	var suited []engine.Preset
	for _, p := range presets[1:] {
		if t := tasteFor(p); t.suits(p, c.panel, c.Settings.Panel.Mono) && !slices.Contains(c.out.rules, p.Rule) && !slices.Contains(c.Variety.rules, p.Rule) {
			suited = append(suited, slices.Repeat([]engine.Preset{p}, t.weight)...)
		}
	}
	if len(suited) == 0 {
		return c.soupOf(presets[0], true)
	}
	p := pick(c, suited)
	return c.soupOf(p, journey && tasteFor(p).travels || tasteFor(p).thins)
}

func (c chooser) soupOf(p engine.Preset, journey bool) play.Request {
	t := tasteFor(p)
	r := c.request(play.Soup, t)
	r.Rule = p.Rule
	if journey && c.Settings.Life.World == (settings.WorldSize{}) && c.Settings.Life.Camera == settings.CameraFollow {
		const leastSide = 40
		side := func(panel int) int { return min(max(2*panel, leastSide), settings.MaxWorldSide) }
		r.Look.World = &settings.WorldSize{Size: image.Pt(side(c.panel.X), side(c.panel.Y))}
	} else if side := min(c.panel.X, c.panel.Y); !c.Settings.Life.ZoomChosen && !p.Walls && fits(p, c.panel.Div(2)) &&
		(t.boils && side >= 32 || side >= 64 && c.chance(20)) {
		r.Look.Zoom = &settings.ZoomLevel{Level: viewport.Two}
	}
	return r
}

// pattern now and then returns a pattern, under Life or else under another rule.
func (c chooser) pattern(life bool) (play.Request, bool) {
	if !c.chance(map[bool]int{true: 55, false: 8}[life]) {
		return play.Request{}, false
	}
	var byKind [kinds][]*library.Entry
	entries := c.Library.Entries()
	for _, e := range entries[:min(len(entries), builtinCount())] { // the owner may have thousands more
		if e.Family == patterns.Unsorted {
			continue
		}
		if k := kindOf(e, c.panel); k != dull && (e.Family != patterns.Replicator) == life && c.rested(e.Name) && !c.out.patterns[e] {
			byKind[k] = append(byKind[k], e)
		}
	}
	offered := slices.DeleteFunc(byKind[:], func(entries []*library.Entry) bool { return entries == nil })
	if len(offered) == 0 {
		return play.Request{}, false
	}
	e := pick(c, pick(c, offered))
	k := kindOf(e, c.panel)
	t := patternTastes[k]
	r := c.request(play.Pattern, t)
	if r.Pattern = e; k == fleet {
		r.Source = play.Fleet
	}
	if k == methuselah && c.Settings.Life.Camera == settings.CameraFollow {
		r.Look.World = &settings.WorldSize{Auto: true}
	}
	return r, true
}

func (c chooser) request(source play.Source, t taste) play.Request {
	return play.Request{
		Source: source, Look: c.look(t.speed, t.palettes),
		Item: play.Item{Length: t.seconds * time.Second, Curated: true, Unasked: true},
	}
}

// look gives a scene its pace, and one of the palettes that suit it, or else of those that the owner has listed.
func (c chooser) look(speed float64, suited []string) settings.Look {
	if min(c.panel.X, c.panel.Y) < 16 {
		speed *= 0.7 // things cross a small panel sooner
	}
	look := settings.Look{Tempo: speed / usualSpeed}
	offered := c.Settings.Life.Palettes
	if offered == nil || c.Settings.Life.ShufflePalettes {
		offered = slices.DeleteFunc(slices.Clone(c.Settings.Palettes), func(p palette.Palette) bool { return !slices.Contains(suited, p.Name) })
	}
	for avoid := c.Variety.palettes; look.Palette == nil; avoid = avoid[min(1, len(avoid)):] {
		if fresh := slices.DeleteFunc(slices.Clone(offered), func(p palette.Palette) bool { return slices.Contains(avoid, p.Name) }); len(fresh) > 0 {
			look.Palette = new(pick(c, fresh))
		}
	}
	return look
}

func tasteFor(p engine.Preset) taste {
	t := ruleTastes[p.Name]
	if t.palettes == nil {
		t.palettes = anyColors
	}
	t.speed, t.seconds, t.weight = cmp.Or(t.speed, usualSpeed), cmp.Or(t.seconds, 45), cmp.Or(t.weight, 2)
	return t
}
