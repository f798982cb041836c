// Command findeggs searches for an egg that grows into a Lenia creature, and prints
// its row for engine/lenia_eggs.go. It is told only the rule and the creature's mass.
//
//	go run ./internal/autopilot/aquarium/findeggs Paraptera lenia/m0.347,s0.057 2.574
//
// The result depends on the arguments alone, and takes about a minute.
package main

import (
	"flag"
	"fmt"
	"image"
	"log"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"lifepanel/engine"
)

func main() {
	log.SetFlags(0)
	steps := flag.Int("steps", 400_000, "generations to spend")
	seed := flag.Uint64("seed", 1, "decides the eggs that are tried")
	turns := flag.Int("turns", 0, "the egg's symmetry: 1 for a mirror, 2 for a half turn and so on, or 0 to try several")
	flag.Parse()
	if flag.NArg() != 3 {
		log.Fatal("usage: findeggs [-steps N] [-seed N] [-turns N] NAME RULE MASS, with the mass divided by the square of R")
	}
	rule, err := engine.ParseRule(flag.Arg(1))
	if err != nil {
		log.Fatal(err)
	}
	mass, err := strconv.ParseFloat(flag.Arg(2), 64)
	if err != nil {
		log.Fatal(err)
	}
	s := newSearch(rule, mass, *seed)
	if *turns > 0 {
		s.turns = []int{*turns}
	}
	best := s.run(*steps)
	fmt.Printf("{%q, %q, %v, %.2f, Egg{", flag.Arg(0), rule, mass, s.width(best))
	for _, bump := range best.egg() {
		fmt.Printf("{%v, %v, %v, %v}, ", bump.X, bump.Y, bump.Radius, bump.Height)
	}
	fmt.Printf("}}, // hatches at %d of %d angles\n", best.hatched, angles)
}

// angles is the number of ways in which an egg is turned on the grid, within a right angle.
const angles = 8

// design is an egg, as a few bumps and a symmetry that repeats them.
type design struct {
	turns   int // the egg looks the same that many times as it turns; 1 stands for a mirror
	middle  []engine.Bump
	outer   []engine.Bump
	score   float64
	hatched int
}

func (d design) egg() engine.Egg {
	egg := slices.Clone(d.middle)
	for i := range egg {
		if egg[i].Y = 0; d.turns > 1 {
			egg[i].X = 0
		}
	}
	for _, b := range d.outer {
		for turn := range d.turns {
			sin, cos := math.Sincos(2 * math.Pi * float64(turn) / float64(d.turns))
			egg = append(egg, engine.Bump{X: b.X*cos - b.Y*sin, Y: b.X*sin + b.Y*cos, Radius: b.Radius, Height: b.Height})
		}
		if b.Y = -b.Y; d.turns == 1 {
			egg = append(egg, b)
		}
	}
	for i := range egg {
		for _, number := range numbers(&egg[i]) {
			*number = math.Round(*number*100)/100 + 0 // as it will be printed, without a negative zero
		}
	}
	return egg
}

func numbers(b *engine.Bump) []*float64 { return []*float64{&b.X, &b.Y, &b.Radius, &b.Height} }

// changed returns a copy with each bump changed.
func (d design) changed(change func(*engine.Bump)) design {
	d.middle, d.outer = slices.Clone(d.middle), slices.Clone(d.outer)
	for _, bumps := range [][]engine.Bump{d.middle, d.outer} {
		for i := range bumps {
			change(&bumps[i])
			bumps[i].Radius = min(max(bumps[i].Radius, 0.1), 2)
		}
	}
	return d
}

// search keeps the best designs so far, and tries fresh ones and small changes by turns.
type search struct {
	board  *engine.Board
	mass   float64 // wanted, in cells
	random *rand.Rand
	turns  []int // to choose from
	spent  int   // generations
}

func newSearch(rule engine.Rule, mass float64, seed uint64) *search {
	board, _ := engine.New(engine.Config{Width: 64, Height: 64, Rule: rule}) // which is a valid configuration
	radius := float64(engine.Reach(rule) + 1)
	return &search{board: board, mass: mass * radius * radius, random: rand.New(rand.NewPCG(seed, 0)), turns: []int{1, 1, 1, 1, 2, 2, 3, 5, 6}}
}

func (s *search) run(steps int) design {
	var kept [12]design // each descends from another fresh design, so that one dead end cannot take them all
	for s.spent < steps && kept[0].hatched < angles {
		rival := len(kept) - 1
		candidate := s.fresh()
		if s.spent > steps/5 && s.random.IntN(4) > 0 {
			rival = min(s.random.IntN(len(kept)), s.random.IntN(len(kept)))
			size := 0.15 * s.random.Float64() * s.random.Float64()
			candidate = kept[rival].changed(func(b *engine.Bump) {
				for _, number := range numbers(b) {
					*number += size * s.random.NormFloat64()
				}
			})
		}
		if s.judge(&candidate); candidate.score > kept[rival].score {
			kept[rival] = candidate
			slices.SortStableFunc(kept[:], func(a, b design) int { return int(math.Copysign(1, b.score-a.score)) })
		}
	}
	return kept[0]
}

// fresh returns a random design of about the wanted mass.
func (s *search) fresh() design {
	between := func(low, high float64) float64 { return low + (high-low)*s.random.Float64() }
	d := design{turns: s.turns[s.random.IntN(len(s.turns))]}
	d.middle = append(d.middle, engine.Bump{Radius: 1, Height: between(0, 1.6)})
	for range s.random.IntN(3) {
		d.middle = append(d.middle, engine.Bump{X: between(-0.6, 0.6), Radius: between(0.25, 0.9), Height: between(-1.8, 1.2)})
	}
	for range s.random.IntN(3) {
		d.outer = append(d.outer, engine.Bump{X: between(-0.8, 0.8), Y: between(0, 1), Radius: between(0.25, 0.8), Height: between(-1.2, 1.4)})
	}
	s.lay(d.egg(), 0)
	scale := min(math.Sqrt(between(0.8, 1.4)*s.mass/s.board.Mass()), 2)
	return d.changed(func(b *engine.Bump) { b.X, b.Y, b.Radius = b.X*scale, b.Y*scale, b.Radius*scale })
}

func (s *search) lay(egg engine.Egg, angle float64) {
	s.board.Clear()
	egg.Lay(s.board, image.Pt(32, 32), angle)
}

// judge scores a design at one angle after another, until it has failed twice, or at the first.
func (s *search) judge(d *design) {
	d.score, d.hatched = 0, 0
	for i := 0; i < angles && i-d.hatched < min(2, d.hatched+1); i++ {
		s.lay(d.egg(), (float64(i*3%angles)+0.3)*math.Pi/2/angles)
		score, hatched := s.watch()
		if d.score += score; hatched {
			d.score, d.hatched = d.score+1, d.hatched+1
		}
	}
}

// watch scores a run from 0 to 1 by how long it moves with about the wanted mass.
func (s *search) watch() (score float64, hatched bool) {
	const looks, between, settling = 40, 10, 10
	hatched = true
	before := s.board.Grid()
	for look := range looks {
		s.board.Advance(between)
		s.spent += between
		now, moved := s.board.Grid(), 0.0
		for y := range now.Height() {
			for x, level := range now.Row(y) {
				moved += math.Abs(float64(level)-float64(before.At(x, y))) / float64(engine.FullLevel)
			}
		}
		share := s.board.Mass() / s.mass
		if before = now; share < 0.3 || share > 2 || moved < s.mass/20 {
			return score, false
		}
		score += math.Exp(-5*math.Abs(share-1)) / looks
		hatched = hatched && (look < settling || math.Abs(share-1) < 0.1)
	}
	return score, hatched
}

// width returns the most rows that the grown creature's solid cells take, divided by R.
func (s *search) width(d design) float64 {
	most := 0
	for _, angle := range []float64{0.1, 0.8, 1.5} {
		s.lay(d.egg(), angle)
		if _, hatched := s.watch(); !hatched {
			continue
		}
		for range 100 {
			s.board.Step()
			rows := 0
			for y := range s.board.Height() {
				rows += int(min(s.board.Marks(y)[0], 1))
			}
			most = max(most, rows)
		}
	}
	return float64(most) / float64(engine.Reach(s.board.Rule())+1)
}
