package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"iter"
	"math/bits"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"lifepanel/internal/clock/face"
)

// The solver is stopped by its count of conflicts, never by time, so that its answers repeat.
const (
	solverConflicts = 60_000
	solverTries     = 4
)

// Exit codes of a SAT solver.
const (
	satisfiable   = 10
	unsatisfiable = 20
)

// snapNoise finds cells that become a glyph and nothing else after the font's
// generations, without ever leaving the glyph's room.
func snapNoise(font *face.Font, glyph string, random *rand.Rand) ([]image.Point, error) {
	for range solverTries {
		f := newFormula(font, glyph, random)
		solver := exec.Command("cadical", "-q", "--sat", "-c", strconv.Itoa(solverConflicts))
		solver.Stdin = strings.NewReader(fmt.Sprintf("p cnf %d %d\n%s", len(f.literals), f.clauses, &f.text))
		answer, err := solver.Output()
		if solver.ProcessState == nil {
			return nil, fmt.Errorf("%w: install it with 'apt-get install cadical'", err)
		}
		switch solver.ProcessState.ExitCode() {
		case satisfiable:
			return f.firstGeneration(string(answer)), nil
		case unsatisfiable:
			return nil, errors.New("no noise becomes it: give the font more spill or fewer generations")
		}
	}
	return nil, errors.New("the solver gave up: give the font more spill or fewer generations")
}

// formula says in conjunctive normal form that each generation follows from the one before.
type formula struct {
	room     image.Rectangle
	last     int                  // the generation of the glyph
	glyph    map[image.Point]bool // its cells
	literals []int                // "this cell is alive", for each cell of the room in each earlier generation
	text     bytes.Buffer
	clauses  int
}

// always is the literal that is true; its negation is false.
const always = 1 << 30

func newFormula(font *face.Font, glyph string, random *rand.Rand) *formula {
	f := &formula{room: font.Room(glyph), last: font.Generations, glyph: map[image.Point]bool{}}
	for _, p := range font.Cells(glyph) {
		f.glyph[p] = true
	}
	// The solver first tries each variable as true. With two in three of them
	// meaning "dead", at random, its answer looks like a soup.
	for n := range f.last * f.room.Dx() * f.room.Dy() {
		f.literals = append(f.literals, (n+1)*[]int{1, -1, -1}[random.IntN(3)])
	}
	for generation := range f.last {
		for p := range points(f.room.Inset(-1)) {
			f.obeyLife(generation, p)
		}
	}
	return f
}

func (f *formula) alive(generation int, p image.Point) int {
	switch {
	case generation == f.last && f.glyph[p]:
		return always
	case generation == f.last || !p.In(f.room):
		return -always
	}
	p = p.Sub(f.room.Min)
	return f.literals[(generation*f.room.Dy()+p.Y)*f.room.Dx()+p.X]
}

// obeyLife adds the rule for one cell, with a clause for each subset of its neighbours that decides it.
func (f *formula) obeyLife(generation int, p image.Point) {
	var around []int
	for d := range points(image.Rect(-1, -1, 2, 2)) {
		if d != (image.Point{}) {
			around = append(around, f.alive(generation, p.Add(d)))
		}
	}
	self, next := f.alive(generation, p), f.alive(generation+1, p)
	for subset := range uint(1 << len(around)) {
		var notAll, anyOther []int // "one of the subset is dead"; "one of the rest is alive"
		for i, neighbour := range around {
			if subset>>i&1 == 1 {
				notAll = append(notAll, -neighbour)
			} else {
				anyOther = append(anyOther, neighbour)
			}
		}
		switch bits.OnesCount(subset) {
		case 1:
			f.add(anyOther, []int{-next})
		case 2:
			f.add(anyOther, []int{self, -next})
			f.add(notAll, anyOther, []int{-self, next})
		case 3:
			f.add(notAll, anyOther, []int{next})
		case 4:
			f.add(notAll, []int{-next})
		}
	}
}

// add writes the clause that at least one of the literals is true.
func (f *formula) add(parts ...[]int) {
	var line []byte
	for _, literal := range slices.Concat(parts...) {
		if literal == always {
			return
		}
		if literal != -always {
			line = append(strconv.AppendInt(line, int64(literal), 10), ' ')
		}
	}
	f.text.Write(append(line, "0\n"...))
	f.clauses++
}

func (f *formula) firstGeneration(answer string) (cells []image.Point) {
	holds := map[string]bool{}
	for _, literal := range strings.Fields(answer) {
		holds[literal] = true
	}
	for p := range points(f.room) {
		if holds[strconv.Itoa(f.alive(0, p))] {
			cells = append(cells, p)
		}
	}
	return cells
}

// points yields the points of a rectangle, row by row.
func points(r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for i := range r.Dx() * r.Dy() {
			if !yield(r.Min.Add(image.Pt(i%r.Dx(), i/r.Dx()))) {
				return
			}
		}
	}
}
