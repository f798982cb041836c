package panels

import (
	"fmt"
	"io/fs"
	"os"
	"sync"

	"lifepanel/internal/hardware/host"
)

// coreClockFault is judged once, since a cure in config.txt counts only from the next boot.
var coreClockFault = sync.OnceValue(func() error { return checkCoreClock(os.DirFS("/")) })

// checkCoreClock refuses a machine that is known to slow its SPI clock at idle.
// There even a black frame can turn WS2812 LEDs full white.
func checkCoreClock(root fs.FS) error {
	boot := host.ReadBoot(root)
	clock := boot.CoreClock(host.Detect(root))
	if !boot.Found || clock.Cure == nil {
		return nil
	}
	return fmt.Errorf("the core clock moves between %s and %s MHz, which can turn every LED full white; hold it still with: %s && sudo reboot",
		clock.Idle, clock.Busy, boot.AddCommand(clock.Cure...))
}
