package text

import (
	"runtime"
	"testing"
)

func TestDecode(t *testing.T) {
	for data, want := range map[string]string{
		"":                              "",
		"a":                             "a",
		"\xef\xbb\xbfä\r\nb\rc\r\r\n":   "ä\nb\nc\n",
		"a\u00a0b\u200b\x1a":            "a b",
		"J\xf6rg \x93Jörg\x94":          "J\ufffdrg \ufffdJörg\ufffd",
		"\xef\xbb\xbfJ\xf6rg":           "J\ufffdrg",
		"\xff\xfea\x00\x34\xd8\x1e\xdd": "a𝄞",
		"\xfe\xff\x00a\x00\r\x00\n":     "a\n",
		// Readers refuse the zeros that other encodings leave.
		"\x00a\x00b":                    "\x00a\x00b",
		"\xff\xfe\x00\x00a\x00\x00\x00": "\x00a\x00",
	} {
		if got, ok := Decode([]byte(data), 100); got != want || !ok {
			t.Errorf("Decode(%q) = %q, want %q", data, got, want)
		}
	}
}

func TestDecodeLimit(t *testing.T) {
	for data, want := range map[string]bool{"abcdef": true, "abcdefg": false, "\x80abc": true, "\x80abcd": false, "\xfe\xff\x54\x0d\x54\x0d": true} {
		if _, ok := Decode([]byte(data), 6); ok != want {
			t.Errorf("Decode(%q, 6) reports %v", data, ok)
		}
	}
}

// Indexing decodes thousands of small files, so their garbage sets the daemon's peak memory.
func TestDecodeLeavesLittleGarbage(t *testing.T) {
	const files, most = 100, 16 << 10
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for range files {
		Decode([]byte("bo$2bo$3o!"), 1<<20)
	}
	runtime.ReadMemStats(&after)
	if each := (after.TotalAlloc - before.TotalAlloc) / files; each > most {
		t.Errorf("decoding a glider allocates %d bytes, want at most %d", each, most)
	}
}
