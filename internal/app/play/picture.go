package play

import (
	"cmp"
	"image"
	"image/draw"
	"math/rand/v2"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/render"
	"lifepanel/internal/render/palette"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
)

// Picture is what the panel shows, and when it must be drawn again.
type Picture struct {
	Frames int64 // drawn so far

	set      *settings.Settings
	renderer *render.Renderer
	mono     bool
	black    *image.RGBA
	night    bool
	blur     Blur // of the run on show
	turn     int  // in a list of palettes

	stale   bool      // an action changed what is shown
	stepped bool      // only the board moved on, which can wait for the panel's frame rate
	drawn   time.Time // when the last frame was made
	next    time.Time // when it changes by itself; zero if never
	dark    bool      // the last frame was black for want of light
}

// Repaint makes the next call of Frame return a picture.
func (p *Picture) Repaint() { p.stale = true }

func (p *Picture) begin(now time.Time, board *engine.Board) {
	if p.dark { // what it showed before the dark must not come back, even to fade out
		p.renderer = nil
		p.fitPanel()
	}
	p.renderer.Begin(now, board)
	p.restyle() // only now, so that the last picture fades out in its own colours
}

// fitPanel reports whether the settings needed another renderer.
func (p *Picture) fitPanel() bool {
	panel := &p.set.Panel
	bounds := image.Rect(0, 0, panel.Width, panel.Height)
	if p.renderer != nil && bounds == p.black.Rect && panel.Mono == p.mono {
		return false
	}
	p.renderer, p.mono, p.dark = render.New(panel.Width, panel.Height, panel.Mono), panel.Mono, false
	p.black = image.NewRGBA(bounds)
	draw.Draw(p.black, bounds, image.Black, image.Point{}, draw.Src)
	return true
}

func (p *Picture) takeSettings(now time.Time, board *engine.Board) {
	if p.fitPanel() {
		p.begin(now, board)
	}
	p.restyle()
}

// Palette returns the palette in force.
func (p *Picture) Palette() palette.Palette {
	if p.night && p.set.Night.Palette != nil {
		return *p.set.Night.Palette
	}
	return p.DayPalette(&p.set.Life)
}

// DayPalette returns the palette that a run with these settings has outside the night.
func (p *Picture) DayPalette(life *settings.LifeSettings) palette.Palette {
	if list := life.Palettes; list != nil {
		return list[max(p.turn-1, 0)%len(list)]
	}
	return life.Palette
}

// TurnPalette gives the next run another of the owner's palettes, if they have listed several.
func (p *Picture) TurnPalette(owners *settings.LifeSettings, random *rand.Rand) {
	count := len(owners.Palettes)
	if owners.ShufflePalettes {
		p.turn += random.IntN(count - 1)
	}
	p.turn = p.turn%max(count, 1) + 1
}

func (p *Picture) restyle() {
	life := &p.set.Life
	style := render.Style{Palette: p.Palette(), Fade: life.Fade, CrossFade: life.CrossFade, Trail: cmp.Or(life.Trail, render.NoTrail)}
	switch p.blur {
	case ShortTrails:
		style.Trail = cmp.Or((life.Trail+3)/4, render.NoTrail)
	case NoBlur:
		style.Fade = false
	}
	if !p.night || p.set.Night.Palette == nil {
		style.Background = life.Background
	}
	p.renderer.SetStyle(style)
	p.stale = true
}

// ReadingTime returns how long a toast must show to be read.
func (p *Picture) ReadingTime(t *screen.Toast) time.Duration { return p.renderer.ReadingTime(t) }

// Frame returns the board under what overlay gives, or nil if the last picture still stands.
func (p *Picture) Frame(now time.Time, lit bool, overlay func() screen.Screen) *image.RGBA {
	if !lit {
		stands := p.dark && !p.stale
		p.dark, p.stale = true, false
		p.renderer.ForgetStrokes()
		if stands {
			return nil
		}
		return p.black
	}
	if due := p.Wake(now); !p.stale && !p.dark && (due.IsZero() || due.After(now)) {
		return nil
	}
	img, next := p.renderer.Frame(now, overlay())
	p.stale, p.stepped, p.dark, p.drawn, p.next = false, false, false, now, next
	p.Frames++
	return img
}

// Wake returns when time alone calls for a new frame, or zero.
func (p *Picture) Wake(now time.Time) time.Time {
	const fastest = 60 // frames a second
	due := p.next
	if p.stepped {
		due = now
	}
	if p.dark || due.IsZero() {
		return time.Time{}
	}
	rate := min(cmp.Or(p.set.Panel.MaxFPS, fastest), fastest)
	if earliest := p.drawn.Add(time.Second / time.Duration(rate)); due.Before(earliest) {
		return earliest
	}
	return due
}
