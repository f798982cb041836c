package library

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"lifepanel/internal/files/store"
	"lifepanel/internal/text"
	"lifepanel/patterns"
)

const maxNameBytes = 80

// Save writes a pattern to a new RLE file in dir, which it makes if need be. A
// power cut leaves all of the file or none. If the name is taken the error
// matches [fs.ErrExist]; an empty name picks drawing-1, drawing-2 and so on.
// The library will know the pattern as patterns.NameOf(path).
func Save(dir, name string, p *patterns.Pattern) (path string, err error) {
	files, err := list(dir)
	if err != nil {
		return "", err
	}
	taken := make(map[string]bool, len(files))
	for _, file := range files {
		taken[patterns.NameOf(file)] = true
	}
	if name = strings.TrimSpace(name); name == "" {
		for n := 1; name == "" || taken[name]; n++ {
			name = fmt.Sprintf("drawing-%d", n)
		}
	}
	if strings.EqualFold(filepath.Ext(name), ".rle") {
		name = name[:len(name)-len(".rle")]
	}
	stem := patterns.NameOf(name + ".rle")
	if safe, _ := regexp.MatchString(`^[\pL\pN][\pL\pM\pN _.'-]*$`, name); !safe || len(name) > maxNameBytes || stem == soup {
		return "", fmt.Errorf("%q cannot name a pattern: use up to %d letters, digits, spaces and dashes, and not %q",
			text.Line(name, maxNameBytes), maxNameBytes, soup)
	}
	titled := *p
	titled.Title = name
	var written bytes.Buffer
	if err := patterns.WriteRLE(&written, &titled); err != nil {
		return "", err
	}
	path, err = filepath.Join(dir, stem+".rle"), fs.ErrExist
	if !taken[stem] {
		err = create(path, written.Bytes())
	}
	if errors.Is(err, fs.ErrExist) {
		return "", fmt.Errorf("pattern %q: %w in %s: choose another name, or delete that file", stem, fs.ErrExist, dir)
	} else if err != nil {
		return "", fmt.Errorf("save pattern %q: %w", stem, err)
	}
	return path, nil
}

// create makes a file in one step by linking a finished, hidden one: unlike a
// rename, a link never replaces anything.
func create(path string, data []byte) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o775); err != nil {
		return err
	}
	hidden := filepath.Join(dir, "."+rand.Text())
	if err := store.WriteFile(hidden, data, 0o664); err != nil {
		return err
	}
	if err := errors.Join(os.Link(hidden, path), os.Remove(hidden)); err != nil {
		return err
	}
	// The file is there either way; not every file system can sync a folder.
	if d, err := os.Open(dir); err == nil {
		_ = d.Sync()
		d.Close()
	}
	return nil
}
