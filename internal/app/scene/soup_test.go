package scene

import (
	"fmt"
	"image"
	"strings"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/app/state"
	"lifepanel/internal/autopilot"
	"lifepanel/internal/render/viewport"
	"lifepanel/internal/settings"
)

func TestHowFarARequestIsRehearsed(t *testing.T) {
	m := &newTheatre(t, glider).Maker
	item := func(length time.Duration, unasked bool) play.Item {
		return play.Item{Playlist: "list", Length: length, Unasked: unasked}
	}
	for want, r := range map[string]play.Request{
		"50 to 62, follows true, repeats false":    {},
		"50 to 62, follows true, repeats true":     {Scene: "kept"},
		"50 to 601, follows true, repeats true":    {Source: play.Pattern, Item: item(0, false)},
		"20 to 41, follows false, repeats true":    {Source: play.Fleet, Item: item(4*second, false)},
		"100 to 6001, follows true, repeats false": {Item: item(time.Hour, true)},
		"40 to 41, follows true, repeats false":    {Item: item(4*second, true)},
	} {
		got := m.rehearsal(&r, viewport.One)
		expect(t, "the rehearsal", fmt.Sprintf("%d to %d, follows %v, repeats %v", got.Least, got.Most, got.Follows, got.Repeats), want)
	}
}

func TestWhichSoupsAreSymmetric(t *testing.T) {
	// share returns the quarters, to the nearest, of some soups that are symmetric.
	share := func(symmetric func() bool) (count int) {
		for range 240 {
			if symmetric() {
				count++
			}
		}
		return (count + 29) / 60
	}
	for symmetry, want := range map[string]int{"never": 0, "sometimes": 1, "always": 4} {
		m := &newTheatre(t, glider+"[autopilot]\nsymmetry = '"+symmetry+"'").Maker
		expect(t, "the owner's with "+symmetry, share(func() bool { m.chooseSymmetry(); return m.goal(engine.Life()).Symmetric }), want)
	}
	for name, c := range map[string]struct {
		side    int
		rule    string
		unasked bool
		look    settings.Look
		want    int
	}{
		"roomy":               {32, "maze", true, settings.Look{}, 1},
		"seen through a zoom": {32, "maze", false, settings.Look{Zoom: &settings.ZoomLevel{}}, 0},
		"small Life":          {8, "life", true, settings.Look{}, 1},
		"small":               {16, "maze", true, settings.Look{}, 0},
		"smallest":            {8, "maze", false, settings.Look{}, 0},
		"smallest in variety": {8, "maze", true, settings.Look{}, 4},
	} {
		h := newTheatre(t, glider)
		h.set.Panel.Width, h.set.Panel.Height = c.side, c.side
		m, rule := h.Maker.detached(0), boardOf(8, c.rule, 0).Rule()
		expect(t, name, share(func() bool {
			_ = m.prepareSoup(t.Context(), &play.Request{Rule: rule, Look: c.look, Item: play.Item{Playlist: "list", Unasked: c.unasked}})
			return m.symmetric
		}), c.want)
	}
}

func TestOnlyVarietyRefusesOrCutsAScene(t *testing.T) {
	asked, unasked := play.Request{}, play.Request{Ready: new(play.Opening), Item: play.Item{Unasked: true}}
	expect(t, "a dull scene that was asked for", accept(&asked, autopilot.Verdict{Span: 5}), nil)
	expect(t, "a dull surprise", accept(&unasked, autopilot.Verdict{Span: 5}), errDull)
	expect(t, "a good one", accept(&unasked, autopilot.Verdict{Span: 70, Good: true}), nil)
	expect(t, "where they are cut", [2]int64{asked.Dull, unasked.Dull}, [2]int64{0, 70})
}

func TestAnItemInALargeWorldOpensOnItsAction(t *testing.T) {
	for camera, want := range map[string]bool{"follow": true, "fixed": false} {
		h := newTheatre(t, "camera = '"+camera+"'\nplaylist = 'one'\n[playlists.one]\nitems = [{ rule = 'life', world = '40x40', for = '3s' }]")
		expect(t, "an opening shot with "+camera, h.Run().Framing.First != nil, want)
	}
}

func TestTheAquariumIgnoresTheOwnersZoomAndKeepsItsLength(t *testing.T) {
	const config = "speed = 5\nplaylist = 'aquarium'\n"
	usual, h := newTheatre(t, config), newTheatre(t, config+"zoom = 4")
	expect(t, "the view", *h.Run().View, *usual.Run().View)
	length, speed := h.current.Length, h.player.Settings().Life.Speed
	expect(t, "the last generation", h.current.Dull, int64(length.Seconds()*speed))
	item, err := h.Keep()
	h.must(err)
	r, err := h.Maker.detached(0).prepare(t.Context(), play.Request{Source: play.Kept, Scene: item.Scene, Item: play.Item{Length: time.Minute}})
	h.must(err)
	expect(t, "as a favourite", fmt.Sprint(r.Source == play.Aquarium, r.Dull), "true 300")
}

func TestWhatAFavouriteKeeps(t *testing.T) {
	h := newTheatre(t, "zoom = 2\nspeed = 3.333\n"+glider)
	h.current.Length, h.current.Dull = time.Minute, 100
	item, err := h.Keep()
	h.must(err)
	expect(t, "its name", strings.HasPrefix(item.Scene, "glider-"), true)
	expect(t, "its length and look", fmt.Sprint(item.Length, item.Look.Speed, item.Look.Zoom), "30s 3.33 2")
	_, err = h.Keep()
	expect(t, "scenes after marking it twice", fmt.Sprint(len(h.Maker.kept), err), "1 <nil>")
	h.Next()
	expect(t, "the pattern, placed again, is marked", h.Marked()(item) && h.Marked()(settings.Item{Name: "glider"}), true)
	h.choose(settings.Pattern, "toad")
	expect(t, "another is", h.Marked()(item) || h.Marked()(settings.Item{Name: "glider"}), false)
	expect(t, "what Never again leaves out", h.Subject(), "toad")

	h.Step(3, func() {})
	h.choose(settings.Rule, "highlife")
	changed := h.Run().Board.Clone()
	h.Step(3, func() {})
	cells, _ := h.stored().Start.Decode()
	expect(t, "after a change of rule it starts there", cells.Equal(changed) && cells.Generation() == 0, true)
	expect(t, "and is the library's", h.Marked()(settings.Item{Name: "toad"}), false)

	h.load("3o!")
	h.Run().Name = "toad"
	expect(t, "what Never again makes of a loaded file", h.Subject(), "")
	item, _ = h.Keep()
	r, err := h.Maker.detached(hastyWork).prepare(t.Context(), play.Request{Source: play.Kept, Scene: item.Scene})
	h.must(err)
	expect(t, "it plays as a pattern, with a caption and a shot", fmt.Sprint(r.Source == play.Pattern, r.Caption.Label, r.Ready.Framing.First != nil), "trueFavouritetrue")
	_, err = h.Maker.detached(hastyWork).prepare(t.Context(), play.Request{Source: play.Kept, Scene: item.Scene, Item: play.Item{Unasked: true}})
	expect(t, "variety finds a blinker", err, errDull)
	h.Clear()
	_, err = h.Keep()
	expect(t, "marking an empty board", fmt.Sprint(err), "the board is empty")
}

func TestScenesThatNoListNamesAreForgottenInTheEnd(t *testing.T) {
	for count, want := range map[int]int{settings.MostItems + mostUndos: settings.MostItems + mostUndos, settings.MostItems + mostUndos + 1: 0} {
		var k kept
		for i := range count {
			k = append(k, state.Scene{ID: fmt.Sprint("scene-", i)})
		}
		expect(t, "stored", len(k.store(settings.Saved{})), 0)
		expect(t, "left for Undo", len(k), want)
	}
}

func TestOnlyANewAndUntouchedLifeSoupSetsARecord(t *testing.T) {
	var rs Records
	enter := func(rule string, cells int, life int64, ending uint64, altered bool) bool {
		r := play.NewRun(play.Opening{Start: boardOf(8, rule, cells)})
		r.Outlook, r.Altered = settles(engine.Still, life, true), altered
		r.Outlook.Signature = autopilot.Signature(ending)
		return rs.enter(r, time.Unix(1e9, 0))
	}
	got := fmt.Sprint(enter("life", 1, 50, 7, false), enter("life", 2, 40, 7, false), enter("life", 3, 60, 7, false), enter("life", 3, 60, 0, false),
		enter("life", 4, 30, 0, false), enter("life", 5, 20, 0, false), enter("life", 6, 99, 8, true), enter("maze", 7, 99, 9, false))
	expect(t, "which are entered", got, "true false true false true true false false")
	expect(t, "the records", fmt.Sprint(len(rs.All()), " ", RecordTitle(rs.Longest[0])), "3 60 generations")
}

func TestTheLimitTakesInTheLargestPanel(t *testing.T) {
	h := newTheatre(t, "world = 'auto'\n"+glider)
	h.set.Panel.Width = 2048
	expect(t, "the room", h.Maker.Room(), image.Pt(2048, 1024))
}

func TestARuleAmongTheFavouritesStandsOnlyForTheSoupThatItPlays(t *testing.T) {
	h := newTheatre(t, "speed = 1\nplaylist = 'favourites'\n[playlists.favourites]\nitems = ['maze']")
	s, maze := h.current, settings.Item{Name: "maze"}
	expect(t, "its own item", h.Marked()(maze), true)
	for name, other := range map[string]settings.Item{
		"rule": {Name: "life"}, "palette": {Name: "maze", Look: settings.Look{Palette: &h.set.Life.Palette}}, "pattern": {Rule: "maze", Pattern: "toad"},
	} {
		expect(t, "one with another "+name, h.Marked()(other), false)
	}
	s.Scene = "kept"
	expect(t, "while a kept soup plays", h.Marked()(maze), false)
	s.Scene, s.Source = "", play.Fleet
	expect(t, "while a fleet plays", h.Marked()(maze), false)
	s.Source, s.Playlist = play.Soup, "other"
	expect(t, "in another playlist", h.Marked()(maze), false)
}

func TestTheFavouritesAreBoundedInNumberAndInBytes(t *testing.T) {
	large := boardOf(1024, "life", 0)
	large.Soup(1, 50)
	stored := state.Encode(large)
	room := keptBytes / stored.Size()
	for _, c := range []struct {
		scene string
		count int
		full  bool
	}{{"large", room - 1, false}, {"large", room, true}, {"gone", settings.MostItems, true}} {
		h := newTheatre(t, glider+"[playlists.favourites]\nitems = ["+strings.Repeat("{ scene = '"+c.scene+"' },", c.count)+"]")
		h.Maker.kept, h.Run().Start = kept{{ID: "large", Start: stored}}, large
		_, err := h.Keep()
		expect(t, fmt.Sprint("full with ", c.count), err != nil, c.full)
	}
}
