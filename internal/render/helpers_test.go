package render

import (
	"fmt"
	"image"
	"math/rand/v2"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/render/palette"
	"lifepanel/internal/render/pixel"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/render/viewport"
)

var epoch = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)

// How long the fades may take.
const (
	frameTime = pixel.FrameTime

	stillRise, minTrail, maxAfterglow = 150 * time.Millisecond, 250 * time.Millisecond, 2 * time.Second
	lineTime, headStart               = 1200 * time.Millisecond, 600 * time.Millisecond
)

// dice returns a number that looks random, and is always the same for i.
func dice(i uint32) uint32 { return rand.New(rand.NewPCG(1, uint64(i))).Uint32() }

type panel struct {
	width, height int
	mono          bool
}

func (p panel) String() string {
	if p.mono {
		return fmt.Sprintf("%dx%d-mono", p.width, p.height)
	}
	return fmt.Sprintf("%dx%d", p.width, p.height)
}

// designed are the panels for which each screen has a golden frame.
var designed = []panel{
	{8, 8, true}, {32, 8, true}, {17, 7, false}, {16, 16, false}, {16, 16, true},
	{32, 32, false}, {32, 32, true}, {64, 32, false}, {64, 64, false},
}

// newBoard returns a soup that does not depend on the engine's own source of chance.
func newBoard(tb testing.TB, width, height int, rule string, percent int) *engine.Board {
	tb.Helper()
	parsed, err := engine.ParseRule(rule)
	if err != nil {
		tb.Fatal(err)
	}
	b, err := engine.New(engine.Config{Width: width, Height: height, Rule: parsed})
	if err != nil {
		tb.Fatal(err)
	}
	random := rand.New(rand.NewPCG(7, uint64(percent)))
	for y := range height {
		for x := range width {
			if int(random.Uint32()%100) < percent {
				b.Set(x, y, engine.State(1+random.Uint32()%uint32(parsed.States()-1)))
			}
		}
	}
	return b
}

// show is a board on a panel, with a clock that the test moves.
type show struct {
	*Renderer
	style Style
	board *engine.Board
	now   time.Time
}

func fading(p palette.Palette) Style { return Style{Palette: p, Fade: true, CrossFade: true} }

var usual = fading(palette.Builtin()[0])

func newShow(p panel, style Style, b *engine.Board) *show {
	s := &show{Renderer: New(p.width, p.height, p.mono), board: b, now: epoch}
	s.SetStyle(style)
	s.Begin(s.now, b)
	return s
}

func (s *show) SetStyle(style Style) {
	s.style = style
	s.Renderer.SetStyle(style)
}

// zoomTo starts the run again at a zoom, with no cross-fade.
func (s *show) zoomTo(factor int) {
	zoom, _ := viewport.ZoomOf(float64(factor))
	s.Renderer = New(s.img.Rect.Dx(), s.img.Rect.Dy(), s.mono)
	s.SetStyle(s.style)
	s.SetView(viewport.View{Zoom: zoom}, Pan)
	s.Begin(s.now, s.board)
}

func (s *show) step(interval time.Duration) {
	s.board.Step()
	s.Stepped(s.now, s.board, interval)
}

func (s *show) frame(over screen.Screen) *image.RGBA {
	img, _ := s.Frame(s.now, over)
	return img
}

// play runs some generations as the daemon does, with sixty frames a second, and passes each frame to see.
func (s *show) play(generations int, interval time.Duration, over screen.Screen, see func(*image.RGBA)) {
	due, end := s.now, s.now.Add(time.Duration(generations)*interval)
	for ; s.now.Before(end); s.now = s.now.Add(frameTime) {
		for ; !due.After(s.now); due = due.Add(interval) {
			s.step(interval)
		}
		if img := s.frame(over); see != nil {
			see(img)
		}
	}
}

// rest draws frames as they fall due until none does, and returns how long that took.
func (s *show) rest(t *testing.T, over screen.Screen) time.Duration {
	t.Helper()
	for start := s.now; s.now.Sub(start) < time.Minute; {
		_, next := s.Frame(s.now, over)
		if next.IsZero() {
			return s.now.Sub(start)
		}
		if next.Sub(s.now) < time.Second/60 {
			t.Fatalf("the next frame is due after only %v", next.Sub(s.now))
		}
		s.now = next
	}
	t.Fatal("the picture never comes to rest")
	return 0
}

func peakAt(img *image.RGBA, x, y int) int {
	c := img.RGBAAt(x, y)
	return int(max(c.R, c.G, c.B))
}

// brightness returns the mean of all channels, from 0 to 1.
func brightness(img *image.RGBA) float64 {
	sum := 0
	for i := 0; i < len(img.Pix); i += 4 {
		sum += int(img.Pix[i]) + int(img.Pix[i+1]) + int(img.Pix[i+2])
	}
	return float64(sum) / float64(len(img.Pix)/4*3*255)
}

// checkExact fails unless the live cells are bright and all else is black.
func (s *show) checkExact(t *testing.T, img *image.RGBA) {
	t.Helper()
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			cell, shown := s.Viewport().Cell(image.Pt(x, y))
			live := shown && s.board.At(cell.X, cell.Y) != 0
			if peak := peakAt(img, x, y); live && peak < 128 || !live && peak != 0 || img.RGBAAt(x, y).A != 0xff {
				t.Fatalf("generation %d: LED (%d, %d) is %v where live is %v", s.board.Generation(), x, y, img.RGBAAt(x, y), live)
			}
		}
	}
}
