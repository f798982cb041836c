package backup

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"lifepanel/internal/files/disk"
	"lifepanel/internal/files/store"
	"lifepanel/internal/text"
)

var errForeign = errors.New("it is not a lifepanel backup: give a file that 'lifepanel ctl backup' wrote")

func damaged(cause error) error {
	return fmt.Errorf("it is damaged or cut short (%w): copy it again, or use another backup", cause)
}

// Unpack reads and checks a whole archive, and unpacks its folders to a hidden
// place in stateDir. Nothing else changes until [Commit]. Call [Discard] in any case.
func Unpack(r io.Reader, stateDir string) (c Contents, files int, err error) {
	u := &unpacker{stateDir: stateDir, root: stagingDir(stateDir)}
	if err := u.read(r); err != nil {
		return c, 0, err
	}
	return u.Contents, u.files, nil
}

// Verify reads a whole archive as [Unpack] does, and writes nothing.
func Verify(r io.Reader) error { return (&unpacker{dry: true}).read(r) }

func (u *unpacker) read(r io.Reader) error {
	zipped, err := gzip.NewReader(r)
	if err != nil {
		return errForeign
	}
	u.archive = tar.NewReader(zipped)
	if err = checkMarker(u.archive, zipped); err == nil && !u.dry {
		err = u.prepare()
	}
	for err == nil {
		err = u.next()
	}
	if !errors.Is(err, errEnd) {
		return err
	}
	// The checksum comes after tar's end, and a little padding.
	if _, err := io.CopyN(io.Discard, zipped, 1<<20); err == nil {
		return damaged(errors.New("it goes on after its end"))
	} else if !errors.Is(err, io.EOF) {
		return damaged(err)
	}
	if len(u.State) == 0 {
		return damaged(errors.New("it has no " + stateName))
	}
	return nil
}

func checkMarker(archive *tar.Reader, zipped io.Reader) error {
	header, err := archive.Next()
	var found []byte
	if err == nil && header.Name == markerName {
		found, err = io.ReadAll(io.LimitReader(archive, 100))
	}
	if string(found) == marker {
		return nil
	}
	// Damage can look like anything, so the checksum is asked first.
	if _, err := io.CopyN(io.Discard, zipped, 16<<20); err != nil && !errors.Is(err, io.EOF) {
		return damaged(err)
	}
	if err == nil && found != nil {
		return fmt.Errorf("it is from a newer lifepanel (%s): upgrade this one first", text.Line(strings.TrimSpace(string(found)), 40))
	}
	return errForeign
}

type unpacker struct {
	Contents
	archive        *tar.Reader
	stateDir, root string
	files          int
	dry            bool // nothing is written
}

// prepare makes every folder, so that one which the archive lacks is restored as empty.
func (u *unpacker) prepare() error {
	Discard(u.stateDir)
	if Interrupted(u.stateDir) {
		return errors.New("an earlier restore is unfinished: restart lifepanel first")
	}
	for _, name := range folders {
		if err := u.makeFolder(name); err != nil {
			return err
		}
	}
	return nil
}

// makeFolder gives a folder the mode of the one it is for, which may be open to a group.
func (u *unpacker) makeFolder(name string) error {
	dir := filepath.Join(u.root, name)
	if err := disk.MakeFolder(dir); err != nil {
		return err
	}
	top, _, _ := strings.Cut(name, "/")
	if old, err := os.Stat(filepath.Join(u.stateDir, top)); err == nil && old.IsDir() && os.Chmod(dir, old.Mode()|0o700) != nil {
		_ = os.Chmod(dir, old.Mode().Perm()|0o700) // The service may not set the setgid bit.
	}
	return nil
}

var errEnd = errors.New("end of the archive")

func (u *unpacker) next() (err error) {
	header, err := u.archive.Next()
	if errors.Is(err, io.EOF) {
		return errEnd
	} else if err != nil {
		return damaged(err)
	}
	name := path.Clean(header.Name)
	top, _, inside := strings.Cut(name, "/")
	isFile, inFolders := header.Typeflag == tar.TypeReg, slices.Contains(folders, top)
	switch {
	case isFile && name == stateName:
		u.State, err = u.readAll(header)
	case isFile && name == configName:
		u.Config, err = u.readAll(header)
	case u.dry && inFolders && (isFile && inside || header.Typeflag == tar.TypeDir):
	case isFile && inFolders && inside:
		err = u.writeFile(filepath.Join(u.root, name), header)
	case header.Typeflag == tar.TypeDir && inFolders:
		err = u.makeFolder(name)
	default:
		err = fmt.Errorf("it holds %q, which has no place in a backup for this version: it is damaged, or from a newer lifepanel",
			text.Name(header.Name))
	}
	return err
}

func (u *unpacker) readAll(header *tar.Header) ([]byte, error) {
	if header.Size > store.MaxSize {
		return nil, damaged(fmt.Errorf("its %s is larger than %d MiB", header.Name, store.MaxSize>>20))
	}
	data := make([]byte, header.Size)
	if _, err := io.ReadFull(u.archive, data); err != nil {
		return nil, damaged(err)
	}
	return data, nil
}

func (u *unpacker) writeFile(path string, header *tar.Header) error {
	var card unix.Statfs_t
	if unix.Statfs(u.root, &card) == nil && card.Blocks > 0 && uint64(header.Size)/uint64(card.Bsize) > card.Bavail {
		return &fs.PathError{Op: "unpack", Path: text.Name(header.Name), Err: syscall.ENOSPC}
	}
	if err := disk.MakeFolder(filepath.Dir(path)); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o664)
	if err != nil {
		return err
	}
	u.files++
	disk.InheritOwner(path)
	_ = file.Chmod(0o664) // FAT has no modes.
	if _, err = io.Copy(file, u.archive); err != nil && !errors.As(err, new(*fs.PathError)) {
		err = damaged(err)
	}
	if err = errors.Join(err, file.Close()); err == nil {
		_ = os.Chtimes(path, header.ModTime, header.ModTime) // The date is only a courtesy.
	}
	return err
}
