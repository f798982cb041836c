package clock

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"lifepanel/internal/clock/face"
	"lifepanel/internal/render/viewport"
)

// longestMessage is the most bytes that are worth trying to set.
const longestMessage = 100

// MessageFits reports whether a panel can grow a text: capitals, digits, spaces and ! ? - . : only.
func MessageFits(panel image.Point, text string) bool {
	_, ok := setMessage(panel, text)
	return ok
}

// NewMessage starts noise that becomes a text, which stands for a time. Letters of single cells then burn away.
func NewMessage(o Options, text string, stand time.Duration, now time.Time) (*Run, error) {
	m, ok := setMessage(o.Panel, text)
	if !ok {
		return nil, fmt.Errorf("%q cannot be grown on %dx%d: use fewer letters, and only capitals and digits", text, o.Panel.X, o.Panel.Y)
	}
	now = now.Round(0)
	window, font := m.zoom.Window(o.Panel), m.Glyphs[0].Font
	r, err := newRun(window, window, m.zoom, newSower(font.Generations, o.Seed), now)
	if err != nil {
		return nil, err
	}
	stands := now.Add(growingTime(font))
	end := stands.Add(max(stand, leastStand))
	r.grow(m.Face, text, now, stands)
	if font.Blocks {
		r.age(text, stands)
	} else {
		end = end.Add(burnGenerations * burnInterval)
		r.burn(end.Add(-burnInterval), burnInterval)
	}
	r.acts = append(r.acts, act{steps: 1, end: end, step: func() Event { return Ended }})
	r.Step()
	return r, r.err
}

// GrowingTime returns how long the run's noise takes to become its text.
func (r *Run) GrowingTime() time.Duration {
	if r.sower.generations == face.BloomGenerations {
		return growingTime(face.Blocks)
	}
	return growingTime(face.Small)
}

// message is a text set in the middle of a window.
type message struct {
	face.Face
	zoom viewport.Zoom
}

// setMessage tries blocks first, and then single cells, each as large as they will go.
func setMessage(panel image.Point, text string) (message, bool) {
	if len(text) > longestMessage {
		return message{}, false
	}
	for _, font := range []*face.Font{face.Blocks, face.Small} {
		for _, zoom := range slices.Backward(zooms) {
			if glyphs := setLines(font, strings.Fields(text), zoom.Window(panel)); len(glyphs) > 0 {
				return message{face.Face{Glyphs: glyphs}, zoom}, true
			}
		}
	}
	return message{}, false
}

// setLines breaks words into centred lines. It returns nothing unless they all fit.
func setLines(font *face.Font, words []string, window image.Point) (glyphs []face.Glyph) {
	_, digit := font.Marks("0")
	pitch, lines := font.Room("0").Dy()+2, 0
	for ; len(words) > 0; lines++ {
		var line []face.Glyph
		width, taken := 0, 0
		for ; taken < len(words); taken++ {
			longer, w := setLine(font, words[:taken+1])
			if longer == nil || w > window.X {
				break
			}
			line, width = longer, w
		}
		if taken == 0 {
			return nil
		}
		for _, g := range line {
			g.At = g.At.Add(image.Pt((window.X-width)/2, lines*pitch))
			glyphs = append(glyphs, g)
		}
		words = words[taken:]
	}
	spare := window.Y - (lines-1)*pitch - digit.Y
	if spare < 0 {
		return nil
	}
	for i := range glyphs {
		glyphs[i].At.Y += spare / 2
	}
	return glyphs
}

// setLine sets words side by side, with room for the noise of each glyph. It returns nil if the font lacks one.
func setLine(font *face.Font, words []string) (glyphs []face.Glyph, width int) {
	gap, x := font.Spill.Right+2+font.Spill.Left, 0
	for _, word := range words {
		for _, text := range strings.Split(word, "") {
			if !slices.Contains(font.Glyphs, text) {
				return nil, 0
			}
			_, size := font.Marks(text)
			glyphs = append(glyphs, face.Glyph{Font: font, Text: text, At: image.Pt(x, 0)})
			width, x = x+size.X, x+size.X+gap
		}
		x += gap
	}
	return glyphs, width
}
