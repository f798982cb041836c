package library

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"lifepanel/internal/files/disk"
	"lifepanel/internal/text"
	"lifepanel/patterns"
)

const (
	maxNameBytes = 80
	fileMode     = 0o664
)

// An Edit is what Save, Rename or Delete did.
type Edit struct {
	Path             string // of the file, or where it was
	OldName, NewName string // empty where there is none
}

// Save writes a pattern to a new RLE file, so that its name finds it, or else
// refuses. A power cut leaves all of the file or none. If the name is taken the
// error matches [fs.ErrExist]; an empty name picks drawing-1, drawing-2 and so on.
func (f *Folder) Save(ctx context.Context, name string, p *patterns.Pattern) (Edit, error) {
	if p.Cells.Population() == 0 {
		return Edit{}, errors.New("the board is empty, so there is nothing to save")
	}
	if _, err := f.Scan(ctx, nil); err != nil {
		return Edit{}, err
	}
	if f.listed.count >= MaxFiles {
		return Edit{}, fmt.Errorf("%s has its limit of %d files: delete some first", text.Name(f.Dir), MaxFiles)
	}
	taken := f.takenIn(f.Dir, nil)
	if strings.TrimSpace(name) == "" {
		for n := 1; n == 1 || taken(name) != nil; n++ {
			name = fmt.Sprintf("drawing-%d", n)
		}
	}
	title, err := checkName(name, taken)
	if err != nil {
		return Edit{}, err
	}
	titled, stem := *p, nameOf(title+".rle")
	titled.Title = title
	path := filepath.Join(f.Dir, stem+".rle")
	if err := create(path, &titled); err != nil {
		return Edit{}, fmt.Errorf("cannot save %q: %w", stem, err)
	}
	return Edit{Path: path, NewName: stem}, nil
}

func create(path string, p *patterns.Pattern) error {
	var written bytes.Buffer
	if err := patterns.WriteRLE(&written, p); err != nil {
		return err
	}
	if _, err := (patterns.Reader{}).Measure(bytes.NewReader(written.Bytes()), ""); err != nil {
		return fmt.Errorf("it could not be loaded again: %w", err)
	}
	if err := disk.MakeFolder(filepath.Dir(path)); err != nil {
		return err
	}
	if _, err := os.ReadDir(filepath.Dir(path)); err != nil { // A file that cannot be listed cannot be found.
		return err
	}
	return disk.Create(path, written.Bytes(), fileMode)
}

var safeName = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN _.'-]*$`)

// checkName returns a new name as the pattern's title, if it may be used.
func checkName(name string, taken func(string) error) (title string, err error) {
	title = norm.NFC.String(strings.TrimSpace(name))
	if strings.EqualFold(filepath.Ext(title), ".rle") {
		title = title[:len(title)-len(".rle")]
	}
	if !safeName.MatchString(title) || len(title) > maxNameBytes || fold(title) == soup {
		return "", fmt.Errorf("%q cannot name a pattern: use up to %d letters, digits, spaces and dashes, and not %q",
			text.Line(title, maxNameBytes), maxNameBytes, soup)
	}
	return title, taken(nameOf(title + ".rle"))
}

type takenError struct{ error }

func (takenError) Is(target error) bool { return target == fs.ErrExist }

// takenIn returns a test of whether a name is in use, by anything but self, for a file in dir.
func (f *Folder) takenIn(dir string, self *file) func(name string) error {
	files := map[string]*file{}
	for _, other := range f.listed.files {
		if other.folder.path == dir && other != self {
			files[other.name] = other
		}
	}
	return func(name string) error {
		other := files[name]
		if e := f.library.lookupName(name); e != nil && e.file == nil {
			return takenError{fmt.Errorf("%q is the built-in pattern %s: choose another name", name, e.Name)}
		} else if e != nil && e.file != self {
			other = e.file
		}
		if other == nil {
			return nil
		}
		return takenError{fmt.Errorf("pattern %q already exists, as %s: choose another name, or delete or rename that one",
			name, text.Name(other.path))}
	}
}

// own returns the file of the owner's with this name, or with this path within the folder.
func (f *Folder) own(ctx context.Context, name string) (found *file, listedAs string, err error) {
	l, err := f.Scan(ctx, nil)
	if err != nil {
		return nil, "", err
	}
	// No loose spelling will do here, since it might be that of another file.
	e := l.Exact(name)
	if e != nil && e.file != nil && e.file.creature != nil {
		return nil, "", fmt.Errorf("%s is one of the creatures in %s: only the whole file can be deleted or renamed", e.Name, text.Name(e.file.path))
	}
	if e != nil && e.file != nil {
		return e.file, e.Name, nil
	}
	path := norm.NFC.String(filepath.Join(f.Dir, name))
	for _, candidate := range f.listed.files {
		if norm.NFC.String(candidate.path) == path {
			return candidate, l.nameOfFile(candidate.path), nil
		}
	}
	if e = l.lookupName(name); e != nil && e.file == nil {
		return nil, "", fmt.Errorf("%s is a built-in pattern: only your own files can be deleted or renamed", e.Name)
	}
	return nil, "", l.Unknown(name)
}

// nameOfFile is empty for a file that was left out.
func (l *Library) nameOfFile(path string) string {
	for _, e := range l.entries {
		if e.file != nil && e.file.path == path && e.file.creature == nil {
			return e.Name
		}
	}
	return ""
}

// Delete removes the file of one of the owner's patterns.
func (f *Folder) Delete(ctx context.Context, name string) (Edit, error) {
	old, name, err := f.own(ctx, name)
	if err != nil {
		return Edit{}, err
	}
	if err := os.Remove(old.path); err != nil {
		return Edit{}, err
	}
	return Edit{Path: old.path, OldName: name}, disk.SyncFolder(old.folder.path)
}

// Rename gives one of the owner's patterns a name that Save would take. The file keeps its folder and format.
func (f *Folder) Rename(ctx context.Context, from, to string) (Edit, error) {
	old, from, err := f.own(ctx, from)
	if err != nil {
		return Edit{}, err
	}
	title, err := checkName(strings.TrimPrefix(to, old.folder.prefix), f.takenIn(old.folder.path, old))
	if err != nil {
		return Edit{}, err
	}
	path := filepath.Join(old.folder.path, nameOf(title+".rle")+extension(old.path))
	if path != old.path {
		if err := disk.Move(old.path, path); err != nil {
			return Edit{}, err
		}
	}
	if fold(old.title) == fold(old.name) {
		retitle(path, title)
	}
	l, err := f.Scan(ctx, nil)
	if err != nil {
		return Edit{}, err
	}
	return Edit{Path: path, OldName: from, NewName: l.nameOfFile(path)}, disk.SyncFolder(old.folder.path)
}

// extension returns the end of a file's name that is not the pattern's. There
// must be one, or a dot in a new name would start it.
func extension(path string) string {
	zipped := ""
	if strings.EqualFold(filepath.Ext(path), ".gz") {
		path, zipped = path[:len(path)-len(".gz")], ".gz"
	}
	if filepath.Ext(path) == "" {
		return ".txt" + zipped
	}
	return filepath.Ext(path) + zipped
}

// retitle changes the title that Save wrote, which the panel shows in place of
// the name. If it cannot, the pattern only keeps its old title.
func retitle(path, title string) {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() {
		return
	}
	data, err := readFile(path, func(r io.Reader, _ string) ([]byte, error) { return io.ReadAll(r) })
	if end := bytes.IndexAny(data, "\r\n"); err == nil && end > 0 && bytes.HasPrefix(data, []byte("#N ")) {
		_ = disk.WriteFile(path, append([]byte("#N "+title), data[end:]...), info.Mode().Perm())
	}
}
