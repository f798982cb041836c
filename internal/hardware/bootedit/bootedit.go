// Package bootedit changes the files that a Raspberry Pi boots from. It touches
// only what it is asked to, keeps a backup, and leaves each file whole, old or
// new, if the card fills up or the power is cut.
package bootedit

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"lifepanel/internal/files/disk"
	"lifepanel/internal/hardware/host"
)

// maxSize is far beyond any real boot file.
const maxSize = 1 << 20

// An Edit is what is to become of one file.
type Edit struct {
	// Path is the file's absolute path on the Pi.
	Path     string
	Old, New string
	// Creates is true if there is no such file yet.
	Creates bool
	// Backup is the path of the copy of Old, once Apply has made it.
	Backup string
}

// A Plan is a set of edits under one root, which is "/" on a real machine.
type Plan struct {
	root  string
	Edits []*Edit
}

// NewPlan works out the edits that make the changes. It only reads.
func NewPlan(root string, changes []host.BootChange) (*Plan, error) {
	p := &Plan{root: root}
	boot := host.ReadBoot(os.DirFS(root))
	for _, change := range changes {
		if err := p.include(boot, change); err != nil {
			return nil, err
		}
	}
	p.Edits = slices.DeleteFunc(p.Edits, func(e *Edit) bool { return e.New == e.Old })
	// config.txt is written last, since its lines may name the other files.
	if at := slices.IndexFunc(p.Edits, func(e *Edit) bool { return e.Path == path.Join(boot.Dir, "config.txt") }); at >= 0 {
		p.Edits = slices.Concat(p.Edits[:at], p.Edits[at+1:], p.Edits[at:at+1])
	}
	return p, nil
}

func (p *Plan) include(boot host.Boot, c host.BootChange) error {
	for _, name := range slices.Sorted(maps.Keys(c.Files)) {
		e, err := p.edit(name)
		if err != nil {
			return err
		}
		e.New = c.Files[name]
	}
	for _, line := range c.Drop {
		if err := p.editText(line.File, func(s string) string { return commentOut(s, line.Number) }); err != nil {
			return err
		}
	}
	if len(c.Add) > 0 {
		if err := p.editText(path.Join(boot.Dir, "config.txt"), func(s string) string { return addLines(s, c.Why, c.Add) }); err != nil {
			return err
		}
	}
	if len(c.Set)+len(c.Remove) == 0 {
		return nil
	}
	if boot.CommandLineDoubtful {
		return fmt.Errorf("config.txt sets cmdline or os_prefix under a filter that only the firmware can judge, so %s may not be the file in use; "+
			"run doctor without --fix, and make its changes in the right file", boot.CommandLineFile)
	}
	if err := p.editText(boot.CommandLineFile, func(s string) string { return editWords(s, c.Set, c.Remove) }); err != nil {
		return err
	}
	if boot.CommandLine == "" {
		return fmt.Errorf("the first line of %s is empty; put all of the kernel's parameters on that line", boot.CommandLineFile)
	}
	return nil
}

// editText refuses a file that the Pi cannot have booted from, where an edit would be a guess.
func (p *Plan) editText(name string, change func(string) string) error {
	e, err := p.edit(name)
	switch {
	case err != nil:
		return err
	case e.Creates:
		return fmt.Errorf("%s is missing; is the boot partition mounted?", e.Path)
	case strings.Contains(e.Old, "\x00"):
		return fmt.Errorf("%s is not plain text; if it was saved as UTF-16, save it again as UTF-8", e.Path)
	}
	e.New = change(e.New)
	return nil
}

// edit returns the plan's edit of a file, and starts one if there is none.
func (p *Plan) edit(name string) (*Edit, error) {
	if at := slices.IndexFunc(p.Edits, func(e *Edit) bool { return e.Path == name }); at >= 0 {
		return p.Edits[at], nil
	}
	old, missing, err := p.read(name)
	e := &Edit{Path: name, Old: old, New: old, Creates: missing}
	p.Edits = append(p.Edits, e)
	return e, err
}

func (p *Plan) read(name string) (content string, missing bool, err error) {
	info, err := os.Stat(filepath.Join(p.root, name))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", true, nil
	case err != nil:
		return "", false, err
	case !info.Mode().IsRegular() || info.Size() > maxSize:
		return "", false, fmt.Errorf("%s is not an ordinary file of less than 1 MiB, so it is left alone", name)
	}
	data, err := os.ReadFile(filepath.Join(p.root, name))
	return string(data), false, err
}

// Apply writes the files. None is changed until all have their backups.
func (p *Plan) Apply() error {
	for _, e := range p.Edits {
		now, _, err := p.read(e.Path)
		if err == nil && now != e.Old {
			err = fmt.Errorf("%s has changed meanwhile; try again", e.Path)
		}
		if err == nil && !e.Creates {
			e.Backup, err = p.backUp(e)
		}
		if err != nil {
			return err
		}
	}
	for _, e := range p.Edits {
		if err := p.write(e.Path, e.New); err != nil {
			return err
		}
	}
	return nil
}

// backUp never replaces a backup, and makes no second one of the same content.
func (p *Plan) backUp(e *Edit) (string, error) {
	for n := 1; ; n++ {
		name := fmt.Sprintf("%s.%d.bak", e.Path, n)
		// On FAT a power cut can leave a new file empty.
		content, _, err := p.read(name)
		if err == nil && content == "" {
			return name, p.write(name, e.Old)
		}
		if err != nil || content == e.Old {
			return name, err
		}
	}
}

// write adds to disk.WriteFile what FAT needs. There a rename keeps the old
// directory entry, which points at the old content until the new file is synced
// under its new name. Holding the old file open keeps that content allocated till then.
func (p *Plan) write(name, content string) error {
	name = filepath.Join(p.root, name)
	mode := fs.FileMode(0o644)
	if old, err := os.Open(name); err == nil {
		defer old.Close()
		if info, err := old.Stat(); err == nil {
			mode = info.Mode().Perm()
		}
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	if err := disk.WriteFile(name, []byte(content), mode); err != nil {
		return err
	}
	written, err := os.Open(name)
	if err != nil {
		return err
	}
	defer written.Close()
	return written.Sync()
}
