package host

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A BootChange is an edit to the boot files, for one reason. The zero value changes nothing.
type BootChange struct {
	Why string
	// Add has lines for the end of config.txt. They go under [all], because the
	// file may end in a section for another model.
	Add []string
	// Drop has lines to turn into comments.
	Drop []Line
	// Set has words for cmdline.txt, each in place of any with the same key. Remove has whole words to take out.
	Set, Remove []string
	// Files has the contents, by absolute path, of files that the lines in Add need, such as an
	// overlay. Only doctor --fix writes them: [Boot.Lacks] and [Boot.Command] go by the other fields.
	Files map[string]string
}

// Lacks reports whether the files have yet to be given a change.
func (b Boot) Lacks(c BootChange) bool {
	inCommandLine := func(word string) bool { return slices.Contains(strings.Fields(b.CommandLine), word) }
	isUnset := func(word string) bool {
		key, value, _ := strings.Cut(word, "=")
		return b.KernelValue(key) != value
	}
	return len(c.Drop) > 0 || slices.ContainsFunc(c.Remove, inCommandLine) || slices.ContainsFunc(c.Set, isUnset) ||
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
func (b Boot) KernelValue(key string) string { return lastValue(strings.Fields(b.CommandLine), key) }

// values returns what each word of the form KEY=VALUE gives to a key.
func values(words []string, key string) (all []string) {
	for _, word := range words {
		if value, ok := strings.CutPrefix(word, key+"="); ok {
			all = append(all, strings.Trim(value, `"`))
		}
	}
	return all
}

func lastValue(words []string, key string) string {
	all := append([]string{""}, values(words, key)...)
	return all[len(all)-1]
}

var plainWord = regexp.MustCompile(`^[\w/.-]+$`)

// shellWord quotes text from the boot files, unless a shell would take it as it is.
func shellWord(s string) string {
	if plainWord.MatchString(s) {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}

// Command returns the shell command that makes a change.
func (b Boot) Command(c BootChange) string {
	var commands, edits []string
	if c.Add != nil {
		commands = append(commands, fmt.Sprintf(`printf '\n[all]\n%s\n' | sudo tee -a %s/config.txt`, strings.Join(c.Add, `\n`), b.Dir))
	}
	for _, line := range c.Drop {
		commands = append(commands, fmt.Sprintf(`sudo sed -i '%ds/^[^#]*%s/#&/' %s`, line.Number, line.has, shellWord(line.File)))
	}
	for _, word := range c.Set {
		key, _, _ := strings.Cut(word, "=")
		edits = append(edits, fmt.Sprintf(`1s/ *%s=\S*//g; 1s/\r?$/ %s/`, key, word))
	}
	for _, word := range c.Remove {
		edits = append(edits, fmt.Sprintf(`1s/%s ?//g`, word))
	}
	if edits != nil {
		commands = append(commands, fmt.Sprintf("sudo sed -i -E %s %s", shellWord(strings.Join(edits, "; ")), shellWord(b.CommandLineFile)))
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
	// modprobe adds up all the words with this key, and the one that is set replaces them all.
	lists := strings.Join(values(strings.Fields(b.CommandLine), key), ",")
	modules := strings.FieldsFunc(lists, func(r rune) bool { return r == ',' })
	if !slices.Contains(modules, SoundModule) {
		modules = append(modules, SoundModule)
	}
	return BootChange{Why: "Switch the built-in sound off, to free the PWM block for the panel", Set: []string{key + "=" + strings.Join(modules, ",")}}
}
