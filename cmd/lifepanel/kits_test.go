package main

import (
	"bytes"
	"os"
	"regexp"
	"strings"
	"testing"
)

// Each panel in the card's config.toml is uncommented as its owner would, with and without the night hours.
func TestKitConfigs(t *testing.T) {
	data, err := os.ReadFile("../../systemd/card/config.toml")
	if err != nil {
		t.Fatal(err)
	}
	uncomment := func(config, block string) string {
		return strings.Replace(config, block, regexp.MustCompile(`(?m)^#(\S)`).ReplaceAllString(block, "$1"), 1)
	}
	shipped := string(data)
	kits := regexp.MustCompile(`(?s)# ---- .*?\n\n`).FindAllString(shipped, -1)
	panels := []string{"max7219 32x8", "ws2812 16x16", "hub75 64x32", "hub75 64x64", "unicorn-hat-hd 16x16", "unicorn-hat-mini 17x7"}
	if len(kits) != len(panels) {
		t.Fatalf("%d kits, want %d", len(kits), len(panels))
	}
	for i, kit := range kits {
		chosen := uncomment(shipped, kit)
		for _, config := range []string{chosen, uncomment(chosen, regexp.MustCompile(`(?s)#\[night\].*`).FindString(chosen))} {
			var out bytes.Buffer
			cmd := newCheckCommand()
			cmd.SetArgs([]string{"--state-dir", t.TempDir(), "-"})
			cmd.SetIn(strings.NewReader(config))
			cmd.SetOut(&out)
			cmd.SetErr(&out)
			// A note would come first.
			if err := cmd.Execute(); err != nil || !strings.HasPrefix(out.String(), "standard input is good: "+panels[i]) ||
				!strings.Contains(out.String(), "playlist variety") {
				t.Errorf("%s: %v\n%s", panels[i], err, &out)
			}
		}
	}
}
