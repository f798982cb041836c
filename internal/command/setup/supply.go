package setup

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"lifepanel/display"
	"lifepanel/internal/hardware/panels"
)

// askStrip asks for the size, and for the supply's current if the default would leave these LEDs little or none to shine with.
func (s *session) askStrip(ctx context.Context, config panels.Config) (panels.Config, error) {
	known := config.CurrentLimit
	config.CurrentLimit = 0 // which suits any size
	config, err := s.askWholeSize(ctx, config)
	if err != nil {
		return config, err
	}
	info, err := panels.Describe(config)
	least := info.LeastCurrent
	if config.CurrentLimit = known; err != nil || known >= least || known == display.NoCurrentLimit || known == 0 && 2*least <= display.DefaultCurrentLimit {
		return config, err
	}
	s.say("These LEDs draw %d mA even at their faintest. How many mA does their 5 V supply deliver? Its label says: 4 A is 4000.", least)
	config.CurrentLimit, err = ask(ctx, s, strconv.Itoa(max(least, display.DefaultCurrentLimit)), func(line string) (int, error) {
		milliamps, err := strconv.Atoi(strings.TrimSpace(strings.TrimSuffix(line, "ma")))
		if err != nil || milliamps < least || milliamps > 1_000_000 {
			return 0, fmt.Errorf("type a number of mA, at least %d; a weaker supply cannot light these LEDs", least)
		}
		return milliamps, nil
	})
	return config, err
}
