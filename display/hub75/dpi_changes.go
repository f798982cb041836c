package hub75

import (
	"bytes"
	"image"
	"unsafe"
)

// holds reports whether a page shows a picture at the present brightness.
func (p *dpiPainter) holds(page *dpiPage, picture *image.RGBA) bool {
	return page.percent == p.percent && (p.percent == 0 || bytes.Equal(page.picture, picture.Pix))
}

// paint puts a picture on a page, and writes only the columns that differ. The picture's rows must have no gaps between them.
func (p *dpiPainter) paint(page *dpiPage, picture *image.RGBA) {
	now, before := pixelWords(picture.Pix), pixelWords(page.picture)
	if page.percent != p.percent {
		for i, pixel := range now {
			before[i] = ^pixel
		}
	}
	for row := range p.encoder.rows {
		lines := page.lines[p.chipLines+row*p.rowLines:][:p.rowLines]
		address := p.addresses[row]
		if page.lowest != p.lowest {
			for y, controls := range p.controls {
				for x, pixel := range controls {
					lines[y][x] = pixel | address
				}
			}
		}
		for bank := range p.encoder.banks {
			if p.encodeChanges(row, bank, now, before) {
				p.paintChanges(lines, bank, address)
			}
		}
	}
	page.percent, page.lowest = p.percent, p.lowest
	copy(page.picture, picture.Pix)
}

// pixelWords returns RGBA pixels as words, which on a Pi have red in the low byte.
func pixelWords(pix []byte) []uint32 {
	return unsafe.Slice((*uint32)(unsafe.Pointer(&pix[0])), len(pix)/4)
}

// A change is a column that must be painted.
type change struct {
	// planes has, for each chain, a byte for each of a bank's planes, as in a frame.
	// Until they are spread, it has the upper pixel in its low half and the lower one in its high half.
	planes [2]uint64
	column int
}

// encodeChanges fills in the changes of a row, in order, and ends them with one beyond
// the last column. It reports whether there are any.
func (p *dpiPainter) encodeChanges(row, bank int, now, before []uint32) bool {
	sources, columns, spread := p.encoder.sources[row*p.encoder.stride:][:p.encoder.stride], p.shift/2, &p.encoder.banks[bank]
	first, second := sources[:columns], sources[columns:]
	// The chains share their pixels, so a change in the second counts as one in the first.
	for i, at := range second {
		if now[at[0]] != before[at[0]] || now[at[1]] != before[at[1]] {
			before[first[i][0]] = ^now[first[i][0]]
		}
	}
	n := findChanges(&p.changes[0], first, &now[0], &before[0])
	p.changes[n].column = columns
	for i := 0; i < n && len(second) > 0; i++ {
		at := second[p.changes[i].column]
		p.changes[i].planes[1] = uint64(now[at[0]]) | uint64(now[at[1]])<<32
	}
	for chain := range p.opts.Parallel {
		spreadPixels(p.changes[:n], chain, spread)
	}
	return n > 0
}

// findChanges lists the columns that differ, and returns how many do. It does without bounds checks:
// the sources must be within the pictures, and there must be room for a change to each, and one more.
func findChanges(c *change, sources [][2]uint32, now, before *uint32) (n int) {
	pixel := func(picture *uint32, i uint32) uint32 { return *(*uint32)(unsafe.Add(unsafe.Pointer(picture), 4*i)) }
	for i := range sources {
		at := &sources[i]
		if top, bottom := pixel(now, at[0]), pixel(now, at[1]); top != pixel(before, at[0]) || bottom != pixel(before, at[1]) {
			c.column, c.planes[0] = i, uint64(top)|uint64(bottom)<<32
			c, n = (*change)(unsafe.Add(unsafe.Pointer(c), unsafe.Sizeof(*c))), n+1
		}
	}
	return n
}

// spreadPixels turns the two pixels that each change has for a chain into planes.
func spreadPixels(changes []change, chain int, spread *[3][256]uint64) {
	red, green, blue := spread[0][:], spread[1][:], spread[2][:]
	for i := range changes {
		planes := &changes[i].planes[chain&1]
		pixels := (*[8]byte)(unsafe.Pointer(planes))
		*planes = (red[pixels[4]]|green[pixels[5]]|blue[pixels[6]])<<3 | red[pixels[0]] | green[pixels[1]] | blue[pixels[2]]
	}
}

// paintChanges writes the changes into every shift of a bank's planes.
func (p *dpiPainter) paintChanges(lines [][]uint32, bank int, address uint32) {
	var next unsafe.Pointer
	for i := range p.spans {
		s := &p.spans[i]
		if s.plane>>3 != bank {
			continue
		}
		line, plane := lines[s.line][s.shiftAt:][:2*s.until], s.plane&7
		if s.from == 0 {
			next = unsafe.Add(unsafe.Pointer(&p.changes[0]), plane)
		}
		if p.opts.Parallel == 1 {
			toColumn := int(unsafe.Offsetof(change{}.column)) - plane
			next = paintSpan(unsafe.Pointer(&line[0]), unsafe.Pointer(&line[1]), next, toColumn, s.until, &p.colours[0], s.levels[0]|address, s.levels[1]|address)
		} else {
			p.paintTwoChains(line, s, address)
		}
	}
}

func (p *dpiPainter) paintTwoChains(line []uint32, s *span, address uint32) {
	for i := 0; p.changes[i].column < s.until; i++ {
		if c := &p.changes[i]; c.column >= s.from {
			planes := (*[2][8]byte)(unsafe.Pointer(&c.planes))
			colours := address | p.colours[0][planes[0][s.plane&7]] | p.colours[1][planes[1][s.plane&7]]
			line[2*c.column], line[2*c.column+1] = s.levels[0]|colours, s.levels[1]|colours
		}
	}
}

// paintSpan writes one chain's changes before the column until. Half of a picture's cost is here, so it
// does without bounds checks, and takes addresses in the form that costs ARMv6 least: line0 and line1 are the two
// pixels of column 0, lines is the plane's byte in the first change, and that change's column lies toColumn
// beyond it. It returns the same byte of the next change.
//
//go:noinline
func paintSpan(line0, line1, lines unsafe.Pointer, toColumn, until int, colours *[256]uint32, first, second uint32) unsafe.Pointer {
	for table := colours[:]; ; lines = unsafe.Add(lines, unsafe.Sizeof(change{})) {
		column := *(*int)(unsafe.Add(lines, toColumn))
		if column >= until {
			return lines
		}
		levels := table[*(*byte)(lines)]
		*(*uint32)(unsafe.Add(line0, 8*column)), *(*uint32)(unsafe.Add(line1, 8*column)) = first|levels, second|levels
	}
}
