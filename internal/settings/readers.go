package settings

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"lifepanel/internal/settings/loosetoml"
	"lifepanel/internal/text"
)

// A reader converts between one type of value and its text.
// What format writes, parse reads back.
type reader[T any] struct {
	parse  func(text string) (T, error)
	format func(T) string
}

// parsed reads with a type's own parser, which gets no full-width letters, and writes with its String method.
func parsed[T any](parse func(string) (T, error)) reader[T] {
	return reader[T]{func(text string) (T, error) { return parse(width.Fold.String(text)) }, func(v T) string { return fmt.Sprint(v) }}
}

// oneOf reads the printed name of one of the values, in any letter case.
func oneOf[T any](values ...T) reader[T] {
	return parsed(func(text string) (T, error) { return choose(text, values, func(v T) string { return fmt.Sprint(v) }) })
}

// choose returns the value whose name is the choice.
func choose[T any](choice string, values []T, nameOf func(T) string) (none T, err error) {
	names := make([]string, len(values))
	for i, v := range values {
		if names[i] = nameOf(v); names[i] == choice {
			return v, nil
		}
	}
	// Numbers are compared as numbers: folding would drop the sign of -90.
	number, err := readNumber(choice, nil)
	isNumber := err == nil
	for i, name := range names {
		if isNumber && formatNumber(number) == name || !isNumber && fold(choice) == fold(name) {
			return values[i], nil
		}
	}
	if meant, ok := text.Suggest(choice, names); ok && !isNumber {
		return none, fmt.Errorf("must be %s; did you mean %q?", text.List(names), meant)
	}
	return none, fmt.Errorf("must be %s", text.List(names))
}

func boolean() reader[bool] {
	return parsed(func(text string) (bool, error) {
		switch strings.ToLower(text) {
		case "true", "yes", "on", "y", "1", "enabled":
			return true, nil
		case "false", "no", "off", "n", "0", "disabled":
			return false, nil
		}
		return false, errors.New("must be true or false")
	})
}

// number reads a number from low to high, which one of the units may follow.
func number(low, high float64, units ...string) reader[float64] {
	return reader[float64]{format: formatNumber, parse: func(text string) (float64, error) {
		v, err := readNumber(text, units)
		if errors.Is(err, errNotNumber) || err == nil && (v < low || v > high) {
			err = fmt.Errorf("must be a number from %s to %s", formatNumber(low), formatNumber(high))
		}
		return v, err
	}}
}

// whole is like number, for whole numbers.
func whole(low, high int, units ...string) reader[int] {
	return parsed(func(text string) (int, error) {
		v, err := readNumber(text, units)
		switch {
		case thousandsPoint.MatchString(text):
			return 0, errGrouped
		case errors.Is(err, errNotNumber) || err == nil && (v < float64(low) || v > float64(high) || v != math.Trunc(v)):
			return 0, fmt.Errorf("must be a whole number from %d to %d", low, high)
		}
		return int(v), err
	})
}

func percent() reader[int] { return whole(0, 100, "%", "percent") }

var (
	errNotNumber = errors.New("not a number")
	errGrouped   = errors.New("can be read in two ways; write a thousand as 1000, and one and a half as 1.5")

	decimal        = regexp.MustCompile(`^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$`)
	thousandsComma = regexp.MustCompile(`^[1-9]\d{0,2},\d{3}$`)
	thousandsPoint = regexp.MustCompile(`^[1-9]\d{0,2}\.\d{3}\b`)
)

// readNumber returns a finite number. It takes a decimal comma where that
// cannot be a thousands separator.
func readNumber(text string, units []string) (float64, error) {
	text = strings.ToLower(width.Fold.String(text))
	for _, unit := range units {
		if rest, ok := strings.CutSuffix(text, strings.ToLower(unit)); ok {
			text = strings.TrimSpace(rest)
			break
		}
	}
	if thousandsComma.MatchString(text) {
		return 0, errGrouped
	}
	// Decimals come first, so that 010 is ten and not octal.
	if digits := strings.ReplaceAll(text, "_", ""); decimal.MatchString(digits) {
		if v, err := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64); err == nil {
			return v + 0, nil // Adding zero turns -0 into 0.
		}
	} else if v, err := strconv.ParseInt(text, 0, 64); err == nil {
		return float64(v), nil
	}
	return 0, errNotNumber
}

func formatNumber(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }

// maxItems bounds a list, and the number of the owner's palettes.
const maxItems = 256

// list reads a TOML array, or items with commas between them.
func list[T any](item reader[T]) reader[[]T] {
	return reader[[]T]{
		parse: func(text string) ([]T, error) {
			values, ok := loosetoml.Items(text)
			if !ok || slices.ContainsFunc(values, func(v loosetoml.Value) bool { return v.Kind != loosetoml.Plain }) {
				return nil, errors.New(`must be a list of plain values, such as ["one", "two"]`)
			}
			if len(values) > maxItems {
				return nil, fmt.Errorf("has %d items; at most %d are allowed", len(values), maxItems)
			}
			var items []T
			for i, value := range values {
				v, err := item.parse(strings.TrimSpace(value.Text))
				if err != nil {
					return nil, fmt.Errorf("item %d: %w", i+1, err)
				}
				items = append(items, v)
			}
			return items, nil
		},
		format: func(items []T) string {
			all := loosetoml.Value{Kind: loosetoml.List}
			for _, v := range items {
				all.Items = append(all.Items, loosetoml.Value{Text: item.format(v)})
			}
			return all.String()
		},
	}
}

// longestName is the longest name of a file.
const longestName = 255

// freeName reads the name of something that is looked up later. It may be a file's, so its letters stay as they are.
func freeName() reader[string] {
	return reader[string]{format: strings.Clone, parse: func(name string) (string, error) {
		if loosetoml.IsList(name) {
			return "", errOneName
		}
		return name, checkName(name)
	}}
}

var errOneName = errors.New(`must be one name, such as "glider"`)

func checkName(name string) error {
	if name == "" || len(name) > longestName || text.Line(name, longestName) != name {
		return errOneName
	}
	return nil
}
