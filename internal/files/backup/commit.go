package backup

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"lifepanel/internal/files/disk"
)

// A restore is unpacked into the staging folder. Once all of it is on the card,
// a note there names the folder for what it replaces, and from then on the
// restore counts as done: if the power fails, the next start finishes it.
func stagingDir(stateDir string) string { return filepath.Join(stateDir, ".restore") }
func notePath(stateDir string) string   { return filepath.Join(stagingDir(stateDir), "replaced-go-to") }

// ConfigPath returns where a restore leaves the backup's config file.
func ConfigPath(stateDir string) string { return filepath.Join(stateDir, restoredConfig) }

const restoredConfig = "restored-config.toml"

// move is replaced by tests, to fail at any step.
var move = disk.Move

// Commit puts c and what [Unpack] unpacked in place, and returns the folder that
// has what was there before. After an error nothing has changed.
func Commit(stateDir string, c Contents) (kept string, err error) {
	staging := stagingDir(stateDir)
	err = disk.Create(filepath.Join(staging, stateName), c.State, 0o640)
	if err == nil && len(c.Config) > 0 {
		err = disk.Create(filepath.Join(staging, restoredConfig), c.Config, 0o644)
	}
	if err == nil {
		err = syncCard(staging)
	}
	kept = keptPath(stateDir, slices.Max(append(keptNumbers(stateDir), 0))+1)
	if err == nil {
		err = disk.Create(notePath(stateDir), []byte(filepath.Base(kept)), 0o640)
	}
	var undo func() error
	if err == nil {
		undo, err = exchange(stateDir, kept)
	}
	if err != nil && undo != nil && undo() != nil {
		return "", fmt.Errorf("%w; the restore is half done, and will be finished when lifepanel next starts", err)
	}
	_ = os.Remove(notePath(stateDir)) // If it stays, the next start looks at it again.
	if err != nil {
		_ = os.Remove(kept) // It is empty, or was never made.
		return "", errors.Join(err, disk.SyncFolder(staging))
	}
	return kept, nil
}

// Interrupted reports whether a restore was cut off in the middle of [Commit].
func Interrupted(stateDir string) bool { return exists(notePath(stateDir)) }

// Finish completes a restore that was interrupted.
func Finish(stateDir string) error {
	name, err := os.ReadFile(notePath(stateDir))
	if err == nil {
		_, err = exchange(stateDir, filepath.Join(stateDir, filepath.Base(string(name))))
	}
	if err != nil {
		return err
	}
	return os.Remove(notePath(stateDir))
}

// Discard removes what [Unpack] left, unless [Finish] still needs it.
func Discard(stateDir string) {
	if !Interrupted(stateDir) {
		_ = os.RemoveAll(stagingDir(stateDir)) // What stays takes room, and no more.
	}
}

// exchange moves each thing that is still staged into place, and what was there
// into kept. It may be run again from any point.
func exchange(stateDir, kept string) (undo func() error, err error) {
	var done [][2]string
	undo = func() error {
		for _, m := range slices.Backward(done) {
			if err := move(m[1], m[0]); err != nil {
				return err
			}
		}
		return syncCard(stateDir)
	}
	if err := disk.MakeFolder(kept); err != nil {
		return undo, err
	}
	for _, name := range append(slices.Clone(folders), restoredConfig, stateName) {
		staged, live, old := filepath.Join(stagingDir(stateDir), name), filepath.Join(stateDir, name), filepath.Join(kept, name)
		for n := 2; exists(old); n++ { // After a power cut, the system may have made the folder anew.
			old = filepath.Join(kept, fmt.Sprint(name, "-", n))
		}
		for _, m := range [][2]string{{live, old}, {staged, live}} {
			if !exists(staged) || !exists(m[0]) {
				continue
			}
			if err := move(m[0], m[1]); err != nil {
				return undo, err
			}
			done = append(done, m)
		}
	}
	return undo, syncCard(stateDir)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// syncCard is replaced by tests.
var syncCard = disk.SyncCard
