package setup

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"lifepanel/input"
	"lifepanel/internal/command/doctor"
	"lifepanel/internal/hardware/host"
	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/settings"
)

// An owner sits between the terminal and a desk. They know what they bought,
// and beyond that only what they read on the one and see on the other.
type owner struct {
	desk *desk
	// says has set answers, by words of the question, used in turn with the last one repeated.
	says map[string][]string
	// rough owners judge directions by the nearest of eight, and thirds with a wide middle.
	rough bool
	// hands acts on a question about the controls, and returns the line to type, if any.
	hands func(question string) (line string, typed bool)

	earlier  string // the config file before setup
	findings []doctor.Finding
	adjust   func(*Env)

	mu        sync.Mutex
	screen    bytes.Buffer
	read      int
	questions int
	lent      bool
	path      string
	leave     context.CancelFunc
}

func (o *owner) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.screen.Write(p)
}

// news returns what has appeared since the last look, on one line.
func (o *owner) news() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	text := o.screen.String()[o.read:]
	o.read = o.screen.Len()
	return strings.Join(strings.Fields(text), " ")
}

func (o *owner) saw(t *testing.T, words string) {
	t.Helper()
	if !strings.Contains(strings.Join(strings.Fields(o.screen.String()), " "), words) {
		t.Errorf("setup never said %q:\n%s", words, &o.screen)
	}
}

// pause lets setup get to its next question; some drivers sleep on the way.
func pause() {
	time.Sleep(50 * time.Millisecond)
	synctest.Wait()
}

// run takes the owner through setup.
func (o *owner) run(t *testing.T) (err error) {
	t.Helper()
	if o.path == "" {
		o.path = filepath.Join(t.TempDir(), "config.toml")
	}
	if o.earlier != "" {
		if err := os.WriteFile(o.path, []byte(o.earlier), 0o640); err != nil {
			t.Fatal(err)
		}
	}
	synctest.Test(t, func(t *testing.T) {
		answers, done := make(chan string), make(chan error, 1)
		env := Env{
			Path: o.path, Out: o, Answers: answers, OpenPanel: o.desk.open,
			Borrow:    func() (func(), error) { o.lent = true; return func() { o.lent = false }, nil },
			Examine:   func(settings.Settings) []doctor.Finding { return o.findings },
			PinOwners: func() (map[input.Pin]string, error) { return nil, host.ErrNoGPIO },
		}
		if o.adjust != nil {
			o.adjust(&env)
		}
		var ctx context.Context
		ctx, o.leave = context.WithCancel(t.Context())
		defer o.leave()
		go func() { done <- Run(ctx, env) }()
		for pause(); len(done) == 0; pause() {
			question := o.news()
			if o.questions++; !strings.HasSuffix(question, ">") || o.questions > 60 {
				t.Errorf("the owner is stuck:\n%s", &o.screen)
				o.leave()
				break
			}
			if line, typed := o.reply(question); typed {
				answers <- line
			}
		}
		err = <-done
	})
	if o.lent || o.desk.opened != 0 {
		t.Errorf("setup kept the daemon's hardware (%t) or %d open panels", o.lent, o.desk.opened)
	}
	for line := range strings.Lines(o.screen.String()) {
		if len(line) > 80 && !strings.Contains(line, filepath.Dir(o.path)) && !strings.Contains(line, "> ") {
			t.Errorf("too wide for a terminal: %s", line)
		}
	}
	return err
}

// succeed runs setup and returns what it saved.
func (o *owner) succeed(t *testing.T) settings.Settings {
	t.Helper()
	if err := o.run(t); err != nil {
		t.Fatalf("%v:\n%s", err, &o.screen)
	}
	file, err := settings.Reader{Panels: panels.Catalog}.Load(o.path)
	if err != nil {
		t.Fatal(err)
	}
	return file.Settings()
}

func (o *owner) reply(question string) (line string, typed bool) {
	for words, lines := range o.says {
		if strings.Contains(question, words) {
			o.says[words] = lines[min(1, len(lines)-1):]
			if lines[0] == "^C" {
				o.leave()
				return "", false
			}
			return lines[0], true
		}
	}
	asks := func(words string) bool { return strings.Contains(question, words) }
	yes := map[bool]string{true: "y", false: "n"}
	switch {
	case asks("Which panel"):
		return string(o.desk.kind), true
	case asks("the whole display, standing"):
		size := o.desk.look().size()
		return fmt.Sprintf("%d x %d", size.X, size.Y), true
	case asks("How many mA"):
		return "10000", true
	case asks("several panels chained") && o.desk.tile == image.Point{}:
		return "", true
	case asks("several panels chained"), asks("has one panel"):
		return fmt.Sprintf("%dx%d", o.desk.tile.X, o.desk.tile.Y), true
	case asks("How is the panel connected"):
		return o.desk.connection, true
	case asks("How many ribbons"):
		return fmt.Sprint(o.desk.ribbons), true
	case asks("Is all of that right?"):
		return yes[o.desk.showsCard()], true
	case asks("What colour"):
		return o.desk.look().colour(), true
	case asks("How many LEDs are lit"):
		return fmt.Sprint(min(len(o.desk.look().lit()), 10)), true
	case asks("Is every LED lit"):
		return yes[!strings.Contains(strings.Join(o.desk.look(), ""), ".")], true
	case asks("Roughly where"):
		return o.where(), true
	case asks("Which way"):
		return o.whichWay(), true
	case asks("What now?"), o.hands == nil:
		return "q", true
	}
	return o.hands(question)
}

func (o *owner) where() string {
	seen := o.desk.look()
	lit := seen.lit()
	if len(lit) != 1 {
		return "0"
	}
	third := func(position, length int) int {
		fraction, edge := (float64(position)+0.5)/float64(length), 1.0/3
		if o.rough {
			edge = 0.2
		}
		return 1 + sign(math.Trunc((fraction-0.5)/(0.5-edge)))
	}
	return fmt.Sprint(1 + third(lit[0].X, seen.size().X) + 3*third(lit[0].Y, seen.size().Y))
}

func (o *owner) whichWay() string {
	both := o.desk.look().lit()
	o.desk.glances.Add(1)
	time.Sleep(blinkTime)
	synctest.Wait()
	steady := o.desk.look().lit()
	if len(both) < len(steady) {
		both, steady = steady, both
	}
	if len(both) != 2 || len(steady) != 1 || !slices.Contains(both, steady[0]) {
		return "0"
	}
	d := both[0].Add(both[1]).Sub(steady[0].Mul(2))
	x, y := float64(d.X), float64(d.Y)
	if o.rough {
		angle := math.Round(math.Atan2(y, x)/(math.Pi/4)) * math.Pi / 4
		x, y = math.Round(math.Cos(angle)), math.Round(math.Sin(angle))
	}
	return fmt.Sprint(5 + sign(x) + 3*sign(y))
}

func sign(v float64) int {
	if v == 0 {
		return 0
	}
	return int(math.Copysign(1, v))
}
