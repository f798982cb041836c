//go:build rig

package rig

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"lifepanel/rig/guest"
)

var beforeRelease = os.Getenv("LIFEPANEL_RELEASE") != ""

func onDemand(t *testing.T) {
	if !beforeRelease {
		t.Skip("slow, so it runs only with LIFEPANEL_RELEASE=1")
	}
}

// HUB75 is scanned under the hardened unit.
func TestServiceOnPi3(t *testing.T) {
	onDemand(t)
	t.Parallel()
	a := &appliance{}
	files := a.build(t, "arm64")
	runSteps(t, guest.Boot(t, guest.Options{Board: guest.Pi3, Systemd: true, Files: files}), []step{
		{"install", a.installs},
		{"waits quietly", a.waitsQuietly},
		{"a config edit starts the scan", startsScan},
		{"buttons", scanObeysButtons},
		{"a new size needs no restart", scanIsReopened},
		{"watchdog", scanTripsWatchdog},
		{"blank after a kill", scanBlanksAfterKill},
		{"power cut", scanSurvivesPowerCut},
		{"upgrade", a.scanSurvivesUpgrade},
		{"purge", a.purges},
	})
}

var scanned = hub75Panel{64, 32}

func scanConfig(p hub75Panel) string {
	return p.config() + fmt.Sprintf("[input]\nplay = %d\nstep = %d\n", playPin, stepPin)
}

// usedItsRights checks that the daemon had HUB75's rights, used them, and has them no more.
func usedItsRights(t *testing.T, g *guest.Guest) {
	t.Helper()
	pid := property(g, "MainPID")
	equal(t, "the daemon's user", process(g, "Uid"), g.Run("id -u lifepanel"))
	equal(t, "the bounding set", process(g, "CapBnd"), hub75Rights)
	for _, set := range []string{"CapEff", "CapPrm", "CapInh", "CapAmb"} {
		equal(t, set, process(g, set), noRights)
	}
	// Field 41 is the scheduling policy, and 1 is SCHED_FIFO.
	equal(t, "the count of real-time threads", g.Run("awk '$41 == 1' /proc/"+pid+"/task/*/stat | wc -l"), "1")
	contains(t, g.Run("cat /proc/"+pid+"/maps"), "/dev/mem")
	if files := openFiles(g, pid); strings.Contains(files, "/dev/mem") {
		t.Errorf("/dev/mem is still open:\n%s", files)
	}
	t.Logf("%s\n%s", property(g, "StatusText"), journal(g))
}

func startsScan(t *testing.T, g *guest.Guest) {
	equal(t, "the outputs before there is a panel", g.Pins().Outputs&oeBit, 0)
	pid := property(g, "MainPID")
	g.WriteFile(serviceConfig, scanConfig(scanned))
	awaitRestart(g, pid)
	awaitRights(g)
	scanned.showGlider(t, g)
	usedItsRights(t, g)
}

func scanObeysButtons(t *testing.T, g *guest.Guest) {
	stepOnce(t, g)
	scanned.await(t, g)
}

func scanIsReopened(t *testing.T, g *guest.Guest) {
	pid := property(g, "MainPID")
	for _, p := range []hub75Panel{{32, 16}, scanned} {
		g.WriteFile(serviceConfig, scanConfig(p))
		p.showGlider(t, g)
	}
	equal(t, "the daemon's process", property(g, "MainPID"), pid)
	usedItsRights(t, g)
}

func scanTripsWatchdog(t *testing.T, g *guest.Guest) {
	awaitFed(g)
	tripWatchdog(t, g)
	scanned.showGlider(t, g)
}

func scanBlanksAfterKill(t *testing.T, g *guest.Guest) {
	whileKilled(g, func() { assertHUB75Dark(t, g) })
	scanned.showGlider(t, g)
}

func scanSurvivesPowerCut(t *testing.T, g *guest.Guest) {
	g.Run("sync")
	g.PowerCut()
	g.PowerOn()
	scanned.showGlider(t, g)
	awaitRights(g)
	usedItsRights(t, g)
	equal(t, "the count of starts", g.Run("journalctl -b -o cat -u lifepanel | grep -c ^Starting"), "1")
}

func (a *appliance) scanSurvivesUpgrade(t *testing.T, g *guest.Guest) {
	pid := property(g, "MainPID")
	g.Run("dpkg -i " + a.newPackage)
	awaitRestart(g, pid)
	scanned.await(t, g)
	usedItsRights(t, g)
}
