package setup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	"lifepanel/display"
	"lifepanel/display/hub75"
	"lifepanel/internal/command/doctor"
	"lifepanel/internal/command/testcard"
	"lifepanel/internal/command/wiring"
	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/text"
)

const wholeSizeQuestion = "How many LEDs wide and high is the whole display, standing as you want it?"

// A method is how to set up panels of one build.
type method struct {
	// ask returns the most usual config for what the owner has; nil if there is nothing to ask.
	ask func(*session, context.Context, panels.Config) (panels.Config, error)
	// find corrects that config by what the owner sees; nil if there are no LEDs.
	find func(*session, context.Context, panels.Config) (panels.Config, error)
}

var methods = map[panels.Build]method{
	panels.Modules:     {(*session).askWholeSize, (*session).findModules},
	panels.Strip:       {(*session).askStrip, (*session).findStrip},
	panels.FixedBoard:  {nil, (*session).findMounting},
	panels.RibbonChain: {(*session).askHUB75, (*session).findHUB75},
}

// findPanel returns the [display] settings, however many tries it takes.
func (s *session) findPanel(ctx context.Context) (panels.Config, error) {
	for {
		m, config, err := s.askPanel(ctx)
		if err != nil || m.find == nil {
			return config, err
		}
		found, err := s.tryPanel(ctx, m, config)
		// Dark while the owner thinks or handles wires.
		if err = errors.Join(err, s.testPanel.close()); err == nil || errors.Is(err, ErrStopped) {
			return found, err
		}
		if errors.As(err, new(mismatch)) {
			s.say("%v", err)
		} else {
			s.say("That did not work: %s.", text.Printable(err.Error()))
		}
		config.HUB75.Chip = found.HUB75.Chip // see findChip
		options := []string{"start again", "show me the wiring, and start again", "save the usual settings for this panel, untested"}
		choice, err := s.choose(ctx, "What now? (q quits)", 0, options...)
		if err != nil || choice == 2 {
			return config, err
		}
		if planned, _, err := s.compose(config, nil); choice == 1 && err == nil {
			fmt.Fprint(s.Out, "\n"+wiring.Diagram(planned.Display, planned.Panel, planned.Input))
		}
		s.earlier = config
	}
}

// askPanel returns the config to try first: the earlier one if it is for the same parts.
func (s *session) askPanel(ctx context.Context) (method, panels.Config, error) {
	// The kinds without LEDs head the table, and are offered last.
	first := slices.IndexFunc(panels.Kinds, func(k panels.Kind) bool { return k.Build != panels.NoLEDs })
	kinds := slices.Concat(panels.Kinds[first:], panels.Kinds[:first])
	var options []string
	for _, k := range kinds {
		options = append(options, fmt.Sprintf("%-17s %s", k.Type, k.Looks))
	}
	usual := slices.IndexFunc(kinds, func(k panels.Kind) bool { return k.Type == s.earlier.Type })
	choice, err := s.choose(ctx, "Which panel do you have?", usual, options...)
	if err != nil {
		return method{}, panels.Config{}, err
	}
	m, same := methods[kinds[choice].Build], choice == usual
	s.plainest = panels.Config{Type: kinds[choice].Type}
	if same {
		s.plainest = forget(s.earlier)
	}
	if m.ask != nil {
		s.plainest, err = m.ask(s, ctx, s.plainest)
		same = same && sizeOf(s.plainest) == sizeOf(s.earlier) && sameCables(s.plainest, s.earlier)
	}
	if same {
		s.earlier.CurrentLimit = s.plainest.CurrentLimit
		return m, s.earlier, err
	}
	return m, s.plainest, err
}

// sameCables compares the answers about a HUB75 panel's connection. Other panels are asked none.
func sameCables(asked, earlier panels.Config) bool {
	a, b := asked.HUB75, earlier.HUB75
	return a.Wiring == "" || a.Wiring == cmp.Or(b.Wiring, string(hub75.Regular)) && a.Parallel == max(b.Parallel, 1)
}

func (s *session) askWholeSize(ctx context.Context, config panels.Config) (panels.Config, error) {
	usual := sizeOf(panels.Config{Type: config.Type})
	if s.earlier.Type == config.Type {
		usual = sizeOf(s.earlier)
	}
	_, err := s.askSize(ctx, wholeSizeQuestion, usual, func(size image.Point) error {
		config.Width, config.Height = size.X, size.Y
		_, err := panels.Describe(config)
		if bad, ok := errors.AsType[*display.OptionError](err); ok {
			return fmt.Errorf("try again: %s", bad.Problem)
		}
		return err
	})
	return config, err
}

// tryPanel shows the test card with config, and searches only if that looks wrong.
func (s *session) tryPanel(ctx context.Context, m method, config panels.Config) (panels.Config, error) {
	if err := s.checkMachine(ctx, config); err != nil {
		return config, err
	}
	if right, err := s.cardIsRight(ctx, config); right || err != nil {
		return config, err
	}
	s.say("Then I will light a few things, and you tell me what you see.")
	config, err := m.find(s, ctx, s.plainest)
	if err != nil {
		return config, err
	}
	right, err := s.cardIsRight(ctx, config)
	if err == nil && !right {
		err = errWrongCard
	}
	return config, err
}

// checkMachine keeps the panel dark unless the machine is fit to drive it, or the owner insists.
func (s *session) checkMachine(ctx context.Context, config panels.Config) error {
	planned, _, err := s.compose(config, &noControls)
	if err != nil {
		return err
	}
	problems := doctor.Only(s.Examine(planned), doctor.Problem)
	if len(problems) == 0 {
		return nil
	}
	s.say("Something must be put right first. Then run setup again.")
	fmt.Fprint(s.Out, "\n"+doctor.Report(problems))
	choice, err := s.choose(ctx, "What now?", 0, "stop here", "try the panel anyway")
	if err == nil && choice == 0 {
		err = ErrStopped
	}
	return err
}

func (s *session) cardIsRight(ctx context.Context, config panels.Config) (bool, error) {
	info, err := panels.Describe(config)
	if err != nil {
		return false, err
	}
	if err := s.show(config, testcard.Draw(info.Width, info.Height, info.Mono)); grounded(err) {
		s.say("These settings cannot be right: %s.", text.Printable(err.Error()))
		return false, nil
	} else if err != nil {
		return false, err
	}
	s.say("The panel shows a test card. You should see:")
	for _, item := range testcard.Legend(info.Width, info.Height, info.Mono) {
		fmt.Fprint(s.Out, text.Wrap("  - ", item))
	}
	return s.confirm(ctx, "Is all of that right?")
}

func (s *session) findModules(ctx context.Context, config panels.Config) (panels.Config, error) {
	return s.findLayout(ctx, moduleCandidates(config))
}

func (s *session) findMounting(ctx context.Context, config panels.Config) (panels.Config, error) {
	return s.findLayout(ctx, hatCandidates(config))
}

func (s *session) findStrip(ctx context.Context, config panels.Config) (panels.Config, error) {
	size := sizeOf(config)
	question := "If the display is several panels chained together, how wide and high is one, as it is mounted? If it is all one, press Enter."
	tile, err := s.askSize(ctx, question, size, func(tile image.Point) error {
		if size.X%tile.X != 0 || size.Y%tile.Y != 0 {
			return fmt.Errorf("type a size that goes into %dx%d", size.X, size.Y)
		}
		return nil
	})
	if err != nil {
		return config, err
	}
	if tile != size {
		config.PanelWidth, config.PanelHeight = tile.X, tile.Y
	}
	if config.ColorOrder, err = s.findColours(ctx, config); err != nil {
		return config, err
	}
	return s.findLayout(ctx, stripCandidates(config))
}
