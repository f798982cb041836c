//go:build rig

package guest

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"time"

	"lifepanel/rig/wire"
)

// rebooting is the kernel's last line before a reboot. An emulated Pi then hangs.
const rebooting = "reboot: Restarting system"

// qemu is one run of the emulator, from power-on to power cut.
type qemu struct {
	cmd     *exec.Cmd
	serial  io.Writer
	replies chan []byte // closed when the serial port is
	monitor *os.File
	answers *json.Decoder // from monitor
	tracer  *tracer
	readers sync.WaitGroup

	mu      sync.Mutex
	console bytes.Buffer // what the kernel and QEMU said
}

func startQEMU(args []string, gpio uint64) (*qemu, error) {
	pair, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC|syscall.SOCK_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	q := &qemu{replies: make(chan []byte, 1), monitor: os.NewFile(uintptr(pair[0]), "monitor"), tracer: &tracer{gpio: gpio}}
	q.answers = json.NewDecoder(q.monitor)
	theirMonitor := os.NewFile(uintptr(pair[1]), "monitor")
	defer theirMonitor.Close()
	trace, theirTrace, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	q.tracer.log = theirTrace

	// One thread for all cores boots several times faster on a small host.
	q.cmd = exec.Command(args[0], append(args[1:],
		"-accel", "tcg,thread=single", "-nic", "none", "-display", "none", "-monitor", "none", "-no-reboot",
		"-chardev", "stdio,id=serial,signal=off", "-serial", "chardev:serial",
		"-chardev", "socket,id=qmp,fd=3", "-mon", "chardev=qmp,mode=control", "-D", "/dev/fd/4")...)
	q.cmd.ExtraFiles = []*os.File{theirMonitor, theirTrace}
	q.cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	if q.serial, err = q.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	out, err := q.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	q.cmd.Stderr = q.cmd.Stdout
	if err := q.cmd.Start(); err != nil {
		return nil, err
	}
	q.readers.Go(func() { q.readSerial(out) })
	q.readers.Go(func() {
		defer trace.Close()
		q.tracer.read(trace)
	})
	return q, q.command("qmp_capabilities", nil, nil)
}

func (q *qemu) readSerial(out io.Reader) {
	defer close(q.replies)
	lines := bufio.NewReader(out)
	for {
		line, err := lines.ReadBytes('\n')
		said, reply, isReply := bytes.Cut(line, []byte(wire.Marker))
		q.mu.Lock()
		q.console.Write(said)
		q.mu.Unlock()
		if err != nil || bytes.Contains(said, []byte("end Kernel panic")) || bytes.Contains(said, []byte(rebooting)) {
			return
		}
		if isReply {
			q.replies <- reply
		}
	}
}

func (q *qemu) said() string {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.console.String()
}

// kill is a power cut: what the guest has not written to its disk is gone.
func (q *qemu) kill() {
	_ = q.cmd.Process.Kill() // it may have ended by itself
	for range q.replies {    //nolint:revive // unblocks readSerial
	}
	q.tracer.log.Close()
	q.readers.Wait()
	_ = q.cmd.Wait() // says only that it was killed
	q.monitor.Close()
}

func (q *qemu) ask(request wire.Request) (wire.Reply, error) {
	if err := json.NewEncoder(q.serial).Encode(request); err != nil {
		return wire.Reply{}, err
	}
	return q.reply(replyPatience)
}

func (q *qemu) reply(patience time.Duration) (reply wire.Reply, err error) {
	select {
	case line, ok := <-q.replies:
		if !ok {
			return reply, errors.New("the guest has stopped")
		}
		if err = json.Unmarshal(line, &reply); err == nil && reply.Error != "" {
			err = errors.New(reply.Error)
		}
		return reply, err
	case <-time.After(patience):
		// A late reply would be taken for that of the next request.
		_ = q.cmd.Process.Kill()
		return reply, fmt.Errorf("the guest did not answer within %v", patience)
	}
}

// command runs a QMP command and, unless result is nil, stores the text it returns there.
func (q *qemu) command(name string, arguments json.RawMessage, result *string) error {
	if err := q.monitor.SetDeadline(time.Now().Add(replyPatience)); err != nil {
		return err
	}
	if arguments == nil {
		arguments = json.RawMessage("{}")
	}
	if _, err := fmt.Fprintf(q.monitor, `{"execute":%q,"arguments":%s}`, name, arguments); err != nil {
		return err
	}
	for {
		var answer struct{ Return, Error json.RawMessage }
		switch err := q.answers.Decode(&answer); {
		case err != nil:
			return fmt.Errorf("%s: %w", name, err)
		case answer.Error != nil:
			return fmt.Errorf("%s: %s", name, answer.Error)
		case answer.Return == nil: // the greeting, or an event
		case result != nil:
			return json.Unmarshal(answer.Return, result)
		default:
			return nil
		}
	}
}
