package settings

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"lifepanel/internal/clock/sun"
)

// weekOf lists when a Saturday's entry begins and ends, in a week of like days.
func weekOf(t *testing.T, from, until string, d sun.Day) string {
	t.Helper()
	e := mustParse(t, fmt.Sprintf("[[schedule]]\ndays = 'sat'\nbrightness = 7\nfrom = %q\nuntil = %q", from, until)).Settings().Schedule[0]
	var changes []string
	now, was := Now{Sun: [...]sun.Day{d, d, d, d, d}}, false
	for at := 3 * day; at < 10*day; at += 10 * time.Minute {
		if now.Weekday, now.Clock = time.Weekday(at/day%7), at%day; e.Covers(&now) != was {
			was, changes = !was, append(changes, now.Weekday.String()[:3]+" "+timeOfDay().format(now.Clock))
		}
	}
	return strings.Join(changes, " to ")
}

func TestHoursThroughTheSeasons(t *testing.T) {
	winter, summer := sun.Day{Rise: 9 * time.Hour, Set: 15 * time.Hour}, sun.Day{Rise: 4 * time.Hour, Set: 23 * time.Hour}
	for _, c := range []struct{ from, until, winter, summer string }{
		{"24:00", "02:00", "Sun 00:00 to Sun 02:00", "Sun 00:00 to Sun 02:00"},
		{"24:00", "24:00", "Sun 00:00 to Mon 00:00", "Sun 00:00 to Mon 00:00"},
		{"22:00", "00:00", "Sat 22:00 to Sun 00:00", "Sat 22:00 to Sun 00:00"},
		{"24:00", "sunrise", "Sun 00:00 to Sun 09:00", "Sun 00:00 to Sun 04:00"},
		{"Sunset + 90 min", "sunrise", "Sat 16:30 to Sun 09:00", "Sun 00:30 to Sun 04:00"},
		{"sunrise-5h", "sunset", "Sat 04:00 to Sat 15:00", "Fri 23:00 to Sat 23:00"},
		{"sunset", "21:00", "Sat 15:00 to Sat 21:00", ""},
		{"sunset", "midnight", "Sat 15:00 to Sun 00:00", "Sat 23:00 to Sun 00:00"},
		{"07:00", "sunrise", "Sat 07:00 to Sat 09:00", ""},
		{"sunrise", "08:00", "", "Sat 04:00 to Sat 08:00"},
		{"sunrise", "01:00", "Sat 09:00 to Sun 01:00", "Sat 04:00 to Sun 01:00"},
		{"sunset-1h", "sunset+1h", "Sat 14:00 to Sat 16:00", "Sat 22:00 to Sun 00:00"},
		{"sunset+3h", "sunset+2h", "Sat 18:00 to Sun 17:00", "Sun 02:00 to Mon 01:00"},
	} {
		if w, s := weekOf(t, c.from, c.until, winter), weekOf(t, c.from, c.until, summer); w != c.winter || s != c.summer {
			t.Errorf("%s until %s is %q in winter and %q in summer", c.from, c.until, w, s)
		}
	}
}

func TestSpellingsOfSunAndPlace(t *testing.T) {
	for key, cases := range map[Key]map[string]string{
		NightFrom:   {"SUNSET": "sunset", "sunset+0m": "sunset", "sunrise − 1h 30m": "sunrise-1h30m", "sunset+30": "", "sunset+7h": "", "sunset+90s": "", "sunset+": "", "dusk": ""},
		Latitude:    {"59,4": "59.4", "33.9° S": "-33.9", "51.5N": "51.5", "91": "", "-3 S": "", "24 E": ""},
		Longitude:   {"0.1 W": "-0.1", "-122.4": "-122.4", "181": ""},
		LightSensor: {"None": "none", "/sys/bus/iio/devices/iio:device1/": "/sys/bus/iio/devices/iio:device1", "bh1750": ""},
	} {
		row, _ := lookup(string(key))
		for text, want := range cases {
			if got, err := row.set(new(Settings), text); got != want {
				t.Errorf("%s = %q reads as %q, %v; want %q", key, text, got, err, want)
			}
		}
	}
}
