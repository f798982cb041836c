package library

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"lifepanel/internal/library/tables"
	"lifepanel/internal/text"
	"lifepanel/patterns"
)

// MaxFiles is the most files and subfolders that are read in the owner's folder.
const MaxFiles = 20_000

// A subfolder is where a file lies. Its title and prefix are empty at the top.
type subfolder struct {
	path   string
	title  string // "Ships/Small"
	prefix string // "ships/small/"
}

// A place is a file that has been listed, but not read.
type place struct {
	path   string
	folder *subfolder
	name   string // before any clash with another is settled
}

// A listing is the files in the owner's folder, in the library's order.
type listing struct {
	enter     func(dir string) // called before a folder is listed; may be nil
	topOnly   bool
	places    []place  // until a scan has read them
	files     []*file  // from then on
	count     int      // of files and subfolders; above MaxFiles if some were left out
	leftovers []string // of saves that were cut off
	problems  []error
}

func (l *listing) list(ctx context.Context, dir string) *listing {
	switch info, err := os.Stat(dir); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		l.problems = append(l.problems, fileError(dir, err))
	case !info.IsDir():
		l.problems = append(l.problems, fmt.Errorf("%s is not a folder: move it away and make the patterns folder there", text.Name(dir)))
	default:
		l.add(ctx, &subfolder{path: dir}, []fs.FileInfo{info})
	}
	if l.count > MaxFiles {
		l.problems = slices.Insert(l.problems, 0,
			fmt.Errorf("%s has more than %d files, and the rest are skipped: take some out", text.Name(dir), MaxFiles))
	}
	return l
}

// add lists a folder's files, and then its subfolders. The way that led there keeps links from going in circles.
func (l *listing) add(ctx context.Context, folder *subfolder, way []fs.FileInfo) {
	if l.enter != nil {
		l.enter(folder.path)
	}
	entries, err := l.read(ctx, folder.path)
	if err != nil {
		l.problems = append(l.problems, fileError(folder.path, err))
	}
	first, folders := len(l.places), []fs.FileInfo(nil)
	l.places = slices.Grow(l.places, len(entries))
	for _, entry := range entries {
		path := filepath.Join(folder.path, entry.Name())
		if !entry.Type().IsRegular() {
			if info, err := os.Stat(path); err == nil && info.IsDir() {
				folders = append(folders, info)
				continue
			}
		}
		l.places = append(l.places, place{path: path, folder: folder, name: nameOf(entry.Name())})
	}
	slices.SortFunc(l.places[first:], func(a, b place) int { return cmp.Or(compareNames(a.name, b.name), strings.Compare(a.path, b.path)) })
	slices.SortFunc(folders, func(a, b fs.FileInfo) int {
		return cmp.Or(compareNames(spell(a.Name()), spell(b.Name())), strings.Compare(a.Name(), b.Name()))
	})
	for _, info := range folders {
		if !l.topOnly && !slices.ContainsFunc(way, func(above fs.FileInfo) bool { return os.SameFile(above, info) }) {
			l.add(ctx, &subfolder{
				path:   filepath.Join(folder.path, info.Name()),
				title:  path.Join(folder.title, text.Line(norm.NFC.String(info.Name()), maxNameBytes)),
				prefix: folder.prefix + cmp.Or(nameOf(info.Name()+".rle"), "folder") + "/",
			}, append(way, info))
		}
	}
}

// read returns as many of a folder's entries as the limit leaves room for.
func (l *listing) read(ctx context.Context, dir string) (entries []fs.DirEntry, err error) {
	d, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	defer d.Close()
	for err == nil && l.count <= MaxFiles && ctx.Err() == nil {
		var some []fs.DirEntry
		some, err = d.ReadDir(256)
		for _, entry := range some {
			if name := entry.Name(); name[0] == '.' && leftover.MatchString(name) {
				l.leftovers = append(l.leftovers, filepath.Join(dir, name))
			} else if !isLitter(name) && (entry.IsDir() || !tables.IsRuleFile(name)) {
				if l.count++; l.count <= MaxFiles {
					entries = append(entries, entry)
				}
			}
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return entries, err
}

// leftover matches the hidden files that a save works with, in this version and in earlier ones.
var leftover = regexp.MustCompile(`^\.((.+\.rle|\.[A-Z2-7]{26})\.tmp\d+|[A-Z2-7]{26})$`)

// isLitter is true of what editors, file managers and downloads leave about.
func isLitter(name string) bool {
	name = strings.ToLower(name)
	return name[0] == '.' || name[0] == '#' || strings.HasSuffix(name, "~") || name == "thumbs.db" || name == "desktop.ini" ||
		slices.Contains([]string{".swp", ".tmp", ".bak", ".part", ".filepart", ".crdownload"}, filepath.Ext(name))
}

func nameOf(filename string) string { return spell(patterns.NameOf(filename)) }

func fileError(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	remedy := ""
	if errors.Is(err, fs.ErrPermission) {
		remedy = ": make it readable for the user that runs lifepanel"
	}
	return fmt.Errorf("%s: %w%s", text.Name(path), err, remedy)
}
