package render

import (
	"bytes"
	"flag"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"testing"
	"time"

	"lifepanel/internal/render/palette"
	"lifepanel/internal/render/picture"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/render/viewport"
)

var (
	update = flag.Bool("update", false, "rewrite the golden frames")
	sheets = flag.String("sheets", "", "write the golden frames as LED pictures to this `folder`")
)

// sheet is frames of one size, which it lays out in rows.
type sheet struct {
	names  []string
	frames []*image.RGBA
}

func (s *sheet) add(name string, frame *image.RGBA) {
	s.names = append(s.names, name)
	s.frames = append(s.frames, &image.RGBA{Pix: bytes.Clone(frame.Pix), Stride: frame.Stride, Rect: frame.Rect})
}

// layout returns the frames on a grey ground, each enlarged by scale, and where each lies.
func (s *sheet) layout(columns, scale int) (*image.RGBA, []image.Rectangle) {
	size, gap := s.frames[0].Rect.Size().Mul(scale), min(scale, 8)
	pitch := size.Add(image.Pt(gap, gap))
	img := image.NewRGBA(image.Rect(0, 0, columns*pitch.X+gap, (len(s.frames)+columns-1)/columns*pitch.Y+gap))
	draw.Draw(img, img.Rect, image.NewUniform(color.Gray{Y: 0x30}), image.Point{}, draw.Src)
	var places []image.Rectangle
	for i, frame := range s.frames {
		if scale > 1 {
			frame = picture.LEDs(frame, scale)
		}
		places = append(places, image.Rectangle{Max: size}.Add(image.Pt(gap+i%columns*pitch.X, gap+i/columns*pitch.Y)))
		draw.Draw(img, places[i], frame, image.Point{}, draw.Src)
	}
	return img, places
}

func writePNG(t *testing.T, path string, img image.Image) {
	t.Helper()
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, img); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, file.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
}

// check compares the sheet with testdata/NAME.png, which has one pixel to an LED.
func (s *sheet) check(t *testing.T, name string) {
	t.Helper()
	width := s.frames[0].Rect.Dx()
	columns := min(max(256/width, 4), 7)
	if *sheets != "" {
		img, _ := s.layout(columns, min(1600/columns/width, 16))
		writePNG(t, filepath.Join(*sheets, name+".png"), img)
	}
	got, places := s.layout(columns, 1)
	path := filepath.Join("testdata", name+".png")
	if *update {
		writePNG(t, path, got)
	}
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	decoded, err := png.Decode(bytes.NewReader(file))
	if err != nil || decoded.Bounds() != got.Rect {
		t.Fatalf("%s is not a picture of size %v (%v); if the change is meant, run the test with -update", path, got.Rect.Size(), err)
	}
	want := image.NewRGBA(got.Rect)
	draw.Draw(want, want.Rect, decoded, image.Point{}, draw.Src)
	for i := range got.Pix {
		// Curves are worked out in floating point, which arm64 rounds differently.
		if d := int(got.Pix[i]) - int(want.Pix[i]); max(d, -d) > 2 {
			at := image.Pt(i%got.Stride/4, i/got.Stride)
			for j, place := range places {
				if at.In(place) {
					t.Fatalf("%s: %q differs at %v; look at it with -sheets, and accept it with -update", path, s.names[j], at.Sub(place.Min))
				}
			}
		}
	}
}

// age runs a show without frames, and then with them so that it has trails.
func (s *show) age(generations int) {
	const interval = 100 * time.Millisecond
	for range generations - 4 {
		s.step(interval)
	}
	s.play(4, interval, nil, nil)
}

func TestGoldenScreens(t *testing.T) {
	for _, p := range designed {
		s := newShow(p, usual, newBoard(t, p.width, p.height, "life", 35))
		s.age(p.height)
		var frames sheet
		for i, sample := range samples(s.now) {
			frames.add(sample.name, s.frame(samples(s.now.Add(-sample.after))[i].screen))
		}
		frames.check(t, "screens-"+p.String())
	}
}

func TestGoldenPalettes(t *testing.T) {
	var frames sheet
	for _, p := range palette.Builtin() {
		s := newShow(panel{64, 32, false}, fading(p), newBoard(t, 64, 32, "life", 35))
		s.age(150)
		frames.add(p.Name, s.frame(nil))
	}
	frames.check(t, "palettes")
}

func TestGoldenFamilies(t *testing.T) {
	for _, p := range []panel{{64, 32, false}, {32, 16, true}} {
		var frames sheet
		for _, rule := range []string{"B3/S12345", "B2/S/C3", "B2/S345/C4", "W90", "W110", "W73", "two-layer/B5/S4-7", "immigration", "quadlife", "genetic/Ax-A100/Bx-B100/Cx-C100/AB-C100/CA-B100/BC-A100"} {
			for zoom := 1; zoom <= 2; zoom++ {
				b := newBoard(t, p.width/zoom, p.height/zoom, rule, 30)
				if rule == "W90" || rule == "W73" {
					b.Clear()
					b.Set(b.Width()/2, b.Height()-1, 1)
				}
				s := newShow(p, usual, b)
				s.zoomTo(zoom)
				s.age(b.Height() - 1)
				frames.add(rule, s.frame(nil))
			}
		}
		frames.check(t, "families-"+p.String())
	}
}

// TestGoldenWindows shows a soup at each zoom, the screens for panning, a followed glider and a tiled board.
func TestGoldenWindows(t *testing.T) {
	for _, p := range []panel{{8, 8, true}, {32, 8, true}, {16, 16, false}, {32, 32, true}, {64, 32, false}} {
		var frames sheet
		b := newBoard(t, 256, 160, "life", 0)
		b.Load(newBoard(t, 90, 60, "life", 35).Grid(), 70, 50)
		s := newShow(p, usual, b)
		view := func(zoom viewport.Zoom) {
			s.SetView(viewport.Around(image.Pt(100, 80), s.img.Rect.Size(), zoom), CrossFade)
			s.play(8, time.Second/10, nil, nil)
		}
		s.age(100)
		for zoom := viewport.Quarter; zoom <= viewport.Four; zoom++ {
			view(zoom)
			frames.add("zoom "+zoom.String(), s.frame(nil))
		}
		view(viewport.One)
		frames.add("across", s.frame(&screen.Pan{Since: s.now}))
		frames.add("down", s.frame(&screen.Pan{Control: screen.PanDown, Hint: hintOf("Turn", "down"), Opened: s.now.Add(-1), Since: s.now}))
		view(viewport.Half)
		frames.add("zooming", s.frame(&screen.Pan{Control: screen.PanZoom, Since: s.now}))
		frames.add("zoomed", s.frame(&screen.Pan{Control: screen.PanZoom, Since: s.now.Add(-750 * time.Millisecond)}))

		s = newShow(p, usual, glider(t, 128))
		for lap := range 8 {
			s.SetView(viewport.Around(image.Pt(5+lap, 5+lap), s.img.Rect.Size(), viewport.One), Pan)
			if s.play(4, time.Second/10, nil, nil); lap >= 6 {
				frames.add("followed", s.frame(nil))
			}
		}
		s = newShow(p, usual, glider(t, 7))
		s.SetView(viewport.View{Tile: true}, Pan)
		s.age(12)
		frames.add("tiled", s.frame(nil))
		frames.check(t, "windows-"+p.String())
	}
}
