//go:build rig

package rig

import (
	"archive/zip"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"lifepanel/rig/guest"
)

// A system is a Debian root on the host, dressed as a Pi 3, with the zip unpacked onto its
// boot partition. dpkg and lifepanel are real. Nothing boots, which makes it fast.
type system struct {
	*testing.T
	root string
}

// standIns replace what would reach outside the root. The Nth sync is where CUT=N cuts the power.
var standIns = map[string]string{
	"usr/local/bin/systemd-run":               "#!/bin/sh\necho \"$*\" >>/reboots\n",
	"usr/local/bin/systemctl":                 "#!/bin/sh\n[ \"$1\" = start ] || exec /usr/bin/systemctl \"$@\"\necho \"$*\" >>/starts\n",
	"usr/local/bin/sync":                      "#!/bin/sh\necho >>/run/syncs\n[ $(wc -l </run/syncs) != \"$CUT\" ] || { kill -KILL $INSTALLER; sleep 60; }\n",
	"etc/dpkg/dpkg.cfg.d/quick":               "force-unsafe-io\n",
	"sys/firmware/devicetree/base/model":      "Raspberry Pi 3 Model B Rev 1.2\x00",
	"sys/firmware/devicetree/base/compatible": "brcm,bcm2837\x00",
	"dev/null": "",
	"reboots":  "",
}

func newSystem(t *testing.T, debian, zip string) system {
	s := system{t, t.TempDir()}
	// Nothing in /usr is written in place, so links will do there.
	guest.Host(t, "sh", "-ec", `cd "$1"; cp -al usr "$2"; cp -a $(ls | grep -vx usr) "$2"; chmod 755 "$2"`, "sh", debian, s.root)
	for name, content := range standIns {
		s.write(name, content)
	}
	unpack(t, zip, s.path(boot))
	s.must("useradd -u 1000 ada")
	return s
}

const boot = "/boot/firmware/"

func (s system) path(name string) string    { return filepath.Join(s.root, name) }
func (s system) read(name string) string    { return readFile(s.T, s.path(name)) }
func (s system) write(name, content string) { writeFile(s.T, s.path(name), content) }
func (s system) onCard(name string) string  { return s.read(boot + name) }
func (s system) reboots() int               { return strings.Count(s.read("reboots"), "\n") }

func (s system) choose(panel string) string {
	s.write(boot+cardConfig, choose(s.onCard(cardConfig), panel))
	return s.onCard(cardConfig)
}

// try runs a script as if after a boot: with an empty /run, and as the only processes that it can see or signal.
func (s system) try(script string) (output string, ok bool) {
	cmd := exec.Command("unshare", "--mount", "--pid", "--net", "--fork", "sh", "-ec", `cd "$1"
		mount -t proc proc proc; mount -t tmpfs tmpfs run; mount --bind /dev/null dev/null
		exec chroot . sh -ec "$2; exit"`, "sh", s.root, script)
	cmd.Env = []string{"PATH=/usr/sbin:/usr/bin:/sbin:/bin"}
	out, err := cmd.CombinedOutput()
	return string(out), err == nil
}

func (s system) must(script string) string {
	s.Helper()
	output, ok := s.try(script)
	if !ok {
		s.Fatalf("failed: %s\n%s", script, output)
	}
	return output
}

// The ways in which the installer is started.
const (
	firstBoot = "sh " + boot + "vendor-data"
	laterBoot = firstBoot + " --if-changed"
	byHand    = "SUDO_USER=ada " + firstBoot
	// cloud-init runs a copy without the first line.
	asHook = "mkdir -p /hooked/boothooks; cd /hooked/boothooks; sed 1d " + boot + "vendor-data >part; chmod +x part; /hooked/boothooks/part"
)

// fails runs the installer, which must fail and say why in its log.
func (s system) fails(script string, reasons ...string) {
	s.Helper()
	if output, ok := s.try(script); ok {
		s.Errorf("it succeeded:\n%s", output)
	}
	contains(s.T, s.onCard(cardLog), reasons...)
}

func (s system) isInstalled(version, config string) {
	s.Helper()
	equal(s.T, "the package", s.must("dpkg --audit; dpkg-query -W -f '${Status} ${Version}' lifepanel"), "install ok installed "+version)
	equal(s.T, "the config", s.read(serviceConfig), config)
	contains(s.T, s.must("id ada"), "(lifepanel)")
	keptImagersFiles(s.T, s.onCard)
}

// The card's installer runs in a Debian root on the host, with real dpkg; nothing boots. It meets
// wrong configs, upgrades, a full card and a damaged zip, and is stopped at its syncs.
func TestInstaller(t *testing.T) {
	t.Parallel()
	debian, zip := t.TempDir(), buildZip(t, "amd64")
	guest.Host(t, "/sbin/debugfs", "-R", "rdump / "+debian, filepath.Join(guest.Host(t, "rig/image/root", "amd64"), "disk.img"))
	t.Run("the zip", func(t *testing.T) { checkZip(t, zip) })
	for name, run := range map[string]func(system){
		"first boot, and again":  installsOnce,
		"no panel, then Notepad": takesLaterConfigs,
		"wrong config":           refusesWrongConfig,
		"upgrade":                upgradesFromCard,
		"both boot files":        changesBothBootFiles,
		"full card":              survivesFullCard,
		"incomplete card":        explainsIncompleteCard,
	} {
		t.Run(name, func(t *testing.T) { run(newSystem(t, debian, zip)) })
	}
	t.Run("power cuts", func(t *testing.T) {
		stride := 6
		if beforeRelease {
			stride = 1
		}
		for cut, finished := 1, false; !finished; cut += stride {
			finished = !t.Run(fmt.Sprint(cut), func(t *testing.T) { finished = survivesCut(newSystem(t, debian, zip), cut) }) || finished || cut > 100
		}
	})
}

func checkZip(t *testing.T, path string) {
	again := guest.Host(t, "sh", "-c", `umask 077; TZ=Asia/Tokyo systemd/build-card -v 1.0 -o "$1" amd64`, "sh", filepath.Join(t.TempDir(), "my folder"))
	equal(t, "the name", filepath.Base(again), "lifepanel_1.0_card.zip")
	if readFile(t, again) != readFile(t, path) {
		t.Error("a second build gave other bytes")
	}
	archive, err := zip.OpenReader(path)
	must(t, err)
	defer archive.Close()
	var names []string
	for _, file := range archive.File {
		names = append(names, file.Name)
	}
	want := []string{"vendor-data", "lifepanel/", "lifepanel/README.txt", cardConfig, cardLog, "lifepanel/patterns/", "lifepanel/lifepanel_1.0_amd64.deb"}
	if diff := cmp.Diff(want, names); diff != "" {
		t.Errorf("the zip's files (-want +got):\n%s", diff)
	}
}

func installsOnce(s system) {
	config := s.choose("MAX7219")
	for name, content := range map[string]string{
		"My Block.cells": "OO\r\nOO\r\n", "-it's [a] $pair*.cells": "OO\n", "notes.rle": "x = 3, y = 3\n???!",
		"._My Block.cells": "\x00\x05", ".DS_Store": "\x00", "Thumbs.db": "\x00", "__MACOSX/._a": "", "More/a.cells": "O\n",
		"../._lifepanel_1.0_amd64.deb": "\x00\x05", "../._config.toml": "\x00\x05",
	} {
		s.write(boot+"lifepanel/patterns/"+name, content)
	}
	s.must(asHook + "; systemctl is-enabled lifepanel-card; test ! -e /usr/bin/lifepanel")
	equal(s.T, "what the hook starts", s.read("starts"), "start --no-block lifepanel-card.service\n")
	s.must(laterBoot)
	s.isInstalled("1.0", config)
	equal(s.T, "the patterns", s.must("cd /var/lib/lifepanel/patterns; ls -A; stat -c '%U %G %a' notes.rle More More/a.cells"),
		"-it's [a] $pair*.cells\nMore\nMy Block.cells\nnotes.rle\nlifepanel lifepanel 660\nlifepanel lifepanel 2770\nlifepanel lifepanel 660\n")
	contains(s.T, s.read("reboots"), "After=rpi-preseed-runcmd-late.service cloud-final.service systemctl reboot")
	log := s.onCard(cardLog)
	contains(s.T, log, "Copied patterns/More/a.cells", "notes.rle:2:", "Raspberry Pi 3", "dtparam=spi=on", "Installed.\r\n")
	if strings.Contains(log, "has not run") || strings.Count(log, "\n") != strings.Count(log, "\r\n") {
		s.Errorf("the log should be new, with CRLF line ends:\n%q", log)
	}
	s.must("systemd-analyze verify --man=no lifepanel-card.service; systemctl is-enabled lifepanel-card")

	contains(s.T, s.must(laterBoot), "After the restart", "Raspberry Pi 3")
	s.write(boot+"lifepanel/._README.txt", "a Mac has looked at the card")
	equal(s.T, "the output of an ordinary boot", s.must(laterBoot), "")
	contains(s.T, s.onCard(cardReport), "lifepanel 1.0", "Raspberry Pi 3", "max7219", "\r\n")
	s.must("rm " + boot + cardReport + "; " + laterBoot + "; test -s " + boot + cardReport)

	s.must("rm /var/lib/lifepanel/patterns/notes.rle")
	s.write(serviceConfig, config+"# edited on the Pi\n")
	contains(s.T, s.must(byHand), "installed already")
	s.must(firstBoot + "; test ! -e /var/lib/lifepanel/patterns/notes.rle")
	s.isInstalled("1.0", config+"# edited on the Pi\n")
	equal(s.T, "the count of reboots", s.reboots(), 1)

	purgeKeepsOwnersFiles(s)
}

func purgeKeepsOwnersFiles(s system) {
	const list = "cd /var/lib/lifepanel; find . -type f -printf '%P %u\n' | LC_ALL=C sort"
	for _, name := range []string{"state.json", "rules/Mine.rule", "before-restore-1/state.json", "before-restore-2/patterns/old.rle"} {
		s.write("/var/lib/lifepanel/"+name, "x")
	}
	kept := "before-restore-2/patterns/old.rle USER\npatterns/-it's [a] $pair*.cells USER\npatterns/More/a.cells USER\npatterns/My Block.cells USER\nrules/Mine.rule USER\n"
	contains(s.T, s.must("dpkg --purge lifepanel"), "are kept in /var/lib/lifepanel")
	s.must(asHook) // as at the next boot, which must not bring it back
	equal(s.T, "what a purge leaves", s.must("find /etc /usr /var -iname '*lifepanel*'"), "/var/lib/lifepanel\n")
	equal(s.T, "the files kept", s.must(list), strings.ReplaceAll(kept, "USER", "root"))

	s.must("dpkg -i " + boot + "lifepanel/*.deb")
	equal(s.T, "the files after installing again", s.must(list), strings.ReplaceAll(kept, "USER", "lifepanel"))
	s.must("find /var/lib/lifepanel -type f -delete; dpkg --purge lifepanel; test ! -e /var/lib/lifepanel")
}

func takesLaterConfigs(s system) {
	contains(s.T, s.must(firstBoot), "no panel is chosen")
	equal(s.T, "the config", s.read(serviceConfig), s.read("/usr/share/lifepanel/config.toml"))
	equal(s.T, "config.txt", s.onCard("config.txt"), readFile(s.T, imagersFiles, "config.txt"))
	equal(s.T, "the count of reboots", s.reboots(), 0)

	config := choose(s.onCard(cardConfig), "MAX7219")
	utf16 := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(config)
		must(s.T, err)
		return text
	}
	earlier := ""
	for i, saved := range [][2]string{
		{".txt", "\ufeff" + config}, {"", utf16(unicode.LittleEndian)}, {"", utf16(unicode.BigEndian)}, {"", config + "# caf\xe9"},
	} {
		s.write(boot+cardConfig+saved[0], saved[1])
		s.must(laterBoot)
		s.isInstalled("1.0", saved[1])
		if i > 0 { // The first replaces only the package's own.
			equal(s.T, "the copy of the replaced config", s.read(fmt.Sprintf("%s.%d.bak", serviceConfig, i)), earlier)
		}
		earlier = saved[1]
	}
	equal(s.T, "the count of reboots", s.reboots(), 1)

	s.write(serviceConfig, config)
	s.write(boot+cardConfig, config+"# edited on the card too")
	contains(s.T, s.must(laterBoot), "was written on the Pi, so it stays")
	s.isInstalled("1.0", config)
}

func refusesWrongConfig(s system) {
	good := s.choose("MAX7219")
	s.write(boot+cardConfig, strings.Replace(good, "\nwidth", "\nwidht", 1))
	lineOf := func(key string) string {
		before, _, _ := strings.Cut(s.onCard(cardConfig), key)
		return fmt.Sprint("config.toml: line ", 1+strings.Count(before, "\n"))
	}
	s.fails(firstBoot, lineOf("widht"), "widht", "Correct it on the card")
	contains(s.T, s.onCard(cardReport), "did not finish")
	s.write(boot+cardConfig, choose(good, "WS2812"))
	s.fails(laterBoot, lineOf(`type = "ws2812"`))
	equal(s.T, "the config", s.read(serviceConfig), s.read("/usr/share/lifepanel/config.toml"))
	equal(s.T, "config.txt", s.onCard("config.txt"), readFile(s.T, imagersFiles, "config.txt"))
	equal(s.T, "the count of reboots", s.reboots(), 0)

	s.write(boot+cardConfig, good)
	s.must(laterBoot)
	s.isInstalled("1.0", good)
}

func upgradesFromCard(s system) {
	blank := s.onCard(cardConfig)
	config := s.choose("MAX7219")
	// At first dpkg is locked, and says so as Debian 13's does. TestCardWithNoUserOnPC has a real lock.
	s.write("usr/local/bin/dpkg", `#!/bin/sh
		[ "$1" = -i ] || exec /usr/bin/dpkg "$@"
		rm "$0"; echo "dpkg: error: dpkg frontend lock was locked by apt-get process with pid 7" >&2; exit 2`)
	contains(s.T, s.must(byHand), "Waiting for another program", "sudo reboot")
	// 1.10 is newer than 1.9, though its name sorts first. This owner unpacks the zip for a new card, config and all.
	s.must(`cd ` + boot + `lifepanel; cp lifepanel_1.0_amd64.deb lifepanel_1.9_amd64.deb; dpkg-deb -R lifepanel_1.0_amd64.deb /run/new
		sed -i 's/^Version: .*/Version: 1.10/' /run/new/DEBIAN/control; dpkg-deb -Znone -b /run/new lifepanel_1.10_amd64.deb`)
	s.write(boot+cardConfig, blank)
	s.must(laterBoot)
	s.isInstalled("1.10", config)
	equal(s.T, "the config on the card", s.onCard(cardConfig), config)
	s.must(laterBoot)
	equal(s.T, "the output of an ordinary boot", s.must(laterBoot), "")

	contains(s.T, s.must("rm "+boot+"lifepanel/*1.10*; "+laterBoot), "the card has the older 1.9")
	s.isInstalled("1.10", config)
	equal(s.T, "the count of reboots", s.reboots(), 0)
}

// A larger WS2812 panel needs both files changed.
func changesBothBootFiles(s system) {
	s.write(boot+cardConfig, strings.Replace(s.choose("WS2812"), "\nwidth = 16", "\nwidth = 32", 1))
	s.must(firstBoot)
	contains(s.T, s.onCard("config.txt"), "\n[all]\n", "\ndtparam=spi=on\n", "\ncore_freq=250\n")
	contains(s.T, s.onCard("cmdline.txt"), strings.TrimSpace(readFile(s.T, imagersFiles, "cmdline.txt"))+" spidev.bufsiz=")
	files := s.onCard("config.txt") + s.onCard("cmdline.txt")
	s.must(firstBoot)
	equal(s.T, "the boot files after a second run", s.onCard("config.txt")+s.onCard("cmdline.txt"), files)
	equal(s.T, "the count of reboots", s.reboots(), 1)
}

func survivesFullCard(s system) {
	config := s.choose("MAX7219")
	// full runs the installer while a folder is on a file system with no room.
	full := func(folder string) string {
		return `cp -a ` + folder + ` /run/kept; mount -t tmpfs -o size=32M tmpfs ` + folder + `; cp -a /run/kept/. ` + folder + `
			yes >` + folder + `/filler || true
			status=0; ` + laterBoot + ` || status=$?
			rm -r /run/kept ` + folder + `/filler; cp -a ` + folder + ` /run/kept; umount ` + folder + `; cp -a /run/kept/. ` + folder + `; exit $status`
	}
	s.fails(full("/etc"), "No space left", "full or read-only")
	s.fails(full(boot), "no space left", "Not finished")
	equal(s.T, "config.txt", s.onCard("config.txt"), readFile(s.T, imagersFiles, "config.txt"))
	equal(s.T, "the count of reboots", s.reboots(), 0)
	s.must(laterBoot)
	s.isInstalled("1.0", config)
}

func explainsIncompleteCard(s system) {
	const deb = boot + "lifepanel/lifepanel_1.0_amd64.deb"
	s.fails("truncate -s 1M "+deb+"; "+firstBoot, "cut short")
	s.fails("rm "+deb+"; "+firstBoot, "has no lifepanel_VERSION_amd64.deb")
	must(s.T, os.RemoveAll(s.path(boot+"lifepanel")))
	s.try(firstBoot)
	contains(s.T, s.onCard("lifepanel-install-log.txt"), "no folder 'lifepanel'")
	output, _ := s.try("runuser -u ada -- " + firstBoot)
	contains(s.T, output, "needs root")
}

// survivesCut stops the installer dead at a sync, and reports whether it had finished before that.
// What was written stays; TestCardPowerCutsOnPC also loses what was not synced.
func survivesCut(s system, cut int) (finished bool) {
	config := s.choose("MAX7219")
	s.write(boot+"lifepanel/patterns/block.cells", "OO\nOO\n")
	_, finished = s.try(fmt.Sprintf(`CUT=%d sh -c 'INSTALLER=$$ exec %s'`, cut, firstBoot))
	equal(s.T, "whether the cut came too late", finished && cut == 1, false)
	s.must(laterBoot)
	s.isInstalled("1.0", config)
	equal(s.T, "the pattern", s.read("/var/lib/lifepanel/patterns/block.cells"), "OO\nOO\n")
	if s.reboots() > 1 {
		s.Errorf("%d reboots", s.reboots())
	}
	return finished
}
