//go:build rig

package guest

// A Board is a machine that QEMU can be.
type Board struct {
	Name   string
	debian string   // Debian's name for the architecture of the kernel
	root   string   // and for that of the root file system
	goEnv  []string // how the binaries are built for it
	qemu   []string
	kernel string // the command line
	gpio   uint64 // physical address of the GPIO registers; 0 if it is no Pi
	bus    string // QEMU's name for the disk's interface
	disk   string // the disk as the guest sees it
	part2  string // and its second partition
}

// With32BitSystem returns a Pi 3 whose disk has Debian for armhf under the same 64-bit kernel.
func (b Board) With32BitSystem() Board {
	b.root = "armhf"
	return b
}

// Raspberry Pi's own kernel lets root map the clock registers; Debian's needs iomem=relaxed.
const piKernel = "console=ttyAMA0 iomem=relaxed"

// The boards.
var (
	// Pi3 is a four-core Raspberry Pi 3B that runs the arm64 binary.
	Pi3 = Board{
		Name: "pi3", debian: "arm64", root: "arm64", goEnv: []string{"GOARCH=arm64"},
		qemu:   []string{"qemu-system-aarch64", "-M", "raspi3b"},
		kernel: piKernel, gpio: 0x3f200000, bus: "sd", disk: "/dev/mmcblk0", part2: "/dev/mmcblk0p2",
	}
	// PiZero is a one-core Raspberry Pi Zero that runs the ARMv6 binary. It hangs
	// unless its clock counts instructions, and has no power controller to probe.
	PiZero = Board{
		Name: "zero", debian: "armel", goEnv: []string{"GOARCH=arm", "GOARM=6"},
		qemu:   []string{"qemu-system-arm", "-M", "raspi0", "-icount", "shift=0"},
		kernel: piKernel + " initcall_blacklist=bcm2835_power_driver_init", gpio: 0x20200000,
	}
	// PC is an amd64 machine, whose root file system is the quickest to make.
	PC = Board{
		Name: "pc", debian: "amd64", root: "amd64", goEnv: []string{"GOARCH=amd64"},
		qemu:   []string{"qemu-system-x86_64", "-M", "q35", "-m", "512", "-vga", "none"},
		kernel: "console=ttyS0 no_timer_check mitigations=off", bus: "virtio", disk: "/dev/vda", part2: "/dev/vda2",
	}
)
