package host

import (
	"slices"
	"strings"
)

// An Overlay is a dtoverlay line together with the dtparam lines that set its parameters.
type Overlay struct {
	Lines []Line
	// SharesLine means that a further line sets parameters both of the overlay and of the board.
	SharesLine bool

	params []string // each NAME=VALUE, in order
}

// Overlay returns the file and value of the first dtoverlay that starts with name.
func (b Boot) Overlay(name string) (file, value string) {
	for _, line := range b.lines {
		if line.loads(name) {
			return line.File, line.value
		}
	}
	return "", ""
}

func (l bootLine) loads(name string) bool {
	return l.key == "dtoverlay" && !l.doubtful && strings.HasPrefix(l.value, name)
}

// Overlays returns every overlay whose name starts as given. Until the next dtoverlay line, a
// dtparam goes to the overlay if that has such a parameter, and otherwise to the board.
// Only the overlay's own file tells which it has, so the caller gives the starts of their names.
func (b Boot) Overlays(name string, parameters ...string) (overlays []Overlay) {
	isBoards := func(param string) bool {
		return !slices.ContainsFunc(parameters, func(start string) bool { return strings.HasPrefix(param, start) })
	}
	inScope := false
	for _, line := range b.lines {
		params := strings.FieldsFunc(line.value, func(r rune) bool { return r == ',' || r == ':' })
		own := slices.DeleteFunc(slices.Clone(params), isBoards)
		switch {
		case line.key == "dtoverlay":
			if inScope = line.loads(name); inScope {
				overlays = append(overlays, Overlay{Lines: []Line{{line.File, line.Number, name}}, params: own})
			}
		case line.key == "dtparam" && inScope && len(own) > 0:
			o := &overlays[len(overlays)-1]
			if !line.doubtful {
				o.params = append(o.params, own...)
			}
			if len(own) == len(params) {
				o.Lines = append(o.Lines, Line{line.File, line.Number, "dtparam"})
			} else {
				o.SharesLine = true
			}
		}
	}
	return overlays
}
