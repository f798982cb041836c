package setup

import (
	"context"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"lifepanel/display"
	"lifepanel/internal/hardware/panels"
)

const (
	whereGrid = `  1  top left      2  top       3  top right
  4  left          5  middle    6  right
  7  bottom left   8  bottom    9  bottom right
  0  no LED is lit, or several are
`
	whichWayGrid = `  1  up and left     2  straight up     3  up and right
  4  straight left      (the steady)    6  straight right
  7  down and left   8  straight down   9  down and right
  0  that is not what I see
`
)

// A mismatch says why what the owner sees fits no config.
type mismatch string

func (m mismatch) Error() string { return string(m) }

const (
	errDark      = mismatch("Nothing gets through. Check the panel's power and ground, and that the wires go to its input end.")
	errStrayLEDs = mismatch("The panel does not show what it is sent. Check its type and size, its power and ground, and that the wires go to its input end.")
	errNoLayout  = mismatch("No layout of that size fits those answers. Is the size right, and that of one panel?")
	errColours   = mismatch("No colour order fits those answers. A colour that stays dark is usually a loose wire.")
	errWrongCard = mismatch("Then an answer was off, or the size is not quite right.")
)

// findLayout asks until one layout is left, and returns the first candidate that has it.
func (s *session) findLayout(ctx context.Context, candidates []*candidate) (panels.Config, error) {
	// Any candidate can light any LED, so the panel is opened only once.
	driver := candidates[0]
	for doubted := false; ; {
		q, open := nextQuestion(candidates)
		if !open {
			return candidates[0].config, nil
		}
		steady, blinking := driver.at(q.steady), driver.at(q.blinking)
		if err := s.show(driver.config, dotted(driver.size, steady, blinking), dotted(driver.size, steady)); err != nil {
			return driver.config, err
		}
		if q.single() {
			s.say("One LED is lit. Roughly where is it on the whole display?")
			fmt.Fprint(s.Out, whereGrid)
		} else {
			s.say("One LED is steady and one blinks. Which way is the blinking one from the steady one?")
			fmt.Fprint(s.Out, whichWayGrid)
		}
		reply, err := ask(ctx, s, "", func(line string) (int, error) { return number(line, 0, cells) })
		if err != nil {
			return driver.config, err
		}
		if reply == 0 {
			return driver.config, errStrayLEDs
		}
		switch left := narrow(candidates, q, reply-1); {
		case len(left) > 0:
			candidates, doubted = left, false
		case doubted:
			return driver.config, errNoLayout
		default:
			s.say("That fits no layout I know. Please look once more.")
			doubted = true
		}
	}
}

// Answers to askColour. The first four are in the order of channelLetters.
const (
	sawRed = iota
	sawGreen
	sawBlue
	sawWhite
	sawMixture
	sawNothing
)

const channelLetters = "rgbw"

// primaries light one channel each; white is the fourth die of an RGBW LED.
var primaries = []color.RGBA{{R: 255, A: 255}, {G: 255, A: 255}, {B: 255, A: 255}, white}

// askColour drives only the given place in each LED's data, and returns what that lights.
func (s *session) askColour(ctx context.Context, config panels.Config, place int) (int, error) {
	if err := s.show(config, filled(sizeOf(config), primaries[place])); err != nil {
		return 0, err
	}
	return s.choose(ctx, "What colour are the lit LEDs now?", noUsual,
		"red", "green", "blue", "white", "several colours at once", "dark: nothing is lit")
}

// findColours returns the colour order. It asks about all places in an LED's
// data but the last, which follows.
func (s *session) findColours(ctx context.Context, config panels.Config) (display.ColorOrder, error) {
	info, _ := panels.Describe(config)
	config.ColorOrder = display.RGB
	order := ""
	for len(order) < len(config.ColorOrder)-1 {
		saw, err := s.askColour(ctx, config, len(order))
		switch {
		case err != nil:
			return "", err
		case saw == sawMixture && info.RGBW && !config.ColorOrder.HasWhite():
			// LEDs that take four bytes each get every third one lit.
			config.ColorOrder, order = channelLetters, ""
			if err := s.checkMachine(ctx, config); err != nil {
				return "", err
			}
		case order == "" && saw == sawNothing:
			return "", errDark
		case order == "" && saw >= sawWhite && (saw != sawWhite || !config.ColorOrder.HasWhite()):
			return "", errStrayLEDs
		case saw >= len(config.ColorOrder) || strings.Contains(order, channelLetters[saw:saw+1]):
			return "", errColours
		default:
			order += channelLetters[saw : saw+1]
		}
	}
	missing := slices.DeleteFunc([]byte(config.ColorOrder), func(letter byte) bool { return strings.IndexByte(order, letter) >= 0 })
	return display.ColorOrder(order + string(missing)), nil
}
