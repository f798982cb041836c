package engine

import (
	"image"
	"slices"
)

// plain is the slow, obvious stepper that every fast path is held against. It
// works cell by cell and shares no stepping code with Board.
type plain struct {
	Config
	margin image.Point // hidden cells beyond open sides
	cells  []plainCell // row by row, margins included
	luck   random
}

type plainCell struct {
	state State
	ages  [2]int // by layer
}

// newPlain copies a board that has not yet stepped.
func newPlain(b *Board) *plain {
	p := &plain{Config: b.Config(), luck: b.luck}
	switch {
	case !p.Rule.Family().Scrolls():
		p.margin = map[Edges]image.Point{Open: {16, 16}, Tube: {16, 0}, UprightTube: {0, 16}}[p.Edges]
	case p.Edges == Open || p.Edges == Sphere || p.Edges == Tube:
		p.Edges = Wall
	case p.Edges != Wall:
		p.Edges, p.Shift = Wrap, image.Point{}
	}
	p.cells = make([]plainCell, (p.Width+2*p.margin.X)*(p.Height+2*p.margin.Y)+1)
	for y := range p.Height {
		for x := range p.Width {
			p.cells[p.index(x, y)].state = b.At(x, y)
		}
	}
	return p
}

// index returns a cell's place in p.cells. All that lies outside shares the last one, which stays dead.
func (p *plain) index(x, y int) int {
	x, y = x+p.margin.X, y+p.margin.Y
	if width := p.Width + 2*p.margin.X; x >= 0 && x < width && y >= 0 && y < p.Height+2*p.margin.Y {
		return y*width + x
	}
	return len(p.cells) - 1
}

func (p *plain) at(x, y int) State { return p.cells[p.index(p.follow(x, y))].state }

// follow brings a place back onto the board, over one joined side at a time.
func (p *plain) follow(x, y int) (int, int) {
	w, h, e := p.Width, p.Height, p.Edges
	side := func(n, length int) int { return min(max(n, -1), 0) + min(max(n-length+1, 0), 1) } // -1 before, 1 after
	overX, overY := side(x, w), side(y, h)
	switch {
	case e == Wall || e == Open || overX == 0 && overY == 0:
		return x, y
	case e == Sphere:
		if overX == 0 {
			x, y = max(overY, 0)*(w+h)-1-y, x*h/w
		} else if overY == 0 {
			x, y = y*w/h, max(overX, 0)*(w+h)-1-x
		}
		return min(max(x, 0), w-1), min(max(y, 0), h-1)
	case overY != 0 && e != UprightTube:
		if e == KleinBottle || e == CrossSurface {
			return p.follow(w-1-x-p.Shift.X, y-overY*h)
		}
		return p.follow(x+overY*p.Shift.X, y-overY*h)
	case overX != 0 && e != Tube:
		if e == KleinBottleSides || e == CrossSurface {
			return p.follow(x-overX*w, h-1-y-p.Shift.Y)
		}
		return p.follow(x-overX*w, y+overX*p.Shift.Y)
	}
	return x, y
}

func (p *plain) grid() *Grid {
	g := newGrid(p.Width, p.Height)
	for i := range g.cells {
		g.cells[i] = p.at(i%p.Width, i/p.Width)
	}
	return g
}

func (p *plain) step() {
	next := make([]plainCell, len(p.cells))
	for y := -p.margin.Y; y < p.Height+p.margin.Y; y++ {
		for x := -p.margin.X; x < p.Width+p.margin.X; x++ {
			if i := p.index(x, y); p.Rule.Family().Scrolls() && y < p.Height-1 {
				next[i].state = p.at(x, y+1)
			} else {
				next[i] = p.aged(p.cells[i], p.next(x, y))
			}
		}
	}
	p.cells = next
	if p.margin != (image.Point{}) {
		p.keepLinked()
	}
}

// around returns the nine cells around (x, y), in reading order.
func (p *plain) around(x, y int) (nine [9]State) {
	for i := range nine {
		nine[i] = p.at(x+i%3-1, y+i/3-1)
	}
	return nine
}

// counted marks the cells of each neighbourhood, in reading order.
var counted = map[neighbourhood]string{"": "#### ####", "V": " # # # # ", "X": "# #   # #", "H": "## # # ##"}

func (p *plain) next(x, y int) State {
	switch r := p.Rule.(type) {
	case totalistic:
		nine, marks, n := p.around(x, y), counted[r.hood], 0
		for i, s := range nine {
			if s == 1 && marks[i] == '#' {
				n++
			}
		}
		return decayed(nine[4], r.lives(nine[4] == 1, n), r.states)
	case tabulated:
		nine, index := p.around(x, y), 0
		for _, s := range nine {
			index *= 2
			if s == 1 {
				index++
			}
		}
		return decayed(nine[4], r.table[index] == 1, r.states)
	case linear:
		index := 0
		for dx := -r.radius; dx <= r.radius; dx++ {
			index = 2*index + int(p.at(x+dx, y))
		}
		return State(r.number >> index & 1)
	case twoLayer:
		return nextTwoLayer(r, p.around(x, y))
	case virus:
		return nextVirus(r, p.around(x, y))
	case genetic:
		return p.nextGenetic(r, x, y)
	case larger:
		return p.nextLarger(r, x, y)
	case ruleTable:
		return nextInTree(r, p.around(x, y))
	}
	panic("no plain stepper for " + p.Rule.String())
}

func (c counts) lives(alive bool, neighbours int) bool {
	if alive {
		return c.survival.has(neighbours)
	}
	return c.birth.has(neighbours)
}

func decayed(s State, lives bool, states int) State {
	switch {
	case s <= 1 && lives:
		return 1
	case s == 0:
		return 0
	}
	return State((int(s) + 1) % states)
}

func (p *plain) nextLarger(r larger, x, y int) State {
	n, weightAt := 0, plainWeights(r)
	for dy := -r.radius; dy <= r.radius; dy++ {
		for dx := -r.radius; dx <= r.radius; dx++ {
			if p.at(x+dx, y+dy) == 1 {
				n += weightAt(dx, dy)
			}
		}
	}
	list := r.birth
	if p.at(x, y) == 1 {
		list = r.survival
	}
	return decayed(p.at(x, y), listHas(list, n), r.states)
}

func nextTwoLayer(r twoLayer, nine [9]State) (next State) {
	all := 0
	for _, s := range nine {
		all += int(s&1 + s>>1)
	}
	for layer, c := range r.layers {
		if self := int(nine[4] >> layer & 1); c.lives(self == 1, all-self) {
			next |= 1 << layer
		}
	}
	return next
}

func nextVirus(r virus, nine [9]State) State {
	own, total := make([]int, r.count), 0
	for i, s := range nine {
		if i != 4 && s != 0 {
			own[s-1]++
			total++
		}
	}
	var leaders, others []State
	for i, n := range own {
		if n == slices.Max(own) {
			leaders = append(leaders, State(i+1))
		} else {
			others = append(others, State(i+1))
		}
	}
	colony := nine[4]
	switch {
	case colony != 0:
	case len(leaders) == 1:
		colony = leaders[0]
	case len(others) == 1:
		colony = others[0]
	}
	if colony != 0 && r.colonies[colony-1].lives(nine[4] != 0, total) {
		return colony
	}
	return 0
}

func (p *plain) nextGenetic(r genetic, x, y int) State {
	var survivors []State
	for _, mate := range []State{p.at(x-1, y), p.at(x+1, y)} {
		o := r.table[4*p.at(x, y)+mate]
		if o.child != 0 && (o.risk == 0 || o.risk < 100 && p.luck.below(100) >= int(o.risk)) {
			survivors = append(survivors, o.child)
		}
	}
	switch survivors = slices.Compact(survivors); len(survivors) {
	case 0:
		return 0
	case 1:
		return survivors[0]
	}
	return survivors[p.luck.below(2)]
}

func (p *plain) aged(old plainCell, s State) plainCell {
	c := plainCell{state: s}
	if p.MaxAge == 0 {
		return c
	}
	for layer := range c.ages {
		stays, dead := layer == 0 && old.state != 0 && s != 0, State(0)
		switch p.Rule.Family() {
		case Generations, LargerThanLife:
			stays, dead = layer == 0 && old.state == 1 && s == 1, State(2%p.Rule.States())
		case TwoLayer:
			stays, dead = old.state&s>>layer&1 == 1, c.state&^(1<<layer)
		}
		if stays {
			if c.ages[layer] = old.ages[layer] + 1; c.ages[layer] == p.MaxAge {
				c.state, c.ages[layer] = dead, 0
			}
		}
	}
	return c
}

// keepLinked keeps the cells that a chain of hops of up to three cells joins to one in sight.
func (p *plain) keepLinked() {
	kept := make([]plainCell, len(p.cells))
	var visit func(x, y int)
	visit = func(x, y int) {
		x, y = p.follow(x, y)
		if i := p.index(x, y); p.cells[i].state != 0 && kept[i].state == 0 {
			kept[i] = p.cells[i]
			for hop := range 49 {
				visit(x+hop%7-3, y+hop/7-3)
			}
		}
	}
	for i := range p.Width * p.Height {
		visit(i%p.Width, i/p.Width)
	}
	p.cells = kept
}
