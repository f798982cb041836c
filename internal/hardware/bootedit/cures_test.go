package bootedit

import (
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"lifepanel/internal/hardware/host"
)

// checkCure makes a change twice, with a plan and with the shell command that doctor prints.
// Both must leave the changed files as given, and nothing lacking.
func checkCure(t *testing.T, before, changed files, change func(root string) host.BootChange) {
	t.Helper()
	want := maps.Clone(before)
	maps.Copy(want, changed)
	if !testing.Short() {
		root := before.write(t, t.TempDir())
		command := host.ReadBoot(os.DirFS(root)).Command(change(root))
		shell := exec.Command("sh", "-c", strings.NewReplacer("sudo ", "", "/boot/", "boot/").Replace(command))
		shell.Dir = root
		if out, err := shell.CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", command, err, out)
		}
		want.check(t, root)
	}
	root := before.write(t, t.TempDir())
	c := change(root)
	if !host.ReadBoot(os.DirFS(root)).Lacks(c) {
		t.Errorf("%q is said to have %+v already", before, c)
	}
	if err := apply(root, c); err != nil {
		t.Error(err)
	}
	for name := range changed {
		want[name+".1.bak"] = before[name]
	}
	want.check(t, root)
	if c.Drop = nil; host.ReadBoot(os.DirFS(root)).Lacks(c) {
		t.Errorf("%q still lacks %+v", changed, c)
	}
}

func TestEveryBlacklistIsKept(t *testing.T) {
	checkCure(t,
		files{config: "", cmdline: "ro modprobe.blacklist=btusb quiet modprobe.blacklist=\"brcmfmac,b\"\n"},
		files{cmdline: "ro quiet modprobe.blacklist=btusb,brcmfmac,b,snd_bcm2835\n"},
		func(root string) host.BootChange { return host.ReadBoot(os.DirFS(root)).SoundOff() })
}

func TestTheCommandLineInUseIsEdited(t *testing.T) {
	const dir = "/boot/firmware/"
	for keys, name := range map[string]string{
		"cmdline=other.txt":                             "other.txt",
		"cmdline=it's $mine.txt":                        "it's $mine.txt",
		"os_prefix=current/":                            "current/cmdline.txt",
		"os_prefix=current/\n[tryboot]\nos_prefix=new/": "current/cmdline.txt",
		"os_prefix=current/\ncmdline=other.txt":         "current/other.txt",
		"os_prefix=current/\ncmdline=/other.txt":        "other.txt",
		"os_prefix=test-":                               "test-cmdline.txt",
		"os_prefix=missing/":                            "cmdline.txt",
		"[pi5]\ncmdline=other.txt":                      "cmdline.txt",
	} {
		before := files{config: keys}
		for _, file := range []string{name, "cmdline.txt", "other.txt", "current/cmdline.txt", "current/other.txt", "new/cmdline.txt"} {
			before[dir+file] = "ro\nspidev.bufsiz=8192\n" // only the first line counts
		}
		checkCure(t, before, files{dir + name: "ro spidev.bufsiz=8192\nspidev.bufsiz=8192\n"}, func(string) host.BootChange { return buffer })
	}
}

func TestAnOverlayGoesWithItsParameters(t *testing.T) {
	// A ! marks each line that must become a comment when GPIO17 is wanted.
	for _, lines := range []string{
		"dtoverlay=gpio-fan\n!dtoverlay=w1-gpio\n!dtparam=gpiopin=17\n",
		"dtoverlay=w1-gpio\r\n! dtoverlay = w1-gpio,gpiopin=17 # two\r\n",
		"!dtoverlay=w1-gpio:gpiopin=9\ndtparam=spi=on\n!dtparam=pullup=1,gpiopin=17\ndtoverlay=gpio-fan\ndtparam=gpiopin=12",
		"[pi5]\ndtoverlay=w1-gpio\n[all]\n!dtoverlay=w1-gpio\n[pi5]\ndtoverlay=gpio-fan\n[all]\n!dtparam=gpiopin=17\n",
	} {
		before := files{config: strings.ReplaceAll(lines, "!", ""), "/proc/modules": "w1_gpio 1\n"}
		checkCure(t, before, files{config: strings.ReplaceAll(lines, "!", "#")}, func(root string) host.BootChange {
			claims := host.Claims(os.DirFS(root))
			at := slices.IndexFunc(claims, func(c host.Claim) bool { return slices.Equal(c.GPIOs, []int{17}) })
			if at < 0 {
				t.Fatalf("%q claims %+v", lines, claims)
			}
			return *claims[at].Release
		})
	}
}
