package zone

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

func TestCities(t *testing.T) {
	tzdata := fstest.MapFS{
		"zone.tab": {Data: []byte("# a remark\nGB\t+513030-0000731\tEurope/London\nIN\t+2232+08822\tAsia/Kolkata\n" +
			"AR\t-3436-05827\tAmerica/Argentina/Buenos_Aires\tBuenos Aires (BA, CF)\n")},
		"tzdata.zi": {Data: []byte("L Asia/Kolkata Asia/Calcutta\nL Etc/UTC UTC\n")},
	}
	for name, want := range map[string]string{
		"Europe/London": "51.5 N, 0.1 W", "America/Argentina/Buenos_Aires": "34.6 S, 58.5 W", "Asia/Calcutta": "22.5 N, 88.4 E",
		"UTC": "<nil>", "Europe/Lond": "<nil>", "": "<nil>", "(\xff": "<nil>",
	} {
		if got := fmt.Sprint(cityOf(tzdata, name)); got != want {
			t.Errorf("%q is at %s, want %s", name, got, want)
		}
	}
}

func TestSystem(t *testing.T) {
	tokyo, err := os.ReadFile(database + "/Asia/Tokyo")
	if err != nil {
		t.Skip("needs tzdata:", err)
	}
	dir := t.TempDir()
	link, copied, junk := filepath.Join(dir, "link"), filepath.Join(dir, "copy"), filepath.Join(dir, "junk")
	for _, err := range []error{os.Symlink(database+"/Asia/Tokyo", link), os.WriteFile(copied, tokyo, 0o600), os.WriteFile(junk, []byte("Tokyo"), 0o600)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	noon := time.Date(2030, time.June, 1, 12, 0, 0, 0, time.UTC)
	const named, utc = "21:00 Asia/Tokyo 35.6 N, 139.7 E <nil>", "12:00 UTC 0.0 N, 0.0 E "
	for tz, want := range map[string]string{
		"Asia/Tokyo": named, ":" + link: named, database + "/Asia/Tokyo": named, copied: "21:00 JST 0.0 N, 135.0 E <nil>",
		"": utc + "<nil>", "JST-9": utc + "the time zone TZ", dir + "/none": utc + "the time zone TZ",
		junk: utc + junk + " is not a time zone", dir: utc + dir + " is not a time zone",
	} {
		t.Setenv("TZ", tz)
		z, err := System()
		if got := fmt.Sprintln(z.In(noon).Format("15:04"), z.Name(noon), z.Place(noon), err); !strings.HasPrefix(got, want) {
			t.Errorf("TZ=%s gives %swant %s", tz, got, want)
		}
	}
}
