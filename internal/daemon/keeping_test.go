package daemon

import (
	"context"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"syscall"
	"testing"
	"time"

	"lifepanel/internal/daemon/control"
	"lifepanel/internal/files/disk"
	"lifepanel/internal/files/paths"
	"lifepanel/internal/library"
	"lifepanel/internal/testenv/reference"
)

// home is a whole daemon on real files, in the hands of an owner who acts at random.
type home struct {
	t       *testing.T
	options Options
	random  *rand.Rand
	reload  chan os.Signal
	stop    func()
	log     []string
	// Each drawing is a line, and is known by its length.
	drawn, marked []int
}

func (h *home) start() {
	ctx, cancel := context.WithCancel(h.t.Context())
	ended := make(chan error, 1)
	go func() { ended <- Run(ctx, h.options) }()
	h.stop = func() {
		if cancel(); <-ended != nil {
			h.t.Errorf("the daemon failed, after %q", h.log)
		}
	}
	for h.call(control.Request{Op: control.OpStatus}) == nil && len(ended) == 0 {
		time.Sleep(time.Millisecond)
	}
}

// call returns nil for a refusal, which an owner who acts at random must expect.
func (h *home) call(r control.Request) *control.Response {
	if response, err := control.Call(h.options.Socket, r); err == nil {
		return &response
	}
	return nil
}

func (h *home) do(op control.Op, name, value string) bool {
	h.log = append(h.log, fmt.Sprint(op, " ", name, " ", value))
	return h.call(control.Request{Op: op, Name: name, Value: value}) != nil
}

func (h *home) status() *control.Status { return h.call(control.Request{Op: control.OpStatus}).Status }

func (h *home) oneOf(values ...string) string { return values[h.random.IntN(len(values))] }

func (h *home) write(path, content string) {
	h.log = append(h.log, "write "+filepath.Base(path))
	if err := disk.MakeFolder(filepath.Dir(path)); err != nil || disk.WriteFile(path, []byte(content), 0o600) != nil {
		h.t.Fatal("cannot write", path)
	}
}

func (h *home) configure(life string) {
	h.write(h.options.ConfigPath, "[display]\ntype = 'none'\nwidth = 48\nheight = 8\n[life]\nspeed = 0.1\n"+life+"\n")
}

// edit changes the config and waits for the daemon to have read it, so that it cannot come in the middle of a drawing.
func (h *home) edit(life string) {
	mark := fmt.Sprint(len(h.log)%90 + 10)
	h.configure("trail = " + mark + "\n" + life)
	h.reload <- syscall.SIGHUP
	for s := h.status(); s.Settings["life.trail"].Value != mark && (life != "nonsense" || s.ConfigError == ""); s = h.status() {
		time.Sleep(time.Millisecond)
	}
}

func (h *home) tablePath() string { return filepath.Join(paths.Rules(h.options.StateDir), "Own.rule") }

func (h *home) writeTable() {
	h.write(h.tablePath(), "@RULE Own\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,2\n")
}

// draw makes a line, and marks every other one or so as a favourite.
func (h *home) draw() {
	h.do(control.OpAct, "clear", "")
	h.call(control.Request{Op: control.OpPaint, At: image.Pt(0, 3)})
	h.call(control.Request{Op: control.OpPaint, At: image.Pt(3+h.random.IntN(44), 3), Drag: true})
	s := h.status()
	h.drawn = append(h.drawn, s.Population)
	if h.random.IntN(2) == 0 && !slices.Contains(h.marked, s.Population) && h.do(control.OpAct, "favourite", "") {
		h.marked = append(h.marked, s.Population)
		h.do(control.OpAct, "next", "") // so that no Undo takes the mark itself back
	}
}

func (h *home) act() {
	switch h.oneOf("draw", "draw", "draw", "press", "hold", "act", "set", "set", "load", "reset", "config", "file", "restart") {
	case "draw":
		h.draw()
	case "press":
		h.do(control.OpPress, h.oneOf("rule", "pattern", "step", "play"), "")
	case "hold":
		h.do(control.OpHold, "pattern", "")
	case "act":
		action := h.oneOf("next", "previous", "undo", "clear")
		if action == "undo" && h.log[len(h.log)-1] != "act next " && h.marked != nil {
			action = "previous"
		}
		h.do(control.OpAct, action, "")
	case "set":
		key := h.oneOf("life.rule", "life.rule", "life.zoom", "life.playlist")
		h.do(control.OpSet, key, map[string]string{
			"life.rule": h.oneOf("Own", "wireworld", "life"), "life.zoom": h.oneOf("1", "2"), "life.playlist": h.oneOf("none", "experiments"),
		}[key])
	case "load":
		h.log = append(h.log, "load")
		h.call(control.Request{Op: control.OpLoad, Name: "file.rle", RLE: "o$o$o!"})
	case "reset":
		h.do(control.OpReset, "", "")
	case "config":
		h.edit(h.oneOf("", "pattern = 'glider'", "rule = 'maze'", "edges = 'wall'", "nonsense"))
	case "file":
		if h.log = append(h.log, "remove"); os.Remove(h.tablePath()) != nil {
			h.writeTable()
		}
	case "restart":
		h.log = append(h.log, "restart")
		h.stop()
		h.start()
	}
}

func TestEveryDrawingAndFavouriteIsFoundAgain(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(-1)) // which Run lowers
	defer debug.SetGCPercent(debug.SetGCPercent(100))    // likewise
	for seed := range uint64(reference.Scale(1, 4, 100)) {
		dir := t.TempDir()
		h := &home{t: t, reload: make(chan os.Signal), random: rand.New(rand.NewPCG(seed, 23)), options: Options{
			ConfigPath: filepath.Join(dir, "config.toml"), StateDir: filepath.Join(dir, "state"), Socket: filepath.Join(dir, "s"),
		}}
		h.options.Reload = h.reload
		h.configure("")
		h.writeTable()
		h.start()
		for range 40 {
			h.act()
		}
		h.stop()
		h.configure("")
		h.writeTable()
		h.start()

		var played, filed []int
		h.do(control.OpAct, "next", "")
		h.do(control.OpPause, "", "")
		h.do(control.OpSet, "life.playlist", "favourites")
		for range h.marked {
			played = append(played, h.status().Population)
			h.do(control.OpAct, "next", "")
		}
		h.stop()
		for _, e := range library.Scan(paths.Patterns(h.options.StateDir)).Recent() {
			if p, err := e.Open(); err == nil && p.Cells.Height() == 1 {
				filed = append(filed, p.Cells.Population())
			}
		}
		if !slices.Equal(played, h.marked) {
			t.Errorf("seed %d: the favourites are %v, and %v were marked, in %q", seed, played, h.marked, h.log)
		}
		if len(h.drawn) == 0 || slices.ContainsFunc(h.drawn, func(length int) bool { return !slices.Contains(filed, length) }) {
			t.Errorf("seed %d: Recent has %v, and %v were drawn, in %q", seed, filed, h.drawn, h.log)
		}
	}
}
