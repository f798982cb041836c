package host

import (
	"errors"
	"testing"
	"testing/fstest"
)

func TestDPINeedsARecentRaspberryPiKernel(t *testing.T) {
	for release, fit := range map[string]bool{
		"6.6.31+rpt-rpi-v8": true, "6.12.47+rpt-rpi-v6": true, "6.12.30-v7l+": true, "6.18.1-v8-16k+": true,
		"6.6.20+rpt-rpi-v8": false, "6.1.21-v8+": false, "6.12.122+deb13-arm64": false, "6.12.57+deb13-rpi": false, "": false,
	} {
		root := fstest.MapFS{"proc/device-tree/__overrides__/spi": {}, releaseFile: {Data: []byte(release + "\n")}}
		if faults := errors.Join(DPIFaults(root)...); errors.Is(faults, ErrDPIKernel) == fit {
			t.Errorf("%q: %v", release, faults)
		}
	}
}
