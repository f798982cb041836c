package app

import (
	"slices"

	"lifepanel/internal/app/scene"
	"lifepanel/patterns"
)

// Unfiled returns the drawings that are in a memory and not yet in the Recent folder, with any that is on show.
func Unfiled(m Memory) (drawings []*patterns.Pattern) {
	boards := slices.Clone(m.Unfiled)
	if m.Run != nil && m.Run.Unfiled {
		boards = append(boards, m.Run.Start)
	}
	for _, stored := range boards {
		if drawing := scene.DrawingOf(stored); drawing != nil {
			drawings = append(drawings, drawing)
		}
	}
	return drawings
}
