package autopilot

import (
	"context"
	"image"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/autopilot/camera"
)

func finish(p *Pilot) {
	for p.Work() > 0 {
		continue
	}
}

func TestOutlook(t *testing.T) {
	for _, c := range []struct {
		name, rle string
		edges     engine.Edges
		ash       bool
		rare      string
	}{
		{"dies", "die-hard", engine.Wrap, true, ""},
		{"R-pentomino", "r-pentomino", engine.Wrap, true, ""},
		{"gun", "gosper-glider-gun", engine.Open, false, ""},
		{"lone glider", "glider", engine.Wrap, false, ""},
		{"glider among blocks", "bo18b2o3b2o$2bo17b2o3b2o$3o!", engine.Wrap, true, ""},
		{"row of ten", "10o!", engine.Wrap, false, "pentadecathlon"},
	} {
		board, p := boardOf(t, c.rle, c.edges), NewPilot(1, 0)
		p.Foresee(board)
		finish(p)
		outlook, rare := p.Outlook(), ""
		if outlook.Rarest != nil {
			rare = outlook.Rarest.Name
		}
		if outlook.Fate != engine.Foresee(board, horizon) || outlook.Ash != c.ash || rare != c.rare {
			t.Errorf("%s: %+v with %q", c.name, outlook, rare)
		}
	}
}

func TestOldQuestionsAndGoalsAreDropped(t *testing.T) {
	p := NewPilot(1, 50)
	p.Foresee(boardOf(t, "acorn", engine.Wrap))
	p.Work()
	p.Foresee(boardOf(t, "block", engine.Wrap))
	if p.Outlook() != nil {
		t.Error("an outlook before any work")
	}
	small, large := lifeGoal([2]int{8, 8}), lifeGoal([2]int{16, 16})
	p.Seek(small, 10)
	finish(p)
	if kind := p.Outlook().Fate.Kind; kind != engine.Still {
		t.Errorf("a block is %v", kind)
	}
	if p.Take(large) != nil {
		t.Error("got a soup for another goal")
	}
	p.Seek(small, 0)
	if board := p.Take(small); board == nil || board.Width() != 8 {
		t.Errorf("stopping the search lost its result: %v", board)
	}
	if p.Take(small) != nil {
		t.Error("got the same soup twice")
	}
}

// busyPercent runs a pilot on a simulated clock, and returns the share of the
// time for which it was awake. Each look at the clock stands for a piece of work.
func busyPercent(t *testing.T, order func(*Pilot)) (percent float64) {
	t.Helper()
	const pieceTime, looks = 100 * time.Microsecond, 500
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithTimeout(t.Context(), time.Minute)
		defer stop()
		p, began, looked := NewPilot(1, DefaultTries), time.Now(), 0
		p.now = func() time.Time {
			time.Sleep(pieceTime)
			if looked++; looked == looks {
				percent = 100 * float64(looks*pieceTime) / float64(time.Since(began))
				stop()
			}
			return time.Now()
		}
		order(p)
		p.Run(ctx)
	})
	return percent
}

func TestRestKeepsTheShare(t *testing.T) {
	check := func(work string, want float64, order func(*Pilot)) {
		if got := busyPercent(t, order); got > want || got < 0.85*want {
			t.Errorf("%s is awake for %.2f%% of the time, want a little under %v%%", work, got, want)
		}
	}
	for _, share := range []int{1, 10, 50, 100} {
		check("a search", float64(share), func(p *Pilot) { p.Seek(lifeGoal([2]int{8, 8}), share) })
	}
	slow, err := engine.New(engine.Config{Width: 256, Height: 256, Rule: engine.Life()})
	if err != nil {
		t.Fatal(err)
	}
	slow.Soup(1, 35)
	check("foresight with the search off", 10, func(p *Pilot) { p.Foresee(slow) })
}

func TestRunSleepsUntilAskedAndStops(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, goal := NewPilot(1, 20), lifeGoal([2]int{8, 8})
		ctx, stop := context.WithCancel(t.Context())
		var running sync.WaitGroup
		running.Go(func() { p.Run(ctx) })
		p.Seek(goal, 0)
		time.Sleep(time.Hour)
		if p.Take(goal) != nil {
			t.Error("searched with no share")
		}
		p.Seek(goal, 10)
		time.Sleep(time.Second)
		if p.Take(goal) == nil {
			t.Error("found nothing")
		}
		stop()
		running.Wait()
	})
}

func TestHugeWorldsCostThePilotLittle(t *testing.T) {
	goal, p := lifeGoal([2]int{1024, 1024}), NewPilot(1, 10)
	goal.Config.MaxAge = 1000
	b, err := engine.New(goal.Config)
	if err != nil {
		t.Fatal(err)
	}
	p.Foresee(b)
	p.Seek(goal, 10)
	if p.Work(); p.Work() != 0 || p.Outlook() == nil || p.Outlook().Fate.Kind != engine.Running {
		t.Errorf("the pilot is still at work, or has the outlook %+v", p.Outlook())
	}
}

func TestPlanningComesFirstAndEnds(t *testing.T) {
	b, p := boardOf(t, "glider", engine.Wrap), NewPilot(1, DefaultTries)
	o := camera.Options{Panel: image.Pt(8, 8), Speed: 10}
	from := camera.Centered(b, o)
	p.Seek(lifeGoal([2]int{8, 8}), 3)
	p.Film(b, o, from)
	for p.camera.Due() {
		if share := p.Work(); share != 3 {
			t.Fatalf("planning takes %d%% of a core, of 3%% allowed", share)
		}
	}
	if p.search.tries > 0 {
		t.Errorf("%d soups were tried before the plan was ready", p.search.tries)
	}
	p.Seek(lifeGoal([2]int{8, 8}), 0)
	for range 100 {
		b.Step()
		p.Shot(b)
		finish(p)
	}
	if shot, _ := p.Shot(b); b.Grid().Crop(image.Rectangle{Max: o.Panel}.Add(shot.Corner)).Population() != 5 {
		t.Errorf("with the search off, the glider is not at %v", shot)
	}
}

func TestPlanningOnlyGlancesAtARunThatStands(t *testing.T) {
	b, p, clock := boardOf(t, "acorn", engine.Wrap), NewPilot(1, 0), time.Unix(0, 0)
	p.now = func() time.Time {
		clock = clock.Add(glance / 4)
		return clock
	}
	p.Stand(true)
	p.Film(b, camera.Options{Panel: image.Pt(8, 8), Speed: 10}, camera.Shot{})
	pieces := 0
	for ; p.Work() > 0; pieces++ {
		continue
	}
	if pieces != 4 {
		t.Errorf("%d pieces of a quarter of a glance each", pieces)
	}
	if p.Stand(false); p.Work() != foresightShare {
		t.Error("planning does not go on with the run")
	}
}

func TestASlowProcessorForeseesOnlyLifeWhileItStands(t *testing.T) {
	for rule, known := range map[string]bool{"life": true, "drylife": false} {
		parsed, err := engine.ParseRule(rule)
		if err != nil {
			t.Fatal(err)
		}
		b, err := boardOf(t, "r-pentomino", engine.Open).With(engine.Config{Width: 160, Height: 128, Rule: parsed, Edges: engine.Open})
		if err != nil {
			t.Fatal(err)
		}
		p, clock := NewPilot(1, 0), time.Unix(0, 0)
		p.now = func() time.Time {
			clock = clock.Add(glance)
			return clock
		}
		p.Stand(true)
		p.Foresee(b)
		finish(p)
		if outlook := p.Outlook(); (outlook != nil) != known || known && outlook.Fate.Since != 1103 {
			t.Errorf("under %s the outlook is %+v", rule, outlook)
		}
	}
}

func TestPlanningLeavesForesightATurn(t *testing.T) {
	b, p := boardOf(t, "block", engine.Wrap), NewPilot(1, 0)
	p.Foresee(b)
	for range 100 {
		p.Film(b, camera.Options{Panel: image.Pt(8, 8)}, camera.Shot{})
		p.Work()
	}
	if p.Outlook() == nil {
		t.Error("endless planning keeps the outlook unknown")
	}
}
