package settings

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/testenv/reference"
)

// Whatever happens to the config and the rule files, every favourite that was marked is there again once they are back.
func TestNoFavouriteIsEverLost(t *testing.T) {
	const palette = "palettes.dusk = ['red', 'blue']\n"
	configs := []string{"#", palette, palette + "playlists.favourites = ['acorn']", "playlists.favourites = [{ rule = 'One' }]", "a typo"}
	all := tablesNamed{"One", "Two"}
	for seed := range uint64(reference.Scale(2, 6, 200)) {
		random := rand.New(rand.NewPCG(seed, 0))
		config, present := palette, all
		l, marked := startWith(config, Saved{}, all...), map[string]bool{}
		for step := range 40 {
			set := l.Settings()
			switch random.IntN(7) {
			case 0, 1:
				item := Item{Pattern: fmt.Sprint("drawing-", step), Look: Look{Palette: set.PaletteNamed("dusk")}}
				if len(present) > 0 {
					item.Rule = present[random.IntN(len(present))]
				}
				l.Choose(ChooseItems(FavouritesPlaylist, append(slices.Clone(set.Playlist(FavouritesPlaylist).Items), item)))
				marked[item.Pattern] = true
			case 2:
				if old := fmt.Sprint("drawing-", random.IntN(step+1)); marked[old] {
					l.RenamePattern(old, old+"-renamed")
					delete(marked, old)
					marked[old+"-renamed"] = true
				}
			case 3:
				present = slices.DeleteFunc(slices.Clone(all), func(string) bool { return random.IntN(2) == 0 })
				l.SetTables(present)
			case 4:
				config = configs[random.IntN(len(configs))]
				if file, err := (Reader{Panels: panels.Catalog, Tables: present}).Parse("config.toml", []byte(config)); err == nil {
					l.SetFile(file)
				}
			case 5:
				l.Reset()
			default:
				l = startWith(config, l.Saved(), present...)
			}
		}
		set := startWith(palette, l.Saved(), all...).Settings()
		for name := range marked {
			if !slices.ContainsFunc(set.Playlist(FavouritesPlaylist).Items, func(item Item) bool { return item.Pattern == name }) {
				t.Errorf("seed %d: %s is gone from %v", seed, name, l.Saved().Changes)
			}
		}
	}
}
