package daemon

import (
	"lifepanel/internal/clock/zone"
	"lifepanel/internal/files/watch"
	"lifepanel/internal/settings"
)

// readZone takes the time zone before the loop starts, so that the first frame knows whether it is night.
func (d *daemon) readZone() {
	z, err := zone.System()
	d.zone.Store(&z)
	d.warnOfZone(err)
}

// watchZone follows the time zone, which the Go runtime reads only once. A file that is no zone leaves the last one in force.
func (d *daemon) watchZone() {
	file := watch.File[zone.Zone]{Path: zone.File(), Read: settings.ReadFile}
	if file.Path == "" {
		return
	}
	file.Parse = func([]byte, error) (zone.Zone, error) { return zone.System() }
	file.Changed = func(z zone.Zone, err error) {
		d.post(func() {
			if d.warnOfZone(err); err == nil {
				d.zone.Store(&z)
				d.app.SetZone(z)
				d.logWarnings()
			}
		})
	}
	file.Watch(d.ctx, nil)
}

func (d *daemon) warnOfZone(warning error) {
	if warning != nil && (d.zoneWarning == nil || warning.Error() != d.zoneWarning.Error()) {
		d.log.Warn(warning.Error())
	}
	d.zoneWarning = warning
}
