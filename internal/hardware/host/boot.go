package host

import (
	"encoding/binary"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Boot is the firmware's configuration, as it applies to this board.
type Boot struct {
	// Dir is the absolute path of the folder with config.txt and cmdline.txt.
	Dir string
	// Found is false if config.txt could not be read.
	Found bool
	// CommandLine is cmdline.txt: what the kernel will be given at the next boot.
	CommandLine string
	// Predates means that the dates on config.txt and what it includes are from before this boot.
	Predates bool

	lines []bootLine
}

type bootLine struct {
	file, key, value string
	doubtful         bool // under a filter that only the firmware can judge
}

// ReadBoot reads config.txt and what it includes, leaving out the sections for other models.
func ReadBoot(root fs.FS) Boot {
	// Bookworm moved the files, and left a notice under each old name.
	b := Boot{Dir: "/boot/firmware"}
	if !exists(root, "boot/firmware/config.txt") && exists(root, "boot/config.txt") {
		b.Dir = "/boot"
	}
	b.CommandLine = text(root, b.Dir[1:]+"/cmdline.txt")
	r := bootReader{Boot: &b, root: root, models: Detect(root).filters(), read: map[string]bool{}}
	// Bits 4 to 11 of a revision code of the present style are the board's type.
	if code := deviceTreeBytes(root, "system/linux,revision"); len(code) == 4 {
		r.boardType, r.typeKnown = uint64(binary.BigEndian.Uint32(code)>>4&0xFF), code[1]&0x80 != 0
	}
	b.Found = r.include("config.txt", false)
	b.Predates = b.Found && r.changed.Before(bootTime(root))
	return b
}

// bootTime is zero if it is not known.
func bootTime(root fs.FS) time.Time {
	for line := range strings.Lines(text(root, "proc/stat")) {
		var seconds int64
		if _, err := fmt.Sscanf(line, "btime %d", &seconds); err == nil {
			return time.Unix(seconds, 0)
		}
	}
	return time.Time{}
}

type bootReader struct {
	*Boot
	root      fs.FS
	models    []string
	boardType uint64
	typeKnown bool
	read      map[string]bool
	changed   time.Time // the latest date on a file

	// A filter replaces the last of its kind, and all kinds must hold. [all] clears them.
	none, otherModel, modelUnknown bool
	unjudged                       bool // by a GPIO, a monitor, a serial number and so on
}

func (r *bootReader) include(name string, doubtful bool) (found bool) {
	file := path.Join(r.Dir, name)
	info, statErr := fs.Stat(r.root, file[1:])
	data, err := fs.ReadFile(r.root, file[1:])
	if err != nil || statErr != nil || r.read[file] {
		return false
	}
	if r.read[file] = true; info.ModTime().After(r.changed) {
		r.changed = info.ModTime()
	}
	for line := range strings.Lines(string(data)) {
		line, _, _ = strings.Cut(line, "#")
		line = strings.TrimSpace(line)
		key, value, isSetting := strings.Cut(line, "=")
		switch doubtful := doubtful || r.unjudged || r.modelUnknown; {
		case strings.HasPrefix(line, "["):
			r.filter(strings.ToLower(strings.Trim(line, "[]")))
		case r.none || r.otherModel:
		case strings.HasPrefix(line, "include "):
			r.include(strings.TrimSpace(strings.TrimPrefix(line, "include ")), doubtful)
		case isSetting:
			r.lines = append(r.lines, bootLine{file, strings.TrimSpace(key), strings.TrimSpace(value), doubtful})
		}
	}
	return true
}

func (r *bootReader) filter(name string) {
	switch number, isType := strings.CutPrefix(name, "board-type="); {
	case name == "all":
		r.none, r.otherModel, r.modelUnknown, r.unjudged = false, false, false, false
	case name == "none":
		r.none = true
	case isType:
		wanted, err := strconv.ParseUint(number, 0, 8)
		r.modelUnknown = err != nil || !r.typeKnown
		r.otherModel = !r.modelUnknown && wanted != r.boardType
	case strings.HasPrefix(name, "pi"), strings.HasPrefix(name, "cm"):
		r.otherModel, r.modelUnknown = !slices.Contains(r.models, name), false
	default:
		r.unjudged = true
	}
}

// filters returns the model filters of config.txt that the board obeys.
func (b Board) filters() []string {
	for _, model := range []struct{ name, filters string }{
		{"Zero 2", "pi0 pi0w pi02"}, {"Zero W", "pi0 pi0w"}, {"Zero", "pi0"},
		{"Pi 2", "pi2"},
		{"Pi 3 Model A Plus", "pi3 pi3+"}, {"Pi 3 Model B Plus", "pi3 pi3+"}, {"Pi 3", "pi3"}, {"Module 3", "pi3 cm3"},
		{"Pi 400", "pi4 pi400"}, {"Pi 4", "pi4"}, {"Module 4", "pi4 cm4"},
		{"Pi 500", "pi5 pi500"}, {"Pi 5", "pi5"}, {"Module 5", "pi5 cm5"},
		{"Raspberry Pi", "pi1"},
	} {
		if strings.Contains(b.Model, model.name) {
			return strings.Fields(model.filters)
		}
	}
	return nil
}

// last returns the line that sets the first of the keys to be set at all.
func (b Boot) last(keys ...string) bootLine {
	for _, key := range keys {
		for _, line := range slices.Backward(b.lines) {
			if line.key == key {
				return line
			}
		}
	}
	return bootLine{}
}

// isOn reports whether a key such as "force_turbo" is certain to be 1.
func (b Boot) isOn(key string) bool { return b.last(key).value == "1" && !b.last(key).doubtful }

// Param returns how a dtparam such as "spi" was last switched: "on", "off", or "" if never.
func (b Boot) Param(name string) (state string) {
	for _, line := range b.lines {
		for param := range strings.SplitSeq(line.value, ",") {
			if key, value, _ := strings.Cut(param, "="); line.key == "dtparam" && !line.doubtful && key == name {
				if state = "off"; slices.Contains([]string{"", "on", "yes", "true", "1"}, value) {
					state = "on"
				}
			}
		}
	}
	return state
}

// Overlay returns the file and value of the first dtoverlay that starts with name.
func (b Boot) Overlay(name string) (file, value string) {
	for _, line := range b.lines {
		if line.key == "dtoverlay" && !line.doubtful && strings.HasPrefix(line.value, name) {
			return line.file, line.value
		}
	}
	return "", ""
}
