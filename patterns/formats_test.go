package patterns

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"strings"
	"testing"

	"lifepanel/engine"
	"lifepanel/internal/testenv/memory"
)

// driftTable moves every cell one step to the right.
const driftTable = `@RULE Drift
x = 3 is not a header here.
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
var a={0,1,2}
var b={a}
var c={a}
var d={a}
var w={a}
a,b,c,d,w,w
`

const driftRLE = "x = 2, y = 1, rule = Drift\nAB!\n"

// archive makes a zip file from names and contents.
func archive(members ...string) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for i := 0; i < len(members); i += 2 {
		header := &zip.FileHeader{Name: members[i]}
		if len(members[i+1]) > 1000 { // Compressing takes long to set up.
			header.Method = zip.Deflate
		}
		if member, err := w.CreateHeader(header); err == nil {
			io.WriteString(member, members[i+1]) //nolint:errcheck // a buffer cannot fail
		}
	}
	w.Close()
	return out.String()
}

// tower is a macrocell file in which each square above the leaf has the one before in these quarters.
func tower(top int, quarters string) string {
	file := "[M2]\n.*$..*$***$\n"
	for level := 4; level <= top; level++ {
		file += fmt.Sprintln(level, strings.ReplaceAll(quarters, "n", fmt.Sprint(level-3)))
	}
	return file
}

const glider = gliderPicture + " <nil>"

// readings maps files to their cells and rule, and after a "|" to a part of the one note that they must give.
var readings = map[string]string{
	// Headers and rules
	"x = 1, y = 1, rule = MAPYICAAA==\no!":             "O B1/SV",
	"x=1,y=1,rule=MAPYICAAA==:T8,8, author = me\no!":   "O B1/SV",
	"rule = MAPYICAAA==, x = 1, y = 1\no!":             "O B1/SV",
	"x = 1, y = 1, rule = MAPYICAAA== o!":              "O B1/SV",
	"x = 2, y = 1, rule = b2\n2o!":                     "OO B2/S",
	"x = 1, y = 1, rule = s23\no!":                     "O B/S23",
	"x = 1, y = 1, rule = 5,34,45,34,58:T40,40\no!":    "O R5,C0,M1,S34..58,B34..45,NM",
	"x = 1, y = 1\n\n#C note\nrule = B36/S23\no!":      "O B36/S23",
	"x = 1, y = 1\n#r 23/36\no!":                       "O B36/S23",
	"#R 23/36\nx = 1, y = 1\no!":                       "O B36/S23",
	"#R -22 -57\nx = 1, y = 1\no!":                     "O <nil>",
	"#R 23/36\n.O\n..O\nOOO":                           gliderPicture + " B36/S23",
	"#r B2/S\nx = 1, y = 1, rule = B36/S23\no!":        "O B36/S23|more than one rule",
	"x = 1, y = 1, rules = B36/S23\no!":                "O <nil>|mentions the rule \"B36/S23\"",
	"#C Rule: HighLife\nx = 1, y = 1\no!":              "O <nil>|mentions the rule",
	"x = 1, y = 1\no!\nrule = B36/S23":                 "O <nil>|mentions the rule",
	"!rule = B36/S23\nO":                               "O <nil>|mentions the rule",
	"#RULE B36/S23\nO":                                 "O <nil>|mentions the rule",
	"!B36/S23\nO":                                      "O <nil>|mentions the rule",
	"#C Found on 12/25/1999\n#C c/4\nx = 1, y = 1\no!": "O <nil>",

	// Line ends
	"x = 3, y = 3\n#C and\u0085 boo\n#C so\u2028 boo\u2029 o\nbo$2bo$3o!": glider,
	"!one\u2028OO\v\f\x1cOO\n.O\n..O\nOOO":                                glider,

	// Pictures
	"! a glider\n.O\n2.O\n3O\n":                   glider,
	".o\n2.o\n3o\n":                               glider,
	"10.O\n11.O\n9.3O":                            glider,
	".0.\n..0\n000\n":                             glider,
	" 0\n  0\n000\n":                              glider,
	".A.\n..A\nAAA":                               glider,
	"-+-\n--+\n+++":                               glider,
	".$.\n..$\n$$$":                               glider,
	"bob\nbbo\nooo":                               glider,
	"0X0\n00X\nXXX":                               glider,
	"⬜🟩⬜\n⬜⬜🟩\n🟩🟩🟩":                               glider,
	"○●○\n○○●\n●●●":                               glider,
	",O,\n,,O\nOOO":                               glider,
	"\tX\t\n\t\tX\nX\tX\tX\n":                     glider,
	"\t#\t\n\t\t#\n#\t#\t#\n":                     glider,
	",1,\n,,1\n1,1,1":                             glider,
	"0,1,0\n0,0,1\n1,1,1":                         glider,
	"0 1 0\n0 0 1\n1 1 1":                         glider,
	"\"\";\"x\";\"\"\n;;x\nx;x;x":                 glider,
	"FALSE,TRUE\nFALSE,FALSE,TRUE\nTRUE,1,1":      glider,
	"[\n [0, 1, 0],\n [0, 0, 1],\n [1,1,1]]":      glider,
	"| |O| |\n| | |O|\n|O|O|O|":                   glider,
	"\t.O.\n\t..O\n\tOOO":                         glider,
	"-#-\n--#\n###":                               glider,
	"x = 3, y = 3\n.O.\n..O\nOOO":                 glider,
	"sep=,\n0E+00,1.0,0\n0,0,1\n1,1,1":            glider,
	"0.00e+00 1.00e+00\n0.0 0.0 1.0\n1.0 1.0 1.0": glider,
	"#N/A,1,0\n0,0,1":                             "O <nil>|its first cell",
	"0100X":                                       "O..O <nil>",
	"1,,1\n1,1,1":                                 "O.O/OOO <nil>",
	"1 1\n1 1":                                    "O.O/O.O <nil>|each space",
	"#_#\n_#_":                                    "O.O/.O. <nil>",
	"OXO\nOOX\nXXX":                               glider + `|"O" for dead and "X" for live`,
	"DAD\nDDA\nAAA":                               glider + `|"D" for dead`,
	".-.\n..-\n---":                               glider + `|"-" for live`,
	".O.\n..0\nOOO":                               glider + `|"O0" for live`,
	"  X\n    X\nX X X":                           "..O../....O/O.O.O <nil>|each space",
	"OO\tO\nOO":                                   "OOO/OO. <nil>|tabs were skipped",
	".O\nOO O":                                    ".O./OOO <nil>|spaces were skipped",
	".O.\n#.O":                                    "O <nil>|read as a comment",
	"0 1\n1 0":                                    ".O/O. <nil>|read as positions",
	"...\n...":                                    ". <nil>|no live cells",
	"000\n000":                                    ". <nil>|no live cells",
	"x = 3, y = 1\n3b!":                           ". <nil>|no live cells",
	"x = 3, y = 3\n!bo$2bo$3o!":                   ". <nil>|line 2 looks like more",
	gliderRLE + gliderRLE:                         gliderPicture + " B3/S23|line 3 looks like more",
	"2o$2o!\nx = 3, y = 3\nbo$2bo$3o!\nA $5!":     glider + "|before the header",

	// Older dialects
	"! a glider\n1k2h@!\n.O\n..O\nOOO\n":            glider,
	"#Life 1.05\n#N\n1 0\n2 1\n0 2\n1 2\n2 2\n":     gliderPicture + " B3/S23",
	"#Life 1.05b\n#P 0 0\n.*\n2 1\n#P 0 2\n***":     glider,
	"#Life 1.02\n#Period 4\n#P -1 -1\n.*\n..*\n***": glider,
	"#Life 1.03\n#R 23/36\n0 0":                     "O B36/S23",
	"#Life 1.05\n#P\n.o\n2.o\n3o":                   glider,
	"#A\n1 0\n#R 2 1\n0 0\n-2 1\n-1 1\n0 1":         glider,
	"#U 23/36\n#R\n 0 -1":                           "O B36/S23",
	"#Life 1.05\nx = 3, y = 3\nbo$2bo$3o!":          glider,

	// Grids
	"x = 8, y = 4, rule = B3/S23:T4,4\n8o2$8o!":                   "OOOO/..../OOOO B3/S23|cut off",
	"#CXRLE Pos=900,0\nx = 2, y = 1, rule = B3/S23:T4,4\n2o!":     "OO B3/S23|moved to the middle",
	"#MCell 4.20\n#RULE 23/3\n#BOARD 2x2\n#WRAP 1\n#L 4A$4A$4A\n": "OO/OO B3/S23|cut off",

	// Macrocell
	"[M2] (golly 2.0)\n#R B36/S23\n#G 5\n$$..*$...*$.***$$$$\n4 0 1 0 0\n": gliderPicture + " B36/S23",
	"[M2]\n#R /2/3\n1 1 2 0 0\n1 0 0 0 1\n2 1 0 0 2\n":                     "OB../..../..../...O B2/S/C3",
	"[M2]\n#R LifeHistory\n1 1 2 4 3\n":                                    "O./.O B3/S23",
	"[M2]\n*$\n4 1 0 0 0\n**$\n":                                           "OO <nil>|cut short",
	tower(200, "0 0 0 n"):                                                  glider,
	zipped(tower(60, "0 n 0 0")):                                           glider,

	// MCell
	"#MCell 4.20\n#GAME Life\n#RULE 23/3\n#D x\n#L .A$2.\n#L C$3A\n":                   gliderPicture + " B3/S23",
	"#MCell 4.20\n#GAME Generations\n#RULE 345/2/40\n#L A2B.aB\n":                      "OBB.pB B2/S345/C40",
	"#MCell 4.20\n#GAME Generations\n#RULE /2/3\n#L BC\n":                              "BO B2/S/C3|plain live",
	"#MCell 4.20\n#GAME Larger than Life\n#RULE R5,C0,M1,S34..58,B34..45,NM\n#L A\n":   "O R5,C0,M1,S34..58,B34..45,NM",
	"#MCell 4.20\n#GAME Rules table\n#GOLLY WireWorld\n#RULE 1,0,\n#RULE 0\n#L ABC\n":  "OBC WireWorld",
	"#MCell 4.20\n#GAME Rules table\n#RULE " + mcellHistory + ",\n#RULE 3\n#L ABCEH\n": "O.OO B3/S23",

	// Tables and archives
	driftRLE + driftTable:                                          "OB Drift",
	driftTable + "#C It drifts.\n" + driftRLE:                      "OB Drift",
	gliderRLE + driftTable:                                         gliderPicture + " B3/S23|does not run under it",
	archive("a/p.rle", driftRLE, "rules/drift.RULE", driftTable):   "OB Drift",
	archive("__MACOSX/._a.rle", "\x00", "b.rle", "bo$2bo$3o!"):     glider,
	archive("readme.txt", "Hello", "glider.txt", ".O\n..O\nOOO"):   glider,
	archive("init.lua", "os.exit()", "../../b.rle", "bo$2bo$3o!"):  glider + "|was not run",
	archive("a/a.rle", "o!", "b.rle.gz", zipped("bo$2bo$3o!")):     glider + "|holds 2 patterns",
	"x = 1, y = 1, rule = Maze\nB!\n" + tableNamed("Maze") + "\n ": "B Maze",
}

func tableNamed(name string) string { return strings.Replace(driftTable, "Drift", name, 1) }

func TestReadings(t *testing.T) {
	for file, expected := range readings {
		want, note, _ := strings.Cut(expected, "|")
		p, err := Read(strings.NewReader(file), "")
		if checkMeasure(t, file, p, err); err != nil {
			t.Errorf("%.200q: %v", file, err)
			continue
		}
		if got := fmt.Sprint(picture(p.Cells), " ", p.Rule); got != want || (note == "") != (p.Notes == nil) || !strings.Contains(fmt.Sprint(p.Notes), note) {
			t.Errorf("%.200q: read %s with notes %q, want %s", file, got, p.Notes, expected)
		}
	}
}

// formatRefusals is like refusals.
var formatRefusals = map[string]string{
	"x = 1, y = 1, rule = B3/S23|B2/S\no!":                  "alternate|not supported",
	"x = 1, y = 1, rule = JvN29\nA!":                        "von Neumann|not supported",
	"x = 1, y = 1, rule = B3/S23:K4*,4*\no!":                "f:1: |one twist",
	"x = 1, y = 1, rule = B3/S23:T4+1,4+1\no!":              "f:1: |only one side",
	"x = 1, y = 1, rule = B3/S23:C0,4\no!":                  "f:1: |endless",
	"x = 1, y = 1, rule = B3/S23:S4,5\no!":                  "f:1: |square",
	".O\n2.O3":                                              "f:2: |ends in a count",
	".O\n5k@!\nO":                                           "f:2: |dblife|not supported",
	"#P\n*\n#I gun 3 4":                                     "f:3: |inclusion|not supported",
	".\n999999999999O":                                      "4096x4096",
	tower(30, "n n n n"):                                    "4096x4096",
	tower(13, "n 0 0 n"):                                    "4096x4096",
	"[M2]\n*$\n5 1 0 0 0":                                   "f:3: |square 1",
	"[M2]\n4 1 0 0 0":                                       "f:2: |square 1",
	"[M2]\n*$\n4 1 0":                                       "f:3: |four parts",
	"[M2]\n*********$":                                      "f:2: |8 rows",
	"[M2]\n#R B3/S23\n1 2 0 0 0":                            "f:3: |state 2",
	"#MCell 4\n#GAME Weighted Life\n#RULE NW1\n#L A":        `f:2: |"Weighted Life"|not supported`,
	"#MCell 4\n#GAME Generations\n#L A":                     "f:2: |no rule",
	"#MCell 4\n#BOARD big\n#L A":                            `f:2: |"big"`,
	"#MCell 4\n#L A?":                                       "f:2: |'?'",
	"#MCell 4\n#L A3":                                       "f:2: |middle of a run",
	driftTable:                                              "rules folder|not supported",
	driftRLE + strings.Replace(driftTable, "a,b", "q,b", 1): "its rule table: line 14: ",
	archive("a.rle", driftRLE, "Drift.rule", tableNamed("Other")): `Drift.rule: it holds the rule "Other"`,
	archive("a.rle", driftRLE, "old/Drift.table", "\nn_states:1"): "old/Drift.table: line 2: ",
	archive("a.lua", ""):                          "only a script|not supported",
	archive("a.rule", driftTable):                 "no pattern",
	archive("a.rle", gliderRLE)[:50]:              "cut short",
	archive("a.rle", "o$?!"):                      "f: a.rle:1: ",
	archive("a.rle", archive("a.rle", gliderRLE)): "inside another|not supported",
}

func newFormatSeeds() (seeds []string) {
	for _, files := range []map[string]string{readings, formatRefusals} {
		for file := range files {
			seeds = append(seeds, file)
		}
	}
	return seeds
}

func TestFormatsRefuse(t *testing.T) { checkRefusals(t, formatRefusals) }

func TestArchivesMayHoldOlderRuleFiles(t *testing.T) {
	want := mustRead(t, driftRLE+driftTable).Rule
	_, table, _ := strings.Cut(driftTable, "@TABLE\n")
	_, tree, _ := strings.Cut(engine.TableText(want), "@TREE\n")
	for name, content := range map[string]string{"Drift.table": table, "rules/Drift.TREE": tree} {
		if got := mustRead(t, archive("a.rle", driftRLE, "Drift.rule", "@RULE Drift\n@ICONS\n", name, content)).Rule; got != want {
			t.Errorf("%s gives the rule %v", name, got)
		}
	}
}

func TestArchivesAreBounded(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under emulation")
	}
	file := archive("a.rle", strings.Repeat(" ", 2<<20))
	// The size is the four bytes from 24 in the directory's entry.
	at := strings.LastIndex(file, "PK\x01\x02") + 24
	claiming := func(size uint32) string {
		return file[:at] + string(binary.LittleEndian.AppendUint32(nil, size)) + file[at+4:]
	}
	checkRefusals(t, map[string]string{claiming(MaxBytes + 1): "52 MiB", claiming(9): "damaged"})
}

func TestMeasuringMacrocellsExpandsNothing(t *testing.T) {
	var got Summary
	if size := memory.Allocated(func() { got, _ = Reader{}.Measure(strings.NewReader(tower(12, "n n n n")), "") }); size > 1<<17 || got.Size != image.Pt(4091, 4091) {
		t.Errorf("measured %v, and took %d bytes", got.Size, size)
	}
}

func TestPlaceInOwnGrid(t *testing.T) {
	for file, want := range map[string]string{
		"x = 3, y = 3, rule = B3/S23:P4,4\n3o$o$bo!":                "..../.OOO/.O../..O.",
		"#CXRLE Pos=-2,-2\nx = 2, y = 2, rule = B3/S23:T4,4\n2o$o!": "OO../O.../..../....",
		"x = 0, y = 0, rule = B3/S23:T4,4\nbo!":                     ".O../..../..../....",
		"x = 1, y = 1, rule = B3/S23:T0,4\no!":                      "..../..../.O../....",
	} {
		if got := picture(placed(t, mustRead(t, file), image.Pt(4, 4), engine.Wall).Grid()); got != want {
			t.Errorf("%q: placed as %s, want %s", file, got, want)
		}
	}
}

func TestReaderAsksForTables(t *testing.T) {
	var asked []string
	reader := Reader{Tables: func(name string) (engine.Rule, error) {
		if asked = append(asked, name); name == "Broken" {
			return nil, errors.New("Broken.rule is damaged")
		} else if name == "HighLife" {
			return nil, missingTable(name)
		}
		return engine.ParseTable(tableNamed(name))
	}}
	var got []string
	for _, rule := range []string{"Banks-I", "B3/S23", "Life", "HighLife", "LifeHistory:T9,9", "Broken", "../up"} {
		if p, err := reader.Read(strings.NewReader("x = 1, y = 1, rule = "+rule+"\nA!"), "f"); err == nil {
			got = append(got, p.Rule.String())
		} else {
			got = append(got, fmt.Sprint(strings.Contains(err.Error(), "damaged")))
		}
	}
	if fmt.Sprint(asked, got) != "[Banks-I HighLife LifeHistory Broken] [Banks-I B3/S23 B3/S23 B36/S23 LifeHistory true false]" {
		t.Errorf("asked for %q, and read %q", asked, got)
	}
}
