// Package imagefile reads the picture files that owners bring: PNG, JPEG, GIF,
// WebP and BMP. It knows them by their content, and checks their size before decoding.
package imagefile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // for image.Decode
	_ "image/png"
	"io"
	"slices"

	"github.com/disintegration/imaging"
	_ "golang.org/x/image/bmp" // likewise
	_ "golang.org/x/image/webp"
)

// Formats lists what can be read, for messages.
const Formats = "PNG, JPEG, GIF, WebP or BMP"

const (
	mostPixels = 4096 * 4096
	mostSide   = 16384
	// mostMemory is what decoding may take. It leaves a Pi Zero, with 512 MB, room for the daemon and the system.
	mostMemory = 192 << 20
	mostBytes  = 64 << 20
	// A picture's size comes early, but may follow a thumbnail and a colour profile.
	mostHeaderBytes = 4 << 20
)

// StartBytes is how much of a file's start [Is] needs.
const StartBytes = 1024

type format struct {
	name   string
	start  string // ? is any byte
	remedy string // for a format that cannot be read
}

const convert = "save it as PNG or JPEG"

var formats = []format{
	{"PNG", "\x89PNG", ""},
	{"JPEG", "\xff\xd8\xff", ""},
	{"GIF", "GIF8?a", ""},
	{"WebP", "RIFF????WEBP", ""},
	{"BMP", "BM????\x00\x00\x00\x00", ""},
	{"HEIC", "????ftyphe", convert + `; an iPhone takes JPEG with Camera > Formats > "Most Compatible"`},
	{"HEIC", "????ftypm?f1", convert},
	{"AVIF", "????ftypavi", convert},
	{"TIFF", "II*\x00", convert},
	{"TIFF", "MM\x00*", convert},
	{"JPEG XL", "\x00\x00\x00\x0cJXL ", convert},
	{"ICO", "\x00\x00\x01\x00", convert},
	{"PDF", "%PDF-", convert},
}

func formatOf(start []byte) (format, bool) {
	start = start[:min(len(start), StartBytes)]
	begins := func(mark string) bool {
		return len(start) >= len(mark) && slices.EqualFunc(start[:len(mark)], []byte(mark), func(got, want byte) bool { return got == want || want == '?' })
	}
	const animated, flags = 2, 20
	switch markup := bytes.ToLower(bytes.TrimLeft(start, "\ufeff \t\r\n")); {
	case bytes.HasPrefix(markup, []byte("<")) && bytes.Contains(markup, []byte("<svg")) && !bytes.Contains(markup, []byte("<html")):
		return format{name: "SVG", remedy: "export it as PNG"}, true
	case begins("RIFF????WEBPVP8X?????") && start[flags]&animated != 0:
		return format{name: "animated WebP", remedy: "save it as GIF, or one frame as PNG"}, true
	}
	for _, f := range formats {
		if begins(f.start) {
			return f, true
		}
	}
	return format{}, false
}

// Is reports whether a file starts like a picture, even one in a format that [Open] refuses.
func Is(start []byte) bool {
	_, ok := formatOf(start)
	return ok
}

// A File is a picture whose header has been read and is within the limits.
type File struct {
	format   string
	size     image.Point // before any turn
	animated bool        // a PNG with more frames
	data     io.Reader   // from the start
}

type unsupportedError struct{ error }

func (unsupportedError) Is(target error) bool { return target == errors.ErrUnsupported }

// Open reads a picture's header. For a format that it knows but cannot read, the
// error matches [errors.ErrUnsupported].
func Open(r io.Reader) (*File, error) {
	source := bufio.NewReader(io.LimitReader(r, mostBytes))
	start, err := source.Peek(StartBytes)
	format, known := formatOf(start)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case !known:
		return nil, errors.New("this is not a picture: give a " + Formats + " file")
	case format.remedy != "":
		return nil, unsupportedError{fmt.Errorf("a picture in %s is not supported: %s", format.name, format.remedy)}
	}
	f := &File{format: format.name, animated: format.name == "PNG" && bytes.Contains(start, []byte("\x00\x00\x00\x08acTL"))}
	var header bytes.Buffer
	config, _, err := image.DecodeConfig(io.TeeReader(io.LimitReader(source, mostHeaderBytes), &header))
	if err != nil {
		return nil, f.damaged(err)
	}
	f.size = image.Pt(config.Width, config.Height)
	most := min(mostPixels, mostMemory/bytesPerPixel(f.format, config.ColorModel, header.Bytes()))
	switch {
	case min(f.size.X, f.size.Y) <= 0:
		return nil, f.damaged(errors.New("it has no pixels"))
	case max(f.size.X, f.size.Y) > mostSide || f.size.X*f.size.Y > most:
		return nil, fmt.Errorf("the picture is %dx%d, and the limit for this kind of %s is %d million pixels, and %d a side: scale it down",
			f.size.X, f.size.Y, f.format, most/1_000_000, mostSide)
	}
	f.data = io.MultiReader(&header, source)
	return f, nil
}

func (f *File) damaged(err error) error {
	return fmt.Errorf("this %s picture cannot be read (%w): copy it again, or save it again as a PNG of under %d MiB", f.format, err, mostBytes>>20)
}

// bytesPerPixel is the most memory that decoding a picture of this kind takes.
func bytesPerPixel(format string, model color.Model, header []byte) int {
	switch {
	case format == "GIF": // the canvas, the best frame so far, what a frame covers, and that frame
		return 14
	case model == color.RGBA64Model || model == color.NRGBA64Model: // twice over, if it is interlaced
		return 16
	case format != "JPEG" || isSequential(header): // as decoded, converted and turned upright
		return 12
	case model == color.YCbCrModel || model == color.GrayModel: // also four bytes for each colour's coefficients
		return 16
	}
	return 24
}

// isSequential reports whether a JPEG is surely not progressive.
func isSequential(header []byte) bool {
	const baseline, extended, progressive = 0xc0, 0xc1, 0xc2
	for at := 2; at+4 <= len(header) && header[at] == 0xff; at += 2 + int(header[at+2])<<8 + int(header[at+3]) {
		switch marker := header[at+1]; {
		case marker == baseline || marker == extended:
			return true
		case marker == progressive || marker < baseline || marker == 0xff || 0xd0 <= marker && marker <= 0xd9: // The others have no length to go by.
			return false
		}
	}
	return false
}

// Decode returns the picture, upright if it is a photo that says which way is up.
// Of an animation it returns one frame, and a note that says which. It can be called once.
func (f *File) Decode() (img image.Image, note string, err error) {
	if f.format == "GIF" {
		img, note, err = longestFrame(f.data, f.size)
	} else {
		img, err = imaging.Decode(f.data, imaging.AutoOrientation(true))
	}
	if err != nil {
		return nil, "", f.damaged(err)
	}
	if f.animated {
		note = "only the first frame of an animated PNG is used"
	}
	return img, note, nil
}

// Fit returns the largest size within room that has the shape of size.
func Fit(size, room image.Point) image.Point {
	scale := min(float64(room.X)/float64(size.X), float64(room.Y)/float64(size.Y))
	return image.Pt(max(int(float64(size.X)*scale+0.5), 1), max(int(float64(size.Y)*scale+0.5), 1))
}
