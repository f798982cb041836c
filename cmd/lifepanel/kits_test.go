package main

import (
	"bytes"
	"os"
	"regexp"
	"strings"
	"testing"
)

// checkCard runs check on the card's config. It must pass with no note, and its output must match the patterns.
func checkCard(t *testing.T, config string, want ...string) {
	t.Helper()
	output := ""
	for _, flags := range [][]string{nil, {"--values"}} {
		var out bytes.Buffer
		cmd := newCheckCommand()
		cmd.SetArgs(append(flags, "--state-dir", t.TempDir(), "-"))
		cmd.SetIn(strings.NewReader(config))
		cmd.SetOut(&out)
		cmd.SetErr(&out)
		if err := cmd.Execute(); err != nil {
			t.Fatalf("%v\n%s", err, config)
		}
		output += out.String()
	}
	for _, pattern := range append(want, `^standard input is good`) { // A note would come first.
		if !regexp.MustCompile(pattern).MatchString(output) {
			t.Errorf("no %q in:\n%s", pattern, output)
		}
	}
}

// Each instruction in the card's config.toml is followed to the letter, with each panel.
func TestCardsInstructions(t *testing.T) {
	data, err := os.ReadFile("../../systemd/card/config.toml")
	if err != nil {
		t.Fatal(err)
	}
	shipped := string(data)
	checkCard(t, shipped, `night\.enabled +default +false`)

	// "Remove the # from the start of each line of its block that has an = sign."
	blocks := regexp.MustCompile(`(?m)^# ---- (.+\n)+`).FindAllString(shipped, -1)
	panels := []string{"max7219 32x8", "ws2812 16x16", "hub75 64x32", "hub75 64x64", "unicorn-hat-hd 16x16", "unicorn-hat-mini 17x7"}
	if len(blocks) != len(panels) {
		t.Fatalf("%d blocks, want %d", len(blocks), len(panels))
	}
	change, followed := regexp.MustCompile(`change (\w+) to (\S+)\.\n`), map[int]bool{}
	for i, block := range blocks {
		chosen := strings.Replace(shipped, block, regexp.MustCompile(`(?m)^#(.*=)`).ReplaceAllString(block, "$1"), 1)
		checkCard(t, chosen, "good: "+panels[i], "playlist variety", `night\.enabled +default +false`)

		// "Remove the # from the two lines below."
		night := regexp.MustCompile(`(the two lines below.*\n(?:# .*\n)*)#(.*\n)#`).ReplaceAllString(chosen, "$1$2")
		checkCard(t, night, "good: "+panels[i], `night\.enabled +\w+ +true`, `night\.from +config +22:00`)

		// "Change KEY to VALUE", for the panel chosen and for every panel.
		for n, instruction := range change.FindAllStringSubmatch(shipped, -1) {
			key, value := instruction[1], instruction[2]
			if line := regexp.MustCompile(`(?m)^` + key + ` = .*`); line.MatchString(chosen) {
				checkCard(t, line.ReplaceAllLiteralString(chosen, key+" = "+value), `\.`+key+` +config +`+strings.Trim(value, `"`))
				followed[n] = true
			}
		}
	}
	if all := strings.Count(shipped, " change "); len(followed) != all {
		t.Errorf("%d of the %d instructions to change something were followed", len(followed), all)
	}

	// The manual has the settings of any other panel added to the end.
	checkCard(t, shipped+`type = "apa102"`, "good: apa102")
}
