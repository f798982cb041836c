package engine

import (
	"encoding/binary"
	"slices"
)

// stateSet has a bit for each state.
type stateSet [maxStates / 32]uint32

func (s *stateSet) has(state State) bool { return s[state/32]>>(state%32)&1 != 0 }
func (s *stateSet) add(state State)      { s[state/32] |= 1 << (state % 32) }

// setID numbers a set of states. The set of one state has that state's number.
type setID int32

// condition is what a transition still asks of a cell's surroundings, part of the way down the tree.
type condition struct {
	// sets has the states allowed at each level that is left, lowest first, and then zeros.
	// In a table that permutes, those of the neighbours are sorted, and any may come next.
	sets  [9]setID
	next  State
	level uint8
}

// choice is one way to get past a level: with a state of the set, on to another condition.
type choice struct {
	set  setID
	rest int32
}

// tableCompiler turns a list of transitions, of which the first that matches counts, into a tree.
//
// A node stands for the list of conditions that can still be met after the
// states on the way to it. Equal lists are worked out once, and transitions that
// end alike share their conditions, which keeps the lists few.
type tableCompiler struct {
	states   int
	hood     *tableHood
	symmetry symmetry
	inputs   [9]int // for each level, lowest first, which neighbour of a transition it asks about, or -1
	all      setID

	sets   []stateSet
	setIDs map[stateSet]setID

	conditionIDs map[condition]int32
	conditions   []compiledCondition
	transitions  []int32 // the conditions at the root, in order
	lists        int32   // counts the lists made, to mark the conditions in each

	built map[string]uint16 // nodes, by their level and list
	tree  *treeBuilder
	spent int
}

type compiledCondition struct {
	choices []choice
	certain bool  // it is met whatever the states are
	next    State // of the cell, if it is met
	listed  int32 // the last list that it was put in
}

// Work is counted in units of about one look at a condition, or one byte kept.
const (
	maxTableWork = 100_000_000
	keepCost     = 200 // for an entry in a map
)

func newTableCompiler(states int, hood *tableHood, s symmetry) *tableCompiler {
	c := &tableCompiler{
		states: states, hood: hood, symmetry: s, setIDs: map[stateSet]setID{},
		conditionIDs: map[condition]int32{}, built: map[string]uint16{}, tree: newTreeBuilder(states),
	}
	var all stateSet
	for state := range states {
		var one stateSet
		one.add(State(state))
		c.setID(one)
		all.add(State(state))
	}
	c.all = c.setID(all)
	for i, place := range treeOrder(hood.neighbours) {
		c.inputs[hood.neighbours-i] = slices.Index(hood.places, place)
	}
	return c
}

func (c *tableCompiler) spend(work int) error {
	if c.spent += work; c.spent > maxTableWork {
		return errTableTooLarge
	}
	return nil
}

func (c *tableCompiler) setID(set stateSet) setID {
	id, ok := c.setIDs[set]
	if !ok {
		id = setID(len(c.sets))
		c.sets, c.setIDs[set] = append(c.sets, set), id
	}
	return id
}

// add appends a transition in each of the orders that the symmetry allows.
func (c *tableCompiler) add(self setID, around []setID, next State) error {
	count := len(around)
	for _, direction := range []int{1, -1} {
		for turn := 0; turn < count && (direction == 1 || c.symmetry.mirrored); turn += count / c.symmetry.turns {
			whole := condition{sets: [9]setID{self}, next: next, level: uint8(c.hood.neighbours + 1)}
			for i := 1; i < int(whole.level); i++ {
				if whole.sets[i] = c.all; c.inputs[i] >= 0 {
					whole.sets[i] = around[(count+direction*(c.inputs[i]+turn)+count)%count]
				}
			}
			c.transitions = append(c.transitions, c.conditionID(whole))
		}
	}
	return c.spend(0)
}

// movable returns the places in a condition's sets whose order is free.
func (c *tableCompiler) movable(level int, places []int) []int {
	for i := 1; i < level && c.symmetry == anyOrder; i++ {
		if c.inputs[i] >= 0 {
			places = append(places, i)
		}
	}
	return places
}

func (c *tableCompiler) conditionID(key condition) int32 {
	free := c.movable(int(key.level), make([]int, 0, 8))
	for i := range free {
		for j := i; j > 0 && key.sets[free[j]] < key.sets[free[j-1]]; j-- {
			key.sets[free[j]], key.sets[free[j-1]] = key.sets[free[j-1]], key.sets[free[j]]
		}
	}
	c.spent += keepCost / 10
	if id, ok := c.conditionIDs[key]; ok {
		return id
	}
	compiled := compiledCondition{certain: key.level == 0, next: key.next}
	if top := int(key.level) - 1; top >= 0 {
		if !slices.Contains(free, top) {
			free = append(free[:0], top)
		}
		for i, place := range free {
			if i > 0 && key.sets[place] == key.sets[free[i-1]] {
				continue
			}
			rest := key
			rest.sets[place] = key.sets[top]
			rest.sets[top], rest.level = 0, uint8(top)
			way := choice{key.sets[place], c.conditionID(rest)}
			compiled.choices = append(compiled.choices, way)
			compiled.certain = way.set == c.all && c.conditions[way.rest].certain
		}
	}
	c.spent += keepCost
	id := int32(len(c.conditions))
	c.conditions, c.conditionIDs[key] = append(c.conditions, compiled), id
	return id
}

// narrow appends to list the conditions that are left when a level has the given state.
func (c *tableCompiler) narrow(list, from []int32, state State) []int32 {
	c.lists++
	for _, id := range from {
		choices := c.conditions[id].choices
		c.spent += len(choices)
		for _, way := range choices {
			if rest := &c.conditions[way.rest]; c.sets[way.set].has(state) && rest.listed != c.lists {
				if rest.listed, list = c.lists, append(list, way.rest); rest.certain {
					return c.sortTies(list)
				}
			}
		}
	}
	return c.sortTies(list)
}

// sortTies sorts each run of conditions with the same next state. Their order
// makes no difference to the rule, and so should make none to the list.
func (c *tableCompiler) sortTies(list []int32) []int32 {
	for start, end := 0, 0; start < len(list); start = end {
		for end < len(list) && c.conditions[list[end]].next == c.conditions[list[start]].next {
			end++
		}
		slices.Sort(list[start:end])
	}
	return list
}

// build returns the node for a list of conditions of one level.
func (c *tableCompiler) build(level int, list []int32) (uint16, error) {
	key := append(make([]byte, 0, 1+4*len(list)), byte(level))
	for _, id := range list {
		key = binary.AppendUvarint(key, uint64(id))
	}
	c.spent += len(key) + 4
	if node, ok := c.built[string(key)]; ok {
		return node, nil
	}
	branches := make([]uint16, c.states)
	var left []int32
	for state := range branches {
		left = c.narrow(left[:0], list, State(state))
		err := c.spend(1)
		switch {
		case err != nil:
		case level > 1:
			branches[state], err = c.build(level-1, left)
		case len(left) > 0:
			branches[state] = uint16(c.conditions[left[0]].next)
		default:
			branches[state] = uint16(state) // a cell that no transition matches stays as it is
		}
		if err != nil {
			return 0, err
		}
	}
	node, err := c.tree.add(level, branches)
	c.built[string(key)], c.spent = node, c.spent+keepCost
	return node, err
}
