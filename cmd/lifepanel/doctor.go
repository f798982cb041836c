package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lifepanel/internal/command/doctor"
)

func init() { register(newDoctorCommand) }

func newDoctorCommand() *cobra.Command {
	var subject panelChoice
	var fix, yes bool
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Find what on this Pi is in the panel's way",
		Long: `Check the config and the machine for what the panel and controls need: the
board, SPI and its buffer, the core clock for WS2812, permissions, the sound
module, 1-Wire, the serial console, pin clashes, under-voltage and the service.
With timing = "dpi" it also checks the overlay, the console, the display card
and the real refresh rate.

Each finding comes with the command that cures it. Without --fix, doctor changes
nothing. It may run beside the daemon. The exit status is 1 if there is a
problem, and 0 if there are only warnings or nothing.

With --fix, it then shows the changes that the panel and controls need in
config.txt and cmdline.txt, asks, and makes them. Each earlier file is kept beside
the new one, as NAME.1.bak and so on. The exit status is then 0 if the changes
were made or none is needed.`,
		Example: `  lifepanel doctor
  sudo lifepanel doctor --fix
  lifepanel doctor --type ws2812 --size 32x16`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if yes && !fix {
				return usageError{errors.New("--yes needs --fix")}
			}
			s, err := subject.settings()
			if errors.As(err, new(usageError)) {
				return err
			}
			if err != nil {
				return printFindings(cmd, configMistakes(err))
			}
			findings := slices.Concat(
				[]doctor.Finding{{Verdict: doctor.Good, Check: "config", Text: s.String()}},
				doctor.Examine(doctor.ThisMachine(), s),
				doctor.ThisService(cmd.Context()).Findings())
			if !fix {
				return printFindings(cmd, findings)
			}
			fixer := doctor.Fixer{Root: "/", Out: cmd.OutOrStdout()}
			if !yes {
				fixer.Answers = cmd.InOrStdin()
			}
			return fixer.Fix(findings)
		},
	}
	subject.addFlags(cmd)
	cmd.Flags().BoolVar(&fix, "fix", false, "offer to make the changes that the boot files need")
	cmd.Flags().BoolVar(&yes, "yes", false, "with --fix: make them without asking")
	return cmd
}

func configMistakes(err error) (findings []doctor.Finding) {
	for mistake := range strings.Lines(err.Error()) {
		findings = append(findings, doctor.Finding{Verdict: doctor.Problem, Check: "config", Text: mistake})
	}
	return append(findings, doctor.Finding{Verdict: doctor.Warning, Check: "the rest", Text: "Not checked until the config is right."})
}

// printFindings prints the findings, and returns an error if any is a problem.
func printFindings(cmd *cobra.Command, findings []doctor.Finding) error {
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
}
