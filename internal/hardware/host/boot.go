package host

import (
	"cmp"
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
	// Dir is the absolute path of the folder with config.txt.
	Dir string
	// Found is false if config.txt could not be read.
	Found bool
	// CommandLine is what the kernel will be given at the next boot: the first line
	// of CommandLineFile, up to any "--".
	CommandLine string
	// CommandLineFile is the absolute path of cmdline.txt, or of the file that config.txt names in its place.
	CommandLineFile string
	// CommandLineDoubtful means that config.txt names it under a filter that only the firmware can judge.
	CommandLineDoubtful bool
	// OverlayPrefix, followed by an overlay's file name, is the absolute path from which it is loaded.
	OverlayPrefix string
	// Predates means that the dates on config.txt and what it includes are from before this boot.
	Predates bool

	lines []bootLine
}

// A Line is a place in config.txt, or in a file that it includes.
type Line struct {
	File   string // an absolute path
	Number int    // from 1
	// has is a word that the line holds. A command checks for it, since the file may have been edited since.
	has string
}

type bootLine struct {
	Line
	key, value string
	doubtful   bool // under a filter that only the firmware can judge
}

// ReadBoot reads config.txt and what it includes, leaving out the sections for other models.
func ReadBoot(root fs.FS) Boot {
	// Bookworm moved the files, and left a notice under each old name.
	b := Boot{Dir: "/boot/firmware"}
	if !exists(root, "boot/firmware/config.txt") && exists(root, "boot/config.txt") {
		b.Dir = "/boot"
	}
	r := bootReader{Boot: &b, root: root, read: map[string]bool{}}
	r.models, r.doubtfulModels = Detect(root).filters()
	// Bits 4 to 11 of a revision code of the present style are the board's type.
	if code := deviceTreeBytes(root, "system/linux,revision"); len(code) == 4 {
		r.boardType, r.typeKnown = uint64(binary.BigEndian.Uint32(code)>>4&0xFF), code[1]&0x80 != 0
	}
	b.Found = r.include("config.txt", false)
	b.Predates = b.Found && r.changed.Before(bootTime(root))
	b.findSystemFiles(root)
	return b
}

// findSystemFiles follows the keys that move the command line and the overlays. Like the
// firmware, it ignores an os_prefix under which there is no system.
func (b *Boot) findSystemFiles(root fs.FS) {
	prefix, cmdline := b.last("os_prefix"), b.last("cmdline")
	// name is where the firmware looks for a file, given another that must be there for the prefix to count.
	name := func(file, sign string) string {
		if prefixed := b.Dir + "/" + prefix.value; !path.IsAbs(file) && exists(root, path.Clean(prefixed + sign)[1:]) {
			return prefixed + file
		}
		return b.Dir + "/" + strings.TrimPrefix(file, "/")
	}
	overlays, file := cmp.Or(b.last("overlay_prefix").value, "overlays/"), cmp.Or(cmdline.value, "cmdline.txt")
	b.OverlayPrefix = name(overlays, overlays+"README")
	b.CommandLineFile, b.CommandLineDoubtful = path.Clean(name(file, file)), prefix.doubtful || cmdline.doubtful

	data, _ := fs.ReadFile(root, b.CommandLineFile[1:]) // a missing file gives the kernel nothing
	line, _, _ := strings.Cut(string(data), "\n")
	words := append(strings.Fields(line), "--")
	b.CommandLine = strings.Join(words[:slices.Index(words, "--")], " ")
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
	boardType uint64
	typeKnown bool
	read      map[string]bool
	changed   time.Time // the latest date on a file

	models, doubtfulModels []string // the model filters that the board obeys, and may obey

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
	for i, line := range strings.Split(string(data), "\n") {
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
			r.lines = append(r.lines, bootLine{Line{File: file, Number: i + 1}, strings.TrimSpace(key), strings.TrimSpace(value), doubtful})
		}
	}
	return true
}

func (r *bootReader) filter(name string) {
	switch number, isType := strings.CutPrefix(name, "board-type="); {
	case name == "all":
		r.none, r.otherModel, r.modelUnknown, r.unjudged = false, false, false, false
	case name == "none", name == "tryboot": // which holds for a single trial, never for an ordinary boot
		r.none = true
	case isType:
		wanted, err := strconv.ParseUint(number, 0, 8)
		r.modelUnknown = err != nil || !r.typeKnown
		r.otherModel = !r.modelUnknown && wanted != r.boardType
	case strings.HasPrefix(name, "pi"), strings.HasPrefix(name, "cm"):
		r.modelUnknown = slices.Contains(r.doubtfulModels, name)
		r.otherModel = !r.modelUnknown && !slices.Contains(r.models, name)
	default:
		r.unjudged = true
	}
}

// modelFilters has the filters of config.txt that each model obeys, and those of which Raspberry Pi's
// documentation leaves it unclear. The first name that is part of the board's counts.
var modelFilters = []struct{ name, certain, doubtful string }{
	{"Zero 2", "pi0 pi0w pi02", ""}, {"Zero W", "pi0 pi0w", ""}, {"Zero", "pi0", ""},
	{"Pi 2", "pi2", ""},
	{"Pi 3 Model A Plus", "pi3 pi3+", ""}, {"Pi 3 Model B Plus", "pi3 pi3+", ""}, {"Pi 3", "pi3", ""},
	{"Pi 400", "pi4 pi400", ""}, {"Pi 4", "pi4", ""},
	{"Pi 500", "pi5 pi500", ""}, {"Pi 5", "pi5", ""},
	{"Module 0", "cm0", "pi0 pi0w pi02"},
	{"Module 3 Plus", "pi3 pi3+ cm3+", "cm3"}, {"Module 3", "pi3 cm3", ""},
	{"Module 4S", "pi4 cm4s", "cm4"}, {"Module 4", "pi4 cm4", ""},
	{"Module 5", "pi5 cm5", ""},
	{"Compute Module", "pi1 cm1", ""},
	{"Raspberry Pi", "pi1", ""},
}

func (b Board) filters() (certain, doubtful []string) {
	for _, model := range modelFilters {
		if strings.Contains(b.Model, model.name) {
			return strings.Fields(model.certain), strings.Fields(model.doubtful)
		}
	}
	return nil, nil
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
