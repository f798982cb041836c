package engine

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
)

// A saved board is a header, the rule's spelling, the planes and a CRC-32 of all
// that. Each plane is written row by row, hidden margins included, eight cells
// to a byte with the westmost in the lowest bit. Numbers are little-endian.
type savedHeader struct {
	Magic         [4]byte
	Version       uint8
	Edges         Edges
	Width, Height uint16
	RuleLength    uint16
	MaxAge        uint32
	Seed, Luck    uint64
	Generation    int64
}

const (
	savedMagic   = "LIFE"
	savedVersion = 1
)

var errDamaged = errors.New("the saved board is damaged")

func (l *layout) savedRowBytes() int { return (l.width + 7) / 8 }

// MarshalBinary returns the board's whole state, in a form that is the same on every machine.
func (b *Board) MarshalBinary() ([]byte, error) {
	c, rule := b.config, b.config.Rule.String()
	data, err := binary.Append(nil, binary.LittleEndian, savedHeader{
		[4]byte([]byte(savedMagic)), savedVersion, c.Edges, uint16(c.Width), uint16(c.Height),
		uint16(len(rule)), uint32(c.MaxAge), c.Seed, uint64(b.luck), b.generation,
	})
	if err != nil {
		return nil, fmt.Errorf("saving a board: %w", err)
	}
	data = append(data, rule...)
	for p := range b.planes() {
		for y := range b.height {
			for x := 0; x < b.width; x += 8 {
				data = append(data, byte(b.run(b.plane(b.cells, p), x-b.margin, y-b.margin, min(8, b.width-x))))
			}
		}
	}
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)), nil
}

// UnmarshalBinary replaces b, which may be the zero Board, with what
// [Board.MarshalBinary] wrote. After an error b is unchanged.
func (b *Board) UnmarshalBinary(data []byte) error {
	header, body, err := openSaved(data)
	if err != nil {
		return err
	}
	rule, err := ParseRule(string(body[:header.RuleLength]))
	if err != nil {
		return fmt.Errorf("%w: %w", errDamaged, err)
	}
	c := Config{int(header.Width), int(header.Height), rule, header.Edges, int(header.MaxAge), header.Seed}
	if err := c.check(); err != nil {
		return fmt.Errorf("%w: %w", errDamaged, err)
	}
	planes := body[header.RuleLength:]
	if l := newLayout(c); len(planes) != l.planes()*l.height*l.savedRowBytes() {
		return fmt.Errorf("%w: its cells do not fill %dx%d", errDamaged, c.Width, c.Height)
	}
	loaded, err := New(c)
	if err != nil {
		return err
	}
	readPlanes(loaded, planes)
	if !wellFormed(loaded) {
		return fmt.Errorf("%w: it has cells that %v cannot have", errDamaged, rule)
	}
	loaded.generation = header.Generation
	if loaded.usesSeed {
		loaded.luck = random(header.Luck)
	}
	*b = *loaded
	return nil
}

// openSaved checks the frame of a saved board and returns what follows the header.
func openSaved(data []byte) (header savedHeader, body []byte, err error) {
	if !bytes.HasPrefix(data, []byte(savedMagic)) {
		return header, nil, errors.New("this is not a saved board")
	}
	content, sum := data[:len(data)-crc32.Size], data[len(data)-crc32.Size:]
	n, err := binary.Decode(content, binary.LittleEndian, &header)
	switch {
	case err != nil || crc32.ChecksumIEEE(content) != binary.LittleEndian.Uint32(sum):
		return header, nil, errDamaged
	case header.Version != savedVersion:
		return header, nil, fmt.Errorf("the board was saved in format %d, and this version reads only format %d", header.Version, savedVersion)
	case int(header.RuleLength) > len(content)-n:
		return header, nil, errDamaged
	}
	return header, content[n:], nil
}

func readPlanes(b *Board, data []byte) {
	for p := range b.planes() {
		for y := range b.height {
			for x := 0; x < b.width; x, data = x+8, data[1:] {
				b.addRun(b.plane(b.cells, p), x-b.margin, y-b.margin, uint64(data[0])&lowBits(min(8, b.width-x)))
			}
		}
	}
}

// wellFormed reports whether every cell has a state and ages that stepping could have given it.
func wellFormed(b *Board) bool {
	if b.planes() == 1 {
		return true
	}
	for y := -b.margin; y < b.height-b.margin; y++ {
		for x := -b.margin; x < b.width-b.margin; x++ {
			s := b.state(x, y)
			if int(s) >= b.states || b.kind.encode(s) != b.number(b.cells, 0, b.statePlanes, x, y) {
				return false
			}
			for layer := range b.layers {
				if age := b.age(b.cells, layer, x, y); age > 0 && (age >= uint(b.config.MaxAge) || !b.ages(b.cells, layer, x, y)) {
					return false
				}
			}
		}
	}
	return true
}
