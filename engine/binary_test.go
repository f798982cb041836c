package engine

import (
	"encoding/binary"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"lifepanel/internal/testenv/reference"
)

func mustMarshal(tb testing.TB, b *Board) []byte {
	tb.Helper()
	data, err := b.MarshalBinary()
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// sealed adds a good checksum, so that the checks behind it are reached.
func sealed(content []byte) []byte {
	return binary.LittleEndian.AppendUint32(slices.Clone(content), crc32.ChecksumIEEE(content))
}

func TestASavedBoardGoesOnAsItWould(t *testing.T) {
	eachFamily(t, func(t *testing.T, r *rand.Rand, family Family) {
		for range reference.Scale(4, 25, 200) {
			b := randomBoard(t, r, randomConfig(r, family))
			b.Advance(3)
			var back Board
			if err := back.UnmarshalBinary(mustMarshal(t, b)); err != nil {
				t.Fatalf("%+v: %v", b.Config(), err)
			}
			b.Advance(3)
			back.Advance(3)
			if !back.Equal(b) || back.Generation() != 6 || back.Config() != b.Config() {
				t.Fatalf("%+v came back as %+v", b.Config(), back.Config())
			}
		}
	})
}

func TestDamageIsRefusedAndChangesNothing(t *testing.T) {
	b := centred(t, Config{Width: 8, Height: 8, Rule: Life(), MaxAge: 3}, glider)
	data, before := mustMarshal(t, b), b.Clone()
	for i := range data {
		flipped := slices.Clone(data)
		flipped[i] ^= 1 << (i % 8)
		if b.UnmarshalBinary(flipped) == nil || b.UnmarshalBinary(data[:i]) == nil {
			t.Errorf("damage at byte %d was not noticed", i)
		}
	}
	if !b.Equal(before) {
		t.Error("the board was changed")
	}
}

func TestImpossibleBoardsAreRefused(t *testing.T) {
	for _, tc := range []struct {
		name, rule string
		maxAge     int
		at         int // from the end of the content if negative
		bytes      string
		want       string
	}{
		{"a later format", "life", 0, 4, "\x03", "format 3"},
		{"the second format without its extras", "life", 0, 4, "\x02", "ends too soon"},
		{"unknown edges", "life", 0, 5, "\x63", "unknown edges"},
		{"a size that the cells do not back", "life", 0, 6, "\x00\x10\x00\x10", "do not fill 4096x4096"},
		{"a rule longer than the file", "life", 0, 10, "\xff\xff", "damaged"},
		{"an unknown rule", "life", 0, -7, "?", "damaged"},
		{"two colonies in a cell", "immigration", 0, -2, "\x01\x01", "cannot have"},
		{"alive and dying", "brians-brain", 0, -2, "\x01\x01", "cannot have"},
		{"a state too many", "star-wars", 0, -3, "\x00\x01\x01", "cannot have"},
		{"too old", "life", 3, -3, "\x01\x01\x01", "cannot have"},
		{"an age without a cell", "life", 3, -3, "\x00\x01\x00", "cannot have"},
	} {
		data := mustMarshal(t, mustBoard(t, Config{Width: 1, Height: 1, Rule: mustRule(t, tc.rule), MaxAge: tc.maxAge}))
		content := data[:len(data)-crc32.Size]
		copy(content[(tc.at+len(content))%len(content):], tc.bytes)
		if err := new(Board).UnmarshalBinary(sealed(content)); err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("%s: got %v, want %q", tc.name, err, tc.want)
		}
	}
}

func FuzzUnmarshalBinary(f *testing.F) {
	r := seeded()
	for family := LifeLike; family <= RuleTable; family++ {
		data := mustMarshal(f, randomBoard(f, r, Config{Width: 5, Height: 2, Rule: randomRule(r, family), MaxAge: int(family % 4)}))
		f.Add(data[:len(data)-crc32.Size])
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		var b, back Board
		if b.UnmarshalBinary(sealed(content)) != nil {
			return
		}
		b.Advance(2)
		if err := back.UnmarshalBinary(mustMarshal(t, &b)); err != nil || !back.Equal(&b) {
			t.Errorf("a board that was accepted does not survive saving: %v", err)
		}
	})
}
