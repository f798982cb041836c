package drm

import (
	"testing"
	"unsafe"
)

// The emulated machine has a real card, but is amd64. This runs on ARM too.
func TestArgumentsHaveTheKernelsSizes(t *testing.T) {
	for name, size := range map[string][2]uintptr{
		"resources": {unsafe.Sizeof(resources{}), 64}, "connector": {unsafe.Sizeof(connector{}), 80},
		"encoder": {unsafe.Sizeof(encoder{}), 20}, "mode": {unsafe.Sizeof(modeInfo{}), 68},
		"crtc": {unsafe.Sizeof(crtc{}), 104}, "gamma": {unsafe.Sizeof(gamma{}), 32},
		"dumb": {unsafe.Sizeof(dumb{}), 32}, "map": {unsafe.Sizeof(dumbMap{}), 16},
		"buffer": {unsafe.Sizeof(buffer{}), 28}, "flip": {unsafe.Sizeof(flip{}), 24},
		"vblank": {unsafe.Sizeof(vblank{}), 8 + 2*unsafe.Sizeof(uintptr(0))},
	} {
		if size[0] != size[1] {
			t.Errorf("%s has %d bytes, want %d", name, size[0], size[1])
		}
	}
}

func TestBlankingIsSharedOut(t *testing.T) {
	got := Mode{19_200_000, 1920, 32, 1944, 35}.info()
	want := modeInfo{kHz: 19200, width: 1920, hSyncStart: 1928, hSyncEnd: 1936, totalWidth: 1944, height: 32, vSyncStart: 33, vSyncEnd: 34, totalHeight: 35, name: got.name}
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
