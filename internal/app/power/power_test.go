package power

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"lifepanel/internal/clock/sun"
	"lifepanel/internal/clock/zone"
	"lifepanel/internal/hardware/panelconfig"
	"lifepanel/internal/settings"
)

var midsummer = time.Date(2030, time.June, 21, 0, 0, 0, 0, time.UTC)

func powered(t *testing.T, config string) *Power {
	t.Helper()
	file, err := settings.Reader{Panels: &panelconfig.Catalog{Describe: panelconfig.DescribeVirtual}}.Read("config", strings.NewReader(config))
	if err != nil {
		t.Fatal(err)
	}
	return &Power{Settings: new(file.Settings())}
}

func (p *Power) moveTo(t *testing.T, name string, city sun.Place) {
	t.Helper()
	location, err := time.LoadLocation(name)
	if err != nil {
		t.Fatal(err)
	}
	p.Zone = zone.Zone{Location: location, City: &city}
}

// switches sleeps from wake to wake as the loop does, and lists when the panel goes dark or is lit.
func (p *Power) switches(from time.Time, days int) string {
	var list []string
	p.Advance(from)
	if !p.Lit() {
		list = append(list, "dark")
	}
	for end := from.AddDate(0, 0, days); p.now.Before(end); {
		was := p.Lit()
		if p.Advance(p.Wake()); p.Lit() != was {
			list = append(list, p.Wall().Format("15:04"))
		}
	}
	return strings.Join(list, " ")
}

func TestNightFollowsTheSun(t *testing.T) {
	const night = "[night]\nfrom = 'sunset+30m'\nuntil = 'sunrise'\n"
	noonOf := func(month time.Month, day int) time.Time { return time.Date(2020, month, day, 11, 0, 0, 0, time.UTC) }
	p := powered(t, night)
	p.moveTo(t, "Arctic/Longyearbyen", sun.Place{Latitude: 78.216667, Longitude: 15.633333})
	// The Naval Observatory has 06:27 and 17:49 for this date.
	if got := p.switches(noonOf(time.March, 14), 2); !strings.Contains(got, " 06:27 18:19 ") {
		t.Errorf("in March: %s", got)
	}
	for _, hours := range []string{night, strings.Replace(night, "+30m", "", 1)} {
		p.Settings = powered(t, hours).Settings
		if got := p.switches(noonOf(time.July, 1), 10); got != "" {
			t.Errorf("under the midnight sun: %s", got)
		}
	}
	if got := p.switches(noonOf(time.December, 1), 10); got != "dark" {
		t.Errorf("in the polar night: %s", got)
	}

	// The owner's place wins over the city. The Observatory has 05:11 and 19:32 UTC.
	p = powered(t, night+"[place]\nlatitude = -36.833333\nlongitude = 174.8\n")
	p.moveTo(t, "Pacific/Auckland", sun.Place{})
	if got := p.switches(noonOf(time.June, 15).Add(-11*time.Hour), 1); got != "17:41 07:32" {
		t.Errorf("in Auckland: %s", got)
	}
}

func TestAZoneWithNoCityIsWarnedOf(t *testing.T) {
	const night = "[night]\nfrom = 'sunset'\n"
	for config, want := range map[string]bool{
		night: true, "[[schedule]]\nuntil = 'sunrise'\n": true, night + "[place]\nlatitude = 1\n": true,
		night + "[place]\nlatitude = 1\nlongitude = 0\n": false, night + "enabled = false\n": false, "[night]\nfrom = '22:00'\n": false,
	} {
		s := powered(t, config).Settings
		if err := PlaceWarning(s, zone.Zone{}, midsummer); (err != nil) != want || PlaceWarning(s, zone.Zone{City: new(sun.Place)}, midsummer) != nil {
			t.Errorf("%q gives %v", config, err)
		}
	}
}

// sense runs a panel in a room for a time, and returns its brightness after each reading.
func (p *Power) sense(length time.Duration, lux func() float64) (levels []int) {
	for end := p.now.Add(length); p.now.Before(end); {
		p.Advance(p.now.Add(p.Sense(lux())))
		levels = append(levels, p.Brightness())
	}
	return levels
}

func steady(lux float64) func() float64 { return func() float64 { return lux } }

func turnsBack(levels []int) (turns int) {
	way := 0
	for i := 1; i < len(levels); i++ {
		if step := levels[i] - levels[i-1]; step != 0 {
			if step*way < 0 {
				turns++
			}
			way = step
		}
	}
	return turns
}

// The sensor wavers by a tenth, and catches the panel's own light, which changes with each scene.
func TestADayWithASensorHasOneRiseAndOneFall(t *testing.T) {
	for _, caught := range []float64{0, 0.3, ownLux} {
		p, random := powered(t, "[display]\nbrightness = 80\n"), rand.New(rand.NewPCG(1, 0))
		p.Advance(midsummer)
		levels := p.sense(24*time.Hour, func() float64 {
			hours := p.now.Sub(midsummer).Hours()
			daylight := 600 * max(math.Sin((hours-6)*math.Pi/12), 0)
			scene := float64(p.now.Minute()*7%10) / 10
			return (daylight + caught*scene*float64(p.Brightness())) * (0.9 + 0.2*random.Float64())
		})
		if night, noon, late := levels[0], levels[len(levels)/2], levels[len(levels)-1]; turnsBack(levels) != 1 || night != glimmer || noon != 80 || late != glimmer {
			t.Errorf("catching %v lux a percent: turned %d times; %d%%, %d%% at noon, %d%%", caught, turnsBack(levels), night, noon, late)
		}
	}
}

func TestALampIsFollowedSlowlyAndAShadowNotAtAll(t *testing.T) {
	p := powered(t, "[display]\nbrightness = 100\n")
	p.Advance(midsummer)
	for i, stage := range []struct {
		lux         float64
		length      time.Duration
		least, most int
	}{
		{500, time.Second, 100, 100}, {0, 4 * time.Second, 100, 100}, {500, 10 * time.Second, 100, 100},
		{0, 8 * time.Second, 40, 80}, {0, 30 * time.Second, glimmer, glimmer},
		{500, 8 * time.Second, glimmer + 1, 10}, {500, 30 * time.Second, 100, 100},
	} {
		if p.sense(stage.length, steady(stage.lux)); p.Brightness() < stage.least || p.Brightness() > stage.most {
			t.Errorf("stage %d ends at %d%%", i, p.Brightness())
		}
	}
}

func TestTheSensorBesideOtherDimming(t *testing.T) {
	p := powered(t, "[night]\nfrom = '01:00'\nuntil = '02:00'\nbrightness = 5\n[[schedule]]\nfrom = '03:00'\nuntil = '04:00'\nbrightness = 90\n")
	check := func(what string, want int) {
		t.Helper()
		if p.Brightness() != want {
			t.Errorf("%s: %d%%, want %d%%", what, p.Brightness(), want)
		}
	}
	for hour, want := range []int{40, 5, 40, 90} {
		p.Advance(midsummer.Add(time.Duration(hour) * time.Hour))
		p.sense(time.Minute, steady(0))
		check("in the dark", glimmer)
		p.sense(time.Minute, steady(1000))
		check("in the light", want)
	}
	p.Off = true
	if p.Advance(p.now.Add(time.Minute)); p.Lux() != nil {
		t.Error("a dark panel has a reading")
	}
	p.Touch()
	check("woken, before a reading", glimmer)
	p.Sense(1000)
	check("after one", 90)
	p.sense(time.Minute, steady(0))
	p.LoseSensor()
	check("when the sensor has failed", 90)
}
