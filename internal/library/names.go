package library

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"lifepanel/engine"
	"lifepanel/internal/files/rulefile"
	"lifepanel/internal/text"
	"lifepanel/patterns"
)

// soup is the value of the pattern setting that asks for no pattern.
const soup = "random"

// build makes a library of the built-in patterns and these files, which are in their final order.
func build(files []*file, problems []error) *Library {
	l := &Library{exact: make(map[string]*Entry, len(files)), loose: make(map[string]*Entry, len(files))}
	own := make([]*Entry, 0, len(files))
	for _, f := range withCreatures(files) {
		if _, isTable := rulefile.Cut(f.path); f.err != nil && isTable {
			continue // NAME.table or NAME.tree serves the patterns beside it.
		}
		if f.err != nil {
			problems, l.skipped = append(problems, f.err), append(l.skipped, f)
		} else {
			own = append(own, &Entry{Title: f.title, Needs: f.needs, Rule: f.rule, file: f})
		}
	}
	l.name(own)
	for _, p := range patterns.Library() {
		if l.exact[p.Name] == nil {
			e := &Entry{Name: p.Name, Title: p.Title, Family: p.Family, Needs: p.Needs(), Rule: p.Rule, ready: p}
			l.exact[e.Name] = e
			l.add(e, p.Family.String())
		}
	}
	for _, e := range own {
		l.add(e, cmp.Or(e.file.folder.title, patterns.Unsorted.String()))
	}
	start := 0
	for i, e := range l.entries {
		if e.Group != l.entries[start].Group {
			start = i
		}
		e.Group.Entries = l.entries[start : i+1 : i+1]
	}
	l.problems, l.reported = problems, problems
	if extra := len(problems) - maxProblems; extra > 1 {
		l.reported = append(slices.Clone(problems[:maxProblems]),
			fmt.Errorf("%d more pattern files are skipped: 'lifepanel patterns' says why", extra))
	}
	l.reported = slices.Concat(l.reported, warningsOf(own))
	return l
}

// warningsOf returns a line for each of the first few files that have notes, and one for the rest.
func warningsOf(own []*Entry) (warnings []error) {
	extra := 0
	for _, e := range own {
		switch notes := e.Notes(); {
		case notes == nil:
		case len(warnings) < maxProblems:
			warnings = append(warnings, fmt.Errorf("%s: %s", text.Name(e.file.path), strings.Join(notes, "; ")))
		default:
			extra++
		}
	}
	if extra > 0 {
		warnings = append(warnings, fmt.Errorf("%d more pattern files have warnings: 'lifepanel patterns' lists them", extra))
	}
	return warnings
}

// add appends an entry, and starts a group with it unless it belongs with the one before.
func (l *Library) add(e *Entry, group string) {
	if e.Index = len(l.entries); e.Index == 0 || !sameGroup(e, l.entries[e.Index-1]) {
		l.groups = append(l.groups, &Group{Name: group})
	}
	e.Group = l.groups[len(l.groups)-1]
	l.entries = append(l.entries, e)
}

func sameGroup(a, b *Entry) bool {
	return a.Family == b.Family && (a.file == nil || a.file.folder.path == b.file.folder.path)
}

// name gives each of the owner's patterns a name that finds it and no other.
// Numbered names are made last, so that they never take that of a real file.
func (l *Library) name(own []*Entry) {
	claim := func(e *Entry, name string) bool {
		prefix := e.file.folder.prefix
		if l.exact[prefix+name] != nil || prefix+name == soup {
			return false
		}
		e.Name = prefix + name
		l.exact[e.Name] = e
		if prefix != "" && l.exact[name] == nil && !isReserved(name) {
			e.Name, l.exact[name] = name, e
		}
		return true
	}
	top := len(own)
	if i := slices.IndexFunc(own, func(e *Entry) bool { return e.file.folder.prefix != "" }); i >= 0 {
		top = i
	}
	for _, entries := range [][]*Entry{own[:top], own[top:]} {
		for _, e := range entries {
			claim(e, e.file.name)
		}
		lastNumber := map[string]int{}
		for _, e := range entries {
			for key := e.file.folder.prefix + e.file.name; e.Name == ""; {
				lastNumber[key] = max(lastNumber[key], 1) + 1
				claim(e, fmt.Sprintf("%s-%d", e.file.name, lastNumber[key]))
			}
			if folded := fold(e.Name); l.loose[folded] == nil {
				l.loose[folded] = e
			}
		}
	}
}

var ruleNames = sync.OnceValue(func() map[string]bool {
	names := map[string]bool{}
	for _, preset := range engine.Presets() {
		names[fold(preset.Name)], names[fold(preset.Title)] = true, true
	}
	return names
})

// isReserved reports whether a name means something already. Unpacking a
// collection into a subfolder must not change what the owner's config says.
func isReserved(name string) bool {
	_, isBuiltin := patterns.Lookup(name)
	folded := fold(name)
	return isBuiltin || folded == soup || ruleNames()[folded]
}

// compareNames puts drawing-2 before drawing-10.
func compareNames(a, b string) int {
	stemA, stemB := strings.TrimRight(a, digits), strings.TrimRight(b, digits)
	numberA, numberB := strings.TrimLeft(a[len(stemA):], "0"), strings.TrimLeft(b[len(stemB):], "0")
	return cmp.Or(strings.Compare(stemA, stemB), len(numberA)-len(numberB), strings.Compare(numberA, numberB))
}

const digits = "0123456789"
