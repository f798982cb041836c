// Package footage judges a camera's path from the corners of its window alone,
// as sim --view --json prints them. It shares no code with the camera.
package footage

import (
	"fmt"
	"image"
	"math"

	"lifepanel/engine"
)

// The rules of a calm camera.
const (
	shortestCourse   = 20  // generations
	leastBetweenCuts = 200 // generations
	mostLEDsASecond  = 20
)

// Film is where a window was in each generation of a run.
type Film struct {
	World   engine.Config
	Panel   image.Point
	Speed   float64 // generations a second; 0 if that changed on the way
	Corners [][2]int
	Zooms   []float64 // nil for 1 throughout
}

func (f Film) zoom(generation int) float64 {
	if f.Zooms == nil {
		return 1
	}
	return f.Zooms[generation]
}

// Window returns the cells on show in a generation. They may run over a seam.
func (f Film) Window(generation int) image.Rectangle {
	corner, zoom := f.Corners[generation], f.zoom(generation)
	width, height := max(int(float64(f.Panel.X)/zoom), 1), max(int(float64(f.Panel.Y)/zoom), 1)
	return image.Rect(0, 0, min(width, f.World.Width), min(height, f.World.Height)).Add(image.Pt(corner[0], corner[1]))
}

// Step returns the move from the generation before, and whether that is a cut.
func (f Film) Step(generation int) (step [2]int, cut bool) {
	for axis, length := range [...]int{f.World.Width, f.World.Height} {
		d := f.Corners[generation][axis] - f.Corners[generation-1][axis]
		if f.World.Edges == engine.Wrap && (d == length-1 || d == 1-length) {
			d /= 1 - length
		}
		step[axis], cut = d, cut || d < -1 || d > 1
	}
	return step, cut || f.zoom(generation) != f.zoom(generation-1)
}

// Cuts returns the generations that follow a cut.
func (f Film) Cuts() (generations []int) {
	for g := 1; g < len(f.Corners); g++ {
		if _, cut := f.Step(g); cut {
			generations = append(generations, g)
		}
	}
	return generations
}

// Check returns the first way in which the film leaves the world or is not calm.
func (f Film) Check() error {
	world := image.Rect(0, 0, f.World.Width, f.World.Height)
	scrolls := f.World.Rule.Family().Scrolls()
	for g := range f.Corners {
		switch window := f.Window(g); {
		case !window.Min.In(world) || f.World.Edges != engine.Wrap && !window.In(world):
			return fmt.Errorf("generation %d: the window %v leaves the world", g, window)
		case scrolls && window.Max.Y != world.Max.Y:
			return fmt.Errorf("generation %d: the window %v lacks the living row", g, window)
		}
	}
	start := 0
	for i, end := range append(f.Cuts(), len(f.Corners)) {
		last := end == len(f.Corners)
		if i > 0 && !last && end-start < leastBetweenCuts {
			return fmt.Errorf("generation %d: a cut, %d generations after the last", end, end-start)
		}
		if err := f.checkTake(start, end, last); err != nil {
			return err
		}
		start = end
	}
	return nil
}

// checkTake checks the generations between two cuts. The last take may stop in mid-course.
func (f Film) checkTake(start, end int, last bool) error {
	path := make([][2]int, end-start) // from the start, and not wrapped
	var sign, movedAt [2]int
	for i := 1; i < len(path); i++ {
		step, _ := f.Step(start + i)
		for axis, d := range step {
			if path[i][axis] = path[i-1][axis] + d; d == 0 {
				continue
			}
			switch since := i - movedAt[axis]; {
			case sign[axis] != 0 && since < 2:
				return fmt.Errorf("generation %d: two moves in two generations", start+i)
			case sign[axis] == -d && since < shortestCourse:
				return fmt.Errorf("generation %d: a move back after %d generations", start+i, since)
			}
			sign[axis], movedAt[axis] = d, i
			if second := int(math.Ceil(f.Speed)); second > 0 {
				cells := math.Abs(float64(path[i][axis] - path[max(i-second, 0)][axis]))
				if leds := (cells - 1) * f.zoom(start) * f.Speed / float64(second); leds > mostLEDsASecond {
					return fmt.Errorf("generation %d: %.0f LEDs in a second", start+i, leds)
				}
			}
		}
	}

	// A longer course is several of these in a row.
	endsCourse := make([]bool, len(path))
	endsCourse[0] = true
	reached := 0
	for to := range path {
		for from := max(to-2*shortestCourse, 0); from <= to-shortestCourse && !endsCourse[to]; from++ {
			if endsCourse[from] && straight(path[from:to+1]) {
				endsCourse[to], reached = true, to
			}
		}
	}
	if left := len(path) - 1 - reached; left > 0 && (!last || left >= shortestCourse) {
		return fmt.Errorf("generation %d: no course is held for %d generations", start+reached, shortestCourse)
	}
	return nil
}

// straight reports whether every point is less than a cell from an even line between the ends.
func straight(path [][2]int) bool {
	steps := len(path) - 1
	for i, p := range path {
		for axis := range p {
			off := (p[axis]-path[0][axis])*steps - (path[steps][axis]-path[0][axis])*i
			if off <= -steps || off >= steps {
				return false
			}
		}
	}
	return true
}

// Moving returns the percentage of generations that lie within shortestCourse/2 after a move.
func (f Film) Moving() float64 {
	moving, until := 0, 0
	for g := 1; g < len(f.Corners); g++ {
		if step, cut := f.Step(g); !cut && step != [2]int{} {
			until = g + shortestCourse/2
		}
		if g < until {
			moving++
		}
	}
	return 100 * float64(moving) / float64(len(f.Corners))
}
