package library

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"lifepanel/engine"
	"lifepanel/internal/files/disk"
	"lifepanel/patterns"
)

// createRecent writes a drawing. All drawings under one rule table share a .rule file beside them,
// as Golly's patterns do. Only one whose table has a name that is taken carries its own copy.
func (f *Folder) createRecent(path string, p *patterns.Pattern) error {
	table, dir := []byte(engine.TableText(p.Rule)), filepath.Dir(path)
	if len(table) == 0 {
		return create(path, p)
	}
	name := p.Rule.String()
	if _, err := engine.ParseRule(name); err == nil || strings.ContainsRune(name, '/') { // The file would hide a built-in rule, or lie elsewhere.
		return create(path, p)
	}
	if disk.MakeFolder(dir) == nil {
		_ = disk.Create(tablePath(dir, name), table, fileMode) // Whether it is there now shows next.
	}
	if shared, _ := os.ReadFile(tablePath(dir, name)); !bytes.Equal(shared, table) {
		return create(path, p)
	}
	var written bytes.Buffer
	if err := patterns.WriteRLE(&written, p); err != nil {
		return err
	}
	rle := bytes.TrimSuffix(written.Bytes(), table)
	if _, err := f.finder().Beside(path).Measure(bytes.NewReader(rle), path); err != nil {
		return create(path, p)
	}
	return disk.Create(path, rle, fileMode)
}

func tablePath(dir, name string) string { return filepath.Join(dir, name+".rule") }

// removeRecent deletes a drawing, and its table if it was the last to use that and the rule to keep is another.
func (f *Folder) removeRecent(path string, keep engine.Rule) {
	dir := filepath.Dir(path)
	at := slices.IndexFunc(f.listed.files, func(old *file) bool { return old.path == path })
	if os.Remove(path) != nil || at < 0 || f.listed.count >= MaxFiles { // Without a whole list, any table may be in use.
		return
	}
	for _, name := range f.listed.files[at].asked {
		mayNeed := func(other *file) bool {
			return other.path != path && other.folder.path == dir && (other.err != nil || slices.Contains(other.asked, name))
		}
		if (keep == nil || keep.String() != name) && !slices.ContainsFunc(f.listed.files, mayNeed) {
			_ = os.Remove(tablePath(dir, name)) // One that stays does no harm.
		}
	}
}
