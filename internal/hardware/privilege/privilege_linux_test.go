package privilege

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

const (
	rights  = 1<<unix.CAP_SYS_RAWIO | 1<<unix.CAP_SYS_NICE
	inChild = "PRIVILEGE_TEST_CHILD"
)

// capabilities returns those that every thread has in effect, and those that any has in any set.
func capabilities(t *testing.T) (all, some uint64) {
	files, _ := filepath.Glob("/proc/self/task/*/status")
	all = ^uint64(0)
	for _, file := range files {
		status, _ := os.ReadFile(file)
		for _, set := range regexp.MustCompile(`Cap(Inh|Prm|Eff|Amb):\s*(\w+)`).FindAllSubmatch(status, -1) {
			held, err := strconv.ParseUint(string(set[2]), 16, 64)
			if err != nil {
				t.Fatal(err)
			}
			if some |= held; string(set[1]) == "Eff" {
				all &= held
			}
		}
	}
	return all, some
}

func TestDropReachesEveryThread(t *testing.T) {
	if os.Getenv(inChild) != "" {
		dropInChild(t)
		return
	}
	if all, _ := capabilities(t); testing.Short() || all&rights != rights {
		t.Skip("runs the test binary, with rights that only root can give")
	}
	if _, _, errno := syscall.AllThreadsSyscall(unix.SYS_GETPID, 0, 0, 0); errno == unix.ENOTSUP {
		t.Skip("with cgo, Go cannot reach every thread")
	}
	for name, attr := range map[string]*syscall.SysProcAttr{
		"root": nil,
		"the service": {
			Credential:  &syscall.Credential{Uid: 65534, Gid: 65534},
			AmbientCaps: []uintptr{unix.CAP_SYS_RAWIO, unix.CAP_SYS_NICE, unix.CAP_DAC_OVERRIDE},
		},
	} {
		child := exec.Command("/proc/self/exe", "-test.run=^"+t.Name()+"$")
		child.Env, child.SysProcAttr = append(os.Environ(), inChild+"=1"), attr
		if out, err := child.CombinedOutput(); err != nil {
			t.Errorf("as %s: %v\n%s", name, err, out)
		}
	}
}

func dropInChild(t *testing.T) {
	locked := make(chan struct{})
	for range 4 {
		go func() {
			runtime.LockOSThread()
			locked <- struct{}{}
			<-t.Context().Done()
		}()
		<-locked
	}
	before, _ := capabilities(t)
	if before&rights != rights {
		t.Fatalf("began with only %#x", before)
	}
	if err := errors.Join(Drop(), Drop()); err != nil {
		t.Fatal(err)
	}
	var want uint64
	if os.Geteuid() == 0 {
		want = before &^ rights
	}
	if all, some := capabilities(t); all != want || some != want {
		t.Errorf("all threads hold %#x and some %#x, want %#x", all, some, want)
	}
	if err := unix.SchedSetAttr(0, &unix.SchedAttr{Policy: unix.SCHED_FIFO, Priority: 1}, 0); !errors.Is(err, unix.EPERM) {
		t.Errorf("asking for real-time priority gave %v", err)
	}
}

func TestRevokeTakesOnlyThatDevice(t *testing.T) {
	read := func(f *os.File) error {
		defer f.Close()
		_, err := f.Read(make([]byte, 1))
		return err
	}
	// /dev/full stands in for /dev/mem.
	full, err1 := os.Open("/dev/full")
	zero, err2 := os.Open("/dev/zero")
	if err := errors.Join(err1, err2, revoke(unix.Mkdev(1, 7))); err != nil {
		t.Fatal(err)
	}
	if revoked, kept := read(full), read(zero); !errors.Is(revoked, io.EOF) || kept != nil {
		t.Errorf("reading the revoked device gave %v, and the other %v", revoked, kept)
	}
}
