package patterns

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math"
	"math/cmplx"
	"os"
	"os/exec"
	"strings"
	"testing"

	"lifepanel/engine"
	"lifepanel/internal/testenv/plainlenia"
	"lifepanel/internal/testenv/reference"
)

const smallCreature = `{"code":"X1","name":"Parvum","params":{"R":13,"T":10,"b":"1,1/3","m":0.15,"s":0.015,"kn":1,"gn":2},"cells":".Ao2$2yOpAbX!"}`

func TestACreatureAsPeopleSaveIt(t *testing.T) {
	var indented bytes.Buffer
	if err := json.Indent(&indented, []byte(smallCreature), "", "\t"); err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string]string{
		"plain":                smallCreature,
		"a line of the list":   "\t\t" + smallCreature + ",\r\n",
		"a list of one":        `[{"code":">1","name":"heading"},` + smallCreature + "]",
		"indented, with a BOM": "\ufeff" + indented.String(),
		"in rows":              strings.Replace(smallCreature, `".Ao2$2yOpAbX!"`, `[".Ao2$", "2yOpAbX!"]`, 1),
		"other numbers":        strings.NewReplacer(`"T":10`, `"T":10.0`, `0.015`, `1.5e-2`, `"kn":1,`, "").Replace(smallCreature),
	} {
		p, err := Read(strings.NewReader(content), "parvum.json")
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		var rle strings.Builder
		_ = WriteRLE(&rle, &Pattern{Title: p.Title, Cells: p.Cells, Rule: p.Rule})
		if want := "#N Parvum\nx = 5, y = 3, rule = lenia/R13,T10,m0.15,s0.015,kn1,gn2,b1,1/3\n.AyO2$2yOpA.X!\n"; rle.String() != want || p.Notes != nil {
			t.Errorf("%s reads as\n%s with the notes %q", name, &rle, p.Notes)
		}
		if back, err := Read(strings.NewReader(rle.String()), ""); err != nil || back.Rule != p.Rule || !back.Cells.Equal(p.Cells) {
			t.Errorf("%s does not come back from RLE: %v", name, err)
		}
	}
}

func TestACreatureGetsAWorldWithRoom(t *testing.T) {
	for cells, want := range map[string]image.Point{"A": {64, 64}, "51A": {64, 64}, "52A": {128, 64}, "A120$A": {64, 256}, "1024A": {1024, 64}} {
		p, err := Read(strings.NewReader(strings.Replace(smallCreature, ".Ao2$2yOpAbX", cells, 1)), "")
		if err != nil || p.Board != want || *p.Edges != engine.Wrap {
			t.Errorf("%s gets %+v, %v, want %v", cells, p, err, want)
		}
	}
}

func TestACreatureThatCannotBeReadSaysWhy(t *testing.T) {
	for _, c := range []struct {
		from, to, want string
		unsupported    bool
	}{
		{"2$", "%", "c.json:2: Parvum: it is 3D", true},
		{"2$", "2000$", "too large: it has 5x2001 cells", true},
		{`"R":13`, `"R":90`, `"90" is not a radius R: use 2 to 64`, true},
		{`"T":10`, `"T":320`, "use 1 to 255", true},
		{`"kn":1`, `"kn":7`, `"7" is not a known kind of kernel`, true},
		{`"params":{`, `"model":{},"params":{`, "another model", true},
		{`"params":{"R":13,"T":10,"b":"1,1/3","m":0.15,"s":0.015,"kn":1,"gn":2}`, `"params":[{},{}]`, "several kernels", true},
		{`".Ao2$2yOpAbX!"`, `["A!","A!"]`, "several channels", true},
		{`".Ao2$2yOpAbX!"`, `[[0,0.5]]`, "unknown kind", true},
		{smallCreature, `{"name":"settings"}`, "no Lenia creature", true},
		{`"m":0.15,`, "", `lack "m"`, false},
		{`"cells"`, `"cell"`, `both "params" and "cells"`, false},
		{".Ao2$2yOpAbX", "3.", "no live cells", false},
		{"pA", "yX", "the rule lenia", false},
		{`"Parvum"`, "7", "c.json:2: Name cannot be this number", false},
		{`!"}`, "", "cut short", false},
		{`,"cells"`, ` "cells"`, "damaged", false},
	} {
		_, err := Read(strings.NewReader("\n"+strings.Replace(smallCreature, c.from, c.to, 1)), "c.json")
		if err == nil || !strings.Contains(err.Error(), c.want) || errors.Is(err, errors.ErrUnsupported) != c.unsupported {
			t.Errorf("%s gives %v, want %q", c.to, err, c.want)
		}
	}
}

func onTorus(t *testing.T, p *Pattern) *engine.Board {
	t.Helper()
	b, err := engine.New(engine.Config{Width: 64, Height: 64, Rule: p.Rule})
	if err == nil {
		err = p.Place(b)
	}
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestCreaturesSwimAsInLeniasOwnProgram(t *testing.T) {
	data, err := os.ReadFile(reference.Path(t, "lenia", "vectors.json"))
	var vectors struct{ Species []json.RawMessage }
	if err = errors.Join(err, json.Unmarshal(data, &vectors)); err != nil || len(vectors.Species) == 0 {
		t.Fatal(err)
	}
	for _, species := range vectors.Species {
		var want struct {
			After []struct {
				Step int64
				Mass float64
				X    float64 `json:"centre_x"`
				Y    float64 `json:"centre_y"`
			}
		}
		p, err := Read(bytes.NewReader(species), "")
		if err = errors.Join(err, json.Unmarshal(species, &want)); err != nil {
			t.Fatal(err)
		}
		b := onTorus(t, p)
		for _, w := range want.After {
			b.Advance(w.Step - b.Generation())
			var x, y complex128 // centres of mass as angles round the torus, from the wanted ones
			for i := range 64 * 64 {
				level := float64(b.At(i%64, i/64))
				x, y = x+cmplx.Rect(level, (float64(i%64)-w.X)*math.Pi/32), y+cmplx.Rect(level, (float64(i/64)-w.Y)*math.Pi/32)
			}
			astray, off := math.Hypot(cmplx.Phase(x), cmplx.Phase(y))*32/math.Pi, math.Abs(b.Mass()/w.Mass-1)
			t.Logf("%s at step %d: %.3f cells astray, mass off by %.2f%%", p.Title, w.Step, astray, 100*off)
			if astray > 1e-6+0.015*float64(w.Step) || off > 1e-6+0.005*float64(min(w.Step, 1)) {
				t.Error("that is too far")
			}
		}
	}
}

func catalogue(t *testing.T) []Creature {
	t.Helper()
	data, err := exec.CommandContext(t.Context(), reference.Tool(t, "xz", "xz-utils"), "-dc", reference.Path(t, "lenia", "animals.json.xz")).Output()
	if err != nil {
		t.Fatal(err)
	}
	creatures, err := Creatures(bytes.NewReader(data), "animals.json")
	if err != nil || len(creatures) != 548 {
		t.Fatalf("%d creatures, %v", len(creatures), err)
	}
	return creatures
}

func TestTheCatalogueReads(t *testing.T) {
	for _, c := range catalogue(t) {
		if _, err := c.Read(); (err != nil) != (c.Title() == "Orbium virtualis") { // whose steps are too fine for 256 states
			t.Errorf("%s: %v", c.Title(), err)
		}
	}
}

func TestTheCatalogueLives(t *testing.T) {
	if os.Getenv("LIFEPANEL_CATALOGUE") == "" {
		t.Skip("takes minutes; set LIFEPANEL_CATALOGUE=1 to run it")
	}
	inFloat, here, near := 0, 0, 0
	for _, c := range catalogue(t) {
		p, err := c.Read()
		rule := plainlenia.RuleOf(t, c.specimen.Params)
		if rule.KN != 1 || rule.GN != 1 || err == nil && p.Fits(64, 64) != nil {
			continue
		} else if err != nil { // which counts against the engine
			inFloat++
			continue
		}
		b, w := onTorus(t, p), new(plainlenia.World)
		for i := range w {
			w[i] = float64(b.At(i%64, i/64)) / 255
		}
		start := w.Mass()
		lives := func(mass float64) bool { return mass > start/1.5 && mass < start*1.5 }
		advance := func(steps int) {
			for ; steps > 0 && w.Mass() < 2*start; steps -= 20 { // a world that has filled is slow, and never recovers
				w.Advance(rule, 20)
			}
		}
		advance(100)
		b.Advance(100)
		off := math.Abs(b.Mass()/w.Mass() - 1)
		if advance(400); !lives(w.Mass()) {
			continue
		}
		inFloat++
		if b.Advance(400); lives(b.Mass()) {
			here++
		}
		if off <= 0.03 {
			near++
		}
	}
	t.Logf("of %d that live in float64, %d live here, and %d are within 3%% at step 100", inFloat, here, near)
	if inFloat < 270 || here*280 < inFloat*270 || near*10 < inFloat*9 {
		t.Error("too few")
	}
}

func FuzzReadCreature(f *testing.F) {
	f.Add(smallCreature)
	f.Add("[" + smallCreature + `,{"name":"heading"},` + strings.Replace(smallCreature, `".Ao2$2yOpAbX!"`, `["A$","9o!"]`, 1) + "]")
	f.Fuzz(func(t *testing.T, content string) {
		creatures, listErr := Creatures(strings.NewReader(content), "")
		first, firstErr := Read(strings.NewReader(content), "")
		if listErr != nil && strings.ContainsAny(listErr.Error(), "\x1b\n") {
			t.Fatalf("a control character gets through: %q", listErr)
		}
		for i, c := range creatures[:min(len(creatures), 4)] {
			p, err := c.Read()
			switch {
			case i == 0 && (err == nil) != (firstErr == nil), i == 0 && err == nil && !p.Cells.Equal(first.Cells):
				t.Fatalf("as one of a list it gives %v, and by itself %v", err, firstErr)
			case strings.ContainsAny(fmt.Sprint(err, c.Title()), "\x1b\n"):
				t.Fatalf("a control character gets through: %q, %q", err, c.Title())
			case err == nil:
				b, _ := engine.New(engine.Config{Width: 8, Height: 8, Rule: p.Rule})
				b.Load(p.Cells, 0, 0)
				b.Step()
			}
		}
	})
}
