package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"
)

// A Stamp tells whether a file is still the same: any write, and any change of
// owner or mode, gives another.
type Stamp struct {
	inode                   uint64
	size, modified, changed int64
}

// StampOf returns the stamp of a file that [os.Stat] described.
func StampOf(info fs.FileInfo) Stamp {
	stat := info.Sys().(*syscall.Stat_t)
	return Stamp{stat.Ino, stat.Size, info.ModTime().UnixNano(), changeTime(stat)}
}

// ownerOf returns the owner and group of a file or folder, or nil if it is not there.
func ownerOf(path string) *syscall.Stat_t {
	info, err := os.Stat(path)
	if err != nil {
		return nil
	}
	return info.Sys().(*syscall.Stat_t)
}

// give passes a new file to an owner, as far as the caller may.
func give(chown func(uid, gid int) error, owner *syscall.Stat_t) {
	if owner != nil && chown(int(owner.Uid), int(owner.Gid)) != nil {
		_ = chown(-1, int(owner.Gid)) // Only root may give a file away.
	}
}

// InheritOwner gives a new file or folder the owner of the folder that it is in,
// so that a run as root leaves nothing that the service cannot use.
func InheritOwner(path string) {
	give(func(uid, gid int) error { return os.Lchown(path, uid, gid) }, ownerOf(filepath.Dir(path)))
}

// MakeFolder is like [os.MkdirAll], with [InheritOwner] for each folder that it makes.
func MakeFolder(dir string) error {
	err := os.Mkdir(dir, 0o775)
	if errors.Is(err, fs.ErrNotExist) && dir != filepath.Dir(dir) {
		if err = MakeFolder(filepath.Dir(dir)); err == nil {
			err = os.Mkdir(dir, 0o775)
		}
	}
	if err == nil {
		InheritOwner(dir)
	} else if errors.Is(err, fs.ErrExist) {
		return nil
	}
	return err
}

// Create is like [WriteFile] for a new file, which gets the owner of its folder.
// If the name is taken, the error matches [fs.ErrExist].
func Create(path string, data []byte, mode fs.FileMode) error {
	return Replace(createOnly{}, path, data, mode)
}

type createOnly struct{ osDisk }

func (createOnly) Rename(from, to string) error { return Move(from, to) }

// Move is like [os.Rename], but fails with [fs.ErrExist] rather than replace anything.
func Move(from, to string) error {
	err := renameNoReplace(from, to)
	if errors.Is(err, unix.EINVAL) { // Network file systems lack the flag.
		if _, err = os.Lstat(to); err != nil {
			return os.Rename(from, to)
		}
		err = unix.EEXIST
	}
	if err != nil {
		return &fs.PathError{Op: "move", Path: from, Err: err}
	}
	return nil
}

// SyncFolder makes the names in dir survive a power cut.
func SyncFolder(dir string) error { return osDisk{}.SyncDir(dir) }

// SyncCard writes out the whole file system that holds dir, which is much quicker
// than thousands of files one by one.
func SyncCard(dir string) error {
	d, err := os.Open(dir)
	if err != nil {
		return err
	}
	defer d.Close()
	return os.NewSyscallError("sync", syncFileSystem(d))
}
