package doctor

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"

	"lifepanel/internal/daemon/control"
	"lifepanel/internal/hardware/host"
	"lifepanel/internal/settings"
	"lifepanel/internal/text"
)

// A BugReport is all that someone far from the board needs. It is meant to be
// sent to strangers, so it picks what it knows from each file and copies none whole.
type BugReport struct {
	Version  string
	Machine  Machine
	Findings []Finding
	// Given are the keys of the config file, and Log is the end of the service's log.
	Given map[settings.Key]string
	Log   string
}

// logLines is how much of each log a report keeps.
const logLines = 30

// ServiceLog returns the end of this boot's log of the service, without the machine's name. It is empty if it cannot be read.
func ServiceLog(ctx context.Context) string {
	return askSystemd(ctx, "journalctl", "--unit", "lifepanel", "--boot", "--lines", fmt.Sprint(logLines), "--quiet", "--no-hostname", "--output", "short-monotonic")
}

var (
	bootSetting   = regexp.MustCompile(`(?m)^\s*(\[(all|none|pi|cm)[\w+]*\]|(dtparam|dtoverlay|core_freq\w*|gpu_freq\w*|arm_freq\w*|arm_64bit|force_turbo|enable_uart|hdmi_enable_4kp60|gpio|include|kernel|cmdline|os_prefix)\b[^#\r\n]*)`)
	kernelWord    = regexp.MustCompile(`\b(console|isolcpus|spidev\.\w+|modprobe\.blacklist|drm_kms_helper\.\w+|video|iomem)=\S+`)
	kernelModule  = regexp.MustCompile(`(?m)^(snd_bcm2835|spi\w*|rp1\w*|vc4|w1\w*|\w*gpiomem|raspberrypi_hwmon|rtc\w*)\b`)
	kernelMessage = regexp.MustCompile(`(?im)^.*(\b(vc4|dpi|hvs|spi\d*|spidev|rp1.pio|gpiomem|rtc\d*)\b|voltage|RT throttling).*$`)
	systemName    = regexp.MustCompile(`(?m)^PRETTY_NAME="?([^"\n]*)`)

	// A mistake is told with its line, which could hold anything, such as a key pasted into the wrong file.
	quotedLine = regexp.MustCompile(`(\bline \d+): .*`)
	// IPv4, then MAC addresses and IPv6 in full, then IPv6 shortened.
	address = regexp.MustCompile(`(?i)\b(\d{1,3}(\.\d{1,3}){3}|[0-9a-f]{1,4}(:[0-9a-f]{1,4}){5,7}|([0-9a-f]{1,4}:)+(:[0-9a-f]{1,4})+)\b`)
)

func withoutQuotedLines(message string) string {
	return quotedLine.ReplaceAllString(message, "$1 (left out; 'lifepanel check' shows it)")
}

func (r BugReport) String() string {
	var written strings.Builder
	table := tabwriter.NewWriter(&written, 0, 0, 2, ' ', 0)
	section := func(title string, lines ...string) {
		body := cmp.Or(strings.TrimRight(strings.Join(lines, "\n"), "\n"), "(none)")
		fmt.Fprintf(table, "== %s\n%s\n\n", title, address.ReplaceAllString(body, "(address)"))
	}
	m, boot := r.Machine, host.ReadBoot(r.Machine.Root)
	findings := slices.Clone(r.Findings)
	for i, f := range findings {
		if f.Check != configCheck || f.Verdict == Problem { // A note on the config quotes only a valid setting.
			findings[i].Text = withoutQuotedLines(f.Text)
		}
	}
	kernel := slices.DeleteFunc(kernelMessage.FindAllString(m.KernelLog, -1), func(line string) bool { return strings.Contains(line, "command line") })

	section("lifepanel "+r.Version, r.system()...)
	section("Findings", Report(findings))
	section("Measured on this board, beside what was planned from the models", measurements(r.Machine.Daemon.Status)...)
	section("Settings of the panel and controls", r.settings()...)
	section("From config.txt", bootSetting.FindAllString(m.read(boot.Dir[1:]+"/config.txt"), -1)...)
	section("From the kernel's command line", kernelWord.FindAllString(m.read("proc/cmdline"), -1)...)
	section("Kernel modules", strings.Join(kernelModule.FindAllString(m.read("proc/modules"), -1), " "))
	section("From the kernel's log", kernel[max(len(kernel)-logLines, 0):]...)
	section("The service's log", withoutQuotedLines(r.Log))
	_ = table.Flush() // A Builder takes everything.
	return text.Printable(strings.TrimSuffix(written.String(), "\n"))
}

func (r BugReport) system() []string {
	m, board := r.Machine, host.Detect(r.Machine.Root)
	system := "unknown"
	if name := systemName.FindStringSubmatch(m.read("etc/os-release")); name != nil {
		system = name[1]
	}
	uptime, _, _ := strings.Cut(m.read("proc/uptime"), ".")
	lines := []string{
		fmt.Sprintf("board\t%s (%s), %d cores", cmp.Or(board.Model, "unknown"), board.SoC, board.Cores),
		"system\t" + system,
		"kernel\t" + cmp.Or(m.read("proc/sys/kernel/osrelease"), "unknown"),
		fmt.Sprintf("time\t%s, %s s after boot", m.localTime(), cmp.Or(uptime, "?")),
		"governor\t" + cmp.Or(m.read(governorFile), "none"),
	}
	if revision, err := fs.ReadFile(m.Root, "sys/firmware/devicetree/base/system/linux,revision"); err == nil {
		lines = append(lines, fmt.Sprintf("revision\t%x", revision))
	}
	var millidegrees float64
	if _, err := fmt.Sscan(m.read("sys/class/thermal/thermal_zone0/temp"), &millidegrees); err == nil {
		lines = append(lines, fmt.Sprintf("temperature\t%.0f C", millidegrees/1000))
	}
	return lines
}

func measurements(s *control.Status) []string {
	if s == nil {
		return []string{"Nothing: the daemon was not running, or could not be asked."}
	}
	lines := []string{"\tmeasured\tplanned"}
	row := func(name, format string, measured, planned float64) {
		switch {
		case planned == 0:
		case measured == 0:
			lines = append(lines, fmt.Sprintf("%s\tnot measured\t"+format, name, planned))
		default:
			lines = append(lines, fmt.Sprintf("%s\t"+format+"\t"+format, name, measured, planned))
		}
	}
	if s.Timing != "" {
		row("refresh ("+s.Timing+")", "%.1f Hz", float64(s.RefreshHz), s.PlannedRefreshHz)
		row("longest gap", "%.1f ms", s.LongestGapMS, 1000/s.PlannedRefreshHz)
		lines = append(lines, fmt.Sprintf("pins read back\t%t\ttrue", s.PinsChecked))
	}
	row("SPI clock", "%.2f MHz", s.SPIHz/1e6, s.PlannedSPIHz/1e6)
	return append(lines,
		fmt.Sprintf("panel failures\t%d\t0", s.PanelFailures),
		fmt.Sprintf("under-voltages\t%d\t0", s.UnderVoltages),
		fmt.Sprintf("So far %d frames, %d gestures and %d clicks of the knob. The brightness is now %d%%.", s.Frames, s.Gestures, s.Turns, s.BrightnessNow))
}

// settings returns what the config file sets, and over that what the daemon is using.
func (r BugReport) settings() (lines []string) {
	values := map[string]string{}
	for key, value := range r.Given {
		values[string(key)] = value
	}
	if r.Machine.Daemon.Status != nil {
		for key, setting := range r.Machine.Daemon.Status.Settings {
			if setting.Source != "default" {
				values[key] = setting.Value
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if strings.HasPrefix(key, "display.") || strings.HasPrefix(key, "input.") {
			lines = append(lines, key+" = "+values[key])
		}
	}
	return lines
}
