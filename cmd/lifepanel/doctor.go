package main

import (
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"lifepanel/internal/command/doctor"
	"lifepanel/internal/daemon"
	"lifepanel/internal/files/paths"
)

func init() { register(newDoctorCommand) }

func newDoctorCommand() *cobra.Command {
	var subject panelChoice
	var fix, yes, report bool
	var socket string
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Find what on this Pi is in the panel's way",
		Long: `Check the config and the machine for what the panel and controls need: the
board, SPI and its buffer, the core clock for WS2812, permissions, the sound
module, 1-Wire, the serial console, pin clashes, under-voltage and the service.
With timing = "dpi" it also checks the overlay, the console, the display card
and the real refresh rate. A running daemon is asked what has failed and what it
has measured.

Each finding comes with the command that cures it. Without --fix, doctor changes
nothing. It may run beside the daemon. The exit status is 1 if there is a
problem, and 0 if there are only warnings or nothing.

With --fix, it then shows the changes that the panel and controls need in
config.txt and cmdline.txt, asks, and makes them. Each earlier file is kept beside
the new one, as NAME.1.bak and so on. The exit status is then 0 if the changes
were made or none is needed.

With --report, it adds the board, the versions, the measured figures and the logs,
and leaves out Wi-Fi names, addresses and keys. The exit status is then 0.`,
		Example: `  lifepanel doctor
  sudo lifepanel doctor --fix
  sudo lifepanel doctor --report > report.txt
  lifepanel doctor --type ws2812 --size 32x16`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if yes && !fix {
				return usageError{errors.New("--yes needs --fix")}
			}
			file, err := subject.file()
			if errors.As(err, new(usageError)) {
				return err
			}
			machine := doctor.ThisMachine()
			machine.Daemon = doctor.AskDaemon(socket)
			findings := doctor.ConfigFindings(file, err)
			switch {
			case err == nil:
				findings = append(findings, doctor.Examine(machine, file.Settings())...)
			case report:
				findings = append(findings, doctor.Examine(machine, daemon.StartSettings(subject.path(), paths.ClientStateDir()))...)
			default:
				findings = append(findings, doctor.Finding{Verdict: doctor.Warning, Check: "the rest", Text: "Not checked until the config is right."})
			}
			findings = slices.Concat(machine.Daemon.Headlines(), findings, doctor.ThisService(cmd.Context()).Findings(), machine.Daemon.Findings())
			if report {
				_, err := fmt.Fprint(cmd.OutOrStdout(), doctor.BugReport{
					Version: fmt.Sprintf("%s (%s/%s)", buildVersion(), runtime.GOOS, runtime.GOARCH), Machine: machine,
					Findings: findings, Given: file.Given(), Log: doctor.ServiceLog(cmd.Context()),
				})
				return err
			}
			if !fix || err != nil {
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
	cmd.Flags().BoolVar(&report, "report", false, "print all that a bug report needs")
	cmd.Flags().StringVar(&socket, "socket", paths.ClientSocket(), "`path` of the daemon's control socket")
	cmd.MarkFlagsMutuallyExclusive("fix", "report")
	return cmd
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
