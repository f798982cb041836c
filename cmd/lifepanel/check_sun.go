package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"lifepanel/internal/app/power"
	"lifepanel/internal/clock/zone"
	"lifepanel/internal/settings"
	"lifepanel/internal/text"
)

// printSun gives today's times of the sun and of the hours that follow it, if any do.
func printSun(cmd *cobra.Command, s *settings.Settings, now time.Time) {
	following := s.SunHours()
	if following == nil && s.Place == (settings.PlaceSettings{}) {
		return
	}
	z, zoneErr := zone.System()
	for _, note := range []error{zoneErr, power.PlaceWarning(s, z, now)} {
		if note != nil {
			fmt.Fprintln(cmd.ErrOrStderr(), "note:", text.Printable(note.Error()))
		}
	}
	now = z.In(now)
	place := s.Place.Over(z.Place(now))
	today, tomorrow := place.On(now), place.On(now.AddDate(0, 0, 1))
	reading := func(sinceMidnight time.Duration) string { return time.Time{}.Add(sinceMidnight).Format("15:04") }
	course := fmt.Sprintf("rises at %s and sets at %s", reading(today.Rise), reading(today.Set))
	if today.AlwaysUp {
		course = "does not set"
	} else if today.AlwaysDown {
		course = "does not rise"
	}
	out := cmd.OutOrStdout()
	fmt.Fprintf(out, "Today the sun %s, at %v by the time of %s.\n", course, place, text.Name(z.Name(now)))
	for _, h := range following {
		span := "no time at all"
		if from, until := h.On(today, tomorrow); from < until {
			span = reading(from) + " until " + reading(until)
			if until-from > 23*time.Hour {
				span += ", the whole day round"
			}
		}
		fmt.Fprintf(out, "%s, from %v until %v: %s\n", h.Table, h.From, h.Until, span)
	}
}
