// Package tables finds Golly's rule files by the name of their rule.
package tables

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"lifepanel/engine"
	"lifepanel/internal/files/disk"
	"lifepanel/internal/files/rulefile"
	"lifepanel/internal/text"
	"lifepanel/patterns"
)

const extension = ".rule"

// maxRemembered bounds the files, and the folders, that a Finder keeps in memory.
const maxRemembered = 128

// IsRuleFile reports whether a file's name ends in .rule. The older endings may be a pattern's too.
func IsRuleFile(name string) bool { return strings.EqualFold(filepath.Ext(name), extension) }

// A Finder looks for rule tables in some folders, and reads a file again only
// when it has changed. It is safe for concurrent use.
type Finder struct {
	// Cache may be set before the first use.
	Cache *Cache
	dirs  []string

	mu       sync.Mutex
	files    map[string]ruleFile
	listings map[string]listing
}

type ruleFile struct {
	stamp disk.Stamp
	// parsed compiles the file for the first caller. Only those who want the same file wait for that.
	parsed func() (engine.Rule, error)
}

type listing struct {
	stamp disk.Stamp
	names map[string]string // of the rule files, by their names in lower case
}

// In returns a finder that tries the folders in turn. They need not exist. The last is the owner's rules folder.
func In(dirs ...string) *Finder {
	return &Finder{dirs: dirs, files: map[string]ruleFile{}, listings: map[string]listing{}}
}

// Find returns the rule in NAME.rule, or else NAME.table or NAME.tree, in any letter case. If there is none, the error matches [fs.ErrNotExist].
func (f *Finder) Find(name string) (engine.Rule, error) {
	return f.find(name, f.dirs)
}

// Beside returns a reader for the pattern file at path, which tries that file's folder first.
func (f *Finder) Beside(path string) patterns.Reader {
	return patterns.Reader{Tables: func(name string) (engine.Rule, error) {
		rule, err := f.find(name, f.dirsFor(path))
		if errors.Is(err, fs.ErrNotExist) {
			err = f.missing(name, ", or beside the pattern")
		}
		return rule, err
	}}
}

func (f *Finder) dirsFor(pattern string) []string {
	return append([]string{filepath.Dir(pattern)}, f.dirs...)
}

// Versions tells which files a name stands for beside a pattern, without reading them. It changes when one of them does.
func (f *Finder) Versions(pattern, name string) (versions string) {
	for path, info := range f.locate(name, f.dirsFor(pattern)) {
		versions += fmt.Sprintln(path, disk.StampOf(info), info.Mode())
	}
	return versions
}

// All returns the tables in the finder's folders, by name, and an error for each file that is faulty.
func (f *Finder) All() (rules []engine.Rule, problems []error) {
	for _, name := range f.names() {
		switch rule, err := f.Find(name); {
		case err == nil:
			rules = append(rules, rule)
		case !errors.Is(err, fs.ErrNotExist):
			problems = append(problems, err)
		}
	}
	return rules, problems
}

// names returns those of the rule files in the finder's folders, in order and without their extension.
func (f *Finder) names() (names []string) {
	files := map[string]string{}
	for _, dir := range f.dirs {
		for _, file := range f.list(dir) {
			name, _ := rulefile.Cut(file)
			files[strings.ToLower(name)] = name
		}
	}
	for _, key := range slices.Sorted(maps.Keys(files)) {
		names = append(names, files[key])
	}
	return names
}

type missingError struct{ error }

func (missingError) Is(target error) bool { return target == fs.ErrNotExist }

func (f *Finder) missing(name, elsewhere string) error {
	place := "the rules folder"
	if len(f.dirs) > 0 {
		place = text.Name(f.dirs[len(f.dirs)-1])
	}
	return missingError{fmt.Errorf("%s%s was not found: put it in %s%s", text.Line(name, 200), extension, place, elsewhere)}
}

func (f *Finder) find(name string, dirs []string) (engine.Rule, error) {
	for path, info := range f.locate(name, dirs) {
		if rule, err := f.read(path, disk.StampOf(info), name); rule != nil || err != nil {
			return rule, err
		}
	}
	return nil, f.missing(name, "")
}

// locate yields the plain files that may hold a rule, the best first.
func (f *Finder) locate(name string, dirs []string) iter.Seq2[string, fs.FileInfo] {
	return func(yield func(string, fs.FileInfo) bool) {
		if strings.ContainsRune(name, '/') {
			return
		}
		for _, extension := range rulefile.Extensions {
			for _, dir := range dirs {
				path := filepath.Join(dir, name+extension)
				info, err := os.Stat(path)
				if err != nil {
					path = filepath.Join(dir, f.list(dir)[strings.ToLower(name)+extension])
					info, err = os.Stat(path)
				}
				if err == nil && info.Mode().IsRegular() && !yield(path, info) {
					return
				}
			}
		}
	}
}

// list is remembered, since thousands of patterns in one folder may each ask for a table.
func (f *Finder) list(dir string) map[string]string {
	info, err := os.Stat(dir)
	if err != nil || !info.IsDir() {
		return nil
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	l, ok := f.listings[dir]
	if !ok || l.stamp != disk.StampOf(info) {
		l = listing{disk.StampOf(info), map[string]string{}}
		entries, _ := os.ReadDir(dir) // A folder that cannot be listed still gives exact names.
		for _, entry := range entries {
			if name, ok := rulefile.Cut(entry.Name()); ok && name != "" && name[0] != '.' {
				l.names[strings.ToLower(entry.Name())] = entry.Name()
			}
		}
		remember(f.listings, dir, l)
	}
	return l.names
}

// remember makes room by forgetting any one entry.
func remember[T any](memory map[string]T, key string, value T) {
	for old := range memory {
		if len(memory) < maxRemembered {
			break
		}
		delete(memory, old)
	}
	memory[key] = value
}

// read returns neither a rule nor an error for a file that has only colours or icons.
func (f *Finder) read(path string, stamp disk.Stamp, name string) (engine.Rule, error) {
	f.mu.Lock()
	file, ok := f.files[path]
	if !ok || file.stamp != stamp {
		data, err := readLimited(path)
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok { // which can pass with no change to the file
			f.mu.Unlock()
			return nil, fmt.Errorf("%s: %w: make it readable for the user that runs lifepanel", text.Name(path), pathErr.Err)
		}
		file = ruleFile{stamp, sync.OnceValues(func() (engine.Rule, error) {
			rule, err := f.parse(data, filepath.Base(path), name)
			if err != nil {
				err = fmt.Errorf("%s: %w", text.Name(path), err)
			}
			return rule, err
		})}
		remember(f.files, path, file)
	}
	f.mu.Unlock()
	return file.parsed()
}

func readLimited(path string) ([]byte, error) {
	// Without O_NONBLOCK, a named pipe that has just taken the file's place would wait for ever.
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, engine.MaxTableText+1))
}

func (f *Finder) parse(data []byte, filename, name string) (engine.Rule, error) {
	content, fits := text.Decode(data, engine.MaxTableText)
	if !fits {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB for a rule table", engine.MaxTableText>>20)
	}
	rule, err := rulefile.Parse(filename, content, func(content string) (engine.Rule, error) { return f.Cache.compile(name, content) })
	switch {
	case errors.Is(err, errors.ErrUnsupported) && IsRuleFile(filename) && !strings.Contains(content, "@TABLE") && !strings.Contains(content, "@TREE"):
		return nil, nil
	case err == nil && strings.ContainsAny(rule.String(), "#$!="):
		return nil, fmt.Errorf("the name %s cannot stand in a pattern's header: use letters, digits and dashes", rule)
	case err == nil && !strings.EqualFold(rule.String(), name):
		return nil, fmt.Errorf("it holds the rule %s: rename the file to %[1]s%s, or change its @RULE line", rule, filepath.Ext(filename))
	}
	return rule, err
}
