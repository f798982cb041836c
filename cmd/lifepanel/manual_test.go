package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// The manual tells its reader to paste its examples at the end of the config that the card ships.
func TestManualsExamplesFitTheCardsConfig(t *testing.T) {
	card, err := os.ReadFile("../../systemd/card/config.toml")
	if err != nil {
		t.Fatal(err)
	}
	pages, _ := filepath.Glob("../../docs/*.md") // Only a bad pattern is an error.
	panels, _ := filepath.Glob("../../docs/panels/*.md")
	block, found := regexp.MustCompile("(?s)```toml\n(.*?)```"), 0
	for _, page := range append(pages, panels...) {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, example := range block.FindAllStringSubmatch(string(text), -1) {
			found++
			config := string(card) + example[1]
			if !strings.Contains(example[1], "type = ") {
				config = string(card) + "type = 'hub75'\n" + example[1]
			}
			t.Run(filepath.Base(page), func(t *testing.T) { checkCard(t, config) })
		}
	}
	if found == 0 {
		t.Error("the manual has no examples")
	}
}
