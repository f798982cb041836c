package store

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"time"

	"lifepanel/internal/files/disk"
)

// fakeDisk is one folder on a card that keeps only what was synced. It numbers
// the steps that change anything, so that a test can make any of them fail.
type fakeDisk struct {
	mu sync.Mutex
	// fault, if not nil, gives the error of a step.
	fault func(step int) error
	delay time.Duration // of each sync

	steps   int
	created []time.Time
	names   folder   // as a running program sees them
	durable folder   // as of the last SyncDir
	pending []change // since then
}

type (
	folder map[string]*inode
	change func(folder)
	inode  struct{ data, synced []byte }
)

func newFakeDisk(files map[string][]byte) *fakeDisk {
	d := &fakeDisk{names: folder{}}
	for name, data := range files {
		d.names[name] = &inode{data, data}
	}
	d.durable = maps.Clone(d.names)
	return d
}

// step does one thing to the disk, unless it is to fail.
func (d *fakeDisk) step(do func()) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.steps++
	if d.fault != nil {
		if err := d.fault(d.steps); err != nil {
			return err
		}
	}
	do()
	return nil
}

func (d *fakeDisk) change(c change) {
	c(d.names)
	d.pending = append(d.pending, c)
}

// afterPowerCut returns every state in which the card could be found: with any
// subset of the unsynced changes to the folder, and with unsynced data lost,
// cut short, zeroed or complete.
func (d *fakeDisk) afterPowerCut() (disks []*fakeDisk) {
	for subset := range 1 << len(d.pending) {
		names := maps.Clone(d.durable)
		for i, c := range d.pending {
			if subset>>i&1 == 1 {
				c(names)
			}
		}
		for fate := range 4 {
			files := map[string][]byte{}
			for name, n := range names {
				if files[name] = n.synced; !bytes.Equal(n.data, n.synced) {
					files[name] = [][]byte{n.synced, n.data[:len(n.data)/2], make([]byte, len(n.data)), n.data}[fate]
				}
			}
			disks = append(disks, newFakeDisk(files))
		}
	}
	return disks
}

func (d *fakeDisk) CreateTemp(dir, pattern string) (disk.File, error) {
	f := &fakeFile{disk: d, inode: &inode{}}
	return f, d.step(func() {
		name := fmt.Sprint(pattern, d.steps)
		f.path = filepath.Join(dir, name)
		d.created = append(d.created, time.Now())
		d.change(func(names folder) { names[name] = f.inode })
	})
}

func (d *fakeDisk) Rename(from, to string) error {
	from, to = filepath.Base(from), filepath.Base(to)
	if _, err := d.ReadFile(from); err != nil {
		return err
	}
	return d.step(func() {
		n := d.names[from]
		d.change(func(names folder) {
			delete(names, from)
			names[to] = n
		})
	})
}

func (d *fakeDisk) Remove(path string) error {
	return d.step(func() { d.change(func(names folder) { delete(names, filepath.Base(path)) }) })
}

func (d *fakeDisk) SyncDir(string) error {
	return d.step(func() { d.durable, d.pending = maps.Clone(d.names), nil })
}

func (d *fakeDisk) ReadFile(path string) ([]byte, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if n, ok := d.names[filepath.Base(path)]; ok {
		return n.data, nil
	}
	return nil, syscall.ENOENT
}

func (d *fakeDisk) Names(string) ([]string, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Sorted(maps.Keys(d.names)), nil
}

func (d *fakeDisk) Stamp(string) disk.Stamp { return disk.Stamp{} }

func (d *fakeDisk) setFault(err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.fault = func(int) error { return err }
}

type fakeFile struct {
	disk  *fakeDisk
	inode *inode
	path  string
}

func (f *fakeFile) Name() string            { return f.path }
func (f *fakeFile) Chmod(fs.FileMode) error { return f.disk.step(func() {}) }
func (f *fakeFile) Chown(int, int) error    { return f.disk.step(func() {}) }
func (f *fakeFile) Close() error            { return f.disk.step(func() {}) }

func (f *fakeFile) Sync() error {
	time.Sleep(f.disk.delay)
	return f.disk.step(func() { f.inode.synced = f.inode.data })
}

// Write takes two steps, so that it can fail half way.
func (f *fakeFile) Write(p []byte) (n int, err error) {
	for _, part := range [][]byte{p[:len(p)/2], p[len(p)/2:]} {
		if err := f.disk.step(func() { f.inode.data = slices.Concat(f.inode.data, part) }); err != nil {
			return n, err
		}
		n += len(part)
	}
	return n, nil
}
