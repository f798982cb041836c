package engine

import (
	"math/rand/v2"
	"runtime"
	"testing"
)

func TestEveryFamilyHasACost(t *testing.T) {
	eachFamily(t, func(t *testing.T, r *rand.Rand, family Family) {
		if cost := mustBoard(t, Config{Width: 10, Height: 10, Rule: randomRule(r, family)}).StepCost(); cost < 100 {
			t.Errorf("100 cells cost %d", cost)
		}
	})
}

func TestCostGrowsWithTheRange(t *testing.T) {
	var last int64
	for _, rule := range []string{"life", "bosco", "waffle", "R50,C0,M1,S1..2,B1..2,NM", "R50,C0,M1,S1..2,B1..2,NC", "R500,C0,M1,S1..2,B1..2,NC"} {
		cost := mustBoard(t, Config{Width: 64, Height: 64, Rule: mustRule(t, rule)}).StepCost()
		if cost <= last {
			t.Errorf("%s costs %d, after %d", rule, cost, last)
		}
		last = cost
	}
}

func TestACopyIsSmallAtAnyRange(t *testing.T) {
	b := mustBoard(t, Config{Width: 8, Height: 8, Rule: mustRule(t, "R500,C0,M1,S1..2,B1..2,NM")})
	b.Step()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	clone := b.Clone()
	runtime.ReadMemStats(&after)
	if took := after.TotalAlloc - before.TotalAlloc; took > 1<<20 || !clone.Equal(b) {
		t.Errorf("a copy of 64 cells took %d bytes", took)
	}
}
