package daemon

import (
	"errors"
	"log/slog"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"lifepanel/display/hub75"
	"lifepanel/internal/daemon/control"
	"lifepanel/internal/hardware/panels"
)

// stalledPIO is a panel whose transfers fail, or hang for good.
type stalledPIO struct {
	panels.Device
	closing error
}

func (stalledPIO) Heal() error    { return hub75.ErrPIOStalled }
func (p stalledPIO) Close() error { return errors.Join(p.Device.Close(), p.closing) }

func TestStalledPIOGivesWayToSoftwareTiming(t *testing.T) {
	for _, closing := range []error{nil, hub75.ErrStuck} {
		synctest.Test(t, func(t *testing.T) {
			stateDir := t.TempDir()
			onPi5 := func(p *parts) {
				open := p.devices.openPanel
				p.stateDir, p.devices.openPanel = stateDir, func(c panels.Config) (panels.Device, error) {
					device, err := open(c)
					if !c.HUB75.SoftwareTiming {
						device = stalledPIO{device, closing}
					}
					return device, err
				}
			}
			const config = "[display]\ntype = 'hub75'\nwidth = 16\nheight = 16"
			w := start(t, config, onPi5)
			time.Sleep(5 * time.Second)
			if closing != nil {
				<-w.ended
				expect(t, "the end", w.err != nil && strings.Contains(w.err.Error(), "must be started again"), true)
				w = start(t, config, onPi5)
				time.Sleep(5 * time.Second)
			}
			s := w.state()
			expect(t, "the panel's error", s.PanelError, "")
			expect(t, "the warnings", strings.Join(s.Warnings, "\n"), avoidingPIO)
			if closing == nil {
				expect(t, "the last error", s.LastPanelError, hub75.ErrPIOStalled.Error())
				expect(t, "the failures", s.PanelFailures, 1)
			}

			nextBoot := boardWatch{stateDir: stateDir, root: fstest.MapFS{"proc/sys/kernel/random/boot_id": {Data: []byte("another")}}}
			expect(t, "software timing after a reboot", nextBoot.avoidPIO(panels.Config{Type: panels.HUB75}).HUB75.SoftwareTiming, false)
		})
	}
}

func TestUnderVoltageIsCountedOnceASag(t *testing.T) {
	root := fstest.MapFS{}
	h := hardware{board: boardWatch{root: root, log: slog.New(slog.DiscardHandler)}}
	h.board.watchVoltage() // before the driver has loaded
	root["sys/class/hwmon/hwmon1/name"] = &fstest.MapFile{Data: []byte("rpi_volt\n")}
	for _, alarm := range "0111001" {
		root["sys/class/hwmon/hwmon1/in0_lcrit_alarm"] = &fstest.MapFile{Data: []byte{byte(alarm), '\n'}}
		h.board.watchVoltage()
	}
	var status control.Status
	h.describe(&status)
	expect(t, "the count", status.UnderVoltages, 2)
	expect(t, "the warnings", len(status.Warnings), 1)
}
