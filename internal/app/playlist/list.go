package playlist

import (
	"cmp"
	"fmt"
	"image"
	"iter"
	"maps"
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

// List is the items of a playlist, with each folder and playlist among them opened up.
type List struct {
	// Skipped has an error for each item or file that cannot be played. Wording one can be slow.
	Skipped []error

	source  Source
	parts   []part
	count   int
	shuffle bool
	// within names the playlists that this one is an item of, and itself. Made has those that the outermost has opened up so far.
	within []string
	made   map[string]*List
}

// part is a request, or one for each pattern of a folder or item of another playlist.
type part struct {
	play.Request
	folder []*library.Entry
	inner  *List
}

func (p part) size() int {
	if p.inner != nil {
		return p.inner.count
	}
	return max(len(p.folder), 1)
}

// List takes a time that grows with the number of items times that of folders.
func (s Source) List(name string) *List { return s.list([]string{name}, map[string]*List{}) }

func (s Source) list(within []string, made map[string]*List) *List {
	name := within[len(within)-1]
	l, own := &List{source: s, within: within, made: made}, s.Settings.Playlist(name)
	if name == settings.VarietyPlaylist {
		l.noteUnknownExclusions()
	}
	switch err := Problem(s.Settings, name); {
	case err != nil:
		l.skip(name, err.Error)
	case !Ordered(s.Settings, name):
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
		l.parts, l.count = append(l.parts, p), l.count+p.size()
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
	case item.Scene != "" && !l.source.HasScene(item.Scene):
		l.skip(item.Scene, func() string {
			return "its cells are not on this display; a backup carries them, and a config file does not"
		})
	case item.Scene != "":
		r.Source, r.Scene = play.Kept, item.Scene
		l.add(part{Request: r})
	case item.Playlist != "":
		if !l.addPlaylist(r, item.Playlist) {
			l.skip(item.Playlist, func() string { return "there is no playlist of that name" })
		}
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

// addNamed adds a pattern, or if the name may be of anything, failing that a rule, a folder or a playlist.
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
	} else if !anything || !l.addFolder(r, name) && !l.addPlaylist(r, name) {
		l.skip(name, func() string { return s.Library.Unknown(name).Error() })
	}
}

// addPlaylist adds all the items of another playlist, or one scene of a playlist that chooses as it goes.
func (l *List) addPlaylist(r play.Request, name string) (found bool) {
	if name, found = l.source.Settings.FindPlaylist(name); !found {
		return false
	}
	path := append(slices.Clip(l.within), name)
	if slices.Contains(l.within, name) {
		l.skip(name, func() string {
			return "that makes a loop, " + strings.Join(path, " > ") + "; take it out of one of them"
		})
		return true
	}
	if l.made[name] == nil {
		inner := l.source.list(path, l.made)
		l.made[name], l.Skipped = inner, append(l.Skipped, inner.Skipped...)
	}
	if inner := l.made[name]; !inner.Empty() {
		l.add(part{Request: r, inner: inner})
	}
	return true
}

// groupsIn returns a folder with those inside it, or a family of built-in patterns.
func (s Source) groupsIn(name string) (groups []*library.Group) {
	name = strings.Trim(name, "/")
	for _, g := range s.Library.Groups() {
		if n := len(name); len(g.Name) >= n && strings.EqualFold(g.Name[:n], name) && (len(g.Name) == n || g.Name[n] == '/') {
			groups = append(groups, g)
		}
	}
	return groups
}

func (l *List) addFolder(r play.Request, name string) (found bool) {
	groups := l.source.groupsIn(name)
	for _, g := range groups {
		if l.count+len(l.Skipped) >= longest {
			break
		}
		if playable := slices.DeleteFunc(slices.Clone(g.Entries), l.skipIfTooLarge); len(playable) > 0 {
			l.add(part{Request: r, folder: playable})
		}
	}
	return groups != nil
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
		var ordered int // the round that it is for
		for i := range l.count {
			at := place + i*step
			index := (at%l.count + l.count) % l.count
			round, after := (at-index)/l.count, index+1
			if l.shuffled() {
				if order == nil || ordered != round {
					order, ordered = l.order(round), round
				}
				index = order[index]
			}
			if l.varies() {
				after = at + 1
			}
			r := l.request(index, round)
			if r.After = after; !yield(r) {
				return
			}
		}
	}
}

func (l *List) shuffled() bool { return l.shuffle && l.count > 2 }

// varies reports whether the order differs from round to round.
func (l *List) varies() bool {
	return l.shuffled() || slices.ContainsFunc(slices.Collect(maps.Values(l.made)), (*List).shuffled)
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

func (l *List) request(index, round int) (r play.Request) {
	for _, p := range l.parts {
		if index >= p.size() {
			index -= p.size()
			continue
		}
		if r = p.Request; p.folder != nil {
			r.Pattern = p.folder[index]
		} else if p.inner != nil {
			if p.inner.shuffled() {
				index = p.inner.order(round)[index]
			}
			r = overlaid(p.inner.request(index, round), r)
		}
		break
	}
	return r
}
