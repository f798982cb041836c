package settings

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"go.uber.org/goleak"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/width"

	"lifepanel/engine"
	"lifepanel/input"
	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/settings/loosetoml"
)

func TestMain(m *testing.M) {
	// The fuzzer shrinks each input that reaches new code, in tries that grow with the square of its
	// length. For a config that takes all of the default minute, in which nothing new is tried.
	if err := flag.Set("test.fuzzminimizetime", "20x"); err != nil {
		panic(err)
	}
	goleak.VerifyTestMain(m)
}

const sample = `# Küchenregal
[display]
type = "max7219"
width = 32
height = 8
brightness = 55 # percent

[input]
play = 17
step = "none"

[life]
rule = "B36/S23"
speed = 2.5
edges = "wall"
max_age = 100
autopilot = false
palette = "dusk"
tour = ["acorn", "maze"]

[night]
from = "22:30"
until = "07:00"

[palettes.dusk]
colors = ["#ff8000", "#0000ff"]
`

func mustParse(tb testing.TB, text string) *File {
	tb.Helper()
	f, err := Parse(panels.Catalog, "config.toml", []byte(text))
	if err != nil {
		tb.Fatalf("%v\nin:\n%s", err, text)
	}
	return f
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func TestSample(t *testing.T) {
	s := mustParse(t, sample).Settings()
	got := fmt.Sprintln(s.Display.Type, s.Panel.Width, s.Panel.Height, s.Brightness, s.Life.Rule, s.Life.Speed, s.Life.Edges,
		s.Life.MaxAge, s.Life.Autopilot, s.Life.Palette.Colors, s.Life.Tour, s.Life.TourStops, s.Night.Enabled, s.Night.From, s.Night.Until)
	if want := "max7219 32 8 55 B36/S23 2.5 wall 100 false [{255 128 0 255} {0 0 255 255}] true [acorn maze] true 22:30 07:00\n"; got != want {
		t.Errorf("got  %swant %s", got, want)
	}
	if want := (input.Pins{Play: 17, Rule: 13, Pattern: 16, Knob: 26, KnobA: 20, KnobB: 21}); s.Input.Pins != want {
		t.Errorf("pins %v, want %v", s.Input.Pins, want)
	}
}

func TestDefaults(t *testing.T) {
	s := (*File)(nil).Settings()
	life := s.Life
	if s.Display != (panels.Config{}) || s.Input != (input.Config{}) || s.Night.Enabled || s.Brightness != 40 ||
		life.Rule.String() != "B3/S23" || life.Pattern != "random" || life.Speed != 10 || life.Edges != engine.Wrap || life.Density != 35 ||
		life.Zoom != (ZoomLevel{}) || life.Palette.Name != "age" || life.MaxAge != 0 || !life.Autopilot || life.Tour || !life.Fade || !life.CrossFade || !life.Notices ||
		s.Autopilot != (AutopilotSettings{10, 5 * time.Second, 10 * time.Minute, SymmetrySometimes}) || s.Night.Wake != time.Minute {
		t.Errorf("the defaults are %+v", s)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(sample) }
	rewrite := func(pattern, with string) string { return regexp.MustCompile(pattern).ReplaceAllString(sample, with) }
	encode := func(e encoding.Encoding) string {
		text, err := e.NewEncoder().String(swap("\n", "\r\n"))
		must(t, err)
		return text
	}
	want := mustParse(t, sample).Given()
	for name, text := range map[string]string{
		"BOM and CRLF":        "\ufeff" + swap("\n", "\r\n"),
		"CR":                  swap("\n", "\r"),
		"no last newline":     strings.TrimSpace(sample),
		"DOS end mark":        sample + "\x1a",
		"UTF-16":              encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16 big":          encode(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"Latin-1 in comments": encode(charmap.Windows1252),
		"stray bytes in list": swap(`["acorn", `, "[ # caf\xe9\n \"acorn\", # \x93\n", "# percent", "; \xe9", "[life]", "[life] # \xff"),
		"upper case":          strings.ReplaceAll(strings.ToUpper(sample), `"ACORN", "MAZE"`, `"acorn", "maze"`),
		"other spellings":     swap("max_age", "maxAge", "colors", "colours", "[life]", "[ Life ]"),
		"pasted from the web": swap(" ", "\u00a0", "\n", "\u200b\n    "),
		"typographic quotes":  rewrite(`"([^"]*)"`, "“$1”"),
		"single quotes":       swap(`"`, "'"),
		"no quotes":           rewrite(`"(\w[^"]*)"`, "$1"),
		"numbers in quotes":   rewrite(`= ([\d.]+)`, `= "$1"`),
		"units":               swap("55", `"55%"`, "17", `"GPIO17"`, "2.5", `"2.5/s"`, "false", `"No"`, `"22:30"`, `"10:30 PM"`),
		"bare units":          swap("55", "55 %", "17", "gpio17", "2.5", "2,5", "false", "False", `"07:00"`, "07:00:00", "= 8", "= 08"),
		"floats and hex":      swap("55", "55.0", "17", "17.0", "32", "0x20", "100", "1_00"),
		"colons and commas":   rewrite(`(?m) = ([^\[#\n]*)$`, ": $1,"),
		"other comments":      swap("# K", "; K", "# percent", "// percent"),
		"list over lines":     swap(`["acorn", `, "[\n \"acorn\", # first\n ", `"maze"]`, "\"maze\",\n]"),
		"table twice":         swap("speed = 2.5\n", "") + "[life]\nspeed = 2.5\n",
		"dotted and inline":   "life.speed = 2.5\nnight = {from = 22:30:00, until = 7}\n" + rewrite(`(speed|from|until) = .*\n`, ""),
		"short palette":       swap("[palettes.dusk]\ncolors", "[palettes]\ndusk"),
		"code fence":          "```toml\n" + sample + "```\n",
		"full width":          swap("wall", "ｗａｌｌ", "= 55", "＝ ５５", "2.5", `"２.５"`),
		"comment after list":  swap(`"maze"]`, `"maze"] ; two`),
		"rule by name":        swap("B36/S23", "HighLife"),
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(want, mustParse(t, text).Given()); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestMistakes(t *testing.T) {
	const max7219 = "[display]\ntype = 'max7219'\n[input]\n"
	for text, want := range map[string]string{
		"[life]\nsped = 5":                    `line 2: life.sped = 5: unknown key; did you mean life.speed?`,
		"[life]\n\nbrightness = 5":            `line 3: life.brightness = 5: unknown key; did you mean display.brightness (brightness under [display]) or night.brightness`,
		"speed = 5":                           `line 1: speed = 5: unknown key; did you mean life.speed (speed under [life])?`,
		"[night]\nto = '7:00'":                `did you mean night.until?`,
		"[autopilot]\nxyzzy = 1":              `unknown key; [autopilot] takes cpu, hold, time_limit or symmetry`,
		"[lfie]\nspeed = 5":                   `line 1: [lfie]: unknown table; did you mean [life]?`,
		"[buttons]\nplay = 5":                 `did you mean [input]?`,
		"[wifi]\nssid = 'x'":                  `line 1: [wifi]: unknown table; use display, input, actions, life,`,
		"[life\nspeed = 5":                    `line 1: [life: a table's name stands in one pair of brackets: [life]`,
		"[[life]]":                            `one pair of brackets`,
		"[life] speed = 5":                    `[life] needs a line of its own`,
		"[life]\nspeed = 5\nSpeed = 6":        `line 3: life.Speed = 6: already set on line 2`,
		"[life]\nspeed = 500":                 `line 2: life.speed = 500: must be a number from 0.1 to 240`,
		"[life]\nspeed = nan":                 `must be a number from 0.1 to 240`,
		"[life]\nspeed = [5]":                 `must be a number from 0.1 to 240`,
		"[life]\nspeed = ''":                  `must be a number from 0.1 to 240`,
		"[life]\nspeed =":                     `line 2: speed =: has no value`,
		"[life]\nspeed 5":                     `line 2: speed 5: expected key = value`,
		"[life]\nspeed = 5 zoom = 2":          `has a second =`,
		"[life]\npattern = \"acorn":           `line 2: pattern = "acorn: the quotes do not match`,
		"[life]\npattern = ['a']":             `must be one name`,
		"[life]\npattern = \"\\u001b[2J\"":    `life.pattern = "\u001b[2J": must be one name`,
		"[life]\nmax_age = 1,000":             `can be read in two ways`,
		"[life]\nmax_age = 1.000":             `can be read in two ways`,
		"[life]\nzoom = 3":                    `must be 0.25, 0.5, 1, 2, 4 or auto`,
		"[life]\nedges = 'warp'":              `did you mean "wrap"?`,
		"[life]\npalette = 'fier'":            `did you mean "fire"?`,
		"[life]\nrule = 'B9/S2'":              `line 2: life.rule = "B9/S2": `,
		"[life]\nrule = 'hihglife'":           `did you mean "highlife"?`,
		"[life]\nspeed = 2;5":                 `must be a number`,
		"[life]\nfade = 'maybe'":              `must be true or false`,
		"[life]\ntour = [\n'a'\n'b'\n]":       `line 2: tour = [: the list is broken`,
		"[life]\ntour = [{rule = 1}]":         `line 2: life.tour = [{"rule" = 1}]: must be a list of plain values`,
		"life:\n":                             `looks like YAML`,
		`{"life": {}}`:                        `looks like JSON`,
		`{\rtf1\ansi`:                         `save it as plain text`,
		"[life]\nspeed = 1\x00\x00\x00":       `line 2: has zero bytes`,
		strings.Repeat("#", 300_000):          `larger than 256 KiB`,
		"[display]\ntype = 'max7129'":         `did you mean "max7219"?`,
		"[display]\nrotate = -90":             `0, 90, 180 or 270`,
		"[display]\nbrightness = 0.4":         `must be a whole number from 0 to 100`,
		"[display]\ntype='max7219'\nwidth=30": `line 3: display.width = 30: `,
		"[display]\nheight=2\n[life]\nzoom=4": `line 4: life.zoom = 4: no cell of that size fits a panel of 64x2`,
		"[night]\nfrom = '25:00'":             `must be a time of day`,
		"[night]\nfrom = '7am'":               `line 2: night.from = "7am": the night begins and ends at the same time`,
		"[autopilot]\ntime_limit = 10":        `with its unit`,
		"[palettes.age]\ncolors = ['red']":    `there is a palette "age" already`,
		"[palettes.a]\ncolors = [#ff0000]":    `put a colour in quotes`,
		"[palettes]\ncolors = ['red']":        `the palette needs a name`,
		max7219 + "play = 10":                 `line 4: input.play = 10: GPIO10 is taken by the display (max7219, as DIN); use a free pin, such as 5, 12 or 17`,
		max7219 + "play = 17\nstep = 17":      `line 5: input.step = 17: GPIO17 is taken by input.play (line 4)`,
		max7219 + "play = 6":                  `line 4: input.play = 6: GPIO6 is the default pin of input.step`,
		max7219 + "play = 40":                 `line 4: input.play = 40: GPIO40 cannot carry a control`,
		"[input]\nknob_b = 5":                 `line 2: input.knob_b = 5: the encoder has two contacts`,

		"life.palette='a'\npalettes.a=['red','bleu']": `line 2: palettes.a.colors = ["red", "bleu"]: item 2: "bleu" is not a colour`,
	} {
		// One mistake makes one message, with none that merely follow from it.
		_, err := Parse(panels.Catalog, "config.toml", []byte(text))
		if got := fmt.Sprint(err); !strings.HasPrefix(got, "config.toml: ") || !strings.Contains(got, want) || strings.Contains(got, "\n") {
			t.Errorf("%.60q\ngot  %s\nwant %s", text, got, want)
		}
	}
}

func TestAllMistakesAtOnce(t *testing.T) {
	text := "[display]\ntype = 'max7219'\nwidth = 30\n[lfie]\nspeed = 0\nrule = \"life\nzom = 2\ndensity = 20\n[input]\nplay = 5\nstep = 5\n"
	_, err := Parse(panels.Catalog, "f", []byte(text))
	var lines []string
	for _, m := range regexp.MustCompile(`(?m)^f: line (\d+): `).FindAllStringSubmatch(fmt.Sprint(err), -1) {
		lines = append(lines, m[1])
	}
	if got := strings.Join(lines, " "); got != "3 4 5 6 7 11" {
		t.Errorf("errors on lines %s:\n%v", got, err)
	}
	if got := (Reader{Panels: panels.Catalog}).Salvage([]byte(text)); got[Density] != "20" || got[InputPlay] != "5" || got[Speed] != "" {
		t.Errorf("Salvage = %v", got)
	}
	_, err = Parse(panels.Catalog, "f", []byte(strings.Repeat("nonsense\n", 5000)))
	if count := strings.Count(err.Error(), "\n") + 1; count != maxProblems+1 {
		t.Errorf("%d lines of errors", count)
	}
}

func TestFullWidthValues(t *testing.T) {
	wide := func(s string) string {
		return strings.Map(func(r rune) rune { return max(width.LookupRune(r).Wide(), r) }, s)
	}
	values := map[Key]string{paletteKey("a"): `["red", "#ff8000"]`, Rule: "HighLife", Palette: "fire"}
	for _, row := range specs {
		if values[row.key] == "" {
			values[row.key] = row.example + row.initial
		}
	}
	// These may name files, so they stay as they are, and are folded when looked up.
	delete(values, Tour)
	delete(values, VarietyExclude)
	for key, value := range values {
		row, err := lookup(string(key))
		must(t, err)
		widened := wide(value)
		if items, _ := loosetoml.Items(value); len(items) > 1 {
			for i := range items {
				items[i].Text = wide(items[i].Text)
			}
			widened = loosetoml.Value{Kind: loosetoml.List, Items: items}.String()
		}
		a, b := mustParse(t, "").Settings(), mustParse(t, "").Settings()
		want, _ := row.set(&a, value)
		if got, err := row.set(&b, widened); err != nil || got != want {
			t.Errorf("%s = %s: got %q, %v; want %q", key, widened, got, err, want)
		}
	}
}

func TestMostPalettes(t *testing.T) {
	var config strings.Builder
	for i := range maxItems {
		fmt.Fprintf(&config, "palettes.p%d = ['red']\n", i)
	}
	if got := len(mustParse(t, config.String()).Settings().Palettes) - builtinPalettes; got != 256 {
		t.Errorf("%d palettes", got)
	}
	if _, err := Parse(panels.Catalog, "f", []byte(config.String()+"palettes.q = ['red']")); !strings.HasSuffix(fmt.Sprint(err), "more than 256 palettes; remove some") {
		t.Errorf("with one more: %v", err)
	}
}

// What a file allocates stands in for its time, since repeating a key or a level of nesting costs both.
func TestLargestFilesAreCheap(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under emulation")
	}
	fill := func(start, unit, end string) string {
		return start + strings.Repeat(unit, (maxFileSize-len(start+end))/len(unit)) + end
	}
	for _, config := range []string{
		fill("life = {", "a=1,", "}"), fill("", ";\n", ""), fill("[zzz]\n", "a=[x]\n", ""), fill("[life.", "a", "]"+strings.Repeat("\na=1", 30)),
		"life.tour = " + strings.Repeat("[", 9000) + strings.Repeat("]", 9000), "a = " + strings.Repeat("{a=", 9000) + "1" + strings.Repeat("}", 9000),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		file, _ := Parse(panels.Catalog, "f", []byte(config))
		runtime.ReadMemStats(&after)
		if size := after.TotalAlloc - before.TotalAlloc; size > 100<<20 || len(file.Notes()) > maxEntries {
			t.Errorf("%.20q took %d MB, and has %d notes", config, size>>20, len(file.Notes()))
		}
	}
}

func TestNotes(t *testing.T) {
	f := mustParse(t, "[life]\nedges = wall\ndensity = 0.3\n[night]\nbrightness = 5\n")
	want := `config.toml: line 2: edges = wall: understood, but in TOML it is edges = "wall"
config.toml: line 3: life.density = 0.3: this is in percent, so soups will be almost empty; a half is 50
config.toml: line 5: night.brightness = 5: has no effect until night.from or night.until is set`
	if got := fmt.Sprint(errors.Join(f.Notes()...)); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if notes := mustParse(t, sample).Notes(); notes != nil {
		t.Errorf("a clean file has the notes %v", notes)
	}
}

func TestSpellings(t *testing.T) {
	for key, spellings := range map[Key]map[string]string{
		NightUntil: {"7": "07:00", "730": "07:30", "0730": "07:30", "7.30": "07:30", "7h30": "07:30", "12am": "00:00",
			"12 pm": "12:00", "9:05 p.m.": "21:05", "24:00": "24:00", "Midnight": "00:00", "7.5": "", "7:60": "", "13pm": "", "24:01": ""},
		AutopilotHold: {"3": "3s", "0": "0s", "1.5 seconds": "1.5s", "10 min": "10m", "90s": "1m30s", "1 hour": "1h", "-1": "", "2h": ""},
		Density:       {"-0": "0", "12,5 %": "12.5", "1e1": "10", "010": "10", ".5": "0.5", "inf": "", "1e999": "", "100.1": ""},
		Tour:          {"on": "true", "acorn": `["acorn"]`, "[a b, c]": `["a b", "c"]`, `["a,b"]`: `["a,b"]`, "[]": "[]", "a,,b": "", `["a`: ""},
		Pattern:       {"RANDOM": "random", `"Die Hard"`: "Die Hard", "": ""},
	} {
		for text, want := range spellings {
			l := NewLayers(panels.Catalog, nil, nil, Saved{})
			if err := l.Set(key, text); (err != nil) != (want == "") || err == nil && valueOf(l, key).Text != want {
				t.Errorf("%s = %s: got %q, %v; want %q", key, text, valueOf(l, key).Text, err, want)
			}
		}
	}
}

func TestLeavingOutOneContactLeavesOutTheEncoder(t *testing.T) {
	pins := mustParse(t, "display.type = 'max7219'\ninput.knob_a = 'none'").Settings().Input.Pins
	if pins.KnobA != input.NoPin || pins.KnobB != input.NoPin || pins.Knob != 26 {
		t.Errorf("pins %v", pins)
	}
}

func TestOddNames(t *testing.T) {
	f := mustParse(t, `palettes.007 = ["red"]
life = {palette = "007", pattern = "a\u00a0\"b\\", tour = ["true", "1e3"]}`)
	if again := mustParse(t, string(Template(f.Given()))); !maps.Equal(again.Given(), f.Given()) {
		t.Errorf("%v came back as %v", f.Given(), again.Given())
	}
}

func TestLoad(t *testing.T) {
	dir := t.TempDir()
	if _, err := (Reader{Panels: panels.Catalog}).Load(filepath.Join(dir, "none")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: %v", err)
	}
	if _, err := (Reader{Panels: panels.Catalog}).Load(dir); !strings.Contains(fmt.Sprint(err), "is a directory; name the config file") {
		t.Errorf("a folder: %v", err)
	}
	if _, err := (Reader{Panels: panels.Catalog}).Load("/dev/zero"); !strings.Contains(fmt.Sprint(err), "larger than") {
		t.Errorf("an endless file: %v", err)
	}
	pipe := filepath.Join(dir, "pipe")
	must(t, syscall.Mkfifo(pipe, 0o600))
	if _, err := (Reader{Panels: panels.Catalog}).Load(pipe); err != nil {
		t.Errorf("a pipe without a writer: %v", err)
	}
}

func BenchmarkLoad(b *testing.B) {
	path := filepath.Join(b.TempDir(), "config.toml")
	must(b, os.WriteFile(path, Template(mustParse(b, sample).Given()), 0o644))
	for b.Loop() {
		_, err := (Reader{Panels: panels.Catalog}).Load(path)
		must(b, err)
	}
}

func BenchmarkSetAmongMostPalettes(b *testing.B) {
	var config strings.Builder
	for i := range maxItems {
		fmt.Fprintf(&config, "palettes.p%d = ['red', 'green', 'blue']\n", i)
	}
	l := NewLayers(panels.Catalog, mustParse(b, config.String()), nil, Saved{})
	for b.Loop() {
		must(b, l.Set(Rule, "maze"))
	}
}
