package hub75test

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"time"
)

// Replay feeds the panel a waveform in the format of [hub75.Record], or of
// [hub75.RecordDPI] with pixels of a nanosecond. Its error is about the text;
// [Panel.Err] tells what was wrong with the waveform.
func (p *Panel) Replay(r io.Reader) error {
	lines := bufio.NewScanner(r)
	for number := 1; lines.Scan(); number++ {
		line := lines.Bytes()
		if len(line) == 0 || line[0] == '#' {
			continue
		}
		if line[0] >= '1' && line[0] <= '9' {
			var pixels, levels uint32
			if _, err := fmt.Sscanf(lines.Text(), "%d %x", &pixels, &levels); err != nil {
				return fmt.Errorf("line %d: %q is not a count and levels", number, line)
			}
			p.Drive(levels)
			p.Wait(time.Duration(pixels))
			continue
		}
		base := 16
		if line[0] == 'P' {
			base = 10
		}
		value, err := strconv.ParseUint(string(line[min(2, len(line)):]), base, 32)
		switch kind := line[0]; {
		case err != nil || line[1] != ' ' || kind != 'S' && kind != 'C' && kind != 'P':
			return fmt.Errorf("line %d: %q is not a store or a pulse", number, line)
		case kind == 'P':
			p.Clear(p.oe)
			p.Wait(time.Duration(value))
			p.Set(p.oe)
		case kind == 'S':
			p.Set(uint32(value) &^ p.oe)
		default:
			p.Clear(uint32(value) &^ p.oe)
		}
	}
	return lines.Err()
}
