package settings

// VarietyExclude lists what variety leaves out.
const VarietyExclude Key = "variety.exclude"

// VarietySettings is the table [variety].
type VarietySettings struct {
	// Exclude names rules, patterns, groups and folders. Files come and go, so they are not checked here.
	Exclude []string
}

func init() {
	addKeys(`The playlist "variety"`,
		spec{key: VarietyExclude, example: `["gnarl", "acorn"]`, aliases: []string{"never", "skip"},
			help: `Rules, patterns, groups and folders that it leaves out. "Never again" in the menu adds to them.`,
			set:  to(list(freeName()), func(s *Settings, v []string) { s.Variety.Exclude = v })})
}

// ChooseExcluded returns the choice of what variety leaves out, which is at most [MostItems] names.
func ChooseExcluded(names []string) Choice {
	return Choice{Key: VarietyExclude, text: list(freeName()).format(names)}
}
