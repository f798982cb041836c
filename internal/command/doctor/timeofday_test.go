package doctor

import (
	"slices"
	"strings"
	"testing"
)

func TestTimeOfDay(t *testing.T) {
	const rtc = "sys/class/rtc/rtc0/since_epoch"
	for _, c := range []struct {
		file, text string
		verdict    Verdict
		want       string
	}{
		{rtc, "41", Good, "a battery into the Pi 5's BAT socket"},
		{"proc/device-tree/compatible", "brcm,bcm2711", Good, "dtoverlay=i2c-rtc"},
		{rtc, "1790000000", Good, "It is Thu 1 Jul 2027 09:41 (Europe/London)"},
		{"run/systemd/timesync/synchronized", "", Good, "It is Thu 1 Jul 2027 09:41 (Europe/London)"},
		{"config.toml", "[night]\nfrom = '22:00'", Warning, "the clock does not play"},
	} {
		f := load(t, "pi5")
		f.put(c.file, c.text)
		if findings := f.examine(t, Machine{}); !slices.ContainsFunc(findings, func(f Finding) bool {
			return f.Check == "time of day" && f.Verdict == c.verdict && strings.Contains(f.Text, c.want)
		}) {
			t.Errorf("with %s = %q, want %s %q in:\n%s", c.file, c.text, c.verdict, c.want, Report(findings))
		}
	}
}
