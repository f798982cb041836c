package doctor

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lifepanel/internal/hardware/bootedit"
	"lifepanel/internal/hardware/drm"
	"lifepanel/internal/hardware/host"
	"lifepanel/internal/testenv/reference"
)

const (
	overlayNode = "sys/firmware/devicetree/base/lifepanel-dpi/bus-format"
	overlayFile = "boot/firmware/overlays/lifepanel-dpi.dtbo"
	configTxt   = "boot/firmware/config.txt"
	cmdlineTxt  = "boot/firmware/cmdline.txt"
	consoleOff  = "rootwait drm_kms_helper.fbdev_emulation=0"
)

// dpiPi is a Pi 3 that is set up for the display output, but for pairs of names and contents. No content removes a file.
func dpiPi(changes ...string) fixture {
	f := fixture{}
	for pair := range slices.Chunk(append([]string{
		"config.toml", "[display]\ntype = 'hub75'\nheight = 64\ntiming = 'dpi'",
		"proc/device-tree/compatible", "brcm,bcm2837", "proc/device-tree/__overrides__/spi", "x",
		"proc/sys/kernel/osrelease", "6.12.25+rpt-rpi-v8",
		overlayNode, "\x00\x00\x10\x0a", overlayFile, "\x00new", packagedOverlay[1:], "\x00new",
		configTxt, "dtoverlay=vc4-kms-v3d\ndtoverlay=lifepanel-dpi\n", cmdlineTxt, consoleOff, "proc/cmdline", consoleOff,
	}, changes...), 2) {
		if f.put(pair[0], pair[1]); pair[1] == "" {
			delete(f, pair[0])
		}
	}
	return f
}

func TestDPIFindings(t *testing.T) {
	mode := drm.Mode{Clock: 19_200_000, Width: 1936, Height: 32, TotalWidth: 1960, TotalHeight: 35}
	for _, test := range []struct {
		changes []string
		card    drm.Status
		want    string
	}{
		{nil, drm.Status{}, "ok DPI mode It will be 1936x32 at 280 Hz"},
		{nil, drm.Status{Mode: mode, Refresh: 279.9}, "ok DPI mode It is 1936x32 at 280 Hz (a pixel clock of 19.2 MHz), and 279.9 Hz is measured"},
		{nil, drm.Status{Mode: mode, Refresh: 457}, "PROBLEM DPI mode It should be"},
		{nil, drm.Status{Mode: drm.Mode{Clock: 1, TotalWidth: 1, TotalHeight: 1}}, "but this config needs 1936x32"},
		{nil, drm.Status{Err: drm.ErrHeld}, "set-default multi-user.target"},
		{nil, drm.Status{Err: drm.ErrSwitchedOff}, "video=DPI"},
		{nil, drm.Status{Err: drm.ErrNoOutput}, "PROBLEM display card"},
		{nil, drm.Status{Err: fs.ErrPermission}, "warning display card"},
		{nil, drm.Status{Console: true}, "in spite of cmdline.txt"},
		{[]string{"proc/device-tree/compatible", "brcm,bcm2712"}, drm.Status{}, "for a Pi Zero to 4"},
		{[]string{"proc/device-tree/__overrides__/spi", ""}, drm.Status{}, "needs Raspberry Pi's kernel"},
		{[]string{"proc/device-tree/soc/dpi@7e208000/pinctrl-0", "1234"}, drm.Status{}, "another overlay"},
		{[]string{overlayNode, ""}, drm.Status{}, "only from the next boot. sudo reboot"},
		{[]string{overlayNode, "\x00\x00\x10\x09"}, drm.Status{}, "PROBLEM DPI overlay"},
		{[]string{overlayFile, "old"}, drm.Status{}, "warning DPI overlay"},
		{[]string{overlayNode, "", overlayFile, "", packagedOverlay[1:], ""}, drm.Status{}, "sudo dtc"},
		{[]string{"proc/cmdline", consoleOff + " drm_kms_helper.fbdev_emulation=1"}, drm.Status{}, "PROBLEM console"},
		{[]string{cmdlineTxt, "rootwait"}, drm.Status{}, "warning console"},
	} {
		report := Report(dpiPi(test.changes...).examine(t, Machine{InspectDPI: func() drm.Status { return test.card }}))
		if !strings.Contains(strings.Join(strings.Fields(report), " "), test.want) {
			t.Errorf("%q, %+v: no %q in\n%s", test.changes, test.card, test.want, report)
		}
	}
}

func TestDPIIsSetUpByOneFix(t *testing.T) {
	pi := dpiPi(overlayNode, "", overlayFile, "", configTxt, "dtoverlay=vc4-fkms-v3d\n", cmdlineTxt, "rootwait", "proc/cmdline", "rootwait")
	fix := func() []*bootedit.Edit {
		root := t.TempDir()
		for name, file := range pi {
			path := filepath.Join(root, name)
			if os.MkdirAll(filepath.Dir(path), 0o755) != nil || os.WriteFile(path, file.Data, 0o644) != nil {
				t.Fatal("cannot write ", path)
			}
		}
		var changes []host.BootChange
		for _, finding := range pi.examine(t, Machine{}) {
			if finding.Change != nil {
				changes = append(changes, *finding.Change)
			}
		}
		plan, err := bootedit.NewPlan(root, changes)
		if err != nil {
			t.Fatal(err)
		}
		return plan.Edits
	}
	for _, edit := range fix() {
		pi.put(edit.Path[1:], edit.New)
	}
	for name, want := range map[string]string{overlayFile: "\x00new", cmdlineTxt: consoleOff, configTxt: "dtoverlay=vc4-kms-v3d\ndtoverlay=lifepanel-dpi\n"} {
		if pi[name] == nil || !strings.Contains(string(pi[name].Data), want) || strings.HasPrefix(string(pi[name].Data), "dtoverlay=vc4-fkms") {
			t.Errorf("%s is %+v, want it to have %q", name, pi[name], want)
		}
	}
	if again := fix(); len(again) > 0 {
		t.Errorf("a second fix changes %s", again[0].Path)
	}
}

// The overlay is applied as the firmware would, to a tree that has only what it needs.
func TestOverlayGivesWhatIsLookedForAndTakesNoPins(t *testing.T) {
	for _, tool := range []string{"dtc", "fdtoverlay", "fdtget"} {
		reference.Tool(t, tool, "device-tree-compiler")
	}
	cmd := exec.CommandContext(t.Context(), "sh", "-ec", `dtc -I dts -O dtb -o "$1/overlay" ../../../systemd/lifepanel-dpi.dts; cd "$1"
		echo '/dts-v1/; / { soc { dpi: dpi@7e208000 { status = "disabled"; }; }; };' | dtc -q -@ -O dtb -o base
		fdtoverlay -i base -o tree overlay
		fdtget -tx tree /`+host.DPIOverlay+` bus-format; fdtget tree /soc/dpi status; fdtget -p tree /soc/dpi | sort
		test "$(fdtget tree /soc/dpi/port/endpoint remote-endpoint)" = "$(fdtget tree /lifepanel-dpi/port/endpoint phandle)"`, "sh", t.TempDir())
	if out, err := cmd.CombinedOutput(); err != nil || string(out) != "100a\nokay\nphandle\nstatus\n" {
		t.Errorf("%v:\n%s", err, out)
	}
}
