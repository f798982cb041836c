package setup

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"lifepanel/input"
	"lifepanel/internal/files/disk"
	"lifepanel/internal/files/paths"
	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/library/tables"
	"lifepanel/internal/settings"
	"lifepanel/internal/text"
)

// maxFileSize keeps a mistyped path from being read whole, let alone replaced.
const maxFileSize = 1 << 20

// checkWritable finds out before the questions whether their answers can be saved.
func checkWritable(path string) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	dir := filepath.Dir(path)
	err := unix.Access(dir, unix.W_OK)
	for errors.Is(err, fs.ErrNotExist) && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
		err = unix.Access(dir, unix.W_OK)
	}
	switch {
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("you may not write %s; run 'sudo lifepanel setup'", path)
	case err != nil:
		return fmt.Errorf("%s cannot be written: %w; name another file with --config", path, err)
	}
	return nil
}

// readEarlier returns the config file and its mode, or nil if there is none.
func readEarlier(path string) ([]byte, fs.FileMode, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && os.Geteuid() == 0:
		return nil, 0o644, nil // whatever root's umask, since the service reads it as another user
	case errors.Is(err, fs.ErrNotExist):
		return nil, disk.UserMode(path), nil
	case err != nil:
		return nil, 0, err
	case !info.Mode().IsRegular() || info.Size() > maxFileSize:
		return nil, 0, fmt.Errorf("%s is not a config file; name one with --config", path)
	}
	data, err := os.ReadFile(path)
	return data, info.Mode().Perm(), err
}

// configReader knows the owner's rule tables, so that a setting that names one is kept.
func configReader() settings.Reader {
	return settings.Reader{Panels: panels.Catalog, Tables: tables.In(paths.Rules(paths.ClientStateDir()))}
}

func inTable(key settings.Key, table string) bool { return strings.HasPrefix(string(key), table+".") }

// ofPanel reports whether a key loses its meaning with another type of panel.
func ofPanel(key settings.Key) bool { return inTable(key, "display") && key != settings.Brightness }

// load takes over all that is good in the earlier file.
func (s *session) load() error {
	data, _, err := readEarlier(s.Path)
	if err != nil {
		return err
	}
	if _, err := configReader().Parse(s.Path, data); err != nil {
		s.say("The file has mistakes. I will carry over its good settings, and keep a copy of it.")
		fmt.Fprintf(s.Out, "\n%s\n", text.Printable(err.Error()))
	}
	s.values = configReader().Salvage(data)
	display := maps.Clone(s.values)
	maps.DeleteFunc(display, func(key settings.Key, _ string) bool { return !ofPanel(key) })
	if file, err := configReader().Parse(s.Path, settings.Template(display)); err == nil {
		s.earlier = file.Settings().Display
	}
	s.filePanel = s.earlier.Type
	return nil
}

// compose returns the earlier file's values with the new panel and, unless nil,
// controls. It gives up as few of them as it must for the result to be valid.
func (s *session) compose(config panels.Config, controls *input.Config) (settings.Settings, values, error) {
	v := values{}
	for key, text := range s.values {
		if !ofPanel(key) || config.Type == s.filePanel {
			v[key] = text
		}
	}
	overlay(v, displayValues(config))
	if controls != nil {
		overlay(v, inputValues(*controls))
	}
	var problem error
	for _, doubtful := range [][]string{nil, {"life.zoom"}, {"input."}, {"night."}, {"life.zoom", "input."}, {"life.zoom", "input.", "night."}} {
		trial := maps.Clone(v)
		maps.DeleteFunc(trial, func(key settings.Key, _ string) bool {
			learned := controls != nil && inTable(key, "input")
			return !learned && slices.ContainsFunc(doubtful, func(prefix string) bool { return strings.HasPrefix(string(key), prefix) })
		})
		file, err := configReader().Parse(s.Path, settings.Template(trial))
		if err == nil {
			return file.Settings(), trial, nil
		}
		problem = err
	}
	return settings.Settings{}, nil, problem
}

// save writes the file. It reads the earlier one again, which may have been edited meanwhile.
func (s *session) save(config panels.Config, controls *input.Config) (settings.Settings, error) {
	earlier, mode, err := readEarlier(s.Path)
	if err != nil {
		return settings.Settings{}, err
	}
	if s.values = configReader().Salvage(earlier); len(earlier) == 0 {
		s.values = settings.FreshValues()
	}
	saved, v, err := s.compose(config, controls)
	if err != nil {
		return saved, err
	}
	written := settings.Template(v)
	if bytes.Equal(written, earlier) {
		s.say("%s already says all that.", text.Name(s.Path))
		return saved, nil
	}
	// The answers are on the screen before anything can go wrong with the disk.
	s.say("The settings are:")
	s.list(v)
	if err := os.MkdirAll(filepath.Dir(s.Path), 0o755); err != nil {
		return saved, err
	}
	kept := ""
	if len(earlier) > 0 {
		name, err := keepCopy(s.Path, earlier, mode)
		if err != nil {
			return saved, err
		}
		kept = fmt.Sprintf(" The earlier file is kept as %s.", filepath.Base(name))
	}
	if err := disk.WriteFile(s.Path, written, mode); err != nil {
		return saved, err
	}
	s.say("%s", text.Name("Saved in "+s.Path+"."+kept))
	return saved, nil
}

// list prints the panel's and controls' values, and the keys that have gone.
func (s *session) list(v values) {
	for _, key := range slices.Sorted(maps.Keys(v)) {
		if ofPanel(key) || inTable(key, "input") {
			fmt.Fprintf(s.Out, "  %s = %s\n", key, v[key])
		}
	}
	var gone []string
	for _, key := range slices.Sorted(maps.Keys(s.values)) {
		if _, kept := v[key]; !kept {
			gone = append(gone, string(key))
		}
	}
	if gone != nil {
		s.say("No longer set: %s.", strings.Join(gone, ", "))
	}
}

// keepCopy saves data beside path, under a name that no other copy has.
func keepCopy(path string, data []byte, mode fs.FileMode) (string, error) {
	for n := 1; ; n++ {
		name := fmt.Sprintf("%s.%d.bak", path, n)
		if _, err := os.Lstat(name); err != nil {
			return name, disk.WriteFile(name, data, mode)
		}
	}
}
