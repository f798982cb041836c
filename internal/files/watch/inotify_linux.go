package watch

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sys/unix"
)

// What to hear of. Folders that only lie on the way are asked for nothing but
// their own fate, so that their traffic wakes nobody.
const (
	selfEvents  = unix.IN_MOVE_SELF | unix.IN_DELETE_SELF
	nameEvents  = unix.IN_CREATE | unix.IN_DELETE | unix.IN_MOVE
	writeEvents = unix.IN_MODIFY | unix.IN_CLOSE_WRITE | unix.IN_ATTRIB
	maxLinks    = 40  // as in the kernel
	anyName     = "/" // which no file has
)

// A watcher hears of changes. It uses inotify directly because fsnotify does
// not pass on IN_CLOSE_WRITE, the only sure sign that a save in place is complete.
type watcher struct {
	events   chan struct{}
	writing  atomic.Bool // a program has written to the file and not yet closed it
	reliable bool        // no change can go unheard
	follow   func()      // watches the path afresh, and nothing else
	close    func()

	fd    int // -1 without inotify, when every watch fails
	mu    sync.Mutex
	names map[int][]string // by watch, the entries that matter in its folder
}

func newWatcher(path string) *watcher {
	fd, _ := unix.InotifyInit1(unix.IN_CLOEXEC | unix.IN_NONBLOCK)
	source := os.NewFile(uintptr(fd), "inotify") // in Go's poller, so that Close ends a Read
	w := &watcher{fd: fd, events: make(chan struct{}, 1)}
	var listening sync.WaitGroup
	w.follow, w.close = func() { w.walk(path) }, func() { source.Close(); listening.Wait() }
	listening.Go(func() { w.listen(source) })
	return w
}

func (w *watcher) enter(dir string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if _, err := os.Stat(dir); err == nil { // Otherwise its parent tells when it comes.
		w.addLocked(dir, nameEvents|writeEvents, anyName)
	}
}

func (w *watcher) addLocked(path string, mask uint32, names ...string) {
	if wd, err := unix.InotifyAddWatch(w.fd, path, mask|selfEvents|unix.IN_MASK_ADD); err == nil {
		w.names[wd] = append(w.names[wd], names...)
	} else if mask != 0 { // A folder on the way may be closed to reading; it is unlikely to move.
		w.reliable = false
	}
}

// walk follows the path as the kernel would. It watches every folder on the
// way, and the name of every link, of the first thing missing, and of the end.
func (w *watcher) walk(path string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	path, err := filepath.Abs(path)
	w.names, w.reliable = map[int][]string{}, err == nil
	dir, rest := "/", strings.Split(path, "/")
	for links := 0; len(rest) > 0 && links <= maxLinks; {
		name, path := rest[0], filepath.Join(dir, rest[0])
		rest = rest[1:]
		if len(rest) == 0 {
			w.addLocked(dir, nameEvents|writeEvents, name)
		} else if info, err := os.Lstat(path); err == nil && info.IsDir() {
			w.addLocked(path, 0)
			dir = path
			continue
		} else {
			w.addLocked(dir, nameEvents, name)
		}
		// Look again: what changed before the watch was in place makes no event.
		if target, err := os.Readlink(path); err == nil {
			if filepath.IsAbs(target) {
				dir = "/"
			}
			rest, links = append(strings.Split(target, "/"), rest...), links+1
			continue
		}
		if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() {
			w.addLocked(path, writeEvents) // It may be written under another name: a hard link, a bind mount.
		} else if err == nil && len(rest) > 0 {
			w.reliable = false
		}
		break
	}
}

func (w *watcher) listen(source *os.File) {
	buffer := make([]byte, 4096)
	for size, err := source.Read(buffer); err == nil; size, err = source.Read(buffer) {
		for rest := buffer[:size]; len(rest) >= unix.SizeofInotifyEvent; {
			var e unix.InotifyEvent
			start, _ := binary.Decode(rest, binary.NativeEndian, &e) // The length was checked.
			end := start + int(e.Len)
			w.heard(int(e.Wd), e.Mask, string(bytes.TrimRight(rest[start:end], "\x00")))
			rest = rest[end:]
		}
	}
}

func (w *watcher) heard(wd int, mask uint32, name string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	names, wanted := w.names[wd]
	if !wanted && mask&unix.IN_Q_OVERFLOW == 0 {
		_, _ = unix.InotifyRmWatch(w.fd, uint32(wd)) // left over from an earlier walk, or gone already
		return
	}
	if name != "" && !slices.Contains(names, name) && !slices.Contains(names, anyName) {
		return
	}
	if mask&unix.IN_ATTRIB == 0 {
		w.writing.Store(mask&unix.IN_MODIFY != 0)
	}
	select {
	case w.events <- struct{}{}:
	default:
	}
}
