package main

import (
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/spf13/cobra"
)

func TestCheckPrintsTodaysSun(t *testing.T) {
	const night = "[night]\nfrom = 'sunset+30m'\nuntil = 'sunrise'\n"
	const svalbard = night + "[place]\nlatitude = 78.216667\nlongitude = 15.633333\n[[schedule]]\nfrom = 'sunset'\nuntil = '17:00'\n"
	for _, c := range []struct {
		zone, config string
		month        time.Month
		want         string
	}{
		{"Europe/Oslo", svalbard, time.March, `^Today the sun rises at 06:27 and sets at 17:49, at 78.2 N, 15.6 E by the time of Europe/Oslo.
night, from sunset+30m until sunrise: 18:19 until 06:20
schedule.1, from sunset until 17:00: no time at all`},
		{"Europe/Oslo", svalbard, time.June, "does not set"},
		{"Europe/Oslo", svalbard, time.December, "does not rise"},
		{"UTC", night, time.March, "^note: the time zone UTC has no city"},
		{"UTC", "[night]\nfrom = '22:00'\n", time.March, "^$"},
	} {
		t.Setenv("TZ", c.zone)
		file, err := configReader(t.TempDir()).Read("config", strings.NewReader(c.config))
		if err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		cmd := new(cobra.Command)
		cmd.SetOut(&out)
		cmd.SetErr(&out)
		printSun(cmd, new(file.Settings()), time.Date(2020, c.month, 15, 9, 0, 0, 0, time.UTC))
		if !strings.Contains("^"+out.String()+"$", c.want) {
			t.Errorf("got:\n%swant:\n%s", &out, c.want)
		}
	}
}
