package terminal

import (
	"fmt"
	"image"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"

	"lifepanel/internal/text"
)

// drawBezel frames the panel, so that a dark one still has a shape.
func (d *Dev) drawBezel() {
	if !d.layout.bezel {
		return
	}
	glyphs := [3][]rune{[]rune("╭─╮"), []rune("│ │"), []rune("╰─╯")}
	if !d.inks.unicode {
		glyphs = [3][]rune{[]rune("+-+"), []rune("| |"), []rune("+-+")}
	}
	side := func(v, low, high int) int { return min(max(v-low+1, 0), 1) + min(max(v-high+1, 0), 1) }
	c := cell{ink: d.inks.of(rgb{96, 96, 96}), paper: d.inks.of(rgb{})}
	area := d.layout.area
	for y := area.Min.Y - 1; y <= area.Max.Y; y++ {
		for x := area.Min.X - 1; x <= area.Max.X; x++ {
			if !image.Pt(x, y).In(area) {
				c.glyph = glyphs[side(y, area.Min.Y, area.Max.Y)][side(x, area.Min.X, area.Max.X)]
				d.put(x, y, c)
			}
		}
	}
}

func (d *Dev) drawCaption() {
	l := d.layout
	lines := []string{d.status}
	// A long status may take one line from the help, but not the last.
	if wrapped := pack(strings.Split(d.status, " "), " ", l.window.X); len(wrapped) > 1 && l.textLines > 2 {
		lines = []string{wrapped[0], strings.Join(wrapped[1:], " ")}
	}
	statusLines := len(lines)
	if l.merge > 1 {
		lines = append(lines, fmt.Sprintf("Reduced %d:1; enlarge the window", l.merge))
	}
	lines = append(lines, pack(d.help, "  ", l.window.X)...)
	top := l.area.Max.Y
	if l.bezel {
		top++
	}
	for i := range l.textLines {
		text := ""
		if i < len(lines) {
			text = lines[i]
		}
		// The status starts at a fixed place, or it would jump as its numbers grow.
		length := utf8.RuneCountInString(text)
		indent := (l.window.X - length) / 2
		if i < statusLines {
			indent = min(l.area.Min.X, (l.window.X-statusRoom)/2, l.window.X-length)
		}
		d.drawLine(top+i, max(0, indent), text, tcell.StyleDefault.Dim(i >= statusLines))
	}
}

// statusRoom is the width kept for the status below a narrow panel.
const statusRoom = 64

func (d *Dev) drawLine(row, indent int, text string, style tcell.Style) {
	text = strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return '?'
		}
		return r
	}, text)
	// The screen cuts off what is too long.
	d.screen.PutStrStyled(0, row, strings.Repeat(" ", indent)+text+strings.Repeat(" ", d.layout.window.X), style)
}

// pack fills lines of the given width with items, in order.
func pack(items []string, gap string, width int) []string {
	w := text.Wrapper{Width: width, Gap: gap}
	for _, item := range items {
		w.Add(item)
	}
	return strings.Split(w.String(), "\n")
}
