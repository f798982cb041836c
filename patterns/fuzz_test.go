package patterns

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unicode"
)

// checkMeasure holds Measure against what Read gave for the same file.
func checkMeasure(t *testing.T, file string, p *Pattern, readErr error) {
	var want Summary
	if p != nil {
		want = Summary{p.Title, p.Needs(), p.Rule, p.Notes, false}
	}
	if got, err := (Reader{}).Measure(strings.NewReader(file), ""); !got.Scales && (!reflect.DeepEqual(got, want) || fmt.Sprint(err) != fmt.Sprint(readErr)) {
		t.Fatalf("measured %v, %v; read %v, %v", got, err, want, readErr)
	}
}

// fuzzFormat feeds Read files that start with prefix, which steers them to one
// parser. Nothing may panic or reach a terminal raw, and what is read must survive being written.
func fuzzFormat(f *testing.F, prefix string, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		// A changed archive seldom passes its checksum, so this start packs the names and contents that follow.
		if members, ok := strings.CutPrefix(text, "ZIP|"); ok {
			parts := strings.SplitN(members, "|", 8)
			text = archive(parts[:len(parts)&^1]...)
		}
		p, err := Read(strings.NewReader(prefix+text), "")
		checkMeasure(t, prefix+text, p, err)
		if err != nil {
			if strings.ContainsFunc(err.Error(), unicode.IsControl) || len(err.Error()) > 2000 {
				t.Fatalf("unfit to print: %q", err)
			}
			return
		}
		if about := p.Name + p.Title + p.Description + p.Discoverer + strings.Join(p.Notes, ""); strings.ContainsFunc(about, unicode.IsControl) {
			t.Fatalf("unfit to print: %q", about)
		}
		if p.live().Empty() && p.Notes == nil && !strings.Contains(text, "!") && !isZip([]byte(text)) && !strings.HasPrefix(text, "\x1f\x8b") {
			t.Fatal("an empty board without a word")
		}
		if size := p.frameInGrid().Size(); size.X*size.Y > 1<<16 {
			return // too slow to write many times a second
		}
		if !p.Cells.Equal(cropped(p.Cells)) {
			t.Fatalf("not cropped: %s", picture(p.Cells))
		}
		rle := written(t, WriteRLE, p)
		if q := mustRead(t, rle); !q.Cells.Equal(p.Cells) || q.Rule != p.Rule || q.frameInGrid().Size() != p.frameInGrid().Size() {
			t.Fatalf("%s\ncame back as %s under %v", rle, picture(q.Cells), q.Rule)
		}
		if topState(p.Cells) <= 1 {
			plain := written(t, WritePlaintext, p)
			if q := mustRead(t, plain); !q.Cells.Equal(p.Cells) || q.Rule != p.Rule {
				t.Fatalf("%s\ncame back as %s under %v", plain, picture(q.Cells), q.Rule)
			}
		}
	})
}

func FuzzRead(f *testing.F) {
	var seeds []string
	for _, text := range gliderFiles {
		seeds = append(seeds, text)
	}
	for text := range refusals {
		seeds = append(seeds, text)
	}
	seeds = append(seeds, "ZIP|a/b.rle|"+driftRLE+"|Drift.rule|"+driftTable+"|a.lua|", "ZIP|b.mc|"+tower(5, "0 n n 0")+"|c.txt|.O")
	fuzzFormat(f, "", append(seeds, newFormatSeeds()...)...)
}

func FuzzRLE(f *testing.F) {
	fuzzFormat(f, "x = ", "3, y = 3\nbo$2bo$3o!", "9, y = 2, rule = 345/2/40:P9,9\n2.pAB$3C!", "1, y = 1, rule = LifeHistory\nCDF!", "1, y = 1, rule = R2,C0,S2,4-5,B3,N#:T9,9 # caf\xe9\no!")
}

func FuzzPlaintext(f *testing.F) {
	fuzzFormat(f, "!Name: x\n", ".O\n..O\nOOO", "!Rule: B2/S:T9,9\n!Edges: open\n* *\n\n *", ".#\n##")
}

func FuzzLife105(f *testing.F) {
	fuzzFormat(f, "#Life 1.05\n", "#D x\n#R 23/3\n#P -1 -1\n.*\n#P 4 4\n***")
}

func FuzzLife106(f *testing.F) { fuzzFormat(f, "#Life 1.06\n", "0 -1\n1 0\n-1 1\n") }

func FuzzMacrocell(f *testing.F) {
	fuzzFormat(f, "[M2]\n", ".*$..*$***$\n4 0 1 1 0\n5 2 0 0 2", "#R /2/3:T9,9\n1 1 2 0 0\n2 1 0 0 1")
}

func FuzzMCell(f *testing.F) {
	fuzzFormat(f, "#MCell 4.20\n", "#GAME Generations\n#RULE 345/2/40\n#BOARD 9x9\n#WRAP 1\n#L A2B$.aB")
}

func FuzzZip(f *testing.F) {
	fuzzFormat(f, "", archive("a.rle", gliderRLE), "ZIP|b.rle|"+driftRLE+"|Drift.rule|"+driftTable,
		"ZIP|b.rle|"+driftRLE+"|Drift.table|n_states:3\nneighborhood:Moore\nsymmetries:none\nVAR a={1,2]|Drift.tree|num_states=3")
}

func FuzzBitmap(f *testing.F) {
	// A GIF has no checksum to stop a change, and this start keeps it small.
	fuzzFormat(f, "GIF89a\x46\x00\x03\x00", "\x80\x00\x00\x00\x00\x00\xff\xff\xff!\xf9\x04\x01\x00\x00\x00\x00,\x01\x00\x01\x00\x01\x00\x01\x00\x00\x02\x02L\x01\x00;")
}

func FuzzApgcode(f *testing.F) { fuzzFormat(f, "x", "q4_153", "p15_4r4z4r4/b3s23", "p2_1y01w1x1") }
