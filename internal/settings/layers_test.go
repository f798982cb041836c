package settings

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"lifepanel/engine"
	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/testenv/reference"
)

func valueOf(l *Layers, key Key) Value {
	values := l.Values()
	return values[slices.IndexFunc(values, func(v Value) bool { return v.Key == key })]
}

func expect(t *testing.T, l *Layers, key Key, text string, source Source) {
	t.Helper()
	if got, want := valueOf(l, key), (Value{key, text, source}); got != want {
		t.Fatalf("got %v, want %v", got, want)
	}
}

// restart passes what l saves through JSON, as the state file does.
func restart(t *testing.T, l *Layers, file *File, loadErr error) *Layers {
	t.Helper()
	data, err := json.Marshal(l.Saved())
	must(t, err)
	var saved Saved
	must(t, json.Unmarshal(data, &saved))
	return NewLayers(panels.Catalog, file, loadErr, saved)
}

// The model is the rule as the manual states it: a key has the value of
// whatever happened to it last.
func TestLatestChangeWins(t *testing.T) {
	defaults := map[Key]string{Speed: "10", Brightness: "40", Density: "35"}
	keys := []Key{Speed, Brightness, Density}
	random := rand.New(rand.NewPCG(1, 2))
	inFile, model := map[Key]string{}, map[Key]Value{}
	fromFile := func(key Key) {
		if model[key] = (Value{key, inFile[key], FromConfig}); inFile[key] == "" {
			model[key] = Value{key, defaults[key], FromDefault}
		}
	}
	file := func() *File {
		text := "# A file of no bytes would count as a failed save.\n"
		for _, key := range keys {
			if spelling := []string{"%s = %s\n", "%s = '%s.0' # respelled\n"}[random.IntN(2)]; inFile[key] != "" {
				text += fmt.Sprintf(spelling, key, inFile[key])
			}
		}
		return mustParse(t, text)
	}
	for _, key := range keys {
		fromFile(key)
	}
	l := NewLayers(panels.Catalog, nil, nil, Saved{})
	for range reference.Scale(60, 1000, 5000) {
		key, value := keys[random.IntN(3)], []string{"", "10", "35", "40"}[random.IntN(4)]
		switch action := random.IntN(20); {
		case action < 8 && value != "":
			must(t, l.Set(key, value))
			model[key] = Value{key, value, FromDevice}
		case action < 17:
			if inFile[key] != value {
				inFile[key] = value
				fromFile(key)
			}
			if action%2 == 0 {
				l.SetFile(file())
			} else {
				l = restart(t, l, file(), nil)
			}
		case action < 19:
			l = restart(t, l, nil, errors.New("a typo"))
		default:
			l.Reset()
			for _, key := range keys {
				fromFile(key)
			}
		}
		for key, want := range model {
			expect(t, l, key, want.Text, want.Source)
		}
		if got := strconv.Itoa(l.Settings().Brightness); got != model[Brightness].Text {
			t.Fatalf("brightness %s, want %v", got, model[Brightness])
		}
	}
}

func TestChoiceAgainstResolvingEverything(t *testing.T) {
	l := NewLayers(panels.Catalog, mustParse(t, sample), nil, Saved{})
	for _, c := range []Choice{
		BrightnessField.To(7), SpeedField.To(0.15), DensityField.To(90), MaxAgeField.To(1_000_000), ZoomField.To(ZoomLevels[3]), WorldField.To(WorldSize{Auto: true}), CameraField.To(CameraFixed), LockField.To(true), KeepRule("mine", engine.Life()),
		RuleField.To(engine.Presets()[5].Rule), EdgesField.To(engine.Wrap), PatternField.To("glider"),
		AutopilotField.To(false), PaletteField.To(l.Settings().Palettes[3]),
	} {
		l.Choose(c)
		slow := l.resolve(l.changes, "")
		if slow.problems != nil || !reflect.DeepEqual(l.Settings(), slow.settings) || !maps.Equal(l.current.canonical, slow.canonical) {
			t.Errorf("%s = %s gives %v, %v", c.Key, c.text, l.current.canonical, slow.problems)
		}
	}
	l.Reset()
	expect(t, l, Speed, "2.5", FromConfig)
}

func TestEditAndEditBack(t *testing.T) {
	l := NewLayers(panels.Catalog, mustParse(t, "life.speed = 5"), nil, Saved{})
	must(t, l.Set(Speed, "50"))
	l.SetFile(mustParse(t, "life.speed = 6"))
	l.SetFile(mustParse(t, "life.speed = 5"))
	expect(t, l, Speed, "5", FromConfig)
}

func TestBadFileAtStartKeepsThePanel(t *testing.T) {
	l := NewLayers(panels.Catalog, mustParse(t, sample), nil, Saved{})
	must(t, l.Set(Speed, "50"))
	for range 2 {
		l = restart(t, l, nil, errors.New("a typo"))
		expect(t, l, DisplayType, "max7219", FromConfig)
		expect(t, l, Speed, "50", FromDevice)
	}
}

func TestEmptyFileAtStartKeepsThePanel(t *testing.T) {
	l := restart(t, NewLayers(panels.Catalog, mustParse(t, sample), nil, Saved{}), mustParse(t, ""), nil)
	expect(t, l, DisplayType, "max7219", FromConfig)
	if len(l.Warnings()) != 1 || l.Saved().Config != sample {
		t.Errorf("warnings %v, last good config %q", l.Warnings(), l.Saved().Config)
	}
}

func TestMissingFileAtStartIsNoEdit(t *testing.T) {
	l := NewLayers(panels.Catalog, mustParse(t, sample), nil, Saved{})
	must(t, l.Set(Speed, "50"))
	l = restart(t, l, nil, fs.ErrNotExist)
	expect(t, l, DisplayType, "terminal", FromDefault)
	l.SetFile(mustParse(t, sample))
	expect(t, l, Speed, "50", FromDevice)
}

func TestChangesThatNoLongerFit(t *testing.T) {
	for name, c := range map[string]struct {
		before, after string
		changes       []string
		kept          string
	}{
		"pin of the new panel": {"", "display.type = 'max7219'", []string{"input.play 10", "input.step 17"}, "input.step"},
		"pin of a control":     {"", "input.step = 5", []string{"input.play 5", "life.speed 3"}, "life.speed"},
		"impossible size":      {"", "display.type = 'max7219'", []string{"display.height 16", "display.width 30"}, "display.height"},
		"palette removed":      {"palettes.a = ['red']", "#", []string{"life.palette a", "life.zoom 2"}, "life.zoom"},
		"zoom beyond panel":    {"", "display.height = 2", []string{"display.width 8", "life.zoom 4"}, "display.width"},
		"size against zoom":    {"", "life.zoom = 4", []string{"display.brightness 9", "display.width 2"}, "display.brightness"},
		"panel against a pin":  {"", "input.play = 10", []string{"life.speed 3", "display.type max7219"}, "life.speed"},
		"empty night":          {"", "night.until = '23:00'", []string{"night.from 23:00", "night.wake 5s"}, "night.wake"},
	} {
		l := NewLayers(panels.Catalog, mustParse(t, c.before), nil, Saved{})
		for _, change := range c.changes {
			key, value, _ := strings.Cut(change, " ")
			must(t, l.Set(Key(key), value))
		}
		stopped := restart(t, l, mustParse(t, c.after), nil)
		l.SetFile(mustParse(t, c.after))
		for _, l := range []*Layers{l, stopped} {
			if valueOf(l, Key(c.kept)).Source != FromDevice || len(l.Warnings()) != 1 {
				t.Errorf("%s: %v, with the warnings %v", name, valueOf(l, Key(c.kept)), l.Warnings())
			}
			l = restart(t, l, mustParse(t, c.before+"\n#"), nil)
			for _, change := range c.changes {
				key, value, _ := strings.Cut(change, " ")
				expect(t, l, Key(key), value, FromDevice)
			}
		}
	}
}

// Devices in the field have states like this one. It must stay readable.
func TestSavedByVersion1(t *testing.T) {
	var saved Saved
	must(t, json.Unmarshal([]byte(`{"config": "life.speed = 5\nlife.zoom = 2", "changes": [
		{"key": "life.speed", "value": "50", "overrode": "5"},
		{"key": "life.rule", "value": "no such rule"},
		{"key": "life.future", "value": "1"}]}`), &saved))
	l := NewLayers(panels.Catalog, nil, errors.New("a typo"), saved)
	expect(t, l, Speed, "50", FromDevice)
	expect(t, l, Zoom, "2", FromConfig)
	expect(t, l, Rule, "B3/S23", FromDefault)
	if len(l.Warnings()) != 2 || len(l.Saved().Changes) != 3 {
		t.Errorf("kept %v, with the warnings %v", l.Saved().Changes, l.Warnings())
	}
	expect(t, NewLayers(panels.Catalog, mustParse(t, "life.speed = 5.0"), nil, saved), Speed, "50", FromDevice)
	expect(t, NewLayers(panels.Catalog, nil, errors.New("a typo"), Saved{Config: "also bad"}), Speed, "10", FromDefault)
}

func TestSetRefuses(t *testing.T) {
	l := NewLayers(panels.Catalog, mustParse(t, sample), nil, Saved{})
	for change, want := range map[string]string{
		"life.speed 0":   `life.speed = 0: must be a number from 0.1 to 240`,
		"speed 3":        `speed: unknown key; did you mean life.speed (speed under [life])?`,
		"input.knob 17":  `input.knob = 17: GPIO17 is taken by input.play (line 9); use a free pin, such as 5, 6 or 12`,
		"input.play 26":  `input.play = 26: GPIO26 is the default pin of input.knob; set that to another pin or "none", or use a free pin, such as 5, 6 or 12`,
		"life.zoom \x1b": `life.zoom = "\u001b": must be 0.25, 0.5, 1, 2, 4 or auto`,
	} {
		key, value, _ := strings.Cut(change, " ")
		if err := l.Set(Key(key), value); fmt.Sprint(err) != want {
			t.Errorf("got  %v\nwant %s", err, want)
		}
	}
	if changes := l.Saved().Changes; len(changes) != 0 {
		t.Errorf("refused changes were kept: %v", changes)
	}
}

func TestSetFileTellsWhatChanged(t *testing.T) {
	for edit, want := range map[[2]string]string{
		{"percent", "per cent"}:   "[]",
		{"B36/S23", "highlife"}:   "[]",
		{"2.5", "3"}:              "[life.speed]",
		{"step = \"none\"\n", ""}: "[input.step]",
		{"#0000ff", "#00ff00"}:    "[life.palette palettes.dusk.colors]",
		{"dusk", "dawn"}:          "[life.palette palettes.dawn.colors palettes.dusk.colors]",
	} {
		l := NewLayers(panels.Catalog, mustParse(t, sample), nil, Saved{})
		if got := fmt.Sprint(l.SetFile(mustParse(t, strings.ReplaceAll(sample, edit[0], edit[1])))); got != want {
			t.Errorf("%q: got %s, want %s", edit, got, want)
		}
	}
}

// BenchmarkSet is the cost of one click of the knob.
func BenchmarkSet(b *testing.B) {
	l := NewLayers(panels.Catalog, mustParse(b, sample), nil, Saved{})
	for b.Loop() {
		must(b, l.Set(Speed, "12"))
	}
}

func TestUpgradeThatRefusesAPinKeepsThePanel(t *testing.T) {
	const panel = "[display]\ntype = 'hub75'\nwiring = 'adafruit-hat'\n[life]\nspeed = 3\n[input]\n"
	for _, controls := range []string{"play = 18", "knob_a = 18", "active_high = true\nplay = 2"} {
		_, err := Parse(panels.Catalog, "config.toml", []byte(panel+controls))
		l := NewLayers(panels.Catalog, nil, err, Saved{Config: panel + controls})
		if s := l.Settings(); err == nil || s.Display.Type != "hub75" || s.Life.Speed != 3 || len(l.Warnings()) == 0 {
			t.Errorf("%q gave %v, then %v with %v", controls, err, s, l.Warnings())
		}
	}
}
