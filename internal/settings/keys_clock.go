package settings

// The keys of [clock].
const (
	ClockHours Key = "clock.hours"
	ClockFace  Key = "clock.face"
)

// ClockSettings is the table [clock].
type ClockSettings struct {
	Hours int
	Solid bool // the face of single cells, even where gliders would fit
}

func init() {
	addKeys(`The clock, which plays as the playlist "clock"`,
		spec{key: ClockHours, initial: "24", aliases: []string{"format"},
			help: "12 or 24.",
			set:  to(oneOf(12, 24), func(s *Settings, v int) { s.Clock.Hours = v })},
		spec{key: ClockFace, initial: "gliders", aliases: []string{"style"},
			help: `"gliders" rebuild digits of blocks, from 64x32 up; "solid" is the face of the small panels, at any size.`,
			set:  to(oneOf("gliders", "solid"), func(s *Settings, v string) { s.Clock.Solid = v == "solid" })})
}
