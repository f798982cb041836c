// Package doctor finds what on a Raspberry Pi stands between a config and a
// right picture, and gives the command that cures it. Only a [Fixer] writes.
package doctor

import (
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"lifepanel/input"
	"lifepanel/internal/clock/zone"
	"lifepanel/internal/hardware/drm"
	"lifepanel/internal/hardware/host"
	"lifepanel/internal/hardware/panelconfig"
	"lifepanel/internal/settings"
	"lifepanel/internal/text"
)

// A Machine is all that the checks look at.
type Machine struct {
	Root fs.FS
	Now  time.Time
	Zone zone.Zone
	// UID and Groups are the caller's, as they have been since logging in.
	UID    int
	Groups []int
	// PinOwners names who holds each busy pin, and KernelLog is the text of
	// dmesg. Each is empty where the caller may not know.
	PinOwners map[input.Pin]string
	KernelLog string
	// FirmwareClock is as [host.FirmwareClock] gives it.
	FirmwareClock host.ClockRange
	// Daemon is the running daemon's answer, if it was asked.
	Daemon Daemon
	// InspectDPI looks at the display output. It is nil where that cannot be done.
	InspectDPI func() drm.Status
}

// ThisMachine returns the machine that the program runs on.
func ThisMachine() Machine {
	m := Machine{Root: os.DirFS("/"), Now: time.Now(), UID: os.Geteuid(), InspectDPI: drm.Inspect}
	m.Zone, _ = zone.System() // UTC is then in force, and is what doctor shows
	m.Groups, _ = os.Getgroups()
	m.Groups = append(m.Groups, os.Getegid())
	if host.Detect(m.Root).IsPi() {
		m.PinOwners, _ = host.PinOwners() // the permissions check reports why not
		m.FirmwareClock = host.FirmwareClock()
		m.KernelLog = host.KernelLog()
	}
	return m
}

// A Verdict is how bad a finding is.
type Verdict string

// The verdicts. A Problem stops the display or spoils its picture; a Warning may.
const (
	Good    Verdict = "ok"
	Warning Verdict = "warning"
	Problem Verdict = "PROBLEM"
)

// A Finding is the outcome of one check.
type Finding struct {
	Verdict Verdict
	Check   string
	Text    string
	// Cure is a shell command, and Reboot says that it counts from the next boot.
	Cure   string
	Reboot bool
	// Change is what the boot files still lack, or nil.
	Change *host.BootChange
}

// String returns the finding as whole lines. The cure is never broken, so that it can be pasted.
func (f Finding) String() string {
	written := text.Wrap(fmt.Sprintf("%-8s %-15s ", f.Verdict, f.Check), text.Printable(f.Text))
	if f.Cure != "" {
		written += "\n    " + text.Printable(f.Cure) + "\n\n"
	}
	return written
}

const configCheck = "config"

// lineOfNoFile begins a note on a panel that was named by flags, for which the owner wrote no lines.
var lineOfNoFile = regexp.MustCompile(`^line \d+: `)

// ConfigFindings tells of a config file's mistakes, or else of what it amounts to and what in it has no effect.
func ConfigFindings(file *settings.File, mistakes error) []Finding {
	var list findingList
	if mistakes != nil {
		for mistake := range strings.Lines(mistakes.Error()) {
			list.note(Problem, configCheck, "%s", strings.TrimSpace(mistake))
		}
		return list
	}
	list.note(Good, configCheck, "%v", file.Settings())
	for _, note := range file.Notes() {
		list.note(Warning, configCheck, "%s", lineOfNoFile.ReplaceAllString(note.Error(), ""))
	}
	return list
}

// An examination is the checks' shared view of one machine and config.
type examination struct {
	Machine
	settings.Settings
	board   host.Board
	boot    host.Boot
	backend *panelconfig.Backend // nil unless the panel must be refreshed
	findingList
}

// Examine runs every check that matters to the settings.
func Examine(m Machine, s settings.Settings) []Finding {
	e := &examination{Machine: m, Settings: s, board: host.Detect(m.Root), boot: host.ReadBoot(m.Root), backend: s.Panel.Backend}
	if e.board.SoC == host.BCM2712 {
		e.backend = s.Panel.Pi5Backend
	}
	e.checkBoard()
	if e.board.IsPi() {
		e.checkSPI()
		e.checkBuffer()
		e.checkKernel()
		e.checkCoreClock()
		e.checkPermissions()
		e.checkDPI()
		e.checkSound()
		e.checkGovernor()
		e.checkPins()
		e.checkVoltage()
		e.checkTime()
	}
	return e.findingList
}

// A findingList collects findings in the order in which they are printed.
type findingList []Finding

func (l *findingList) note(verdict Verdict, check, format string, args ...any) {
	*l = append(*l, Finding{Verdict: verdict, Check: check, Text: fmt.Sprintf(format, args...)})
}

func (l *findingList) last() *Finding { return &(*l)[len(*l)-1] }

// cure gives the last finding its command.
func (l *findingList) cure(command string) { l.last().Cure = command }

func (e *examination) cureAtBoot(command string) {
	e.cure(command)
	e.last().Reboot = true
}

// cureByChange gives the last finding an edit of the boot files, or a reboot if they have it already.
func (e *examination) cureByChange(change host.BootChange) {
	last := e.last()
	if last.Cure = "sudo reboot"; e.boot.Lacks(change) {
		last.Cure, last.Reboot, last.Change = e.boot.Command(change), true, &change
	}
}

func (e *examination) cureByOverlays() { e.cure("grep -n ^dtoverlay " + e.boot.Dir + "/config.txt") }

func (m Machine) read(name string) string {
	data, _ := fs.ReadFile(m.Root, name)
	return strings.TrimSpace(string(data))
}

func (e *examination) exists(path string) bool {
	_, err := fs.Stat(e.Root, path[1:])
	return err == nil
}

// Only returns the findings with one of the verdicts.
func Only(findings []Finding, verdicts ...Verdict) []Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f Finding) bool { return !slices.Contains(verdicts, f.Verdict) })
}

// Report lists the findings, and says so if their cures need a reboot.
func Report(findings []Finding) string {
	var b strings.Builder
	for _, f := range findings {
		b.WriteString(f.String())
	}
	report := strings.TrimRight(b.String(), "\n") + "\n"
	if slices.ContainsFunc(findings, func(f Finding) bool { return f.Reboot }) {
		report += "\nAfter the commands above, restart the Pi: sudo reboot\n"
	}
	return report
}
