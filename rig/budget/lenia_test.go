//go:build rig

package budget

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"lifepanel/internal/testenv/reference"
)

// BenchmarkBesideNumpy steps Lenia in the engine and in numpy by turns. Each round
// takes the median of 600 steps, and the best round counts.
func BenchmarkBesideNumpy(b *testing.B) {
	python, board := reference.Tool(b, "python3", "python3-numpy"), newBoard(b, "lenia", 64)
	board.Soup(1, 35)
	ours, theirs, steps := math.Inf(1), math.Inf(1), make([]time.Duration, 600)
	for b.Loop() {
		median, err := strconv.ParseFloat(strings.TrimSpace(run(b, nil, python, "testdata/lenia.py")), 64)
		if err != nil {
			b.Fatal(err)
		}
		for i := range steps {
			began := time.Now()
			board.Step()
			steps[i] = time.Since(began)
		}
		slices.Sort(steps)
		ours, theirs = min(ours, float64(steps[len(steps)/2])), min(theirs, median)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ours, "ns/gen")
	b.ReportMetric(theirs, "numpy-ns/gen")
}
