package library

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/text/unicode/norm"

	"lifepanel/engine"
	"lifepanel/internal/files/disk"
	"lifepanel/internal/files/paths"
	"lifepanel/internal/library/tables"
	"lifepanel/internal/text"
	"lifepanel/patterns"
)

// A Folder is the owner's patterns folder. It remembers what it has read, and
// belongs to one goroutine at a time.
type Folder struct {
	Dir string // need not exist
	// Tables finds the rule tables that are not in or beside a pattern. If nil, it becomes one for the rules folder beside Dir.
	Tables *tables.Finder

	library *Library
	listed  *listing
}

// file is what is known of one file. It does not change once it has been measured.
type file struct {
	place

	stamp  disk.Stamp
	title  string
	needs  image.Point
	scales bool // it is a picture, whose cells depend on the board
	notes  []string
	err    error
	rule   engine.Rule // nil if it names none

	creatures []*file            // if the file is a list of them
	creature  *patterns.Creature // if this is one of those, and no file of its own

	finder *tables.Finder
	asked  []string // the names of the tables that it asked for
	tables string   // their versions at the time
}

func (f *file) tableVersions() (versions string) {
	for _, name := range f.asked {
		versions += f.finder.Versions(f.path, name)
	}
	return versions
}

func (f *file) read(board image.Point) (*patterns.Pattern, error) {
	if f.creature != nil {
		return f.creature.Read()
	}
	reader := f.finder.Beside(f.path)
	reader.Board = board
	return readFile(f.path, reader.Read)
}

func (f *Folder) finder() *tables.Finder {
	if f.Tables == nil {
		f.Tables = tables.In(paths.Rules(filepath.Dir(f.Dir)))
	}
	return f.Tables
}

// Scan returns a library with the built-in patterns and the files in dir, which need not exist.
func Scan(dir string) *Library {
	l, _ := (&Folder{Dir: dir}).Scan(context.Background(), nil) // That context never ends.
	return l
}

// Scan returns the library as it is now: the same one as last time if nothing
// has changed. It reads only new and changed files, and fails only if ctx ends.
// enter, if not nil, is called before each folder is listed.
func (f *Folder) Scan(ctx context.Context, enter func(dir string)) (*Library, error) {
	last := cmp.Or(f.listed, new(listing))
	known := make(map[string]*file, len(last.files))
	for _, old := range last.files {
		known[old.path] = old
	}
	now := (&listing{enter: enter}).list(ctx, f.Dir)
	for _, p := range now.places {
		if ctx.Err() != nil {
			break
		}
		now.files = append(now.files, measure(p, known[p.path], f.finder()))
		runtime.Gosched() // On one core, the display would otherwise wait out each 10 ms turn.
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if f.library == nil || !slices.Equal(now.files, last.files) || fmt.Sprint(now.problems) != fmt.Sprint(last.problems) {
		f.library = build(now.files, slices.Clone(now.problems))
	}
	now.enter, now.places, f.listed = nil, nil, now
	return f.library, nil
}

// RemoveLeftovers deletes the hidden files of interrupted saves that the last Scan saw.
func (f *Folder) RemoveLeftovers() {
	for _, path := range f.listed.leftovers {
		_ = os.Remove(path) // One that stays does no harm.
	}
}

// measure reads a file, or returns last if that is still true of it.
func measure(p place, last *file, finder *tables.Finder) *file {
	var stamp disk.Stamp
	if info, err := os.Stat(p.path); err == nil {
		stamp = disk.StampOf(info)
	}
	same := last != nil && last.stamp == stamp && last.tables == last.tableVersions()
	// A fault of the card, or of rights, can pass with no change to the file.
	if same && !errors.As(last.err, new(syscall.Errno)) {
		return last
	}
	f := &file{place: p, stamp: stamp, finder: finder}
	reader := patterns.Reader{Tables: func(name string) (engine.Rule, error) {
		f.asked, f.tables = append(f.asked, strings.Clone(name)), f.tables+finder.Versions(f.path, name)
		return finder.Beside(f.path).Tables(name)
	}}
	summary, err := readFile(f.path, reader.Measure)
	if same && fmt.Sprint(err) == fmt.Sprint(last.err) {
		return last
	}
	f.title, f.needs, f.scales, f.notes, f.err = norm.NFC.String(summary.Title), summary.Size, summary.Scales, summary.Notes, err
	if f.name == "" {
		f.name = cmp.Or(nameOf(f.title+".rle"), "pattern")
	}
	f.rule, f.creatures = summary.Rule, creaturesOf(f)
	return f
}

func readFile[T any](path string, read func(io.Reader, string) (T, error)) (nothing T, err error) {
	// Without O_NONBLOCK, opening a named pipe would wait for a writer for ever.
	source, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nothing, fileError(path, err)
	}
	defer source.Close()
	if info, err := source.Stat(); err != nil || !info.Mode().IsRegular() {
		return nothing, fmt.Errorf("%s is not a plain file: move it out of the patterns folder", text.Name(path))
	}
	return read(source, path)
}

// readyCells bounds the cells that Start keeps in memory, at a byte each.
const readyCells = 2 << 20

// Start returns a library in which these names find what they will find after a
// Scan, and Ready, without reading any other file. It is for the first frame,
// and makes do with what it has when ctx ends. It may be called beside a Scan, if Tables is set.
func (f *Folder) Start(ctx context.Context, names ...string) *Library {
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == soup })
	var places []place
	if len(names) > 0 {
		topOnly := !slices.ContainsFunc(names, func(name string) bool { return !isReserved(name) })
		places = related((&listing{topOnly: topOnly}).list(ctx, f.Dir).places, names)
	}
	finder := f.finder()
	var files []*file
	for _, p := range places {
		if ctx.Err() != nil {
			break
		}
		files = append(files, measure(p, nil, finder))
	}
	l, room := build(files, nil), readyCells
	l.partial = true
	for _, name := range names {
		if e := l.Lookup(name); e != nil && e.ready == nil && !e.file.scales && e.Needs.X*e.Needs.Y <= room && ctx.Err() == nil {
			e.ready, _ = e.Open() // The Scan that follows reports it.
			room -= e.Needs.X * e.Needs.Y
		}
	}
	return l
}

// related returns the files that bear on what the names mean.
func related(files []place, names []string) []place {
	withoutNumber := func(name string) string { return fold(strings.TrimSuffix(strings.TrimRight(name, digits), "-")) }
	wanted, stems := map[string]bool{}, map[string]bool{}
	for _, name := range names {
		base := name[strings.LastIndex(name, "/")+1:]
		wanted[fold(base)], wanted[fold(patterns.NameOf(base))], stems[withoutNumber(base)] = true, true, true
		if p, ok := patterns.Lookup(name); ok {
			wanted[fold(p.Name)] = true
		}
	}
	anyOwn := slices.ContainsFunc(names, func(name string) bool { return !isReserved(name) })
	// ship-3 may be a second ship, depending on whether there is a real ship-2.
	numbered := map[string]bool{}
	for _, f := range files {
		if folded := fold(f.name); stems[folded] {
			wanted[folded], numbered[folded] = true, true
		}
	}
	return slices.DeleteFunc(files, func(f place) bool {
		return f.name != "" && (!isList(f.path) || !anyOwn) && !wanted[fold(f.name)] && (len(numbered) == 0 || !numbered[withoutNumber(f.name)])
	})
}
