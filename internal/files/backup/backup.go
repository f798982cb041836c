// Package backup packs the state folder and the config file into one archive, a
// tar.gz, and puts such an archive back: all of it or none, even over a power cut.
package backup

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"lifepanel/internal/files/disk"
	"lifepanel/internal/files/paths"
	"lifepanel/internal/files/store"
	"lifepanel/internal/text"
)

// folders are those in the state folder that a backup carries.
var folders = []string{
	paths.Patterns(""),
	paths.Rules(""),
}

const (
	// markerName is the archive's first member. It holds marker, whose number
	// rises only when an older program would restore the archive wrongly.
	markerName = "lifepanel-backup"
	marker     = "lifepanel backup, format 1\n"
	stateName  = store.FileName
	configName = "config.toml"
)

// Contents is what an archive holds besides the folders.
type Contents struct {
	State  []byte
	Config []byte // empty if there was no config file
}

// Write writes an archive of c and the folders in stateDir. A file that cannot
// be opened is left out, and returned among skipped.
func Write(w io.Writer, stateDir string, c Contents) (files int, skipped []error, err error) {
	root, err := filepath.Abs(stateDir)
	if err != nil {
		return 0, nil, err
	}
	zipped := gzip.NewWriter(w)
	p := &packer{archive: tar.NewWriter(zipped), root: root}
	err = errors.Join(p.addBytes(markerName, []byte(marker)), p.addBytes(stateName, c.State), p.addBytes(configName, c.Config))
	for _, name := range folders {
		if path := filepath.Join(root, name); err == nil && exists(path) {
			err = p.add(name, path, nil)
		}
	}
	if err == nil {
		err = errors.Join(p.archive.Close(), zipped.Close())
	}
	return p.files, p.skipped, err
}

type packer struct {
	archive *tar.Writer
	root    string
	files   int
	skipped []error
}

func (p *packer) addBytes(name string, data []byte) error {
	if len(data) == 0 {
		return nil
	}
	err := p.archive.WriteHeader(&tar.Header{Name: name, Mode: 0o644, Size: int64(len(data)), ModTime: time.Now()})
	if err == nil {
		_, err = p.archive.Write(data)
	}
	return err
}

// add packs the file or folder at path under a name. It follows links, since what they point
// to may not be there at a restore; the way that led here keeps it from going in circles.
func (p *packer) add(name, path string, way []fs.FileInfo) error {
	path = resolveMoved(p.root, path)
	// Without O_NONBLOCK, opening a named pipe would wait for a writer for ever.
	source, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		p.skipped = append(p.skipped, fmt.Errorf("%s: %w", text.Name(path), errors.Unwrap(err)))
		return nil
	}
	defer source.Close()
	info, err := source.Stat()
	switch {
	case err != nil:
		return err
	case !info.IsDir() && len(way) == 0:
		p.skipped = append(p.skipped, fmt.Errorf("%s: it is not a folder", text.Name(path)))
		return nil
	case info.Mode().IsRegular():
		p.files++
		if err = p.archive.WriteHeader(&tar.Header{Name: name, Mode: 0o644, Size: info.Size(), ModTime: info.ModTime()}); err == nil {
			_, err = io.CopyN(p.archive, source, info.Size())
		}
		if errors.Is(err, io.EOF) {
			return fmt.Errorf("%s changed while it was read: try again", text.Name(path))
		}
		return err
	case !info.IsDir() || slices.ContainsFunc(way, func(above fs.FileInfo) bool { return os.SameFile(above, info) }):
		return nil // A pipe, or a link back up, holds nothing more.
	}
	names, err := source.Readdirnames(-1)
	if err != nil {
		return err
	}
	names = slices.DeleteFunc(names, disk.IsTemporary) // such as this very archive
	slices.Sort(names)
	err = p.archive.WriteHeader(&tar.Header{Typeflag: tar.TypeDir, Name: name + "/", Mode: 0o755, ModTime: info.ModTime()})
	for i := 0; i < len(names) && err == nil; i++ {
		err = p.add(name+"/"+names[i], filepath.Join(path, names[i]), append(way, info))
	}
	return err
}
