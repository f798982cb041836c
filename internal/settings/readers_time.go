package settings

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/width"
)

const day = 24 * time.Hour

var timeOfDaySyntax = regexp.MustCompile(`^(\d\d?)(?:[:.h]?(\d\d)(?::00)?)?h?([ap]m)?$`)

// timeOfDay reads "22:00" and the other ways to write it, as the time since midnight.
func timeOfDay() reader[time.Duration] {
	spelling := strings.NewReplacer(" ", "", "a.m.", "am", "p.m.", "pm", "midnight", "0:00", "noon", "12:00")
	wrong := errors.New(`must be a time of day in hours and minutes, such as "22:30"`)
	return reader[time.Duration]{
		parse: func(text string) (time.Duration, error) {
			m := timeOfDaySyntax.FindStringSubmatch(spelling.Replace(strings.ToLower(width.Fold.String(text))))
			if m == nil {
				return 0, wrong
			}
			hour, _ := strconv.Atoi(m[1])
			minute, _ := strconv.Atoi(cmp.Or(m[2], "0"))
			if m[3] != "" {
				if hour < 1 || hour > 12 {
					return 0, wrong
				}
				if hour %= 12; m[3] == "pm" {
					hour += 12
				}
			}
			t := time.Duration(hour)*time.Hour + time.Duration(minute)*time.Minute
			if minute > 59 || t > day {
				return 0, wrong
			}
			return t, nil
		},
		format: func(t time.Duration) string {
			return fmt.Sprintf("%02d:%02d", t/time.Hour, t%time.Hour/time.Minute)
		},
	}
}

// duration reads a length of time, such as "90s", "10 min" or "1h30m". A bare
// number counts in bareUnit, and is refused if that is "".
func duration(low, high time.Duration, bareUnit string) reader[time.Duration] {
	spelling := strings.NewReplacer(" ", "", "seconds", "s", "second", "s", "secs", "s", "sec", "s",
		"minutes", "m", "minute", "m", "mins", "m", "min", "m", "hours", "h", "hour", "h")
	return reader[time.Duration]{format: formatDuration, parse: func(text string) (time.Duration, error) {
		if v, err := readNumber(text, nil); err == nil {
			text = formatNumber(v) + bareUnit
		}
		d, err := time.ParseDuration(spelling.Replace(strings.ToLower(width.Fold.String(text))))
		if err != nil || d < low || d > high {
			return 0, fmt.Errorf(`must be a time from %s to %s with its unit, such as "30s" or "5m"`,
				formatDuration(low), formatDuration(high))
		}
		return d, nil
	}}
}

// formatDuration writes "10m" where the String method has "10m0s".
func formatDuration(d time.Duration) string {
	return strings.Replace(strings.Replace(d.String(), "m0s", "m", 1), "h0m", "h", 1)
}
