package library

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"lifepanel/internal/text"
	"lifepanel/patterns"
)

// A cell takes a byte, so these keep a library under 40 MiB whatever the folder holds.
const (
	maxFiles = 5000
	// Patterns of up to smallCells are always taken, so that a huge one cannot crowd them out.
	smallCells = 64 * 64
	// largeCells is shared by all the others.
	largeCells = 16 << 20
)

// soup is the value of the pattern setting that asks for no pattern.
const soup = "random"

// A Folder reads the owner's folder again and again, parsing only what has changed.
type Folder struct {
	Dir     string // need not exist
	files   map[string]*file
	failure string // why the folder could not be listed, last time
}

// file is what came of reading one file.
type file struct {
	info    fs.FileInfo       // nil if it could not be examined
	pattern *patterns.Pattern // nil if there was no room for it, or an error
	cells   int
	err     error
}

// Scan returns the library as it is now, and whether the folder has changed since the last scan.
func (f *Folder) Scan() (s *Library, changed bool) {
	s = new(Library)
	names, err := list(f.Dir)
	failure := ""
	if err != nil {
		s.problems, failure = append(s.problems, err), err.Error()
	}
	changed = f.files == nil || len(names) != len(f.files) || failure != f.failure
	files, taken, room := make(map[string]*file, len(names)), map[string]bool{soup: true}, largeCells
	for _, name := range names {
		path := filepath.Join(f.Dir, name)
		read := readFile(path, f.files[name], room)
		changed = changed || read != f.files[name]
		files[name] = read
		if read.err == nil && read.cells > max(room, smallCells) {
			read.pattern = nil
			read.err = fmt.Errorf("%s: the folder's large patterns cover more than %d million cells together: take some out",
				text.Printable(path), largeCells>>20)
		}
		if read.err != nil {
			s.problems = append(s.problems, read.err)
			continue
		}
		if read.cells > smallCells {
			room -= read.cells
		}
		p := *read.pattern
		for n := 2; taken[p.Name]; n++ {
			p.Name = fmt.Sprintf("%s-%d", read.pattern.Name, n)
		}
		taken[p.Name] = true
		s.own = append(s.own, &p)
	}
	f.files, f.failure = files, failure
	return s, changed
}

// list returns the sorted names in a folder, but for those that editors and downloads leave about.
func list(dir string) (names []string, err error) {
	if info, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder: move it away and make the patterns folder there", dir)
	}
	d, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	defer d.Close()
	for err == nil && len(names) <= maxFiles {
		var some []string
		some, err = d.Readdirnames(256)
		names = append(names, slices.DeleteFunc(some, isLitter)...)
	}
	sortNames(names)
	if len(names) > maxFiles {
		return names[:maxFiles], fmt.Errorf("%s has more than %d files, and the rest are skipped: take some out", dir, maxFiles)
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return names, err
}

func isLitter(name string) bool {
	name = strings.ToLower(name)
	return name[0] == '.' || name[0] == '#' || strings.HasSuffix(name, "~") || name == "thumbs.db" || name == "desktop.ini" ||
		slices.Contains([]string{".swp", ".tmp", ".bak", ".part", ".filepart", ".crdownload"}, filepath.Ext(name))
}

// sortNames orders files by the name of their pattern, with drawing-2 before drawing-10.
func sortNames(files []string) {
	keys := make(map[string]string, len(files))
	for _, file := range files {
		name := patterns.NameOf(file)
		stem := strings.TrimRight(name, "0123456789")
		keys[file] = fmt.Sprintf("%s\x00%020s\x00%s", stem, name[len(stem):], file)
	}
	slices.SortFunc(files, func(a, b string) int { return strings.Compare(keys[a], keys[b]) })
}

// readFile returns last if that is still true of the file, given room for so many cells.
func readFile(path string, last *file, room int) *file {
	info, err := os.Stat(path)
	if err != nil {
		if last != nil && last.info == nil {
			return last
		}
		return &file{err: errors.New(text.Printable(err.Error()))}
	}
	nowFits := last != nil && last.pattern == nil && last.cells > 0 && last.cells <= room
	same := last != nil && last.info != nil && os.SameFile(info, last.info) &&
		info.Size() == last.info.Size() && info.ModTime().Equal(last.info.ModTime())
	// A change of owner shows in none of those, so a forbidden file is tried each time.
	if same && !nowFits && !errors.Is(last.err, fs.ErrPermission) {
		return last
	}
	read := &file{info: info}
	if read.pattern, read.err = readPattern(path, info); read.err == nil {
		read.cells = read.pattern.Cells.Width() * read.pattern.Cells.Height()
	} else if same && errors.Is(read.err, fs.ErrPermission) {
		return last
	}
	return read
}

func readPattern(path string, info fs.FileInfo) (*patterns.Pattern, error) {
	if !info.Mode().IsRegular() { // opening a pipe would wait for ever
		return nil, fmt.Errorf("%s is not a plain file: put pattern files directly in the patterns folder", text.Printable(path))
	}
	source, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w: make it readable for the user that runs lifepanel", text.Printable(path), errors.Unwrap(err))
	}
	defer source.Close()
	return patterns.Read(source, path)
}
