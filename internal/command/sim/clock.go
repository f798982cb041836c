package sim

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"io"
	"slices"
	"strconv"
	"time"

	"lifepanel/internal/clock"
	"lifepanel/internal/files/disk"
	"lifepanel/internal/render"
	"lifepanel/internal/render/picture"
)

// ClockJob is one use of sim --clock.
type ClockJob struct {
	clock.Options
	Start   time.Time // of the first face's minute
	Minutes int       // faces after the first
	Output  *Output   // nil to print RLE; never plaintext
}

// faceTime is how long a GIF shows a face.
const faceTime = 2 * time.Second

// Run does the job. It prints only if there is no file to write.
func (j ClockJob) Run(result io.Writer, bar *Bar) error {
	defer bar.clear()
	if j.Output == nil {
		return j.writeRLE(result)
	}
	if err := j.Output.check(j.Panel); err != nil {
		return err
	}
	if j.Output.Format == GIF {
		return j.Output.stream(func(file io.Writer) error { return j.draw(file, bar.show) })
	}
	var file bytes.Buffer
	var err error
	if j.Output.Format == PNG {
		err = j.draw(&file, bar.show)
	} else {
		err = j.writeRLE(&file)
	}
	if err != nil {
		return err
	}
	return disk.WriteFile(j.Output.Path, file.Bytes(), disk.UserMode(j.Output.Path))
}

func (j ClockJob) writeRLE(w io.Writer) error {
	p, err := clock.OnPlane(j.Options, j.Start, j.Minutes)
	if err != nil && j.Minutes > 0 {
		return fmt.Errorf("%w: use gliders on a larger --view, leave out --minutes, or write a GIF with --output", err)
	} else if err != nil {
		return err
	}
	bounds := p.Window
	for _, c := range p.Cells {
		bounds = bounds.Union(image.Rect(c.X, c.Y, c.X+1, c.Y+1))
	}
	var text bytes.Buffer
	fmt.Fprintf(&text, "#CXRLE Pos=%d,%d\n#N Clock from %s\n", bounds.Min.X, bounds.Min.Y, p.Faces[0].Face)
	fmt.Fprintf(&text, "#C The view is the %dx%d cells from 0,0.\n", p.Window.Dx(), p.Window.Dy())
	for _, f := range p.Faces {
		fmt.Fprintf(&text, "#C Face %s at generation %d\n", f.Face, f.Generation)
	}
	fmt.Fprintf(&text, "x = %d, y = %d, rule = B3/S23\n", bounds.Dx(), bounds.Dy())
	writeScattered(&text, p.Cells, bounds.Min)
	_, err = text.WriteTo(w)
	return err
}

// writeScattered writes the body of an RLE from a list of cells, which it sorts. A day's
// gliders span 100,000 cells each way, far more than the grid of a patterns.Pattern holds.
func writeScattered(text *bytes.Buffer, cells []image.Point, corner image.Point) {
	const longestLine = 70
	line := 0
	run := func(count int, tag string) {
		if count == 0 {
			return
		}
		if count > 1 {
			tag = strconv.Itoa(count) + tag
		}
		if line += len(tag); line > longestLine {
			text.WriteByte('\n')
			line = len(tag)
		}
		text.WriteString(tag)
	}
	slices.SortFunc(cells, func(a, b image.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
	for at := corner; len(cells) > 0; {
		first, length := cells[0], 1
		for length < len(cells) && cells[length] == first.Add(image.Pt(length, 0)) {
			length++
		}
		if first.Y > at.Y {
			run(first.Y-at.Y, "$")
			at.X = corner.X
		}
		run(first.X-at.X, "b")
		run(length, "o")
		at, cells = first.Add(image.Pt(length, 0)), cells[length:]
	}
	run(1, "!\n")
}

// draw writes a GIF of the run with its waits cut short, or a PNG of its last face.
func (j ClockJob) draw(w io.Writer, progress reporter) error {
	run, err := clock.New(j.Options, j.Start)
	if err != nil {
		return err
	}
	isGIF, gif := j.Output.Format == GIF, picture.NewGIF(w)
	s := &clockScreen{run: run, renderer: render.New(j.Panel.X, j.Panel.Y, j.Output.Mono), now: j.Start}
	s.renderer.SetStyle(render.Style{Palette: j.Output.Palette, Fade: j.Output.Fade && isGIF})
	s.show(clock.Replaced)
	for last := j.Start.Add(time.Duration(j.Minutes) * time.Minute); ; {
		done := run.Face() != "" && run.Interval() == 0 && !s.now.Before(last)
		if done && !isGIF {
			frame, _ := s.renderer.Frame(s.now.Add(faceTime), nil)
			return picture.WritePNG(w, frame)
		}
		if isGIF && s.moves < 2 { // hours and minutes that show in turn do so once
			if err := s.film(gif, j.Output.Fade); err != nil {
				return err
			}
		}
		if event := s.step(); done && event != clock.Moved {
			return gif.Close()
		}
		progress("drawing", int64(s.now.Sub(j.Start)/time.Minute), int64(j.Minutes+1))
	}
}

// clockScreen draws the clock as the panel would, by a time of its own.
type clockScreen struct {
	run      *clock.Run
	renderer *render.Renderer
	now      time.Time
	moves    int // of the view, since the last generation
}

func (s *clockScreen) step() clock.Event {
	s.now = s.run.Due()
	event := s.run.Step()
	s.show(event)
	return event
}

func (s *clockScreen) show(event clock.Event) {
	s.renderer.SetView(s.run.View(), render.CrossFade)
	s.renderer.SetStrokes(s.run.Strokes())
	switch event {
	case clock.Moved:
		s.moves++
	case clock.Replaced:
		s.renderer.Begin(s.now, s.run.Board())
	default:
		s.moves = 0
		s.renderer.Stepped(s.now, s.run.Board(), s.run.Interval())
	}
	if s.run.Interval() == 0 {
		s.renderer.Paused(s.now)
	}
}

// film adds the frames up to the next step.
func (s *clockScreen) film(gif *picture.GIF, fade bool) error {
	wait, frames := min(s.run.Due().Sub(s.now), faceTime), time.Duration(1)
	if fade {
		frames = max(wait/fadeFrameTime, 1)
	}
	for i := range frames {
		frame, _ := s.renderer.Frame(s.now.Add((i+1)*wait/frames), nil)
		if err := gif.Add(frame, wait/frames); err != nil {
			return err
		}
	}
	return nil
}
