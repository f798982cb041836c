package doctor

import (
	"errors"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"lifepanel/internal/daemon/control"
	"lifepanel/internal/report"
	"lifepanel/internal/settings"
)

func oneLine(s string) string { return strings.Join(strings.Fields(s), " ") }

func measuring(h control.Hardware) Daemon { return Daemon{Status: &control.Status{Hardware: h}} }

func TestWhatTheDaemonKnows(t *testing.T) {
	type hardware = control.Hardware
	for want, daemon := range map[string]Daemon{
		"PROBLEM panel It has failed, and is dark until a retry works: no SPI":         {Status: &control.Status{PanelError: "no SPI"}},
		"PROBLEM controls They cannot be read: busy":                                   {Status: &control.Status{InputError: "busy"}},
		"PROBLEM daemon It has refused its config file":                                {Status: &control.Status{ConfigError: "line 3"}},
		"warning daemon the card is full":                                              {Status: &control.Status{Warnings: []string{"the card is full"}}},
		"warning daemon You may not ask it":                                            {Err: fs.ErrPermission},
		"PROBLEM daemon It does not answer: timeout":                                   {Err: errors.New("timeout")},
		"warning panel It works now, but has failed 3 times. The last failure was: up": measuring(hardware{PanelFailures: 3, LastPanelError: "up"}),
		"ok refresh 239.5 Hz is measured and 240.0 Hz planned, with pwm timing;":       measuring(hardware{Timing: "pwm", RefreshHz: 239.5, PlannedRefreshHz: 240, LongestGapMS: 5}),
		"warning refresh 150.0 Hz":                                                     measuring(hardware{RefreshHz: 150, PlannedRefreshHz: 240}),
		"gap was 80.0 ms, which shows as a blink":                                      measuring(hardware{RefreshHz: 240, PlannedRefreshHz: 240, LongestGapMS: 80}),
		"ok SPI clock 2.98 MHz":                                                        measuring(hardware{SPIHz: 2.976e6, PlannedSPIHz: 3e6}),
		"warning SPI clock 2.40 MHz":                                                   measuring(hardware{SPIHz: 2.4e6, PlannedSPIHz: 3e6}),
		"ok read-back":                                                                 measuring(hardware{PinsChecked: true}),
	} {
		if got := oneLine(Report(daemon.Findings())); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if findings := (Daemon{Err: control.ErrNotRunning}).Findings(); findings != nil {
		t.Errorf("with no daemon: %v", findings)
	}
}

func TestBugReportHasTheBoardAndNothingPrivate(t *testing.T) {
	const cmdline = "console=tty1 ip=192.168.1.20 smsc95xx.macaddr=B8:27:EB:12:34:56 wifi.ssid=HomeNet spidev.bufsiz=65536"
	f := load(t, "pi4")
	f.put("proc/cmdline", cmdline)
	f.put("etc/os-release", "PRETTY_NAME=\"Debian GNU/Linux 13 (trixie)\"\n")
	f.put(configTxt, "# HomeNet\ndtparam=spi=on # hunter2\npsk=hunter2\n")
	daemon := measuring(control.Hardware{Timing: "pwm", RefreshHz: 238.2, PlannedRefreshHz: 240, LongestGapMS: 6.1, UnderVoltages: 2})
	daemon.Status.Warnings = []string{"my.rle: line 2: hunter2"}
	daemon.Status.Settings = map[string]report.Setting{"display.brightness": {Value: "12", Source: "device"}}
	got := oneLine(BugReport{
		Version: "1.2", Findings: daemon.Findings(),
		Machine: Machine{Root: fstest.MapFS(f), Daemon: daemon, Now: summerMorning, KernelLog: "Kernel command line: " + cmdline +
			"\nwlan0: associated with HomeNet\nhwmon hwmon1: Undervoltage detected!\nspi0.0: b8:27:eb:12:34:56 fe80::1c2:3 10.0.0.7\n"},
		Given: map[settings.Key]string{"display.type": "hub75", "life.pattern": "HomeNet"},
		Log:   "config.toml: line 9: psk = \"hunter2\": unknown key\nthe panel failed \x1b[2J\n",
	}.String())
	for _, want := range []string{
		"lifepanel 1.2", "BCM2711", "13 (trixie)", "1 Jul 2027 09:41 (Europe/London)", "refresh (pwm) 238.2 Hz 240.0 Hz", "longest gap 6.1 ms 4.2 ms", "under-voltages 2",
		"display.brightness = 12 display.type = hub75", "dtparam=spi=on", "spidev.bufsiz=65536", "Undervoltage detected", "line 9", "the panel failed",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("want %q in %s", want, got)
		}
	}
	for _, private := range []string{"homenet", "hunter2", "192.168", "10.0.0", "b8:27", "fe80", "\x1b"} {
		if strings.Contains(strings.ToLower(got), private) {
			t.Errorf("%q is in %s", private, got)
		}
	}
}
