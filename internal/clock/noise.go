package clock

import (
	"image"
	"math/rand/v2"
	"slices"

	"lifepanel/internal/clock/face"
	"lifepanel/internal/clock/tables"
	"lifepanel/internal/clock/timeline"
)

const (
	// noiseMargin is how far beyond the window the noise may burn. No font spills farther.
	noiseMargin = 8
	// seedsTried is the number of random scraps from which the gaps are filled.
	seedsTried = 600
	// mostPlacings bounds the work of filling the gaps on a very large panel.
	mostPlacings = 16_000
)

// sower makes the noise for faces that grow in the same number of generations.
type sower struct {
	generations   int
	random        *rand.Rand
	blocks, dying []*timeline.Fire // scraps that become a block, and nothing; the longest-lived first
}

func newSower(generations int, seed uint64) *sower {
	s := &sower{generations: generations, random: rand.New(rand.NewPCG(seed, 0))}
	s.blocks, s.dying = timeline.Seeds(s.random, seedsTried, generations)
	longestFirst := func(a, b *timeline.Fire) int { return len(b.Frames) - len(a.Frames) }
	slices.SortStableFunc(s.blocks, longestFirst)
	slices.SortStableFunc(s.dying, longestFirst)
	return s
}

// noise returns cells all over an area that become a face and nothing else. The noise
// of each glyph comes from the tables. Around it go scraps that die without touching anything.
func (s *sower) noise(f face.Face, area image.Rectangle) ([]image.Point, error) {
	history := timeline.New(area.Inset(-noiseMargin), s.generations)
	for _, g := range f.Glyphs {
		cells, err := tables.Noise(g.Font, g.Text)
		if err != nil {
			return nil, err
		}
		p := timeline.PatchOf(cells).Moved(g.At)
		for generation := range s.generations + 1 {
			history.Toggle(generation, p)
			p = p.Step()
		}
	}

	for _, corner := range f.Colon {
		history.TogglePlanted(timeline.Standing(corner))
	}
	for _, corner := range f.Colon {
		history.Replant(timeline.Standing(corner), s.blocks)
	}

	placings := min(2*area.Dx()*area.Dy(), mostPlacings)
	for i := range min(len(s.dying), 1) * placings {
		// Long fires need the most room, so they choose first.
		fire := s.dying[s.random.IntN(1+i*len(s.dying)/placings)]
		at := area.Min.Add(image.Pt(s.random.IntN(area.Dx()+2)-3, s.random.IntN(area.Dy()+2)-3))
		if p := (timeline.Planted{Fire: fire, By: at}); history.HasRoom(p) {
			history.TogglePlanted(p)
		}
	}
	return history.Cells(0), nil
}
