//go:build rig

package guest

import (
	"os/exec"
	"slices"
	"strings"
)

// bootPartition is the card's FAT partition as mtools names it; image/card puts it there.
func (g *Guest) bootPartition() string { return g.disk + "@@1M" }

// ReadCard returns a file of the boot partition as another computer would find it.
func (g *Guest) ReadCard(name string) string {
	g.t.Helper()
	data, err := exec.Command("mtype", "-i", g.bootPartition(), "::"+name).Output()
	if err != nil {
		g.t.Fatalf("reading %s from the card: %v", name, err)
	}
	return string(data)
}

// WriteCard replaces a file of the boot partition while the power is off.
func (g *Guest) WriteCard(name, content string) {
	g.t.Helper()
	cmd := exec.Command("mcopy", "-o", "-i", g.bootPartition(), "-", "::"+name)
	cmd.Stdin = strings.NewReader(content)
	output(g.t, cmd)
}

// firmware does a little of what a Pi's firmware does with the card: there is an
// SPI bus only if config.txt asks, and cloud-init's part of cmdline.txt is passed on.
func (g *Guest) firmware() (parameters []string) {
	g.t.Helper()
	g.NoSPI = !slices.Contains(strings.Fields(g.ReadCard("config.txt")), "dtparam=spi=on")
	return slices.DeleteFunc(strings.Fields(g.ReadCard("cmdline.txt")), func(word string) bool { return !strings.HasPrefix(word, "ds=") })
}

// AwaitReboot waits until the guest has shut down to reboot, and leaves it off.
func (g *Guest) AwaitReboot() {
	g.t.Helper()
	_, err := g.qemu.reply(bootPatience)
	if !strings.Contains(g.qemu.said(), rebooting) {
		g.t.Fatalf("no reboot: %v", err)
	}
	g.PowerCut()
}
