package sim

import (
	"fmt"
	"image"
	"io"
	"strings"

	"lifepanel/engine"
)

// Job is one use of the sim command.
type Job struct {
	Start
	// Generations is where to stop, or with UntilSettled the latest that may be.
	Generations  int64
	UntilSettled bool
	Census       bool // name the objects that are left; only if IsLife
	JSON         bool
	Output       *Output // nil for none
	View         *View   // nil to show the whole board
}

// longestEncore bounds the cycle that a GIF shows after the run has settled.
const longestEncore = 1024

// pictureSize is in LEDs.
func (j Job) pictureSize() image.Point {
	if j.View != nil {
		return j.View.Panel
	}
	config := j.config()
	return image.Pt(config.Width, config.Height)
}

// Run does the job and prints its result: JSON if asked for, else RLE, or only
// how the run ended if the cells went to a file.
func (j Job) Run(result io.Writer, bar *Bar) error {
	defer bar.clear()
	if j.Output != nil {
		if err := j.Output.check(j.pictureSize()); err != nil {
			return err
		}
	}
	b, err := j.board(bar.show)
	if err != nil {
		return err
	}
	var fate *engine.Fate
	var ending string
	stop := j.Generations
	if j.UntilSettled {
		fate = new(engine.Fate)
		*fate, stop = settle(b, j.Generations, bar.show)
		ending = describe(*fate, stop)
	}
	var output Output
	if j.Output != nil {
		output = *j.Output
	}
	if output.comment = ending; output.Format == GIF && fate != nil && fate.Kind == engine.Cycle {
		output.encore = min(fate.Period-1, longestEncore)
	}
	if j.View != nil && (j.JSON || output.Format.IsPicture()) {
		output.panel, output.track = j.View.Panel, j.View.film(b, stop+output.encore, bar.show)
	}
	if j.Output == nil {
		advance(b, stop, bar.show)
	} else if err := output.record(b, stop, bar.show); err != nil {
		return err
	}
	var objects []tally
	if j.Census {
		objects = countObjects(b)
	}
	bar.clear()

	switch {
	case j.JSON:
		r := newReport(b)
		if r.Fate, r.Objects = fate, objects; j.UsesSeed() {
			r.Seed = &j.Seed
		}
		r.track, r.zooms = output.track, j.View != nil && len(j.View.Zooms) > 1
		return r.write(result)
	case j.Output == nil && !j.Census:
		var rle strings.Builder
		if err := writePattern(&rle, RLE, b, ending); err != nil {
			return err
		}
		// A rule table can have thousands of lines, so only a file gets it.
		_, err = io.WriteString(result, strings.TrimSuffix(rle.String(), engine.TableText(b.Rule())))
		return err
	}
	var text strings.Builder
	if ending != "" {
		fmt.Fprintln(&text, ending)
	}
	for _, t := range objects {
		fmt.Fprintln(&text, strings.TrimRight(fmt.Sprintf("%5d  %-24s %s", t.Count, t.Name, t.Code), " "))
	}
	_, err = io.WriteString(result, text.String())
	return err
}
