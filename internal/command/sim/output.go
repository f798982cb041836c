package sim

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/files/store"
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

// Output is a file to write a run to.
type Output struct {
	Path    string
	Format  Format
	Palette palette.Palette // for pictures
	Speed   float64         // generations a second in a GIF
	From    int64           // the first generation in a GIF
	Fade    bool            // births and deaths ease in and out in a GIF

	comment string // for RLE and plaintext
	encore  int64  // generations that a GIF plays on after the end, to show a cycle
}

// check reports what would stop the file being written, before a long run is spent on it.
func (o Output) check() error {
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
		return o.recordGIF(b, generation, progress)
	}
	var file bytes.Buffer
	var err error
	if o.Format == PNG {
		o.Fade = false
		c := o.aimCamera(b, generation, progress)
		c.renderer.Paused(c.now) // or it may hold the picture back against flicker
		err = picture.WritePNG(&file, c.frame())
	} else {
		advance(b, generation, progress)
		err = writePattern(&file, o.Format, b, o.comment)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", o.Path, err)
	}
	return store.WriteFile(o.Path, file.Bytes(), 0o644)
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

// recordGIF writes as it goes, since a long GIF may not fit in memory.
func (o Output) recordGIF(b *engine.Board, generation int64, progress reporter) (err error) {
	file, err := os.Create(o.Path)
	if err != nil {
		return err
	}
	defer func() {
		if err = errors.Join(err, file.Close()); err != nil {
			_ = os.Remove(o.Path) // the first error says more
		}
	}()
	last := generation + o.encore
	first := min(o.From, last)
	c, gif := o.aimCamera(b.Clone(), first, progress), picture.NewGIF(file)
	frames := time.Duration(1)
	if o.Fade {
		frames = min(max(c.interval/fadeFrameTime, 1), mostFadeFrames)
	}
	for shown := first; shown <= last; shown++ {
		for range frames {
			c.now = c.now.Add(c.interval / frames)
			if err := gif.Add(c.frame(), c.interval/frames); err != nil {
				return err
			}
		}
		c.step()
		progress("drawing", shown-first, last-first)
	}
	advance(b, generation, progress)
	return gif.Close()
}

// camera draws a board as the panel would, by a clock of its own.
type camera struct {
	board    *engine.Board
	renderer *render.Renderer
	now      time.Time
	interval time.Duration // between generations
}

// agingGenerations is how many generations the renderer sees before the first picture, to colour cells by age.
const agingGenerations = 64

// aimCamera runs a board on to a generation, and returns a camera that has watched it arrive.
func (o Output) aimCamera(b *engine.Board, generation int64, progress reporter) *camera {
	advance(b, generation-agingGenerations, progress)
	c := &camera{b, render.New(b.Width(), b.Height(), false), time.Unix(0, 0), time.Duration(float64(time.Second) / o.Speed)}
	c.renderer.SetStyle(render.Style{Palette: o.Palette, Zoom: 1, Fade: o.Fade})
	c.renderer.Begin(c.now, b)
	for b.Generation() < generation {
		c.now = c.now.Add(c.interval)
		c.step()
		progress("running", b.Generation(), generation)
	}
	return c
}

func (c *camera) step() {
	c.board.Step()
	c.renderer.Stepped(c.now, c.board, c.interval)
}

func (c *camera) frame() *image.RGBA {
	frame, _ := c.renderer.Frame(c.now, nil)
	return frame
}
