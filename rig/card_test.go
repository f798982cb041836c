//go:build rig

package rig

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"lifepanel/internal/testenv/ledmodel"
	"lifepanel/internal/testenv/reference"
	"lifepanel/rig/guest"
)

// Paths on the boot partition.
const (
	cardConfig = "lifepanel/config.toml"
	cardLog    = "lifepanel/install-log.txt"
	cardReport = "lifepanel/report.txt"
)

// imagersFiles is the folder with a boot partition as Raspberry Pi Imager leaves it.
const imagersFiles = "testdata/card"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(data)
}

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(content), 0o755))
}

func buildZip(t *testing.T, architectures ...string) string {
	t.Helper()
	reference.Tool(t, "zip", "zip")
	reference.Tool(t, "unzip", "unzip")
	return guest.Host(t, "systemd/build-card", append([]string{"-o", t.TempDir(), "-v", "1.0"}, architectures...)...)
}

// unpack fills a folder with Imager's files and the zip's.
func unpack(t *testing.T, zip, boot string) {
	t.Helper()
	must(t, os.CopyFS(boot, os.DirFS(imagersFiles)))
	guest.Host(t, "unzip", "-qo", zip, "-d", boot)
}

// choose uncomments the first block of the zip's config whose heading starts as given.
func choose(config, panel string) string {
	block := regexp.MustCompile(`(?s)# ---- ` + panel + `.*?\r\n(\r\n|$)`).FindString(config)
	return strings.Replace(config, block, regexp.MustCompile(`(?m)^#(\w)`).ReplaceAllString(block, "$1"), 1)
}

// ownersCard prepares a boot partition as an owner with a MAX7219 and Notepad does.
// This owner wants plain Life, which a test can tell from the pictures alone.
func ownersCard(t *testing.T, architectures ...string) (boot string) {
	boot = t.TempDir()
	unpack(t, buildZip(t, architectures...), boot)
	config := strings.Replace(readFile(t, boot, cardConfig), `playlist = "variety"`, `playlist = "none"`, 1)
	writeFile(t, filepath.Join(boot, cardConfig), "\ufeff"+choose(config, "MAX7219"))
	writeFile(t, filepath.Join(boot, "lifepanel/patterns/My Block.cells"), "OO\r\nOO\r\n")
	writeFile(t, filepath.Join(boot, "lifepanel/patterns/._My Block.cells"), "\x00\x05\x16\x07")
	return boot
}

// keptImagersFiles checks a card on which a MAX7219 was chosen.
func keptImagersFiles(t *testing.T, read func(name string) string) {
	t.Helper()
	for _, name := range []string{"user-data", "meta-data", "network-config", "cmdline.txt"} {
		equal(t, name, read(name), readFile(t, imagersFiles, name))
	}
	original := readFile(t, imagersFiles, "config.txt")
	equal(t, "the backup of config.txt", read("config.txt.1.bak"), original)
	added, kept := strings.CutPrefix(read("config.txt"), original)
	if !kept || !regexp.MustCompile(`^\n\[all\]\n#.*\ndtparam=spi=on\n$`).MatchString(added) {
		t.Errorf("config.txt should have gained only SPI, but is:\n%s", read("config.txt"))
	}
}

// awaitLife waits for pictures on the bus, with no command given, that follow one another by Life's rule.
func awaitLife(t *testing.T, g *guest.Guest) {
	t.Helper()
	m, steps := newMatrix(), 0
	var last cells
	run := map[string]int{} // for a picture that may come, how many pictures will have led to it
	g.Await(func() error {
		for _, transfer := range g.SPI() {
			receive(t, m.chips, transfer)
			// A picture is sent a row at a time, so most of these are half drawn.
			picture := cells(ledmodel.Lit(m.chips))
			if slices.Equal(picture, last) || ledmodel.Dark(m.chips) {
				continue
			}
			last = picture
			length := run[picture.String()]
			steps = max(steps, length)
			for range 4 { // a starved guest skips frames
				if picture = picture.after(1); !slices.Equal(picture, last) {
					run[picture.String()] = max(run[picture.String()], length+1)
				}
			}
		}
		if steps < 20 {
			return fmt.Errorf("%d steps of Life have been seen; the matrix shows\n%v", steps, last)
		}
		return nil
	})
	t.Logf("the matrix shows\n%v", last)
}

// awaitInstaller waits until the boot's run of the installer has ended.
func awaitInstaller(g *guest.Guest) {
	g.AwaitScript(`test $(systemctl show -P ExecMainExitTimestampMonotonic lifepanel-card) != 0`)
}

func showsOwnersPattern(t *testing.T, g *guest.Guest) {
	contains(t, g.Run("runuser -u ada -- lifepanel ctl load my-block; runuser -u ada -- lifepanel ctl status"), "my-block")
}

// A card with only the zip and files like Imager's installs with no network, lets Imager's
// commands finish, reboots once and shows Life.
func TestCardOnPi3(t *testing.T) {
	onDemand(t)
	t.Parallel()
	installsAtFirstBoot(t, "arm64", guest.Options{Board: guest.Pi3, Systemd: true, CloudInit: true, Card: ownersCard(t)})
}

// The same first boot, on a machine that is quicker to emulate.
func TestCardOnPC(t *testing.T) {
	onDemand(t)
	t.Parallel()
	installsAtFirstBoot(t, "amd64", guest.Options{Board: guest.PC, Systemd: true, CloudInit: true, Card: ownersCard(t, "amd64"), PosesAsPi3: true})
}

func installsAtFirstBoot(t *testing.T, arch string, o guest.Options) {
	g := guest.Boot(t, o)
	runSteps(t, g, []step{
		{"the first boot installs, and reboots", func(t *testing.T, g *guest.Guest) {
			equal(t, "the network devices", g.Run("ls /sys/class/net"), "lo")
			g.AwaitReboot()
			contains(t, g.ReadCard(cardLog), "Installing lifepanel_1.0_"+arch+".deb", "Installed.")
			keptImagersFiles(t, g.ReadCard)
			g.PowerOn()
		}},
		{"the second shows Life", awaitLife},
		{"Imager's settings and commands have taken effect", func(t *testing.T, g *guest.Guest) {
			equal(t, "what the commands left", g.Run("cat /var/lib/imager-commands"), "ran")
			equal(t, "the host name", g.Run("cat /etc/hostname"), "life")
			contains(t, g.Run("grep -a WARNING /var/log/cloud-init.log"), "avahi-daemon") // not installed, for want of a network
		}},
		{"the user has the group and the pattern", showsOwnersPattern},
		{"the log has doctor's findings, and nothing reboots again", func(t *testing.T, g *guest.Guest) {
			awaitInstaller(g)
			g.AwaitScript("! systemctl list-jobs | grep -e cloud -e reboot")
			t.Log(g.Run("cloud-init --version"))
			g.PowerCut()
			log := g.ReadCard(cardLog)
			t.Log(log)
			first, second, _ := strings.Cut(log, "==== After the restart")
			equal(t, "the count of restarts", strings.Count(first, "Restarting the Pi"), 1)
			contains(t, second, "Raspberry Pi 3", "/dev/spidev0.0 is there", "The service says")
			if strings.Contains(second, "PROBLEM") || strings.Contains(second, "Restarting") {
				t.Error("all should be well after the restart")
			}
			contains(t, g.ReadCard(cardReport), "Raspberry Pi 3", "max7219", "/dev/spidev0.0 is there")
			keptImagersFiles(t, g.ReadCard)
		}},
	})
}

// standIn returns kernel parameters that add a unit to the boot of Debian 13.
func standIn(name, unit string) string {
	return fmt.Sprintf(" systemd.wants=%s systemd.set_credential_binary=systemd.extra-unit.%[1]s:%s", name, base64.StdEncoding.EncodeToString([]byte(unit)))
}

// With no user set, a question at the keyboard holds the boot up. Meanwhile another program has dpkg's lock.
func TestCardWithNoUserOnPC(t *testing.T) {
	onDemand(t)
	t.Parallel()
	card := ownersCard(t, "amd64")
	writeFile(t, filepath.Join(card, "user-data"), "#cloud-config\nusers: []\n")
	g := guest.Boot(t, guest.Options{Board: guest.PC, Systemd: true, CloudInit: true, Card: card, PosesAsPi3: true,
		Parameters: standIn("userconfig.service", "[Unit]\nBefore=multi-user.target\n[Service]\nType=oneshot\nExecStart=sleep infinity\n")})
	g.Run(`systemd-run --unit holder python3 -c "import fcntl, time; f = open('/var/lib/dpkg/lock-frontend', 'w'); fcntl.lockf(f, fcntl.LOCK_EX); time.sleep(9999)"`)
	g.AwaitScript("grep 'Waiting for another program' /boot/firmware/" + cardLog)
	contains(t, g.Run("systemctl list-jobs; dpkg --configure -a || true; systemctl stop holder"), "cloud-final", "userconfig", "locked by /usr/bin/python3")
	g.AwaitReboot()
	contains(t, g.ReadCard(cardLog), "There is no user yet", "Installed.")
	g.PowerOn()
	awaitLife(t, g)
	awaitInstaller(g)

	g.Run("dpkg --purge lifepanel; sync")
	g.PowerCut()
	g.PowerOn()
	g.AwaitScript("! systemctl list-jobs | grep cloud-config")
	g.Run("test ! -e /etc/systemd/system/lifepanel-card.service")
}

// Each boot gets a little further before its power is cut, and with it all that was not synced.
// It is a PC for speed, dressed as a Pi 3 so that there are boot files to change.
func TestCardPowerCutsOnPC(t *testing.T) {
	onDemand(t)
	t.Parallel()
	g := guest.Boot(t, guest.Options{Board: guest.PC, Systemd: true, CloudInit: true, Card: ownersCard(t, "amd64"), PosesAsPi3: true})
	for _, reached := range []string{
		"test -e /usr/bin/lifepanel.dpkg-new",
		"getent passwd lifepanel",
		"test -e " + serviceConfig,
		"grep -qs 'is in the group' /boot/firmware/" + cardLog,
		"grep -qs ^type " + serviceConfig,
		"test -e /boot/firmware/config.txt.1.bak",
		"grep -q ^dtparam=spi=on /boot/firmware/config.txt",
	} {
		g.Run("until " + reached + "; do sleep 0.02; done")
		g.PowerCut()
		if config := g.ReadCard("config.txt"); !strings.HasPrefix(config, readFile(t, imagersFiles, "config.txt")) {
			t.Fatalf("after a cut at %q, config.txt is:\n%s", reached, config)
		}
		g.PowerOn()
		if !g.NoSPI {
			break // the change was made before the cut
		}
	}
	if g.NoSPI {
		g.AwaitReboot()
		g.PowerOn()
	}
	awaitInstaller(g)
	awaitLife(t, g)
	showsOwnersPattern(t, g)
	equal(t, "what dpkg finds wrong", g.Run("dpkg --audit; dpkg --verify lifepanel"), "")
	g.PowerCut()
	keptImagersFiles(t, g.ReadCard)

	// The owner's mistake, made and then corrected on another computer.
	config := g.ReadCard(cardConfig)
	for _, edit := range []struct{ rotate, want string }{{"17", "FAILED"}, {"180", "Copied config.toml"}} {
		before := g.ReadCard(cardLog)
		g.WriteCard(cardConfig, strings.Replace(config, "\nrotate = 0", "\nrotate = "+edit.rotate, 1))
		g.PowerOn()
		awaitInstaller(g)
		g.PowerCut()
		contains(t, strings.TrimPrefix(g.ReadCard(cardLog), before), edit.want)
	}
	t.Log(g.ReadCard(cardLog))
}

// A card that has booted before, with a 32-bit system under a 64-bit kernel.
func TestCardByHandOnArmhf(t *testing.T) {
	onDemand(t)
	t.Parallel()
	g := guest.Boot(t, guest.Options{Board: guest.Pi3.With32BitSystem(), Systemd: true, Card: ownersCard(t)})
	a := &appliance{}
	runSteps(t, g, []step{
		{"the arm64 package is refused", func(t *testing.T, g *guest.Guest) {
			g.Run("systemctl is-system-running --wait; useradd -m ada")
			equal(t, "the kernel's architecture", g.Run("uname -m"), "aarch64")
			refuses(t, g, "/boot/firmware/lifepanel/*_arm64.deb", "arm64", "armhf")
		}},
		{"the armhf package is installed", func(t *testing.T, g *guest.Guest) {
			contains(t, g.Run("SUDO_USER=ada sh /boot/firmware/vendor-data"), "Installing lifepanel_1.0_armhf.deb", "sudo reboot")
			g.PowerCut()
			keptImagersFiles(t, g.ReadCard)
			g.PowerOn()
		}},
		{"the service shows Life", awaitLife},
		{"in its sandbox", func(t *testing.T, g *guest.Guest) {
			equal(t, "the seccomp mode", process(g, "Seccomp"), "2")
			equal(t, "the count of restarts", property(g, "NRestarts"), "0")
			awaitInstaller(g)
		}},
		{"the user has the group and the pattern", showsOwnersPattern},
		{"purge", a.purges},
	})
}
