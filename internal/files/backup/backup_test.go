package backup

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"lifepanel/internal/files/disk"
	"lifepanel/internal/testenv/reference"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// files is the text of each file in a folder, by its path there.
type files map[string]string

func (f files) write(t *testing.T) string {
	dir := t.TempDir()
	for name, text := range f {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	return dir
}

func (f files) expect(t *testing.T, when, dir string) {
	t.Helper()
	found := files{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			data, _ := os.ReadFile(filepath.Join(dir, name))
			found[name] = string(data)
		}
		return err
	}))
	if !maps.Equal(found, f) {
		t.Fatalf("%s, the folder holds %q, want %q", when, found, f)
	}
}

var (
	before = files{"state.json": "old state", "patterns/old.rle": "old", "other": "stays"}
	after  = files{
		"state.json": "new state", "restored-config.toml": "new config", "patterns/a.rle": "a", "patterns/new\nline/\xff.rle": "b", "other": "stays",
		"before-restore-1/state.json": "old state", "before-restore-1/patterns/old.rle": "old",
	}
)

func archive(t *testing.T) []byte {
	var out bytes.Buffer
	dir := files{"patterns/a.rle": "a", "patterns/new\nline/\xff.rle": "b", "unrelated": "c"}.write(t)
	n, skipped, err := Write(&out, dir, Contents{State: []byte("new state"), Config: []byte("new config")})
	if n != 2 || skipped != nil || err != nil {
		t.Fatalf("packed %d files, skipped %v: %v", n, skipped, err)
	}
	return out.Bytes()
}

func restore(data []byte, dir string) error {
	defer Discard(dir)
	c, _, err := Unpack(bytes.NewReader(data), dir)
	if err == nil {
		_, err = Commit(dir, c)
	}
	return err
}

// skipSync spares a test the wait for everything else that is being written to the disk.
func skipSync(t *testing.T) {
	sync := syncCard
	syncCard = func(string) error { return nil }
	t.Cleanup(func() { syncCard = sync })
}

func TestRestoreKeepsWhatItReplaces(t *testing.T) {
	skipSync(t)
	dir := before.write(t)
	mode := fs.ModeDir | fs.ModeSetgid | 0o770
	must(t, os.Chmod(filepath.Join(dir, "patterns"), mode))
	isRoot := os.Chown(dir, 1234, 5678) == nil
	must(t, restore(archive(t), dir))
	after.expect(t, "after a restore", dir)
	if info, _ := os.Stat(filepath.Join(dir, "patterns")); info.Mode() != mode {
		t.Errorf("the patterns folder has mode %v", info.Mode())
	}
	for name := range after {
		info, _ := os.Stat(filepath.Join(dir, name))
		if owner := info.Sys().(*syscall.Stat_t).Uid; isRoot && owner != 1234 && name != "other" && !strings.HasPrefix(name, "before") {
			t.Errorf("%q belongs to %d", name, owner)
		}
	}
	must(t, restore(archive(t), dir))
	if !exists(filepath.Join(dir, "before-restore-2/patterns/a.rle")) || !exists(filepath.Join(dir, "before-restore-1/patterns/old.rle")) {
		t.Error("a second restore lost something")
	}
}

func TestRestoreIsAllOrNothing(t *testing.T) {
	skipSync(t)
	defer func() { move = disk.Move }()
	const moves = 5
	for n := 1; n <= moves; n++ {
		for _, powerCut := range []bool{false, true} {
			dir, step := before.write(t), 0
			move = func(from, to string) error {
				if step++; step == n || powerCut && step > n {
					return syscall.EIO
				}
				return disk.Move(from, to)
			}
			when := fmt.Sprintf("with a failure at move %d (power cut: %v)", n, powerCut)
			if restore(archive(t), dir) == nil {
				t.Fatal(when, "it reported success")
			}
			if move = disk.Move; !powerCut || n == 1 {
				before.expect(t, when, dir)
				continue
			}
			must(t, os.MkdirAll(filepath.Join(dir, "patterns"), 0o755)) // as systemd does at boot
			if !Interrupted(dir) {
				t.Fatal(when, "the next start would not know")
			}
			must(t, Finish(dir))
			Discard(dir)
			after.expect(t, when, dir)
		}
	}
}

func TestDamageIsRefused(t *testing.T) {
	good, dir := archive(t), before.write(t)
	const unchecked = 10 // gzip's header, whose date and system mean nothing
	for i := unchecked; i < len(good); i += reference.Scale(50, 10, 2) {
		flipped := bytes.Clone(good)
		flipped[i] ^= 0x04
		for how, data := range map[string][]byte{"a flipped bit": flipped, "a cut": good[:i]} {
			c, _, err := Unpack(bytes.NewReader(data), dir)
			if err == nil && how != "a cut" && string(c.State) == "new state" {
				// The bit was padding, so the checksum held.
				files{"patterns/a.rle": "a", "patterns/new\nline/\xff.rle": "b"}.expect(t, how, stagingDir(dir))
			} else if err == nil || !strings.Contains(err.Error(), "damaged") {
				t.Errorf("with %s at byte %d, the error is %v", how, i, err)
			}
			Discard(dir)
		}
	}
	before.expect(t, "after refusals", dir)
}

func TestForeignArchivesAreRefused(t *testing.T) {
	pack := func(markerText string, members ...tar.Header) []byte {
		var out bytes.Buffer
		zipped := gzip.NewWriter(&out)
		p := packer{archive: tar.NewWriter(zipped)}
		must(t, p.addBytes(markerName, []byte(markerText)))
		for _, member := range members {
			must(t, p.archive.WriteHeader(&member))
		}
		_ = p.archive.Close() // A member that claims a size has no data.
		must(t, zipped.Close())
		return out.Bytes()
	}
	dir := before.write(t)
	for _, test := range []struct {
		data []byte
		want string
	}{
		{nil, "not a lifepanel backup"},
		{[]byte("PK\x03\x04 and so on"), "not a lifepanel backup"},
		{pack("", tar.Header{Name: "holiday.jpg"}), "not a lifepanel backup"},
		{pack("lifepanel backup, format 2\n"), "newer lifepanel"},
		{pack(marker), "no state.json"},
		{pack(marker, tar.Header{Name: "state.json", Size: 1 << 30}), "larger than"},
		{pack(marker, tar.Header{Name: "patterns/huge", Size: 1 << 60}), "no space"},
		{pack(marker, tar.Header{Name: "patterns/../../other"}), "no place"},
		{pack(marker, tar.Header{Name: "/patterns/a"}), "no place"},
		{pack(marker, tar.Header{Name: "patterns/link", Typeflag: tar.TypeSymlink, Linkname: ".."}), "no place"},
	} {
		if err := restore(test.data, dir); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("the error is %v, want %q", err, test.want)
		}
		if Verify(bytes.NewReader(test.data)) == nil {
			t.Errorf("Verify passes an archive that gives %q", test.want)
		}
		before.expect(t, test.want, dir)
	}
}

func TestBackupFollowsLinksAndNamesWhatItLeavesOut(t *testing.T) {
	dir := files{"patterns/a": "a", "elsewhere/b": "b"}.write(t)
	for name, target := range map[string]string{"linked": "../elsewhere", "circle": ".", "broken": "nowhere"} {
		must(t, os.Symlink(target, filepath.Join(dir, "patterns", name)))
	}
	must(t, syscall.Mkfifo(filepath.Join(dir, "patterns", "pipe"), 0o644))
	var out bytes.Buffer
	if _, skipped, err := Write(&out, dir, Contents{State: []byte("state")}); err != nil || len(skipped) != 1 || !strings.Contains(skipped[0].Error(), "broken") {
		t.Fatalf("skipped %v: %v", skipped, err)
	}
	fresh := t.TempDir()
	_, _, err := Unpack(&out, fresh)
	must(t, err)
	files{"patterns/a": "a", "patterns/linked/b": "b"}.expect(t, "unpacked", stagingDir(fresh))
}

func TestWhatARestoreReplacedComesBackThroughItsLinks(t *testing.T) {
	skipSync(t)
	outer := files{"shared/b": "b", "state/state.json": "old", "state/beside/c": "c", "state/rules/d": "d", "state/patterns/sub/a": "a"}.write(t)
	dir := filepath.Join(outer, "state")
	for name, target := range map[string]string{
		"out": "../../shared", "sub/beside": "../../beside/c", "inside": "sub/a", "chain": "sub/beside", "across": "../rules/d",
		"absolute": filepath.Join(dir, "patterns/sub/a"),
	} {
		must(t, os.Symlink(target, filepath.Join(dir, "patterns", name)))
	}
	must(t, restore(archive(t), dir))
	var out bytes.Buffer
	if _, skipped, err := Write(&out, keptPath(dir, 1), Contents{State: []byte("old")}); skipped != nil || err != nil {
		t.Fatalf("skipped %v: %v", skipped, err)
	}
	must(t, Verify(bytes.NewReader(out.Bytes())))
	must(t, restore(out.Bytes(), dir))
	files{"out/b": "b", "sub/a": "a", "sub/beside": "c", "inside": "a", "chain": "c", "across": "d", "absolute": "a"}.
		expect(t, "after undoing a restore", filepath.Join(dir, "patterns"))
}

func TestOnlyTheNewestFoldersStay(t *testing.T) {
	skipSync(t)
	dir := files{"before-restore-01/mine": "mine"}.write(t)
	var deleted []string
	for range MostKept + 2 {
		must(t, restore(archive(t), dir))
		deleted = append(deleted, Prune(dir)...)
	}
	if fmt.Sprint(deleted) != fmt.Sprint([]string{keptPath(dir, 1), keptPath(dir, 2)}) ||
		fmt.Sprint(keptNumbers(dir)) != "[3 4 5 6 7 8 9 10 11]" || !exists(filepath.Join(dir, "before-restore-01/mine")) {
		t.Errorf("deleted %v, and left %v", deleted, keptNumbers(dir))
	}
}

func TestFolderStaysOnlyIfAFileWouldBeLost(t *testing.T) {
	skipSync(t)
	for _, test := range []struct {
		files
		removed bool
	}{
		{files{"state.json": "old"}, true},
		{files{"patterns/a.rle": "a"}, true},
		{files{"patterns/a.rle": "edited"}, false},
		{files{"patterns/a.rle": "a", "rules/b.rule": "b"}, false},
	} {
		dir := test.write(t)
		must(t, restore(archive(t), dir))
		if kept := keptPath(dir, 1); RemoveIfSame(dir, kept) != test.removed || exists(kept) == test.removed {
			t.Errorf("with %q, the folder's removal is not %v", test.files, test.removed)
		}
	}
}
