package sun

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"
)

const day = 24 * time.Hour

func TestPublishedTimes(t *testing.T) {
	table, err := os.ReadFile("testdata/usno.txt")
	if err != nil {
		t.Fatal(err)
	}
	var worst time.Duration
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[2:] {
		var p Place
		var date, rise, set string
		if _, err := fmt.Sscan(line, &p.Latitude, &p.Longitude, &date, &rise, &set); err != nil {
			t.Fatal(line, err)
		}
		midnight, _ := time.Parse(time.DateOnly, date)
		if got := p.On(midnight); got.AlwaysUp != (rise == "up") || got.AlwaysDown != (rise == "down") {
			t.Errorf("%s: got %+v", line, got)
		} else if got.AlwaysUp || got.AlwaysDown {
			continue
		}
		// Far from Greenwich, what happens on a UTC date may belong to the day before or after.
		for published, of := range map[string]func(Day) time.Duration{
			rise: func(d Day) time.Duration { return d.Rise }, set: func(d Day) time.Duration { return d.Set },
		} {
			want, _ := time.Parse(time.DateOnly+"15:04", date+published)
			off := day
			for _, start := range []time.Time{midnight.Add(-day), midnight, midnight.Add(day)} {
				if got := start.Add(of(p.On(start))); got.Truncate(day).Equal(midnight) {
					off = min(off, got.Sub(want).Abs())
				}
			}
			if worst = max(worst, off); off > time.Minute {
				t.Errorf("%s: %v from %s", line, off, published)
			}
		}
	}
	t.Log("largest difference:", worst)
}

func TestAYearByTheClockOnTheWall(t *testing.T) {
	for name, p := range map[string]Place{
		"Europe/London": {51.5, -0.1}, "Arctic/Longyearbyen": {78, 16}, "Pacific/Kiritimati": {1.9, -157.3},
		"Asia/Shanghai": {39.5, 76}, "Antarctica/McMurdo": {-90, 166}, "Atlantic/Reykjavik": {64.1, -21.9},
	} {
		zone, err := time.LoadLocation(name)
		if err != nil {
			t.Fatal(err)
		}
		var last Day
		for date := range 366 {
			d := p.On(time.Date(2030, time.January, 1+date, 23, 30, 0, 0, zone))
			middle := (d.Rise + d.Set) / 2
			if d.Rise > d.Set || d.AlwaysDown && d.Rise != d.Set || p.Latitude != -90 && (middle < 10*time.Hour || middle > 16*time.Hour) {
				t.Fatalf("%s, day %d: %+v", name, date, d)
			}
			if last.AlwaysUp && d.AlwaysUp && last.Set != d.Rise+day {
				t.Fatalf("%s, day %d: a gap between %+v and %+v", name, date, last, d)
			}
			if moved := (d.Rise - last.Rise).Abs(); name == "Europe/London" && date > 0 && (moved > 50*time.Minute) != (date == 89 || date == 299) {
				t.Errorf("day %d: sunrise moved by %v; want an hour only as summer time begins and ends", date, moved)
			}
			last = d
		}
	}
}
