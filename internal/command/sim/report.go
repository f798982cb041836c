package sim

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"

	"lifepanel/engine"
	"lifepanel/internal/autopilot/camera"
	"lifepanel/internal/autopilot/census"
	"lifepanel/patterns"
)

// report is what sim --json prints.
type report struct {
	Width      int          `json:"width"`
	Height     int          `json:"height"`
	Rule       string       `json:"rule"`
	Edges      engine.Edges `json:"edges"`
	Generation int64        `json:"generation"`
	Population int          `json:"population"`
	Seed       *uint64      `json:"seed,omitempty"`
	Shares     []int        `json:"shares,omitempty"`
	Fate       *engine.Fate `json:"fate,omitempty"`
	Objects    []tally      `json:"objects,omitempty"`
	Cells      []string     `json:"cells"`

	states *engine.Grid // for the field states, or nil
	track  track        // for the field camera, or nil
	zooms  bool         // the field zoom goes with it
}

// tally is how many objects of one kind a board holds.
type tally struct {
	Name  string `json:"name"`
	Code  string `json:"apgcode,omitempty"`
	Count int    `json:"count"`
}

// newReport describes a board as it is now.
func newReport(b *engine.Board) report {
	r := report{
		Width: b.Width(), Height: b.Height(), Rule: b.Rule().String(), Edges: b.Config().Edges,
		Generation: b.Generation(), Population: b.Population(), Shares: b.Shares(),
	}
	grid := b.Grid()
	if b.Rule().States() > 2 {
		r.states = grid
	}
	for y := range grid.Height() {
		var row strings.Builder
		for _, s := range grid.Row(y) {
			if s == 1 {
				row.WriteByte('O')
			} else {
				row.WriteString(patterns.StateLetter(s))
			}
		}
		r.Cells = append(r.Cells, row.String())
	}
	return r
}

// write prints the report with a line for each row of cells, so that it can be looked at too.
func (r report) write(w io.Writer) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(r); err != nil {
		return err
	}
	// The encoder would spread each state and each of the camera's corners over lines of their own, and hold them all in memory.
	const end = "\n}\n"
	out := bufio.NewWriter(w)
	_, _ = out.Write(bytes.TrimSuffix(text.Bytes(), []byte(end))) // Flush reports any error
	if r.states != nil {
		writeStates(out, r.states)
	}
	if r.track != nil {
		r.writeShots(out, "camera", func(s camera.Shot) string { return fmt.Sprintf("[%d, %d]", s.Corner.X, s.Corner.Y) })
	}
	if r.zooms {
		r.writeShots(out, "zoom", func(s camera.Shot) string { return s.Zoom.String() })
	}
	fmt.Fprint(out, end)
	return out.Flush()
}

// writeStates prints the field states, with a line for each row.
func writeStates(w io.Writer, grid *engine.Grid) {
	line := []byte(",\n  \"states\": [\n    [")
	for y := range grid.Height() {
		for _, s := range grid.Row(y) {
			line = append(strconv.AppendUint(line, uint64(s), 10), ',')
		}
		_, _ = w.Write(line[:len(line)-1]) // The caller's Flush reports any error.
		line = append(line[:0], "],\n    ["...)
	}
	fmt.Fprint(w, "]\n  ]")
}

// writeShots prints a field that lists something of each generation's shot, ten to a line.
func (r report) writeShots(w io.Writer, field string, value func(camera.Shot) string) {
	fmt.Fprintf(w, ",\n  %q: [", field)
	for generation := int64(0); generation <= r.Generation; generation++ {
		before := ", "
		if generation == 0 {
			before = "\n    "
		} else if generation%10 == 0 {
			before = ",\n    "
		}
		shot, _ := r.track.at(generation)
		fmt.Fprint(w, before+value(shot))
	}
	fmt.Fprint(w, "\n  ]")
}

// countObjects returns the kinds of object on a settled Life board, rarest first.
func countObjects(b *engine.Board) (tallies []tally) {
	index := make(map[string]int)
	for _, o := range census.Take(b) {
		if _, ok := index[o.Code]; !ok {
			index[o.Code], tallies = len(tallies), append(tallies, tally{Name: o.Name, Code: o.Code})
		}
		tallies[index[o.Code]].Count++
	}
	return tallies
}
