package scene

import (
	"strings"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/app/state"
	"lifepanel/internal/autopilot"
	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/library"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
	"lifepanel/patterns"
)

// theatre is a director with no screens or power around it. It is its own audience and clock, and notes what is said.
type theatre struct {
	*Director
	t      *testing.T
	layers *settings.Layers
	menu   bool // has the controls
	news   []string
	told   []string
	jobs   []func() func()
}

func words(t screen.Toast) string { return strings.TrimSpace(t.Label + " " + t.Value) }

func (h *theatre) Tell(t screen.Toast)   { h.told = append(h.told, t.Short) }
func (h *theatre) Notify(t screen.Toast) { h.news = append(h.news, words(t)) }
func (h *theatre) DropNews()             { h.news = nil }
func (h *theatre) Busy() bool            { return h.menu }
func (h *theatre) Close()                { h.menu = false }
func (h *theatre) Wall() time.Time       { return h.player.Now() }
func (h *theatre) TimeKnown() bool       { return true }

// newTheatre has a 32x16 panel. Its config begins under [life].
func newTheatre(t *testing.T, config string) *theatre { return recalled(t, config, state.Memory{}) }

func recalled(t *testing.T, config string, m state.Memory) *theatre {
	t.Helper()
	file, err := settings.Parse(panels.Catalog, "config.toml", []byte("[display]\ntype = 'none'\nwidth = 32\nheight = 16\n[life]\n"+config))
	if err != nil {
		t.Fatal(err)
	}
	h := &theatre{t: t, layers: settings.NewLayers(panels.Catalog, file, nil, m.Settings)}
	set, pilot := new(h.layers.Settings()), autopilot.NewPilot(1, 0)
	player := play.NewPlayer(time.Date(2030, time.June, 1, 12, 0, 0, 0, time.UTC), set, pilot)
	h.Director = NewDirector(player, h, Maker{Settings: set, Library: library.Builtin(), Pilot: pilot, Time: h}, "", 1)
	h.Recall(m)
	h.pass(0)
	return h
}

func (h *theatre) memory(standing bool) state.Memory {
	m := state.Memory{Settings: h.layers.Saved()}
	h.Store(&m, standing)
	return m
}

// pass lets time go by in one wake, which makes a generation at most.
func (h *theatre) pass(d time.Duration) {
	h.player.Tick(h.player.Now().Add(d))
	h.Asides.Timer.Ring()
	h.player.Advance(h.Playing())
	h.Steer(h.Playing(), true)
	h.Asides.Steer(true, !h.menu)
	h.player.SetRunning(h.Playing(), false)
}

// choose changes a setting on the device.
func (h *theatre) choose(key settings.Key, value string) {
	h.t.Helper()
	from, undo := BasisOf(h.set), h.layers.Undoer(key)
	h.must(h.layers.Set(key, value))
	*h.set = h.layers.Settings()
	h.SettingsChanged(Change{From: from, Asked: []settings.Key{key}, Revert: func() { undo(); *h.set = h.layers.Settings() }})
}

func (h *theatre) load(rle string) {
	h.t.Helper()
	p, err := patterns.Read(strings.NewReader(rle), "mine.rle")
	h.must(err)
	h.must(h.Load(p))
}

func (h *theatre) dot(x int) { h.Edit(false, func(b *engine.Board) { b.Set(x, 0, 1) }) }

func (h *theatre) must(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

func (h *theatre) putOff() {
	h.Recent.File = func(*patterns.Pattern) error { return nil }
	h.SetBackground(func(work func() func()) { h.jobs = append(h.jobs, work) })
}

func (h *theatre) finish() {
	for ; len(h.jobs) > 0; h.jobs = h.jobs[1:] {
		h.jobs[0]()()
	}
}

// in returns how far off a time is, or -1 for never.
func (h *theatre) in(at time.Time) time.Duration {
	if at.IsZero() {
		return -1
	}
	return at.Sub(h.player.Now())
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func boardOf(side int, rule string, cells int) *engine.Board {
	parsed, _ := engine.ParseRule(rule)
	b, _ := engine.New(engine.Config{Width: side, Height: side, Rule: parsed})
	for i := range cells {
		b.Set(i%side, i/side, 1)
	}
	return b
}

const (
	glider = "pattern = 'glider'\n"
	three  = "playlist = 'three'\n[playlists.three]\nitems = ['blinker', 'toad', 'beacon']\n"
)

func TestStopDropsAllWorkAndAnswersThoseWhoWait(t *testing.T) {
	h, answers := newTheatre(t, glider), 0
	h.putOff()
	h.Await(func() { h.choose(settings.Pattern, "acorn") }, func(error) { answers++ })
	h.Preview(play.Request{Source: play.Pattern, Pattern: h.Maker.Library.Lookup("toad")})
	h.Stop()
	expect(t, "answers", answers, 1)
	h.finish()
	expect(t, "on show", h.player.Run.Name, "glider")
}

func TestWhatIsWorthStoring(t *testing.T) {
	for name, c := range map[string]struct {
		config string
		act    func(*theatre)
		want   bool
	}{
		"time passing":        {glider, func(h *theatre) { h.pass(time.Second) }, false},
		"one soup to another": {"", func(h *theatre) { h.play(h.sceneOf(h.Maker.soup())) }, false},
		"the same, paused":    {"", func(h *theatre) { h.paused = true; h.play(h.sceneOf(h.Maker.soup())) }, true},
		"a pattern leaving":   {glider, func(h *theatre) { h.play(h.sceneOf(h.Maker.soup())) }, true},
		"a replay":            {glider, func(h *theatre) { h.play(h.current.again()) }, false},
		"a pause":             {"", func(h *theatre) { h.SetPaused(true) }, true},
		"a setting":           {"", func(h *theatre) { h.choose(settings.Speed, "3") }, true},
		"next":                {"", (*theatre).Next, true},
		"a longer stroke":     {"", func(h *theatre) { h.Edit(true, (*engine.Board).Clear) }, true},
		"a new name":          {glider, func(h *theatre) { h.Renamed("glider", "bird") }, true},
		"a timer":             {"", func(h *theatre) { h.Asides.Timer.Start(time.Minute, false) }, true},
	} {
		h := newTheatre(t, c.config)
		expect(t, "a start", h.TakeChanged(), true)
		c.act(h)
		expect(t, name, h.TakeChanged(), c.want)
		expect(t, name+", asked again", h.TakeChanged(), false)
	}
}

func TestTheSearchWorksOnlyWhileASoupWillBeWanted(t *testing.T) {
	for config, want := range map[string]int{"": 10, "autopilot = false": 0, glider: 0, three: 0} {
		h := newTheatre(t, config)
		h.DirectSearch(true)
		expect(t, "the share with "+config, h.Maker.ordered.share, want)
		h.DirectSearch(false)
		expect(t, "the share while nothing runs", h.Maker.ordered.share, 0)
		h.must(h.Asides.Glances.Begin())
		h.DirectSearch(true)
		expect(t, "the share under a glance", h.Maker.ordered.share, 0)
	}
	h := newTheatre(t, "[autopilot]\nsymmetry = 'never'")
	h.Maker.Pilot = autopilot.NewPilot(1, 1)
	h.DirectSearch(true)
	h.Next()
	h.DirectSearch(true)
	for h.Maker.Pilot.Work() > 0 {
		continue
	}
	expect(t, "another soup is found after one is taken", h.Maker.Pilot.Take(h.Maker.goal(engine.Life())) != nil, true)
}

func TestASavedPatternNamesItsGridOnlyIfThePanelWouldNotGiveIt(t *testing.T) {
	for world, want := range map[string]int{"panel": 0, "40x16": 40, "32x20": 32} {
		expect(t, "the width named in "+world, newTheatre(t, "world = '"+world+"'").Pattern().Board.X, want)
	}
}

func TestTheRuleIsTheOneOnItsWay(t *testing.T) {
	h := newTheatre(t, "pattern = 'highlife-replicator'")
	h.putOff()
	h.choose(settings.Pattern, "acorn")
	expect(t, "while only a pattern is on its way", h.Rule().String(), "B36/S23")
	h.choose(settings.Rule, "seeds")
	expect(t, "with a rule too", h.Rule().String(), "B2/S")
}

func TestARenamedPatternPlaysOn(t *testing.T) {
	h := newTheatre(t, glider)
	run := h.Run()
	h.Renamed("acorn", "oak")
	expect(t, "the name when another is renamed", run.Name+" "+h.current.taken.Pattern, "glider glider")
	h.set.Life.Pattern = "toad"
	h.Renamed("glider", "toad")
	h.reconcile()
	expect(t, "the same run", h.Run(), run)
	expect(t, "its title", h.Title(), "toad")
	h.load("3o!")
	h.Renamed("mine", "other")
	expect(t, "a loaded file of the same name", h.Run().Name, "mine")
}

func TestWarningsNameWhatCannotBePlayed(t *testing.T) {
	h := newTheatre(t, `pattern = 'nonesuch'
[playlists.gaps]
items = ['q1', 'q2', 'q3', 'q4', 'q5', 'q6', { scene = 'gone' }]
[[schedule]]
from = '01:00'
until = '02:00'
playlist = 'gaps'`)
	h.Run().Warning = "cut short"
	want := []string{"life.pattern cannot be shown", "cut short", "gaps has nothing to play", "q1", "q2", "q3", "q4", "q5", "skips 2 more items"}
	got := h.Warnings()()
	if len(got) != len(want) {
		t.Fatalf("the warnings are %v", got)
	}
	for i, warning := range got {
		expect(t, warning.Error()+" has "+want[i], strings.Contains(warning.Error(), want[i]), true)
	}
	expect(t, "items that check lists, which cannot know the stored scenes", len(Skipped(h.set, h.Maker.Library, "gaps")), 6)
	expect(t, "warnings of a sound playlist", len(newTheatre(t, three).Warnings()()), 0)
}

func TestWarningsFollowTheSettings(t *testing.T) {
	h := newTheatre(t, "playlist = 'one'\n[playlists.one]\nitems = ['block', { scene = 'lost' }]")
	expect(t, "warnings", len(h.Warnings()()), 1)
	h.Maker.kept = kept{{ID: "lost"}}
	h.choose(settings.Speed, "3")
	expect(t, "warnings once it can be played", len(h.Warnings()()), 0)
}
