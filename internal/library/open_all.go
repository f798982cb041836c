package library

import "lifepanel/patterns"

// All opens every pattern that can be read.
func (l *Library) All() (all []*patterns.Pattern) {
	for _, e := range l.entries {
		if p, err := e.Open(); err == nil {
			all = append(all, p)
		}
	}
	return all
}

// Find opens the pattern that Lookup finds, or returns the error from Unknown.
func (l *Library) Find(name string) (*patterns.Pattern, error) {
	if e := l.Lookup(name); e != nil {
		return e.Open()
	}
	return nil, l.Unknown(name)
}
