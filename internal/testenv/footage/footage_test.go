package footage

import (
	"image"
	"strings"
	"testing"

	"lifepanel/engine"
)

// across returns a film that starts at x = 90 and, for each letter, goes right, left, nowhere or far away.
func across(edges engine.Edges, steps string) Film {
	f := Film{World: engine.Config{Width: 100, Height: 100, Rule: engine.Life(), Edges: edges}, Panel: image.Pt(8, 8), Speed: 10}
	x := 90
	for _, step := range "." + steps {
		x = (x + map[rune]int{'r': 1, 'l': 99, 'C': 50}[step]) % 100
		f.Corners = append(f.Corners, [2]int{x, 0})
	}
	return f
}

func TestCheckNamesEachFault(t *testing.T) {
	times := strings.Repeat
	rest := times(".", 30)
	fast := across(engine.Wrap, times(".r", 100))
	fast.Speed = 60
	for _, c := range []struct {
		want string
		film Film
	}{
		{"", across(engine.Wrap, rest+times(".r", 12)+rest+times("...l", 6)+"C"+times(".", 199)+"C")},
		{"leaves the world", across(engine.Wall, times(".r", 12))},
		{"two moves", across(engine.Wrap, rest+"rr"+rest)},
		{"a move back", across(engine.Wrap, times(".r", 12)+times(".l", 12))},
		{"no course", across(engine.Wrap, rest+times(times(".r", 5)+times(".", 12), 4))},
		{"a cut", across(engine.Wrap, rest+"C"+times(".", 198)+"C"+times(".", 300))},
		{"LEDs in a second", fast},
	} {
		if err := c.film.Check(); (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestLivelyLooksOnlyInTheWindow(t *testing.T) {
	f := across(engine.Wrap, strings.Repeat(".", 9)+"C"+strings.Repeat(".", 9))
	b, err := engine.New(f.World)
	if err != nil {
		t.Fatal(err)
	}
	for i := range 8 { // two blocks, which are new only in the first two generations
		b.Set(91+i/4*3+i%2, 1+i/2%2, 1)
	}
	if got := f.Lively(b.Clone()); got != 10 {
		t.Errorf("lively for %v%% of 20 generations", got)
	}
	f.Corners[0] = [2]int{40, 0}
	if got, possible := f.Lively(b.Clone()), f.Possible(b); got != 5 || possible != 10 {
		t.Errorf("a window that comes late is lively for %v%%, of a possible %v%%", got, possible)
	}
}
