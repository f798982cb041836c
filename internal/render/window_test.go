package render

import (
	"bytes"
	"image"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"lifepanel/display"
	"lifepanel/engine"
	"lifepanel/internal/render/palette"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/render/viewport"
	"lifepanel/internal/testenv/reference"
)

// on returns another renderer for the same board, which the caller keeps in step.
func (s *show) on(p panel, style Style) *show { return newShow(p, style, s.board) }

func (s *show) look(x, y int) {
	view := s.Viewport().View()
	view.Corner = image.Pt(x, y)
	s.SetView(view, Pan)
}

// eachLED passes each LED that shows a cell.
func (s *show) eachLED(see func(led, cell image.Point)) {
	for i := range s.pixels {
		led := image.Pt(i%s.img.Rect.Dx(), i/s.img.Rect.Dx())
		if cell, ok := s.Viewport().Cell(led); ok {
			see(led, cell)
		}
	}
}

// A window must show what a panel as large as the world shows in that place:
// at once without fades, and with them once a cell has been in view for a fade's length.
func TestWindowIsPartOfTheWholePicture(t *testing.T) {
	const interval = 50 * time.Millisecond
	rules := []string{"life", "B3/S1234", "B2/S345/C4", "two-layer/B5/S4-7", "immigration", "B03/S23"}
	for seed := range reference.Scale(2, 12, 96) {
		random := rand.New(rand.NewPCG(3, uint64(seed)))
		world, rule := image.Pt(5+random.IntN(90), 5+random.IntN(40)), rules[seed%len(rules)]
		style := Style{Palette: usual.Palette, Fade: seed/len(rules)%2 == 1}
		b := newBoard(t, world.X, world.Y, rule, 25)
		config := b.Config()
		config.Edges = engine.Edges(random.IntN(3))
		b, _ = b.With(config)
		whole := newShow(panel{world.X, world.Y, false}, style, b)
		part := whole.on(panel{8 + random.IntN(40), 8 + random.IntN(10), false}, style)
		part.SetView(viewport.View{Zoom: viewport.Zoom(random.IntN(3)), Tile: true}, CrossFade)
		since := map[image.Point]int{} // for each cell in view, the frame in which it came
		for frame := range 200 {
			now := epoch.Add(time.Duration(frame) * frameTime)
			if frame%3 == 0 {
				b.Step()
				pace := interval
				if !style.Fade || rule != "life" {
					pace = 0 // keeps the limiter out, which weighs what is in view
				}
				whole.Stepped(now, b, pace)
				part.Stepped(now, b, pace)
			}
			if corner, reach := part.Viewport().Window().Min, []int{0, 0, 1, 1, 1, 2, 40}[random.IntN(7)]; reach < 40 || frame%8 == 0 {
				part.look(corner.X+random.IntN(2*reach+1)-reach, corner.Y+random.IntN(2*reach+1)-reach)
			}
			want, _ := whole.Frame(now, &screen.Pan{Control: 99}) // a screen that draws nothing here, and hides the share bar
			got, _ := part.Frame(now, &screen.Pan{Control: 99})
			inView := map[image.Point]int{}
			part.eachLED(func(led, cell image.Point) {
				came, ok := since[cell]
				if !ok {
					came = frame
				}
				inView[cell] = came
				g, w := got.RGBAAt(led.X, led.Y), want.RGBAAt(cell.X, cell.Y)
				isMark := g.R > 0 && g.R < display.MinLive && g.R == g.G && g.G == g.B && peakAt(want, cell.X, cell.Y) < display.MinLive
				// A cell whose fades never end keeps a last bit of the colour that it came in with.
				near := max(g.R-w.R+1, g.G-w.G+1, g.B-w.B+1) <= 2
				if !isMark && (!style.Fade && g != w || frame-came > 45 && !near) {
					t.Fatalf("seed %d, %s, frame %d: cell %v is %v in the window, and %v in the whole", seed, rule, frame, cell, g, w)
				}
			})
			since = inView
		}
	}
}

func TestHistoryInAWindow(t *testing.T) {
	s := newShow(panel{16, 8, false}, Style{}, newBoard(t, 50, 30, "W30", 50))
	colors := palette.Builtin()[0].Colors
	for i := range 60 {
		s.step(0)
		s.look(3*i, 22-i%4*5)
		img := s.frame(nil)
		s.checkExact(t, img)
		for x := range 16 {
			if c := img.RGBAAt(x, 7); peakAt(img, x, 7) > 0 && c != colors[0] {
				t.Fatalf("the bottom row has the colour %v, not the palette's first", c)
			}
		}
	}
}

func TestMergedCellsShowTheirDensity(t *testing.T) {
	white := palette.Builtin()[len(palette.Builtin())-1]
	for _, zoom := range []viewport.Zoom{viewport.Half, viewport.Quarter} {
		for _, mono := range []bool{false, true} {
			s := newShow(panel{35, 8, mono}, Style{Palette: white}, newBoard(t, 171, 45, "life", 30))
			peaks := map[int]int{} // by count
			for i := range 30 {
				s.step(0)
				s.SetView(viewport.View{Corner: image.Pt(i*13, i*7), Zoom: zoom}, Pan)
				img := s.frame(nil)
				s.eachLED(func(led, cell image.Point) {
					count, side, peak := 0, zoom.Cells(), peakAt(img, led.X, led.Y)
					for j := range side * side {
						count += int(s.board.At(cell.X+j%side, cell.Y+j/side))
					}
					if mono && (cell.X/side+cell.Y/side)%2 == 1 && count <= side/2 {
						count = 0 // every other square needs more to light
					}
					if known, ok := peaks[count]; ok && known != peak || (count > 0) != (peak >= display.MinLive) {
						t.Fatalf("zoom %v, mono %v: %d cells at %v have a peak of %d, and elsewhere of %d", zoom, mono, count, cell, peak, known)
					}
					peaks[count] = peak
				})
			}
			var levels []int
			for count := range 17 {
				if peak, ok := peaks[count]; ok {
					levels = append(levels, peak)
				}
			}
			if want := map[bool]int{false: 5, true: 2}[mono]; !slices.IsSorted(levels) || len(slices.Compact(levels)) != want {
				t.Errorf("zoom %v, mono %v: the peaks by count are %v", zoom, mono, peaks)
			}
		}
	}
}

func glider(t *testing.T, side int) *engine.Board {
	b := newBoard(t, side, side, "life", 0)
	for _, p := range []image.Point{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}} {
		b.Set(p.X+3, p.Y+3, 1)
	}
	return b
}

func TestSmallObjectsNeverVanishWhenMergedInMono(t *testing.T) {
	for _, zoom := range []viewport.Zoom{viewport.Half, viewport.Quarter} {
		blinker := newBoard(t, 16, 16, "life", 0)
		for x := range 3 {
			blinker.Set(4+x, 1, 1)
		}
		for _, b := range []*engine.Board{glider(t, 16), blinker} {
			s := newShow(panel{8, 8, true}, usual, b)
			s.SetView(viewport.View{Zoom: zoom}, CrossFade)
			s.play(64, frameTime, nil, func(img *image.RGBA) {
				if brightness(img) == 0 {
					t.Fatalf("zoom %v: the panel is dark at generation %d", zoom, b.Generation())
				}
			})
		}
	}
}

// Full and empty ground in turn swing the window's light widely, but that is no flashing.
func TestPanningDoesNotTripTheStrobeGuard(t *testing.T) {
	b := newBoard(t, 64, 16, "B/S012345678", 0)
	for i := range 32 * 16 {
		b.Set(i%32, i/32, 1)
	}
	s := newShow(panel{16, 16, true}, usual, b)
	for i := range 40 {
		s.now = s.now.Add(frameTime)
		s.step(frameTime)
		s.look(i*20+i%2, 0)
		if i%3 == 0 { // a birth that a tripped guard might hold back
			corner := s.Viewport().Window().Min
			for j := range 12 {
				b.Set((corner.X+j)%64, 5, 1-b.At((corner.X+j)%64, 5))
			}
			s.Edited(s.now, b)
		}
		s.checkExact(t, s.frame(nil))
	}
}

func TestPanningDoesNotDefeatTheStrobeGuard(t *testing.T) {
	for _, rule := range []string{"B012345678/S/C3", "two-layer/B0/S", "B0/S"} {
		for _, stride := range []int{1, 5, 16, 40} {
			for _, how := range []Move{Pan, CrossFade} {
				s := newShow(panel{16, 16, true}, usual, newBoard(t, 96, 40, rule, 0))
				last, frames := 0.0, 0
				s.play(30, time.Second/10, nil, func(img *image.RGBA) {
					if now := brightness(img); now > last+0.03 {
						t.Fatalf("%s, moving by %d: the light rises from %.2f to %.2f", rule, stride, last, now)
					}
					if last, frames = brightness(img), frames+1; frames%2 == 0 {
						s.SetView(viewport.View{Corner: image.Pt(frames/2*stride, 0)}, how)
					}
				})
			}
		}
	}
}

func TestFollowedShipIsSeenToMove(t *testing.T) {
	for _, p := range designed {
		for _, interval := range []time.Duration{time.Second / 2, time.Second / 20} {
			s := newShow(p, usual, glider(t, 128))
			seen := map[string]bool{}
			for lap := range 12 {
				s.look(lap, lap)
				s.play(4, interval, nil, nil)
				if lap > 4 {
					seen[string(s.img.Pix)] = true
					s.checkLiveCellsLitInWindow(t)
				}
			}
			if len(seen) < 7 {
				t.Errorf("%v, %v a generation: 7 steps of the glider give only %d pictures", p, interval, len(seen))
			}
			s.Paused(s.now)
			if took := s.rest(t, nil); took > time.Second/2 {
				t.Errorf("%v: the marks move for %v after a pause", p, took)
			}
			s.checkExact(t, s.frame(nil))
		}
	}
}

// A picture that changes by itself needs no marks, even if the window leaves nothing behind.
func TestPanningOverASoupAddsNoMarks(t *testing.T) {
	b := newBoard(t, 128, 128, "life", 0)
	b.Load(newBoard(t, 12, 12, "life", 40).Grid(), 30, 30)
	s := newShow(panel{64, 64, true}, usual, b)
	for i := range 12 {
		s.step(time.Second / 10)
		s.look(i, i)
		if s.checkExact(t, s.frame(nil)); b.Population() == 0 {
			t.Fatal("the soup has died")
		}
	}
}

func (s *show) checkLiveCellsLitInWindow(t *testing.T) {
	t.Helper()
	s.eachLED(func(led, cell image.Point) {
		if s.board.At(cell.X, cell.Y) != 0 && peakAt(s.img, led.X, led.Y) < display.MinLive {
			t.Fatalf("the live cell %v is dark", cell)
		}
	})
}

func TestViewsCrossFade(t *testing.T) {
	b := newBoard(t, 64, 64, "life", 0)
	for i := range 16 * 16 {
		b.Set(i%16, i/16, 1)
	}
	for _, to := range []viewport.View{{Corner: image.Pt(30, 30)}, {Corner: image.Pt(30, 30), Zoom: viewport.Four}, {Corner: image.Pt(20, 20), Zoom: viewport.Half}} {
		s := newShow(panel{9, 7, false}, usual, b)
		last, frames := peakAt(s.frame(nil), 8, 6), 0
		s.SetView(to, map[bool]Move{true: CrossFade, false: Pan}[to.Zoom == viewport.One])
		for ; last > 0; frames++ {
			s.SetView(to, Pan) // as a camera does with each generation
			peak := peakAt(s.frame(nil), 8, 6)
			if peak > last || last-peak > 13 || frames > 60 {
				t.Fatalf("%v, frame %d: the old view goes from %d to %d", to, frames, last, peak)
			}
			last, s.now = peak, s.now.Add(frameTime)
		}
	}
}

func TestGoingBackGivesTheColoursOfThatTime(t *testing.T) {
	s := newShow(panel{16, 16, false}, Style{}, newBoard(t, 60, 40, "B3/S012345678", 20))
	s.look(50, 30)
	var boards []*engine.Board
	var frames [][]byte
	for range 20 {
		boards, frames = append(boards, s.board.Clone()), append(frames, bytes.Clone(s.frame(nil).Pix))
		s.step(0)
	}
	for _, generation := range []int{19, 18, 7, 0} {
		if s.Edited(s.now, boards[generation]); !bytes.Equal(s.frame(nil).Pix, frames[generation]) {
			t.Errorf("generation %d looks different the second time", generation)
		}
	}
}

func TestFlashingGroundsStayDarkAfterAJump(t *testing.T) {
	for _, rule := range []string{"W1", "B0/S", "B0/S8"} {
		s := newShow(panel{8, 8, true}, usual, newBoard(t, 20, 20, rule, 0))
		s.look(5, 12)
		s.play(9, time.Second/10, nil, nil)
		for _, generation := range []int64{8, 5, 30, 0} {
			s.board = newBoard(t, 20, 20, rule, 0)
			s.board.Advance(generation)
			if s.Edited(s.now, s.board); brightness(s.frame(nil)) > 0 {
				t.Errorf("%s: generation %d is lit", rule, generation)
			}
		}
	}
}

func TestCursorAndMarksMoveWithTheBoard(t *testing.T) {
	b := newBoard(t, 40, 24, "life", 20)
	whole := newShow(panel{40, 24, false}, Style{}, b)
	part := whole.on(panel{20, 14, false}, Style{})
	part.look(30, 18)
	stamp := glider(t, 8).Grid()
	for i, over := range []screen.Screen{
		&screen.Canvas{Cursor: image.Pt(2, 1), Since: epoch},
		&screen.Canvas{Cursor: image.Pt(36, 20), Axis: screen.Down, Stamp: stamp, Since: epoch},
		&screen.Toast{Mark: image.Rect(38, 22, 42, 26), Since: epoch.Add(-lineTime)},
	} {
		plain := bytes.Clone(part.frame(nil).Pix)
		got, want := part.frame(over), whole.frame(over)
		part.eachLED(func(led, cell image.Point) {
			if got.RGBAAt(led.X, led.Y) != want.RGBAAt(cell.X, cell.Y) || bytes.Equal(plain, got.Pix) {
				t.Fatalf("screen %d differs at cell %v, or does not show", i, cell)
			}
		})
	}
}

func TestPanScreenShowsEachChange(t *testing.T) {
	for _, p := range designed {
		s, seen := newShow(p, Style{}, newBoard(t, 256, 256, "life", 0)), map[string]bool{}
		for _, c := range []struct {
			control screen.PanControl
			x, y    int
			zoom    viewport.Zoom
		}{
			{screen.PanAcross, 0, 0, 0}, {screen.PanAcross, 100, 0, 0}, {screen.PanDown, 100, 0, 0}, {screen.PanDown, 100, 100, 0},
			{screen.PanZoom, 0, 0, -2}, {screen.PanZoom, 0, 0, -1}, {screen.PanZoom, 0, 0, 0}, {screen.PanZoom, 0, 0, 1}, {screen.PanZoom, 0, 0, 2},
		} {
			s.SetView(viewport.View{Corner: image.Pt(c.x, c.y), Zoom: c.zoom}, CrossFade)
			frame := string(s.frame(&screen.Pan{Control: c.control, Since: epoch}).Pix)
			if seen[frame] {
				t.Errorf("%v: %+v looks like an earlier screen", p, c)
			}
			seen[frame] = true
		}
	}
}

func TestOverviewShowsWhereTheCellsAre(t *testing.T) {
	s := newShow(panel{8, 8, false}, usual, newBoard(t, 200, 100, "life", 0))
	s.Overview(image.Pt(4, 2))
	s.board.Set(49, 0, 1)
	for x := 150; x < 200; x++ {
		s.board.Set(x, 99, 1)
	}
	s.Edited(s.now, s.board)
	if got, want := s.Overview(image.Pt(4, 2)), []uint8{6, 0, 0, 0, 0, 0, 0, 255}; !bytes.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLargestWorldTakesAFewMegabytes(t *testing.T) {
	if testing.Short() {
		t.Skip("too large")
	}
	for _, rule := range []string{"life", "B2/S/C3"} {
		b := newBoard(t, 1024, 1024, rule, 1)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		s := newShow(panel{64, 64, false}, usual, b)
		s.SetView(viewport.View{Zoom: viewport.Quarter}, CrossFade)
		s.play(2, frameTime, &screen.Pan{}, nil)
		runtime.ReadMemStats(&after)
		if used := float64(after.TotalAlloc-before.TotalAlloc) / 1e6; used > 5 {
			t.Errorf("%s takes %.1f MB", rule, used)
		} else {
			t.Logf("%s takes %.1f MB", rule, used)
		}
	}
}
