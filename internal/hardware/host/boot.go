package host

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// Boot is the firmware's configuration, as it applies to this board.
type Boot struct {
	// Dir is the absolute path of the folder with config.txt and cmdline.txt.
	Dir string
	// Found is false if config.txt could not be read.
	Found bool
	// CommandLine is cmdline.txt: what the kernel will be given at the next boot.
	CommandLine string

	lines []bootLine
}

type bootLine struct{ file, key, value string }

// ReadBoot reads config.txt and what it includes, leaving out the sections for other models.
func ReadBoot(root fs.FS) Boot {
	// Bookworm moved the files, and left a notice under each old name.
	b := Boot{Dir: "/boot/firmware"}
	if !exists(root, "boot/firmware/config.txt") && exists(root, "boot/config.txt") {
		b.Dir = "/boot"
	}
	b.CommandLine = text(root, b.Dir[1:]+"/cmdline.txt")
	filters, applies := Detect(root).filters(), true
	read := map[string]bool{}
	var include func(name string) bool
	include = func(name string) bool {
		file := path.Join(b.Dir, name)
		data, err := fs.ReadFile(root, file[1:])
		if err != nil || read[file] {
			return false
		}
		read[file] = true
		for line := range strings.Lines(string(data)) {
			line, _, _ = strings.Cut(line, "#")
			line = strings.TrimSpace(line)
			key, value, isSetting := strings.Cut(line, "=")
			switch {
			case strings.HasPrefix(line, "["):
				applies = slices.Contains(filters, strings.ToLower(strings.Trim(line, "[]")))
			case !applies:
			case strings.HasPrefix(line, "include "):
				include(strings.TrimSpace(strings.TrimPrefix(line, "include ")))
			case isSetting:
				b.lines = append(b.lines, bootLine{file, strings.TrimSpace(key), strings.TrimSpace(value)})
			}
		}
		return true
	}
	b.Found = include("config.txt")
	return b
}

// filters returns the sections of config.txt that the board obeys.
func (b Board) filters() []string {
	filters := []string{"all"}
	for _, model := range []struct{ name, filters string }{
		{"Zero 2", "pi0 pi0w pi02"}, {"Zero W", "pi0 pi0w"}, {"Zero", "pi0"},
		{"Pi 2", "pi2"},
		{"Pi 3 Model A Plus", "pi3 pi3+"}, {"Pi 3 Model B Plus", "pi3 pi3+"}, {"Pi 3", "pi3"}, {"Module 3", "pi3 cm3"},
		{"Pi 400", "pi4 pi400"}, {"Pi 4", "pi4"}, {"Module 4", "pi4 cm4"},
		{"Pi 500", "pi5 pi500"}, {"Pi 5", "pi5"}, {"Module 5", "pi5 cm5"},
		{"Raspberry Pi", "pi1"},
	} {
		if strings.Contains(b.Model, model.name) {
			return append(filters, strings.Fields(model.filters)...)
		}
	}
	return filters
}

// Value returns the last value given to a key such as "core_freq", or nothing.
func (b Boot) Value(key string) string {
	for _, line := range slices.Backward(b.lines) {
		if line.key == key {
			return line.value
		}
	}
	return ""
}

// Param reports whether a dtparam such as "spi" was last switched on.
func (b Boot) Param(name string) (on bool) {
	for _, line := range b.lines {
		for param := range strings.SplitSeq(line.value, ",") {
			if key, value, _ := strings.Cut(param, "="); line.key == "dtparam" && key == name {
				on = slices.Contains([]string{"", "on", "yes", "true", "1"}, value)
			}
		}
	}
	return on
}

// Overlay returns the file and value of the first dtoverlay that starts with name.
func (b Boot) Overlay(name string) (file, value string) {
	for _, line := range b.lines {
		if line.key == "dtoverlay" && strings.HasPrefix(line.value, name) {
			return line.file, line.value
		}
	}
	return "", ""
}

// AddCommand returns the shell command that adds lines to config.txt. They go
// under [all], because the file may end in a section for another model.
func (b Boot) AddCommand(lines ...string) string {
	return fmt.Sprintf(`printf '\n[all]\n%s\n' | sudo tee -a %s/config.txt`, strings.Join(lines, `\n`), b.Dir)
}
