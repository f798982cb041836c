package picture

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"io"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

// noise returns a frame, away from the origin, with a third of its LEDs in one of some colours.
func noise(seed uint64, width, height, colors int) *image.RGBA {
	random := rand.New(rand.NewPCG(seed, 0))
	frame := image.NewRGBA(image.Rect(3, 5, 3+width, 5+height))
	for i := 0; i < len(frame.Pix); i += 4 {
		if n := random.IntN(colors); random.IntN(3) == 0 {
			copy(frame.Pix[i:], []uint8{uint8(128 + n%128), uint8(n * 7), uint8(n / 3)})
		}
		frame.Pix[i+3] = 0xff
	}
	return frame
}

// checkLEDs compares the middle of each LED in img with frame.
func checkLEDs(t *testing.T, img image.Image, frame *image.RGBA, tolerance int) {
	t.Helper()
	size := frame.Rect.Size()
	scale := img.Bounds().Dx() / size.X
	for y := range size.Y {
		for x := range size.X {
			want := frame.RGBAAt(frame.Rect.Min.X+x, frame.Rect.Min.Y+y)
			if want.R == 0 {
				want = color.RGBA{R: unlit, G: unlit, B: unlit}
			}
			got := color.RGBAModel.Convert(img.At(x*scale+scale/2, y*scale+scale/2)).(color.RGBA)
			for _, d := range []int{int(got.R) - int(want.R), int(got.G) - int(want.G), int(got.B) - int(want.B)} {
				if max(d, -d) > tolerance {
					t.Fatalf("LED (%d, %d) is %v, want %v", x, y, got, want)
				}
			}
			if r, g, b, _ := img.At(x*scale, y*scale).RGBA(); scale >= 4 && r|g|b != 0 {
				t.Fatalf("the corner of LED (%d, %d) is not black", x, y)
			}
		}
	}
}

func TestPNG(t *testing.T) {
	frame := noise(1, 5, 3, 1000)
	var file bytes.Buffer
	if err := WritePNG(&file, frame); err != nil {
		t.Fatal(err)
	}
	img, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	if got := img.Bounds().Size(); got != image.Pt(160, 96) {
		t.Fatalf("size %v", got)
	}
	checkLEDs(t, img, frame, 0)
}

func TestScale(t *testing.T) {
	for side, want := range map[int]int{1: 32, 8: 32, 32: 24, 64: 12, 384: 4, 640: 1, 4096: 1} {
		if got := pngScale(image.Pt(side, 1)); got != want {
			t.Errorf("a side of %d has scale %d, want %d", side, got, want)
		}
	}
}

func encode(t *testing.T, frames []*image.RGBA, delay time.Duration) *gif.GIF {
	t.Helper()
	var file bytes.Buffer
	g := NewGIF(&file)
	for _, frame := range frames {
		if err := g.Add(frame, delay); err != nil {
			t.Fatal(err)
		}
	}
	if err := g.Close(); err != nil {
		t.Fatal(err)
	}
	decoded, err := gif.DecodeAll(&file)
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}

func TestGIFPlaysItsFrames(t *testing.T) {
	for _, c := range []struct{ width, height, colors, tolerance int }{{6, 4, 20, 0}, {200, 4, 1000, 31}} {
		var frames []*image.RGBA
		for seed := range uint64(3) {
			frames = append(frames, noise(seed, c.width, c.height, c.colors))
		}
		decoded := encode(t, frames, 100*time.Millisecond)
		if !slices.Equal(decoded.Delay, []int{10, 10, 10}) || decoded.LoopCount != 0 {
			t.Fatalf("delays %v, loop count %d", decoded.Delay, decoded.LoopCount)
		}
		canvas := image.NewRGBA(image.Rect(0, 0, decoded.Config.Width, decoded.Config.Height))
		for i, part := range decoded.Image {
			draw.Draw(canvas, part.Rect, part, part.Rect.Min, draw.Over)
			checkLEDs(t, canvas, frames[i], c.tolerance)
		}
	}
}

func TestGIFKeepsTime(t *testing.T) {
	var frames []*image.RGBA
	for seed := range uint64(60) {
		frames = append(frames, noise(seed, 3, 2, 1000))
	}
	total := 0
	for _, ticks := range encode(t, frames, time.Second/60).Delay {
		if total += ticks; ticks < minTicks {
			t.Errorf("a delay of %d is too short for browsers", ticks)
		}
	}
	if total < 99 || total > 101 {
		t.Errorf("a second plays in %d hundredths", total)
	}
	if still := encode(t, slices.Repeat(frames[:1], 5), time.Second); !slices.Equal(still.Delay, []int{500}) {
		t.Errorf("five equal frames have delays %v", still.Delay)
	}
}

func TestFaults(t *testing.T) {
	empty := &image.RGBA{}
	if WritePNG(io.Discard, empty) == nil || NewGIF(io.Discard).Add(empty, 0) == nil || NewGIF(io.Discard).Close() == nil {
		t.Error("an empty picture was accepted")
	}
	_, closed := io.Pipe()
	closed.Close()
	g := NewGIF(closed)
	if err := g.Add(noise(1, 2, 2, 9), time.Second); err != nil {
		t.Fatal(err)
	}
	if g.Add(noise(1, 3, 2, 9), time.Second) == nil {
		t.Error("a frame of another size was accepted")
	}
	if err := g.Close(); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v, want the writer's error", err)
	}
}
