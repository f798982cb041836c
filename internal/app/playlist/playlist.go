// Package playlist says what a playlist plays next. It makes no boards, and time and chance are passed in.
package playlist

import (
	"cmp"
	"image"
	"iter"
	"math/rand/v2"
	"time"

	"lifepanel/internal/app/play"
	"lifepanel/internal/library"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
)

// choosers are the playlists that have no fixed items. Each returns some requests for one scene, best first.
var choosers map[string]func(Source) []play.Request

func init() { // since variety looks among the favourites, by way of this table
	choosers = map[string]func(Source) []play.Request{
		settings.VarietyPlaylist:  varietyChoices,
		settings.AquariumPlaylist: aquariumChoices,
	}
}

// Source is what playlists choose from.
type Source struct {
	Settings *settings.Settings
	Library  *library.Library
	Room     image.Point // of the patterns that the whole tour takes in
	// CheckSize says why a pattern cannot be played, if it is too large.
	CheckSize func(name string, needs image.Point) error
	// HasScene reports whether the cells of a favourite are stored.
	HasScene func(id string) bool
	// ClockProblem says why the clock cannot be played, if so.
	ClockProblem error

	Variety Variety
	Now     time.Time
	Random  *rand.Rand
	Shuffle uint64 // the seed that orders a shuffled list
}

// Ordered reports whether a playlist has an order to go back in.
func Ordered(set *settings.Settings, name string) bool {
	return choosers[name] == nil || len(set.Playlist(name).Items) > 0
}

// Next yields what a playlist could play at a place, and then at each further place, going by steps
// of 1 or -1. The first request that turns out playable should be played.
func (s Source) Next(name string, place, step int) iter.Seq[play.Request] {
	return func(yield func(play.Request) bool) {
		for item := range s.List(name).from(place, step) {
			choices := []play.Request{item}
			if item.Source == play.Next {
				choices = choosers[item.Playlist](s)
			}
			for _, r := range choices {
				r = overlaid(r, item)
				r.Playlist, r.After, r.Caption = name, item.After, cmp.Or(r.Caption, s.caption(r))
				if !yield(r) {
					return
				}
			}
		}
	}
}

// overlaid gives a request the look and the length that the item it came from has set.
func overlaid(r, item play.Request) play.Request {
	own, set := &r.Look, item.Look
	own.Palette, own.Speed = cmp.Or(set.Palette, own.Palette), cmp.Or(set.Speed, own.Speed)
	own.World, own.Zoom = cmp.Or(set.World, own.World), cmp.Or(set.Zoom, own.Zoom)
	r.Length = cmp.Or(item.Length, r.Length)
	return r
}

// caption names a request's pattern or rule.
func (s Source) caption(r play.Request) screen.Text {
	switch e := r.Pattern; {
	case r.Source == play.Fleet:
		return screen.Text{Label: "A fleet", Value: e.Title}
	case e != nil:
		return screen.Text{Label: e.Family.String(), Value: cmp.Or(e.Title, e.Name)}
	case r.Rule != nil:
		return screen.Text{Label: "Rule", Value: s.Settings.RuleTitle(r.Rule)}
	}
	return screen.Text{}
}
