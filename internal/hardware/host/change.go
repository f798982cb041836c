package host

import (
	"fmt"
	"slices"
	"strings"
)

// A BootChange is an edit to the boot files, for one reason. The zero value changes nothing.
type BootChange struct {
	Why string
	// Add has lines for the end of config.txt. They go under [all], because the
	// file may end in a section for another model.
	Add []string
	// DropOverlay is the value of a dtoverlay line to comment out, in the file In.
	DropOverlay, In string
	// Set has words for cmdline.txt, each in place of any with the same key. Remove has whole words to take out.
	Set, Remove []string
	// Files has the contents, by absolute path, of files that the lines in Add need, such as an
	// overlay. Only doctor --fix writes them: [Boot.Lacks] and [Boot.Command] go by the other fields.
	Files map[string]string
}

// Lacks reports whether the files have yet to be given a change.
func (b Boot) Lacks(c BootChange) bool {
	inCommandLine := func(word string) bool { return slices.Contains(strings.Fields(b.CommandLine), word) }
	return c.DropOverlay != "" || slices.ContainsFunc(c.Remove, inCommandLine) ||
		slices.ContainsFunc(c.Set, func(word string) bool { return !inCommandLine(word) }) ||
		slices.ContainsFunc(c.Add, func(line string) bool { return !b.has(line) })
}

func (b Boot) has(line string) bool {
	switch key, value, _ := strings.Cut(line, "="); key {
	case "dtparam":
		name, state, _ := strings.Cut(value, "=")
		return b.Param(name) == state
	case "dtoverlay":
		file, _ := b.Overlay(value)
		return file != ""
	default:
		return b.last(key).value == value && !b.last(key).doubtful
	}
}

// KernelValue returns what cmdline.txt last gives to a key such as "spidev.bufsiz".
func (b Boot) KernelValue(key string) (value string) {
	for word := range strings.FieldsSeq(b.CommandLine) {
		if rest, ok := strings.CutPrefix(word, key+"="); ok {
			value = rest
		}
	}
	return value
}

// Command returns the shell command that makes a change.
func (b Boot) Command(c BootChange) string {
	var commands, edits []string
	if c.Add != nil {
		commands = append(commands, fmt.Sprintf(`printf '\n[all]\n%s\n' | sudo tee -a %s/config.txt`, strings.Join(c.Add, `\n`), b.Dir))
	}
	if name, _, _ := strings.Cut(c.DropOverlay, ","); name != "" {
		commands = append(commands, fmt.Sprintf(`sudo sed -i '/^ *dtoverlay=%s/s/^/#/' %s`, name, c.In))
	}
	for _, word := range c.Set {
		key, _, _ := strings.Cut(word, "=")
		edits = append(edits, fmt.Sprintf(`1s/ *%s=\S*//g; 1s/\r?$/ %s/`, key, word))
	}
	for _, word := range c.Remove {
		edits = append(edits, fmt.Sprintf(`1s/%s ?//g`, word))
	}
	if edits != nil {
		commands = append(commands, fmt.Sprintf(`sudo sed -i -E '%s' %s/cmdline.txt`, strings.Join(edits, "; "), b.Dir))
	}
	return strings.Join(commands, " && ")
}

// Cure is the command that brings a change into force, whether or not the files have it already.
func (b Boot) Cure(c BootChange) string {
	if !b.Lacks(c) {
		return "sudo reboot"
	}
	return b.Command(c) + " && sudo reboot"
}

// SoundModule drives the analogue sound of a Pi Zero to 4, and holds the PWM block.
const SoundModule = "snd_bcm2835"

// SoundOff returns the change that keeps [SoundModule] from being loaded.
func (b Boot) SoundOff() BootChange {
	const key = "modprobe.blacklist"
	modules := strings.FieldsFunc(b.KernelValue(key), func(r rune) bool { return r == ',' })
	if !slices.Contains(modules, SoundModule) {
		modules = append(modules, SoundModule)
	}
	return BootChange{Why: "Switch the built-in sound off, to free the PWM block for the panel", Set: []string{key + "=" + strings.Join(modules, ",")}}
}
