package host

import "testing"

func TestChronyCountsOnlyOnceItHasSucceeded(t *testing.T) {
	root := tree("proc/device-tree/compatible", "brcm,bcm2837", "run/chrony/chronyd.pid", "1")
	for _, synchronised := range []bool{false, true} {
		if got := timeIsSet(root, func() bool { return synchronised }); got != synchronised {
			t.Errorf("with the kernel synchronised %v, the time is set: %v", synchronised, got)
		}
	}
}
