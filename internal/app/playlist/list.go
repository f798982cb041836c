package playlist

import (
	"cmp"
	"fmt"
	"image"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/library"
	"lifepanel/internal/settings"
)

const (
	// longest bounds a list that names large folders many times.
	longest = 2 * library.MaxFiles
	// clockLength is how long the clock stands between runs, unless its item says.
	clockLength = time.Minute
)

// List is the items of a playlist, with each folder opened up.
type List struct {
	// Skipped has an error for each item or file that cannot be played. Wording one can be slow.
	Skipped []error

	source  Source
	parts   []part
	count   int
	shuffle bool
}

// part is a request, or one for each pattern of a folder.
type part struct {
	play.Request
	folder []*library.Entry
}

// List takes a time that grows with the number of items times that of folders.
func (s Source) List(name string) *List {
	l, own := &List{source: s}, s.Settings.Playlist(name)
	switch err := Problem(s.Settings, name); {
	case err != nil:
		l.skip(name, err.Error)
	case !Ordered(name):
		l.add(part{Request: play.Request{Source: play.Next, Item: play.Item{Playlist: name}}})
	case name == settings.ClockPlaylist:
		l.addClock(play.Request{})
	case name == settings.ExperimentsPlaylist:
		l.addExperiments()
	}
	l.shuffle = own.Shuffle
	for _, item := range own.Items {
		l.addItem(item)
	}
	if name == settings.TourPlaylist && l.count == 0 {
		l.addAllThatFits()
	}
	return l
}

// Empty reports whether the list has nothing that can be played.
func (l *List) Empty() bool { return l.count == 0 }

func (l *List) add(p part) {
	if p.Pattern != nil || p.folder != nil {
		p.Source = play.Pattern
	}
	if l.count < longest {
		l.parts, l.count = append(l.parts, p), l.count+max(len(p.folder), 1)
	}
}

func (l *List) addItem(item settings.Item) {
	set, r := l.source.Settings, play.Request{Look: item.Look, Item: play.Item{Length: item.Length}}
	if item.Rule != "" {
		r.Rule, _ = set.ParseRule(item.Rule) // the settings have checked it
	}
	switch name := cmp.Or(item.Name, item.Pattern); {
	case item.IsClock():
		r.Length = cmp.Or(r.Length, clockLength)
		l.addClock(r)
	case item.Folder != "":
		if !l.addFolder(r, item.Folder) {
			l.skip(item.Folder, func() string { return "the patterns folder has no folder of that name with patterns in it" })
		}
	case name == "" || settings.IsRandom(name):
		r.Rule = cmp.Or(r.Rule, set.Life.Rule)
		l.add(part{Request: r})
	default:
		l.addNamed(r, name, item.Name != "")
	}
}

func (l *List) addClock(r play.Request) {
	if err := l.source.ClockProblem; err != nil {
		l.skip(settings.ClockPlaylist, err.Error)
		return
	}
	r.Source, r.Rule = play.Clock, nil
	l.add(part{Request: r})
}

// addNamed adds a pattern, or if the name may be of anything, failing that a rule or a folder.
func (l *List) addNamed(r play.Request, name string, anything bool) {
	s := l.source
	if r.Pattern = s.Library.Lookup(name); r.Pattern != nil {
		if !l.skipIfTooLarge(r.Pattern) {
			l.add(part{Request: r})
		}
		return
	}
	if rule, err := s.Settings.ParseRule(name); anything && err == nil {
		r.Rule = rule
		l.add(part{Request: r})
	} else if !anything || !l.addFolder(r, name) {
		l.skip(name, func() string { return s.Library.Unknown(name).Error() })
	}
}

// addFolder adds a folder with those inside it, or a family of built-in patterns.
func (l *List) addFolder(r play.Request, name string) (found bool) {
	name = strings.Trim(name, "/")
	for _, g := range l.source.Library.Groups() {
		if n := len(name); len(g.Name) < n || !strings.EqualFold(g.Name[:n], name) || len(g.Name) > n && g.Name[n] != '/' {
			continue
		}
		if found = true; l.count+len(l.Skipped) >= longest {
			break
		}
		if playable := slices.DeleteFunc(slices.Clone(g.Entries), l.skipIfTooLarge); len(playable) > 0 {
			l.add(part{r, playable})
		}
	}
	return found
}

func (l *List) skipIfTooLarge(e *library.Entry) bool {
	err := l.source.CheckSize(e.Name, e.Needs)
	if err != nil {
		l.skip(e.Name, err.Error)
	}
	return err != nil
}

type skipError struct {
	name string
	why  func() string
}

func (e skipError) Error() string { return fmt.Sprintf("skips %q: %s", e.name, e.why()) }

func (l *List) skip(name string, why func() string) {
	l.Skipped = append(l.Skipped, skipError{name, sync.OnceValue(why)})
}

// addAllThatFits spreads the rules evenly among the patterns.
func (l *List) addAllThatFits() {
	s := l.source
	fitting := slices.DeleteFunc(slices.Clone(s.Library.Entries()), func(e *library.Entry) bool { return !e.InRound(s.Room) })
	presets := slices.DeleteFunc(engine.Presets(), func(p engine.Preset) bool { return !fits(p, s.Room) })
	for i, preset := range presets {
		if before := fitting[i*len(fitting)/len(presets) : (i+1)*len(fitting)/len(presets)]; len(before) > 0 {
			l.add(part{folder: before})
		}
		l.add(part{Request: play.Request{Rule: preset.Rule}})
	}
}

func fits(p engine.Preset, size image.Point) bool { return p.Fits(size.X, size.Y) }

// from yields each request once, from a place on, going by steps of 1 or -1. Places go round,
// below 0 too. A shuffled list has another order in each round.
func (l *List) from(place, step int) iter.Seq[play.Request] {
	return func(yield func(play.Request) bool) {
		var order []int
		var round int
		for i := range l.count {
			at := place + i*step
			index := (at%l.count + l.count) % l.count
			after := index + 1
			if l.shuffle && l.count > 2 {
				if now := (at - index) / l.count; order == nil || now != round {
					order, round = l.order(now), now
				}
				index, after = order[index], at+1
			}
			r := l.request(index)
			if r.After = after; !yield(r) {
				return
			}
		}
	}
}

// order returns that of one round, which does not begin with the item that ended the round before.
func (l *List) order(round int) []int {
	shuffled := func(round int) []int { return rand.New(rand.NewPCG(l.source.Shuffle, uint64(round))).Perm(l.count) }
	order := shuffled(round)
	if order[0] == shuffled(round - 1)[l.count-1] {
		order[0], order[1] = order[1], order[0]
	}
	return order
}

func (l *List) request(index int) (r play.Request) {
	for _, p := range l.parts {
		if size := max(len(p.folder), 1); index >= size {
			index -= size
			continue
		}
		if r = p.Request; p.folder != nil {
			r.Pattern = p.folder[index]
		}
		break
	}
	return r
}
