package engine

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"lifepanel/internal/testenv/reference"
)

const lifeMap = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"

var spellings = []struct {
	canonical string
	family    Family
	others    []string
}{
	{"B3/S23", LifeLike, []string{
		"b3s23", "S23/B3", "s23b3", "23/3", "32/3", "B3_S23", " B3 / S23\r\n", "B33/S232", "S23/3", "B3/23", "23/3/2", "B3/S23/C2",
		"life", "LIFE", "Conway's Life", "game-of-life", lifeMap, lifeMap + "==", lifeMap + "/2", "B3aceijknqry/S2-3",
	}},
	{"B2/S", LifeLike, []string{"/2", "B2", "b2", "B2/", "b2s", "Seeds", "S/B2"}},
	{"B/S", LifeLike, []string{"/", "bs", "B", "s", "SB", "B/", "MAPAAAAAA"}},
	{"B/S2", LifeLike, []string{"2/", "bs2", "S2", "s2", "/S2"}},
	{"B012345678/S012345678", LifeLike, []string{"012345678/876543210"}},
	{"B3678/S34678", LifeLike, []string{"Day & Night", "day_and_night", "DayNight"}},
	{"B36/S125", LifeLike, []string{"2x2", "2X2"}},
	{"B34/S34", LifeLike, []string{"34 Life"}},
	{"B13/S13V", LifeLike, []string{"b13s13v", "13/13V", "S13/B13v"}},
	{"B13/S13X", LifeLike, []string{"b13s13x", "13/13X"}},
	{"B2/SH", LifeLike, []string{"b2sh", "/2H", "B2H", "b2h"}},
	{"B2cin/S", NonTotalistic, []string{"b2nic"}},
	{"B1/SV", LifeLike, []string{"MAPYICAAA==", "b1v"}},
	{"B2/S/C3", Generations, []string{"/2/3", "B2/S/G3", "B2/S/3", "b2/s/c3", "g3b2s", "b2sg3", "C3/B2/S", "Brian's Brain", "brian’s brain"}},
	{"B2/S345/C4", Generations, []string{"345/2/4", "Star Wars", "S345/B2/C4"}},
	{"B2/S34/C256H", Generations, []string{"34/2/256H", "B2/S34H/C256"}},
	{"B3/S23/C5", Generations, []string{lifeMap + "/5", lifeMap + "==/C5"}},
	{"B2-a/S12/C4", Generations, []string{"12/2-a/4"}},
	{"MAPHm/phg/4", Generations, []string{"MAPHm/phg==/4"}},
	{"B2-a/S12", NonTotalistic, []string{"B2cekin/S12", "b2-as12", "12/2-a", "B2-A/S12", "Just Friends"}},
	{"B2cin/S", NonTotalistic, []string{"B2nic/S", "B2c2i2n/S"}},
	{"B4aceikny/S", NonTotalistic, []string{"B4-qjrtwz/S"}},
	{"B3/S2a34", NonTotalistic, []string{"B3/2a34"}},
	{"B2/S013V", LifeLike, []string{"MAPHmlphg", "mapHmlphg=="}},
	{"MAPHm/phg", NonTotalistic, nil},
	{"MAPFgFoF2g/gH5oF4B+gH4A7A", NonTotalistic, nil},
	{"W30", OneDimensional, []string{"w30", "W030", "W30R1", "Rule 30", "rule-30"}},
	{"W0", OneDimensional, []string{"rule0"}},
	{"W255", OneDimensional, []string{"Rule 255"}},
	{"W30R2", OneDimensional, []string{"w30r2"}},
	{"W1771476585R2", OneDimensional, nil},
	{"W4294967295R2", OneDimensional, nil},
	{"two-layer/B0+5+17/S4-7", TwoLayer, []string{"Two Layer/S4,5,6,7/B17,5,0", "twolayer/b0+5+17/s4-5+6-7"}},
	{"two-layer/B/S0-17/B1-2/S", TwoLayer, nil},
	{"virus/B3/S23/B36/S23", Virus, []string{"Virus/b3s23/b36s23", "virus/23/3/23/36"}},
	{"virus/B3/S23/B3/S23", Virus, []string{"Immigration"}},
	{"genetic/xA-A25/AB-C/CC-x0", Genetic, []string{"Genetic/cc-x0/ab-c100/XA-A25%"}},
	{"genetic/AA-x", Genetic, []string{"genetic/"}},
	{"R5,C0,M1,S34..58,B34..45,NM", LargerThanLife, []string{"5,34,45,34,58", "r5, c2, m1, s34..58, b34..45, nm", "R5,C1,M1,S34..58,B34..45,NM"}},
	{"R2,C256,M0,S0..21,B3..3,NC", LargerThanLife, nil},
	{"R5,C0,M0,S33..57,B34..45,NM", LargerThanLife, []string{"R5,C0,S33-57,B34-45", "r5,c2,s40-57,33-39,35,b34-45,nm"}},
	{"R3,C0,S0,7-12,27,B8,12,20-27,N2", LargerThanLife, nil},
	{"R2,C5,S,B2-3,9", LargerThanLife, []string{"R2,C5,S,B9,2,3,NM"}},
	{"R2,C0,S2,B,N#", LargerThanLife, []string{"R2,C2,S2,B,N#"}},
	{"R2,C0,M1,S3..4,B3..3,N+", LargerThanLife, nil},
	{"R3,C0,S24-31,B24-28,NG", LargerThanLife, []string{"R3,C2,M0,S24..31,B24..28,NG"}},
	{"R2,C0,S2,B3,N@8A1891H", LargerThanLife, []string{"R2,C2,S2,B3,N@8a1891h"}},
	{"R1,C0,S8,B16-18,NW0810080A850A081008", LargerThanLife, nil},
}

func TestSpellings(t *testing.T) {
	for _, tc := range spellings {
		want := mustRule(t, tc.canonical)
		if want.String() != tc.canonical || want.Family() != tc.family {
			t.Errorf("%s reads as the %v rule %v", tc.canonical, want.Family(), want)
		}
		for _, text := range tc.others {
			if got, err := ParseRule(text); err != nil || got != want {
				t.Errorf("%q: got %v, %v; want %v", text, got, err, want)
			}
		}
	}
}

var mistakes = []struct {
	text, message string
	kind          error
}{
	{"", "empty", nil},
	{"23", "both a birth and a survival part", nil},
	{"B9/S23", "use 0 to 8", nil},
	{"B5/S1V", "only 4 neighbours", nil},
	{"B7/S1H", "use 0 to 6", nil},
	{"B3/B23", "B is given twice", nil},
	{"1/2/3/4", "too many parts", nil},
	{"B2/S/C1", "use 2 to 256", nil},
	{"B2/S/257", "use 2 to 256", nil},
	{"B3/S23/", "not a number of states", nil},
	{"B1a/S", "its letters are ce", nil},
	{"B8c/S", "takes no letters", nil},
	{"B3/S2,3", `"," cannot follow 2`, nil},
	{"B3/Sé", `"é" is not a number of neighbours`, nil},
	{"B3/S\x1b[2J", `\x1b`, nil},
	{"W256", "W0R2 to W4294967295R2", nil},
	{"W4294967296R2", "W0R2 to W4294967295R2", nil},
	{"MAPAAAAA", "followed by 5 characters", nil},
	{"MAPAAAAAAA", "followed by 7 characters", nil},
	{"MAPAAA?AA", "only letters, digits", nil},
	{"two-layer/B56/S4", `"56" is not a count from 0 to 17`, nil},
	{"two-layer/B7-5/S4", `"7-5"`, nil},
	{"two-layer/B5", "as in two-layer/", nil},
	{"two-layer/5/4", "as in two-layer/", nil},
	{"virus/B3/S23", "two to four colonies", nil},
	{"virus" + strings.Repeat("/B3/S23", 5), "two to four colonies", nil},
	{"virus/B3/S23/B03/S23", "colony 2: a cell with no neighbours", nil},
	{"virus/B3/S23/B9/S23", "colony 2", nil},
	{"genetic/AD-C", `"ad-c" is not an entry`, nil},
	{"genetic/AB-C101", "from 0 to 100", nil},
	{"genetic/xx-A", "two gaps", nil},
	{"genetic/AB-C/ab-a", "AB is given twice", nil},
	{strings.Repeat("B", 5000), "5000 bytes long", nil},
	{"R501,C0,M1,S34..58,B34..45,NM", `"501" is not a range: use 1 to 500`, nil},
	{"R2,C0,M1,S3..14,B3..4,NN", "use 0 to 13", nil},
	{"R2,C0,M1,S5..4,B3..4,NN", "runs backwards", nil},
	{"R2,B7-8,S6-9", "this form of Larger than Life", errors.ErrUnsupported},
	{"R2,C2,S6-9,B7-8,NL", "triangular", errors.ErrUnsupported},
	{"R1,C2,S2,B3,N@FFL", "triangular", errors.ErrUnsupported},
	{"R1,C2,S2,B3,NW111101111,01", "weights for states", errors.ErrUnsupported},
	{"R2,C2,S6-9,B7-8,NZ", `"NZ" is not supported`, errors.ErrUnsupported},
	{"R45,C2,S6,B7,NB", "NB is not supported at range 45", errors.ErrUnsupported},
	{"R2,C2,S2,B3,N@FF", "range 2 needs 6", nil},
	{"R1,C2,S2,B3,NW11", "needs 9 or 18", nil},
	{"R2,C2,S2,B3-,N+", `"" is not a count`, nil},
	{"R2,C2,S2,B3,10,N+", "use 0 to 9", nil},
	{"R2,C0,M1,S2,4,B3,NM", "M1 goes with one range", nil},
	{"B3/S23|B2/S", "alternate", errors.ErrUnsupported},
	{"B13/S012345678;B/S15", "alternate", errors.ErrUnsupported},
	{"B3/S23/B36/S23", "alternate", errors.ErrUnsupported},
	{"b3s23-b2s", "alternate", errors.ErrUnsupported},
	{"S23/B3,S/B2", "alternate", errors.ErrUnsupported},
	{"23/3|/2", "alternate", errors.ErrUnsupported},
	{"R5,C0,M1,S34..58,B34..45,NM:T400,400", "topology", errors.ErrUnsupported},
	{"B3/S23:K40*,20", "topology", errors.ErrUnsupported},
	{"B2o/S2m34H", "with the suffix H", errors.ErrUnsupported},
	{"B45/S34L", "triangular", errors.ErrUnsupported},
	{"W30R3", "other widths", errors.ErrUnsupported},
	{"virus/B2/S34H/B3/S23", "colony 1", errors.ErrUnsupported},
	{"Banks-I", "no rule has this name", ErrUnknownRule},
	{"SDSR-Loop", "no rule has this name", ErrUnknownRule},
	{"Worm-1040512", "no rule has this name", ErrUnknownRule},
	{"Maple", "no rule has this name", ErrUnknownRule},
	{"hihglife", `such as "life"`, ErrUnknownRule},
	{"???", "no rule has this name", ErrUnknownRule},
}

func TestMistakesAreExplained(t *testing.T) {
	for _, tc := range mistakes {
		_, err := ParseRule(tc.text)
		if err == nil || !strings.Contains(err.Error(), tc.message) || len(err.Error()) > 300 {
			t.Errorf("%.40q: got %v, want %q", tc.text, err, tc.message)
		}
		for _, kind := range []error{errors.ErrUnsupported, ErrUnknownRule} {
			if errors.Is(err, kind) != errors.Is(tc.kind, kind) {
				t.Errorf("%.40q: got %v, want the kind %v", tc.text, err, tc.kind)
			}
		}
	}
}

func readsBack(t *testing.T, rule Rule) {
	t.Helper()
	if text := TableText(rule); text != "" {
		if back, err := ParseTable(text); err != nil || back != rule {
			t.Fatalf("%s\ndoes not read back: %v", text, err)
		}
		return
	}
	for _, text := range []string{rule.String(), GollyNotation(rule)} {
		if back, err := ParseRule(text); err != nil || back != rule || strings.ContainsAny(text, " :=") || strings.Contains(text, ",") != (rule.Family() == LargerThanLife || rule.Family() == Lenia) {
			t.Fatalf("%v, spelled %q, reads back as %v, %v", rule, text, back, err)
		}
	}
}

func TestEveryRuleReadsBack(t *testing.T) {
	eachFamily(t, func(t *testing.T, r *rand.Rand, family Family) {
		for range reference.Scale(5, 60, 1000) {
			readsBack(t, randomRule(r, family))
		}
	})
	for number := 0; number < 1<<18; number += reference.Scale(1009, 101, 1) {
		readsBack(t, totalistic{counts{countSet(number & 511), countSet(number >> 9)}, moore, 2})
	}
	for number := 0; number < 1<<10; number += reference.Scale(31, 7, 1) {
		readsBack(t, totalistic{counts{countSet(number & 31), countSet(number >> 5)}, diagonal, 2 + number%2})
	}
}

func FuzzParseRule(f *testing.F) {
	for _, tc := range spellings {
		f.Add(tc.canonical)
	}
	for _, tc := range mistakes {
		f.Add(tc.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		rule, err := ParseRule(text)
		if err != nil {
			if strings.ContainsFunc(err.Error(), func(r rune) bool { return r < ' ' }) {
				t.Errorf("the message %q has a control character", err)
			}
			return
		}
		readsBack(t, rule)
		board := randomBoard(t, seeded(), Config{Width: 5, Height: 3, Rule: rule})
		if Reach(rule) > 20 { // the plain stepper would take so long that the fuzzer gave up
			board.Step()
			return
		}
		agreesWithPlain(t, board, 2)
	})
}
