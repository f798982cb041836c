package panels

import (
	"fmt"
	"io/fs"
	"os"

	"lifepanel/internal/hardware/host"
)

// coreClockFault is a variable for the sake of tests.
var coreClockFault = func() error { return checkCoreClock(os.DirFS("/"), host.FirmwareClock()) }

// checkCoreClock refuses a machine that is not known to keep its SPI clock still
// on this boot. There even a black frame can turn WS2812 LEDs full white.
func checkCoreClock(root fs.FS, firmware host.ClockRange) error {
	fault := host.RunningClock(root, firmware).Fault()
	if fault == nil {
		return nil
	}
	boot := host.ReadBoot(root)
	if next, cure := boot.CoreClock(host.Detect(root)); boot.Lacks(cure) && (!next.Steady || next.Throttles) {
		return fmt.Errorf("%w; hold it still with: %s", fault, boot.Cure(cure))
	}
	return fmt.Errorf("%w; config.txt holds it still only from the next boot: sudo reboot", fault)
}
