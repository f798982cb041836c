package setup

import (
	"image"
	"slices"

	"lifepanel/display"
	"lifepanel/internal/hardware/panelconfig"
	"lifepanel/internal/hardware/panels"
)

// Several configs describe one layout. Each list here starts with the
// plainest, because the first that fits is the one written down.

// moduleSide is the LEDs along one MAX7219 module.
const moduleSide = 8

func allPaths() (paths []display.Path) {
	for _, course := range display.Courses() {
		for _, start := range display.Corners() {
			paths = append(paths, display.Path{Course: course, Start: start})
		}
	}
	return paths
}

// A chain is a way to join the tiles of a grid.
type chain struct {
	display.Path
	back panelconfig.Mounting // empty unless the path snakes
}

// layout returns the chain through tiles of the given size, each wired in plain rows.
func (c chain) layout(size, tile image.Point) display.Layout {
	return display.Layout{
		Width: size.X, Height: size.Y, PanelWidth: tile.X, PanelHeight: tile.Y,
		Panels: c.Path, FlipPanels: c.back == panelconfig.UpsideDown,
	}
}

// chains returns the different ways to join a grid of tiles.
func chains(across, down int) (chains []chain) {
	var kept []*candidate
	size := image.Pt(2*across, down) // tiles of two LEDs are enough to show which are upside down
	for _, path := range allPaths() {
		backs := []panelconfig.Mounting{""}
		if path.Course == display.RowsSerpentine || path.Course == display.ColumnsSerpentine {
			backs = []panelconfig.Mounting{panelconfig.UpsideDown, panelconfig.Upright}
		}
		for _, back := range backs {
			c := chain{path, back}
			if sample := newCandidate(panels.Config{}, size, c.layout(size, image.Pt(2, 1)).Index); !slices.ContainsFunc(kept, sample.same) {
				kept, chains = append(kept, sample), append(chains, c)
			}
		}
	}
	return chains
}

// stripCandidates needs no rotation: the corners and courses already cover every turn and mirror image.
func stripCandidates(config panels.Config) (candidates []*candidate) {
	size, tile := image.Pt(config.Width, config.Height), image.Pt(config.PanelWidth, config.PanelHeight)
	if tile == (image.Point{}) {
		tile = size
	}
	for _, chain := range chains(size.X/tile.X, size.Y/tile.Y) {
		for _, leds := range allPaths() {
			config.Layout, config.Start = leds.Course, leds.Start
			if tile != size {
				config.PanelLayout, config.PanelStart, config.Return = chain.Course, chain.Start, chain.back
			}
			layout := chain.layout(size, tile)
			layout.LEDs = leds
			candidates = addDistinct(candidates, newCandidate(config, size, layout.Index))
		}
	}
	return candidates
}

// moduleCandidates would need no rotation either, but an FC-16 board on its
// head is better described as that than as a strange module in a reversed chain.
func moduleCandidates(config panels.Config) (candidates []*candidate) {
	size := image.Pt(config.Width, config.Height)
	for i, module := range display.Orientations() {
		turns := []int{0, 180, 90, 270}
		if i > 0 {
			turns = turns[:1]
		}
		for _, turn := range turns {
			mounted := display.Orientation{Rotate: turn}
			width, height := mounted.Size(size.X, size.Y)
			for _, chain := range chains(width/moduleSide, height/moduleSide) {
				config.Rotate, config.ModuleRotate, config.ModuleMirror = turn, module.Rotate, module.Mirror
				config.Layout, config.Start, config.Return = chain.Course, chain.Start, chain.back
				layout := chain.layout(size, image.Pt(moduleSide, moduleSide))
				layout.Orientation = mounted
				candidates = addDistinct(candidates, newCandidate(config, size, func(x, y int) int {
					const leds = moduleSide * moduleSide
					led := layout.Index(x, y)
					column, row := module.Map(led%moduleSide, led%leds/moduleSide, moduleSide, moduleSide)
					return led - led%leds + row*moduleSide + column
				}))
			}
		}
	}
	return candidates
}

// hatCandidates are the mountings of a board of fixed size. A mirror or a
// diffuser seen from behind is all that mirrors one.
func hatCandidates(config panels.Config) (candidates []*candidate) {
	for _, mounted := range display.Orientations() {
		config.Rotate, config.Mirror = mounted.Rotate, mounted.Mirror
		size := sizeOf(config)
		width, _ := mounted.Size(size.X, size.Y)
		candidates = addDistinct(candidates, newCandidate(config, size, func(x, y int) int {
			x, y = mounted.Map(x, y, size.X, size.Y)
			return y*width + x
		}))
	}
	return candidates
}

// addDistinct keeps only the first candidate of each layout.
func addDistinct(candidates []*candidate, c *candidate) []*candidate {
	if slices.ContainsFunc(candidates, c.same) {
		return candidates
	}
	return append(candidates, c)
}

// sizeOf returns the size of the picture of a valid config.
func sizeOf(config panels.Config) image.Point {
	info, _ := panels.Describe(config)
	return image.Pt(info.Width, info.Height)
}
