package camera

import (
	"image"
	"testing"

	"lifepanel/engine"
	"lifepanel/internal/render/viewport"
)

// firstLeg returns the forecast of a board's first leg.
func firstLeg(b *engine.Board, o Options) *forecast {
	p := new(planner)
	p.begin(newSetup(b.Config(), o), b.Clone(), 0, &route{})
	for p.phase != searching {
		p.work()
	}
	return &p.forecast
}

func TestEachLivelyPlaceIsFoundOnceAndBeforeAnyAsh(t *testing.T) {
	b := emptyWorld(t, 1024, 1024, engine.Life(), engine.Wall)
	places := []struct {
		name  string
		cells image.Rectangle
	}{
		{"pulsar", image.Rect(708, 1008, 721, 1021)},
		{"pentadecathlon", image.Rect(105, 333, 115, 336)},
		{"beehive", image.Rect(710, 340, 714, 343)},
	}
	for _, place := range places {
		cells := placed(t, place.name, 32, engine.Wall).Grid()
		cells = cells.Crop(cells.LiveBounds())
		for y := range cells.Height() {
			for x, state := range cells.Row(y) {
				b.Set(place.cells.Min.X+x, place.cells.Min.Y+y, state)
			}
		}
	}
	f := firstLeg(b, Options{Panel: square, Speed: 10})
	sights := f.sights()
	if len(f.spots) != len(places) || len(sights) != 1+len(places) {
		t.Fatalf("the places are %v, and the shots %v", f.spots, sights)
	}
	for i, place := range places {
		if corner := sights[1+i].Corner; !middle(place.cells).In(image.Rectangle{corner, corner.Add(square)}) {
			t.Errorf("shot %d is from %v, and misses the %s", i, corner, place.name)
		}
	}
}

func TestOnlyWhatFillsTheWorldBothWaysIsASoupAndIsNeverMerged(t *testing.T) {
	o := Options{Panel: square, Zooms: Auto(), Speed: 10}
	for size, want := range map[image.Point]bool{{64, 64}: true, {64, 16}: false, {16, 64}: false} {
		b := emptyWorld(t, 64, 64, engine.Life(), engine.Wall)
		b.Load(soup(t, 64, 1).Grid().Crop(image.Rectangle{Max: size}), 0, 0)
		f := firstLeg(b, o)
		if worth := f.worth(Shot{Zoom: viewport.Quarter}, image.Point{}); f.soup != want || (worth < 0.5) != want {
			t.Errorf("cells in %v: soup %v, worth %v when merged", size, f.soup, worth)
		}
	}
}

func TestAShipIsShownWithTheWindowAheadOfIt(t *testing.T) {
	for flight, want := range map[image.Point]image.Point{{12, 0}: {49, 48}, {0, -12}: {36, 47}, {6, 6}: {37, 49}} {
		f := firstLeg(emptyWorld(t, 100, 100, engine.Life(), engine.Wall), Options{Panel: strip, Speed: 10})
		f.flies, f.flight, f.samples[0].gone, f.samples[0].box = true, flight, 0, image.Rect(50, 50, 54, 54)
		if got := f.sights(); len(got) != 2 || got[1].Corner != want {
			t.Errorf("flying by %v it is shown from %v, want %v", flight, got, want)
		}
	}
}

func TestKeepingPaceWithAShipOnEitherAxisCosts(t *testing.T) {
	f := forecast{flies: true, flight: image.Pt(6, 6)}
	for move, want := range map[image.Point]float32{{6, 0}: lockedCost, {0, 6}: lockedCost, {3, 3}: 0} {
		if got := f.locking(move, viewport.One); got != want {
			t.Errorf("a move of %v costs %v, want %v", move, got, want)
		}
	}
}

func TestOfTwoZoomsAsNearToOneTheCloserIsUsual(t *testing.T) {
	o := Options{Panel: square, Zooms: []viewport.Zoom{viewport.Half, viewport.Two}}
	for range 2 {
		if shot := Centered(soup(t, 64, 1), o); shot.Zoom != viewport.Two {
			t.Errorf("of %v it takes %v", o.Zooms, shot.Zoom)
		}
		o.Zooms[0], o.Zooms[1] = o.Zooms[1], o.Zooms[0]
	}
}
