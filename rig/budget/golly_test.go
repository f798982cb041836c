//go:build rig

package budget

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/testenv/reference"
	"lifepanel/patterns"
)

const gollyRules = "/usr/share/golly/Rules/"

// BenchmarkBesideGolly runs "lifepanel sim" and bgolly in turn on the same wrapped
// soups, and fails if they end with different cells. Each is timed as a whole
// process, by the processor time of its best round.
func BenchmarkBesideGolly(b *testing.B) {
	bgolly, lifepanel := reference.Tool(b, "bgolly", "golly"), buildLifepanel(b)
	for _, c := range []struct {
		name, rule, algorithm string
		side, generations     int
		seed                  uint64
		density               float64
		tile                  int // the side of the soup, which is repeated over the board
	}{
		{"life/64x64", "B3/S23", "QuickLife", 64, 100_000, 1, 35, 64},
		{"34-life/64x64", "B34/S34", "QuickLife", 64, 100_000, 1, 35, 64},
		{"life/640x640", "B3/S23", "QuickLife", 640, 5000, 1, 35, 640},
		{"wireworld/64x64", "WireWorld", "RuleLoader", 64, 10_000, 1, 75, 64},
		{"langtons-loops/64x64", "Langtons-Loops", "RuleLoader", 64, 10_000, 1, 90, 64},
		// Soups under Bosco's rule thin out, but this one becomes an oscillator with half of all cells alive.
		{"bosco/64x64", "R5,C0,M1,S34..58,B34..45,NM", "Larger than Life", 64, 100_000, 1462, 50, 16},
	} {
		b.Run(c.name, func(b *testing.B) {
			dir, generations := b.TempDir(), strconv.Itoa(c.generations)
			soup, ours, theirs := filepath.Join(dir, "soup.rle"), filepath.Join(dir, "ours.rle"), filepath.Join(dir, "theirs.rle")
			board := newBoard(b, c.rule, c.tile)
			board.Soup(c.seed, c.density)
			writeBoard(b, soup, board, c.side)
			ourBest, theirBest := time.Duration(math.MaxInt64), time.Duration(math.MaxInt64)
			for b.Loop() {
				theirBest = min(theirBest, processorTime(b, bgolly, "-a", c.algorithm, "-s", gollyRules, "-q", "-q", "-m", generations, "-o", theirs, soup))
				ourBest = min(ourBest, processorTime(b, lifepanel, "sim", "--size", fmt.Sprintf("%dx%[1]d", c.side), "--edges", "wrap",
					"--rules", gollyRules, "--pattern", soup, "--generations", generations, "--output", ours))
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

// newBoard returns a wrapped board under a rule that is built in, or else one of Golly's tables.
func newBoard(b *testing.B, name string, side int) *engine.Board {
	b.Helper()
	rule, err := engine.ParseRule(name)
	if table, missing := os.ReadFile(gollyRules + name + ".rule"); err != nil && missing == nil {
		rule, err = engine.ParseTable(string(table))
	}
	if err != nil {
		b.Fatal(err)
	}
	board, err := engine.New(engine.Config{Width: side, Height: side, Rule: rule})
	if err != nil {
		b.Fatal(err)
	}
	return board
}

// writeBoard repeats a board over a torus. Its header is as large as that, which fixes the cells' place in Golly.
func writeBoard(b *testing.B, path string, board *engine.Board, side int) {
	b.Helper()
	letters := "bo"
	if board.Rule().States() > 2 {
		letters = ".ABCDEFG"
	}
	text := fmt.Appendf(nil, "x = %d, y = %[1]d, rule = %s:T%[1]d,%[1]d\n", side, board.Rule())
	for y := range side {
		for x := range side {
			text = append(text, letters[board.At(x%board.Width(), y%board.Height())])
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
	text = regexp.MustCompile(`, rule = .*`).ReplaceAll(text, []byte(", rule = //256")) // a rule that has every state, and needs no file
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
