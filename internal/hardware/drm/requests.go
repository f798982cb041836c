package drm

// The requests and their arguments, as Linux's drm.h and drm_mode.h lay them out.
// Addresses are 64 bits wide on every processor.
const (
	authMagic    = 0x11
	waitVBlank   = 0x3A
	getResources = 0xA0
	getCRTC      = 0xA1
	setCRTC      = 0xA2
	setGamma     = 0xA5
	getEncoder   = 0xA6
	getConnector = 0xA7
	addBuffer    = 0xAE
	pageFlip     = 0xB0
	createDumb   = 0xB2
	mapDumb      = 0xB3

	connectorDPI   = 17
	flipWithEvent  = 1
	vblankRelative = 1
)

type resources struct {
	_, crtcs, connectors, _         uint64
	_, crtcCount, connectorCount, _ uint32
	_                               [4]uint32
}

type connector struct {
	encoders, modes, _, _                   uint64
	modeCount, _, encoderCount, _, id, kind uint32
	_                                       [6]uint32
}

type encoder struct{ id, _, _, possibleCRTCs, _ uint32 }

type modeInfo struct {
	kHz                                          uint32
	width, hSyncStart, hSyncEnd, totalWidth, _   uint16
	height, vSyncStart, vSyncEnd, totalHeight, _ uint16
	_, _, _                                      uint32
	name                                         [32]byte
}

type crtc struct {
	connectors                                            uint64
	connectorCount, id, buffer, _, _, gammaSize, hasAMode uint32
	mode                                                  modeInfo
}

type gamma struct {
	crtc, size       uint32
	red, green, blue uint64
}

type dumb struct {
	height, width, bits, _, handle, pitch uint32
	size                                  uint64
}

type dumbMap struct {
	handle, _ uint32
	offset    uint64
}

type buffer struct{ id, width, height, pitch, bits, depth, handle uint32 }

type flip struct {
	crtc, buffer, flags, _ uint32
	_                      uint64
}

// vblank alone has fields as wide as the processor's word.
type vblank struct {
	kind, sequence        uint32
	seconds, microseconds int
}
