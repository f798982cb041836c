// Package tables holds what the table makers found, and the format it is kept in.
//
// The tables are text in the binary. A look-up searches it and parses one line,
// so nothing is read before the clock plays, and nothing stays in memory after.
package tables

import (
	"bytes"
	"embed"
	"fmt"
	"image"
	"io"
	"strconv"
	"strings"

	"lifepanel/internal/clock/face"
	"lifepanel/internal/clock/timeline"
)

//go:embed *.txt
var files embed.FS

// Header is the first line of every table.
const Header = "# Made by go generate ./internal/clock. DO NOT EDIT.\n"

// NoiseFile returns the name of a font's table. Each line is a glyph in quotes, and then the rows
// of the glyph's room in generation 0. A row is in hexadecimal, and its bit 0 is the left cell.
func NoiseFile(font *face.Font) string { return "noise-" + font.Name + ".txt" }

// WriteNoise writes the line for a glyph.
func WriteNoise(w io.Writer, font *face.Font, glyph string, cells []image.Point) {
	room := font.Room(glyph)
	rows := make([]uint32, room.Dy())
	for _, c := range cells {
		rows[c.Y-room.Min.Y] |= 1 << (c.X - room.Min.X)
	}
	fmt.Fprintf(w, "%q %s\n", glyph, strings.Trim(fmt.Sprintf("%x", rows), "[]"))
}

// Noise returns the cells that become a glyph at the origin.
func Noise(font *face.Font, glyph string) (cells []image.Point, err error) {
	rest, err := lookUp(NoiseFile(font), "\n"+strconv.Quote(glyph))
	if err != nil {
		return nil, err
	}
	corner := font.Room(glyph).Min
	for y, field := range strings.Fields(rest) {
		row, err := strconv.ParseUint(field, 16, 32)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", NoiseFile(font), err)
		}
		for x := range 32 {
			if row>>x&1 == 1 {
				cells = append(cells, corner.Add(image.Pt(x, y)))
			}
		}
	}
	return cells, nil
}

// Turn is the step from one minute's face to the next.
type Turn struct{ From, To face.Time }

func (t Turn) String() string { return "[" + string(t.From) + ">" + string(t.To) + "]" }

// Plan is a change and the turns that it serves.
type Plan struct {
	timeline.Change
	Turns []Turn
}

// ChangesFile returns the name of a layout's table. Each line is some turns, an equals sign, the
// generation in which the change ends, and for each glider: its way in x and y, x, y and generation.
func ChangesFile(l *face.Layout) string { return "changes-" + l.Name + ".txt" }

// WritePlan writes the line for a plan.
func WritePlan(w io.Writer, p Plan) {
	for _, turn := range p.Turns {
		fmt.Fprint(w, turn)
	}
	fmt.Fprint(w, " = ", p.End)
	for _, g := range p.Gliders {
		fmt.Fprintf(w, " %d,%d,%d,%d,%d", g.Way.X, g.Way.Y, g.At.X, g.At.Y, g.Generation)
	}
	fmt.Fprintln(w)
}

// Change returns the gliders for a turn. There are none unless it leads to the next minute.
func Change(l *face.Layout, turn Turn) (c timeline.Change, err error) {
	rest, err := lookUp(ChangesFile(l), turn.String())
	if err != nil {
		return c, err
	}
	_, rest, _ = strings.Cut(rest, " = ")
	var numbers []int
	for field := range strings.FieldsSeq(strings.ReplaceAll(rest, ",", " ")) {
		n, err := strconv.Atoi(field)
		if err != nil {
			return c, fmt.Errorf("%s: %w", ChangesFile(l), err)
		}
		numbers = append(numbers, n)
	}
	if len(numbers)%5 != 1 {
		return c, fmt.Errorf("%s: the line for %s is cut short", ChangesFile(l), turn)
	}
	for n := numbers[1:]; len(n) > 0; n = n[5:] {
		c.Gliders = append(c.Gliders, timeline.Glider{Way: image.Pt(n[0], n[1]), At: image.Pt(n[2], n[3]), Generation: n[4]})
	}
	c.End = numbers[0]
	return c, nil
}

// lookUp returns what follows a key in a table, up to the end of its line.
func lookUp(file, key string) (string, error) {
	table, err := files.ReadFile(file)
	if err != nil {
		return "", err
	}
	_, rest, found := bytes.Cut(table, []byte(key))
	if !found {
		return "", fmt.Errorf("the clock's table %s lacks %s", file, strings.TrimSpace(key))
	}
	rest, _, _ = bytes.Cut(rest, []byte("\n"))
	return string(rest), nil
}
