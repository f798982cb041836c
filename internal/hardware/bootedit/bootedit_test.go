package bootedit

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"lifepanel/internal/hardware/host"
)

const (
	config  = "/boot/firmware/config.txt"
	cmdline = "/boot/firmware/cmdline.txt"
)

type files map[string]string

func (f files) write(t *testing.T, root string) string {
	for name, content := range f {
		name = filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

// check fails unless these are all the files under root.
func (f files) check(t *testing.T, root string) {
	t.Helper()
	got := files{}
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(root, name))
		got["/"+name] = string(data)
		return err
	})
	if diff := cmp.Diff(f, got); diff != "" || err != nil {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
}

func apply(root string, changes ...host.BootChange) error {
	plan, err := NewPlan(root, changes)
	if err != nil {
		return err
	}
	return plan.Apply()
}

var (
	spi    = host.BootChange{Why: "SPI", Add: []string{"dtparam=spi=on"}}
	buffer = host.BootChange{Set: []string{"spidev.bufsiz=8192"}}
	serial = host.BootChange{Remove: []string{"console=serial0,115200"}}
)

func TestEditsKeepTheRest(t *testing.T) {
	for _, test := range []struct {
		change          host.BootChange
		file, old, want string
	}{
		{spi, config, "[cm5]\na=1\n", "[cm5]\na=1\n\n[all]\n# lifepanel: SPI\ndtparam=spi=on\n"},
		{spi, config, "a=1", "a=1\n\n[all]\n# lifepanel: SPI\ndtparam=spi=on\n"},
		{spi, config, "\ufeff# caf\xe9\r\na=1", "\ufeff# caf\xe9\r\na=1\r\n\r\n[all]\r\n# lifepanel: SPI\r\ndtparam=spi=on\r\n"},
		{buffer, cmdline, "rootwait ds=nocloud;i=x", "rootwait ds=nocloud;i=x spidev.bufsiz=8192"},
		{buffer, cmdline, "spidev.bufsiz=1 rootwait spidev.bufsiz=2 \r\nold line\r\n", "rootwait spidev.bufsiz=8192\r\nold line\r\n"},
		{buffer, cmdline, `a="b  spidev.bufsiz=1" -- single` + "\n", `a="b  spidev.bufsiz=1" spidev.bufsiz=8192 -- single` + "\n"},
		{buffer, cmdline, "spidev.bufsiz=8192  rootwait\n", ""},
		{serial, cmdline, "console=serial0,115200 console=tty1 rootwait\n", "console=tty1 rootwait\n"},
		{serial, cmdline, "console=tty1\nconsole=serial0,115200\n", ""},
	} {
		before := files{config: "a=1\n", cmdline: "rootwait\n"}
		before[test.file] = test.old
		root, want := before.write(t, t.TempDir()), maps.Clone(before)
		if test.want != "" {
			want[test.file], want[test.file+".1.bak"] = test.want, test.old
		}
		if err := apply(root, test.change); err != nil {
			t.Error(err)
		}
		want.check(t, root)
	}
}

func TestSeveralChangesMakeOneBackupAndLoseNone(t *testing.T) {
	root := files{"/boot/config.txt": "a=1\n", "/boot/config.txt.1.bak": "older", "/boot/cmdline.txt": "console=serial0,115200 ro\n"}.write(t, t.TempDir())
	overlay := host.BootChange{Why: "DPI", Add: []string{"dtoverlay=x"}, Files: files{"/boot/overlays/x.dtbo": "\x00"}}
	plan, err := NewPlan(root, []host.BootChange{spi, overlay, buffer, serial})
	if err != nil {
		t.Fatal(err)
	}
	if last := plan.Edits[len(plan.Edits)-1].Path; last != "/boot/config.txt" {
		t.Errorf("%s is written last", last)
	}
	if err := plan.Apply(); err != nil {
		t.Fatal(err)
	}
	files{
		"/boot/config.txt":       "a=1\n\n[all]\n# lifepanel: SPI\ndtparam=spi=on\n\n[all]\n# lifepanel: DPI\ndtoverlay=x\n",
		"/boot/config.txt.1.bak": "older", "/boot/config.txt.2.bak": "a=1\n",
		"/boot/cmdline.txt": "ro spidev.bufsiz=8192\n", "/boot/cmdline.txt.1.bak": "console=serial0,115200 ro\n",
		"/boot/overlays/x.dtbo": "\x00",
	}.check(t, root)
}

func TestBackupOfACutOffRunIsUsedAgain(t *testing.T) {
	for _, left := range []string{"", "a=1\n"} {
		root := files{config: "a=1\n", config + ".1.bak": left}.write(t, t.TempDir())
		if err := apply(root, spi); err != nil {
			t.Error(err)
		}
		files{config: addLines("a=1\n", spi.Why, spi.Add), config + ".1.bak": "a=1\n"}.check(t, root)
	}
}

func TestRefusalsChangeNothing(t *testing.T) {
	for want, before := range map[string]files{
		"config.txt is missing":       {cmdline: "ro\n"},
		"cmdline.txt is missing":      {config: "a=1\n"},
		"UTF-16":                      {config: "\xff\xfea\x00", cmdline: "ro\n"},
		"first line":                  {config: "a=1\n", cmdline: "\r\nro\r\n"},
		"only the firmware can judge": {config: "[gpio4=1]\ncmdline=b.txt\n", cmdline: "ro\n", "/boot/firmware/b.txt": "ro\n"},
		"less than 1 MiB":             {config: strings.Repeat("#", maxSize+1), cmdline: "ro\n"},
		"not an ordinary file":        {config: "a=1\n", cmdline: "ro\n", cmdline + ".1.bak/x": ""},
	} {
		root := before.write(t, t.TempDir())
		if err := apply(root, spi, buffer); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		before.check(t, root)
	}
}

func TestEditWhileTheOwnerThinksIsKept(t *testing.T) {
	root := files{config: "a=1\n"}.write(t, t.TempDir())
	plan, err := NewPlan(root, []host.BootChange{spi})
	if err != nil {
		t.Fatal(err)
	}
	edited := files{config: "a=2\n"}
	edited.write(t, root)
	if err := plan.Apply(); err == nil || !strings.Contains(err.Error(), "changed meanwhile") {
		t.Errorf("got %v", err)
	}
	edited.check(t, root)
}
