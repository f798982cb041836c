//go:build rig

package guest

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// pinPage is memory that the kernel is told to leave alone, and that stands in for the GPIO block.
const pinPage = 0x10000000

// WithScreen returns a PC with QEMU's display card, and extra kernel parameters. It needs [ScreenFiles].
func (b Board) WithScreen(parameters string) Board {
	b.qemu = append(slices.Clone(b.qemu), "-device", "VGA")
	b.kernel += fmt.Sprintf(" memmap=4K$%#x %s", pinPage, parameters)
	return b
}

// HasScreen reports whether the board came from WithScreen.
func (b Board) HasScreen() bool { return slices.Contains(b.qemu, "VGA") }

// ScreenFiles returns the files that AttachScreen needs in the guest.
func ScreenFiles(t *testing.T) []string {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(Host(t, "rig/image/screen"), "*"))
	must(t, err)
	return files
}

// AttachScreen loads the card's driver, with no console on it, and
// labels its connector DPI. It adds a /dev/gpiomem that is plain memory.
func (g *Guest) AttachScreen() {
	g.t.Helper()
	g.Run(fmt.Sprintf(`cd /run/rig
		for module in $(cat screen-modules) dpi-connector.ko; do
			insmod $module $([ $module != drm_kms_helper.ko ] || echo fbdev_emulation=0)
		done
		insmod modules/gpiomem.ko base=%#x`, pinPage))
}

// Screen returns the lines of pixels that the card is sending, as the emulator sees them.
func (g *Guest) Screen() (lines [][]uint32) {
	g.t.Helper()
	path := filepath.Join(g.t.TempDir(), "screen.ppm")
	must(g.t, g.qemu.command("screendump", fmt.Appendf(nil, `{"filename":%q}`, path), nil))
	data, err := os.ReadFile(path)
	must(g.t, err)
	var width, height int
	_, err = fmt.Fscanf(bytes.NewReader(data), "P6\n%d %d\n", &width, &height)
	must(g.t, err)
	for row := range slices.Chunk(data[len(data)-3*width*height:], 3*width) {
		var line []uint32
		for rgb := range slices.Chunk(row, 3) {
			line = append(line, uint32(rgb[0])<<16|uint32(rgb[1])<<8|uint32(rgb[2]))
		}
		lines = append(lines, line)
	}
	return lines
}

// ScreenPins returns which pins of AttachScreen's GPIO block are outputs, and
// which follow the display output. Of the levels, High has only those raised last.
func (g *Guest) ScreenPins() (pins Pins, joined uint32) {
	g.t.Helper()
	const output, alt2 = 1, 6
	for word := range 3 {
		functions := g.word(pinPage + 4*uint64(word))
		for i := range 10 {
			switch functions >> (3 * i) & 7 {
			case output:
				pins.Outputs |= 1 << (10*word + i)
			case alt2:
				joined |= 1 << (10*word + i)
			}
		}
	}
	pins.High = g.word(pinPage + uint64(Set))
	return pins, joined
}
