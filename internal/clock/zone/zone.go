// Package zone finds the system's time zone, with its name and its city, which the Go runtime does not tell.
package zone

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"lifepanel/internal/clock/sun"
)

const (
	systemFile = "/etc/localtime"
	database   = "/usr/share/zoneinfo"
)

// Zone is a time zone. The zero value leaves times in the zone that they have.
type Zone struct {
	// Location has a name such as "Europe/London", or an empty one if its file does not tell.
	Location *time.Location
	City     *sun.Place // nil for a zone such as UTC
}

// In returns t as the zone's clocks read it.
func (z Zone) In(t time.Time) time.Time { return t.In(cmp.Or(z.Location, t.Location())) }

// Name returns a name such as "Europe/London", or failing that the abbreviation in use at t.
func (z Zone) Name(t time.Time) string {
	t = z.In(t)
	abbreviation, _ := t.Zone()
	return cmp.Or(t.Location().String(), abbreviation)
}

// Place returns the zone's city. Without one it is a point on the equator,
// where the sun rises near 06:00 and sets near 18:00.
func (z Zone) Place(t time.Time) sun.Place {
	if z.City != nil {
		return *z.City
	}
	const secondsPerDegree = 24 * 60 * 60 / 360
	_, offset := z.In(t).Zone()
	return sun.Place{Longitude: float64(offset) / secondsPerDegree}
}

// File returns the file that decides the zone, or "" if TZ gives a name.
func File() string {
	switch tz, set := os.LookupEnv("TZ"); {
	case !set:
		return systemFile
	case filepath.IsAbs(strings.TrimPrefix(tz, ":")):
		return strings.TrimPrefix(tz, ":")
	}
	return ""
}

// System returns the zone in force. With an error that is UTC.
func System() (Zone, error) {
	z, err := load()
	if err != nil {
		return Zone{Location: time.UTC}, err
	}
	return z, nil
}

func load() (Zone, error) {
	tz, path := strings.TrimPrefix(os.Getenv("TZ"), ":"), File()
	unknown := fmt.Errorf("the time zone TZ=%q is not understood, so night hours, the schedule and the clock use UTC; unset TZ, or give a name such as Asia/Tokyo", tz)
	if path == "" {
		location, err := time.LoadLocation(tz)
		if err != nil {
			return Zone{}, unknown
		}
		return Zone{location, cityOf(os.DirFS(database), tz)}, nil
	}
	data, err := readZoneFile(path)
	switch missing := errors.Is(err, fs.ErrNotExist); {
	case missing && tz != "":
		return Zone{}, unknown
	case missing:
		return Zone{Location: time.UTC}, nil
	}
	name := nameOf(path)
	location, parseErr := time.LoadLocationFromTZData(name, data)
	if err = cmp.Or(err, parseErr); err != nil {
		return Zone{}, fmt.Errorf("%s is not a time zone (%w); choose one with 'sudo timedatectl set-timezone'", path, err)
	}
	return Zone{location, cityOf(os.DirFS(database), name)}, nil
}

// readZoneFile refuses a device, a pipe or a large file unread. Real zones take a few kilobytes.
func readZoneFile(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > 1<<20) {
		return nil, errors.New("it is not a small, ordinary file")
	}
	return os.ReadFile(path)
}

// nameOf returns the name of a zone from its file's place in the database, or from a link to that.
// It follows only one link, because the database has links of its own, to cities far away.
func nameOf(path string) string {
	if target, err := os.Readlink(path); err == nil && !strings.Contains(path, "zoneinfo/") {
		path = target
	}
	_, name, _ := strings.Cut(path, "zoneinfo/")
	return name
}

// cityOf looks a zone up in tzdata's list of cities. It follows an old name, such as Asia/Calcutta, to the present one.
func cityOf(tzdata fs.FS, name string) *sun.Place {
	find := func(file, line string) [][]byte {
		text, _ := fs.ReadFile(tzdata, file) // without tzdata, no zone has a city
		return regexp.MustCompile("(?m)^" + line).FindSubmatch(text)
	}
	city := func(name string) *sun.Place {
		m := find("zone.tab", `\w+\t([-+]\d\d)(\d\d)\d*([-+]\d{3})(\d\d)\d*\t`+regexp.QuoteMeta(name)+`(\t|$)`)
		if m == nil {
			return nil
		}
		return &sun.Place{Latitude: angle(m[1], m[2]), Longitude: angle(m[3], m[4])}
	}
	name = strings.ToValidUTF8(name, "?")
	if place := city(name); place != nil {
		return place
	}
	if link := find("tzdata.zi", `L (\S+) `+regexp.QuoteMeta(name)+`$`); link != nil {
		return city(string(link[1]))
	}
	return nil
}

// angle joins signed degrees and minutes, which are known to be digits.
func angle(degrees, minutes []byte) float64 {
	d, _ := strconv.ParseFloat(string(degrees), 64)
	m, _ := strconv.ParseFloat(string(degrees[:1])+string(minutes), 64)
	return d + m/60
}
