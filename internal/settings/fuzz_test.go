package settings

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/settings/loosetoml"
	"lifepanel/internal/testenv/reference"
	"lifepanel/internal/text"
)

// checkAnyFile demands printable errors, or sound settings that survive both
// ways of being written down.
func checkAnyFile(t *testing.T, data []byte) {
	file, err := Parse(panels.Catalog, "f", data)
	if err != nil {
		if message := err.Error(); text.Printable(message) != message || len(message) > 100_000 {
			t.Fatalf("unprintable: %q", message)
		}
		return
	}
	must(t, file.Settings().Input.Validate())
	for _, config := range []string{NewLayers(panels.Catalog, file, nil, Saved{}).Saved().Config, string(Template(file.Given()))} {
		if again := mustParse(t, config).Given(); !maps.Equal(again, file.Given()) {
			t.Fatalf("%q: %s", data, cmp.Diff(file.Given(), again))
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample))
	for _, row := range specs {
		f.Add(fmt.Appendf(nil, "[%s]\n%s = %s", row.key.table(), row.key.name(), loosetoml.Literal(row.example+row.initial)))
	}
	f.Add([]byte("life = {tour = [1, 'a\"'], pattern = '''\nb'''}\n[night]\nfrom: 10pm; x\n\xff\xfe"))
	f.Add([]byte("[palettes.\"Ä b\"]\ncolours = [red, “blue”]\n[autopilot]\nhold = 1,5"))
	f.Fuzz(checkAnyFile)
}

func TestMangledFiles(t *testing.T) {
	slips := append(strings.Split("[]{}=:\"',.#;\\ \n\r\t-_09%“＝\x1b\xff\u00a0\u202e", ""), "", `"""`, "'''", "//", "[[", "palettes.")
	random := rand.New(rand.NewPCG(3, 4))
	for range reference.Scale(30, 500, 15_000) {
		text := sample
		for range 1 + random.IntN(3) {
			at := random.IntN(len(text))
			text = text[:at] + slips[random.IntN(len(slips))] + text[min(len(text), at+random.IntN(3)*random.IntN(6)):]
		}
		checkAnyFile(t, []byte(text))
	}
}

// A save can be read at any length.
func TestEveryTruncation(t *testing.T) {
	for n := 0; n < len(sample); n += reference.Scale(17, 1, 1) {
		checkAnyFile(t, []byte(sample[:n]))
	}
}
