package text

import "testing"

func TestDecode(t *testing.T) {
	for data, want := range map[string]string{
		"":                              "",
		"a":                             "a",
		"\xef\xbb\xbfä\r\nb\rc\r\r\n":   "ä\nb\nc\n",
		"a\u00a0b\u200b\u2028\x1a":      "a b\n",
		"J\xf6rg \x93Jörg\x94":          "Jörg “Jörg”",
		"\xff\xfea\x00\x34\xd8\x1e\xdd": "a𝄞",
		"\xfe\xff\x00a\x00\r\x00\n":     "a\n",
		"#\x00\x0d\x54":                 "#名",
		"\x00a\x00b":                    "ab",
		"a\x00b\x00\x1a":                "ab", // DOS's end mark is one byte even here
		"\xff\xfe\x00\x00a\x00\x00\x00": "a",
		"\x00\x00\xfe\xff\x00\x00\x00a": "a",
		"a\x00\x00\x00b\x00\x00\x00":    "a\x00b\x00", // UTF-32 needs its mark; readers refuse the zeros
	} {
		if got, ok := Decode([]byte(data), 100); got != want || !ok {
			t.Errorf("Decode(%q) = %q, want %q", data, got, want)
		}
	}
}

func TestDecodeLimit(t *testing.T) {
	for data, want := range map[string]bool{"abcdef": true, "abcdefg": false, "\x80\x80": true, "\x80\x80a": false, "\x00a\x54\x0d\x54\x0d": false} {
		if _, ok := Decode([]byte(data), 6); ok != want {
			t.Errorf("Decode(%q, 6) reports %v", data, ok)
		}
	}
}
