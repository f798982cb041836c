//go:build rig

package budget

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"lifepanel/internal/daemon/control"
)

// BenchmarkDaemon measures the real binary on a 64x64 panel of type "none": how
// soon it has a frame, and what it costs to keep running.
func BenchmarkDaemon(b *testing.B) {
	lifepanel := buildLifepanel(b)
	b.Run("first-frame", func(b *testing.B) {
		var waits []time.Duration
		for b.Loop() {
			began := time.Now()
			d := startDaemon(b, lifepanel)
			waits = append(waits, time.Since(began))
			d.stop()
		}
		slices.Sort(waits)
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(waits[len(waits)/2].Seconds()*1000, "ms-median")
		b.ReportMetric(waits[len(waits)-1].Seconds()*1000, "ms-worst")
	})
	for _, c := range []struct {
		name    string
		request control.Request
	}{
		{"searching", control.Request{Op: control.OpStatus}},
		{"no-autopilot", control.Request{Op: control.OpSet, Name: "life.autopilot", Value: "false"}},
		{"top-speed", control.Request{Op: control.OpSet, Name: "life.speed", Value: "240"}},
		{"largest-world", control.Request{Op: control.OpSet, Name: "life.world", Value: "1024x1024"}},
		{"paused", control.Request{Op: control.OpPress, Name: "play"}},
		{"dark", control.Request{Op: control.OpHold, Name: "play"}},
	} {
		b.Run(c.name, func(b *testing.B) {
			d := startDaemon(b, lifepanel)
			defer d.stop()
			d.call(c.request)
			time.Sleep(5 * time.Second) // for the toast to pass
			frames, used := d.call(control.Request{Op: control.OpStatus}).Status.Frames, d.processorTime()
			for b.Loop() {
				time.Sleep(time.Second)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(100*(d.processorTime()-used).Seconds()/b.Elapsed().Seconds(), "%-of-a-core")
			b.ReportMetric(float64(d.call(control.Request{Op: control.OpStatus}).Status.Frames-frames)/b.Elapsed().Seconds(), "frames/s")
			b.ReportMetric(float64(d.numberAfter("VmHWM:", fmt.Sprintf("/proc/%d/status", d.cmd.Process.Pid)))*1024/1e6, "MB-peak")
		})
	}
}

func buildLifepanel(b *testing.B) string {
	path := filepath.Join(b.TempDir(), "lifepanel")
	run(b, []string{"CGO_ENABLED=0"}, "go", "build", "-o", path, "lifepanel/cmd/lifepanel")
	return path
}

type daemon struct {
	b      *testing.B
	cmd    *exec.Cmd
	socket string
}

// startDaemon returns once the first frame can be fetched.
func startDaemon(b *testing.B, lifepanel string) *daemon {
	return startDaemonIn(b, lifepanel, b.TempDir())
}

func startDaemonIn(b *testing.B, lifepanel, dir string) *daemon {
	config, socket := filepath.Join(dir, "config.toml"), filepath.Join(dir, "s")
	if err := os.WriteFile(config, []byte("[display]\ntype = 'none'\nwidth = 64\nheight = 64\n"), 0o600); err != nil {
		b.Fatal(err)
	}
	d := &daemon{b, exec.CommandContext(b.Context(), lifepanel, "--config", config, "--state-dir", dir, "--socket", socket), socket}
	if err := d.cmd.Start(); err != nil {
		b.Fatal(err)
	}
	for deadline := time.Now().Add(10 * time.Second); ; time.Sleep(200 * time.Microsecond) {
		_, err := control.Call(socket, control.Request{Op: control.OpSnapshot})
		if err == nil {
			return d
		}
		if time.Now().After(deadline) {
			b.Fatal(err)
		}
	}
}

func (d *daemon) call(request control.Request) control.Response {
	response, err := control.Call(d.socket, request)
	if err != nil {
		d.b.Fatal(err)
	}
	return response
}

func (d *daemon) stop() {
	if err := d.cmd.Process.Signal(os.Interrupt); err != nil {
		d.b.Error(err)
	}
	if err := d.cmd.Wait(); err != nil {
		d.b.Error(err)
	}
}

// processorTime reads the process's own clock, which is finer than the ticks in /proc.
func (d *daemon) processorTime() time.Duration {
	const schedulerClock = 2 // with the inverted process ID, as clock_getcpuclockid(3) forms it
	var used unix.Timespec
	if err := unix.ClockGettime(^int32(d.cmd.Process.Pid)<<3|schedulerClock, &used); err != nil {
		d.b.Fatal(err)
	}
	return time.Duration(used.Nano())
}

func (d *daemon) numberAfter(label, path string) int {
	text, err := os.ReadFile(path)
	_, rest, _ := strings.Cut(string(text), label)
	digits, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
	number, parseErr := strconv.Atoi(digits)
	if err != nil || parseErr != nil {
		d.b.Fatal(err, parseErr)
	}
	return number
}
