//go:build rig

package rig

import (
	"strings"
	"testing"

	"lifepanel/rig/guest"
)

// reportsItself is for a started daemon that has a HUB75 panel lit.
func reportsItself(t *testing.T, g *guest.Guest) {
	g.AwaitScript("lifepanel ctl --socket /tmp/control.sock status --json | grep -E '\"refresh_hz\": [1-9]'")
	report := g.Run("lifepanel doctor --report --socket /tmp/control.sock --config " + guest.ConfigPath)
	t.Log(report)
	contains(t, strings.Join(strings.Fields(report), " "),
		"Raspberry Pi 3", "ok read-back", "Hz is measured", "refresh (software)", "panel failures 0", "display.type = hub75", "console=")
}
