package clock

import (
	"fmt"
	"image"
	"slices"

	"lifepanel/internal/clock/face"
	"lifepanel/internal/render/viewport"
)

// zooms lists those that the clock uses.
var zooms = []viewport.Zoom{viewport.One, viewport.Two, viewport.Four}

// pairSize is the size of two of the smallest digits, and so of the smallest panel.
var pairSize = image.Pt(7, 5)

// fitting is how a panel shows the time.
type fitting struct {
	layout *face.Layout
	zoom   viewport.Zoom
	// inTurn says that the hours and the minutes have a window each, side by side and two cells apart.
	inTurn bool
}

// CheckPanel returns an error that says why, if a panel is too small for the clock.
func CheckPanel(panel image.Point) error {
	if !fits(pairSize, panel) {
		return fmt.Errorf("%dx%d is too small for the clock, which needs at least %dx%d", panel.X, panel.Y, pairSize.X, pairSize.Y)
	}
	return nil
}

func fits(size, window image.Point) bool { return size.X <= window.X && size.Y <= window.Y }

// fittingFor chooses gliders if they are wanted and fit the panel, and then the largest digits.
func fittingFor(panel image.Point, solid bool) fitting {
	var best fitting
	largest := 0
	for _, gliders := range []bool{!solid, false} {
		for _, zoom := range zooms {
			window := zoom.Window(panel)
			for _, l := range face.Layouts {
				if l == face.Pairs {
					l = spreadPairs(window)
				}
				_, digit := l.Slots[0].Font.Marks("0")
				if area := digit.X * digit.Y * zoom.LEDs() * zoom.LEDs(); l.Gliders() == gliders && fits(l.Size, window) && area > largest {
					best, largest = fitting{layout: l, zoom: zoom}, area
				}
			}
		}
		if largest > 0 {
			return best
		}
	}
	// The hours stand high and the minutes low, so that one can tell which is which.
	spare := panel.Sub(pairSize)
	hours, minutes := image.Pt(spare.X/2, spare.Y/4), image.Pt(panel.X+2+spare.X/2, spare.Y-spare.Y/4)
	return fitting{layout: placePairs(image.Pt(2*panel.X+2, panel.Y), hours, minutes), inTurn: true}
}

// spreadPairs sets the hours and the minutes as well apart as a window allows.
func spreadPairs(window image.Point) *face.Layout {
	var minutes image.Point
	var colon []image.Point
	switch {
	case window.X >= 20:
		minutes, colon = image.Pt(13, 0), []image.Point{{9, 0}, {9, 3}}
	case window.X >= face.Pairs.Size.X:
		minutes = image.Pt(window.X-pairSize.X, 0)
	default:
		spill := face.Pairs.Slots[0].Font.Spill
		minutes = image.Pt(0, pairSize.Y+spill.Down+2+spill.Up)
	}
	l := placePairs(minutes.Add(pairSize), image.Point{}, minutes)
	l.Colon = colon
	return l
}

func placePairs(size, hours, minutes image.Point) *face.Layout {
	l := &face.Layout{Name: face.Pairs.Name, Size: size, Slots: slices.Clone(face.Pairs.Slots)}
	l.Slots[0].At, l.Slots[1].At = hours, minutes
	return l
}
