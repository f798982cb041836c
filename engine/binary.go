package engine

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"slices"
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

// savedExtras follows the rule's spelling in the second format, and is itself
// followed by the rule's [TableText]. A board that needs neither is saved in the first.
type savedExtras struct {
	ShiftX, ShiftY int16
	TableLength    uint32
}

const (
	savedMagic    = "LIFE"
	savedVersion  = 1
	extrasVersion = 2
)

var errDamaged = errors.New("the saved board is damaged")

func (l *layout) savedRowBytes() int { return (l.width + 7) / 8 }

// MarshalBinary returns the board's whole state, in a form that is the same on every
// machine. It includes a rule table, so the board can be restored without the rule's file.
func (b *Board) MarshalBinary() ([]byte, error) { return b.marshal(TableText(b.config.Rule)) }

// MarshalWithoutTable is like [Board.MarshalBinary], but leaves a rule table out.
// It is for callers that keep one copy of the table for several boards.
func (b *Board) MarshalWithoutTable() ([]byte, error) { return b.marshal("") }

func (b *Board) marshal(table string) ([]byte, error) {
	c, rule := b.config, b.config.Rule.String()
	extras, version := savedExtras{int16(c.Shift.X), int16(c.Shift.Y), uint32(len(table))}, uint8(savedVersion)
	if extras != (savedExtras{}) {
		version = extrasVersion
	}
	data, err := binary.Append(nil, binary.LittleEndian, savedHeader{
		[4]byte([]byte(savedMagic)), version, c.Edges, uint16(c.Width), uint16(c.Height),
		uint16(len(rule)), uint32(c.MaxAge), c.Seed, uint64(b.luck), b.generation,
	})
	if data = append(data, rule...); err == nil && version == extrasVersion {
		data, err = binary.Append(data, binary.LittleEndian, extras)
	}
	if err != nil {
		return nil, fmt.Errorf("saving a board: %w", err)
	}
	data = slices.Grow(append(data, table...), b.planes()*b.height*b.savedRowBytes()+8) // the last word, and then the checksum
	for p := range b.planes() {
		for y := range b.height {
			end := len(data) + b.savedRowBytes()
			for x := 0; x < b.width; x += 64 {
				data = binary.LittleEndian.AppendUint64(data, b.run(b.plane(b.cells, p), x-b.margin, y-b.margin, min(64, b.width-x)))
			}
			data = data[:end]
		}
	}
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)), nil
}

// UnmarshalBinary replaces b, which may be the zero Board, with what
// [Board.MarshalBinary] wrote. After an error b is unchanged.
func (b *Board) UnmarshalBinary(data []byte) error { return b.UnmarshalWithTable(data, nil) }

// UnmarshalWithTable is like [Board.UnmarshalBinary], and also reads what [Board.MarshalWithoutTable]
// wrote. If the board has no table of its own and its rule has the name of table, that is its rule.
func (b *Board) UnmarshalWithTable(data []byte, table Rule) error {
	header, body, err := openSaved(data)
	if err != nil {
		return err
	}
	c, planes, err := readConfig(header, body, table)
	if err != nil {
		return fmt.Errorf("%w: %w", errDamaged, err)
	}
	if l := newLayout(c); len(planes) != l.planes()*l.height*l.savedRowBytes() {
		return fmt.Errorf("%w: its cells do not fill %dx%d", errDamaged, c.Width, c.Height)
	}
	loaded, err := New(c)
	if err != nil {
		return err
	}
	readPlanes(loaded, planes)
	if loaded.joined {
		partSeams(loaded)
	}
	if !wellFormed(loaded) {
		return fmt.Errorf("%w: it has cells that %v cannot have", errDamaged, c.Rule)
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
	case header.Version != savedVersion && header.Version != extrasVersion:
		return header, nil, fmt.Errorf("the board was saved in format %d, and this version reads only up to format %d", header.Version, extrasVersion)
	case int(header.RuleLength) > len(content)-n:
		return header, nil, errDamaged
	}
	return header, content[n:], nil
}

// readConfig reads what lies between a saved board's header and its planes.
func readConfig(header savedHeader, body []byte, table Rule) (c Config, planes []byte, err error) {
	spelling, body := string(body[:header.RuleLength]), body[header.RuleLength:]
	var extras savedExtras
	if header.Version == extrasVersion {
		n, err := binary.Decode(body, binary.LittleEndian, &extras)
		if body = body[n:]; err != nil || int64(extras.TableLength) > int64(len(body)) {
			return c, nil, errors.New("it ends too soon")
		}
	}
	c = Config{
		Width: int(header.Width), Height: int(header.Height), Edges: header.Edges, MaxAge: int(header.MaxAge),
		Seed: header.Seed, Shift: image.Pt(int(extras.ShiftX), int(extras.ShiftY)),
	}
	switch {
	case extras.TableLength > 0:
		c.Rule, err = ParseTable(string(body[:extras.TableLength]))
	case table != nil && table.String() == spelling:
		c.Rule = table
	default:
		c.Rule, err = ParseRule(spelling)
	}
	if err != nil {
		return c, nil, err
	}
	return c, body[extras.TableLength:], c.check()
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
