package settings

import (
	"errors"
	"fmt"
	"image"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"lifepanel/internal/render/viewport"
)

// MaxWorldSide is the largest width and height of [World].
const MaxWorldSide = 1024

// WorldSize is the value of [World]. The zero value is the panel's size.
type WorldSize struct {
	Auto bool // each run gets the room that it needs
	Size image.Point
}

func (w WorldSize) String() string {
	switch {
	case w.Auto:
		return "auto"
	case w == WorldSize{}:
		return "panel"
	}
	return fmt.Sprintf("%dx%d", w.Size.X, w.Size.Y)
}

var sizeSyntax = regexp.MustCompile(`^(\d{1,6})\s*[x×*]\s*(\d{1,6})$`)

func parseWorld(written string) (WorldSize, error) {
	m := sizeSyntax.FindStringSubmatch(strings.ToLower(width.Fold.String(written)))
	if m == nil {
		w, err := oneOf(WorldSize{}, WorldSize{Auto: true}).parse(written)
		if err != nil {
			err = errors.New(`must be "panel", "auto" or a size such as "128x128"`)
		}
		return w, err
	}
	x, _ := strconv.Atoi(m[1]) // the syntax allows nothing else
	y, _ := strconv.Atoi(m[2])
	if min(x, y) < 1 || max(x, y) > MaxWorldSide {
		return WorldSize{}, fmt.Errorf("each side must be from 1 to %d", MaxWorldSide)
	}
	return WorldSize{Size: image.Pt(x, y)}, nil
}

// ZoomLevel is the value of [Zoom]. The zero value is one LED to a cell.
type ZoomLevel struct {
	Auto  bool // the camera chooses, and Level is one LED to a cell
	Level viewport.Zoom
}

// ZoomLevels are the values of [Zoom], in the order of the menu's dial.
var ZoomLevels = []ZoomLevel{
	{Level: viewport.Quarter}, {Level: viewport.Half}, {}, {Level: viewport.Two}, {Level: viewport.Four}, {Auto: true},
}

func (z ZoomLevel) String() string {
	if z.Auto {
		return "auto"
	}
	return z.Level.String()
}

// CameraMode is the value of [Camera].
type CameraMode uint8

// The modes.
const (
	CameraFollow CameraMode = iota
	CameraFixed
)

func (m CameraMode) String() string { return [...]string{"follow", "fixed"}[m] }
