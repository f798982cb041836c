package setup

import (
	"cmp"
	"context"
	"errors"
	"image"
	"slices"

	"lifepanel/display"
	"lifepanel/display/hub75"
	"lifepanel/internal/hardware/panels"
)

const errNoAddress = mismatch("No way of addressing the rows works. Check the size of one panel, and the wires A to E. " +
	"A panel 64 LEDs high needs E: on an Adafruit board, bridge the pad E to 8. If pixels are noisy, set slowdown = 4 under [display].")

// askHUB75 asks what can be read off the parts, and returns the plainest config for them.
func (s *session) askHUB75(ctx context.Context, config panels.Config) (panels.Config, error) {
	wirings := []hub75.Wiring{hub75.Regular, hub75.AdafruitHAT, hub75.AdafruitHATPWM}
	options := []string{
		"wires, or an adapter board with the regular wiring",
		"Adafruit HAT or bonnet, as sold",
		"Adafruit HAT or bonnet, with a wire soldered from 4 to 18",
	}
	earlier := hub75.Wiring(s.earlier.HUB75.Wiring)
	if earlier == hub75.Custom {
		wirings, options = append(wirings, hub75.Custom), append(options, "custom: the pins that the config names")
	}
	choice, err := s.choose(ctx, "How is the panel connected?", max(slices.Index(wirings, earlier), 0), options...)
	if err != nil {
		return config, err
	}
	config.HUB75.Wiring = string(wirings[choice])

	usual, chains := image.Pt(64, 32), 1
	if opts, err := panels.HUB75Opts(s.earlier).Resolve(); err == nil && s.earlier.Type == panels.HUB75 {
		usual, chains = image.Pt(opts.PanelWidth, opts.PanelHeight), opts.Parallel
	}
	panel, err := s.askSize(ctx, "How many LEDs has one panel?", usual, func(size image.Point) error {
		config.PanelWidth, config.PanelHeight = max(size.X, size.Y), min(size.X, size.Y)
		config.Width, config.Height = size.X, size.Y
		return possible(hub75Shapes(config), "type the size that it was sold as, such as 64x32")
	})
	if err != nil {
		return config, err
	}
	if s.earlier.Type == panels.HUB75 && panel == usual {
		panel = sizeOf(s.earlier)
	}
	mostChains := 1
	if wirings[choice] == hub75.Regular || wirings[choice] == hub75.Custom {
		mostChains = hub75.MaxParallel
	}
	var choices []int // numbers of chains that the size allows
	_, err = s.askSize(ctx, wholeSizeQuestion, panel, func(size image.Point) error {
		config.Width, config.Height = size.X, size.Y
		var shapes []panels.Config
		for config.HUB75.Parallel = 1; config.HUB75.Parallel <= mostChains; config.HUB75.Parallel++ {
			if more := hub75Shapes(config); more != nil {
				shapes, choices = more, append(choices, config.HUB75.Parallel)
			}
		}
		return possible(shapes, "type the size of a row, a column or two rows of those panels")
	})
	if err != nil {
		return config, err
	}
	if config.HUB75.Parallel = choices[0]; len(choices) > 1 {
		s.say("How many ribbons leave the Pi? Panels that pass the signal on to each other need one.")
		config.HUB75.Parallel, err = ask(ctx, s, itoa(max(chains, choices[0])), func(line string) (int, error) {
			n, err := number(line, 1, mostChains)
			if err == nil && !slices.Contains(choices, n) {
				err = errors.New("count again: that many chains cannot make up the display")
			}
			return n, err
		})
		if err != nil {
			return config, err
		}
	}
	plain := hub75Shapes(config)[0]
	known := plain
	known.HUB75.Chip = s.earlier.HUB75.Chip // see findChip
	if _, err := panels.Describe(known); err != nil {
		return plain, nil
	}
	return known, nil
}

// grounded reports whether a config was refused for using an address line that the panel lacks. The search then goes on to the next.
func grounded(err error) bool { return errors.Is(err, hub75.ErrGroundedAddress) }

func possible(shapes []panels.Config, remedy string) error {
	if shapes == nil {
		return errors.New(remedy)
	}
	return nil
}

// hub75Shapes returns the valid configs that differ from config only in
// multiplexing, arrangement and orientation, the plainest first.
func hub75Shapes(config panels.Config) (shapes []panels.Config) {
	for _, config.HUB75.Multiplexing = range panels.Catalog.HUB75.Multiplexings {
		for _, mounted := range display.Orientations() {
			for _, config.HUB75.Arrangement = range panels.Catalog.HUB75.Arrangements {
				config.Rotate, config.Mirror = mounted.Rotate, mounted.Mirror
				if _, err := panels.HUB75Opts(config).Resolve(); err == nil {
					shapes = append(shapes, config)
				}
			}
		}
	}
	return shapes
}

func multiplexed(c panels.Config) bool { return c.HUB75.Multiplexing != string(hub75.NoMultiplexing) }

// hub75Candidate numbers the LEDs by chain, line and position, which all
// configs with the same number of row addresses agree on.
func hub75Candidate(config panels.Config) *candidate {
	opts, _ := panels.HUB75Opts(config).Resolve() // config is one of hub75Shapes
	lines, columns := 2*opts.Scan(), opts.Columns()
	return newCandidate(config, image.Pt(opts.Width, opts.Height), func(x, y int) int {
		place := opts.Locate(x, y)
		return (place.Chain*lines+place.Line)*columns + place.Position
	})
}

// findHUB75 searches with the processor's scan, which drives every kind of
// panel, and keeps the owner's DPI if that can drive the one that is found.
func (s *session) findHUB75(ctx context.Context, config panels.Config) (panels.Config, error) {
	wantsDPI := config.HUB75.DPI
	config.HUB75.DPI = false
	found, err := s.searchHUB75(ctx, config)
	found.HUB75.DPI = wantsDPI
	if _, unfit := panels.Describe(found); wantsDPI && err == nil && unfit != nil {
		s.say(`timing = "dpi" cannot drive this panel, and is left out.`)
		found.HUB75.DPI = false
	}
	return found, err
}

// searchHUB75 works inwards: until the chip is right nothing lights, and until
// the rows are addressed rightly a single LED cannot be lit.
func (s *session) searchHUB75(ctx context.Context, config panels.Config) (panels.Config, error) {
	config, err := s.findChip(ctx, config)
	if err != nil {
		return config, err
	}
	for _, config.HUB75.RowAddress = range panels.Catalog.HUB75.RowAddresses {
		for _, fourRows := range []bool{false, true} {
			shapes := slices.DeleteFunc(hub75Shapes(config), func(c panels.Config) bool { return multiplexed(c) != fourRows })
			if len(shapes) == 0 {
				continue
			}
			right, err := s.addressesRows(ctx, hub75Candidate(shapes[0]))
			if err != nil {
				return config, err
			}
			if !right {
				continue
			}
			var candidates []*candidate
			for _, shape := range shapes {
				candidates = addDistinct(candidates, hub75Candidate(shape))
			}
			return s.findLayout(ctx, candidates)
		}
	}
	return config, errNoAddress
}

// findChip finds the chip and the colour order. A chip that has been woken
// stays so until it loses power, and then passes for a plain one. So the one
// found last time comes first.
func (s *session) findChip(ctx context.Context, config panels.Config) (panels.Config, error) {
	known := cmp.Or(s.earlier.HUB75.Chip, string(hub75.Plain))
	chips := append([]string{known}, slices.DeleteFunc(slices.Clone(panels.Catalog.HUB75.Chips), func(c string) bool { return c == known })...)
	// A multiplexed panel's register is twice as long. Data for that length
	// reaches every chip of either kind of panel.
	shapes := hub75Shapes(config)
	probe := shapes[max(slices.IndexFunc(shapes, multiplexed), 0)]
	// Binary addresses light some rows of most panels, but leave a few of those with a row shift register dark.
	var failure error
	for _, probe.HUB75.RowAddress = range []string{string(hub75.Binary), string(hub75.StepABC)} {
		for _, probe.HUB75.Chip = range chips {
			if _, err := panels.Describe(probe); err != nil {
				continue
			}
			order, err := s.findColours(ctx, probe)
			if errors.Is(err, errDark) || grounded(err) {
				continue
			}
			config.ColorOrder, config.HUB75.Chip = order, probe.HUB75.Chip
			if !errors.Is(err, errColours) {
				return config, err
			}
			// It lit, and then perhaps went dark for want of the right address.
			chips, failure = []string{probe.HUB75.Chip}, err
			break
		}
	}
	if failure == nil {
		failure = s.askMarking(ctx)
	}
	return config, failure
}

// addressesRows lights a few LEDs on different rows, spread along the shift
// register. With the wrong length of register or kind of address, some vanish or multiply.
func (s *session) addressesRows(ctx context.Context, c *candidate) (bool, error) {
	opts, _ := panels.HUB75Opts(c.config).Resolve()
	scan, columns := opts.Scan(), opts.Columns()
	var dots []image.Point
	rows := []int{0, 1, scan / 2, scan - 2, scan - 1}
	for i, row := range rows {
		dots = append(dots, c.at(row*columns+(2*i+1)*columns/(2*len(rows))))
	}
	if err := s.show(c.config, dotted(c.size, dots...)); grounded(err) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	s.say("How many LEDs are lit? Ignore a faint glow. For more than nine, type 10.")
	count, err := ask(ctx, s, "", func(line string) (int, error) { return number(line, 0, maxLEDs) })
	if err != nil || count != len(dots) {
		return false, err
	}
	if err := s.show(c.config, filled(c.size, primaries[0])); err != nil {
		return false, err
	}
	return s.confirm(ctx, "Is every LED lit now, with no dark rows?")
}
