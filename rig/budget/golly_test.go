//go:build rig

package budget

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/testenv/reference"
	"lifepanel/patterns"
)

// BenchmarkBesideGolly runs "lifepanel sim" and bgolly in turn on the same wrapped
// soups, and fails if they end with different cells. Each is timed as a whole
// process, by the processor time of its best round.
func BenchmarkBesideGolly(b *testing.B) {
	bgolly, lifepanel := reference.Tool(b, "bgolly", "golly"), buildLifepanel(b)
	for _, c := range []struct {
		name, rule        string
		side, generations int
	}{
		{"life/64x64", "B3/S23", 64, 100_000},
		{"34-life/64x64", "B34/S34", 64, 100_000},
		{"life/640x640", "B3/S23", 640, 5000},
	} {
		b.Run(c.name, func(b *testing.B) {
			dir, generations := b.TempDir(), strconv.Itoa(c.generations)
			soup, ours, theirs := filepath.Join(dir, "soup.rle"), filepath.Join(dir, "ours.rle"), filepath.Join(dir, "theirs.rle")
			writeSoup(b, soup, c.rule, c.side)
			ourBest, theirBest := time.Duration(math.MaxInt64), time.Duration(math.MaxInt64)
			for b.Loop() {
				theirBest = min(theirBest, processorTime(b, bgolly, "-q", "-q", "-m", generations, "-o", theirs, soup))
				ourBest = min(ourBest, processorTime(b, lifepanel, "sim", "--size", fmt.Sprintf("%dx%[1]d", c.side), "--edges", "wrap",
					"--pattern", soup, "--generations", generations, "--output", ours))
				if got := liveCells(b, ours); got.Population() == 0 || !got.Equal(liveCells(b, theirs)) {
					b.Fatal("the results differ, or are empty")
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(ourBest)/float64(c.generations), "ns/gen")
			b.ReportMetric(float64(theirBest)/float64(c.generations), "bgolly-ns/gen")
			b.ReportMetric(float64(theirBest)/float64(ourBest), "times-as-fast")
		})
	}
}

// writeSoup writes a soup with a header as large as the board, which fixes its place in Golly.
func writeSoup(b *testing.B, path, rule string, side int) {
	b.Helper()
	board, err := engine.New(engine.Config{Width: side, Height: side, Rule: engine.Life()})
	if err != nil {
		b.Fatal(err)
	}
	board.Soup(1, 35)
	text := fmt.Appendf(nil, "x = %d, y = %[1]d, rule = %s:T%[1]d,%[1]d\n", side, rule)
	for y := range side {
		for x := range side {
			text = append(text, "bo"[board.At(x, y)])
		}
		text = append(text, "$\n"...)
	}
	if err := os.WriteFile(path, append(text, '!'), 0o600); err != nil {
		b.Fatal(err)
	}
}

func liveCells(b *testing.B, path string) *engine.Grid {
	b.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		b.Fatal(err)
	}
	p, err := patterns.Read(bytes.NewReader(text), path)
	if err != nil {
		b.Fatal(err)
	}
	return p.Cells.Crop(p.Cells.LiveBounds())
}

func processorTime(b *testing.B, program string, args ...string) time.Duration {
	b.Helper()
	cmd := exec.CommandContext(b.Context(), program, args...)
	if output, err := cmd.CombinedOutput(); err != nil {
		b.Fatalf("%v: %v\n%s", cmd, err, output)
	}
	return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
}
