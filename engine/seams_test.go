package engine

import (
	"fmt"
	"image"
	"testing"

	"lifepanel/internal/testenv/reference"
)

func TestTopologiesAgreeWithGolly(t *testing.T) {
	r := seeded()
	for _, rule := range []Rule{mustRule(t, "B2-a/S12"), mustRule(t, "star-wars"), gollyTable(t, "Tempesti"), Life()}[:reference.Scale(1, 2, 4)] {
		for suffix, c := range map[string]Config{
			":T34+5,20":  {Width: 34, Edges: ShiftedTorus, Shift: image.Pt(5, 0)},
			":T70,20-23": {Width: 70, Edges: ShiftedTorus, Shift: image.Pt(0, -23)},
			":K33*,20":   {Width: 33, Edges: KleinBottle},
			":K32*+3,20": {Width: 32, Edges: KleinBottle, Shift: image.Pt(3, 0)},
			":K64,20*":   {Width: 64, Edges: KleinBottleSides},
			":K31,20*+1": {Width: 31, Edges: KleinBottleSides, Shift: image.Pt(0, 1)},
			":C30,20":    {Width: 30, Edges: CrossSurface},
			":S20":       {Width: 20, Edges: Sphere},
		} {
			c.Height, c.Rule = 20, rule
			b := mustBoard(t, c)
			b.Soup(r.Uint64(), 35)
			runsAsInGolly(t, b, suffix, 8, gollyRules)
		}
	}
}

func TestTubesAgreeWithGollyUntilTheEndsAreReached(t *testing.T) {
	for suffix, c := range map[string]Config{":T0,20": {Width: 60, Height: 20, Edges: Tube}, ":T20,0": {Width: 20, Height: 60, Edges: UprightTube}} {
		c.Rule = Life()
		b := mustBoard(t, c)
		b.Begin(Start{Patch, 20, 35}, 1, 0)
		runsAsInGolly(t, b, suffix, 20, "")
	}
}

func TestAShipAstrideTheSeamLeavesATubeWhole(t *testing.T) {
	const heavyweight = "...OO.. .O....O O...... O.....O OOOOOO."
	for y := range 12 {
		b, open := mustBoard(t, Config{Width: 12, Height: 12, Rule: Life(), Edges: Tube}), centred(t, Config{Width: 12, Height: 12, Rule: Life(), Edges: Open}, heavyweight)
		for i, s := range open.Grid().cells {
			b.Set(i%12, (i/12+y)%12, s)
		}
		for range 30 {
			b.Step()
			if open.Step(); b.Population() != open.Population() {
				t.Fatalf("moved down by %d, at generation %d:%s", y, b.Generation(), show(b.Grid()))
			}
		}
		if fate := Foresee(b, 0); fate.Kind != Extinct {
			t.Errorf("moved down by %d, it leaves something behind: %+v", y, fate)
		}
	}
}

func TestAGlidersLapOfEachTopology(t *testing.T) {
	for _, tc := range []struct {
		edges  Edges
		shift  int
		period int64
	}{{ShiftedTorus, 0, 64}, {ShiftedTorus, 8, 128}, {ShiftedTorus, -15, 1024}, {KleinBottle, 0, 128}, {KleinBottleSides, 0, 128}} {
		b := centred(t, Config{Width: 16, Height: 16, Rule: Life(), Edges: tc.edges, Shift: image.Pt(tc.shift, 0)}, glider)
		if got, want := Foresee(b, 10), (Fate{Cycle, 0, tc.period}); got != want {
			t.Errorf("%v: got %+v, want %+v", fmt.Sprint(tc.edges, tc.shift), got, want)
		}
	}
}
