package scene

import (
	"lifepanel/internal/app/state"
	"lifepanel/internal/settings"
)

// BasisOf returns the settings that a run depends on.
func BasisOf(s *settings.Settings) state.Basis {
	life := &s.Life
	b := state.Basis{
		Pattern: life.Pattern, Rule: life.Rule.String(), Edges: life.Edges, MaxAge: life.MaxAge, Density: life.Density,
		Room: state.Room{Width: s.Panel.Width, Height: s.Panel.Height, Zoom: life.Zoom.Level.LEDs()},
	}
	if life.Playlist != settings.NoPlaylist {
		b.Playlist = life.Playlist
	}
	if merged := life.Zoom.Level.Cells(); merged > 1 {
		b.Merge = merged
	}
	if life.World != (settings.WorldSize{}) {
		b.World = life.World.String()
	}
	return b
}

// aspects is a set of the things about a scene that the settings decide.
type aspects uint8

const (
	itsPlaylist aspects = 1 << iota
	itsItems            // those of the playlist on show
	itsPattern
	itsRoom // the size of its board
	itsDensity
	itsRule
	itsEdges
	itsMaxAge

	whatPlays = itsPlaylist | itsItems | itsPattern
	itsLaws   = itsRule | itsEdges | itsMaxAge // which can change under the same cells
)

// askedBy returns the aspects that can be asked for again with the value that they have.
func askedBy(keys []settings.Key) (asked aspects) {
	byKey := map[settings.Key]aspects{settings.PlaylistKey: itsPlaylist, settings.Pattern: itsPattern, settings.Rule: itsRule, settings.Edges: itsEdges}
	for _, key := range keys {
		asked |= byKey[key]
	}
	return asked
}

// taken is the settings that a scene has taken up.
type taken struct {
	state.Basis
	again aspects // asked for since, whatever their values
}

// lacks returns the aspects in which the scene is behind some settings.
func (t taken) lacks(now state.Basis) aspects {
	differs := func(a aspects, differs bool) aspects {
		if differs {
			return a
		}
		return 0
	}
	return t.again | differs(itsPlaylist, t.Playlist != now.Playlist) | differs(itsPattern, t.Pattern != now.Pattern) |
		differs(itsRoom, !sameSize(t.Room, now.Room)) | differs(itsDensity, t.Density != now.Density) |
		differs(itsRule, t.Rule != now.Rule) | differs(itsEdges, t.Edges != now.Edges) | differs(itsMaxAge, t.MaxAge != now.MaxAge)
}

// takeUp notes that some aspects are now as the settings say. The rest that were behind stay so.
func (t *taken) takeUp(now state.Basis, done aspects) { *t = taken{now, t.lacks(now) &^ done} }

// sameSize reports whether two lots of settings give boards of one size.
func sameSize(a, b state.Room) bool {
	return a == b || a.World == b.World && a.World != "" && a.World != settings.WorldSize{Auto: true}.String()
}
