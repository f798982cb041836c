package app

import (
	"image"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/input"
	"lifepanel/internal/app/scene"
	"lifepanel/internal/settings"
	"lifepanel/internal/testenv/reference"
)

func (d *desk) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func TestUndoTakesBackEveryChangeToTheBoard(t *testing.T) {
	for name, change := range map[string]func(*desk){
		"pattern": func(d *desk) { d.do(press(input.Pattern)) },
		"soup":    func(d *desk) { d.do(hold(input.Pattern)) },
		"rule":    func(d *desk) { d.do(press(input.Rule)) },
		"menu":    func(d *desk) { d.pick("Rule", "Maze") },
		"editor":  func(d *desk) { d.do(hold(input.Rule), press(input.Knob), hold(input.Knob)) },
		"clear":   func(d *desk) { d.pick("Clear") },
		"restart": func(d *desk) { d.pick("Restart") },
		"load":    func(d *desk) { d.load("3o!") },
		"edges":   func(d *desk) { d.mustSet(settings.Edges, "wall") },
		"zoom":    func(d *desk) { d.mustSet(settings.Zoom, "4") },
		"tour":    func(d *desk) { d.mustSet(settings.Tour, "true") },
		"stroke":  func(d *desk) { d.ui.Paint(image.Pt(1, 1), false); d.ui.Paint(image.Pt(9, 1), true) },
	} {
		for _, drawn := range []bool{false, true} {
			d := newDesk(t, matrix)
			if drawn {
				d.load(wideDrawing)
			}
			d.do(press(input.Step), press(input.Step), press(input.Play))
			board, caption, life := d.run().Board.Clone(), d.Caption(), scene.BasisOf(&d.set)
			change(d)
			d.wait(time.Second)
			d.pick("Undo")
			if !d.run().Board.Equal(board) || d.Caption() != caption || scene.BasisOf(&d.set) != life {
				t.Errorf("%s, drawn %v: %v under %+v, want %v", name, drawn, d.Caption(), scene.BasisOf(&d.set), caption)
			}
		}
	}
}

func TestPreviousGoesBackThroughRuns(t *testing.T) {
	d := newDesk(t, panel(8, 8))
	if d.ui.Previous() == nil {
		t.Error("there was a run before the first")
	}
	var starts []*engine.Board
	for range 10 {
		r := d.run()
		starts = append(starts, r.Start)
		for d.run() == r {
			d.skim(time.Second, nil)
		}
	}
	for back := 1; back <= 8; back++ {
		d.pick("Previous")
		expect(t, "the start", d.run().Board.Equal(starts[len(starts)-back]), true)
	}
}

// The obvious way to go back is to have kept every board.
func TestTimeRunsBothWaysAcrossEditsAndRules(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 14))
	d := newDesk(t, panel(24, 16)+"[life]\nautopilot = false\nmax_age = 30\n")
	boards, at := []*engine.Board{d.run().Board.Clone()}, 0
	for range reference.Scale(60, 400, 4000) {
		switch n := random.IntN(20); n {
		case 0:
			d.ui.Paint(image.Pt(random.IntN(24), random.IntN(16)), false)
			boards = append(boards[:at], d.run().Board.Clone())
		case 1:
			before := d.run().Board.Rule()
			d.mustSet(settings.Rule, []string{"day-and-night", "star-wars", "genetic", "maze", "seeds"}[random.IntN(5)])
			if d.run().Board.Rule() != before {
				boards = append(boards[:at], d.run().Board.Clone())
			}
		default:
			by := []int{1, -1, random.IntN(300), -random.IntN(200)}[n%4]
			d.ui.Step(int64(by))
			for at = max(at+by, int(d.run().FirstTick())); at >= len(boards); {
				next := boards[len(boards)-1].Clone()
				next.Step()
				boards = append(boards, next)
			}
		}
		if got := d.run().Board; !got.Equal(boards[at]) || got.Generation() != boards[at].Generation() {
			t.Fatalf("at step %d the board is generation %d of %v, want %d of %v", at, got.Generation(), got.Rule(), boards[at].Generation(), boards[at].Rule())
		}
	}
}

func TestGoto(t *testing.T) {
	d := newDesk(t, panel(64, 32)+"[life]\npattern = 'r-pentomino'\n")
	want := d.run().Board.Clone()
	want.Advance(1201)
	d.must(d.ui.Goto(1_000_000_000_001))
	expect(t, "far into a cycle", d.run().Board.Equal(want) && d.Status().Generation == 1_000_000_000_001, true)
	d.must(d.ui.Goto(0))
	expect(t, "the start, paused", [2]bool{d.run().Board.Equal(d.run().Start), d.Status().Playing}, [2]bool{true, false})
	if err := d.ui.Goto(-1); err == nil || !strings.Contains(err.Error(), "from 0") {
		t.Errorf("generation -1 gave %v", err)
	}
}

func TestKnobTurnsTimeBack(t *testing.T) {
	d := newDesk(t, endlessGlider)
	d.wait(time.Second)
	d.pick("Step")
	d.do(twist(-3))
	expect(t, "generation", d.Status().Generation, 7)
	d.do(twist(-30), twist(2))
	expect(t, "from the start", d.Status().Generation, 2)
}

func TestPlayingOnForgetsTheChangeThatWasGoneBackOver(t *testing.T) {
	d := newDesk(t, endlessGlider)
	d.ui.Step(10)
	d.mustSet(settings.Rule, "seeds")
	d.ui.Step(-5)
	d.do(press(input.Play))
	d.wait(2 * time.Second)
	d.ui.Step(-8)
	expect(t, "a glider still", d.Status().RuleName+strconv.Itoa(d.Status().Population), "life5")
}

func TestGoingBackOverADrawingDoesNotLoseIt(t *testing.T) {
	d := newDesk(t, matrix)
	d.wait(time.Second)
	d.ui.Paint(image.Pt(1, 1), false)
	d.ui.Paint(image.Pt(9, 1), true)
	drawing := d.run().Board.Clone()
	for _, stop := range []struct {
		by   int64
		name string
	}{{-1, "random"}, {1, "drawing"}, {-2, "random"}} {
		d.ui.Step(stop.by)
		expect(t, "the pattern", d.Status().Pattern, stop.name)
		expect(t, "a soup", d.director.Random(), stop.name == "random")
	}
	d.expectRecent(drawing)
}

func TestFateStaysKnownThroughAJump(t *testing.T) {
	d := newDesk(t, panel(64, 32)+"[life]\npattern = 'r-pentomino'\n")
	d.until("foresight", time.Second, func() bool { return d.Status().FateKnown })
	d.must(d.ui.Goto(1199))
	expect(t, "settled", d.Status().Settled, true)
	d.ui.Step(-1)
	expect(t, "the end, a generation before", d.Status().Fate.Since, 1199)
	d.mustSet(settings.Rule, "B/S")
	d.until("the new end", time.Second, func() bool { return d.Status().Fate.Kind == engine.Extinct })
	d.ui.Step(-1)
	d.SetPlaying(true)
	d.until("the old end", time.Second, func() bool { return d.Status().Fate.Since == 1199 })
}

func TestRestartDoesNotDropARuleOrPatternThatIsOnItsWay(t *testing.T) {
	for key, value := range map[settings.Key]string{settings.Rule: "highlife", settings.Pattern: "acorn"} {
		d := newDesk(t, panel(64, 32))
		d.wait(time.Second)
		d.putOff()
		d.mustSet(key, value)
		d.director.Restart()
		d.finish()
		expect(t, "the rule", d.run().Board.Rule(), d.set.Life.Rule)
		expect(t, "the pattern", d.Status().Pattern, d.set.Life.Pattern)
		expect(t, "the generation", d.Status().Generation, 0)
	}
}

func TestPreviousAfterTheRuleMenuIsTheRunThatWasSeen(t *testing.T) {
	d := newDesk(t, matrix)
	seen := d.run().Start
	d.pick("Rule", "Maze")
	d.pick("Previous")
	expect(t, "the start", d.run().Board.Equal(seen), true)
}
