package render

import (
	"bytes"
	"math"
	"math/bits"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"lifepanel/internal/render/font"
	"lifepanel/internal/render/screen"
)

// allIcons reads the icons from their declaration, so that none can be missed.
func allIcons(t *testing.T) (names []string, icons []screen.Icon) {
	t.Helper()
	source, err := os.ReadFile("screen/icon.go")
	if err != nil {
		t.Fatal(err)
	}
	for _, match := range regexp.MustCompile(`(\w+)Icon +Icon = "(.+)"`).FindAllStringSubmatch(string(source), -1) {
		names, icons = append(names, match[1]), append(icons, screen.Icon(match[2]))
	}
	if len(icons) < 44 {
		t.Fatalf("found only %d icons", len(icons))
	}
	return names, icons
}

func TestIconsDiffer(t *testing.T) {
	names, icons := allIcons(t)
	for f, least := range map[*font.Font]int{font.Large: 10, font.Small: 4} {
		for i, icon := range icons {
			glyph := f.Glyph([]rune(icon)[0])
			if slices.Equal(glyph, f.Glyph('?')) || len(glyph) > f.Cap+f.Cap/7 || slices.Max(glyph)>>f.Cap != 0 {
				t.Errorf("%s is missing or too large at height %d", names[i], f.Cap)
			}
			for j, other := range icons[:i] {
				if d := dotsApart(glyph, f.Glyph([]rune(other)[0])); d < least {
					t.Errorf("%s and %s differ in only %d dots at height %d", names[i], names[j], d, f.Cap)
				}
			}
		}
	}
}

// dotsApart returns the least number of dots in which two glyphs differ, however they are laid over each other.
func dotsApart(a, b font.Glyph) int {
	least := math.MaxInt
	for shift := range 9 * 3 {
		var columns [20]uint16
		for x, column := range a {
			columns[x+4] = column << 1
		}
		for x, column := range b {
			columns[x+shift/3] ^= column << (shift % 3)
		}
		dots := 0
		for _, column := range columns {
			dots += bits.OnesCount16(column)
		}
		least = min(least, dots)
	}
	return least
}

// Two characters can be confused unless two dots, or a dot and their width, tell them apart.
func TestLettersAndDigitsDiffer(t *testing.T) {
	const capitals = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	for f, characters := range map[*font.Font]string{font.Small: capitals, font.Large: capitals + strings.ToLower(capitals[10:])} {
		for i, r := range characters {
			for _, other := range characters[:i] {
				a, b := f.Glyph(r), f.Glyph(other)
				if dotsApart(a, b)+min(max(len(a)-len(b), len(b)-len(a)), 1) < 2 {
					t.Errorf("%c and %c can be confused at height %d", r, other, f.Cap)
				}
			}
		}
		// An N whose stroke stops short of the foot reads as an M. A whole one is the same upside down.
		n := f.Glyph('N')
		for x, column := range n {
			if bits.Reverse16(column)>>(16-f.Cap) != n[len(n)-1-x] || len(n) < 5 {
				t.Errorf("N lacks a whole diagonal at height %d", f.Cap)
			}
		}
	}
}

func TestGoldenIcons(t *testing.T) {
	names, icons := allIcons(t)
	menu := &screen.Menu{Since: epoch}
	for i, icon := range icons {
		menu.Items = append(menu.Items, screen.Item{Text: screen.Text{Label: names[i]}, Icon: icon})
	}
	var alone, listed sheet
	small, large := New(8, 8, true), New(64, 64, false)
	for menu.Selected = range icons {
		img, _ := small.Frame(epoch, menu)
		alone.add(names[menu.Selected], img)
		if menu.Selected%7 == 3 || menu.Selected == len(icons)-1 {
			img, _ = large.Frame(epoch, menu)
			listed.add(names[menu.Selected], img)
		}
	}
	alone.check(t, "icons-8x8-mono")
	listed.check(t, "icons-64x64")
}

func TestNarrowMenuShowsTheIconAndThenTheText(t *testing.T) {
	menu := func(icon screen.Icon, label string) screen.Screen {
		return &screen.Menu{Items: []screen.Item{{Text: screen.Text{Label: label}, Icon: icon}}, Hint: hintOf("Turn", "move"), Since: epoch}
	}
	s := newShow(panel{8, 8, true}, usual, newBoard(t, 8, 8, "life", 30))
	differ := func(a, b screen.Screen) bool { return !bytes.Equal(bytes.Clone(s.frame(a).Pix), s.frame(b).Pix) }
	if !differ(menu(screen.PatternIcon, "Pa"), menu(screen.PauseIcon, "Pa")) {
		t.Error("the first frame does not tell the items apart")
	}
	endSeen := false
	for ; s.now.Sub(epoch) < 4*time.Second; s.now = s.now.Add(100 * time.Millisecond) {
		endSeen = endSeen || differ(menu(screen.PatternIcon, "Pattern E"), menu(screen.PatternIcon, "Pattern F"))
	}
	if !endSeen {
		t.Error("the end of the label is not seen within four seconds")
	}
}

func TestToastStaysForItsHint(t *testing.T) {
	for _, p := range designed {
		s, seen := newShow(p, usual, newBoard(t, p.width, p.height, "life", 0)), false
		a, b := screen.Say("Pattern", "Glider"), screen.Say("Pattern", "Glider")
		a.Since, a.Hint, b.Since, b.Hint = epoch, hintOf("Hold", "new soup E"), epoch, hintOf("Hold", "new soup F")
		for ; s.now.Sub(epoch) < s.ReadingTime(&a); s.now = s.now.Add(100 * time.Millisecond) {
			seen = seen || !bytes.Equal(bytes.Clone(s.frame(&a).Pix), s.frame(&b).Pix)
		}
		if !seen {
			t.Errorf("%v: the end of the hint is not seen within the reading time", p)
		}
	}
}
