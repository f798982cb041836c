// Package library joins the built-in patterns and the files in the owner's folder into one list.
package library

import (
	"fmt"
	"slices"

	"lifepanel/internal/text"
	"lifepanel/patterns"
)

// Library is the patterns that there were at one moment. It never changes, and
// its patterns must not be changed.
type Library struct {
	own      []*patterns.Pattern
	problems []error
}

// Builtin returns a library with the built-in patterns alone.
func Builtin() *Library { return new(Library) }

// Scan returns a library with the built-in patterns and the files in dir, which need not exist.
func Scan(dir string) *Library {
	s, _ := (&Folder{Dir: dir}).Scan()
	return s
}

// All returns the built-in patterns followed by the owner's files, each under a name of
// its own: a file named like a built-in pattern replaces it.
func (s *Library) All() []*patterns.Pattern {
	taken := make(map[string]bool, len(s.own))
	for _, p := range s.own {
		taken[p.Name] = true
	}
	builtin := slices.DeleteFunc(patterns.Library(), func(p *patterns.Pattern) bool { return taken[p.Name] })
	return append(builtin, s.own...)
}

// Problems returns an error for each file that was left out.
func (s *Library) Problems() []error { return slices.Clone(s.problems) }

// Find returns the pattern with this name, in any case and with spaces or dashes.
// The owner's may also be named by their file. The error suggests a close name.
func (s *Library) Find(name string) (*patterns.Pattern, error) {
	if p := s.findOwn(func(own string) bool { return own == name }); p != nil {
		return p, nil
	}
	if p, ok := patterns.Lookup(name); ok {
		if own := s.findOwn(func(own string) bool { return own == p.Name }); own != nil {
			return own, nil
		}
		return p, nil
	}
	for _, spelling := range []string{name, patterns.NameOf(name)} {
		folded := text.Fold(spelling)
		if p := s.findOwn(func(own string) bool { return text.Fold(own) == folded }); p != nil {
			return p, nil
		}
	}
	var names []string
	for _, p := range s.All() {
		names = append(names, p.Name)
	}
	hint := "'lifepanel patterns' lists them all"
	if meant, ok := text.Suggest(name, names); ok {
		hint = fmt.Sprintf("did you mean %q? %s", meant, hint)
	}
	return nil, fmt.Errorf("unknown pattern %q: %s", text.Line(name, 80), hint)
}

func (s *Library) findOwn(matches func(name string) bool) *patterns.Pattern {
	for _, p := range s.own {
		if matches(p.Name) {
			return p
		}
	}
	return nil
}
