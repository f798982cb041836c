//go:build rig

// Package guest boots emulated machines for tests, with simulated header pins,
// a recorded SPI bus and, on a Pi, traced GPIO registers. Guests have no
// network. A method that fails ends the test.
package guest

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"lifepanel/internal/testenv/reference"
	"lifepanel/rig/wire"
)

// Deadlines only end a test that has already failed, so they allow for a very busy host.
const (
	awaitPatience = 5 * time.Minute
	replyPatience = 10 * time.Minute
	bootPatience  = 40 * time.Minute
)

// Options choose what to boot.
type Options struct {
	Board Board
	// Systemd boots Debian from a disk, on which lifepanel is not yet installed.
	// Otherwise the guest is BusyBox in memory, with lifepanel on its PATH.
	Systemd bool
	// Card is a folder on the host. With Systemd, its files become a boot partition at /boot/firmware.
	Card string
	// CloudInit makes the system Debian 13 with cloud-init, whose seed is on the Card.
	CloudInit bool
	// PosesAsPi3 gives a PC the model name and chip of a Pi 3, where programs look for them.
	PosesAsPi3 bool
	// Files are absolute paths on the host. They appear in /run/rig.
	Files []string
	// Parameters are added to the kernel's command line at every boot.
	Parameters string
	// NoSPI leaves the bus out until AttachSPI.
	NoSPI bool
}

// A Guest is a running machine, as one test uses it.
type Guest struct {
	t *testing.T
	*machine
}

// machine is what outlives a power cut.
type machine struct {
	Options
	args   []string
	disk   string // its image on the host
	qemu   *qemu
	unread []byte // the start of an SPI transfer whose rest is yet to come
}

// Boot starts a guest, which lives until the test ends. The first boot of a
// board downloads and prepares its images.
func Boot(t *testing.T, o Options) *Guest {
	t.Helper()
	g := prepare(t, o)
	t.Cleanup(g.end)
	g.PowerOn()
	return g
}

// prepare makes a guest that is ready to be powered on.
func prepare(t *testing.T, o Options) *Guest {
	t.Helper()
	b := o.Board
	reference.Tool(t, b.qemu[0], "qemu-system-arm or qemu-system-x86")
	kernel, dir := Host(t, "rig/image/kernel", b.debian), t.TempDir()
	files := append(slices.Clone(o.Files), build(t, b, "lifepanel/rig/agent", "rig-agent"))
	initrd := filepath.Join(dir, "initrd")
	args := append(slices.Clone(b.qemu), "-kernel", filepath.Join(kernel, "vmlinuz"), "-initrd", initrd)
	if b.gpio != 0 {
		args = append(args, "-dtb", filepath.Join(kernel, "board.dtb"))
	}
	disk := filepath.Join(dir, "disk.img")
	if o.Systemd {
		root := []string{b.root}
		if o.CloudInit {
			root = append(root, "cloud-init")
		}
		image := filepath.Join(Host(t, "rig/image/root", root...), "disk.img")
		// A raw copy, because a power cut corrupts a qcow2 overlay.
		if o.Card == "" {
			Host(t, "cp", "--sparse=always", image, disk)
		} else {
			reference.Tool(t, "mcopy", "mtools")
			Host(t, "rig/image/card", image, o.Card, disk)
		}
		args = append(args, "-drive", "format=raw,cache=unsafe,if="+b.bus+",file="+disk)
	} else {
		files = append(files, build(t, b, "lifepanel/cmd/lifepanel", "lifepanel"))
	}
	writeInitrd(t, initrd, filepath.Join(kernel, "initrd"), files)

	return &Guest{t, &machine{Options: o, args: args, disk: disk}}
}

func (g *Guest) end() {
	if g.t.Failed() && g.qemu != nil {
		g.report()
	}
	g.PowerCut()
}

// In returns the same guest for use in a subtest.
func (g *Guest) In(t *testing.T) *Guest { return &Guest{t, g.machine} }

// PowerOn boots a guest whose power was cut, with any extra kernel parameters.
func (g *Guest) PowerOn(parameters ...string) {
	g.t.Helper()
	b := g.Board
	// The emulator translates code again for each new address, and is slow to clear pages.
	parameters = append(parameters, b.kernel, g.Parameters, "quiet loglevel=1 cryptomgr.notests norandmaps init_on_alloc=0")
	if b.gpio != 0 {
		parameters = append(parameters, fmt.Sprintf("rig_gpio=%#x", b.gpio))
	}
	root := b.disk
	if g.Card != "" {
		root, parameters = b.part2, append(parameters, g.firmware()...)
	}
	if g.Systemd {
		parameters = append(parameters, "rig_disk="+root, "systemd.show_status=0 systemd.default_timeout_start_sec=600 systemd.default_device_timeout_sec=600")
	}
	if g.PosesAsPi3 {
		parameters = append(parameters, "rig_pose=1")
	}
	if g.NoSPI {
		parameters = append(parameters, "rig_no_spi=1")
	}
	var err error
	g.unread = nil
	g.qemu, err = startQEMU(append(slices.Clone(g.args), "-append", strings.Join(parameters, " ")), b.gpio)
	must(g.t, err)
	_, err = g.qemu.reply(bootPatience)
	must(g.t, err)
}

// PowerCut stops the guest dead. Only what reached its disk survives.
func (g *Guest) PowerCut() {
	if g.qemu != nil {
		g.qemu.kill()
		g.qemu = nil
	}
}

// report logs what may explain a failure.
func (g *Guest) report() {
	script := "tail -n 60 " + logPath
	if g.Systemd {
		script = "journalctl -b -n 80 -o short-monotonic -u 'lifepanel*'"
	}
	if g.Card != "" {
		script += "; cat /boot/firmware/lifepanel/install-log.txt; systemctl list-jobs; tail -n 40 /var/log/cloud-init-output.log"
	}
	reply, _ := g.qemu.ask(wire.Request{Script: script}) // a dead guest still has its console
	g.t.Logf("console:\n%s\nlog:\n%s", g.qemu.said(), reply.Output)
}

func (g *Guest) ask(request wire.Request) wire.Reply {
	g.t.Helper()
	reply, err := g.qemu.ask(request)
	if err != nil {
		g.t.Fatalf("%s: %v", request.Script+request.Read+request.Write+request.Socket, err)
	}
	return reply
}

// Try runs a script with sh -e as root, and returns all it printed, trimmed, and whether it succeeded.
func (g *Guest) Try(script string) (output string, ok bool) {
	g.t.Helper()
	reply := g.ask(wire.Request{Script: script})
	return strings.TrimSpace(string(reply.Output)), reply.Exit == 0
}

// Run is Try for a script that must succeed.
func (g *Guest) Run(script string) string {
	g.t.Helper()
	output, ok := g.Try(script)
	if !ok {
		g.t.Fatalf("failed: %s\n%s", script, output)
	}
	return output
}

// ReadFile returns a file of the guest.
func (g *Guest) ReadFile(path string) []byte {
	g.t.Helper()
	return g.ask(wire.Request{Read: path}).Output
}

// WriteFile replaces a file of the guest by renaming, as many editors do.
func (g *Guest) WriteFile(path, content string) {
	g.t.Helper()
	g.ask(wire.Request{Write: path, Input: []byte(content)})
}

// Await calls check until it returns nil, and fails with its last error if it never does.
func (g *Guest) Await(check func() error) {
	g.t.Helper()
	for start := time.Now(); ; {
		began := time.Now()
		err := check()
		if err == nil {
			return
		}
		if time.Since(start) > awaitPatience {
			g.t.Fatalf("still, after %v: %v", awaitPatience, err)
		}
		// Asking must not starve a slow guest of the time to do what is awaited, and a long wait needs few looks.
		time.Sleep(min(100*time.Millisecond+time.Since(began)+time.Since(start)/4, 5*time.Second))
	}
}

// AwaitScript runs a script until it succeeds, and returns what it then printed.
func (g *Guest) AwaitScript(script string) (output string) {
	g.t.Helper()
	g.Await(func() error {
		var ok bool
		if output, ok = g.Try(script); !ok {
			return fmt.Errorf("failed: %s\n%s", script, output)
		}
		return nil
	})
	return output
}
