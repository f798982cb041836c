package daemon

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestZoneThatIsNotUnderstoodIsReported(t *testing.T) {
	t.Setenv("TZ", "JST-9")
	status := start(t, "[display]\ntype = 'none'\n").state()
	expect(t, "the warning names it", strings.Contains(strings.Join(status.Warnings, ""), `TZ="JST-9"`), true)
}

// fixedZone is a zone file for so many hours east of Greenwich.
func fixedZone(hours int) []byte {
	seconds := hours * 3600
	header := "TZif" + strings.Repeat("\x00", 16+16) + "\x00\x00\x00\x01\x00\x00\x00\x04"
	return append([]byte(header), 0, 0, byte(seconds>>8), byte(seconds), 0, 0, 'T', 'S', 'T', 0)
}

func TestZoneIsFollowedWithoutARestart(t *testing.T) {
	path := filepath.Join(t.TempDir(), "localtime")
	write := func(hours int) {
		if err := os.WriteFile(path, fixedZone(hours), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write(0)
	t.Setenv("TZ", path)
	later := time.Now().UTC().Add(9 * time.Hour)
	w := start(t, "[display]\ntype = 'none'\n[[schedule]]\nbrightness = 7\n"+
		later.Add(-time.Hour).Format("from = '15:04'\n")+later.Add(time.Hour).Format("until = '15:04'\n"))
	w.spawn(w.watchZone)
	await := func(what string, happened func() bool) {
		for deadline := time.Now().Add(30 * time.Second); !happened(); time.Sleep(20 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatal("still waiting for", what)
			}
		}
	}
	await("the first zone", func() bool { return w.state().TimeZone == "TST" })
	expect(t, "the brightness in Greenwich", w.state().BrightnessNow, 40)
	write(9)
	await("the schedule", func() bool { return w.state().BrightnessNow == 7 })
	expect(t, "the time is nine hours east", strings.HasSuffix(w.state().Time, "+09:00"), true)
}
