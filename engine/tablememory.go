package engine

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"
)

// tableMemory has the last few tables that were read, because one table often comes several
// times running: a pattern that carries it is first measured and then opened.
type tableMemory struct {
	mu     sync.Mutex
	recent []rememberedTable // newest last
}

type rememberedTable struct {
	sum  [sha256.Size]byte
	rule Rule
}

// mostRemembered is small, since a table can hold 8 MB.
const mostRemembered = 2

var lastTables tableMemory

// recall returns the rule that these sections gave before, or else what compile gives.
func (m *tableMemory) recall(name string, definition, colors section, compile func() (Rule, error)) (Rule, error) {
	hash := sha256.New()
	fmt.Fprintln(hash, name, definition.isList())
	for _, s := range []section{definition, colors} {
		fmt.Fprintln(hash, "#", s.keyword)
		for _, line := range s.lines() {
			fmt.Fprintln(hash, line)
		}
	}
	sum := [sha256.Size]byte(hash.Sum(nil))
	m.mu.Lock()
	recent := m.recent
	m.mu.Unlock()
	if at := slices.IndexFunc(recent, func(t rememberedTable) bool { return t.sum == sum }); at >= 0 {
		return recent[at].rule, nil
	}
	rule, err := compile()
	if err == nil {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.recent = slices.Concat(m.recent[max(len(m.recent)+1-mostRemembered, 0):], []rememberedTable{{sum, rule}})
	}
	return rule, err
}
