package engine

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// tableHood is a neighbourhood of a @TABLE section.
type tableHood struct {
	name       string
	places     []int // in the order of a transition, after the cell itself
	neighbours int   // of the smallest tree that holds them
	symmetries []symmetry
}

// symmetry says in what other orders a transition's neighbours may stand.
type symmetry struct {
	name     string
	turns    int // evenly spaced, the given order included
	mirrored bool
}

var (
	asWritten = symmetry{"none", 1, false}
	anyOrder  = symmetry{"permute", 1, false}
)

// tableHoods is never written.
var tableHoods = []tableHood{
	{"vonNeumann", []int{north, east, south, west}, 4, []symmetry{
		asWritten, {"rotate4", 4, false}, {"rotate4reflect", 4, true}, {"reflect_horizontal", 1, true}, anyOrder,
	}},
	{"Moore", []int{north, northEast, east, southEast, south, southWest, west, northWest}, 8, []symmetry{
		asWritten, {"rotate4", 4, false}, {"rotate8", 8, false}, {"rotate4reflect", 4, true}, {"rotate8reflect", 8, true},
		{"reflect_horizontal", 1, true}, anyOrder,
	}},
	{"hexagonal", []int{north, east, southEast, south, west, northWest}, 8, []symmetry{
		asWritten, {"rotate2", 2, false}, {"rotate3", 3, false}, {"rotate6", 6, false}, {"rotate6reflect", 6, true}, anyOrder,
	}},
	{"oneDimensional", []int{west, east}, 4, []symmetry{asWritten, {"reflect", 2, false}, anyOrder}},
}

// chooseNamed returns the choice with a name, in any letter case.
func chooseNamed[T any](text, what string, choices []T, nameOf func(T) string) (*T, error) {
	var names []string
	for i, choice := range choices {
		if names = append(names, nameOf(choice)); strings.EqualFold(names[i], text) {
			return &choices[i], nil
		}
	}
	return nil, fmt.Errorf("%.30q is not %s: use one of %s", text, what, strings.Join(names, ", "))
}

// variable is a name for some states.
type variable struct {
	// states are in the order written, which decides between the transitions that one line stands for.
	states []State
	set    setID
}

// tableReader reads a @TABLE section.
type tableReader struct {
	states    int
	hood      *tableHood
	symmetry  *symmetry
	variables map[string]variable
	compiler  *tableCompiler // nil until the settings are complete
}

// listNote begins the @TABLE of a rule whose tree has proved too large, to spare the next reader the attempt.
const listNote = "# Too intricate for a tree: lifepanel matches it line by line.\n"

func (s section) isList() bool { return strings.HasPrefix(s.body, listNote) }

func parseTransitions(s section) (tableContent, error) {
	r := tableReader{variables: map[string]variable{}}
	if err := s.read(r.readLine); err != nil {
		return tableContent{}, err
	}
	if err := r.endSettings(); err != nil {
		return tableContent{}, fmt.Errorf("line %d: %w", s.line, err)
	}
	if s.isList() {
		return r.asList(s)
	}
	if _, err := r.compiler.build(r.hood.neighbours+1, r.compiler.transitions); err != nil {
		return r.asList(s)
	}
	return tableContent{states: r.states, neighbours: r.hood.neighbours, nodes: string(r.compiler.tree.nodes)}, nil
}

// asList returns the table that has been read from s, for running without a tree.
func (r *tableReader) asList(s section) (tableContent, error) {
	r.compiler.tree, r.compiler.built = nil, nil // free their memory first
	nexts, masks, err := r.compiler.list()
	if err != nil {
		return tableContent{}, fmt.Errorf("line %d: %w", s.line, err)
	}
	var source strings.Builder
	for _, line := range s.lines() {
		source.WriteString(line + "\n")
	}
	return tableContent{states: r.states, neighbours: r.hood.neighbours, nexts: nexts, masks: masks, source: source.String()}, nil
}

func (r *tableReader) readLine(line string) error {
	if key, value, ok := strings.Cut(line, ":"); ok {
		return r.readSetting(strings.TrimSpace(key), strings.TrimSpace(value))
	}
	if err := r.endSettings(); err != nil {
		return err
	}
	fields := strings.FieldsFunc(line, func(c rune) bool { return isTableSeparator(c) || c == '=' || c == '{' || c == '}' })
	switch {
	case len(fields) > 0 && strings.EqualFold(fields[0], "var"):
		return r.readVariable(fields[1:])
	case strings.Contains(line, "{"):
		return errors.New(`a set in braces needs a name: declare it first, as in "var a={1,2}"`)
	case len(fields) > 0 && r.states <= 10 && len(fields[0]) > len(r.hood.places)+1 && !strings.Contains(line, ","):
		fields = strings.Split(fields[0], "") // single digits need no commas
	}
	return r.readTransition(fields)
}

func (r *tableReader) readSetting(key, value string) (err error) {
	oldStates, oldHood, oldSymmetry := r.states, r.hood, r.symmetry
	switch strings.ToLower(key) {
	case "n_states":
		r.states, err = parseWithin(value, "a number of states", 2, maxStates)
	case "neighborhood", "neighbourhood":
		if r.hood, err = chooseNamed(value, "a neighbourhood", tableHoods, func(h tableHood) string { return h.name }); r.hood != oldHood {
			r.symmetry = nil
		}
	case "symmetries":
		if r.hood == nil {
			return errors.New("symmetries comes before neighborhood: exchange the two lines")
		}
		r.symmetry, err = chooseNamed(value, "a symmetry of this neighbourhood", r.hood.symmetries, func(s symmetry) string { return s.name })
	default:
		return fmt.Errorf("%.30q is not a setting of a table: use n_states, neighborhood and symmetries", key)
	}
	if err == nil && r.compiler != nil && (r.states != oldStates || r.hood != oldHood || r.symmetry != oldSymmetry) {
		return fmt.Errorf("%s changes in the middle of the table: give it once, at the top", key)
	}
	return err
}

func (r *tableReader) endSettings() error {
	if r.states == 0 || r.symmetry == nil {
		return errors.New("a table must begin with n_states, neighborhood and symmetries, as in n_states:4")
	}
	if r.compiler == nil {
		r.compiler = newTableCompiler(r.states, r.hood, *r.symmetry)
	}
	return nil
}

// lookUp reads a variable's name or a state. Like Golly, it ignores what follows
// a number: published tables have slips such as {7,8].
func (r *tableReader) lookUp(field string) (variable, error) {
	if v, ok := r.variables[field]; ok {
		return v, nil
	}
	if tail := strings.TrimLeft(field, digits); tail != field && !hasStray(tail) {
		field = strings.TrimSuffix(field, tail)
	}
	n, err := parseWithin(field, "a state or a declared variable", 0, r.states-1)
	return variable{[]State{State(n)}, setID(n)}, err
}

func (r *tableReader) readVariable(fields []string) error {
	if len(fields) < 2 || hasStray(fields[0]) {
		return errors.New(`a variable needs a name and states, as in "var a={1,2}"`)
	}
	var states []State
	var set stateSet
	for _, field := range fields[1:] {
		part, err := r.lookUp(field)
		if err != nil {
			return err
		}
		for _, s := range part.states {
			if !set.has(s) {
				set.add(s)
				states = append(states, s)
			}
		}
		if err := r.compiler.spend(keepCost + len(part.states)); err != nil {
			return err
		}
	}
	r.variables[fields[0]] = variable{states, r.compiler.setID(set)}
	return nil
}

// readTransition reads a cell, its neighbours and its next state. A variable that
// appears twice is bound: it has the same state in both places.
func (r *tableReader) readTransition(fields []string) error {
	count := len(r.hood.places) + 2
	if len(fields) < count {
		return fmt.Errorf("the transition has %d entries: it needs %d, for the cell, its neighbours and its next state", len(fields), count)
	}
	fields = fields[:count] // Golly takes the rest for a remark
	sets, bound := make([]setID, count), map[string][]State{}
	for i, field := range fields {
		v, err := r.lookUp(field)
		if err != nil {
			return err
		}
		if sets[i] = v.set; len(v.states) > 1 && slices.Contains(fields[:i], field) {
			bound[field] = v.states
		} else if len(v.states) > 1 && i == count-1 {
			return fmt.Errorf("the next state %.20q could be any of %d: use a state, or a variable that appears earlier in the line", field, len(v.states))
		}
	}
	// As in Golly, the variable whose name sorts first changes fastest.
	var bind func(names []string) error
	bind = func(names []string) error {
		if len(names) == 0 {
			return r.compiler.add(sets[0], sets[1:count-1], State(sets[count-1]))
		}
		name := names[len(names)-1]
		for _, s := range bound[name] {
			for i, field := range fields {
				if field == name {
					sets[i] = setID(s)
				}
			}
			if err := bind(names[:len(names)-1]); err != nil {
				return err
			}
		}
		return nil
	}
	return bind(slices.Sorted(maps.Keys(bound)))
}
