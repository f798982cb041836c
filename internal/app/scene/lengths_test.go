package scene

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/autopilot"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
)

const second = time.Second

func settles(kind engine.FateKind, since int64, ash bool) *autopilot.Outlook {
	return &autopilot.Outlook{Fate: engine.Fate{Kind: kind, Since: since, Period: 2}, Ash: ash}
}

func TestHowLongASceneMayLast(t *testing.T) {
	set := newTheatre(t, glider).set
	listed := func(length time.Duration, dull int64) play.Item {
		return play.Item{Playlist: "list", Length: length, Dull: dull, Unasked: dull > 0}
	}
	ash, cycle, still := settles(engine.Still, 9, true), settles(engine.Cycle, 0, false), settles(engine.Still, 0, true)
	for name, c := range map[string]struct {
		source      play.Source
		item        play.Item
		outlook     *autopilot.Outlook
		limit, last time.Duration
		sequel      sequel
	}{
		"endless soup":        {play.Soup, play.Item{}, nil, 10 * time.Minute, 0, anotherSoup},
		"soup that settles":   {play.Soup, play.Item{}, ash, 0, 0, anotherSoup},
		"endless pattern":     {play.Pattern, play.Item{}, nil, 0, 0, stays},
		"methuselah":          {play.Pattern, play.Item{}, ash, 0, 0, replays},
		"still life":          {play.Pattern, play.Item{}, still, 0, 0, stays},
		"record":              {play.Record, play.Item{}, ash, 0, 0, movesOn},
		"endless item":        {play.Pattern, listed(0, 0), nil, LongestItem, -1, movesOn},
		"soup as an item":     {play.Soup, listed(0, 0), ash, LongestItem, shortestItem, movesOn},
		"oscillator item":     {play.Pattern, listed(0, 0), cycle, 0, shortestCycle, movesOn},
		"with a length":       {play.Pattern, listed(40*second, 0), cycle, 40 * second, 40 * second, movesOn},
		"burnt out before it": {play.Pattern, listed(40*second, 0), ash, 40 * second, shortestItem, movesOn},
		"variety, until dull": {play.Soup, listed(40*second, 300), ash, 23 * second, 23 * second, movesOn},
		"variety, never dull": {play.Soup, listed(40*second, 900), ash, 40 * second, 40 * second, movesOn},
	} {
		s := sceneWith(1, boardOf(8, "life", 3))
		s.Source, s.Item, s.run.Outlook, s.run.Played = c.source, c.item, c.outlook, 3*second
		s.run.Board.SetGeneration(100)
		expect(t, name+": the limit", s.timeLimit(set), c.limit)
		expect(t, name+": the sequel", s.sequel(), c.sequel)
		if c.outlook != nil {
			expect(t, name+": the least", s.leastTime(set), c.last)
		}
	}
}

func TestWhenTheNewsComesAndTheRunEnds(t *testing.T) {
	h := newTheatre(t, glider)
	reading := func(text string) time.Duration {
		label, value, _ := strings.Cut(text, " ")
		return h.player.Picture.ReadingTime(&screen.Toast{Text: screen.Text{Label: label, Value: value, Short: text}, Notice: true})
	}
	still, item := reading("Still gen 9"), play.Item{Playlist: "list"}
	hold := still + 5*second
	for name, c := range map[string]struct {
		source      play.Source
		item        play.Item
		cells       int
		credit      time.Duration
		change      func(*scene)
		news, until time.Duration // from now; news is -1 for none
	}{
		"a soup":             {play.Soup, play.Item{}, 4, mostCredit, nil, hold - still, hold},
		"with no credit":     {play.Soup, play.Item{}, 4, 0, nil, -1, hold},
		"that died out":      {play.Soup, play.Item{}, 0, 0, nil, -1, hold / 5},
		"a pattern that did": {play.Pattern, play.Item{}, 0, 0, func(s *scene) { s.run.Start = boardOf(8, "life", 1) }, -1, hold},
		"told before":        {play.Pattern, play.Item{}, 4, mostCredit, func(s *scene) { s.told = true }, -1, hold},
		"still from birth":   {play.Pattern, play.Item{}, 4, mostCredit, func(s *scene) { s.run.Outlook.Fate.Since = 0 }, -1, hold},
		"one that stays":     {play.Pattern, play.Item{}, 4, still - second, func(s *scene) { s.run.Outlook.Ash = false }, textShare * second, hold},
		"a short item":       {play.Pattern, item, 4, 0, func(s *scene) { s.run.Played, h.set.Autopilot.Hold = second, second }, -1, shortestItem - second},
		"an item that died":  {play.Pattern, item, 0, 0, func(s *scene) { s.run.Played, s.Curated = second, true }, -1, hold / 5},
		"an experiment":      {play.Pattern, item, 4, mostCredit, func(s *scene) { s.Curated = true }, hold - still, hold},
		"cut to length":      {play.Pattern, item, 4, mostCredit, func(s *scene) { s.Curated, s.Length = true, 22*second }, -1, 2 * second},
		"a surprise":         {play.Soup, item, 4, mostCredit, func(s *scene) { s.Unasked = true }, -1, hold},
		"notices are off":    {play.Soup, play.Item{}, 4, mostCredit, func(*scene) { h.set.Life.Notices = false }, -1, hold},
	} {
		s := sceneWith(1, boardOf(8, "life", c.cells))
		s.Source, s.Item, s.run.Outlook, s.run.Played = c.source, c.item, settles(engine.Still, 9, true), 20*second
		h.current, h.notices.credit, h.set.Autopilot.Hold, h.set.Life.Notices = s, c.credit, hold, true
		if c.change != nil {
			c.change(s)
		}
		s.ending = h.planEnding()
		expect(t, name+": the end", s.ending.overAt-s.run.Played, c.until)
		if expect(t, name+" has news", s.ending.notices != nil, c.news >= 0); c.news >= 0 {
			expect(t, name+": the wake", h.in(h.endingWake()), c.news)
		} else if s.sequel() != stays {
			expect(t, name+": the wake", h.in(h.endingWake()), c.until)
		}
	}
}

func TestTextIsEarnedByPlayingAndLostAtATouch(t *testing.T) {
	h, toast := newTheatre(t, glider), screen.Say("Rule", "Maze")
	n, cost := &h.notices, h.player.Picture.ReadingTime(&toast)
	h.pass(5 * second) // the run begins to move
	n.credit = 0
	h.pass(textShare * (cost - time.Millisecond))
	expect(t, "mentioned too soon", n.mention(toast), false)
	h.pass(textShare * time.Millisecond)
	expect(t, "mentioned once it is earned", n.mention(toast), true)
	expect(t, "the news and the credit", fmt.Sprint(h.news, n.credit), "[Rule Maze] 0s")
	h.pass(time.Hour)
	h.menu = true
	n.notify(toast)
	h.menu, h.set.Life.Notices = false, false
	n.notify(toast)
	expect(t, "mentioned with notices off", n.mention(toast), false)
	expect(t, "the news and the credit after an hour", fmt.Sprint(h.news, n.credit), "[Rule Maze] 30s")
	h.Touched()
	expect(t, "the credit after a touch", n.credit, 0)
}

func TestAWinnerComesBeforeHowTheRunEnded(t *testing.T) {
	h, r := newTheatre(t, glider), play.NewRun(play.Opening{Start: boardOf(8, "quadlife", 4)})
	r.Outlook = settles(engine.Cycle, 9, true)
	all := noticesOf(r, true)
	first, winner := h.player.Picture.ReadingTime(&all[0]), h.player.Picture.ReadingTime(&all[len(all)-1])
	for credit, want := range map[time.Duration]string{
		-1: "", 0: "Winner Colony A wins,", first + winner - 1: "Winner Colony A wins,", first + winner: "Period 2 gen 9,Winner Colony A wins,",
	} {
		h.notices.credit = credit
		chosen, _ := h.notices.afford(all, false)
		got := ""
		for _, notice := range chosen {
			got += words(notice) + ","
		}
		expect(t, fmt.Sprint("what ", credit, " affords"), got, want)
	}
}

func TestAFightIsDecidedOnPointsOnlyIfThatCanBeTold(t *testing.T) {
	for name, c := range map[string]struct {
		notices bool
		credit  time.Duration
		want    string
	}{"told": {true, 0, "[Winner Colony A wins, 75%]"}, "off": {false, 0, "[]"}, "in debt": {true, -time.Hour, "[]"}} {
		h := newTheatre(t, "")
		r := h.Run()
		r.Board = boardOf(8, "quadlife", 4)
		r.Board.Set(0, 0, 2)
		r.Outlook, r.Played, h.notices.credit, h.set.Life.Notices = nil, time.Hour, c.credit, c.notices
		h.steerEnding(false)
		expect(t, name+": a run that is not running stays", h.Run(), r)
		h.steerEnding(true)
		h.steerEnding(h.Run() == r)
		expect(t, name, fmt.Sprint(h.news), c.want)
		if expect(t, name+": it stays for the news", h.Run() == r, c.want != "[]"); h.Run() == r {
			expect(t, "it has been told", h.current.told, true)
			r.Played += time.Minute
			h.steerEnding(true)
			expect(t, "it stays after the news", h.Run() == r, false)
		}
	}
}

func TestWhichItemsAreNamedAndWaitForIt(t *testing.T) {
	const minute = time.Minute
	for name, c := range map[string]struct {
		source      play.Source
		rule        string
		item        play.Item
		asked, rich bool
		want        string
	}{
		"a pattern":                {play.Pattern, "life", play.Item{Length: 1}, false, false, "named waits"},
		"a soup":                   {play.Soup, "maze", play.Item{Length: minute}, false, false, "named"},
		"too short to name":        {play.Soup, "maze", play.Item{Length: 1}, false, false, ""},
		"unless it was asked for":  {play.Soup, "maze", play.Item{Length: 1}, true, false, "named"},
		"an experiment":            {play.Soup, "maze", play.Item{Curated: true}, false, false, "named waits"},
		"variety, not earned":      {play.Soup, "maze", play.Item{Curated: true, Unasked: true, Length: minute}, false, false, ""},
		"variety, earned":          {play.Soup, "maze", play.Item{Curated: true, Unasked: true, Length: minute}, false, true, "named"},
		"variety, asked for":       {play.Soup, "life", play.Item{Curated: true, Unasked: true, Length: minute}, true, false, "named"},
		"variety, a soup of Life":  {play.Soup, "life", play.Item{Curated: true, Unasked: true, Length: minute}, false, true, ""},
		"variety, a Life pattern":  {play.Pattern, "life", play.Item{Curated: true, Unasked: true, Length: minute}, false, true, "named waits"},
		"variety, a short pattern": {play.Pattern, "life", play.Item{Curated: true, Unasked: true, Length: 4 * second}, false, true, ""},
	} {
		h := newTheatre(t, glider)
		s := h.current
		s.Source, s.Item, s.Rule = c.source, c.item, boardOf(8, c.rule, 0).Rule()
		s.Playlist, s.Caption = "list", screen.Text{Label: "Rule", Value: "Some"}
		if c.rich {
			h.notices.credit = mostCredit
		}
		h.introduce(s, c.asked)
		got := strings.Repeat("named", len(h.news))
		if h.player.SetRunning(true, true); !h.player.Moving() {
			got += " waits"
		}
		expect(t, name, got, c.want)
	}
}

func TestWhatHoldsUpTheEndOfARun(t *testing.T) {
	for name, c := range map[string]struct {
		config string
		act    func(*theatre)
		ends   bool
	}{
		"nothing":             {three, func(*theatre) {}, true},
		"a pause":             {three, func(h *theatre) { h.SetPaused(true) }, false},
		"no autopilot":        {three, func(h *theatre) { h.set.Life.Autopilot = false }, false},
		"a run on its way":    {three, func(h *theatre) { h.putOff(); h.load("3o!") }, false},
		"a menu over an item": {three, func(h *theatre) { h.menu = true }, false},
		"a menu over a soup":  {"", func(h *theatre) { h.menu = true }, true},
	} {
		h := newTheatre(t, c.config)
		c.act(h)
		_, ends := h.overAt()
		expect(t, "it ends after "+name, ends, c.ends)
	}
}

func TestOnlyAChosenPatternAtItsStartWaitsForItsTitle(t *testing.T) {
	for name, c := range map[string]struct {
		act  func(*theatre)
		want bool
	}{
		"a pattern":       {func(h *theatre) { h.choose(settings.Pattern, "toad") }, true},
		"a soup":          {func(h *theatre) { h.choose(settings.Pattern, "random") }, false},
		"Undo":            {func(h *theatre) { h.Clear(); h.must(h.Undo()) }, false},
		"a step after it": {func(h *theatre) { h.choose(settings.Pattern, "toad"); h.Step(0, func() {}) }, false},
		"under a message": {func(h *theatre) { h.say("hello"); h.play(h.sceneOf(h.Maker.chosen())) }, false},
	} {
		h := newTheatre(t, glider)
		h.news = []string{"of the last run"}
		c.act(h)
		h.player.SetRunning(true, true)
		expect(t, name+" waits", !h.player.Moving(), c.want)
		expect(t, name+": old news", len(h.news), 0)
	}
}

func TestGoingBackInTimeTakesBackTheEnding(t *testing.T) {
	h := newTheatre(t, glider)
	h.Step(5, func() {})
	h.current.ending = new(ending)
	h.Step(-3, func() {})
	expect(t, "the ending", h.current.ending, nil)
}
