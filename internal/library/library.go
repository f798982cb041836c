// Package library joins the built-in patterns and the files in the owner's folder
// into one list. It keeps what a menu needs of each file, and reads the cells on demand.
package library

import (
	"cmp"
	"fmt"
	"image"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"lifepanel/engine"
	"lifepanel/internal/text"
	"lifepanel/patterns"
)

// maxProblems bounds what a folder of bad files adds to the log and the status.
const maxProblems = 20

// A Library is the patterns that there were at one moment. Nothing in it ever
// changes, and the slices that it returns are shared.
type Library struct {
	entries []*Entry
	groups  []*Group
	// exact has each name, and "folder/name" for each file in a subfolder.
	exact map[string]*Entry
	// loose has the owner's patterns by their folded names.
	loose              map[string]*Entry
	problems, reported []error
	skipped            []*file
	partial            bool
}

// A Group is a built-in family, the top of the owner's folder, one subfolder, or a file that lists Lenia's creatures.
type Group struct {
	Name    string
	Entries []*Entry // never empty, and in one run in [Library.Entries]
}

// An Entry is one pattern of a Library.
type Entry struct {
	Name, Title string
	Group       *Group
	Family      patterns.Family
	Needs       image.Point // the smallest board that it fits
	Rule        engine.Rule // nil if it names none
	Index       int         // its place in [Library.Entries]

	ready *patterns.Pattern
	file  *file // nil for a built-in pattern
}

// Fits reports whether the pattern fits a board of this size.
func (e *Entry) Fits(room image.Point) bool { return e.Needs.X <= room.X && e.Needs.Y <= room.Y }

// Notes returns what the reader had to drop from the pattern's file, or guess.
func (e *Entry) Notes() []string {
	if e.file == nil {
		return nil
	}
	return e.file.notes
}

// Ready returns the pattern if it is in memory, and otherwise nil. It must not be changed.
func (e *Entry) Ready() *patterns.Pattern { return e.ready }

// Open is OpenFor where no board is known.
func (e *Entry) Open() (*patterns.Pattern, error) { return e.OpenFor(image.Point{}) }

// OpenFor returns the pattern, and reads its file unless it is Ready. It must
// not be changed. A picture is scaled to fit the board.
func (e *Entry) OpenFor(board image.Point) (*patterns.Pattern, error) {
	if e.ready != nil {
		return e.ready, nil
	}
	p, err := e.file.read(board)
	if err == nil {
		p.Name, p.Title = e.Name, e.Title
	}
	return p, err
}

var builtin = sync.OnceValue(func() *Library { return build(nil, nil) })

// Builtin returns a library with the built-in patterns alone.
func Builtin() *Library { return builtin() }

// Entries returns the built-in patterns, then the files at the top of the owner's
// folder, then those of each subfolder. A file at the top that is named like a
// built-in pattern replaces it.
func (l *Library) Entries() []*Entry { return l.entries }

// Groups returns the groups in the order of their entries.
func (l *Library) Groups() []*Group { return l.groups }

// Complete is false for a library from [Start], which lacks most files.
func (l *Library) Complete() bool { return !l.partial }

// Problems returns an error for each of the first few files that were left out, and one
// for the rest. The files that have [Entry.Notes] follow in the same way.
func (l *Library) Problems() []error { return l.reported }

// AllProblems returns an error for each file that was left out.
func (l *Library) AllProblems() []error { return l.problems }

// Exact returns the entry with this name, or nil. Only letter case, spaces for
// dashes and the way that accents are encoded may differ.
func (l *Library) Exact(name string) *Entry {
	if e := l.exact[name]; e != nil {
		return e
	}
	return l.exact[spell(name)]
}

// Lookup is like Exact, but also takes the name with or without dashes, a built-in
// pattern's title or short name, and the name of a file. It takes constant time.
func (l *Library) Lookup(name string) *Entry {
	if e := l.lookupName(name); e != nil {
		return e
	}
	folder, file := name[:strings.LastIndex(name, "/")+1], patterns.NameOf(name)
	e := cmp.Or(l.Exact(folder+file), l.Exact(file), l.loose[fold(file)])
	if e == nil || e.file == nil {
		return nil
	}
	return e
}

func (l *Library) lookupName(name string) *Entry {
	if e := l.Exact(name); e != nil {
		return e
	}
	if p, ok := patterns.Lookup(name); ok {
		return l.exact[p.Name]
	}
	return l.loose[fold(name)]
}

// Unknown returns the error for a name that finds nothing: why its file was left
// out, or else a guess at what was meant. That takes time in proportion to the library.
func (l *Library) Unknown(name string) error {
	spelled, asFile := spell(name), nameOf(name)
	for _, f := range l.skipped {
		if f.folder.prefix+f.name == spelled || f.name == spelled || f.name == asFile {
			return fmt.Errorf("the pattern %q cannot be read: %w", text.Line(name, 80), f.err)
		}
	}
	names := make([]string, len(l.entries))
	for i, e := range l.entries {
		names[i] = e.Name
	}
	hint := "'lifepanel patterns' lists them all"
	if meant, ok := text.Suggest(norm.NFC.String(name), names); ok {
		hint = fmt.Sprintf("did you mean %q? %s", meant, hint)
	}
	return fmt.Errorf("unknown pattern %q: %s", text.Line(name, 80), hint)
}

// spell writes a name as the library does: in lower case, with dashes for
// spaces, and with accents composed, which in a Mac's file names they are not.
func spell(name string) string {
	return norm.NFC.String(strings.Join(strings.Fields(strings.ToLower(name)), "-"))
}

func fold(name string) string { return text.Fold(norm.NFC.String(name)) }
