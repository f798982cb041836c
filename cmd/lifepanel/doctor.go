package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"lifepanel/internal/command/doctor"
)

func init() { register(newDoctorCommand) }

func newDoctorCommand() *cobra.Command {
	var subject panelChoice
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Find what on this Pi is in the panel's way",
		Long: `Check the config and the machine for what the panel and controls need: the
board, SPI and its buffer, the core clock for WS2812, permissions, the sound
module, 1-Wire, the serial console, pin clashes and under-voltage.

Each finding comes with the command that cures it. doctor itself changes
nothing, and may run beside the daemon. The exit status is 1 if there is a
problem, and 0 if there are only warnings or nothing.`,
		Example: `  lifepanel doctor
  lifepanel doctor --type ws2812 --size 32x16`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			s, err := subject.settings()
			if errors.As(err, new(usageError)) {
				return err
			}
			var findings []doctor.Finding
			if err == nil {
				findings = append(findings, doctor.Finding{Verdict: doctor.Good, Check: "config", Text: s.String()})
				findings = append(findings, doctor.Examine(doctor.ThisMachine(), s)...)
			} else {
				for mistake := range strings.Lines(err.Error()) {
					findings = append(findings, doctor.Finding{Verdict: doctor.Problem, Check: "config", Text: mistake})
				}
				findings = append(findings, doctor.Finding{Verdict: doctor.Warning, Check: "the rest", Text: "Not checked until the config is right."})
			}
			if _, err := fmt.Fprint(cmd.OutOrStdout(), doctor.Report(findings)); err != nil {
				return err
			}
			switch problems := len(doctor.Only(findings, doctor.Problem)); problems {
			case 0:
				return nil
			case 1:
				return errors.New("found 1 problem")
			default:
				return fmt.Errorf("found %d problems", problems)
			}
		},
	}
	subject.addFlags(cmd)
	return cmd
}
