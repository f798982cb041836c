// Package playlist chooses what plays next. It makes no boards, and time and chance are passed in.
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
	"lifepanel/internal/library"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
)

// Stop is one thing to play: the clock, a pattern, or else soups.
type Stop struct {
	Clock   bool
	Pattern *library.Entry
	Fleet   bool        // the pattern is a small ship, and fills the panel with its like
	Rule    engine.Rule // of the soups, or in place of the pattern's own
	Look    settings.Look
	Length  time.Duration // 0 leaves it to the run
	Title   screen.Text
	// Unasked stops were chosen for the owner. They play only while they are lively, and their titles only when text is due.
	Unasked bool
	// After is the place in its list of the stop that follows.
	After int
}

// Source is what lists are made from.
type Source struct {
	Settings *settings.Settings
	Library  *library.Library
	Room     image.Point // of the patterns that the whole tour takes in
	// CheckSize says why a pattern cannot be played, if it is too large.
	CheckSize func(name string, needs image.Point) error
}

// List is a playlist with a fixed set of stops.
type List struct {
	// Skipped has an error for each item that names nothing playable. Wording one can be slow.
	Skipped []error

	source  Source
	parts   []part
	count   int
	shuffle bool
}

// part is a stop, or one for each pattern of a folder.
type part struct {
	Stop
	folder []*library.Entry
}

// mostStops bounds a list that names large folders many times.
const mostStops = 2 * library.MaxFiles

// List returns any playlist but variety. Its time grows with the number of items times that of folders.
func (s Source) List(name string) *List {
	l := &List{source: s}
	switch name {
	case settings.ClockPlaylist:
		l.add(part{Stop: Stop{Clock: true}})
	case settings.ExperimentsPlaylist:
		l.addExperiments()
	case settings.TourPlaylist:
		l.addTour()
	default:
		own := s.Settings.Playlist(name)
		l.shuffle = own.Shuffle
		for _, item := range own.Items {
			l.addItem(item)
		}
	}
	return l
}

func (l *List) add(p part) {
	if l.count < mostStops {
		l.parts, l.count = append(l.parts, p), l.count+max(len(p.folder), 1)
	}
}

// clockLength is how long the clock stands between runs, unless its item says.
const clockLength = time.Minute

func (l *List) addItem(item settings.Item) {
	set, stop := l.source.Settings, Stop{Look: item.Look, Length: item.Length}
	if item.Rule != "" {
		stop.Rule, _ = set.ParseRule(item.Rule) // the settings have checked it
	}
	switch name := cmp.Or(item.Name, item.Pattern); {
	case item.IsClock():
		stop.Clock, stop.Length = true, cmp.Or(stop.Length, clockLength)
	case item.Folder != "":
		if !l.addFolder(stop, item.Folder) {
			l.skip(item.Folder, func() string { return "the patterns folder has no folder of that name with patterns in it" })
		}
		return
	case name == "" || settings.IsRandom(name):
		stop.Rule = cmp.Or(stop.Rule, set.Life.Rule)
	default:
		l.addNamed(stop, name, item.Name != "")
		return
	}
	l.add(part{Stop: stop})
}

// addNamed adds a pattern, or if the name may be of anything, failing that a rule or a folder.
func (l *List) addNamed(stop Stop, name string, anything bool) {
	s := l.source
	if stop.Pattern = s.Library.Lookup(name); stop.Pattern != nil {
		if err := s.CheckSize(stop.Pattern.Name, stop.Pattern.Needs); err != nil {
			l.skip(name, err.Error)
		} else {
			l.add(part{Stop: stop})
		}
		return
	}
	if rule, err := s.Settings.ParseRule(name); anything && err == nil {
		stop.Rule = rule
		l.add(part{Stop: stop})
	} else if !anything || !l.addFolder(stop, name) {
		l.skip(name, func() string { return s.Library.Unknown(name).Error() })
	}
}

// addFolder adds a folder with those inside it, or a family of built-in patterns.
func (l *List) addFolder(stop Stop, name string) (found bool) {
	name = strings.Trim(name, "/")
	for _, g := range l.source.Library.Groups() {
		if n := len(name); len(g.Name) >= n && strings.EqualFold(g.Name[:n], name) && (len(g.Name) == n || g.Name[n] == '/') {
			l.add(part{stop, g.Entries})
			found = true
		}
	}
	return found
}

type skipError struct {
	name string
	why  func() string
}

func (e skipError) Error() string { return fmt.Sprintf("skips %q: %s", e.name, e.why()) }

func (l *List) skip(name string, why func() string) {
	l.Skipped = append(l.Skipped, skipError{name, sync.OnceValue(why)})
}

// addTour adds the stops that life.tour lists, or else all that fits, with the rules spread evenly among the patterns.
func (l *List) addTour() {
	s := l.source
	for _, name := range s.Settings.Life.TourStops {
		l.addNamed(Stop{}, name, true)
	}
	if l.count > 0 {
		return
	}
	fitting := slices.DeleteFunc(slices.Clone(s.Library.Entries()), func(e *library.Entry) bool { return !e.Fits(s.Room) })
	presets := slices.DeleteFunc(engine.Presets(), func(p engine.Preset) bool { return !fits(p, s.Room) })
	for i, preset := range presets {
		if before := fitting[i*len(fitting)/len(presets) : (i+1)*len(fitting)/len(presets)]; len(before) > 0 {
			l.add(part{folder: before})
		}
		l.add(part{Stop: Stop{Rule: preset.Rule}})
	}
}

func fits(p engine.Preset, size image.Point) bool { return p.Fits(size.X, size.Y) }

// From yields each stop once, from a place on, going by steps of 1 or -1. Places go round, below 0 too. A shuffled
// list has another order in each round, which the seed decides.
func (l *List) From(place, step int, seed uint64) iter.Seq[Stop] {
	return func(yield func(Stop) bool) {
		var order []int
		var round int
		for i := range l.count {
			at := place + i*step
			index := (at%l.count + l.count) % l.count
			after := index + 1
			if l.shuffle && l.count > 2 {
				if now := (at - index) / l.count; order == nil || now != round {
					order, round = l.order(now, seed), now
				}
				index, after = order[index], at+1
			}
			stop := l.stop(index)
			if stop.After = after; !yield(stop) {
				return
			}
		}
	}
}

// order returns that of one round, which does not begin with the stop that ended the round before.
func (l *List) order(round int, seed uint64) []int {
	shuffled := func(round int) []int { return rand.New(rand.NewPCG(seed, uint64(round))).Perm(l.count) }
	order := shuffled(round)
	if order[0] == shuffled(round - 1)[l.count-1] {
		order[0], order[1] = order[1], order[0]
	}
	return order
}

func (l *List) stop(index int) (stop Stop) {
	for _, p := range l.parts {
		if size := max(len(p.folder), 1); index >= size {
			index -= size
			continue
		}
		if stop = p.Stop; p.folder != nil {
			stop.Pattern = p.folder[index]
		}
		break
	}
	return stop.titled(l.source.Settings)
}

// titled gives a stop the name of its pattern or rule, unless it has a title.
func (s Stop) titled(set *settings.Settings) Stop {
	switch e := s.Pattern; {
	case s.Title != screen.Text{} || s.Clock:
	case s.Fleet:
		s.Title = screen.Text{Label: "A fleet", Value: e.Title}
	case e != nil:
		s.Title = screen.Text{Label: e.Family.String(), Value: cmp.Or(e.Title, e.Name)}
	default:
		s.Title = screen.Text{Label: "Rule", Value: set.RuleTitle(s.Rule)}
	}
	return s
}
