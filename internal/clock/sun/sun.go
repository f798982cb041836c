// Package sun works out when the sun rises and sets.
package sun

import (
	"fmt"
	"math"
	"time"
)

// Place is a point on the Earth, in degrees north and east.
type Place struct{ Latitude, Longitude float64 }

// String returns the place as "59.4 N, 24.7 E".
func (p Place) String() string {
	north, east := "N", "E"
	if p.Latitude < 0 {
		north = "S"
	}
	if p.Longitude < 0 {
		east = "W"
	}
	return fmt.Sprintf("%.1f %s, %.1f %s", math.Abs(p.Latitude), north, math.Abs(p.Longitude), east)
}

// Day is what the sun does on one date.
type Day struct {
	// Rise and Set are what the clock on the wall reads, in whole minutes from the date's 00:00.
	// Far from the equator, Rise may be negative and Set more than 24 hours.
	Rise, Set time.Duration
	// AlwaysUp is a polar day: Rise and Set are the sun's lowest points, so the night has no length.
	// AlwaysDown is a polar night: both are its highest point, so the day has none.
	AlwaysUp, AlwaysDown bool
}

const (
	degree = math.Pi / 180
	// horizon is the height of the sun's centre as its upper edge, lifted by the air, comes into sight.
	horizon = -50.0 / 60 * degree
)

// On returns the sun's times on the date of t, by the clocks of t's zone.
func (p Place) On(t time.Time) Day {
	year, month, date := t.Date()
	noonOn := func(days int) time.Time {
		return p.nearestNoon(time.Date(year, month, date+days, 12, 0, 0, 0, t.Location()))
	}
	// Neighbouring dates share the midnight between them, so that polar days join without a gap.
	before, noon, after := noonOn(-1), noonOn(0), noonOn(1)
	first, last := before.Add(noon.Sub(before)/2), noon.Add(after.Sub(noon)/2)
	reading := func(at time.Time) time.Duration {
		_, offset := at.Zone()
		return (at.Sub(time.Date(year, month, date, 0, 0, 0, 0, time.UTC)) + time.Duration(offset)*time.Second).Round(time.Minute)
	}
	return Day{
		Rise: reading(p.crossing(first, noon)), Set: reading(p.crossing(last, noon)),
		AlwaysUp: p.up(first) && p.up(last), AlwaysDown: !p.up(noon),
	}
}

// crossing finds by halving when the sun passes the horizon between a midnight and
// a noon. If it stays up that gives the midnight, and if it stays down the noon.
func (p Place) crossing(midnight, noon time.Time) time.Time {
	if p.up(midnight) && p.up(noon) {
		return midnight
	}
	for p.up(noon) && noon.Sub(midnight).Abs() > time.Second {
		if middle := midnight.Add(noon.Sub(midnight) / 2); p.up(middle) {
			noon = middle
		} else {
			midnight = middle
		}
	}
	return noon
}

// nearestNoon returns when the sun stands highest, within twelve hours of t.
func (p Place) nearestNoon(t time.Time) time.Time {
	for range 2 {
		hourAngle, _ := p.sunAt(t)
		t = t.Add(-time.Duration(hourAngle / math.Pi * float64(12*time.Hour)))
	}
	return t
}

func (p Place) up(t time.Time) bool {
	hourAngle, declination := p.sunAt(t)
	latitude := p.Latitude * degree
	return math.Sin(latitude)*math.Sin(declination)+math.Cos(latitude)*math.Cos(declination)*math.Cos(hourAngle) > math.Sin(horizon)
}

// sunAt returns how far the sun is west of the meridian and north of the equator, in radians.
// These are the Astronomical Almanac's short formulas, good to about a hundredth of a degree.
func (p Place) sunAt(t time.Time) (hourAngle, declination float64) {
	const noonOfJanuary1st2000 = 946728000
	days := float64(t.Unix()-noonOfJanuary1st2000) / (24 * 60 * 60)
	anomaly := (357.528 + 0.9856003*days) * degree
	longitude := (280.460 + 0.9856474*days + 1.915*math.Sin(anomaly) + 0.020*math.Sin(2*anomaly)) * degree
	tilt := (23.439 - 0.0000004*days) * degree
	rightAscension := math.Atan2(math.Cos(tilt)*math.Sin(longitude), math.Cos(longitude))
	sidereal := (280.46062 + 360.98564737*days + p.Longitude) * degree
	return math.Remainder(sidereal-rightAscension, 2*math.Pi), math.Asin(math.Sin(tilt) * math.Sin(longitude))
}
