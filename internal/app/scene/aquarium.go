package scene

import (
	"context"

	"lifepanel/internal/app/play"
	"lifepanel/internal/settings"
)

// prepareAquarium lays the first egg of a cast. The creatures are sized for the panel, so the owner's world and zoom do not apply.
func (m *Maker) prepareAquarium(ctx context.Context, r *play.Request) error {
	board, zoom, err := r.Cast.Open(ctx, m.Settings.PanelSize())
	if err != nil {
		return err
	}
	r.Look.Zoom = &settings.ZoomLevel{Level: zoom}
	r.Dull = int64(r.Length.Seconds() * m.Settings.Life.Speed)
	r.Ready = &play.Opening{Name: settings.AquariumPlaylist, Title: r.Cast.Species, Start: board}
	return nil
}
