package setup

import (
	"testing"

	"lifepanel/display"
	"lifepanel/display/hub75"
	"lifepanel/internal/hardware/panels"
)

// On plain wires, the driver refuses every config that drives a line on which this panel has ground.
func TestSearchPassesOverGroundedAddressLines(t *testing.T) {
	for _, truth := range []hub75.Opts{
		{Width: 32, Height: 32, Multiplexing: "stripe"},
		{Width: 64, Height: 64, RowAddress: hub75.StepABC},
	} {
		d := hub75Desk(t, truth)
		connect := d.connect
		d.connect = func(c panels.Config) (display.Panel, error) {
			if opts, _ := panels.HUB75Opts(c).Resolve(); opts.Pins[hub75.D] != 0 {
				return nil, hub75.ErrGroundedAddress
			}
			return connect(c)
		}
		o := &owner{desk: d}
		d.verify(t, o.succeed(t).Display)
		o.saw(t, "ground on that line")
	}
}
