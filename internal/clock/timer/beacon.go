package timer

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/render/palette"
	"lifepanel/internal/render/strokes"
	"lifepanel/internal/render/viewport"
)

const (
	// The beacon goes round in turnSteps, so that each LED lights once in 2.4 s.
	turnSteps, turnStep = 40, 60 * time.Millisecond
	// One cell in soupShare starts alive. So thin a soup adds little light as it comes and goes.
	soupShare = 6
)

// Beacon is the end of a countdown: half of the panel is lit, and that half goes round. The
// panel's light stays level, so it catches the eye without flashing. It is a play.Performer.
type Beacon struct {
	board  *engine.Board
	zoom   viewport.Zoom
	label  plate
	figure *strokes.Figure
	due    time.Time
}

// NewBeacon returns a beacon that turns until it is taken away.
func NewBeacon(panel image.Point, random *rand.Rand, now time.Time) *Beacon {
	b := &Beacon{zoom: zoomFor(panel), due: now.Add(turnStep)}
	window := image.Rectangle{Max: b.zoom.Window(panel)}
	b.board = newBoard(window.Max, engine.Wrap)
	for range window.Dx() * window.Dy() / soupShare {
		b.board.Set(random.IntN(window.Dx()), random.IntN(window.Dy()), 1)
	}
	for _, p := range plates(endLabel) {
		if size := p.area.Size(); size.X+2 <= window.Dx() && size.Y+2 <= window.Dy() && 3*(size.X+2)*(size.Y+2) <= window.Dx()*window.Dy() {
			b.label = p.centredIn(window)
			break
		}
	}
	b.light()
	return b
}

// BeaconPalette returns orange red, with yellow for cells that have just been born.
func BeaconPalette() *palette.Palette {
	p, _ := palette.Custom("alarm", []color.RGBA{{R: 0xff, G: 0xc0}, {R: 0xff, G: 0x40}}) // which takes any colours but black
	p.Text = color.RGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff}
	return &p
}

// endLabel stands in the middle of the beacon, if it leaves that most of the panel.
const endLabel = "0:00"

func (b *Beacon) light() {
	b.figure = &strokes.Figure{Marks: b.label.dots(endLabel)}
	var kept image.Rectangle
	if b.label.font != nil {
		kept = b.label.area.Inset(-1)
		b.figure.Clearing = []image.Rectangle{kept}
	}
	// The half step keeps the edge off the cells' centres, so that of two opposite cells just one is lit.
	sin, cos := math.Sincos(2 * math.Pi * (float64(b.board.Generation()%turnSteps) + 0.5) / turnSteps)
	width, height := b.board.Width(), b.board.Height()
	for y := range height {
		var line image.Rectangle
		for x := range width + 1 {
			// Each axis is measured in its own length, so the beacon sweeps a long panel evenly.
			if x < width && !image.Pt(x, y).In(kept) && float64((2*x+1-width)*height)*cos+float64((2*y+1-height)*width)*sin > 0 {
				line = line.Union(image.Rect(x, y, x+1, y+1))
			} else if !line.Empty() {
				b.figure.Lines, line = append(b.figure.Lines, line), image.Rectangle{}
			}
		}
	}
}

// Board implements play.Performer.
func (b *Beacon) Board() *engine.Board { return b.board }

// View implements play.Performer.
func (b *Beacon) View() viewport.View { return viewport.View{Zoom: b.zoom} }

// Strokes implements play.Stroker.
func (b *Beacon) Strokes() *strokes.Figure { return b.figure }

// Due implements play.Performer.
func (b *Beacon) Due() time.Time { return b.due }

// Perform implements play.Performer.
func (b *Beacon) Perform(now time.Time) (play.Move, time.Duration) {
	b.board.Step()
	b.light()
	b.due = now.Add(turnStep)
	return play.Stepped, turnStep
}
