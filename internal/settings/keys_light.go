package settings

import (
	"errors"
	"path"
	"strings"

	"lifepanel/internal/clock/sun"
)

// The keys of [place] and [light].
const (
	Latitude    Key = "place.latitude"
	Longitude   Key = "place.longitude"
	LightSensor Key = "light.sensor"
)

// PlaceSettings is the table [place]. What is nil comes from the city of the time zone.
type PlaceSettings struct{ Latitude, Longitude *float64 }

// Over returns a place with the owner's figures in place of its own.
func (p PlaceSettings) Over(place sun.Place) sun.Place {
	if p.Latitude != nil {
		place.Latitude = *p.Latitude
	}
	if p.Longitude != nil {
		place.Longitude = *p.Longitude
	}
	return place
}

// Sensor is the value of [LightSensor]: one of the constants, or the folder of an IIO device.
type Sensor string

// The sensors that are not folders.
const (
	AutoSensor Sensor = "auto"
	NoSensor   Sensor = "none"
)

func init() {
	addKeys("Where sunrise and sunset are seen from; unset, the city of the time zone",
		spec{key: Latitude, example: "59.4", aliases: []string{"lat"},
			help: "Degrees north; south is negative.",
			set:  to(degrees(90, "n", "s"), func(s *Settings, v float64) { s.Place.Latitude = &v })},
		spec{key: Longitude, example: "24.7", aliases: []string{"lon", "long", "lng"},
			help: "Degrees east; west is negative.",
			set:  to(degrees(180, "e", "w"), func(s *Settings, v float64) { s.Place.Longitude = &v })})
	addKeys("A light sensor dims the panel in a dark room",
		spec{key: LightSensor, initial: string(AutoSensor),
			help: `"auto" takes the first one found; or "none", or an IIO device's folder.`,
			set:  to(parsed(parseSensor), func(s *Settings, v Sensor) { s.Sensor = v })})
}

// degrees reads an angle with a sign, or with a point of the compass as in "0.1° W".
func degrees(limit float64, positive, negative string) reader[float64] {
	return reader[float64]{format: formatNumber, parse: func(text string) (float64, error) {
		text = strings.ToLower(text)
		if rest, ok := strings.CutSuffix(text, negative); ok {
			text = "-" + rest
		}
		return number(-limit, limit, "°").parse(strings.TrimSpace(strings.TrimSuffix(text, positive)))
	}}
}

func parseSensor(text string) (Sensor, error) {
	if word := Sensor(strings.ToLower(text)); word == AutoSensor || word == NoSensor {
		return word, nil
	}
	if !path.IsAbs(text) || checkName(text) != nil {
		return "", errors.New(`must be "auto", "none", or a folder such as "/sys/bus/iio/devices/iio:device0"`)
	}
	return Sensor(path.Clean(text)), nil
}

// SunHours is hours that follow the sun, and the table that has them, such as "night" or "schedule.2".
type SunHours struct {
	Hours
	Table string
}

// SunHours lists the hours in force that follow the sun.
func (s *Settings) SunHours() (list []SunHours) {
	if s.Night.Enabled && s.Night.FollowsSun() {
		list = append(list, SunHours{s.Night.Hours, nightTable})
	}
	for _, e := range s.Schedule {
		if e.FollowsSun() {
			list = append(list, SunHours{e.Hours, strings.TrimSuffix(string(scheduleKey(e.Number, "")), ".")})
		}
	}
	return list
}
