package store

import (
	"fmt"
	"os"

	"lifepanel/internal/files/disk"
)

// MaxSize is the size of the largest state file. It is far beyond the state of the largest panel,
// and within a Pi Zero's memory.
const MaxSize = 32 << 20

var errTooLarge = fmt.Errorf("larger than %d MiB", MaxSize>>20)

// card is all that the store does with files. Tests put in one that fails or loses power.
type card interface {
	disk.Layer
	// ReadFile refuses a file of more than MaxSize bytes.
	ReadFile(path string) ([]byte, error)
	Names(dir string) ([]string, error)
	// Stamp is zero for a file that is not there.
	Stamp(path string) disk.Stamp
}

type realCard struct{ disk.Layer }

func (realCard) ReadFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, disk.ErrNotRegular
	case info.Size() > MaxSize:
		return nil, errTooLarge
	}
	return os.ReadFile(path)
}

func (realCard) Names(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names, err
}

func (realCard) Stamp(path string) disk.Stamp {
	info, err := os.Stat(path)
	if err != nil {
		return disk.Stamp{}
	}
	return disk.StampOf(info)
}
