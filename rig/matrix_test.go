//go:build rig

package rig

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"lifepanel/internal/testenv/ledmodel"
	"lifepanel/rig/guest"
)

// The controls' pins in matrixConfig.
const (
	playPin    = 5
	stepPin    = 6
	rulePin    = 13
	patternPin = 16
	knobPin    = 26
	knobAPin   = 20
	knobBPin   = 21
)

// matrixConfig is for four FC-16 modules in a row. The autopilot is off so that
// the board changes only when a test says so.
func matrixConfig(rotate int) string {
	return fmt.Sprintf(`[display]
type = "max7219"
width = 32
height = 8
rotate = %d

[input]
play = %d
step = %d
rule = %d
pattern = %d
knob = %d
knob_a = %d
knob_b = %d

[life]
speed = 4
autopilot = false
`, rotate, playPin, stepPin, rulePin, patternPin, knobPin, knobAPin, knobBPin)
}

// A matrix is the chain of MAX7219 chips on a guest's SPI bus.
type matrix struct{ chips *ledmodel.MAX7219 }

func newMatrix() matrix {
	return matrix{ledmodel.NewMAX7219(ledmodel.FC16().Tiled(4, 1, ledmodel.Walk{}, false))}
}

// look passes the chips what has been sent since the last look, and returns what they show.
func (m matrix) look(t *testing.T, g *guest.Guest) cells {
	t.Helper()
	feed(t, g, m.chips)
	return ledmodel.Lit(m.chips)
}

// await waits for a picture, which a toast may cover at first.
func (m matrix) await(t *testing.T, g *guest.Guest, want cells) {
	t.Helper()
	g.Await(func() error { return m.shows(t, g, want) })
}

func (m matrix) shows(t *testing.T, g *guest.Guest, want cells) error {
	t.Helper()
	if got := m.look(t, g); !slices.Equal(got, want) {
		return fmt.Errorf("the matrix shows\n%v\nwant\n%v", got, want)
	}
	return nil
}

func (m matrix) assertDark(t *testing.T, g *guest.Guest) {
	t.Helper()
	if picture := m.look(t, g); !ledmodel.Dark(m.chips) {
		t.Errorf("the matrix should be dark, but shows\n%v", picture)
	}
}

// feed passes a panel model what has been sent on the bus since the last call.
func feed(t *testing.T, g *guest.Guest, panel ledmodel.Panel) {
	t.Helper()
	for _, transfer := range g.SPI() {
		receive(t, panel, transfer)
	}
}

func receive(t *testing.T, panel ledmodel.Panel, transfer guest.Transfer) {
	t.Helper()
	must(t, panel.Receive(ledmodel.Transfer{ChipSelect: transfer.ChipSelect, Hz: transfer.Hertz, Data: transfer.Data}))
}

// cells is a picture as rows of # and dots.
type cells []string

func (c cells) String() string { return strings.Join(c, "\n") }

// centred places a shape on an empty 32x8 board, as lifepanel does.
func centred(shape ...string) cells {
	board := slices.Repeat(cells{strings.Repeat(".", 32)}, 8)
	for y, row := range shape {
		left, at := (32-len(row))/2, (8-len(shape))/2+y
		board[at] = board[at][:left] + row + board[at][left+len(row):]
	}
	return board
}

// after is plain Life on a torus, and owes nothing to the engine.
func (c cells) after(generations int64) cells {
	for range generations {
		next := make(cells, len(c))
		for y, row := range c {
			for x := range row {
				block := 0
				for i := range 9 {
					if c[(y+len(c)+i/3-1)%len(c)][(x+len(row)+i%3-1)%len(row)] == '#' {
						block++
					}
				}
				if block == 3 || block == 4 && row[x] == '#' {
					next[y] += "#"
				} else {
					next[y] += "."
				}
			}
		}
		c = next
	}
	return c
}

// through returns a window on a torus, enlarged to the torus's own size.
func (c cells) through(view guest.View) cells {
	picture := make(cells, len(c))
	for y := range c {
		row := c[(len(c)+view.Y+y*view.Height/len(c))%len(c)]
		for x := range len(row) {
			picture[y] += string(row[(len(row)+view.X+x*view.Width/len(row))%len(row)])
		}
	}
	return picture
}

// upsideDown is the picture turned by 180 degrees.
func (c cells) upsideDown() cells {
	all := []byte(c.String())
	slices.Reverse(all)
	return strings.Split(string(all), "\n")
}

var glider = []string{".#.", "..#", "###"}

// load puts a shape on the board through ctl, and returns the board at generation 0.
func load(g *guest.Guest, shape ...string) cells {
	g.WriteFile("/tmp/shape.cells", strings.ReplaceAll(cells(shape).String(), "#", "O")+"\n")
	g.Ctl("load /tmp/shape.cells")
	return centred(shape...)
}

// pause presses play, if the board is playing, and returns the status once it has stopped.
func pause(g *guest.Guest) guest.Status {
	if g.Status().Playing {
		g.Press(playPin)
	}
	return g.AwaitStatus("paused", func(s guest.Status) bool { return !s.Playing })
}
