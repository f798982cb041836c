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
		{rtc, "41", Good, "the clock does not play"}, // a chip without a battery
		{rtc, "1790000000", Good, "Known"},
		{"run/systemd/timesync/synchronized", "", Good, "Known"},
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
