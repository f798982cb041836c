package app

import (
	"cmp"
	"math"
	"slices"
	"time"

	"lifepanel/internal/app/power"
	"lifepanel/internal/app/scene"
	"lifepanel/internal/hardware/panelconfig"
	"lifepanel/internal/report"
)

// Status describes the appliance, less its Warnings, and the faults of hardware and files, which only the daemon knows.
func (a *App) Status() report.Status {
	r := a.player.Run
	config := r.Board.Config()
	window := a.player.Lens.Viewport().Window()
	s := report.Status{
		Title: a.director.Title(), DarkBecause: a.power.Darkness(),
		Width: config.Width, Height: config.Height, Rule: config.Rule.String(), RuleName: a.set.RuleName(config.Rule), Edges: config.Edges,
		Pattern: r.Name, Generation: r.Board.Generation(), Population: r.Board.Population(), Shares: r.Board.Shares(),
		Playing: !a.director.Paused(), Speed: a.player.Settings().Life.Speed, Brightness: a.set.Brightness, BrightnessNow: a.Brightness(),
		On: !a.power.Off, Night: a.power.Night(), Settled: r.Settled(),
		Screen: a.ui.Screens.Name(), Display: string(cmp.Or(a.set.Display.Type, panelconfig.Terminal)),
		Turns: a.ui.Turns, Gestures: a.ui.Gestures, Frames: a.player.Picture.Frames, Runs: a.director.Runs,
		View:    report.View{X: window.Min.X, Y: window.Min.Y, Width: window.Dx(), Height: window.Dy(), Zoom: r.View.Zoom.Factor(), Manual: a.player.Lens.Manual()},
		Palette: a.player.Picture.Palette().Name, Locked: a.set.Locked, FateKnown: r.Outlook != nil,
		Settings: map[string]report.Setting{},
	}
	if s.Playlist, s.PlaylistWaiting = a.director.Playlist(); a.power.Lit() {
		s.Clock = scene.Face(r)
	}
	if left, resumes := a.director.Resumes(); resumes {
		s.PlaylistResumes = new(int(left.Round(time.Second).Seconds()))
	}
	if left, running := a.director.Asides.Timer.Left(); running {
		s.Timer = new(int(math.Ceil(left.Seconds())))
	}
	if percent, shown := a.director.Asides.Progress(); shown {
		s.Progress = &percent
	}
	wall := a.power.Wall()
	if s.TimeZone, s.Lux = a.power.Zone.Name(wall), a.power.Lux(); a.power.TimeKnown() {
		s.Time = wall.Format(time.RFC3339)
	}
	if r.Outlook != nil {
		s.Fate = r.Outlook.Fate
	}
	for _, value := range a.changes.layers.Values() {
		s.Settings[string(value.Key)] = report.Setting{Value: value.Text, Source: string(value.Source)}
	}
	return s
}

// Warnings returns what the settings or the patterns folder ask for and cannot have.
func (a *App) Warnings() Warnings {
	known, more := slices.Concat(a.changes.layers.Warnings(), a.director.Maker.Library.Problems()), a.director.Warnings()
	if err := power.PlaceWarning(&a.set, a.power.Zone, a.power.Wall()); err != nil {
		known = append(known, err)
	}
	return func() []error { return slices.Concat(known, more()) }
}

// Records lists the longest runs and then the rarest finds, in the order that Replay counts them.
func (a *App) Records() []report.Record {
	var list []report.Record
	for _, r := range a.director.Records.All() {
		kind := "longest"
		if r.Object != "" {
			kind = "rarest"
		}
		list = append(list, report.Record{Kind: kind, Title: scene.RecordTitle(r), Life: r.Life, Width: r.Width, Height: r.Height, Date: r.Date})
	}
	return list
}

// Caption is the status line for a terminal.
func (a *App) Caption() report.Caption {
	r := a.player.Run
	c := report.Caption{
		Rule: a.set.RuleTitle(r.Board.Rule()), Pattern: r.Name, Generation: r.Board.Generation(),
		Population: r.Board.Population(), Speed: a.player.Settings().Life.Speed, State: "playing", Screen: a.ui.Screens.Line(),
	}
	switch {
	case a.power.Off:
		c.State = "off"
	case a.power.Suspended:
		c.State = "waiting for a panel"
	case a.Brightness() == 0:
		c.State = "dark"
	case a.director.Paused():
		c.State = "paused"
	}
	return c
}

// Runs returns how many runs have begun.
func (a *App) Runs() int64 { return a.director.Runs }
