package library

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"time"

	"lifepanel/patterns"
)

const (
	// MostRecent is how many drawings the Recent folder keeps.
	MostRecent   = 500
	recentFolder = "recent"
)

// recentName is a date and a number. The number alone gives the order, since a Pi may not know the date.
var recentName = regexp.MustCompile(`^\d{4}-\d\d-\d\d-(\d{1,9})\.rle$`)

// Holding returns an entry for a pattern that is in no library.
func Holding(p *patterns.Pattern) *Entry {
	return &Entry{Name: p.Name, Title: p.Title, Family: p.Family, Needs: p.Needs(), ready: p}
}

// IsRecent reports whether the pattern is in the folder of drawings that were kept unasked.
func (e *Entry) IsRecent() bool { return e.file != nil && e.file.folder.prefix == recentFolder+"/" }

// InRound reports whether the pattern button and the playlists that choose for the owner may bring the pattern to a board of this size.
func (e *Entry) InRound(room image.Point) bool { return e.Fits(room) && !e.IsRecent() }

// Recent returns the patterns of the Recent folder, newest first. Any that the owner has renamed come last.
func (l *Library) Recent() []*Entry {
	at := slices.IndexFunc(l.groups, func(g *Group) bool { return g.Entries[0].IsRecent() })
	if at < 0 {
		return nil
	}
	return slices.SortedStableFunc(slices.Values(l.groups[at].Entries), func(a, b *Entry) int {
		return cmp.Compare(recentNumber(b.file.path), recentNumber(a.file.path))
	})
}

// recentNumber is 0 for a file that KeepRecent did not name.
func recentNumber(path string) (number int) {
	if match := recentName.FindStringSubmatch(filepath.Base(path)); match != nil {
		number, _ = strconv.Atoi(match[1]) // at most nine digits
	}
	return number
}

// KeepRecent writes a drawing to the Recent folder, unless its cells are there already, and deletes the oldest beyond MostRecent.
func (f *Folder) KeepRecent(ctx context.Context, p *patterns.Pattern, today time.Time) error {
	l, err := f.Scan(ctx, nil)
	if err != nil {
		return err
	}
	for _, e := range l.Recent() {
		if e.Needs != p.Needs() {
			continue
		}
		if kept, err := e.Open(); err == nil && kept.Cells.Equal(p.Cells) {
			return nil
		}
	}
	// The library leaves out files that it cannot read for now, and their numbers are taken all the same.
	dir := filepath.Join(f.Dir, recentFolder)
	files, _ := os.ReadDir(dir) // If there is no such folder, create makes it or says why not.
	files = slices.DeleteFunc(files, func(file os.DirEntry) bool { return recentNumber(file.Name()) == 0 })
	slices.SortFunc(files, func(a, b os.DirEntry) int { return cmp.Compare(recentNumber(b.Name()), recentNumber(a.Name())) })
	number := 1
	if len(files) > 0 {
		number = recentNumber(files[0].Name()) + 1
	}
	titled := *p
	titled.Title = fmt.Sprintf("No. %d, %s", number, today.Format("2 Jan"))
	if err := f.createRecent(filepath.Join(dir, fmt.Sprintf("%s-%d.rle", today.Format(time.DateOnly), number)), &titled); err != nil {
		return err
	}
	for _, old := range files[min(len(files), MostRecent-1):] {
		f.removeRecent(filepath.Join(dir, old.Name()), p.Rule)
	}
	return nil
}
