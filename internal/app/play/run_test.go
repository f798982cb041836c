package play

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"lifepanel/engine"
	"lifepanel/internal/autopilot"
)

func (r *Run) steps(n int) *Run {
	for range n {
		r.step((*engine.Board).Step)
	}
	return r
}

func (r *Run) goTo(t *testing.T, tick int64) (err error) {
	r.TravelTo(tick, func(e error) { err = e })(t.Context())()
	return err
}

func TestTheGraphHasTheLastPopulations(t *testing.T) {
	r, want := NewRun(Opening{Start: soup(t, 16, "seeds")}), []int(nil)
	for range 5 * GraphLength {
		want = append(want, r.Board.Population())
		if got := r.Populations(); !slices.Equal(got, want[max(len(want)-GraphLength-1, 0):]) || len(r.populations) > 2*GraphLength {
			t.Fatalf("at generation %d the graph is %v", r.tick, got)
		}
		r.steps(1)
	}
	r.Edit(func(*engine.Board) {})
	expect(t, "points after an edit", len(r.Populations()), 1)
}

func TestGotoCountsFromTheEditThatIsOnShow(t *testing.T) {
	r := NewRun(Opening{Name: "soup", Start: soup(t, 16, "life")}).steps(10)
	r.Edit((*engine.Board).Clear)
	r.steps(20)
	expect(t, "the tick of generation 5", r.TickOf(5), 15)
	expect(t, "the first generation", r.FirstGeneration(), 0)
	for _, generation := range []int64{4, 8, 12} { // the last lies beyond the edit
		tick := generation
		if generation > 4 {
			tick = r.TickOf(generation)
		}
		want := soup(t, 16, "life")
		if want.Advance(generation); r.goTo(t, tick) != nil || !r.Board.Equal(want) || r.Name != "soup" {
			t.Errorf("generation %d is %s, with %d cells", generation, r.Name, r.Board.Population())
		}
		expect(t, "the edit is still ahead", len(r.past) == 2, generation < 10)
	}
}

func TestAChangeInThePastMakesANewFuture(t *testing.T) {
	r := NewRun(Opening{Start: soup(t, 16, "seeds")}).steps(200)
	outlook := new(autopilot.Outlook)
	r.Outlook = outlook
	expect(t, "going back", r.goTo(t, 50), nil)
	expect(t, "the outlook", r.Outlook, outlook)
	r.Edit((*engine.Board).Clear)
	r.Outlook = outlook
	expect(t, "going on", r.goTo(t, 150), nil)
	expect(t, "the cells", r.Board.Population(), 0)
	expect(t, "going back over the edit", r.goTo(t, 49), nil)
	expect(t, "the outlook of other cells", r.Outlook, nil)
}

func TestAJumpLeavesACheckpointJustBehindIt(t *testing.T) {
	r, want := NewRun(Opening{Start: soup(t, 16, "seeds")}), soup(t, 16, "seeds")
	want.Advance(999)
	if r.goTo(t, 1000) != nil || r.goTo(t, 999) != nil || !r.Board.Equal(want) {
		t.Error("generation 999 is wrong")
	}
	expect(t, "the checkpoint", r.past[r.past.at(999)].tick, 1000-markEvery/2)
}

func TestAResumedRunSaysHowFarBackItCanGo(t *testing.T) {
	start, board := soup(t, 16, "seeds"), soup(t, 16, "seeds")
	board.SetGeneration(9_000_000)
	r := Resume(Opening{Start: start}, board.Clone(), false).steps(5)
	expect(t, "the first generation", r.FirstGeneration(), 0)
	if err := r.goTo(t, 8_000_000); !strings.Contains(fmt.Sprint(err), "begins at generation 9000000,") {
		t.Errorf("far back: %v", err)
	}
	r = Resume(Opening{Start: start}, board, true).steps(5)
	expect(t, "the first generation after a change of rule", r.FirstGeneration(), 9_000_000)
	expect(t, "going back to it", r.goTo(t, 0), nil)
	if err := r.goTo(t, 0); !strings.Contains(fmt.Sprint(err), "begins here, at generation 9000000,") {
		t.Errorf("further back: %v", err)
	}
}

func TestACopyKeepsItsChangesAsFarAsThereIsRoom(t *testing.T) {
	for side, want := range map[int]int64{16: 0, 1024: 2} {
		r := NewRun(Opening{Start: soup(t, side, "life")}).steps(2)
		r.Edit((*engine.Board).Clear)
		c := r.steps(70).Copy()
		r.steps(1)
		expect(t, "the copy's generation", c.Board.Generation(), 70)
		expect(t, "its first tick", c.FirstTick(), want)
		expect(t, "its last mark", c.past[len(c.past)-1].tick, 2)
	}
}

func TestAFullTimelineDropsWhatIsLeastMissed(t *testing.T) {
	board := soup(t, 1024, "life") // of which there is room for three
	// A mark is written as its tick, which is negative for a change.
	for marks, want := range map[[4]int64]string{
		{0, 10, 20, 30}:     "[0 20 30]",
		{0, -10, 20, 30}:    "[10 20 30]",
		{0, 20, 30, 10}:     "[0 10 30]",
		{-10, -20, -30, 0}:  "[0 10 20]",
		{0, -20, -30, -10}:  "[10 20 30]",
		{-10, -20, -30, 20}: "[10 20 30]",
	} {
		var past timeline
		for _, tick := range marks {
			past = past.with(mark{tick: max(tick, -tick), board: board, change: tick < 0})
		}
		var ticks []int64
		for _, m := range past {
			ticks = append(ticks, m.tick)
		}
		expect(t, fmt.Sprint("what is left of ", marks), fmt.Sprint(ticks), want)
	}
}

func TestWeightCountsEveryPlane(t *testing.T) {
	rule, _ := engine.ParseRule("wireworld")
	b, _ := engine.New(engine.Config{Width: 128, Height: 10, Rule: rule})
	expect(t, "four states", Weight(b), 192*10*3/4)
	b, _ = engine.New(engine.Config{Width: 128, Height: 10, Rule: engine.Life(), MaxAge: 7})
	expect(t, "an age limit", Weight(b), 192*10*5/4)
}

func TestAFarEndIsNoEndExceptInLife(t *testing.T) {
	for rule, want := range map[string][2]bool{"life": {false, false}, "seeds": {false, true}} {
		r := NewRun(Opening{Start: soup(t, 8, rule)})
		for i, since := range []int64{19_999, 20_000} {
			r.Outlook = &autopilot.Outlook{Fate: engine.Fate{Kind: engine.Cycle, Since: since}}
			expect(t, fmt.Sprint(rule, " from ", since, " is endless"), r.Endless(), want[i])
		}
	}
}
