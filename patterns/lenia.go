package patterns

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"math/bits"
	"regexp"
	"strconv"
	"strings"

	"lifepanel/engine"
	"lifepanel/internal/text"
)

// Lenia's program, by Bert Chan, keeps a creature as a JSON object with a name, params
// and cells. Its catalogue, animals.json, is a list of those with headings between them.

const (
	// maxCreatures is several times the catalogue's length.
	maxCreatures = 2000
	// maxLeniaWorld is the side of the largest world that a creature is given.
	maxLeniaWorld = 1024
)

// Creature is one of the creatures in a file: see [Creatures].
type Creature struct {
	filename string
	specimen specimen
}

// specimen is one object of a file. Its params and cells have other shapes in the kinds of Lenia that are not supported.
type specimen struct {
	Code, Name    string
	Params, Cells json.RawMessage
	Model         json.RawMessage
	line          int
}

func (s specimen) title() string {
	return cmp.Or(text.Label(cmp.Or(s.Name, s.Code), maxName), "creature")
}

var jsonStart = regexp.MustCompile(`^\s*(\[\s*)?\{\s*"`)

// parseLenia reads the first creature of a file that matches jsonStart.
func (p *parser) parseLenia(content string) error {
	all, err := readSpecimens(content)
	if err != nil {
		return err
	}
	if len(all) > 1 {
		p.note("the file holds %d creatures, and only %s was read: put it in the patterns folder to choose from them all", len(all), excerpt(all[0].title()))
	}
	return p.readCreature(all[0])
}

// Creatures returns the creatures in a file of Lenia's JSON, whose cells are read only when asked for.
// [Read] reads the first of them.
func Creatures(r io.Reader, filename string) ([]Creature, error) {
	filename = cmp.Or(text.Name(filename), "pattern")
	data, loadErr := (&parser{Pattern: new(Pattern)}).load(r)
	content, textErr := textOf(data)
	all, err := readSpecimens(content)
	if err = cmp.Or(loadErr, textErr, err); err != nil {
		return nil, inFile(filename, err)
	}
	creatures := make([]Creature, len(all))
	for i, s := range all {
		creatures[i] = Creature{filename, s}
	}
	return creatures, nil
}

// Title returns the creature's name, as it is shown.
func (c Creature) Title() string { return c.specimen.title() }

// Read returns the creature as a pattern.
func (c Creature) Read() (*Pattern, error) {
	p := parser{Pattern: new(Pattern)}
	if err := p.readCreature(c.specimen); err != nil {
		return nil, inFile(c.filename, err)
	}
	p.Name = NameOf(p.Title + ".json")
	return p.Pattern, nil
}

func inFile(filename string, err error) error {
	if at, ok := errors.AsType[*lineError](err); ok {
		return fmt.Errorf("%s:%d: %w", filename, at.line, err)
	}
	return fmt.Errorf("%s: %w", filename, err)
}

func (p *parser) readCreature(s specimen) error {
	if err := p.readSpecimen(s); err != nil {
		return &lineError{s.line, fmt.Errorf("%s: %w", s.title(), err)}
	}
	return nil
}

// readSpecimens returns the objects that are not headings. What follows the first
// value is left unread, such as the comma after a line that was copied from the catalogue.
func readSpecimens(content string) (all []specimen, err error) {
	if !jsonStart.MatchString(content) {
		return nil, errNoCreature
	}
	decoder, isList := json.NewDecoder(strings.NewReader(content)), strings.TrimSpace(content)[0] == '['
	if isList {
		_, _ = decoder.Token() // which is the bracket
	}
	line, counted := 1, 0
	for more := true; more; more = isList && decoder.More() {
		start := len(content) - len(strings.TrimLeft(content[decoder.InputOffset():], ", \t\r\n"))
		line, counted = line+strings.Count(content[counted:start], "\n"), start
		s := specimen{line: line}
		if err := decoder.Decode(&s); err != nil {
			return nil, &lineError{line, jsonError(err)}
		}
		if s.Params == nil && s.Cells == nil {
			continue
		}
		if all = append(all, s); len(all) > maxCreatures {
			return nil, fmt.Errorf("the file holds more than %d creatures: split it", maxCreatures)
		}
	}
	if isList {
		if _, err := decoder.Token(); err != nil {
			return nil, &lineError{line, jsonError(err)}
		}
	}
	if all == nil {
		return nil, errNoCreature
	}
	return all, nil
}

var errNoCreature = unsupported(`the file holds no Lenia creature: it needs "params" and "cells", as in Lenia's animals.json`)

func jsonError(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the JSON is cut short: copy all of the creature, up to its last }")
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s cannot be this %s: write it as in Lenia's animals.json", cmp.Or(wrong.Field, "a creature"), text.Line(wrong.Value, 40))
	}
	return fmt.Errorf("the JSON that starts here is damaged (%s): copy the creature again", text.Line(err.Error(), 100))
}

func (p *parser) readSpecimen(s specimen) (err error) {
	if s.Params == nil || s.Cells == nil {
		return errors.New(`it needs both "params" and "cells": copy all of the creature`)
	}
	cells, err := s.runs()
	if err != nil {
		return err
	}
	if p.Rule, err = s.rule(); err != nil {
		return err
	}
	p.Title, p.Edges, p.letters = s.title(), new(engine.Wrap), true
	scan := func(plot plot) error {
		// Lenia's o is a full cell.
		if at, ok := errors.AsType[*lineError](p.scanRuns(passage{strings.ReplaceAll(cells, "o", "yO") + "!", s.line}, plot)); ok {
			return at.error
		}
		return nil
	}
	if err := p.measure(scan); err != nil {
		return err
	}
	size := p.bounds.Size()
	if p.bounds.Empty() {
		return errors.New("it has no live cells: copy the creature again")
	} else if max(size.X, size.Y) > maxLeniaWorld {
		return unsupported("it is too large: it has %dx%d cells, and the limit is %dx%[3]d", size.X, size.Y, maxLeniaWorld)
	}
	// A power of two is the fastest to step, and with R to spare a creature does not feel itself round the torus.
	side := func(cells int) int { return min(max(1<<bits.Len(uint(cells+engine.Reach(p.Rule))), 64), maxLeniaWorld) }
	p.Board = image.Pt(side(size.X), side(size.Y))
	return p.fill(scan, p.middle())
}

// runs returns the cells as one line of RLE. Some versions of Lenia write them as a list of rows.
func (s specimen) runs() (string, error) {
	rows := make([]string, 1)
	if json.Unmarshal(s.Cells, &rows[0]) != nil && json.Unmarshal(s.Cells, &rows) != nil {
		return "", unsupported(`its "cells" are of an unknown kind: only run-length text is supported, as in Lenia's animals.json`)
	}
	cells := strings.Join(strings.Fields(strings.Join(rows, "")), "")
	switch {
	case strings.ContainsAny(cells, "%#@"):
		return "", unsupported("it is 3D or more, and only 2D creatures are supported")
	case strings.Count(cells, "!") > 1:
		return "", unsupported("it is of a kind that is not supported, with several channels: use a creature from Lenia's animals.json")
	}
	return cells, nil
}

func (s specimen) rule() (engine.Rule, error) {
	var params map[string]json.RawMessage
	if json.Unmarshal(s.Params, &params) != nil || s.Model != nil {
		return nil, unsupported("it is of a kind that is not supported, with several kernels or another model: use a creature from Lenia's animals.json")
	}
	spelling := "lenia/"
	for _, name := range []string{"R", "T", "m", "s", "kn", "gn", "b"} {
		value, given := params[name]
		if !given && name != "kn" && name != "gn" {
			return nil, fmt.Errorf(`its "params" lack %q: they need R, T, b, m and s`, name)
		}
		if number, err := strconv.ParseFloat(string(value), 64); err == nil { // T may be written 10.0
			value = strconv.AppendFloat(nil, number, 'f', -1, 64)
		}
		if given {
			spelling += name + strings.ReplaceAll(string(value), `"`, "") + ","
		}
	}
	rule, err := engine.ParseRule(strings.TrimSuffix(spelling, ","))
	if err != nil {
		return nil, unsupported("%s", text.Line(err.Error(), 400))
	}
	return rule, nil
}
