package disk

import (
	"io/fs"
	"os"
	"syscall"
)

// UserMode returns the mode for a file that a command writes for its user: that
// of the file it replaces, or else what the umask allows.
func UserMode(path string) fs.FileMode {
	if info, err := os.Stat(path); err == nil {
		return info.Mode().Perm()
	}
	// The umask can be read only by setting it. A file made meanwhile is private.
	mask := syscall.Umask(0o077)
	syscall.Umask(mask)
	return 0o666 &^ fs.FileMode(mask)
}
