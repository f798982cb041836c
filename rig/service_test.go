//go:build rig

package rig

import (
	"fmt"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"lifepanel/rig/guest"
)

const (
	serviceConfig = "/etc/lifepanel/config.toml"
	ownPattern    = "/var/lib/lifepanel/patterns/mine.cells"
	hub75Config   = "[display]\ntype = \"hub75\"\nwidth = 64\nheight = 32\n"
	noRights      = "0000000000000000"
	hub75Rights   = "0000000000820002" // CAP_SYS_NICE, CAP_SYS_RAWIO and CAP_DAC_OVERRIDE
)

// appliance is the package's life, from installation to purge.
type appliance struct {
	matrix
	oldPackage, newPackage string // paths in the guest
	board                  cells  // what the paused daemon shows, the right way up
}

// build makes two versions of the package, and returns their paths on the host.
func (a *appliance) build(t *testing.T, arch string) []string {
	older := guest.Host(t, "systemd/build-deb", "-o", t.TempDir(), "-v", "1.0", arch)
	newer := guest.Host(t, "systemd/build-deb", "-o", t.TempDir(), "-v", "1.1", arch)
	a.oldPackage, a.newPackage = "/run/rig/"+filepath.Base(older), "/run/rig/"+filepath.Base(newer)
	return []string{older, newer}
}

// The package's whole life under systemd: install, edits, the watchdog, a kill, a power cut, a
// read-only root, upgrade, remove and purge.
func TestServiceOnPC(t *testing.T) {
	t.Parallel()
	a := &appliance{matrix: newMatrix()}
	files := a.build(t, "amd64")
	runSteps(t, guest.Boot(t, guest.Options{Board: guest.PC, Systemd: true, Files: files}), []step{
		{"the wrong architecture is refused", a.refusesOtherArchitecture},
		{"install", a.installs},
		{"waits quietly", a.waitsQuietly},
		{"a config edit changes the picture", a.followsConfig},
		{"buttons", a.obeysButtons},
		{"only the group may use it", a.admitsGroup},
		{"it may read a light sensor", readsSensors},
		{"reload", a.reloads},
		{"watchdog", a.watchdog},
		{"blank after a kill", a.blanksAfterKill},
		{"SPI errors", a.survivesSPIErrors},
		{"rights follow the panel", a.rightsFollowPanel},
		{"power cut, read-only root and late SPI", a.survivesPowerCut},
		{"upgrade", a.upgrades},
		{"remove", a.removes},
		{"purge", a.purges},
	})
}

// The package is only relabelled, since nothing in it may get to run.
func (a *appliance) refusesOtherArchitecture(t *testing.T, g *guest.Guest) {
	g.Run(`mkdir /tmp/other; cd /tmp/other; dpkg-deb --control ` + a.oldPackage + `
		sed -i 's/^Architecture: .*/Architecture: armhf/' DEBIAN/control; dpkg-deb --build . ../other.deb`)
	refuses(t, g, "/tmp/other.deb", "armhf", "amd64")
}

// refuses tries a package on a system that, like Raspberry Pi OS, has enabled its architecture as a foreign one.
func refuses(t *testing.T, g *guest.Guest, deb, foreign, native string) {
	t.Helper()
	output, ok := g.Try("dpkg --add-architecture " + foreign + "; dpkg -i " + deb)
	equal(t, "dpkg's success", ok, false)
	contains(t, output, "is for "+foreign, "Install lifepanel_VERSION_"+native+".deb")
	g.Run("test ! -e /usr/bin/lifepanel")
}

func (a *appliance) installs(t *testing.T, g *guest.Guest) {
	g.Run("systemctl is-system-running --wait")
	contains(t, g.Run("dpkg -i "+a.oldPackage), "sudo lifepanel setup", "usermod -aG lifepanel")
	equal(t, "the unit", property(g, "UnitFileState")+" "+property(g, "SubState"), "enabled running")
	equal(t, "the daemon's user", process(g, "Uid"), g.Run("id -u lifepanel"))
	equal(t, "the daemon's capabilities", process(g, "CapBnd"), noRights)
	equal(t, "the SPI device", g.Run("stat -c '%G %a' /dev/spidev0.0"), "spi 660")
	contains(t, g.Run("cat "+serviceConfig), "[display]", "# ", "\nplaylist = \"variety\"")
	contains(t, g.Run("zcat /usr/share/man/man1/lifepanel.1.gz"), ".SS lifepanel ctl")
	contains(t, g.Run("head /usr/share/bash-completion/completions/lifepanel"), "completion")
	g.Run("lifepanel check; systemd-analyze verify --man=no lifepanel.service lifepanel-rights.path lifepanel-clock.service")
}

func (a *appliance) waitsQuietly(t *testing.T, g *guest.Guest) {
	contains(t, property(g, "StatusText"), "lifepanel setup")
	files := openFiles(g, property(g, "MainPID"))
	if sent := g.SPI(); len(sent) > 0 || strings.Contains(files, "gpio-line") || strings.Contains(files, "spidev") {
		t.Errorf("with no panel configured, %d transfers were made and these are open:\n%s", len(sent), files)
	}
}

func (a *appliance) followsConfig(t *testing.T, g *guest.Guest) {
	pid := property(g, "MainPID")
	g.WriteFile(serviceConfig, matrixConfig(180))
	g.AwaitStatus("a 32x8 panel", func(s guest.Status) bool { return s.Width == 32 && s.Height == 8 })
	a.board = load(g, glider...).after(pause(g).Generation)
	a.await(t, g, a.board.upsideDown())

	g.Run("sed -i 's/rotate = 180/rotate = 0/' " + serviceConfig)
	a.await(t, g, a.board)
	awaitRights(g)
	equal(t, "the daemon's process", property(g, "MainPID"), pid)
}

func (a *appliance) obeysButtons(t *testing.T, g *guest.Guest) {
	stepOnce(t, g)
	a.board = a.board.after(1)
	a.await(t, g, a.board)

	before := g.Status()
	g.Turn(knobAPin, knobBPin, 2)
	g.AwaitStatus("two clicks", func(s guest.Status) bool { return s.Turns == before.Turns+2 })
}

func (a *appliance) admitsGroup(t *testing.T, g *guest.Guest) {
	g.Run("useradd -m owner; useradd -m visitor; usermod -aG lifepanel owner")
	addPattern := `sh -c "printf 'OO\nOO\n' >` + ownPattern + `"`
	for _, command := range []string{"lifepanel ctl status", addPattern, "cat /var/lib/lifepanel/state.json"} {
		if output, ok := g.Try("runuser -u visitor -- " + command); ok || !strings.Contains(strings.ToLower(output), "permission") {
			t.Errorf("a user outside the group ran %s, and got:\n%s", command, output)
		}
	}
	g.Run("runuser -u owner -- " + addPattern)
	contains(t, g.Run("runuser -u owner -- lifepanel patterns"), "mine")
	g.AwaitScript("runuser -u owner -- lifepanel ctl load mine")
	a.board = centred("##", "##")
	a.await(t, g, a.board)

	// watch needs a terminal. It is left with q once its status line names the pattern.
	contains(t, g.Run(`
		{ timeout 180 sh -c 'until grep -qsi mine /tmp/watched; do sleep 0.3; done' || true; printf q; } |
			TERM=xterm script -qefc 'stty cols 100 rows 30; runuser -u owner -- lifepanel watch' /tmp/watched >/dev/null
		grep -ao mine /tmp/watched`), "mine")
}

// The guest has no light sensor. The daemon's view of /sys/bus and /sys/devices, where
// the kernel would put one, is tried with the files of another device.
func readsSensors(t *testing.T, g *guest.Guest) {
	const read = "sh -c 'ls /sys/bus; cat /sys/bus/spi/devices/*/modalias'"
	asDaemon := "nsenter -a -t " + property(g, "MainPID") + " setpriv --reuid lifepanel --regid lifepanel --clear-groups "
	equal(t, "what the daemon finds in /sys/bus", g.Run(asDaemon+read), g.Run(read))
}

func (a *appliance) reloads(t *testing.T, g *guest.Guest) {
	pid := property(g, "MainPID")
	g.Run("echo 'sped = 3' >>" + serviceConfig + "; systemctl reload lifepanel")
	contains(t, g.AwaitStatus("a config error", func(s guest.Status) bool { return s.ConfigError != "" }).ConfigError, "sped")
	g.AwaitScript("systemctl show -P StatusText lifepanel | grep -i config")

	g.WriteFile(serviceConfig, matrixConfig(0))
	g.AwaitStatus("no config error", func(s guest.Status) bool { return s.ConfigError == "" })
	equal(t, "the daemon's process", property(g, "MainPID"), pid)
}

// togglePanel holds play until the panel has gone on or off.
func togglePanel(g *guest.Guest, on bool) {
	g.SetPin(playPin, false)
	g.AwaitStatus(fmt.Sprint("on: ", on), func(s guest.Status) bool { return s.On == on })
	g.SetPin(playPin, true)
}

func (a *appliance) watchdog(t *testing.T, g *guest.Guest) {
	pause(g)
	togglePanel(g, false)
	logged := journal(g)
	awaitFed(g)
	equal(t, "the log of a daemon left alone", journal(g), logged)
	equal(t, "the count of restarts", property(g, "NRestarts"), "0")
	togglePanel(g, true)
	tripWatchdog(t, g)
	a.showBlock(t, g)
}

// showBlock proves that the panel works, by changing the picture and leaving it lit and paused.
func (a *appliance) showBlock(t *testing.T, g *guest.Guest) {
	t.Helper()
	if !g.Status().On {
		togglePanel(g, true)
	}
	a.await(t, g, load(g, ".#.", "#.#", ".#."))
	g.Ctl("load mine")
	pause(g)
	a.await(t, g, a.board)
}

func (a *appliance) blanksAfterKill(t *testing.T, g *guest.Guest) {
	whileKilled(g, func() {
		a.assertDark(t, g)
		contains(t, g.Run("lifepanel doctor || true"), "It has failed (signal)")
	})
	a.showBlock(t, g)
}

func (a *appliance) survivesSPIErrors(t *testing.T, g *guest.Guest) {
	pid, logged := property(g, "MainPID"), journal(g)
	g.FailSPI(syscall.EIO)
	g.AwaitStatus("a panel error", func(s guest.Status) bool { return s.PanelError != "" })
	stepOnce(t, g)
	awaitFed(g) // meanwhile the panel is retried
	equal(t, "the count of errors logged", strings.Count(strings.TrimPrefix(journal(g), logged), "input/output error"), 1)

	a.matrix = newMatrix() // the chips lost their power too
	g.FailSPI(0)
	g.AwaitStatus("no panel error", func(s guest.Status) bool { return s.PanelError == "" })
	a.await(t, g, a.board)
	equal(t, "the daemon's process", property(g, "MainPID"), pid)
}

// A PC cannot scan a HUB75, but it shows who gets the rights.
func (a *appliance) rightsFollowPanel(t *testing.T, g *guest.Guest) {
	edit := func(config string) {
		pid := property(g, "MainPID")
		g.WriteFile(serviceConfig, config)
		awaitRestart(g, pid)
		awaitRights(g)
	}
	edit(hub75Config)
	equal(t, "the bounding set for HUB75", process(g, "CapBnd"), hub75Rights)

	g.WriteFile(serviceConfig, "[display\n")
	g.Run("systemctl stop lifepanel; systemctl daemon-reload; systemctl start lifepanel")
	awaitRights(g)
	equal(t, "the bounding set when the last good config was for HUB75", process(g, "CapBnd"), hub75Rights)

	edit(matrixConfig(0))
	equal(t, "the bounding set for MAX7219", process(g, "CapBnd"), noRights)
	a.showBlock(t, g)
}

func (a *appliance) survivesPowerCut(t *testing.T, g *guest.Guest) {
	g.Run("sync") // the test's own files; the daemon must see to its state
	// Once the second change shows in the file, the daemon has finished writing the first.
	for _, change := range [][2]string{{"life.speed", "17.5"}, {"life.density", "41.5"}} {
		g.Ctl("set " + change[0] + " " + change[1])
		g.AwaitScript("grep -qF " + change[1] + " /var/lib/lifepanel/state.json")
	}
	g.PowerCut()

	a.matrix, g.NoSPI = newMatrix(), true
	g.PowerOn("rig_mount=ro")
	now := g.AwaitStatus("a missing panel", func(s guest.Status) bool { return s.PanelError != "" })
	if now.Speed != 17.5 || now.Playing || now.Pattern != "mine" {
		t.Errorf("came back as %+v, want the pattern mine paused at speed 17.5", now)
	}
	contains(t, g.Run("dmesg | grep EXT4; findmnt -no OPTIONS /"), "recovery complete", "ro,")
	equal(t, "the unit that notes the core clock", g.Run("systemctl is-active lifepanel-clock.service; ls /run/lifepanel-host"), "active")

	g.AttachSPI()
	a.await(t, g, a.board)
	stepOnce(t, g)
	equal(t, "the count of restarts", property(g, "NRestarts"), "0")
	g.Run("mount -o remount,rw /; systemctl restart lifepanel")
}

// piLinkRule, like a rule of Raspberry Pi OS, adds a link only while there is none. A second event so removes it.
const piLinkRule = `KERNEL=="gpiochip*", PROGRAM="/usr/bin/test ! -c /dev/gpiochip4", SYMLINK+="gpiochip4"`

func (a *appliance) upgrades(t *testing.T, g *guest.Guest) {
	g.Ctl("set life.speed 23")
	before, pid := g.Status(), property(g, "MainPID")
	g.WriteFile("/etc/udev/rules.d/60-link.rules", piLinkRule+"\n")
	g.Run("udevadm control --reload; udevadm trigger --settle --sysname-match 'gpiochip*'; test -c /dev/gpiochip4")
	// With no input, a question would fail dpkg.
	if output := g.Run("dpkg -i " + a.newPackage + " </dev/null"); strings.Contains(output, "lifepanel setup") {
		t.Errorf("an upgrade printed the first steps:\n%s", output)
	}
	awaitRestart(g, pid)
	g.Run("test -c /dev/gpiochip4")
	contains(t, g.Run("/proc/"+property(g, "MainPID")+"/exe version"), "lifepanel 1.1 ")
	a.await(t, g, a.board)
	equal(t, "the status", kept(g.Status()), kept(before))
	a.keptOwnersFiles(t, g)
}

func (a *appliance) keptOwnersFiles(t *testing.T, g *guest.Guest) {
	t.Helper()
	equal(t, "the config", string(g.ReadFile(serviceConfig)), matrixConfig(0))
	g.Run("test -s " + ownPattern + "; test -s /var/lib/lifepanel/state.json")
}

func (a *appliance) removes(t *testing.T, g *guest.Guest) {
	g.Run("dpkg --remove lifepanel; test ! -e /usr/bin/lifepanel")
	equal(t, "the unit", property(g, "ActiveState"), "inactive")
	a.assertDark(t, g)
	a.keptOwnersFiles(t, g)

	g.Run("dpkg -i " + a.newPackage)
	a.await(t, g, a.board)
	equal(t, "the speed after installing again", g.Status().Speed, 23)
}

func (a *appliance) purges(t *testing.T, g *guest.Guest) {
	patterns := g.Run("find /var/lib/lifepanel/patterns -type f | sort")
	g.Run("dpkg --purge lifepanel")
	equal(t, "the files kept", g.Run("find /var/lib/lifepanel -type f 2>/dev/null | sort; rm -rf /var/lib/lifepanel"), patterns)
	equal(t, "what is left", g.Run(`find / /run -xdev -iname '*lifepanel*' ! -path '/run/rig/*' ! -name 'systemd-private-*'; grep lifepanel /etc/passwd /etc/group || true`), "")
	g.Run("systemctl is-system-running")
}
