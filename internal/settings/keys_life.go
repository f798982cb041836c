package settings

import (
	"errors"
	"fmt"
	"image/color"
	"strings"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/text"
)

// The keys of [life].
const (
	Rule       Key = "life.rule"
	Pattern    Key = "life.pattern"
	Speed      Key = "life.speed"
	Edges      Key = "life.edges"
	Density    Key = "life.density"
	Zoom       Key = "life.zoom"
	World      Key = "life.world"
	Camera     Key = "life.camera"
	Lock       Key = "life.lock"
	Palette    Key = "life.palette"
	MaxAge     Key = "life.max_age"
	Autopilot  Key = "life.autopilot"
	Tour       Key = "life.tour"
	Trail      Key = "life.trail"
	Background Key = "life.background"
	Fade       Key = "life.fade"
	CrossFade  Key = "life.cross_fade"
	Notices    Key = "life.notices"
)

// The keys of [autopilot].
const (
	AutopilotCPU       Key = "autopilot.cpu"
	AutopilotHold      Key = "autopilot.hold"
	AutopilotTimeLimit Key = "autopilot.time_limit"
	AutopilotSymmetry  Key = "autopilot.symmetry"
)

func init() {
	addKeys("What runs, and how it looks",
		spec{key: PlaylistKey, initial: NoPlaylist, aliases: []string{"show", "program"},
			help: "variety, tour, experiments, clock, aquarium, favourites or one of your own. With none, life.rule and life.pattern play.",
			set:  setPlaylist},
		spec{key: Rule, initial: "B3/S23", aliases: []string{"automaton", "rulestring"},
			help: "A rule, or a name from `lifepanel rules`.",
			set:  setRule},
		spec{key: Pattern, initial: RandomPattern, aliases: []string{"seed", "start"},
			help: "\"random\" for soups, or a name from `lifepanel patterns`. A soup stands in for a missing one.",
			set:  to(parsed(parsePattern), func(s *Settings, v string) { s.Life.Pattern = v })},
		spec{key: Speed, initial: "10", aliases: []string{"fps", "rate", "delay", "interval"},
			help: "Generations a second, 0.1 to 240.",
			set:  to(speedReader(), func(s *Settings, v float64) { s.Life.Speed = v })},
		spec{key: Edges, initial: "wrap", aliases: []string{"wrap", "border", "boundary", "topology"},
			help: "wrap joins opposite edges, wall is dead beyond them, open lets gliders leave. There are others, such as klein-bottle.",
			set:  to(parsed(parseEdges), func(s *Settings, v engine.Edges) { s.Life.Edges = v })},
		spec{key: Density, initial: "35", aliases: []string{"fill"},
			help: "Percent of cells alive in a new soup.",
			set:  to(number(0, 100, "%", "percent"), func(s *Settings, v float64) { s.Life.Density = v })},
		spec{key: Zoom, initial: "1", aliases: []string{"scale", "cell_size"},
			help: "LEDs along the side of a cell: 0.25, 0.5, 1, 2 or 4; auto frames the action.",
			set:  to(oneOf(ZoomLevels...), func(s *Settings, v ZoomLevel) { s.Life.Zoom = v })},
		spec{key: World, initial: "panel", aliases: []string{"board", "universe", "grid"},
			help: `panel, a size up to "1024x1024", or auto for the room that each run needs.`,
			set:  to(parsed(parseWorld), func(s *Settings, v WorldSize) { s.Life.World = v })},
		spec{key: Camera, initial: "follow", aliases: []string{"view", "pan"},
			help: "In a world larger than the panel, follow the action or stay fixed.",
			set:  to(oneOf(CameraFollow, CameraFixed), func(s *Settings, v CameraMode) { s.Life.Camera = v })},
		spec{key: Palette, initial: "age", aliases: []string{"color", "colors", "theme"},
			help: "A built-in palette, or one of your own. A list of them, or shuffle, gives each run another.",
			set:  setPalettes},
		spec{key: Background, initial: "black", aliases: []string{"backdrop", "background_color"},
			help: `The colour of dead cells, such as "#000018". It is kept darker than any live cell, and is black in mono and under night.palette.`,
			set:  to(backgroundReader(), func(s *Settings, v color.RGBA) { s.Life.Background = v })},
		spec{key: MaxAge, initial: "0", aliases: []string{"lifespan", "age"},
			help: "Cells die at this age, in generations; 0 is never.",
			set:  to(whole(0, engine.AgeLimit), func(s *Settings, v int) { s.Life.MaxAge = v })},
		spec{key: Autopilot, initial: "true", aliases: []string{"restart"},
			help: "Choose long-lived soups, and start the next when a run has settled. If false, nothing changes by itself.",
			set:  to(boolean(), func(s *Settings, v bool) { s.Life.Autopilot = v })},
		spec{key: Tour, initial: "false", aliases: []string{"demo", "stops"},
			help: `true tours all patterns and rules that fit; or list stops: ["acorn", "maze"].`,
			set:  setTour},
		spec{key: Fade, initial: "true",
			help: "Births fade in and deaths leave a trail.",
			set:  to(boolean(), func(s *Settings, v bool) { s.Life.Fade = v })},
		spec{key: Trail, initial: "4", aliases: []string{"trails", "trail_length", "afterglow"},
			help: "How many generations a trail lasts, 0 to 100.",
			set:  to(whole(0, 100), func(s *Settings, v int) { s.Life.Trail = v })},
		spec{key: CrossFade, initial: "true", aliases: []string{"transition"},
			help: "One run fades into the next.",
			set:  to(boolean(), func(s *Settings, v bool) { s.Life.CrossFade = v })},
		spec{key: Notices, initial: "true", aliases: []string{"messages", "notifications"},
			help: "Say on the panel how a run ended.",
			set:  to(boolean(), func(s *Settings, v bool) { s.Life.Notices = v })},
		spec{key: Lock, initial: "false", aliases: []string{"locked", "child_lock"},
			help: "The controls do nothing until one of them is held three times.",
			set:  to(boolean(), func(s *Settings, v bool) { s.Locked = v })},
	)
	addKeys("life.autopilot switches this on and off",
		spec{key: AutopilotCPU, initial: "10",
			help: "Percent of one core for the search for soups, 1 to 100.",
			set:  to(whole(1, 100, "%", "percent"), func(s *Settings, v int) { s.Autopilot.CPU = v })},
		spec{key: AutopilotHold, initial: "5s", aliases: []string{"pause"},
			help: "How long a settled board stays, up to 1h. A bare number is seconds.",
			set:  to(duration(0, time.Hour, "s"), func(s *Settings, v time.Duration) { s.Autopilot.Hold = v })},
		spec{key: AutopilotTimeLimit, initial: "10m", aliases: []string{"timeout"},
			help: "How long a run may last if its rule never settles, 1s to 168h.",
			set:  to(duration(time.Second, 7*day, ""), func(s *Settings, v time.Duration) { s.Autopilot.TimeLimit = v })},
		spec{key: AutopilotSymmetry, initial: "sometimes",
			help: "Symmetric soups: never, sometimes or always.",
			set:  to(oneOf(SymmetryNever, SymmetrySometimes, SymmetryAlways), func(s *Settings, v Symmetry) { s.Autopilot.Symmetry = v })},
	)
}

func speedReader() reader[float64] {
	return number(MinSpeed, MaxSpeed, "gen/s", "/s", "gps", "fps", "Hz")
}

func parseRule(written string) (engine.Rule, error) {
	rule, err := engine.ParseRule(written)
	if errors.Is(err, engine.ErrUnknownRule) {
		var names []string
		for _, preset := range engine.Presets() {
			names = append(names, preset.Name)
		}
		if meant, ok := text.Suggest(written, names); ok {
			return nil, fmt.Errorf("no rule has this name; did you mean %q?", meant)
		}
	}
	// The message names the value already, so the engine's repeat of it is left out.
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return rule, err
}

func parsePattern(text string) (string, error) {
	if IsRandom(text) {
		return RandomPattern, nil
	}
	if !strings.ContainsAny(text, `"',`) && text != "[]" { // no list, though a file's name may look like one: [1]
		return text, checkName(text)
	}
	return freeName().parse(text)
}

// parseEdges takes all of the engine's spellings, and adds a suggestion to a wrong one.
func parseEdges(text string) (engine.Edges, error) {
	if edges, err := engine.ParseEdges(text); err == nil {
		return edges, nil
	}
	return oneOf(engine.Wrap, engine.Wall, engine.Open).parse(text)
}

func setTour(s *Settings, text string) (string, error) {
	if on, err := boolean().parse(text); err == nil {
		s.Life.Tour = on
		return boolean().format(on), nil
	}
	return to(list(freeName()), func(s *Settings, stops []string) {
		s.Life.Tour, s.Life.TourStops = len(stops) > 0, stops
	})(s, text)
}
