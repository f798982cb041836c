package engine

import (
	"fmt"
	"testing"
)

func soupBoard(tb testing.TB, rule string, width, height int, edges Edges) *Board {
	tb.Helper()
	b := mustBoard(tb, Config{Width: width, Height: height, Rule: mustRule(tb, rule), Edges: edges})
	b.Soup(1, 35)
	return b
}

// benchmarkSteps returns to the first generation now and then, because the work
// of some families depends on how busy the board is.
func benchmarkSteps(b *testing.B, board *Board) {
	start := board.Clone()
	b.ReportAllocs()
	for b.Loop() {
		if board.Generation() == 256 {
			board.CopyFrom(start)
		}
		board.Step()
	}
	b.ReportMetric(1000*float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(board.Width()*board.Height()), "ps/cell")
}

func BenchmarkLife(b *testing.B) {
	for _, size := range [][2]int{{8, 8}, {32, 8}, {16, 16}, {32, 32}, {64, 32}, {64, 64}, {128, 128}, {320, 320}, {600, 600}, {640, 640}, {4096, 4096}} {
		b.Run(fmt.Sprintf("%dx%d", size[0], size[1]), func(b *testing.B) {
			benchmarkSteps(b, soupBoard(b, "life", size[0], size[1], Wrap))
		})
	}
}

// BenchmarkFamily steps a 64x64 board by each of the engine's paths, and a 256x256 world with open edges.
func BenchmarkFamily(b *testing.B) {
	for _, rule := range []string{"34-life", "hexagonal", "star-wars", "tlife", "rule-110", "two-layer", "virus", "genetic"} {
		b.Run(rule, func(b *testing.B) { benchmarkSteps(b, soupBoard(b, rule, 64, 64, Wrap)) })
	}
	b.Run("wireworld", func(b *testing.B) { benchmarkSteps(b, soupBoard(b, "wireworld", 64, 64, Wrap)) })
	b.Run("bosco", func(b *testing.B) {
		start := soupBoard(b, "bosco", 64, 64, Wrap) // its soups soon thin out, so each round takes a first step
		board := start.Clone()
		for b.Loop() {
			board.CopyFrom(start)
			board.Step()
		}
	})
	b.Run("langtons-loops", func(b *testing.B) {
		board := mustBoard(b, Config{Width: 64, Height: 64, Rule: gollyTable(b, "Langtons-Loops")})
		board.Soup(1, 90)
		benchmarkSteps(b, board)
	})
	b.Run("klein-bottle", func(b *testing.B) { benchmarkSteps(b, soupBoard(b, "life", 64, 64, KleinBottle)) })
	b.Run("open", func(b *testing.B) { benchmarkSteps(b, soupBoard(b, "life", 64, 64, Open)) })
	b.Run("open-world", func(b *testing.B) { benchmarkSteps(b, soupBoard(b, "life", 256, 256, Open)) })
	b.Run("aged", func(b *testing.B) {
		board := mustBoard(b, Config{Width: 64, Height: 64, Rule: Life(), MaxAge: 50})
		board.Soup(1, 35)
		benchmarkSteps(b, board)
	})
}

// BenchmarkSoupFate is what a search pays to make a soup and learn how it ends.
func BenchmarkSoupFate(b *testing.B) {
	for _, size := range [][2]int{{8, 8}, {32, 8}, {16, 16}, {32, 32}, {64, 32}, {64, 64}} {
		b.Run(fmt.Sprintf("%dx%d", size[0], size[1]), func(b *testing.B) {
			board := soupBoard(b, "life", size[0], size[1], Wrap)
			seer := NewSeer(board)
			b.ReportAllocs()
			for seed := uint64(0); b.Loop(); seed++ {
				board.Soup(seed, 35)
				seer.Reset(board)
				seer.Look(1 << 30)
			}
		})
	}
}

func BenchmarkReadGrid(b *testing.B) {
	board := soupBoard(b, "life", 64, 64, Wrap)
	grid := board.Grid()
	b.ReportAllocs()
	for b.Loop() {
		board.ReadGrid(grid)
	}
}
