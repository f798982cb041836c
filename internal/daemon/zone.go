package daemon

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"lifepanel/internal/files/watch"
	"lifepanel/internal/settings"
)

// systemZone is where the system keeps its time zone.
const systemZone = "/etc/localtime"

// zoneFile returns the file that decides the time zone, or "" if TZ names one, and an error if that name means nothing.
func zoneFile(tz string, set bool) (string, error) {
	tz = strings.TrimPrefix(tz, ":")
	switch {
	case !set:
		return systemZone, nil
	case filepath.IsAbs(tz):
		_, err := os.Stat(tz)
		return tz, unknownZone(tz, err)
	}
	_, err := time.LoadLocation(tz)
	return "", unknownZone(tz, err)
}

func unknownZone(tz string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the time zone TZ=%q is not understood, so night hours, the schedule and the clock use UTC; unset TZ, or give a name such as Asia/Tokyo", tz)
}

// watchZone follows the time zone, which the Go runtime reads only once.
func (d *daemon) watchZone() {
	path, warning := zoneFile(os.LookupEnv("TZ"))
	d.post(func() { d.setZone(nil, warning) })
	if path == "" {
		return
	}
	file := watch.File[*time.Location]{Path: path, Read: settings.ReadFile}
	file.Parse = func(data []byte, err error) (*time.Location, error) {
		if errors.Is(err, fs.ErrNotExist) {
			return time.UTC, nil
		}
		zone, parseErr := time.LoadLocationFromTZData(path, data)
		if err = cmp.Or(err, parseErr); err != nil {
			return nil, fmt.Errorf("%s is not a time zone (%w); choose one with 'sudo timedatectl set-timezone'", path, err)
		}
		return zone, nil
	}
	file.Changed = func(zone *time.Location, err error) { d.post(func() { d.setZone(zone, err) }) }
	file.Watch(d.ctx, nil)
}

// setZone keeps the last zone if the new one is nil.
func (d *daemon) setZone(zone *time.Location, warning error) {
	if zone != nil {
		d.zone.Store(zone)
		d.app.SetZone(zone)
	}
	if d.zoneWarning = warning; warning != nil {
		d.log.Warn(warning.Error())
	}
}
