//go:build rig

package rig

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lifepanel/display/hub75"
	"lifepanel/internal/testenv/hub75test"
	"lifepanel/rig/guest"
)

const (
	consoleOff = "drm_kms_helper.fbdev_emulation=0"
	// dpiPins are those of one chain of 32 rows on the regular wiring.
	dpiPins = 0x0BC60F90
	// poseWithOverlay gives a PC the device tree and kernel release of a Pi 3 that has loaded the overlay.
	poseWithOverlay = `mount -t tmpfs -o mode=755 tmpfs /sys/firmware
		mkdir -p /sys/firmware/devicetree/base; cd /sys/firmware/devicetree/base
		mkdir __overrides__ lifepanel-dpi
		printf 'Raspberry Pi 3 Model B' >model
		printf brcm,bcm2837 >compatible
		printf '\000\000\020\012' >lifepanel-dpi/bus-format
		echo 6.12.25+rpt-rpi-v8 >/run/osrelease; mount --bind /run/osrelease /proc/sys/kernel/osrelease`
	// poseToService is needed besides, since the service gets a /proc of its own.
	poseToService = `mkdir -p /etc/systemd/system/lifepanel.service.d
		printf '[Service]\nBindReadOnlyPaths=/run/osrelease:/proc/sys/kernel/osrelease\n' >/etc/systemd/system/lifepanel.service.d/pose.conf`
)

var dpiPanel = hub75Panel{64, 32}

func dpiConfig() string {
	return strings.Replace(dpiPanel.config(), "[life]", "timing = \"dpi\"\n[life]", 1)
}

// lookAtScreen plays the frame that the emulator has into a panel, with blanking low and held.
func (p hub75Panel) lookAtScreen(t *testing.T, g *guest.Guest) (shown cells, err error) {
	t.Helper()
	opts, lines := hub75.Opts{Width: p.width, Height: p.height}, g.Screen()
	mode, _ := opts.DPIMode(hub75.Pi3)
	if len(lines) != mode.Height || len(lines[0]) != mode.Width {
		return nil, fmt.Errorf("the screen is %dx%d, want %+v", len(lines[0]), len(lines), mode)
	}
	for _, blanking := range []hub75test.Blanking{hub75test.PinsLow, hub75test.PinsHeld} {
		panel, err := hub75test.NewPanel(opts)
		if err != nil {
			t.Fatal(err)
		}
		panel.PlayFrame(mode, lines, blanking)
		if err := panel.Err(); err != nil {
			t.Fatal(err)
		}
		if shown != nil && !slices.Equal(shown, p.lit(panel)) {
			t.Fatal("the picture depends on what the pins do in blanking")
		}
		shown = p.lit(panel)
	}
	return shown, nil
}

func screenIsBlack(g *guest.Guest) bool { return slices.Max(slices.Concat(g.Screen()...)) == 0 }

func assertJoined(t *testing.T, g *guest.Guest) {
	t.Helper()
	if pins, joined := g.ScreenPins(); joined != dpiPins || pins.Outputs != 0 {
		t.Errorf("pins %#x follow the output and %#x are plain outputs, want only the panel's, %#x, joined", joined, pins.Outputs, dpiPins)
	}
}

func parted(g *guest.Guest) error {
	if pins, joined := g.ScreenPins(); joined != 0 || pins.Outputs != dpiPins || pins.High != oeBit {
		return fmt.Errorf("pins %#x follow the output and the rest are %#x, want all of them plain outputs with OE high", joined, pins)
	}
	return nil
}

func assertParted(t *testing.T, g *guest.Guest) {
	t.Helper()
	if err := parted(g); err != nil {
		t.Error(err)
	}
}

func assertUnprivileged(t *testing.T, g *guest.Guest, pid string) {
	t.Helper()
	equal(t, "the real-time threads", g.Run(`awk '$41 != 0' /proc/`+pid+`/task/*/stat`), "")
	if held := openFiles(g, pid) + g.Run("cat /proc/"+pid+"/maps"); strings.Contains(held, "/dev/mem") || !strings.Contains(held, "/dev/dri/card0") {
		t.Errorf("want the card and not /dev/mem among:\n%s", held)
	}
}

func refusesDPI(t *testing.T, g *guest.Guest, reason string) {
	t.Helper()
	g.AwaitStatus("a refusal for "+reason, func(s guest.Status) bool { return strings.Contains(s.PanelError, reason) })
	g.Await(func() error { return parted(g) }) // Each retry makes the pins inputs for a moment, to check them.
}

// The mode is set and pages flip. The screen decodes to the right cells, and equals what show --record
// writes. A kill or a crash leaves it black, and a desktop or a console on the card is refused.
func TestDPIOnPC(t *testing.T) {
	t.Parallel()
	g := guest.Boot(t, guest.Options{Board: guest.PC.WithScreen(consoleOff), NoSPI: true, Files: guest.ScreenFiles(t)})
	const files = " --config " + guest.ConfigPath
	doctor := func(g *guest.Guest) string {
		out, _ := g.Try("lifepanel doctor" + files)
		return strings.Join(strings.Fields(out), " ")
	}
	runSteps(t, g, []step{
		{"an ordinary user sets the mode and shows a glider", func(t *testing.T, g *guest.Guest) {
			g.AttachScreen()
			g.Run(poseWithOverlay + "\nchgrp pi /dev/gpiomem /dev/dri/card0; chmod 660 /dev/gpiomem /dev/dri/card0; mount -t debugfs none /sys/kernel/debug")
			g.Start(guest.Pi, dpiConfig())
			dpiPanel.showGlider(t, g)
			assertJoined(t, g)
			contains(t, doctor(g), "ok display card", "a pixel clock of 19.2 MHz), but the card counts no frames")
		}},
		{"a button flips pages", func(t *testing.T, g *guest.Guest) {
			pages := map[string]bool{}
			g.Await(func() error {
				g.Press(stepPin)
				if pages[g.Run("grep -m1 fb= /sys/kernel/debug/dri/0/state")] = true; len(pages) < 2 {
					return errors.New("only one page has been shown")
				}
				return nil
			})
			dpiPanel.await(t, g)
		}},
		{"a stopped process leaves a whole picture", func(t *testing.T, g *guest.Guest) {
			g.Ctl("press play")
			g.Run("kill -STOP $(cat /tmp/pid)")
			if shown, err := dpiPanel.look(t, g); err != nil || !strings.Contains(shown.String(), "#") {
				t.Errorf("the panel shows\n%v\n%v", shown, err)
			}
		}},
		{"after a kill every pin is low, whatever is written to the console", func(t *testing.T, g *guest.Guest) {
			g.Signal("KILL")
			g.Run("echo console >/dev/tty0; lifepanel doctor" + files + " || true")
			assertJoined(t, g)
			equal(t, "a black screen", screenIsBlack(g), true)
		}},
		{"a restart takes over, and needs no rights even as root", func(t *testing.T, g *guest.Guest) {
			g.Start(guest.Root, dpiConfig())
			dpiPanel.showGlider(t, g)
			assertUnprivileged(t, g, "$(cat /tmp/pid)")
		}},
		{"a crash is dark too, and blank takes the pins back", func(t *testing.T, g *guest.Guest) {
			g.Signal("ABRT")
			equal(t, "a black screen", screenIsBlack(g), true)
			g.Run("lifepanel blank --state-dir " + guest.StateDir + files)
			assertParted(t, g)
		}},
		{"a desktop is waited for", func(t *testing.T, g *guest.Guest) {
			g.Run("exec 3<>/dev/dri/card0; sleep 1000 >/dev/null 2>&1 & echo $! >/tmp/desktop")
			g.Start(guest.Root, dpiConfig())
			refusesDPI(t, g, "desktop")
			contains(t, doctor(g), "PROBLEM display card", "set-default multi-user.target")
			g.Run("kill $(cat /tmp/desktop)")
			dpiPanel.showGlider(t, g)
			g.Stop()
			assertParted(t, g)
		}},
		{"the screen carries what show records", func(t *testing.T, g *guest.Guest) {
			want := recordedFrame(t, g.Run("lifepanel show --record /tmp/frame"+files+" >/dev/null; cat /tmp/frame"))
			g.Run("lifepanel show" + files + " </dev/null >/dev/null 2>&1 & echo $! >/tmp/show")
			g.Await(func() error {
				if !slices.EqualFunc(g.Screen(), want, slices.Equal) {
					return errors.New("the screen differs from the recording")
				}
				return nil
			})
			g.Run("kill -KILL $(cat /tmp/show)")
		}},
		// The pins are still joined. The kernel has the right parameter, but the module is loaded without it.
		{"a card with the console on it is refused", func(t *testing.T, g *guest.Guest) {
			g.AwaitScript("rmmod bochs")
			g.Run("echo Y >/sys/module/drm_kms_helper/parameters/fbdev_emulation; insmod /run/rig/bochs.ko; rmmod dpi-connector; insmod /run/rig/dpi-connector.ko")
			g.Run("echo console >/dev/tty0")
			g.Await(func() error {
				if screenIsBlack(g) {
					return errors.New("the console does not show, so the black screens above prove nothing")
				}
				return nil
			})
			assertJoined(t, g)
			g.Start(guest.Root, dpiConfig())
			refusesDPI(t, g, "console")
			contains(t, doctor(g), "in spite of cmdline.txt")
		}},
	})
}

// recordedFrame returns the pixels of a recording, less its blanking.
func recordedFrame(t *testing.T, text string) (lines [][]uint32) {
	t.Helper()
	var pixels []uint32
	for _, line := range strings.Split(text, "\n")[1:] {
		var count int
		var levels uint32
		if _, err := fmt.Sscanf(line, "%d %x", &count, &levels); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
		pixels = append(pixels, slices.Repeat([]uint32{levels >> 4}, count)...)
	}
	mode, _ := hub75.Opts{Width: dpiPanel.width, Height: dpiPanel.height}.DPIMode(hub75.Pi3)
	for y := range mode.Height {
		lines = append(lines, pixels[y*mode.TotalWidth:][:mode.Width])
	}
	return lines
}

// The display output works under the hardened unit with no capability. So do blank after a kill, and
// doctor --fix with the package's overlay.
func TestDPIUnderTheService(t *testing.T) {
	onDemand(t)
	t.Parallel()
	deb := guest.Host(t, "systemd/build-deb", "-o", t.TempDir(), "-v", "1.0", "amd64")
	g := guest.Boot(t, guest.Options{Board: guest.PC.WithScreen(consoleOff), NoSPI: true, Systemd: true, Files: append(guest.ScreenFiles(t), deb)})
	runSteps(t, g, []step{
		{"the config brings the group video and no capability", func(t *testing.T, g *guest.Guest) {
			g.Run("systemctl is-system-running --wait\n" + poseWithOverlay + "\n" + poseToService)
			g.AttachScreen()
			g.Run("dpkg -i /run/rig/" + filepath.Base(deb))
			pid := property(g, "MainPID")
			g.WriteFile(serviceConfig, dpiConfig())
			awaitRestart(g, pid)
			awaitRights(g)
			dpiPanel.showGlider(t, g)
			assertJoined(t, g)
			equal(t, "the daemon's capabilities", process(g, "CapBnd"), noRights)
			equal(t, "RestrictRealtime", property(g, "RestrictRealtime"), "yes")
			assertUnprivileged(t, g, property(g, "MainPID"))
			awaitFed(g)
		}},
		{"doctor --fix installs the package's overlay", func(t *testing.T, g *guest.Guest) {
			g.Run(`mkdir -p /boot/firmware; cd /boot/firmware; echo dtparam=audio=on >config.txt; echo rootwait >cmdline.txt
				lifepanel doctor --fix --yes; cmp overlays/lifepanel-dpi.dtbo /usr/share/lifepanel/lifepanel-dpi.dtbo`)
			contains(t, g.Run("cat /boot/firmware/*.txt"), "dtoverlay=vc4-kms-v3d", "dtoverlay=lifepanel-dpi", "rootwait "+consoleOff)
		}},
		{"after a kill the pins are taken back", func(t *testing.T, g *guest.Guest) {
			whileKilled(g, func() {
				assertParted(t, g)
				equal(t, "a black screen", screenIsBlack(g), true)
			})
			dpiPanel.showGlider(t, g)
		}},
		{"another timing brings the other rights", func(t *testing.T, g *guest.Guest) {
			pid := property(g, "MainPID")
			g.WriteFile(serviceConfig, hub75Config)
			awaitRestart(g, pid)
			equal(t, "the daemon's capabilities", process(g, "CapBnd"), hub75Rights)
			_, joined := g.ScreenPins()
			equal(t, "the joined pins", joined, 0)
		}},
	})
}
