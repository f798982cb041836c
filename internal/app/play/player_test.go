package play

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/autopilot"
	"lifepanel/internal/autopilot/staging"
	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
)

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// configured returns the settings of a 16x16 panel, given the lines under [life].
func configured(t *testing.T, life string) *settings.Settings {
	t.Helper()
	file, err := settings.Parse(panels.Catalog, "config.toml", []byte("[display]\ntype = 'none'\nwidth = 16\nheight = 16\n[life]\n"+life))
	if err != nil {
		t.Fatal(err)
	}
	return new(settings.NewLayers(panels.Catalog, file, nil, settings.Saved{}).Settings())
}

func playing(t *testing.T, life string, o Opening) *Player {
	p := NewPlayer(time.Unix(1e9, 0), configured(t, life), autopilot.NewPilot(1, 0))
	p.Show(NewRun(o))
	return p
}

func (p *Player) frame() *image.RGBA { return p.Frame(true, func() screen.Screen { return nil }) }

// timeTo plays as the daemon does until a generation is on show, and returns how long that took.
func (p *Player) timeTo(generation int64) time.Duration {
	began := p.now
	for p.Run.Board.Generation() < generation {
		p.SetRunning(true, false)
		p.Tick(p.Wake())
		p.Advance(true)
	}
	return p.now.Sub(began)
}

// lone returns a board with one cell, which dies at once.
func lone(t *testing.T) *engine.Board {
	b := soup(t, 16, "life")
	b.Clear()
	b.Set(5, 5, 1)
	return b
}

func TestAScriptIsPlayedSlowlyAndStandsAtItsPoint(t *testing.T) {
	const ms = time.Millisecond
	for script, want := range map[staging.Script]time.Duration{
		{}:                         1000 * ms,
		{SlowUntil: 4}:             1600 * ms,
		{SlowUntil: 4, PauseAt: 4}: 3600 * ms,
		{SlowUntil: 2, PauseAt: 6}: 3300 * ms,
	} {
		p := playing(t, "", Opening{Start: lone(t), Script: script})
		p.WaitForTitle()
		p.SetRunning(true, true)
		expect(t, "the wake under the title", p.Wake(), time.Time{})
		expect(t, fmt.Sprintf("ten generations of %+v", script), p.timeTo(10), firstLook+lookPerCell+want)
		expect(t, "the time played, less the standing", p.Run.Played < 2*time.Second && p.Run.Played >= time.Second, true)
		expect(t, "the script goes on", p.scripted, false)
	}
	for name, end := range map[string]func(*Player){"a press": (*Player).CutShort, "an edit": func(p *Player) { p.Changed(p.Run) }} {
		p := playing(t, "", Opening{Start: lone(t), Script: staging.Script{SlowUntil: 4, PauseAt: 4}})
		end(p)
		expect(t, "ten generations after "+name, p.timeTo(10), time.Second)
	}
}

func TestANewRunGetsAWholeFirstGeneration(t *testing.T) {
	p := playing(t, "", Opening{Start: lone(t)})
	p.timeTo(1)
	p.Tick(p.now.Add(90 * time.Millisecond))
	p.Show(NewRun(Opening{Start: lone(t)}))
	expect(t, "the first generation", p.timeTo(1), 100*time.Millisecond)
	p.Tick(p.now.Add(50 * time.Millisecond))
	p.owners.Life.Speed = 5
	p.TakeSettings()
	expect(t, "the second half of the next, at half the speed", p.timeTo(2), 100*time.Millisecond)
}

func TestHowLongADeadCellIsSeen(t *testing.T) {
	seen := func(life string, blur Blur) (generations int64) {
		p := playing(t, "cross_fade = false\n"+life, Opening{Start: lone(t), Framing: Framing{Blur: blur}})
		for ; generations < 50; generations++ {
			p.timeTo(generations + 1)
			if p.Picture.Repaint(); p.frame().RGBAAt(5, 5) == (color.RGBA{A: 255}) {
				break
			}
		}
		return generations
	}
	expect(t, "a short trail", seen("trail = 8", ShortTrails), seen("trail = 2", OwnersBlur))
	expect(t, "no blur", seen("trail = 8", NoBlur), 0)
	expect(t, "a longer trail lasts longer", seen("trail = 8", OwnersBlur) > seen("trail = 2", OwnersBlur), true)
}

func TestTheNightsPaletteHasNoBackground(t *testing.T) {
	for night, lit := range map[string]bool{"": true, "[night]\nfrom = '22:00'\nuntil = '06:00'\npalette = 'fire'": false} {
		p := playing(t, "cross_fade = false\nbackground = '#000018'\n"+night, Opening{Start: lone(t)})
		expect(t, "the background by day", p.frame().RGBAAt(0, 0).B > 0, true)
		p.SetNight(true)
		expect(t, "the background at night", p.frame().RGBAAt(0, 0).B > 0, lit)
		expect(t, "the night's palette", p.Picture.Palette().Name == "fire", !lit)
	}
}

func TestShuffledPalettesAllComeUpAndNeverTwiceRunning(t *testing.T) {
	p, random := playing(t, "palette = 'shuffle'", Opening{Start: lone(t)}), rand.New(rand.NewPCG(1, 1))
	p.Picture.TurnPalette(&p.owners.Life, random)
	pairs := map[[2]string]bool{}
	for range 300 {
		last := p.Picture.Palette().Name
		p.Picture.TurnPalette(&p.owners.Life, random)
		expect(t, "the same again", p.Picture.Palette().Name == last, false)
		pairs[[2]string{last, p.Picture.Palette().Name}] = true
	}
	expect(t, "in more than one order", len(pairs) > 2*len(p.owners.Life.Palettes), true)
}

func TestAnEditIsDrawnAtOnceAndADarkPanelOnlyOnce(t *testing.T) {
	p := playing(t, "cross_fade = false\nfade = false", Opening{Start: lone(t)})
	p.frame()
	expect(t, "a frame of a board that stands", p.frame(), nil)
	p.Run.Edit(func(b *engine.Board) { b.Set(9, 9, 1) })
	p.Changed(p.Run)
	expect(t, "the new cell is dark", p.frame().RGBAAt(9, 9) == color.RGBA{A: 255}, false)
	expect(t, "the cell on a dark panel", p.Frame(false, nil).RGBAAt(9, 9), color.RGBA{A: 255})
	expect(t, "a second dark frame", p.Frame(false, nil), nil)
	p.Picture.Repaint()
	expect(t, "one that is asked for", p.Frame(false, nil) != nil, true)
	expect(t, "the frames counted", p.Picture.Frames, 2)
}
