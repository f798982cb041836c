package main

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"lifepanel/engine"
	"lifepanel/internal/daemon/control"
	"lifepanel/internal/report"
	"lifepanel/internal/text"
)

// reportCommand makes cmd ask the daemon, and print a part of its answer as a table or as JSON.
func reportCommand[T *control.Status | []report.Record](
	c *ctl, cmd *cobra.Command, op control.Op, part func(control.Response) T, table func(io.Writer, T),
) *cobra.Command {
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	cmd.Args = cobra.NoArgs
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		response, err := c.call(control.Request{Op: op})
		if err != nil {
			return err
		}
		if *asJSON {
			encoder := json.NewEncoder(cmd.OutOrStdout())
			encoder.SetIndent("", "  ")
			return encoder.Encode(part(response))
		}
		var written strings.Builder
		columns := tabwriter.NewWriter(&written, 0, 0, 2, ' ', 0)
		table(columns, part(response))
		if err := columns.Flush(); err != nil {
			return err
		}
		_, err = io.WriteString(cmd.OutOrStdout(), text.Printable(written.String()))
		return err
	}
	return cmd
}

func (c *ctl) statusCommand() *cobra.Command {
	return reportCommand(c, &cobra.Command{
		Use: "status", Short: "Say what is running, and where each setting came from",
		Long:    "Say what is running, how it will end, what is wrong, and whether each setting is a default,\nfrom the config file, or was changed on the device.",
		Example: "  lifepanel ctl status\n  lifepanel ctl status --json | jq .generation",
	}, control.OpStatus, func(r control.Response) *control.Status { return r.Status }, printStatus)
}

func (c *ctl) recordsCommand() *cobra.Command {
	return reportCommand(c, &cobra.Command{
		Use: "records", Short: "List the longest runs and the rarest finds",
		Long:    "List the longest Life soups and the rarest objects that this display has seen. 'ctl replay' plays one again.",
		Example: "  lifepanel ctl records",
	}, control.OpRecords, func(r control.Response) []report.Record { return append([]report.Record{}, r.Records...) }, printRecords)
}

func printStatus(w io.Writer, s *control.Status) {
	for _, line := range s.Headlines() {
		fmt.Fprintf(w, "%s\t%s\n", line.Label, line.Text)
	}
	state := "paused"
	switch {
	case !s.On:
		state = "off"
	case s.BrightnessNow == 0:
		state = "dark"
	case s.Playing:
		state = "playing"
	}
	if s.Night {
		state += ", night hours"
	}
	if s.Locked {
		state += ", locked"
	}
	rule := s.Rule
	if s.RuleName != "" {
		rule += " (" + s.RuleName + ")"
	}
	fmt.Fprintf(w, "state\t%s, %.3g generations a second, brightness %d%%\n", state, s.Speed, s.BrightnessNow)
	when := "not known"
	if t, err := time.Parse(time.RFC3339, s.Time); err == nil {
		when = t.Format("Mon 2 Jan 2006 15:04")
	}
	fmt.Fprintf(w, "time\t%s (%s)\n", when, s.TimeZone)
	if s.Lux != nil {
		fmt.Fprintf(w, "light\t%g lux\n", *s.Lux)
	}
	fmt.Fprintf(w, "board\t%dx%d, %s edges, on %s\n", s.Width, s.Height, s.Edges, s.Display)
	if v := s.View; v.Width < s.Width || v.Height < s.Height {
		fmt.Fprintf(w, "view\t%dx%d at %d,%d, zoom %g\n", v.Width, v.Height, v.X, v.Y, v.Zoom)
	}
	fmt.Fprintf(w, "rule\t%s\npattern\t%s\ngeneration\t%d\npopulation\t%d\n", rule, s.Pattern, s.Generation, s.Population)
	if s.Shares != nil {
		fmt.Fprintf(w, "colonies\t%v\n", s.Shares)
	}
	fmt.Fprintf(w, "fate\t%s\n", describeFate(s.Fate, s.FateKnown))
	if s.RefreshHz > 0 {
		fmt.Fprintf(w, "refresh\t%g Hz, with %s timing\n", s.RefreshHz, s.Timing)
	}
	problem := func(label, text string) {
		if text != "" {
			fmt.Fprintf(w, "%s\t%s\n", label, strings.ReplaceAll(text, "\n", "\n\t"))
		}
	}
	problem("config error", s.ConfigError)
	problem("panel error", s.PanelError)
	if s.PanelError == "" {
		problem("last panel error", s.LastPanelError)
	}
	problem("input error", s.InputError)
	for _, warning := range s.Warnings {
		problem("warning", warning)
	}
	fmt.Fprint(w, "\nKEY\tFROM\tVALUE\n")
	for _, key := range slices.Sorted(maps.Keys(s.Settings)) {
		if setting := s.Settings[key]; setting.Value != "" {
			fmt.Fprintf(w, "%s\t%s\t%s\n", key, setting.Source, setting.Value)
		}
	}
}

func describeFate(fate engine.Fate, known bool) string {
	if !known {
		return "not worked out yet"
	}
	switch fate.Kind {
	case engine.Running:
		return "running, with no end in sight"
	case engine.Cycle:
		return fmt.Sprintf("a cycle of period %d from generation %d", fate.Period, fate.Since)
	}
	return fmt.Sprintf("%s from generation %d", fate.Kind, fate.Since)
}

func printRecords(w io.Writer, records []report.Record) {
	if len(records) == 0 {
		fmt.Fprintln(w, "No Life soup has run to its end yet.")
		return
	}
	fmt.Fprintln(w, "N\tKIND\tWHAT\tBOARD\tDATE")
	for i, r := range records {
		fmt.Fprintf(w, "%d\t%s\t%s\t%dx%d\t%s\n", i+1, r.Kind, r.Title, r.Width, r.Height, r.Date.Format(time.DateOnly))
	}
}
