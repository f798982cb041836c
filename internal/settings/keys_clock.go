package settings

import "time"

// The keys of [clock].
const (
	ClockHours Key = "clock.hours"
	ClockFace  Key = "clock.face"
	ClockEvery Key = "clock.every"
)

// ClockSettings is the table [clock].
type ClockSettings struct {
	Hours int
	Solid bool // the face of single cells, even where gliders would fit
	// Every is the time from one glance at the clock to the next that comes unasked, or 0 for none.
	Every time.Duration
}

func init() {
	addKeys(`The time on the panel`,
		spec{key: ClockHours, initial: "24", aliases: []string{"format"},
			help: "12 or 24.",
			set:  to(oneOf(12, 24), func(s *Settings, v int) { s.Clock.Hours = v })},
		spec{key: ClockFace, initial: "gliders", aliases: []string{"style"},
			help: `"gliders" rebuild digits of blocks, from 64x32 up; "solid" is the face of the small panels, at any size.`,
			set:  to(oneOf("gliders", "solid"), func(s *Settings, v string) { s.Clock.Solid = v == "solid" })},
		spec{key: ClockEvery, example: "15m", aliases: []string{"interval"},
			help: "Show the time for a moment between two scenes, about this often. Unset or 0, never.",
			set:  to(duration(0, day, ""), func(s *Settings, v time.Duration) { s.Clock.Every = v })})
}
