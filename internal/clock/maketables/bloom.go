package main

import (
	"image"
	"math/rand/v2"
	"slices"
	"sync"

	"lifepanel/internal/clock/face"
	"lifepanel/internal/clock/timeline"
)

// How hard the search for a glyph's noise tries.
const (
	seedsTried  = 200_000
	swapRounds  = 5   // for each lifetime
	seedsAtOnce = 500 // offered to a block in a round
)

// blockSeeds is the scraps that become a block, the shortest-lived first.
var blockSeeds = sync.OnceValue(func() []*timeline.Fire {
	seeds, _ := timeline.Seeds(randomFor("seeds"), seedsTried, face.BloomGenerations)
	slices.SortStableFunc(seeds, func(a, b *timeline.Fire) int { return len(a.Frames) - len(b.Frames) })
	return seeds
})

// bloomNoise finds cells that burn down to a glyph of blocks without leaving its
// room. It starts from the glyph, and swaps each block for ever longer fires that
// end as that block. The limit rises slowly, or the first would take all the room.
func bloomNoise(font *face.Font, glyph string, random *rand.Rand) []image.Point {
	history := timeline.New(font.Room(glyph), font.Generations)
	marks, _ := font.Marks(glyph)
	planted := make([]timeline.Planted, len(marks))
	for i, corner := range marks {
		planted[i] = timeline.Standing(corner)
		history.TogglePlanted(planted[i])
	}
	seeds, offered := blockSeeds(), make([]*timeline.Fire, seedsAtOnce)
	first := func(lifetime int) int {
		i, _ := slices.BinarySearchFunc(seeds, lifetime, func(f *timeline.Fire, n int) int { return len(f.Frames) - n })
		return i
	}
	for round := range font.Generations * swapRounds {
		for _, i := range random.Perm(len(planted)) {
			// Of one that has fallen behind, only a little more is asked.
			lifetime := len(planted[i].Frames)
			suitable := seeds[first(lifetime):first(min(round/swapRounds+2, lifetime+8))]
			for j := range offered {
				offered[j] = suitable[random.IntN(len(suitable))]
			}
			planted[i] = history.Replant(planted[i], offered)
		}
	}
	return history.Cells(0)
}
