package patterns

import (
	"errors"
	"fmt"
	"image"
	"regexp"
	"strconv"
	"strings"
)

// An apgcode is Catagolue's name for an object: "xs" and the population for a
// still life, "xp" or "xq" and the period for an oscillator or a spaceship, then
// "_" and the cells in strips five rows high. Each of 0 to v is a column of a
// strip, top cell in the lowest bit; w and x are two and three empty columns, y
// and a digit are 4 to 39, and z starts the next strip.
const (
	apgDigits   = "0123456789abcdefghijklmnopqrstuvwxyz"
	stripHeight = 5
)

// cutApgcode splits a code, or the address of its page, from the rule that may follow a slash.
func cutApgcode(line string) (prefix, cells, rule string) {
	if _, code, ok := strings.Cut(line, "/object/"); ok {
		line, _, _ = strings.Cut(code, "?")
	}
	code, rule, _ := strings.Cut(line, "/")
	prefix, cells, _ = strings.Cut(strings.ToLower(code), "_")
	return prefix, cells, strings.TrimSuffix(rule, "/")
}

var apgPrefix = regexp.MustCompile(`^((x[spq]|yl)\d+|(ov|zz)\d*)$`)

func isApgcode(line string) bool {
	if !strings.Contains(line, "_") {
		return false
	}
	prefix, _, _ := cutApgcode(line)
	return apgPrefix.MatchString(prefix)
}

func (p *parser) readApgcode(line string) error {
	if p.Title != "" {
		return fmt.Errorf("%s follows an apgcode: keep each pattern in a file of its own", excerpt(line))
	}
	prefix, cells, rule := cutApgcode(line)
	if prefix[0] != 'x' {
		return unsupported("the apgcode %s is not supported, as it does not spell out cells: use one that starts with xs, xp or xq", excerpt(line))
	}
	if strings.Contains(cells, "_") {
		return unsupported("the multi-state apgcode %s is not supported: use RLE", excerpt(line))
	}
	if err := p.setRule(rule); err != nil {
		return err
	}
	if err := p.draw(func(plot plot) error { return scanStrips(cells, plot) }); err != nil {
		return err
	}
	if want, _ := strconv.Atoi(prefix[2:]); prefix[1] == 's' && p.plotted != want || cells == "" {
		return fmt.Errorf("the apgcode %s has %d cells, which does not match its start: copy all of it", excerpt(line), p.plotted)
	}
	p.describe('N', prefix+"_"+cells)
	return nil
}

func scanStrips(cells string, plot plot) error {
	var at image.Point
	gap := false // the last character was y
	for _, r := range cells {
		digit := strings.IndexRune(apgDigits, r)
		switch {
		case digit < 0:
			return fmt.Errorf("unexpected %q in an apgcode: it has only digits and letters after the _", r)
		case gap:
			at.X, gap = at.X+4+digit, false
		case r == 'w' || r == 'x':
			at.X += 2 + int(r-'w')
		case r == 'y':
			gap = true
		case r == 'z':
			at = image.Pt(0, at.Y+stripHeight)
		default:
			for row := range stripHeight {
				if digit>>row&1 == 0 {
					continue
				}
				if err := plot(at.Add(image.Pt(0, row)), 1, 1); err != nil {
					return err
				}
			}
			at.X++
		}
	}
	if gap {
		return errors.New("the apgcode ends in the middle of a gap (y): copy all of it")
	}
	return nil
}
