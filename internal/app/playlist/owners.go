package playlist

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/library"
	"lifepanel/internal/settings"
)

const (
	// One scene of variety in favouriteOdds is a favourite, if there is one that has had its rest.
	favouriteOdds = 8
	// Each pattern of the owner's that has had its rest adds ownPercent to the chance of one, up to mostOwnPercent.
	ownPercent, mostOwnPercent = 4, 20
)

var ownTaste = taste{speed: 12, seconds: 90, palettes: anyColors}

// exclusions is what variety.exclude names. A name counts with every meaning that it has.
type exclusions struct {
	patterns map[*library.Entry]bool
	rules    []engine.Rule // their soups
	aquarium bool
	unknown  []string
}

func (s Source) exclusions() exclusions {
	out := exclusions{patterns: map[*library.Entry]bool{}}
	for _, name := range s.Settings.Variety.Exclude {
		var entries []*library.Entry
		if e := s.Library.Lookup(name); e != nil {
			entries = append(entries, e)
		}
		for _, g := range s.groupsIn(name) {
			entries = append(entries, g.Entries...)
		}
		for _, e := range entries {
			out.patterns[e] = true
		}
		if rule, err := s.Settings.ParseRule(name); err == nil {
			out.rules = append(out.rules, rule)
		} else if playlist, _ := s.Settings.FindPlaylist(name); playlist == settings.AquariumPlaylist {
			out.aquarium = true
		} else if entries == nil {
			out.unknown = append(out.unknown, name)
		}
	}
	return out
}

func (out exclusions) has(r play.Request) bool {
	return out.patterns[r.Pattern] || r.Source == play.Soup && slices.Contains(out.rules, r.Rule) ||
		r.Source == play.Aquarium && (out.aquarium || out.hasSpecies(r.Cast.Species))
}

func (out exclusions) hasSpecies(name string) bool {
	species, err := engine.SpeciesNamed(name)
	return err == nil && slices.Contains(out.rules, species.Rule())
}

// noteUnknownExclusions tells of the names in variety.exclude that leave nothing out.
func (l *List) noteUnknownExclusions() {
	for _, name := range l.source.exclusions().unknown {
		l.skip(name, func() string {
			return fmt.Sprintf("%s names it, but it is no rule, group or folder, and an %v", settings.VarietyExclude, l.source.Library.Unknown(name))
		})
	}
}

// rested reports whether a pattern or a marked scene may come again.
func (c chooser) rested(name string) bool {
	at, seen := c.Variety.seen[name]
	return !seen || c.Now.Sub(at) >= patternRest
}

// restName is what a request rests under once it has played, or "" for a soup.
func restName(r play.Request) string {
	if r.Pattern != nil {
		return r.Pattern.Name
	}
	return r.Scene
}

// favourite now and then returns one of the favourites, as a scene of variety.
func (c chooser) favourite() []play.Request {
	if c.Random.IntN(favouriteOdds) != 0 {
		return nil
	}
	list := c.List(settings.FavouritesPlaylist)
	for r := range list.from(c.Random.IntN(max(list.count, 1)), 1) {
		if r.Source != play.Clock && r.Source != play.Next && c.rested(restName(r)) && !slices.Contains(c.Variety.rules, r.Rule) {
			const longest = 160 * time.Second
			r.Item = play.Item{Length: min(cmp.Or(r.Length, time.Minute), longest), Curated: true, Unasked: true}
			return []play.Request{r}
		}
	}
	return nil
}

// ownPatterns now and then returns a few patterns from the owner's folder. The rehearsal will tell which are lively.
func (c chooser) ownPatterns() (choices []play.Request) {
	noLenia := aquariumProblem(c.Settings) != nil
	own := slices.DeleteFunc(slices.Clone(c.Library.Entries()), func(e *library.Entry) bool {
		return e.Ready() != nil || !e.InRound(c.Room) || !c.rested(e.Name) || c.out.patterns[e] || noLenia && e.Rule != nil && e.Rule.Family().Smooth()
	})
	if !c.chance(min(len(own)*ownPercent, mostOwnPercent)) {
		return nil
	}
	const tries = 3
	for _, i := range c.Random.Perm(len(own))[:min(len(own), tries)] {
		r := c.request(play.Pattern, ownTaste)
		if r.Pattern, r.Unlike = own[i], c.Variety.looks; c.Settings.Life.Camera == settings.CameraFollow {
			r.Look.World = &settings.WorldSize{Auto: true} // it was most likely made for an endless plane
		}
		choices = append(choices, r)
	}
	return choices
}
