package engine

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"lifepanel/internal/testenv/reference"
)

func TestTurningADial(t *testing.T) {
	for _, tc := range []struct {
		rule, group, label string
		value              int
		text, want         string
	}{
		{"life", "B", "6", 1, "on", "B36/S23"},
		{"life", "S", "2", -4, "off", "B3/S3"},
		{"life", "B", "0", 9, "on", "B03/S23"},
		{"B2/S34/C5H", "S", "6", 1, "on", "B2/S346/C5H"},
		{"W30", "bits", "110", 1, "on", "W94"},
		{"W0R2", "bits", "11111", 1, "on", "W2147483648R2"},
		{"two-layer/B5/S4", "S", "17", 1, "on", "two-layer/B5/S4+17"},
		{"two-layer/B5/S4/B6/S4", "B", "5", 2, "2nd", "two-layer/B/S4/B5-6/S4"},
		{"immigration", "B", "B6", 1, "on", "virus/B3/S23/B36/S23"},
		{"genetic/AB-C", "child", "xB", 1, "A", "genetic/xB-A/AB-C"},
		{"genetic/AB-C", "chance", "AB", 15, "75%", "genetic/AB-C75"},
	} {
		rule := mustRule(t, tc.rule)
		i := slices.IndexFunc(Dials(rule), func(d Dial) bool { return d.Group == tc.group && d.Label == tc.label })
		if got := WithDial(rule, i, tc.value); got.String() != tc.want || Dials(got)[i].Text != tc.text {
			t.Errorf("%+v: got %v", tc, got)
		}
	}
	friends := mustRule(t, "just-friends")
	if Dials(friends) != nil || WithDial(friends, 0, 1) != friends || WithDial(Life(), -1, 1) != Life() || WithDial(Life(), 18, 1) != Life() {
		t.Error("a dial that does not exist was turned")
	}
}

func TestADialChangesItselfAlone(t *testing.T) {
	eachFamily(t, func(t *testing.T, r *rand.Rand, family Family) {
		for range reference.Scale(5, 40, 400) {
			rule := randomRule(r, family)
			want := Dials(rule)
			if _, isTable := rule.(tabulated); isTable || family >= LargerThanLife {
				continue
			}
			i := r.IntN(len(want))
			value := r.IntN(want[i].Max + 1)
			edited := WithDial(rule, i, value)
			got := Dials(edited)
			want[i].Value, want[i].Text = value, got[i].Text
			if !slices.Equal(got, want) || edited.Family() != family {
				t.Fatalf("%v with dial %d at %d is %v", rule, i, value, edited)
			}
			readsBack(t, edited)
		}
	})
}

func TestDialsFitTheEditor(t *testing.T) {
	for rule, want := range map[string]string{
		"life": "9 S, 9 B", "B2/SV": "5 S, 5 B", "hexagonal": "7 S, 7 B", "star-wars": "9 S, 9 B",
		"W30": "8 bits", "W30R2": "32 bits", "two-layer": "18 S, 18 B", "genetic": "15 child, 15 chance",
		"immigration": "18 S, 16 B", "virus": "27 S, 24 B", "quadlife": "32 S, 32 B",
	} {
		dials := Dials(mustRule(t, rule))
		got := fmt.Sprint(len(dials), " ", dials[0].Group)
		if i := slices.IndexFunc(dials, func(d Dial) bool { return d.Group != dials[0].Group }); i > 0 {
			got = fmt.Sprint(i, " ", dials[0].Group, ", ", len(dials)-i, " ", dials[len(dials)-1].Group)
		}
		if got != want {
			t.Errorf("%s has the dials %s, want %s", rule, got, want)
		}
	}
}
