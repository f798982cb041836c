package state

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"lifepanel/internal/settings"
)

// released is what earlier releases stored and this one does not.
type released struct {
	Settings struct {
		Changes []struct {
			settings.Change
			// Before is the list that life.tour had when the menu switched it off.
			Before string `json:"before"`
		} `json:"changes"`
	} `json:"settings"`
	TourPlace int `json:"tour_stop"`
	Run       struct {
		Basis struct {
			Tour bool `json:"tour"`
		} `json:"basis"`
	} `json:"run"`
	// Boards that had lost their place, and that only Undo could bring back.
	Kept        *Run `json:"kept"`
	KeptEarlier *Run `json:"kept_earlier"`
}

// UnmarshalJSON reads the state of this release or of any earlier one.
func (m *Memory) UnmarshalJSON(data []byte) error {
	var now file
	var old released
	if err := cmp.Or(json.Unmarshal(data, &now), json.Unmarshal(data, &old)); err != nil {
		return err
	}
	*m = now.memory()
	for _, kept := range []*Run{old.KeptEarlier, old.Kept} {
		if kept != nil {
			m.Unfiled = append(m.Unfiled, slices.DeleteFunc([]Board{kept.Start, kept.Board}, func(b Board) bool { return b == Board{} })...)
		}
	}
	if old.TourPlace > 0 {
		m.Places = map[string]int{settings.TourPlaylist: old.TourPlace}
	}
	tourOnDevice := false
	for _, c := range old.Settings.Changes {
		tourOnDevice = tourOnDevice || c.Key == settings.Tour
		if c.Value == "false" && strings.HasPrefix(c.Before, "[") && c.Before != c.Overrode {
			m.Settings.Changes = append(m.Settings.Changes, settings.Change{Key: settings.ItemsKey("my-tour"), Value: c.Before})
		}
	}
	if r := m.Run; r != nil {
		if old.Run.Basis.Tour && (r.Basis.Playlist == "" || tourOnDevice) {
			r.Basis.Playlist, m.TakenOver = settings.TourPlaylist, true
		}
		r.takeOldOrigin(old.TourPlace)
	}
	return nil
}

// takeOldOrigin sorts out the origins that stood for more than one kind of run.
func (r *Run) takeOldOrigin(tourPlace int) {
	if r.Origin == "tour" && r.Item.Playlist == "" {
		r.Item = Item{Playlist: settings.TourPlaylist, After: tourPlace}
	}
	switch listed := r.Origin == "tour" || r.Origin == "playlist"; {
	case listed && r.Name == settings.RandomPattern:
		r.Origin, r.Item.Caption = FromSoup, "Soup"
	case listed:
		r.Origin = FromLibrary
	case r.Origin == "drawn" && r.Name == "drawing":
		r.Origin, r.Unfiled = FromHand, true
	case r.Origin == "drawn":
		r.Origin = FromScript
	}
}
