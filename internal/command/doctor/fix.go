package doctor

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/diff"

	"lifepanel/internal/hardware/bootedit"
	"lifepanel/internal/hardware/host"
	"lifepanel/internal/text"
)

// A Fixer makes changes to the boot files, with the owner's consent.
type Fixer struct {
	// Root is "/" on a real machine.
	Root string
	Out  io.Writer
	// Answers is where the owner says yes or no. If it is nil, nothing is asked.
	Answers io.Reader
}

// Fix reports the findings, shows the changes to the boot files that cure them,
// asks, and makes them. It returns nil if they are made or there are none.
func (f Fixer) Fix(findings []Finding) error {
	var changes []host.BootChange
	findings = slices.Clone(findings)
	for i, finding := range findings {
		if finding.Change != nil {
			changes = append(changes, *finding.Change)
			findings[i].Cure, findings[i].Reboot = "(see the changes below)", false
		}
	}
	fmt.Fprintln(f.Out, Report(findings))
	plan, err := bootedit.NewPlan(f.Root, changes)
	if err != nil {
		return err
	}
	if len(plan.Edits) == 0 {
		f.say("The boot files need no change.")
		if slices.ContainsFunc(findings, func(f Finding) bool { return f.Cure == "sudo reboot" }) {
			f.askForReboot()
		}
		return nil
	}
	f.show(changes, plan)
	if !f.agreed() {
		return errors.New("nothing was changed; answer y, or give --yes")
	}
	switch err := plan.Apply(); {
	case errors.Is(err, fs.ErrPermission):
		return errors.New("only root may change the boot files; run this again with sudo")
	case err != nil:
		return fmt.Errorf("%w; no file is half written, so put that right and try again", err)
	}
	for _, edit := range plan.Edits {
		if edit.Creates {
			f.say("Wrote %s.", edit.Path)
		} else {
			f.say("Changed %s. The earlier file is kept as %s.", edit.Path, filepath.Base(edit.Backup))
		}
	}
	f.say("The changes count from the next boot: sudo reboot")
	f.askForReboot()
	return nil
}

func (f Fixer) say(format string, args ...any) {
	fmt.Fprintln(f.Out, text.Printable(fmt.Sprintf(format, args...)))
}

func (f Fixer) show(changes []host.BootChange, plan *bootedit.Plan) {
	f.say("The boot files need these changes:")
	for _, change := range changes {
		f.say("  * %s", change.Why)
	}
	shown := func(content string) []byte { return []byte(strings.ReplaceAll(content, "\r\n", "\n")) }
	for _, edit := range plan.Edits {
		if edit.Creates && (!utf8.ValidString(edit.New) || strings.Contains(edit.New, "\x00")) {
			f.say("\n%s: a new file of %d bytes", edit.Path, len(edit.New))
			continue
		}
		// The first three lines of a diff only name the files.
		lines := strings.SplitN(string(diff.Diff("", shown(edit.Old), "", shown(edit.New))), "\n", 4)
		f.say("\n%s:\n%s", edit.Path, strings.TrimSuffix(lines[len(lines)-1], "\n"))
	}
	f.say("")
}

func (f Fixer) agreed() bool {
	if f.Answers == nil {
		return true
	}
	fmt.Fprint(f.Out, "Make them, and keep a backup of each file? [y/N] ")
	answer, err := bufio.NewReader(f.Answers).ReadString('\n')
	if err != nil {
		f.say("")
	}
	return slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(answer)))
}

// askForReboot leaves Debian's usual sign that a reboot is due, which the card's installer reads.
// Only root can, and the owner has been told in any case.
func (f Fixer) askForReboot() {
	sign := filepath.Join(f.Root, "run/reboot-required")
	others, _ := os.ReadFile(sign + ".pkgs") // missing unless a package has asked before
	_ = os.WriteFile(sign, []byte("*** System restart required ***\n"), 0o644)
	_ = os.WriteFile(sign+".pkgs", append(others, "lifepanel\n"...), 0o644)
}
