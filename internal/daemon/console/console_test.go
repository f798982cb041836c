package console

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// line is a terminal's wire: the test types into it and reads what was shown.
type line struct {
	*io.PipeReader
	keyboard *io.PipeWriter
	stall    sync.Mutex // held to make the terminal take no output

	mu      sync.Mutex
	output  bytes.Buffer
	size    tcell.WindowSize
	resized func()
	raw     bool
}

func (l *line) locked(do func()) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	do()
	return nil
}

func (l *line) Start() error          { return l.locked(func() { l.raw = true }) }
func (l *line) Stop() error           { return l.locked(func() { l.raw = false }) }
func (l *line) Drain() error          { return l.Close() }
func (l *line) NotifyResize(f func()) { _ = l.locked(func() { l.resized = f }) }

func (l *line) WindowSize() (size tcell.WindowSize, err error) {
	err = l.locked(func() { size = l.size })
	return size, err
}

func (l *line) Write(p []byte) (int, error) {
	l.stall.Lock()
	defer l.stall.Unlock()
	return len(p), l.locked(func() { l.output.Write(p) })
}

func (l *line) await(t *testing.T, text string) {
	t.Helper()
	for deadline, found := time.Now().Add(20*time.Second), false; !found; time.Sleep(time.Millisecond) {
		_ = l.locked(func() { found = strings.Contains(l.output.String(), text) })
		if time.Now().After(deadline) {
			t.Fatalf("the terminal never got %q", text)
		}
	}
}

func connect(t *testing.T, name string) (*Console, *line) {
	t.Helper()
	for variable, value := range map[string]string{"LC_ALL": "C.UTF-8", "NO_COLOR": "", "COLORTERM": "", "LINES": "", "COLUMNS": ""} {
		t.Setenv(variable, value)
	}
	l := &line{size: tcell.WindowSize{Width: 20, Height: 7}}
	l.PipeReader, l.keyboard = io.Pipe()
	screen, err := newScreen(l, name)
	if err != nil {
		t.Fatal(err)
	}
	c := start(screen, func() { _ = l.Stop() }, job{})
	t.Cleanup(c.Close)
	return c, l
}

// picture fills the top of the window in half blocks: column x, row y shows LEDs x,2y and x,2y+1.
func picture() *image.RGBA {
	img := image.NewRGBA(image.Rect(5, 5, 25, 13))
	img.SetRGBA(5, 5, color.RGBA{255, 0, 0, 255})
	return img
}

func describe(e Event) string {
	if e.Vertical {
		return "vertical " + e.Gesture.String()
	}
	if e.Kind == Gesture {
		return e.Gesture.String()
	}
	return [...]string{Command: cmp.Or(e.Request.Name, string(e.Request.Op)), Quit: "quit", PaintStart: "start" + e.At.String(), PaintMove: "move" + e.At.String()}[e.Kind]
}

func expectEvents(t *testing.T, c *Console, cause, want string) {
	t.Helper()
	var got []string
	for range strings.Count(want, ", ") + 1 {
		select {
		case e := <-c.Events():
			got = append(got, describe(e))
		case <-time.After(20 * time.Second):
		}
	}
	if strings.Join(got, ", ") != want {
		t.Fatalf("%q gave %q, want %s", cause, got, want)
	}
}

func TestKeysAndMouse(t *testing.T) {
	c, l := connect(t, "a-terminal-nobody-knows")
	c.Show(picture(), 100, "ready")
	l.await(t, "ready")
	mouse := func(button, column, row int) string { return fmt.Sprintf("\x1b[<%d;%d;%dM", button, column+1, row+1) }
	const release, left, right, drag = "\x1b[<0;1;1m", 0, 2, 32
	for _, step := range [][2]string{
		{" nUp", "press play, press step, press rule, press pattern"},
		{"ryC\r", "hold pattern, clear, press knob"},
		{"\x1b", "hold knob"},
		{"\x1bn", "hold knob, press step"},
		{"\x1b[A\x1b[D" + mouse(64, 0, 0) + mouse(65, 0, 0), "vertical turn +1, turn -1, vertical turn +1, vertical turn -1"},
		{"\x1b[200~pasted cq\x1b[201~o", "hold play"},
		{"qQ\x03", "quit, quit, quit"},
		{mouse(left, 3, 1) + mouse(drag, 3, 1) + mouse(drag, 7, 2) + release, "start(3,2), move(4,3), move(5,3), move(6,4), move(7,4)"},
		{mouse(right, 3, 1) + release, "start(3,3)"},
		{mouse(left, 0, 3) + mouse(drag, 0, 6) + mouse(drag, 19, 3) + release, "start(0,6), move(19,6)"},
		{mouse(left, 0, 6) + release + "e", "hold rule"},
	} {
		fmt.Fprint(l.keyboard, step[0])
		expectEvents(t, c, step[0], step[1])
	}
	l.keyboard.Close()
	expectEvents(t, c, "a hang-up", "quit")
}

func TestResizeRedrawsAStillPicture(t *testing.T) {
	c, l := connect(t, "xterm-256color")
	c.Show(picture(), 100, "a\x1b[2Jb")
	l.await(t, `a\x1b[2Jb`)
	_ = l.locked(func() { l.size = tcell.WindowSize{Width: 44, Height: 14} })
	l.resized()
	l.await(t, "●")
}

func TestQuitOnly(t *testing.T) {
	c, l := connect(t, "xterm-256color")
	c.QuitOnly()
	c.Show(picture(), 100, "ready")
	l.await(t, "quit")
	c.Close()
	<-c.done
	if strings.Contains(l.output.String(), "Space") {
		t.Error("the help offers other keys")
	}
}

func TestStalledTerminalBlocksNobody(t *testing.T) {
	c, l := connect(t, "xterm-256color")
	l.stall.Lock()
	for n := range 1000 {
		c.Show(picture(), 100, fmt.Sprint("frame-", n))
	}
	c.Show(picture(), 100, "LATEST")
	l.stall.Unlock()
	l.await(t, "LATEST")

	l.stall.Lock()
	c.Close()
	_ = l.locked(func() {
		if l.raw {
			t.Error("the terminal is still raw")
		}
	})
	l.stall.Unlock()
	<-c.done
}

func TestPanicRestoresTheTerminal(t *testing.T) {
	c, l := connect(t, "xterm-256color")
	c.Show(picture(), 100, "ready")
	l.await(t, "ready")
	defer func() {
		<-c.done
		if r := recover(); r != "fault" || l.raw {
			t.Errorf("recovered %v; raw: %v", r, l.raw)
		}
		_, end, _ := strings.Cut(l.output.String(), "ready")
		for what, code := range map[string]string{"screen": "?1049l", "cursor": "?25h", "mouse": "?1002l", "paste": "?2004l"} {
			if !strings.Contains(end, "\x1b["+code) {
				t.Errorf("the %s was not restored", what)
			}
		}
	}()
	defer c.Close()
	panic("fault")
}
