package engine

import (
	"fmt"
	"image"
	"testing"

	"lifepanel/internal/testenv/reference"
)

var ships = map[string]string{
	"glider":       glider,
	"lightweight":  ".O..O O.... O...O OOOO.",
	"middleweight": "...O.. .O...O O..... O....O OOOOO.",
	"heavyweight":  "...OO.. .O....O O...... O.....O OOOOOO.",
}

// leavesCleanly checks that a board with open edges shows just what the same part
// of an endless plane would, and that nothing is left once the ship is out of sight.
func leavesCleanly(t *testing.T, open, plane *Board, ship *Grid, x, y int) {
	t.Helper()
	offset := (plane.Width() - open.Width()) / 2
	open.Load(ship, x, y)
	plane.Load(ship, x+offset, y+offset)
	for open.Population() > 0 {
		open.Step()
		plane.Step()
		for row := range open.Height() {
			if open.Words(row)[0] != plane.Words(row + offset)[0]>>offset&lowBits(open.Width()) {
				window := image.Rect(0, 0, open.Width(), open.Height()).Add(image.Pt(offset, offset))
				wantGrid(t, fmt.Sprintf("from (%d, %d), at generation %d", x, y, open.Generation()), open.Grid(), plane.Grid().Crop(window))
			}
		}
	}
	if fate := Foresee(open, 0); fate.Kind != Extinct {
		t.Fatalf("from (%d, %d), something was left out of sight by%s", x, y, show(ship))
	}
}

func TestShipsLeaveByEverySideAndCornerInEveryPhase(t *testing.T) {
	const side = 9
	for name, cells := range ships {
		t.Run(name, func(t *testing.T) {
			open := mustBoard(t, Config{Width: side, Height: side, Rule: Life(), Edges: Open})
			plane := mustBoard(t, Config{Width: side + 32, Height: side + 32, Rule: Life(), Edges: Wall})
			flying := centred(t, plane.Config(), cells)
			for range 4 {
				for _, ship := range orientations(liveCells(flying)) {
					// Every place where it fits: along each side, and into each corner at every offset.
					for y := 0; y+ship.Height() <= side; y += reference.Scale(side, 1, 1) {
						for x := 0; x+ship.Width() <= side; x += reference.Scale(side, 1, 1) {
							leavesCleanly(t, open, plane, ship, x, y)
						}
					}
				}
				flying.Step()
			}
		})
	}
}

func TestAGunFiresForEver(t *testing.T) {
	// The smallest board is the gun's own box, which its sparks overstep.
	for _, size := range []image.Point{{36, 9}, {37, 12}, {48, 48}, {64, 32}, {64, 64}}[:reference.Scale(2, 5, 5)] {
		for i, gun := range orientations(picture(gosperGun)) {
			c := Config{Width: size.X, Height: size.Y, Rule: Life(), Edges: Open}
			if gun.Height() > gun.Width() {
				c.Width, c.Height = c.Height, c.Width
			}
			b := mustBoard(t, c)
			x, y := (c.Width-gun.Width())/2, (c.Height-gun.Height())/2
			b.Load(gun, x, y)
			fate := Foresee(b, 1000)
			if fate.Kind != Cycle || fate.Period != 30 {
				t.Fatalf("%v, orientation %d: got %+v, want period 30", size, i, fate)
			}
			b.Advance(300)
			for row := range gun.Height() {
				for column, s := range gun.Row(row) {
					if s != 0 && b.At(x+column, y+row) == 0 {
						t.Fatalf("%v, orientation %d: the gun is damaged:%s", size, i, show(b.Grid()))
					}
				}
			}
		}
	}
}

func TestAWallTurnsAGliderIntoABlock(t *testing.T) {
	b := centred(t, Config{Width: 12, Height: 12, Rule: Life(), Edges: Wall}, glider)
	b.Advance(60)
	wantGrid(t, "walled", liveCells(b), picture(block))
}

func TestOpenEdgesFavourNoDirection(t *testing.T) {
	r := seeded()
	for range reference.Scale(1, 4, 30) {
		c := Config{Width: 20, Height: 20, Rule: mustRule(t, pick(r, "life", "maze", "brians-brain", "quadlife")), Edges: Open}
		b := randomBoard(t, r, c)
		starts := orientations(b.Grid())
		b.Advance(40)
		for i, want := range orientations(b.Grid()) {
			b.Load(starts[i], 0, 0)
			b.Advance(40)
			wantGrid(t, fmt.Sprintf("%v, orientation %d", c.Rule, i), b.Grid(), want)
		}
	}
}

func TestOpenEdgesAgreeWithThePlainStepperWhenTheMarginFills(t *testing.T) {
	for _, width := range []int{3, 47}[:reference.Scale(1, 2, 2)] {
		b := mustBoard(t, Config{Width: width, Height: 2, Rule: mustRule(t, "B12/S1234"), Edges: Open})
		b.Set(width-1, 0, 1)
		b.Set(0, 1, 1)
		agreesWithPlain(t, b, openMargin+4)
	}
}
