package patterns

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"io"
	"strconv"
	"strings"

	"lifepanel/engine"
	"lifepanel/internal/text"
)

// rleLineLength is the longest line of data that the format allows.
const rleLineLength = 70

// WriteRLE writes a pattern as RLE, with its Box as the header's size. The edges
// of a Board of known size become Golly's suffix (:T64,32), so that Golly carries
// on with the same run; what Golly has no suffix for goes in a comment that [Read]
// knows. A rule table that is not built in follows the pattern.
func WriteRLE(w io.Writer, p *Pattern) error {
	out := &text.Wrapper{Width: rleLineLength}
	rule, edges := p.ruleAndEdges()
	out.WriteString(field("#N ", p.Title) + field("#O ", p.Discoverer) + field("#C ", unlabelled(p.Description)) + field("#C Edges: ", edges))
	frame := p.frameInGrid()
	fmt.Fprintf(out, "x = %d, y = %d%s", frame.Dx(), frame.Dy(), cmp.Or(field(", rule = ", rule), "\n"))

	put := func(count int, symbol string) {
		if count > 1 {
			out.Add(strconv.Itoa(count) + symbol)
		} else if count == 1 {
			out.Add(symbol)
		}
	}
	symbol := func(s engine.State) string { return "bo"[s : s+1] }
	if topState(p.Cells) > 1 || p.Rule != nil && p.Rule.States() > 2 {
		symbol = StateLetter
	}
	pen := frame.Min
	for y := range p.Cells.Height() {
		row := p.Cells.Row(y)
		for x, end := 0, 0; x < len(row); x = end {
			for end < len(row) && row[end] == row[x] {
				end++
			}
			if row[x] == 0 {
				continue
			}
			if y > pen.Y {
				put(y-pen.Y, "$")
				pen.X = frame.Min.X
			}
			put(x-pen.X, symbol(0))
			put(end-x, symbol(row[x]))
			pen = image.Pt(end, y)
		}
	}
	if p.Rule == nil && symbol(0) == "." {
		put(1, ".") // or a reader may take B and O for b and o in upper case
	}
	put(1, "!")
	out.WriteString("\n" + p.tableText())
	_, err := out.WriteTo(w)
	return err
}

func (p *Pattern) tableText() string {
	if p.Rule == nil {
		return ""
	}
	return engine.TableText(p.Rule)
}

// StateLetter returns how multi-state RLE spells a state: "." for 0, "A" to "X"
// for 1 to 24, then "pA" and so on up to "yO".
func StateLetter(s engine.State) string {
	const capitals, prefixes = "ABCDEFGHIJKLMNOPQRSTUVWX", "pqrstuvwxy"
	if s == 0 {
		return "."
	}
	prefix, letter := (s-1)/lettersPerPrefix, (s-1)%lettersPerPrefix
	if prefix == 0 {
		return capitals[letter : letter+1]
	}
	return prefixes[prefix-1:prefix] + capitals[letter:letter+1]
}

// WritePlaintext writes the cells in a pattern's Box as rows of . and O. The
// format has no higher states, so a pattern with some is refused before anything is written.
func WritePlaintext(w io.Writer, p *Pattern) error {
	if top := topState(p.Cells); top > 1 {
		return fmt.Errorf("plaintext has only dead and live cells, and this pattern has state %d: use RLE", top)
	}
	rule, edges := p.ruleAndEdges()
	out := bytes.NewBufferString(field("!Name: ", p.Title) + field("!Author: ", p.Discoverer) +
		field("!", unlabelled(p.Description)) + field("!Rule: ", rule) + field("!Edges: ", edges))
	frame := cmp.Or(p.frame(), image.Rect(0, 0, 1, 1))
	for y := frame.Min.Y; y < frame.Max.Y; y++ {
		for x := frame.Min.X; x < frame.Max.X; x++ {
			out.WriteByte(".O"[p.Cells.At(x, y)])
		}
		out.WriteByte('\n')
	}
	out.WriteString(p.tableText())
	_, err := out.WriteTo(w)
	return err
}

// ruleAndEdges spells the rule, with the edges as its suffix where Golly has one for them.
func (p *Pattern) ruleAndEdges() (rule, edges string) {
	if p.Rule != nil {
		rule = engine.GollyNotation(p.Rule)
	}
	switch {
	case p.Edges == nil:
		return rule, ""
	case p.Board == image.Point{}:
		return rule, p.Edges.String()
	}
	grid, sized := p.gollyGrid(), fmt.Sprintf("%s %dx%d", p.Edges, p.Board.X, p.Board.Y)
	switch {
	case rule == "" || grid == "":
		return rule, sized
	case (*p.Edges == engine.Tube || *p.Edges == engine.UprightTube) && min(p.Board.X, p.Board.Y) > 0:
		return rule + grid, sized // Golly's tube has no length
	}
	return rule + grid, ""
}

// unlabelled keeps a description that starts like "Rule: ..." from being read back as that.
func unlabelled(description string) string {
	label, rest, found := strings.Cut(description, ":")
	if found && len(strings.Fields(label)) == 1 {
		return label + " -" + rest
	}
	return description
}

// field returns a label and its value up to the end of a line, or "" if there is no value.
func field(label, value string) string {
	if value = text.Label(value, maxRuleText); value == "" {
		return ""
	}
	return label + strings.ReplaceAll(value, text.Stray, "?") + "\n"
}
