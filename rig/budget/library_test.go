//go:build rig

package budget

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"lifepanel/internal/daemon/control"
	"lifepanel/internal/testenv/reference"
)

// BenchmarkLibrary measures what a patterns folder costs the real binary: the
// processor time up to the first frame and up to a whole index, and the memory.
func BenchmarkLibrary(b *testing.B) {
	lifepanel, wiki := buildLifepanel(b), b.TempDir()
	run(b, nil, "tar", "-xf", reference.Path(b, "life", "collections", "lifewiki.tar.xz"), "-C", wiki)
	articles, _ := filepath.Glob(filepath.Join(wiki, "*", "*"))
	giant := filepath.Join(wiki, "giant.rle")
	if err := os.WriteFile(giant, []byte("o4095$4095bo!"), 0o600); err != nil {
		b.Fatal(err)
	}
	for _, c := range []struct {
		name    string
		sources []string
		files   int
	}{
		{"empty", nil, 0}, {"giants", []string{giant}, 500}, {"2000", articles, 2000},
		{"lifewiki", articles, len(articles)}, {"20000", articles, 20_000},
	} {
		b.Run(c.name, func(b *testing.B) {
			dir := b.TempDir()
			err := os.Mkdir(filepath.Join(dir, "patterns"), 0o700)
			for i := 0; i < c.files && err == nil; i++ {
				source := c.sources[i%len(c.sources)]
				err = os.Link(source, filepath.Join(dir, "patterns", fmt.Sprint(i/len(c.sources), "-", filepath.Base(source))))
			}
			if err != nil {
				b.Fatal(err)
			}
			figures := map[string][]float64{}
			note := func(unit string, value float64) { figures[unit] = append(figures[unit], value) }
			for b.Loop() {
				_ = os.Remove(filepath.Join(dir, "state.json")) // The first round has none.
				d := startDaemonIn(b, lifepanel, dir)
				note("cpu-ms-to-frame", d.processorTime().Seconds()*1000)
				d.call(control.Request{Op: control.OpSet, Name: "life.autopilot", Value: "false"})
				d.call(control.Request{Op: control.OpFind, Name: "glider"}) // which waits for the index
				note("cpu-ms-to-index", d.processorTime().Seconds()*1000)
				note("MB-peak", float64(d.numberAfter("VmHWM:", fmt.Sprintf("/proc/%d/status", d.cmd.Process.Pid)))*1024/1e6)
				d.stop()
			}
			b.ReportMetric(0, "ns/op")
			for unit, values := range figures {
				slices.Sort(values)
				b.ReportMetric(values[len(values)/2], unit)
			}
		})
	}
}
