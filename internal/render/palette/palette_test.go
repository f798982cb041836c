package palette

import (
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"
)

func builtin(t *testing.T, name string) Palette {
	t.Helper()
	all := Builtin()
	i := slices.IndexFunc(all, func(p Palette) bool { return p.Name == name })
	if i < 0 {
		t.Fatalf("there is no palette %q", name)
	}
	return all[i]
}

func TestBuiltinAreDistinctAndIndependent(t *testing.T) {
	all := Builtin()
	if all[0].Name != "age" {
		t.Errorf("the default is %q", all[0].Name)
	}
	for i, p := range all {
		for j, q := range Builtin() {
			if p.Equal(q) != (i == j) || (p.Name == q.Name) != (i == j) {
				t.Errorf("palettes %d (%s) and %d (%s): equal is %v", i, p.Name, j, q.Name, p.Equal(q))
			}
		}
	}
	all[0].Colors[0].R++
	if all[0].Equal(Builtin()[0]) {
		t.Error("changing a returned palette changed the built-in one, or went unnoticed")
	}
}

func TestParseColor(t *testing.T) {
	for text, want := range map[string]uint32{"#ff8000": 0xff8000, "FF8000": 0xff8000, "#F80": 0xff8800, "Blue": 0x0000ff} {
		if got, err := ParseColor(" " + text); err != nil || got != rgb(want) {
			t.Errorf("ParseColor(%q) = %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "#", "#ff80", "#ff80000", "#gg0000", "+12345", "0x1234", "1_2", "puce", "é1"} {
		if _, err := ParseColor(text); err == nil || !strings.Contains(err.Error(), "#ff8000") {
			t.Errorf("ParseColor(%q): want an error with an example, got %v", text, err)
		}
	}
}

func TestCustom(t *testing.T) {
	for want, colors := range map[string][]color.RGBA{
		"not 0":             nil,
		"not 17":            slices.Repeat(ramp(0xff0000), MaxColors+1),
		"colour 2 is black": ramp(0xff0000, 0),
	} {
		if _, err := Custom("mine", colors); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	colors := ramp(0x804000, 0x400000)
	p, err := Custom("mine", colors)
	if err != nil {
		t.Fatal(err)
	}
	colors[0] = color.RGBA{}
	if p.Colors[0] != rgb(0x804000) || p.Accent != rgb(0xff7f00) || p.Text.B != 0 {
		t.Errorf("got %+v", p)
	}
}

func TestNightHasNoBlue(t *testing.T) {
	p := builtin(t, "night")
	for _, c := range slices.Concat(p.Colors, p.Teams[:], []color.RGBA{p.Trail, p.Text, p.Accent, p.Shade}) {
		if c.B != 0 {
			t.Errorf("%v has blue", c)
		}
	}
}

// deficiencies act on linear RGB. They are the matrices for full severity of
// Machado, Oliveira and Fernandes (2009).
var deficiencies = map[string][3][3]float64{
	"normal sight": {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
	"protanopia":   {{0.152286, 1.052583, -0.204868}, {0.114503, 0.786281, 0.099216}, {-0.003882, -0.048116, 1.051998}},
	"deuteranopia": {{0.367322, 0.860646, -0.227968}, {0.280085, 0.672501, 0.047413}, {-0.011820, 0.042940, 0.968881}},
	"tritanopia":   {{1.255528, -0.076749, -0.178779}, {-0.078411, 0.930809, 0.147602}, {0.004733, 0.691367, 0.303900}},
}

func times(m [3][3]float64, v [3]float64) (out [3]float64) {
	for i, row := range m {
		out[i] = min(max(row[0]*v[0]+row[1]*v[1]+row[2]*v[2], 0), 1.1)
	}
	return out
}

// lab returns c in CIELAB, as seen with a deficiency.
func lab(c color.RGBA, deficiency [3][3]float64) [3]float64 {
	var v [3]float64
	for i, channel := range []uint8{c.R, c.G, c.B} {
		if v[i] = float64(channel) / 255; v[i] <= 0.04045 {
			v[i] /= 12.92
		} else {
			v[i] = math.Pow((v[i]+0.055)/1.055, 2.4)
		}
	}
	v = times([3][3]float64{{0.4124, 0.3576, 0.1805}, {0.2126, 0.7152, 0.0722}, {0.0193, 0.1192, 0.9505}}, times(deficiency, v))
	for i, whitePoint := range []float64{0.9505, 1, 1.089} {
		if v[i] /= whitePoint; v[i] > 0.008856 {
			v[i] = math.Cbrt(v[i])
		} else {
			v[i] = 7.787*v[i] + 16.0/116
		}
	}
	return [3]float64{116*v[1] - 16, 500 * (v[0] - v[1]), 200 * (v[1] - v[2])}
}

// closest returns the least CIE76 difference, with any deficiency, between
// two of the colours that must be told apart.
func closest(p Palette) (least float64, under string) {
	least = math.Inf(1)
	for _, group := range [][]color.RGBA{
		append([]color.RGBA{p.Trail}, p.Colors...),
		append([]color.RGBA{{}}, p.Teams[:]...),
		{p.Teams[0], p.Teams[1], p.Text}, // two layers and their overlap
		{p.Text, p.Accent, p.Shade},
	} {
		for i, c := range group {
			for _, d := range group[:i] {
				for name, m := range deficiencies {
					a, b := lab(c, m), lab(d, m)
					if diff := math.Hypot(math.Hypot(a[0]-b[0], a[1]-b[1]), a[2]-b[2]); diff < least {
						least, under = diff, name
					}
				}
			}
		}
	}
	return least, under
}

func TestColorblindPaletteStaysDistinct(t *testing.T) {
	const distinct = 20 // about nine times the least difference that can be seen
	least, under := closest(builtin(t, "colorblind"))
	t.Logf("least difference %.1f, with %s", least, under)
	if least < distinct {
		t.Errorf("two colours differ by only %.1f with %s", least, under)
	}
	if least, _ := closest(builtin(t, "forest")); least >= distinct {
		t.Errorf("greens and reds differ by %.1f, so the simulation does not bite", least)
	}
}
