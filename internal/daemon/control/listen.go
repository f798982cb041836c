package control

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"

	"lifepanel/internal/files/disk"
)

// ErrInUse means that another daemon serves the socket.
var ErrInUse = errors.New("another lifepanel is running on this socket")

// maxPath is the room for a name in a Unix socket address, less its final zero.
const maxPath = len(unix.RawSockaddrUnix{}.Path) - 1

func checkPath(path string) error {
	if len(path) > maxPath {
		return fmt.Errorf("socket %s: the path has %d bytes and Linux allows %d; choose a shorter one with --socket",
			path, len(path), maxPath)
	}
	return nil
}

type lockedListener struct {
	net.Listener
	lock *os.File
}

func (l lockedListener) Close() error { return errors.Join(l.Listener.Close(), l.lock.Close()) }

// Listen makes the socket with the given permissions, replacing one left by a crash.
func Listen(path string, mode fs.FileMode) (net.Listener, error) {
	if err := checkPath(path); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	// The lock, and not the socket, says who owns the path: two daemons that
	// start together would otherwise both take the socket for a stale one.
	lock, err := os.OpenFile(path+".lock", os.O_RDONLY|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	disk.InheritOwner(lock.Name())
	listener, err := listenLocked(path, mode, lock)
	if err != nil {
		lock.Close()
		return nil, fmt.Errorf("socket %s: %w", path, err)
	}
	return lockedListener{listener, lock}, nil
}

func listenLocked(path string, mode fs.FileMode, lock *os.File) (net.Listener, error) {
	if err := unix.Flock(int(lock.Fd()), unix.LOCK_EX|unix.LOCK_NB); errors.Is(err, unix.EWOULDBLOCK) {
		return nil, fmt.Errorf("%w; see it with 'lifepanel watch', or give this one its own --socket and --state-dir", ErrInUse)
	} else if err != nil {
		return nil, err
	}
	if info, err := os.Lstat(path); err == nil {
		if info.Mode().Type() != fs.ModeSocket {
			return nil, errors.New("a file that is no socket is in the way; choose another path with --socket")
		}
		if err := os.Remove(path); err != nil {
			return nil, err
		}
	}
	// Linux gives the file the mode of the descriptor, so it is private from its first moment.
	config := net.ListenConfig{Control: func(_, _ string, raw syscall.RawConn) error {
		var chmodErr error
		err := raw.Control(func(fd uintptr) { chmodErr = unix.Fchmod(int(fd), 0o600) })
		return errors.Join(err, chmodErr)
	}}
	listener, err := config.Listen(context.Background(), "unix", path)
	if err != nil {
		return nil, err
	}
	if err := os.Chmod(path, mode); err != nil {
		listener.Close()
		return nil, err
	}
	return listener, nil
}
