package daemon

import (
	"cmp"
	"fmt"
	"time"

	"lifepanel/internal/hardware/iio"
	"lifepanel/internal/settings"
)

const (
	// A sensor has failed after sensorTries bad readings in a row, sensorRetry apart. It is then tried every sensorRest.
	sensorTries             = 3
	sensorRetry, sensorRest = time.Second, 30 * time.Second
	// driverDelay is how long after the daemon a sensor's driver may turn up at boot.
	driverDelay = 30 * time.Second
)

// sensorOrder is which light sensor to read, and whether to read it now.
type sensorOrder struct {
	sensor settings.Sensor
	lit    bool
}

// sensor is the goroutine that reads the room's light, since a reading can take a second.
type sensor struct {
	d      *daemon
	orders chan sensorOrder // the newest

	// The loop alone touches these.
	ordered sensorOrder
	warning error
}

// update runs on the loop, and tells the goroutine of any change in what is wanted.
func (s *sensor) update() {
	set := s.d.app.Settings()
	order := sensorOrder{set.Sensor, s.d.app.Lit()}
	if order.sensor == settings.AutoSensor && set.Display.Type.IsTerminal() {
		order.sensor = settings.NoSensor // a laptop's sensor is for its own screen
	}
	if order == s.ordered {
		return
	}
	if order.sensor != s.ordered.sensor {
		s.lose(nil)
	}
	select {
	case <-s.orders:
	default:
	}
	s.ordered = order
	s.orders <- order
}

// lose runs on the loop.
func (s *sensor) lose(warning error) {
	if warning != nil && s.warning == nil {
		s.d.log.Warn(warning.Error())
	}
	s.warning = warning
	s.d.app.LoseSensor()
}

func (s *sensor) run() {
	var order sensorOrder
	var dir string // of the sensor, once it has been found
	failures := 0
	next, lateDriver := time.NewTimer(0), time.After(driverDelay)
	defer next.Stop()
	for {
		select {
		case <-s.d.ctx.Done():
			return
		case fresh := <-s.orders:
			if fresh.sensor != order.sensor {
				dir, failures = "", 0
			}
			order = fresh
		case <-lateDriver:
		case <-next.C:
		}
		if next.Stop(); !order.lit || order.sensor == settings.NoSensor {
			continue
		}
		if order.sensor != settings.AutoSensor {
			dir = string(order.sensor)
		} else if dir == "" || failures > 0 { // a driver that is loaded again may get another folder
			dir = cmp.Or(iio.FindLight(s.d.sensors), dir)
		}
		if dir == "" {
			continue
		}
		lux, err := iio.Lux(dir)
		if failures++; err == nil {
			failures = 0
		}
		next.Reset(s.report(order, lux, err, failures))
	}
}

// report hands a reading or a failure to the loop, and returns how long to wait for the next.
func (s *sensor) report(order sensorOrder, lux float64, err error, failures int) time.Duration {
	if err != nil && failures < sensorTries {
		return sensorRetry
	}
	wait := make(chan time.Duration, 1)
	s.d.post(func() {
		switch {
		case order != s.ordered: // overtaken while the sensor was measuring
		case err != nil:
			s.lose(fmt.Errorf(`the light sensor cannot be read, so the brightness stays as set: %w; check its wiring, or set %s to "none"`, err, settings.LightSensor))
		default:
			s.warning = nil
			wait <- s.d.app.Sense(lux)
		}
	})
	select {
	case w := <-wait:
		return w
	default:
		return sensorRest
	}
}
