package imagefile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"io"
	"slices"
)

// These bound a GIF's frames together. Each counts as the whole canvas, and those past a limit are not read.
const (
	mostFrames      = 10_000
	mostFramePixels = 4 * mostPixels
	mostGIFBytes    = 24 << 20
)

// A frame is one picture of a GIF, still compressed.
type frame struct {
	data     []byte // with the block that says how it is shown
	delay    int    // in hundredths of a second
	disposal byte
}

// longestFrame returns the GIF's canvas as it looks for the longest time, unless it is blank then.
// Package gif decodes only the first frame or all of them at once, so it is given one at a time.
func longestFrame(r io.Reader, size image.Point) (image.Image, string, error) {
	head, frames, whole, err := splitGIF(r, min(mostFrames, mostFramePixels/(size.X*size.Y)))
	if err != nil {
		return nil, "", err
	}
	longestAfter := make([]int, len(frames)) // 0 after the last
	for i := len(frames) - 1; i > 0; i-- {
		longestAfter[i-1] = max(longestAfter[i], frames[i].delay)
	}
	canvas := image.NewRGBA(image.Rectangle{Max: size})
	best, chosen, longest := *canvas, 0, 0
	var kept, covered []byte
	for i, f := range frames {
		img, err := gif.Decode(io.MultiReader(bytes.NewReader(head), bytes.NewReader(f.data)))
		if err != nil {
			return nil, "", err
		}
		if f.disposal == gif.DisposalPrevious {
			covered = append(covered[:0], canvas.Pix...)
		}
		draw.Draw(canvas, img.Bounds(), img, img.Bounds().Min, draw.Over)
		if blank := bytes.Equal(canvas.Pix[4:], canvas.Pix[:len(canvas.Pix)-4]); f.delay > longest && !blank {
			if best, chosen, longest = *canvas, i, f.delay; longestAfter[i] > longest {
				kept = append(kept[:0], canvas.Pix...)
				best.Pix = kept
			}
		}
		if longestAfter[i] <= longest {
			break
		}
		switch f.disposal {
		case gif.DisposalBackground:
			draw.Draw(canvas, img.Bounds(), image.Transparent, image.Point{}, draw.Src)
		case gif.DisposalPrevious:
			copy(canvas.Pix, covered)
		}
	}
	note := ""
	if !whole {
		note = fmt.Sprintf("the GIF is too long to read whole, or cut short: of its first %d frames, frame %d is used, which is on show longest", len(frames), chosen+1)
	} else if len(frames) > 1 {
		note = fmt.Sprintf("of the GIF's %d frames, frame %d is used, which is on show longest", len(frames), chosen+1)
	}
	return &best, note, nil
}

// splitGIF returns what comes before a GIF's frames, and from one to most of them.
func splitGIF(r io.Reader, most int) (head []byte, frames []frame, whole bool, err error) {
	const (
		extension, control, descriptor, trailer = 0x21, 0xf9, 0x2c, 0x3b
		usualDelay                              = 10 // which browsers give to a frame with a delay under 2
	)
	in := gifReader{source: bufio.NewReader(io.LimitReader(r, mostGIFBytes))}
	in.takeColors(in.take(13)[10])
	head = in.cut()
	next := frame{delay: usualDelay}
	for in.err == nil {
		switch kind := in.take(1)[0]; {
		case kind == trailer && len(frames) > 0:
			return head, frames, true, nil
		case kind == extension:
			in.takeBlocks(1)
			if block := in.cut(); block[1] == control && len(block) >= 8 {
				next = frame{data: block, delay: int(block[4]) | int(block[5])<<8, disposal: block[3] >> 2 & 7}
				if next.delay < 2 {
					next.delay = usualDelay
				}
			}
		case kind == descriptor && len(frames) == most:
			return head, frames, false, nil
		case kind == descriptor:
			in.takeColors(in.take(9)[8])
			if in.takeBlocks(1); in.err == nil {
				next.data = append(next.data, in.cut()...)
				frames, next = append(frames, next), frame{delay: usualDelay}
			}
		case in.err == nil:
			in.err = errors.New("a frame is missing or damaged")
		}
	}
	if len(frames) == 0 {
		return nil, nil, false, in.err
	}
	return head, frames, false, nil
}

// A gifReader gathers the bytes of a GIF's parts. After an error it reads zeros, which end every part.
type gifReader struct {
	source *bufio.Reader
	taken  []byte
	err    error
}

func (g *gifReader) take(count int) []byte {
	g.taken = append(g.taken, make([]byte, count)...)
	part := g.taken[len(g.taken)-count:]
	if g.err == nil {
		_, g.err = io.ReadFull(g.source, part)
	}
	return part
}

// takeColors takes the colour table that a byte of flags announces, if any.
func (g *gifReader) takeColors(flags byte) {
	if flags&0x80 != 0 {
		g.take(3 << (1 + flags&7))
	}
}

// takeBlocks takes some bytes, and then blocks that each start with their length, up to an empty one.
func (g *gifReader) takeBlocks(first int) {
	for length := first; length > 0; length = int(g.take(1)[0]) {
		g.take(length)
	}
}

// cut returns what has been taken since the last call.
func (g *gifReader) cut() []byte {
	part := slices.Clone(g.taken)
	g.taken = g.taken[:0]
	return part
}
