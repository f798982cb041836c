package patterns

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"image"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"lifepanel/engine"
	"lifepanel/internal/testenv/memory"
)

const (
	gliderRLE     = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
	gliderPicture = ".O./..O/OOO"
)

func zipped(text string) string {
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	io.WriteString(w, text) //nolint:errcheck // a buffer cannot fail
	w.Close()
	return out.String()
}

func inUTF16(text string, bigEndian bool) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		if bigEndian {
			unit = unit<<8 | unit>>8
		}
		out = append(out, byte(unit), byte(unit>>8))
	}
	return string(out)
}

// gliderFiles are all the same glider.
var gliderFiles = map[string]string{
	"RLE":                     gliderRLE,
	"CR line ends":            strings.ReplaceAll("#N g\n"+gliderRLE, "\n", "\r"),
	"CRLF converted twice":    "!g\r\r\n.O\r\r\n..O\r\r\nOOO\r\r\n",
	"Windows ellipsis":        "x = 3, y = 3\n#C and\x85 boo\nbo$2bo$3o!",
	"UTF-8 mark":              "\ufeff" + gliderRLE,
	"UTF-16 LE":               inUTF16("\ufeff#C 𝄞\r\n"+gliderRLE, false),
	"UTF-16 BE":               inUTF16("\ufeff"+gliderRLE, true),
	"Latin-1 around":          "Gr\xfc\xdfe\n#P\xe9riode 4\n#O J\xf6rg\n" + gliderRLE + "tsch\xfcss",
	"gzip of UTF-16":          zipped(inUTF16("\ufeff"+gliderRLE, false)),
	"Ctrl-Z":                  ".O\n..O\nOOO\n\x1a",
	"hard spaces":             strings.ReplaceAll(gliderRLE, " ", "\u00a0"),
	"all upper case":          strings.ToUpper(gliderRLE),
	"no header":               "bo$2bo$3o!",
	"no header, ! comment":    "!Name: g\nbo$2bo$3o!",
	"no header, many lines":   "bo\n$2bo\n$3o",
	"no header, upper case":   "BO$2BO$3O!",
	"no commas":               "x=3 y=3 rule=B3/S23\nbo$2bo$3o!",
	"keys in another order":   "rule = Life; y = 3; x = 3\nbo$2bo$3o!",
	"rule on its own line":    "x = 3, y = 3\nrule = B3/S23\nbo$2bo$3o!",
	"one line":                "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
	"forum post":              "Look at this!\nCode: Select all\n[code]\n" + gliderRLE + "[/code]\nNice, eh?",
	"forum tags on the line":  "[code]x = 3, y = 3, rule = B3/S23\nbo$2bo$3o![/code]",
	"forum label on the line": "Code: Select allx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
	"in quotation marks":      `"x = 3, y = 3, rule = B3/S23 bo$2bo$3o!"`,
	"comments on the line":    "#N Glider #C It flies. x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
	"position in a comment":   "#C Found at x = 10, y = 20 in a soup.\nbo$2bo$3o!",
	"header above a picture":  "#C Was x = 3, y = 3, rule = B36/S23\n.O\n..O\nOOO",
	"Markdown escapes":        "x = 3, y = 3\nbo\\$2bo\\$3o!",
	"no !":                    "x = 3, y = 3\nbo$2bo$3o",
	"address with a query":    "https://catagolue.example/object/xq4_456/b3s23?from=census",
	"quoted mail":             "> x = 3, y = 3, rule = B3/S23\n> bo$2bo$3o!\n",
	"chat fence":              "```\n.O\n..O\nOOO\n```",
	"spaced runs":             "x = 3, y = 3\nb o $ 2b o $\n#C note\n3o !",
	"header too small":        "x = 1, y = 1\nbo$2bo$3o!",
	"letters as states":       "x = 3, y = 3, rule = B3/S23\n.A$2.A$3A!",
	"LifeHistory":             "x = 3, y = 3, rule = LifeHistory\nBA$D.C$AEA!",
	"far from the corner":     "999999$999999bbo$1000001bo$999999b3o!",
	"plaintext":               "!Name: Glider\n.O.\n..O\nOOO",
	"plaintext with #C":       "#C note\n#\n.O.\n..O\nOOO",
	"plaintext in spaces":     " O\n  O\nOOO\n",
	"plaintext spaced out":    "  . o .\n  . . o\n  o o o\n",
	"plaintext in hashes":     ".#.\n..#\n###\n",
	"plaintext in digits":     "010\n001\n111\n",
	"Life 1.05":               "#Life 1.05\n#P -1 -1\n.*\n#P -1 0\n..*\n***\n",
	"Life 1.05 unmarked":      "#P 5 5\n.*\n..*\n***\n",
	"Life 1.06":               "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n1 1\n",
	"Life 1.06 far away":      "999999001 1\n999999002 2\n999999000 3\n999999001 3\n999999002 3\n",
	"Life 1.06 with commas":   "#life 1.06\n0,-1\n1, 0\n-1\t1\n0;1\n+1 1\n",
	"apgcode":                 "xq4_456\n",
	"Catagolue address":       "https://catagolue.example/object/xq4_456/b3s23",
}

func TestReadEverySpelling(t *testing.T) {
	for name, text := range gliderFiles {
		for _, file := range []string{text, zipped(text)} {
			if strings.HasPrefix(name, "gzip") && file != text {
				continue
			}
			p, err := Read(iotest.OneByteReader(strings.NewReader(file)), "misleading.cells")
			if err != nil {
				t.Errorf("%s: %v", name, err)
			} else if got := picture(p.Cells); got != gliderPicture || p.Notes != nil || p.Rule != nil && p.Rule != engine.Life() {
				t.Errorf("%s: read %s under %v, with notes %q", name, got, p.Rule, p.Notes)
			}
		}
	}
}

func TestReadCellsAndRule(t *testing.T) {
	for text, want := range map[string]string{
		"x = 0, y = 0\n!":                      ". <nil>",
		"o!":                                   "O <nil>",
		"x = 3, y = 1\naba!":                   "O.O <nil>",
		"3o":                                   "OOO <nil>",
		"O…O":                                  "O...O <nil>",
		"O\n\nO":                               "O/./O <nil>",
		"x = 3, y = 1, rule = /2/3\nAB.A!":     "OB.O B2/S/C3",
		"x = 2, y = 1, rule = /2/256\npByO!":   "pByO B2/S/C256",
		"x = 1, y = 1, rule = Day & Night\no!": "O B3678/S34678",
		"x = 1, y = 1, rule = B36/S23History\nC!":     "O B36/S23",
		"x = 1, y = 1, rule = B3/S23:T0,0\no!":        "O B3/S23",
		"```x = 1, y = 1, rule = B36/S23\no!```":      "O B36/S23",
		"#x = 1, y = 1, rule = B36/S23\no!":           "O B36/S23",
		"a=b, so <pre>x=1,y=1,rule=B36/S23\no!</pre>": "O B36/S23",
		"x = 1, y = 1, rule = B36/S23 # mine!\no!":    "O B36/S23",
		"x = 1, y = 1, rule = Day & Night o!":         "O B3678/S34678",
		"x = 1, y = 1, rule = ｈｉｇｈｌｉｆｅ\no!":           "O B36/S23",
		"#r 23/36\nx = 1, y = 1\no!":                  "O B36/S23",
		"!Rule: HighLife\nO":                          "O B36/S23",
		"#Life 1.05\n#R B234\n#P\n*\n.\n*":            "O/./O B234/S",
		"xp2_7/b36s23":                                "O/O/O B36/S23",
		"xp2_1w1x1y01z1":                              "O..O...O....O/............./............./............./............./O............ <nil>",
	} {
		p := mustRead(t, text)
		if got := fmt.Sprint(picture(p.Cells), " ", p.Rule); got != want {
			t.Errorf("%q: read %s, want %s", text, got, want)
		}
	}
}

func TestReadComments(t *testing.T) {
	for _, text := range []string{
		"#N My \x1b[2Jship\n#O Jörg\n#C [[ ZOOM 4 ]]\n#C It\tflies.\n#C More.\n" + gliderRLE,
		"!Name: My \x1b[2Jship\n!Author: Jörg\n!\n!It flies.\u202e\n.O\n..O\nOOO",
	} {
		p, err := Read(strings.NewReader(text), "some/where/My Ship.RLE.gz")
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join([]string{p.Name, p.Title, p.Discoverer, p.Description}, "|"); got != "my-ship|My [2Jship|Jörg|It flies." {
			t.Errorf("read %q", got)
		}
	}
}

func TestReadWarns(t *testing.T) {
	for text, want := range map[string]string{
		"x = 3, y = 3\nbo$2bo":                   "2 of 3 rows",
		"x = 3, y = 3\nbo$2bo$3o\nwow":           "past its header's 3x3",
		"x = 3, y = 1, rule = LifeHistory\nA.F!": "boundary",
		"#C\n#N caf\xe9\n" + gliderRLE:           "line 2 has a byte that is not UTF-8",
		"(":                                      "no live cells",
		"!Name: caf\xe9\nOO":                     "line 1 has a byte that is not UTF-8",
	} {
		if notes := mustRead(t, text).Notes; len(notes) != 1 || !strings.Contains(notes[0], want) {
			t.Errorf("%q: notes are %q, want %q", text, notes, want)
		}
	}
}

// refusals maps files to parts of their message, with "|" between the parts.
var refusals = map[string]string{
	"":                                      "f: |no cells",
	"#N only a name\n":                      "no cells",
	"x = 3, y = 3\n":                        "ends before any cells",
	"Dear Sir,\nhello world!":               `f:1: |"Dear Sir,"|RLE`,
	"x = three, y = 3\no!":                  `f:1: |"three" is not a size`,
	"x = 3, y = -3\no!":                     `"-3" is not a size`,
	"#C\nx = 3, y = 3\nbo$\n2b?o!":          `f:4: |'?'`,
	"x = 3, y = 3\nbo$2bo$3":                "f:2: |count 3",
	"x = 3, y = 3\nbo$2bo$3o\nSee above":    `f:3: |"See above"|!`,
	"x = 3, y = 3\nbo$2bo$3o\nThanks":       `f:3: |"Thanks"|!`,
	"x = 3, y = 3\nbo$2bo$3o\n" + gliderRLE: "f:3: ",
	"x = 1, y = 1, rule = B9/S23\no!":       "f:1: |B9/S23",
	"x = 2, y = 1, rule = B3/S23\nAB!":      `f:2: |"B" is state 2`,
	"x = 1, y = 1\n.yX!":                    "not a state",
	".O.\n.Q.":                              `f:2: |'Q'`,
	"#Life 1.05\n#P 1 x\n*":                 `f:2: |"1 x"`,
	"#Life 1.06\n1 2\n3":                    `f:3: |"3"`,
	"xs6_69":                                "4 cells",
	"xs4_3?3":                               "'?'",
	"xp2_7y":                                "gap",
	"xs4_33\nxs4_33":                        "f:2: ",
	zipped(gliderRLE)[:30]:                  "gzip",
	zipped(zipped(gliderRLE)):               "not supported",

	"x = 3, y = 3, rule = B3/S232bo$obo$b2o!": "f:1: |line break",
	`x=3,y=3\nbo$2bo$3o!`:                     "f:1: |line break",
	"https://wiki.example/glider.rle":         "web address|save",

	inUTF16(gliderRLE, false):                    "f:1: |save the file as UTF-8|not supported",
	"\xff\xfe\x00\x00O\x00\x00\x00O\x00\x00\x00": "f:1: |save the file as UTF-8|not supported",
	"!\n\xb7O\xb7\nOOO":                          "f:2: |save the file as UTF-8",
	"x = 2, y = 2\n.\xd8\n\xd8.":                 "f:2: |save the file as UTF-8",
	"x = 3, y = 3\nbo$\n2bo\xa0$3o!":             "f:3: |save the file as UTF-8",
	"x = 3,\xa0y = 3\nbo$2bo$3o!":                "f:1: |save the file as UTF-8",
	"x\xa0=\xa03, y = 3\nbo$2bo$3o!":             "f:1: |save the file as UTF-8",
	"x = 1, y = 1, rule = Caf\xe9\no!":           "f:1: |save the file as UTF-8",
	"#r\xa0B36/S23\nx = 1, y = 1\no!":            "f:1: |save the file as UTF-8",
	"#CXRLE Pos=1,\xa01\nx = 1, y = 1\no!":       "f:1: |save the file as UTF-8",
	"#Life 1.05\n#P\xa01 1\n*":                   "f:2: |save the file as UTF-8",
	"#MCell 4.20\n#GAME Life\n#L\xa03A":          "f:3: |save the file as UTF-8",
	"[M2]\n.*$\xa0*$":                            "f:2: |save the file as UTF-8",

	"\x89PNG\r\n":         "PNG|cannot be read",
	"\x7fELF\x00\x00\x01": "binary|not supported",
	"\n<!doctype html>":   "web page|not supported",
	"#Life 2.00\n":        "Life 2.00|not supported",
	"yl144_1_16_afb5f3db909e60548f086e22ee3353":   "apgcode|not supported",
	"x = 1, y = 1, rule = Codd\nA!":               "Codd.rule was not found|not built in",
	"x = 1, y = 1, rule = R2,C2,S6-9,B7-8,NL\no!": "triangular|not supported",

	strings.Repeat("!Rule: B3/S23\n!Rule: B2/S\n", 51) + "O": "f:101: |100 rules",

	"x = 4097, y = 1\no!":                           "f:1: |4096x4096",
	"x = 1, y = 99999999999999999999999\no!":        "4096x4096",
	"x = 1, y = 1, rule = B3/S23:T2000000000,5\no!": "4096x4096",
	"4097o!":                                  "4096x4096",
	"4294967297o!":                            "4096x4096",
	"o4096$o!":                                "4096x4096",
	"o99999999999999999999$o!":                "4096x4096",
	"-1000000000 0\n1000000000 0":             "f:2: |4096x4096",
	"#Life 1.06\n0 9223372036854775807":       "not a position",
	"#P 0 0\n*\n#P 0 4096\n*":                 "f:4: |4096x4096",
	"xp2_1" + strings.Repeat("yz", 106) + "1": "4096x4096",
}

func TestReadRefuses(t *testing.T) { checkRefusals(t, refusals) }

func checkRefusals(t *testing.T, refusals map[string]string) {
	for text, want := range refusals {
		var err error
		if size := memory.Allocated(func() { _, err = Read(strings.NewReader(text), "f") }); size > 1<<20 {
			t.Errorf("%q took %d bytes", text, size)
		}
		if err == nil {
			t.Errorf("%q was read", text)
			continue
		}
		for part := range strings.SplitSeq(want, "|") {
			if !strings.Contains(err.Error(), part) {
				t.Errorf("%q: want %q in the error: %v", text, part, err)
			}
		}
		if errors.Is(err, errors.ErrUnsupported) != (strings.Contains(want, "not supported") || strings.Contains(want, "not built in")) {
			t.Errorf("%q: wrong kind of error: %v", text, err)
		}
	}
}

func TestHeaderTakesNoMemory(t *testing.T) {
	if size := memory.Allocated(func() { mustRead(t, "x = 4096, y = 4096, rule = B3/S23:T4096,4096\n4000$4000bo!") }); size > 1<<20 {
		t.Errorf("one cell took %d bytes", size)
	}
}

func TestMeasureTakesNoMemory(t *testing.T) {
	for _, file := range []string{"o4095$4095bo!", "#Life 1.06\n0 0\n4095 4095", "#P 0 0\n*\n#P 4095 4095\n*"} {
		var got Summary
		if size := memory.Allocated(func() { got, _ = Reader{}.Measure(strings.NewReader(file), "") }); size > 1<<17 || got.Size != image.Pt(4096, 4096) {
			t.Errorf("%q measured %v, and took %d bytes", file, got.Size, size)
		}
	}
}

// terminal ends once, as typing does with Ctrl-D, and then has more.
type terminal []string

func (t *terminal) Read(buffer []byte) (int, error) {
	line := (*t)[0]
	*t = (*t)[1:]
	return copy(buffer, line), io.EOF
}

func TestReadStopsAtTheFirstEnd(t *testing.T) {
	typed := terminal{gliderRLE, "ls\n"}
	if _, err := Read(&typed, ""); err != nil || len(typed) != 1 {
		t.Errorf("%q is left, with the error %v", typed, err)
	}
}

// endless is a file of spaces that never ends.
type endless struct{}

func (endless) Read(buffer []byte) (int, error) {
	return copy(buffer, strings.Repeat(" ", len(buffer))), nil
}

func TestLimits(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under emulation")
	}
	if got := mustRead(t, "4096o4095$o!").Needs(); got != image.Pt(4096, 4096) {
		t.Errorf("the largest pattern needs %v", got)
	}
	longest := gliderRLE + strings.Repeat(" ", MaxBytes-len(gliderRLE))
	if thorough() && picture(mustRead(t, longest).Cells) != gliderPicture {
		t.Error("the longest file is misread")
	}
	for _, file := range []io.Reader{endless{}, strings.NewReader(zipped(longest + " "))} {
		if _, err := Read(file, ""); err == nil || !strings.Contains(err.Error(), "52 MiB") {
			t.Errorf("error is %v", err)
		}
	}
}

func TestCostlyFilesAreCheapOrRefused(t *testing.T) {
	if !thorough() {
		t.Skip("reads the longest files")
	}
	for unit, want := range map[string]string{
		"!Rule: B3/S23     \n": "", "!Rule: B3/S23     \n!Rule: B2/S       \n": "more than 100 rules", "\r": "million lines", "\xe9 ": "52 MiB",
	} {
		file := strings.NewReader("!\n" + strings.Repeat(unit, (MaxBytes-9)/len(unit)) + "\nO")
		var err error
		if size := memory.Allocated(func() { _, err = Read(file, "") }); size > 10*MaxBytes || (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q took %d MB, with the error %v", unit, size>>20, err)
		}
	}
}

func TestPlace(t *testing.T) {
	for _, test := range []struct {
		file string
		size image.Point
		want string
	}{
		{"2o!", image.Pt(5, 2), ".OO../....."},
		{"x = 4, y = 2\n$2b2o!", image.Pt(5, 2), "...../..OO."},      // the header's box is centred
		{"x = 6, y = 2\n$2b2o!", image.Pt(5, 2), ".OO../....."},      // unless it does not fit
		{"x = 3, y = 2\n$2b2o!", image.Pt(5, 2), ".OO../....."},      // or does not hold the cells
		{"...OO\n.....\n.....", image.Pt(5, 3), "...../.OO../....."}, // a picture has no box
		{"x = 1, y = 1, rule = W30\no!", image.Pt(3, 3), ".../.../.O."},
		{"x = 1, y = 1, rule = genetic\nB!", image.Pt(3, 3), ".../.../.B."},
		{"#CXRLE Pos=-2,0\nx = 1, y = 1, rule = B3/S23:P5,2\no!", image.Pt(5, 2), "...../O...."},
	} {
		if got := picture(placed(t, mustRead(t, test.file), test.size, engine.Wall).Grid()); got != test.want {
			t.Errorf("%q: placed as %s, want %s", test.file, got, test.want)
		}
	}

	b := placed(t, mustRead(t, "o!"), image.Pt(3, 1), engine.Wall)
	for file, want := range map[string]string{gliderRLE: "at least 3x3", "AB!": "state 2"} {
		if err := mustRead(t, file).Place(b); err == nil || !strings.Contains(err.Error(), want) || picture(b.Grid()) != ".O." {
			t.Errorf("%q: error %v, and the board is %s", file, err, picture(b.Grid()))
		}
	}
	if err := mustRead(t, "x = 3, y = 1, rule = /2/3\nABA!").Place(b); err != nil || picture(b.Grid()) != "O.O" {
		t.Errorf("dying cells under Life: %s, %v", picture(b.Grid()), err)
	}
}
