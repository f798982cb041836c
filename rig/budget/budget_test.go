//go:build rig

package budget

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"lifepanel/internal/testenv/reference"
)

// budgets allows each benchmark about a tenth more instructions than it takes.
var budgets = []struct {
	pkg, benchmark string
	rounds         int                 // enough to drown the variation in a program's start-up
	most           [len(targets)]int64 // instructions a round, on ARMv6 and arm64
}{
	{"engine", "Life/8x8", 256000, [...]int64{580, 460}},
	{"engine", "Life/32x8", 256000, [...]int64{570, 460}},
	{"engine", "Life/64x32", 51200, [...]int64{3800, 1300}},
	{"engine", "Life/64x64", 25600, [...]int64{6900, 2400}},
	{"engine", "Life/640x640", 256, [...]int64{610_000, 250_000}},
	{"engine", "Family/34-life", 10240, [...]int64{21_000, 5500}},
	{"engine", "Family/star-wars", 5120, [...]int64{34_000, 11_000}},
	{"engine", "Family/tlife", 2560, [...]int64{53_000, 49_000}},
	{"engine", "Family/two-layer", 2048, [...]int64{99_000, 39_000}},
	{"engine", "Family/virus", 1280, [...]int64{150_000, 57_000}},
	{"engine", "Family/wireworld", 256, [...]int64{395_000, 300_000}},
	{"engine", "Family/langtons-loops", 256, [...]int64{325_000, 230_000}},
	{"engine", "Family/bosco", 1024, [...]int64{109_000, 46_000}},
	{"engine", "Lenia/64x64", 128, [...]int64{1_460_000, 825_000}},
	{"engine", "Family/klein-bottle", 1024, [...]int64{74_000, 43_000}},
	{"engine", "Family/open", 5120, [...]int64{27_000, 20_000}},
	{"internal/autopilot", "Rehearsal/8x8", 4, [...]int64{30_800_000, 19_300_000}},
	// At 10 generations a second, planning for 256x256 may take 1,400,000 a generation.
	{"internal/autopilot/camera", "Plan/256-through-8x8", 240, [...]int64{1_020_000, 640_000}},
	{"internal/autopilot/camera", "Plan/256-through-64x64-auto", 240, [...]int64{800_000, 500_000}},
	{"internal/autopilot/camera", "Plan/256-at-240-a-second", 960, [...]int64{165_000, 80_000}},
	{"internal/autopilot/camera", "Plan/256-glider", 240, [...]int64{990_000, 560_000}},
	{"internal/autopilot/camera", "Plan/1024-through-64x64", 48, [...]int64{4_100_000, 2_100_000}},
	// The clock's first face must begin within a second on a Zero: 300,000,000 at three cycles an instruction.
	{"internal/clock", "FirstFace/32x8", 8, [...]int64{7_000_000, 3_600_000}},
	{"internal/clock", "FirstFace/64x64", 2, [...]int64{39_000_000, 18_200_000}},
	// A second in a 256x256 world may take 30,000,000 more on ARMv6 than one in a world the size of the panel.
	{"internal/app", "Second/panel", 20, [...]int64{4_400_000, 3_400_000}},
	{"internal/app", "Second/256x256", 20, [...]int64{17_500_000, 11_000_000}},
	{"internal/app", "Aquarium/64x32", 60, [...]int64{85_000_000, 50_000_000}},
	{"internal/render", "Frame64", 1536, [...]int64{120_000, 100_000}},
	{"display/hub75", "Refresh/life", 128, [...]int64{500_000, 485_000}},
	// At 60 frames a second, the display output may take 333,000 a frame for Life.
	{"display/hub75", "DPIDraw/life", 256, [...]int64{320_000, 310_000}},
	{"display/hub75", "DPIDraw/life-60", 256, [...]int64{333_000, 345_000}},
	{"internal/render", "World/256", 384, [...]int64{190_000, 148_000}},
	{"internal/render", "World/256-quarter", 384, [...]int64{380_000, 300_000}},
	{"internal/render", "Pan/1024", 768, [...]int64{145_000, 118_000}},
}

type target struct {
	name, emulator, cpu string
	env                 []string
}

var targets = [...]target{
	{"ARMv6", "qemu-arm", "arm1176", []string{"GOARCH=arm", "GOARM=6"}},
	{"arm64", "qemu-aarch64", "cortex-a53", []string{"GOARCH=arm64"}},
}

func TestInstructionBudget(t *testing.T) {
	plugin := buildPlugin(t)
	for i, target := range targets {
		t.Run(target.name, func(t *testing.T) {
			t.Parallel()
			c := counter{target, plugin, t.TempDir()}
			for _, b := range budgets {
				t.Run(b.benchmark, func(t *testing.T) {
					got := c.perRound(t, b.pkg, b.benchmark, b.rounds)
					t.Logf("%d instructions, of a budget of %d", got, b.most[i])
					if got > b.most[i] {
						t.Error("over budget")
					} else if got < b.most[i]/2 {
						t.Error("less than half the budget: lower it, or see whether the benchmark still does its work")
					}
				})
			}
		})
	}
}

// BenchmarkScene counts the mean ARMv6 instructions that it takes to make a scene of
// variety. Scenes differ so much that a steady mean is too slow for a budget.
func BenchmarkScene(b *testing.B) {
	c := counter{targets[0], buildPlugin(b), b.TempDir()}
	for _, name := range []string{"8x8-ahead", "8x8-haste", "32x8-ahead", "32x8-haste", "64x64-ahead", "64x64-haste"} {
		b.Run(name, func(b *testing.B) {
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(c.perRound(b, "internal/app", "Scene/"+name, 40))/1e6, "million-instructions")
		})
	}
}

func buildPlugin(t testing.TB) string {
	plugin := filepath.Join(t.TempDir(), "count.so")
	run(t, nil, reference.Tool(t, "gcc", "gcc"), "-O2", "-shared", "-fPIC", "-o", plugin, "testdata/count.c")
	return plugin
}

// counter counts instructions for one target.
type counter struct {
	target
	plugin, dir string
}

// perRound returns the instructions of one round of a benchmark. The difference between two runs leaves out all that is done once.
func (c counter) perRound(t testing.TB, pkg, benchmark string, rounds int) int64 {
	t.Helper()
	binary := c.build(t, pkg)
	return (c.count(t, binary, benchmark, 1+rounds) - c.count(t, binary, benchmark, 1)) / int64(rounds)
}

// build returns the test binary of a package, building it the first time.
func (c counter) build(t testing.TB, pkg string) string {
	t.Helper()
	binary := filepath.Join(c.dir, filepath.Base(pkg)+".test")
	if _, err := os.Stat(binary); err != nil {
		run(t, append([]string{"CGO_ENABLED=0", "GOOS=linux"}, c.env...), "go", "test", "-c", "-o", binary, "lifepanel/"+pkg)
	}
	return binary
}

// count returns the instructions of a whole process that runs a benchmark for some rounds.
func (c counter) count(t testing.TB, binary, benchmark string, rounds int) int64 {
	t.Helper()
	// Collection and preemption follow the host's clock, so they would blur the count.
	env := []string{"GOGC=off", "GOMAXPROCS=1", "GODEBUG=asyncpreemptoff=1"}
	output := run(t, env, reference.Tool(t, c.emulator, "qemu-user"), "-cpu", c.cpu, "-plugin", c.plugin, binary,
		"-test.run", "^$", "-test.bench", "^Benchmark"+strings.ReplaceAll(benchmark, "/", "$/^")+"$", "-test.benchtime", fmt.Sprintf("%dx", rounds))
	total := regexp.MustCompile(`instructions: (\d+)`).FindStringSubmatch(output)
	if total == nil || strings.Count(output, " ns/op") != 1 {
		t.Fatalf("want one benchmark and its count, got:\n%s", output)
	}
	n, err := strconv.ParseInt(total[1], 10, 64)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func run(t testing.TB, env []string, program string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Env = append(os.Environ(), env...)
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, output)
	}
	return string(output)
}
