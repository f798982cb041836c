package imagefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/disintegration/imaging"
	"golang.org/x/image/bmp"

	"lifepanel/internal/testenv/memory"
)

func decode(file []byte) (image.Image, string, error) {
	f, err := Open(bytes.NewReader(file))
	if err != nil {
		return nil, "", err
	}
	return f.Decode()
}

// sketch draws a picture with # for light, . for dark and a space for clear, and / between rows.
func sketch(img image.Image) string {
	var rows []string
	for y := img.Bounds().Min.Y; y < img.Bounds().Max.Y; y++ {
		row := ""
		for x := img.Bounds().Min.X; x < img.Bounds().Max.X; x++ {
			_, green, _, alpha := img.At(x, y).RGBA()
			row += string(" .#"[alpha>>15+green>>15])
		}
		rows = append(rows, row)
	}
	return strings.Join(rows, "/")
}

// drawn is the reverse of sketch, with its corner at a point.
func drawn(at image.Point, sketch string) *image.Paletted {
	rows := strings.Split(sketch, "/")
	img := image.NewPaletted(image.Rect(0, 0, len(rows[0]), len(rows)).Add(at), color.Palette{color.Transparent, color.Black, color.White})
	for i, mark := range strings.Join(rows, "") {
		img.Pix[i] = uint8(strings.IndexRune(" .#", mark))
	}
	return img
}

const letter = "###/#../##./#.."

// everyFormat returns the letter in each format that can be read.
func everyFormat(tb testing.TB) map[string][]byte {
	tb.Helper()
	img := drawn(image.Point{}, letter)
	var asPNG, asJPEG, asGIF, asBMP bytes.Buffer
	if err := errors.Join(png.Encode(&asPNG, img), jpeg.Encode(&asJPEG, img, &jpeg.Options{Quality: 100}), gif.Encode(&asGIF, img, nil), bmp.Encode(&asBMP, img)); err != nil {
		tb.Fatal(err)
	}
	return map[string][]byte{
		"PNG": asPNG.Bytes(), "JPEG": asJPEG.Bytes(), "GIF": asGIF.Bytes(), "BMP": asBMP.Bytes(),
		// Go cannot write WebP, so libwebp wrote these.
		"lossless WebP": []byte("RIFF\x26\x00\x00\x00WEBPVP8L\x19\x00\x00\x00\x2f\x02\xc0\x00\x00\x0f0\xff\xf3?\xff\xf3\x1fxP\x90\xb6\x01\x8b\xf6\x17\xd1\xff8M\x00"),
		"lossy WebP":    []byte("RIFF4\x00\x00\x00WEBPVP8\x20\x28\x00\x00\x00\xd0\x01\x00\x9d\x01\x2a\x03\x00\x04\x00\x02\xc0L\x25\xa4\x00\x0e\xa0\x032\xacF`\x00\xce?\xf1\xfdd\xda\xd1;\x0b\x80\xdc\x83\xf1<\x00\x00"),
	}
}

func TestEveryFormatReadsAlike(t *testing.T) {
	for name, file := range everyFormat(t) {
		if img, note, err := decode(file); !Is(file) || err != nil || note != "" || sketch(img) != letter {
			t.Errorf("%s: note %q, error %v", name, note, err)
		}
		if _, _, err := decode(file[:len(file)-12]); err == nil || !strings.Contains(err.Error(), "cannot be read") {
			t.Errorf("%s, cut short: error %v", name, err)
		}
	}
}

func TestPhotosStandUpright(t *testing.T) {
	// How a camera stores the picture under each of EXIF's orientations, from 1.
	for i, store := range []func(image.Image) *image.NRGBA{
		imaging.Clone, imaging.FlipH, imaging.Rotate180, imaging.FlipV, imaging.Transpose, imaging.Rotate90, imaging.Transverse, imaging.Rotate270,
	} {
		var file bytes.Buffer
		if err := jpeg.Encode(&file, store(drawn(image.Point{}, letter)), &jpeg.Options{Quality: 100}); err != nil {
			t.Fatal(err)
		}
		exif := "\xff\xe1\x00\x22Exif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string(rune(i+1)) + "\x00\x00\x00\x00\x00\x00"
		if img, _, err := decode(slices.Insert(file.Bytes(), 2, []byte(exif)...)); err != nil || sketch(img) != letter {
			t.Errorf("orientation %d is not upright: %v", i+1, err)
		}
	}
}

func TestOtherFormatsAreNamed(t *testing.T) {
	for file, want := range map[string]string{
		"\x00\x00\x00\x18ftypheic\x00\x00\x00\x00":                  "HEIC is not supported: save it as PNG or JPEG",
		"\x00\x00\x00\x1cftypmif1\x00\x00\x00\x00":                  "HEIC",
		"\x00\x00\x00\x1cftypavif\x00\x00\x00\x00":                  "AVIF",
		"\ufeff<?xml version=\"1.0\"?>\n<!-- logo -->\n<svg></svg>": "SVG is not supported: export it as PNG",
		"II*\x00\x08\x00\x00\x00":                                   "TIFF",
		"RIFF\x16\x00\x00\x00WEBPVP8X\x0a\x00\x00\x00\x02\x00":      "animated WebP",
	} {
		if _, _, err := decode([]byte(file)); !Is([]byte(file)) || !errors.Is(err, errors.ErrUnsupported) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", file, err, want)
		}
	}
	for _, text := range []string{"", "BMW logo\nx = 1, y = 1\no!", "#C from <svg>\no!", "<html><svg>"} {
		if Is([]byte(text)) {
			t.Errorf("%q passes for a picture", text)
		}
	}
}

func pngHeader(side uint32, depth byte) string {
	chunk := append(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32([]byte("IHDR"), side), side), depth, 6, 0, 0, 0)
	return "\x89PNG\r\n\x1a\n\x00\x00\x00\x0d" + string(binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk)))
}

func jpegHeader(marker, size string) string {
	return "\xff\xd8\xff\xe0\x00\x07JFIF\x00\xff" + marker + "\x00\x11\x08" + size + "\x03\x01\x22\x00\x02\x11\x01\x03\x11\x01"
}

func TestLimitsHoldBeforeAnythingIsAllocated(t *testing.T) {
	for header, refused := range map[string]string{
		pngHeader(4096, 8):                                                     "",
		pngHeader(4097, 8):                                                     "4097x4097",
		pngHeader(4096, 16):                                                    "12 million pixels",
		jpegHeader("\xc0", "\x10\x00\x10\x00"):                                 "",
		jpegHeader("\xc2", "\x0b\xd0\x0f\xc0"):                                 "", // a phone's 4032x3024, progressive
		jpegHeader("\xc2", "\x10\x00\x10\x00"):                                 "12 million pixels",
		jpegHeader("\xc0", "\xff\xff\xff\xff"):                                 "65535x65535",
		"GIF89a\x60\xea\x60\xea\x00\x00\x00":                                   "60000x60000",
		"GIF89a\x60\xea\x01\x00\x00\x00\x00":                                   "16384 a side",
		"GIF89a\x00\x00\x01\x00\x00\x00\x00":                                   "no pixels",
		"RIFF\x12\x00\x00\x00WEBPVP8L\x05\x00\x00\x00\x2f\xff\xff\xff\x0f\x00": "16384x16384",
		"BM\x00\x00\x00\x00\x00\x00\x00\x00\x36\x00\x00\x00\x28\x00\x00\x00\x00\x20\x00\x00\x00\x20\x00\x00\x01\x00\x18" + strings.Repeat("\x00", 25): "8192x8192",
	} {
		var err error
		size := memory.Allocated(func() { _, err = Open(strings.NewReader(header)) })
		if size > 1<<20 || (err == nil) != (refused == "") || !strings.Contains(fmt.Sprint(err), refused) {
			t.Errorf("%q took %d bytes: got %v, want %q", header, size, err, refused)
		}
	}
}

func encodeGIF(tb testing.TB, animation *gif.GIF) []byte {
	tb.Helper()
	var file bytes.Buffer
	if err := gif.EncodeAll(&file, animation); err != nil {
		tb.Fatal(err)
	}
	return file.Bytes()
}

func TestGIFGivesItsLongestFrameOnItsCanvas(t *testing.T) {
	left, right, blank := drawn(image.Pt(0, 0), "#."), drawn(image.Pt(2, 1), "#"), drawn(image.Point{}, ".../...")
	for _, test := range []struct {
		frames     []*image.Paletted
		delays     []int
		want, note string
	}{
		{[]*image.Paletted{right}, []int{0}, "   /  #", ""},
		{[]*image.Paletted{blank, right}, []int{2, 200}, ".../..#", "2 frames, frame 2"},
		{[]*image.Paletted{blank, left, right}, []int{5, 5, 5}, "#../...", "3 frames, frame 2"},
		{[]*image.Paletted{left, right, blank}, []int{5, 0, 90}, "#. /  #", "3 frames, frame 2"},
	} {
		img, note, err := decode(encodeGIF(t, &gif.GIF{Image: test.frames, Delay: test.delays, Config: image.Config{Width: 3, Height: 2}}))
		if err != nil || sketch(img) != test.want || !strings.Contains(note, test.note) || (note == "") != (test.note == "") {
			t.Errorf("want %q and %q: note %q, error %v", test.want, test.note, note, err)
		}
	}
}

func randomGIF(random *rand.Rand) *gif.GIF {
	animation := &gif.GIF{Config: image.Config{Width: 4, Height: 3}}
	for range 1 + random.IntN(6) {
		frame := drawn(image.Pt(random.IntN(3), random.IntN(2)), "../..")
		for i := range frame.Pix {
			frame.Pix[i] = uint8(random.IntN(3))
		}
		animation.Image, animation.Delay = append(animation.Image, frame), append(animation.Delay, 2+random.IntN(4))
		animation.Disposal = append(animation.Disposal, byte(random.IntN(4)))
	}
	return animation
}

func TestGIFAgreesWithAPlainPlayer(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		animation := randomGIF(random)
		canvas, want, longest := image.NewNRGBA(image.Rect(0, 0, 4, 3)), "    /    /    ", 0
		for i, frame := range animation.Image {
			shown := imaging.Clone(canvas)
			draw.Draw(shown, frame.Rect, frame, frame.Rect.Min, draw.Over)
			if s := sketch(shown); strings.Trim(s, s[:1]+"/") != "" && animation.Delay[i] > longest {
				want, longest = s, animation.Delay[i]
			}
			if animation.Disposal[i] == gif.DisposalBackground {
				draw.Draw(shown, frame.Rect, image.Transparent, image.Point{}, draw.Src)
			}
			if animation.Disposal[i] != gif.DisposalPrevious {
				canvas = shown
			}
		}
		if img, _, err := decode(encodeGIF(t, animation)); err != nil || sketch(img) != want {
			t.Fatalf("delays %v and disposals %v do not give %q: %v", animation.Delay, animation.Disposal, want, err)
		}
	}
}

func TestGIFsFramesHaveALimitTogether(t *testing.T) {
	animation := &gif.GIF{Config: image.Config{Width: 1024, Height: 1024}}
	for i := range 200 {
		animation.Image, animation.Delay = append(animation.Image, drawn(image.Pt(i, 0), "#")), append(animation.Delay, 2+i)
	}
	file := encodeGIF(t, animation)
	var note string
	var err error
	if size := memory.Allocated(func() { _, note, err = decode(file) }); size > 16<<20 || err != nil || !strings.Contains(note, "first 64 frames, frame 64") {
		t.Errorf("it took %d MB: note %q, error %v", size>>20, note, err)
	}
}

func FuzzDecode(f *testing.F) {
	for _, file := range everyFormat(f) {
		f.Add(file)
	}
	f.Add(encodeGIF(f, randomGIF(rand.New(rand.NewPCG(1, 4)))))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Open(bytes.NewReader(data))
		if err != nil || file.size.X*file.size.Y > 1<<16 { // Larger ones are too slow to try many times a second.
			return
		}
		img, _, err := file.Decode()
		if err != nil {
			return
		}
		if size := img.Bounds().Size(); size != file.size && size != image.Pt(file.size.Y, file.size.X) {
			t.Fatalf("the header says %v, and the picture is %v", file.size, size)
		}
		imaging.Resize(img, 2, 2, imaging.Box)
	})
}
