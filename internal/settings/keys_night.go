package settings

import (
	"strconv"
	"time"

	"lifepanel/internal/render/palette"
)

// The keys of [night].
const (
	NightFrom       Key = "night.from"
	NightUntil      Key = "night.until"
	NightBrightness Key = "night.brightness"
	NightPalette    Key = "night.palette"
	NightWake       Key = "night.wake"
	NightEnabled    Key = "night.enabled"
)

func init() {
	addKeys("Night hours, by local time; there are none until from or until is set",
		spec{key: NightFrom, initial: "22:00", aliases: []string{"start", "begin"},
			help: `When it begins: "22:00", "sunset" or "sunset+30m", say.`,
			set:  to(parsed(parseMoment), func(s *Settings, v Moment) { s.Night.From = v })},
		spec{key: NightUntil, initial: "07:00", aliases: []string{"to", "end", "till", "stop"},
			help: `When it ends: "07:00", "sunrise" or "sunrise-1h", say. "00:00" to "24:00" is all day.`,
			set:  to(parsed(parseMoment), func(s *Settings, v Moment) { s.Night.Until = v })},
		spec{key: NightBrightness, initial: "0", aliases: []string{"dim"},
			help: "Percent; 0 turns the panel off.",
			set:  to(percent(), func(s *Settings, v int) { s.Night.Brightness = v })},
		spec{key: NightPalette, example: "night",
			help: "Another palette for the night.",
			set:  toPalette(func(s *Settings, v palette.Palette) { s.Night.Palette = &v })},
		spec{key: NightWake, initial: "1m",
			help: "How long a touch wakes the panel.",
			set:  to(duration(time.Second, day, ""), func(s *Settings, v time.Duration) { s.Night.Wake = v })},
		spec{key: NightEnabled, example: "true",
			help:     "Setting the hours makes it true; false suspends the night and keeps them.",
			set:      to(boolean(), func(s *Settings, v bool) { s.Night.Enabled = v }),
			resolved: func(s *Settings) string { return strconv.FormatBool(s.Night.Enabled) }},
	)
}

// Covers reports whether it is night.
func (n *NightSettings) Covers(now *Now) bool { return n.Enabled && n.covers(everyDay, now) }

func (r *resolution) checkNight() {
	night := &r.settings.Night
	if !r.has(NightEnabled) {
		night.Enabled = r.has(NightFrom) || r.has(NightUntil)
	}
	if night.same() && !r.broken[nightTable] {
		r.conflict(`the night begins and ends at the same time; for all day, use from = "00:00" and until = "24:00"`,
			NightUntil, NightFrom)
	}
}
