package sim

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/files/disk"
	"lifepanel/internal/render"
	"lifepanel/internal/render/palette"
	"lifepanel/internal/render/picture"
	"lifepanel/patterns"
)

// Format is a kind of output file, named by its extension.
type Format string

// The formats.
const (
	RLE       Format = ".rle"
	Plaintext Format = ".cells"
	PNG       Format = ".png"
	GIF       Format = ".gif"
)

// FormatOf returns the format that a file's name asks for.
func FormatOf(path string) (Format, error) {
	switch format := Format(strings.ToLower(filepath.Ext(path))); format {
	case RLE, Plaintext, PNG, GIF:
		return format, nil
	}
	return "", fmt.Errorf("cannot tell the format of %q: end its name with .rle, .cells, .png or .gif", path)
}

// IsPicture reports whether the format shows LEDs.
func (f Format) IsPicture() bool { return f == PNG || f == GIF }

// Output is a file to write a run to.
type Output struct {
	Path    string
	Format  Format
	Palette palette.Palette // for pictures
	Speed   float64         // generations a second in a GIF
	From    int64           // the first generation in a GIF
	Fade    bool            // births and deaths ease in and out in a GIF
	Mono    bool            // pictures are those of a panel with one colour

	panel   image.Point // with track, the window that pictures show; zero for the whole board
	track   track
	comment string // for RLE and plaintext
	encore  int64  // generations that a GIF plays on after the end, to show a cycle
}

// maxPictureLEDs keeps the memory for a picture under 256 MB, so that a Pi Zero can make any.
const maxPictureLEDs = 2048 * 2048

// check reports what would stop the file being written, before a long run is spent on it.
func (o Output) check(leds image.Point) error {
	if o.Format.IsPicture() && leds.X*leds.Y > maxPictureLEDs {
		return fmt.Errorf("cannot write %s: a picture has at most as many LEDs as 2048x2048, not %dx%d; show a part with --view, or write .rle", o.Path, leds.X, leds.Y)
	}
	if info, err := os.Stat(filepath.Dir(o.Path)); err != nil || !info.IsDir() {
		return fmt.Errorf("cannot write %s: there is no folder %s", o.Path, filepath.Dir(o.Path))
	}
	if info, err := os.Stat(o.Path); err == nil && info.IsDir() {
		return fmt.Errorf("cannot write %s: it is a folder, so choose another name", o.Path)
	}
	return nil
}

// record runs a board on to a generation and writes the file.
func (o Output) record(b *engine.Board, generation int64, progress reporter) error {
	if o.Format == GIF {
		return o.stream(func(file io.Writer) error { return o.recordGIF(file, b, generation, progress) })
	}
	var file bytes.Buffer
	var err error
	if o.Format == PNG {
		o.Fade = false
		s := o.newScreen(b, generation, progress)
		s.renderer.Paused(s.now) // or it may hold the picture back against flicker
		err = picture.WritePNG(&file, s.frame())
	} else {
		advance(b, generation, progress)
		err = writePattern(&file, o.Format, b, o.comment)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", o.Path, err)
	}
	return disk.WriteFile(o.Path, file.Bytes(), disk.UserMode(o.Path))
}

// writePattern writes the whole of a board as RLE or plaintext.
func writePattern(w io.Writer, format Format, b *engine.Board, comment string) error {
	p := patterns.FromBoard(b)
	p.Description = comment
	if format == Plaintext {
		return patterns.WritePlaintext(w, p)
	}
	return patterns.WriteRLE(w, p)
}

// A fade is drawn in frames about this far apart, and in at most so many a generation.
const (
	fadeFrameTime  = 40 * time.Millisecond
	mostFadeFrames = 25
)

// stream writes the file as it is made, since a long GIF may not fit in memory.
func (o Output) stream(write func(io.Writer) error) (err error) {
	file, err := os.Create(o.Path)
	if err != nil {
		return err
	}
	defer func() {
		if err = errors.Join(err, file.Close()); err != nil {
			_ = os.Remove(o.Path) // the first error says more
		}
	}()
	return write(file)
}

func (o Output) recordGIF(file io.Writer, b *engine.Board, generation int64, progress reporter) error {
	last := generation + o.encore
	first := min(o.From, last)
	s, gif := o.newScreen(b.Clone(), first, progress), picture.NewGIF(file)
	frames := time.Duration(1)
	if o.Fade {
		frames = min(max(s.interval/fadeFrameTime, 1), mostFadeFrames)
	}
	for shown := first; shown <= last; shown++ {
		for range frames {
			s.now = s.now.Add(s.interval / frames)
			if err := gif.Add(s.frame(), s.interval/frames); err != nil {
				return err
			}
		}
		s.step()
		progress("drawing", shown-first, last-first)
	}
	advance(b, generation, progress)
	return gif.Close()
}

// screen draws a board as the panel would, by a clock of its own.
type screen struct {
	board    *engine.Board
	track    track // nil for the whole board
	renderer *render.Renderer
	now      time.Time
	interval time.Duration // between generations
}

// agingGenerations is how many generations the renderer sees before the first picture, to colour cells by age.
const agingGenerations = 64

// newScreen runs a board on to a generation, and returns a screen that has watched it arrive.
func (o Output) newScreen(b *engine.Board, generation int64, progress reporter) *screen {
	advance(b, generation-agingGenerations, progress)
	panel := cmp.Or(o.panel, image.Pt(b.Width(), b.Height()))
	s := &screen{b, o.track, render.New(panel.X, panel.Y, o.Mono), time.Unix(0, 0), time.Duration(float64(time.Second) / o.Speed)}
	s.renderer.SetStyle(render.Style{Palette: o.Palette, Fade: o.Fade, CrossFade: o.Format == GIF})
	s.aim()
	s.renderer.Begin(s.now, b)
	for b.Generation() < generation {
		s.now = s.now.Add(s.interval)
		s.step()
		progress("running", b.Generation(), generation)
	}
	return s
}

func (s *screen) step() {
	s.board.Step()
	s.renderer.Stepped(s.now, s.board, s.interval)
	s.aim()
}

// aim puts the window where the track has it.
func (s *screen) aim() {
	if s.track == nil {
		return
	}
	shot, crossFade := s.track.at(s.board.Generation())
	how := render.Pan
	if crossFade {
		how = render.CrossFade
	}
	s.renderer.SetView(shot.View(), how)
}

func (s *screen) frame() *image.RGBA {
	frame, _ := s.renderer.Frame(s.now, nil)
	return frame
}
