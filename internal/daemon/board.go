package daemon

import (
	"fmt"
	"io/fs"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"sync"

	"lifepanel/internal/daemon/control"
	"lifepanel/internal/hardware/host"
	"lifepanel/internal/hardware/panels"
)

// pioStalledFile, in the state folder, holds the ID of the last boot in which PIO stalled.
const pioStalledFile = "pio-stalled"

// boardWatch keeps what the board has shown about itself. The hardware goroutine feeds it, and the loop reads it.
type boardWatch struct {
	root     fs.FS
	stateDir string
	log      *slog.Logger

	alarm      host.VoltageAlarm
	searches   int
	sagging    bool
	pioStalled bool

	mu            sync.Mutex
	proof         panels.Proof
	underVoltages int
	avoidsPIO     bool
}

// notePanel takes the figures of the open panel. There are none while it is closed, or is a terminal.
func (b *boardWatch) notePanel(o output) {
	var proof panels.Proof
	if panel, ok := o.(*panelOutput); ok {
		proof = panel.Proof()
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.proof = proof
}

// watchVoltage is due every second, since the kernel's alarm lasts only two.
func (b *boardWatch) watchVoltage() {
	const patience = 120 // tries, for a driver that loads late
	if b.alarm == "" && b.searches < patience {
		b.searches++
		b.alarm = host.FindVoltageAlarm(b.root)
	}
	was := b.sagging
	if b.sagging = b.alarm.Raised(b.root); b.sagging && !was {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.underVoltages++
	}
}

// notePIOStalled writes a file, because a transfer that hangs is ended only by a restart, which must not use PIO again.
func (b *boardWatch) notePIOStalled() {
	b.pioStalled = true
	b.log.Warn(avoidingPIO)
	if err := os.WriteFile(filepath.Join(b.stateDir, pioStalledFile), []byte(host.BootID(b.root)), 0o640); err != nil {
		b.log.Warn("a restart will try PIO again", "error", err)
	}
}

const avoidingPIO = "PIO has stalled, so the panel's light is timed in software until the next boot, and lines may flash"

// avoidPIO returns the config to open the panel with.
func (b *boardWatch) avoidPIO(config panels.Config) panels.Config {
	noted, err := os.ReadFile(filepath.Join(b.stateDir, pioStalledFile))
	avoids := config.Type == panels.HUB75 && (b.pioStalled || err == nil && string(noted) == host.BootID(b.root))
	b.mu.Lock()
	defer b.mu.Unlock()
	b.avoidsPIO = avoids && !config.HUB75.SoftwareTiming
	config.HUB75.SoftwareTiming = config.HUB75.SoftwareTiming || avoids
	return config
}

// describe fills in what the hardware goroutine knows.
func (h *hardware) describe(status *control.Status) {
	status.PanelError, status.InputError = h.panelFault.text(), h.inputFault.text()
	b := &h.board
	b.mu.Lock()
	defer b.mu.Unlock()
	tenths := func(value float64) float64 { return math.Round(value*10) / 10 }
	status.Hardware = control.Hardware{
		Timing: string(b.proof.Timing), PinsChecked: b.proof.PinsChecked, UnderVoltages: b.underVoltages,
		RefreshHz: control.Rate(tenths(b.proof.Refresh)), PlannedRefreshHz: tenths(b.proof.PlannedRefresh), LongestGapMS: tenths(b.proof.LongestGap.Seconds() * 1000),
		SPIHz: math.Round(b.proof.SPIClock), PlannedSPIHz: b.proof.PlannedSPIClock,
	}
	status.LastPanelError, status.PanelFailures = h.panelFault.history()
	if b.proof.Warning != nil {
		status.Warnings = append(status.Warnings, b.proof.Warning.Error())
	}
	if b.avoidsPIO {
		status.Warnings = append(status.Warnings, avoidingPIO)
	}
	if b.underVoltages > 0 {
		status.Warnings = append(status.Warnings, fmt.Sprintf("the Pi's supply has sagged (under-voltages: %d); use a stronger one, or dim the panel", b.underVoltages))
	}
}
