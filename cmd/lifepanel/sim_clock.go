package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"lifepanel/internal/clock"
	"lifepanel/internal/clock/face"
	"lifepanel/internal/command/sim"
)

// clockFlags holds the flags of sim that only the clock has.
type clockFlags struct {
	time, face     string
	minutes, hours int
}

// flagsForClock lists all the flags of sim that mean something with --clock.
var flagsForClock = []string{"clock", "minutes", "hours", "face", "view", "seed", "output", "palette", "fade", "mono"}

func (c *clockFlags) add(flags *pflag.FlagSet) {
	flags.StringVar(&c.time, "clock", "", "run the clock from `HH:MM` on the panel that --view gives (default 64x32)")
	flags.Var(countInto(&c.minutes), "minutes", "with --clock, go on for `N` minutes (default 0; 1 for a GIF)")
	flags.IntVar(&c.hours, "hours", 24, "with --clock, count `24` hours or 12")
	flags.StringVar(&c.face, "face", "gliders", "with --clock, the `face`: gliders, where they fit, or solid")
}

// asked reports whether any of the flags was given.
func (c clockFlags) asked(given func(flag string) bool) bool {
	return given("clock") || given("minutes") || given("hours") || given("face")
}

func (c clockFlags) run(cmd *cobra.Command, f simFlags, seed uint64) error {
	job, err := c.parse(cmd, f)
	if err != nil {
		return usageError{err}
	}
	job.Seed = seed
	return job.Run(cmd.OutOrStdout(), simBar(cmd))
}

func (c clockFlags) parse(cmd *cobra.Command, f simFlags) (job sim.ClockJob, err error) {
	given := cmd.Flags().Changed
	if !given("clock") {
		return job, errors.New("--minutes, --hours and --face are for the clock: add the time to start from, as in --clock 09:41")
	}
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		if flag.Changed && !slices.Contains(flagsForClock, flag.Name) {
			err = fmt.Errorf("--%s does nothing with --clock: leave it out", flag.Name)
		}
	})
	if err != nil {
		return job, err
	}
	start, err := time.Parse("15:04", strings.TrimSpace(c.time))
	switch {
	case err != nil:
		return job, fmt.Errorf("--clock %q is not a time of day: use HH:MM, from 00:00 to 23:59", c.time)
	case c.hours != 12 && c.hours != 24:
		return job, fmt.Errorf("--hours %d is no kind of clock: use 12 or 24", c.hours)
	case c.face != "gliders" && c.face != "solid":
		return job, fmt.Errorf("--face %q is no face of the clock: use gliders or solid", c.face)
	case c.minutes > face.MinutesInDay:
		return job, fmt.Errorf("--minutes %d is more than a day: use 0 to %d", c.minutes, face.MinutesInDay)
	}
	job.Start, job.Minutes, job.TwelveHours = start.AddDate(2000, 0, 0), c.minutes, c.hours == 12
	job.Solid = c.face == "solid"
	if job.Panel, err = parseSizeFlag("view", cmp.Or(f.view, "64x32"), "panel"); err != nil {
		return job, err
	}
	if err := clock.CheckPanel(job.Panel); err != nil {
		return job, fmt.Errorf("--view %w", err)
	}
	output, err := f.parseLook()
	if err != nil || !given("output") {
		return job, err
	}
	if output.Format, err = sim.FormatOf(f.output); output.Format == sim.Plaintext {
		return job, fmt.Errorf("%s would be too large as plain text: end its name with .rle, .png or .gif", f.output)
	}
	if job.Output = output; output.Format == sim.GIF && !given("minutes") {
		job.Minutes = 1
	}
	return job, err
}
