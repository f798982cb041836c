package backup

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// What a restore replaces is kept in a folder with this prefix, and a number that is higher for a later restore.
const keptPrefix = "before-restore-"

// MostKept is how many of those folders stay.
const MostKept = 9

func keptPath(stateDir string, n int) string {
	return filepath.Join(stateDir, fmt.Sprint(keptPrefix, n))
}

// keptNumber is 0 for any other name.
func keptNumber(name string) int {
	if n, _ := strconv.Atoi(strings.TrimPrefix(name, keptPrefix)); n > 0 && name == keptPath("", n) {
		return n
	}
	return 0
}

// keptNumbers returns the numbers in use, oldest first.
func keptNumbers(stateDir string) (numbers []int) {
	entries, _ := os.ReadDir(stateDir) // Without a list, a restore still replaces nothing: see exchange.
	for _, entry := range entries {
		if n := keptNumber(entry.Name()); n > 0 {
			numbers = append(numbers, n)
		}
	}
	slices.Sort(numbers)
	return numbers
}

// Prune deletes all but the newest [MostKept] folders that restores have left, and returns their paths.
func Prune(stateDir string) (deleted []string) {
	numbers := keptNumbers(stateDir)
	for _, n := range numbers[:max(len(numbers)-MostKept, 0)] {
		if path := keptPath(stateDir, n); os.RemoveAll(path) == nil {
			deleted = append(deleted, path)
		}
	}
	return deleted
}

// RemoveIfSame deletes a folder that [Commit] returned, if the restore has brought back every file in its
// folders. It reports whether it did. The caller must know that the state file there is not needed.
func RemoveIfSame(stateDir, kept string) bool {
	same := true
	err := fs.WalkDir(os.DirFS(kept), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == stateName || name == restoredConfig {
			return err
		}
		if same = entry.Type().IsRegular() && sameContents(filepath.Join(kept, name), filepath.Join(stateDir, name)); !same {
			return fs.SkipAll
		}
		return nil
	})
	return err == nil && same && os.RemoveAll(kept) == nil
}

func sameContents(paths ...string) bool {
	sums := map[string]bool{}
	for _, path := range paths {
		file, err := os.Open(path)
		if err != nil {
			return false
		}
		sum := sha256.New()
		_, err = io.Copy(sum, file)
		if file.Close(); err != nil {
			return false
		}
		sums[string(sum.Sum(nil))] = true
	}
	return len(sums) == 1
}

// mostLinks is where a chain of links counts as a circle, as it does in the kernel.
const mostLinks = 40

// resolveMoved returns what path stands for. If root is a folder that a restore left, the
// links in it were written for the state folder above, and lead where they did from there.
func resolveMoved(root, path string) string {
	if keptNumber(filepath.Base(root)) == 0 {
		return path
	}
	home := filepath.Dir(root)
	for range mostLinks {
		target, err := os.Readlink(path)
		dir, inRoot := strings.CutPrefix(filepath.Dir(path)+"/", root+"/")
		if err != nil || !inRoot {
			break
		}
		if path = filepath.Clean(target); !filepath.IsAbs(target) {
			path = filepath.Join(home, dir, target)
		}
		name, inHome := strings.CutPrefix(path, home+"/")
		if top, _, _ := strings.Cut(name, "/"); inHome && slices.Contains(folders, top) {
			path = filepath.Join(root, name) // It was moved along with the link.
		}
	}
	return path
}
