package setup

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"lifepanel/display"
	"lifepanel/internal/text"
)

// ErrStopped means that the owner left, or the answers ran out, before anything was saved.
var ErrStopped = errors.New("setup was stopped, and nothing was changed")

func (s *session) say(format string, args ...any) {
	fmt.Fprint(s.Out, "\n"+text.Wrap("", fmt.Sprintf(format, args...)))
}

func (s *session) prompt(usual string) {
	if usual != "" {
		usual = "[" + usual + "] "
	}
	fmt.Fprint(s.Out, usual+"> ")
}

// answer cleans up what was received from Answers.
func answer(line string, open bool) (string, error) {
	line = strings.ToLower(strings.TrimSpace(line))
	if !open || line == "q" || line == "quit" {
		return "", ErrStopped
	}
	return line, nil
}

// await returns the next answer, and keeps the panel going meanwhile.
func (s *session) await(ctx context.Context) (string, error) {
	for {
		select {
		case <-ctx.Done():
			return "", ErrStopped
		case line, open := <-s.Answers:
			return answer(line, open)
		case <-s.testPanel.ticks:
			if err := s.testPanel.tick(); err != nil {
				return "", err
			}
		}
	}
}

// ask repeats the prompt until parse accepts an answer. An empty one stands for usual.
func ask[T any](ctx context.Context, s *session, usual string, parse func(string) (T, error)) (T, error) {
	for {
		s.prompt(usual)
		line, err := s.await(ctx)
		if err != nil {
			return *new(T), err
		}
		if line == "" {
			line = usual
		}
		value, err := parse(line)
		if err == nil {
			return value, nil
		}
		fmt.Fprintf(s.Out, "Please %v, or q to quit.\n", err)
	}
}

// noUsual is for a question that Enter alone must not answer.
const noUsual = -1

// choose asks a question with numbered options, and returns the index of one.
// An option may also be given by the start of its first word, if no other starts so.
func (s *session) choose(ctx context.Context, question string, usual int, options ...string) (int, error) {
	s.say("%s", question)
	for i, option := range options {
		fmt.Fprintf(s.Out, "  %d  %s\n", i+1, option)
	}
	usualText := ""
	if usual != noUsual {
		usualText = strconv.Itoa(usual + 1)
	}
	return ask(ctx, s, usualText, func(line string) (int, error) {
		var matches []int
		for i, option := range options {
			if strings.HasPrefix(strings.ToLower(strings.Fields(option)[0]), line) {
				matches = append(matches, i)
			}
		}
		if len(matches) == 1 {
			return matches[0], nil
		}
		n, err := number(line, 1, len(options))
		return n - 1, err
	})
}

func number(line string, least, most int) (int, error) {
	n, err := strconv.Atoi(line)
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("type a number from %d to %d", least, most)
	}
	return n, nil
}

func (s *session) confirm(ctx context.Context, question string) (bool, error) {
	s.say("%s (y or n)", question)
	return ask(ctx, s, "", func(line string) (bool, error) {
		if !slices.Contains([]string{"y", "yes", "n", "no"}, line) {
			return false, errors.New("type y or n")
		}
		return line[0] == 'y', nil
	})
}

// maxLEDs bounds the tables that the search builds, one for each candidate.
const maxLEDs = 256 * 128

// askSize asks for a width and height that check accepts.
func (s *session) askSize(ctx context.Context, question string, usual image.Point, check func(image.Point) error) (image.Point, error) {
	s.say("%s", question)
	return ask(ctx, s, fmt.Sprintf("%dx%d", usual.X, usual.Y), func(line string) (image.Point, error) {
		words := strings.FieldsFunc(strings.ReplaceAll(line, "by", "x"), func(r rune) bool { return strings.ContainsRune("x×*, ", r) })
		if len(words) == 2 {
			width, badWidth := number(words[0], 1, display.MaxSide)
			height, badHeight := number(words[1], 1, display.MaxSide)
			if badWidth == nil && badHeight == nil && width*height <= maxLEDs {
				return image.Pt(width, height), check(image.Pt(width, height))
			}
		}
		return image.Point{}, fmt.Errorf("type a width and height such as 32x8, of up to %d LEDs", maxLEDs)
	})
}
