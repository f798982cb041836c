package settings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"lifepanel/display"
	"lifepanel/internal/hardware/panelconfig"
)

// notePanel records the keys that this type of panel does not read, and a current limit that is not the usual default.
func (f *File) notePanel() {
	s := &f.settings
	for _, row := range specs {
		name, isDisplay := strings.CutPrefix(string(row.key), displayTable+".")
		ofAll := slices.Contains([]Key{DisplayType, DisplayWidth, DisplayHeight, Brightness}, row.key)
		if isDisplay && f.has(row.key) && !ofAll && !slices.Contains(s.Panel.Keys, name) {
			f.notes = append(f.notes, f.at(row.key, fmt.Sprintf("has no effect on a display of type %q", cmp.Or(s.Display.Type, panelconfig.Terminal))))
		}
	}
	if !f.has(DisplayCurrentLimit) && s.Panel.LeastCurrent > display.DefaultCurrentLimit {
		f.notes = append(f.notes, f.at(DisplayType, fmt.Sprintf("these LEDs cannot be lit with the usual %d mA, so they may draw %d, the least that can, and are very dim; "+
			"set current_limit to what their supply delivers, in mA", display.DefaultCurrentLimit, s.Panel.LeastCurrent)))
	}
}
