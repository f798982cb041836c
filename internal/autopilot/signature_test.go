package autopilot

import (
	"fmt"
	"slices"
	"testing"

	"lifepanel/engine"
	"lifepanel/internal/testenv/reference"
)

func outlookOf(b *engine.Board) *Outlook {
	p := NewPilot(1, 0)
	p.Foresee(b)
	finish(p)
	return p.Outlook()
}

func TestSignatureIsSharedByRunsThatMerge(t *testing.T) {
	start := best(t, lifeGoal([2]int{8, 8}), 1, 200)
	want := outlookOf(start)
	for left, same := range map[int64]bool{want.Fate.Since - 5: true, endingLength: true, endingLength - 1: false} {
		later := start.Clone()
		later.Advance(want.Fate.Since - left)
		cells := later.Grid().Turned().Mirrored().Turned().Turned()
		later.Clear()
		for i := range 64 {
			later.Set((i+3)%8, (i/8+5)%8, cells.At(i%8, i/8))
		}
		if got := outlookOf(later).Signature; want.Signature == 0 || same && got != want.Signature || !same && got != 0 {
			t.Errorf("with %d generations left, the signature is %x; the whole run's is %x", left, got, want.Signature)
		}
	}
}

// endingOf is the slow way to tell endings apart: the cells some generations
// before a run settles, in whichever position and orientation spells the least.
func endingOf(start *engine.Board, since int64) string {
	b := start.Clone()
	b.Advance(since - endingLength)
	var least []engine.State
	for i, g := 0, b.Grid(); i < 8; i, g = i+1, g.Turned() {
		if i == 4 {
			g = g.Mirrored()
		}
		width, height := g.Width(), g.Height()
		for shift := range width * height {
			cells := make([]engine.State, width*height)
			for at := range cells {
				cells[at] = g.At((at+shift)%width, (at/width+shift/width)%height)
			}
			if width == b.Width() && (least == nil || slices.Compare(cells, least) < 0) {
				least = cells
			}
		}
	}
	return string(least)
}

// watchSoups plays soups as the daemon does, and returns how many endings they had and their median life.
func watchSoups(size [2]int, soups, tries int, remember bool) (endings int, life int64) {
	p, seen, lives := NewPilot(1, tries), map[string]bool{}, make([]int64, soups)
	for i := range soups {
		goal := lifeGoal(size)
		goal.Symmetric = i%4 == 3
		if !remember {
			p.recent = recentEndings{}
		}
		p.Seek(goal, 10)
		finish(p)
		soup := p.Take(goal)
		p.Foresee(soup)
		finish(p)
		lives[i] = p.Outlook().Fate.Since
		seen[endingOf(soup, lives[i])] = true
	}
	slices.Sort(lives)
	return len(seen), lives[soups/2]
}

func TestPilotPassesOverRecentEndings(t *testing.T) {
	soups, tries := reference.Scale(8, 24, 24), reference.Scale(300, 2000, 2000)
	if endings, _ := watchSoups([2]int{8, 8}, soups, tries, true); endings != soups {
		t.Errorf("%d soups have only %d endings", soups, endings)
	}
	if endings, _ := watchSoups([2]int{8, 8}, soups, tries, false); endings == soups && !testing.Short() {
		t.Error("the endings all differ without a memory too, so this proves nothing")
	}
}

func TestAStartWithoutChanceIsPlayedAgain(t *testing.T) {
	goal, p := lifeGoal([2]int{16, 16}), NewPilot(1, 10)
	goal.Config.Rule, _ = engine.ParseRule("rule-30")
	goal.Start = engine.Start{Shape: engine.OneCell}
	for range 2 {
		p.Seek(goal, 10)
		finish(p)
		soup := p.Take(goal)
		if soup == nil {
			t.Fatal("no start")
		}
		p.Foresee(soup)
		if finish(p); p.Outlook().Signature == 0 {
			t.Fatal("the run has no signature, so this proves nothing")
		}
	}
}

// BenchmarkVariety reports the endings among 100 soups in a row, with and without a memory of them.
func BenchmarkVariety(b *testing.B) {
	for _, remember := range []bool{false, true} {
		b.Run(fmt.Sprintf("remember=%v", remember), func(b *testing.B) {
			for b.Loop() {
				endings, life := watchSoups([2]int{8, 8}, 100, 60_000, remember)
				b.ReportMetric(float64(endings), "endings")
				b.ReportMetric(float64(life), "generations")
			}
		})
	}
}
