package settings

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"lifepanel/internal/hardware/panelconfig"
	"lifepanel/internal/text"
)

// maxFileSize is some twenty times the commented template.
const maxFileSize = 256 << 10

// A File is a valid config file. It is immutable, and nil stands for an empty one.
type File struct {
	name  string
	text  string // in UTF-8 with plain line ends, however it was saved
	notes []problem
	*resolution
}

// Parse reads the contents of a config file. The error has a line for each
// mistake, which starts with name.
func (s Reader) Parse(name string, data []byte) (*File, error) {
	content, err := decode(data)
	if err != nil {
		return nil, problem{file: name, message: err.Error()}
	}
	f := interpret(s, content)
	if err := joinProblems(name, f.problems); err != nil {
		return nil, err
	}
	f.name = name
	f.noteLikelyMistakes()
	f.noteSchedule()
	f.notePanel()
	return f, nil
}

// decode returns the text of a file, or says what the file is instead.
func decode(data []byte) (string, error) {
	content, fits := text.Decode(data, maxFileSize)
	switch beforeZero, _, hasZero := strings.Cut(content, "\x00"); {
	case !fits:
		return "", fmt.Errorf("larger than %d KiB, which no config file is; is it the right file?", maxFileSize>>10)
	case strings.HasPrefix(content, `{\rtf`), strings.HasPrefix(content, "PK\x03\x04"):
		return "", errors.New("a word processor's document or an archive; save it as plain text")
	case strings.HasPrefix(strings.TrimSpace(content), "{"):
		return "", errors.New(`looks like JSON; write TOML, with lines such as [life] and speed = 10`)
	case hasZero:
		return "", fmt.Errorf("line %d: has zero bytes, so it is in another encoding, or a power cut damaged it; save the file as UTF-8", 1+strings.Count(beforeZero, "\n"))
	case strings.ContainsAny(content, "\u0085\u2028\u2029") && !strings.Contains(strings.TrimSpace(content), "\n"): // It could pass for one long comment.
		return "", errors.New("line 1: has line ends that TOML lacks; save the file as UTF-8, with Unix or Windows line ends")
	}
	return content, nil
}

// Salvage returns what [File.Given] would, from a file that may have mistakes:
// the keys whose values are good, each taken by itself.
func (s Reader) Salvage(data []byte) map[Key]string {
	content, _ := decode(data) // What is not text has no keys.
	return interpret(s, content).Given()
}

// noteLikelyMistakes records what is valid, yet probably not what the owner meant.
func (f *File) noteLikelyMistakes() {
	if f.text == "" {
		f.notes = append(f.notes, emptyProblem(f.name))
	}
	if d := f.settings.Life.Density; d > 0 && d < 1 && !strings.Contains(f.given[Density].text, "%") {
		f.notes = append(f.notes, f.at(Density, "this is in percent, so soups will be almost empty; a half is 50"))
	}
	if life := f.settings.Life; life.Tour && life.Playlist != TourPlaylist {
		f.notes = append(f.notes, f.at(Tour, `has no effect while life.playlist is set; make that "tour" or "none"`))
	}
	for _, p := range f.settings.Playlists {
		if key := Key(playlistsTable + "." + p.Name + ".shuffle"); f.has(key) && !f.has(ItemsKey(p.Name)) && p.Name != FavouritesPlaylist {
			f.notes = append(f.notes, f.at(key, `the playlist has no items; add a line such as items = ["acorn", "maze"]`))
		}
	}
	if !f.settings.Night.Enabled && !f.has(NightEnabled) {
		for _, key := range []Key{NightBrightness, NightPalette, NightWake} {
			if f.has(key) {
				f.notes = append(f.notes, f.at(key, "has no effect until night.from or night.until is set"))
			}
		}
	}
}

// emptyProblem is for a file of no bytes, which is what a full disk or a power
// cut makes of an editor's save.
func emptyProblem(name string) problem {
	return problem{file: name, message: "empty, as after a failed save, so any last good settings stay; for the defaults, leave a comment in it"}
}

func (f *File) at(key Key, message string) problem {
	a := f.given[key]
	return problem{file: f.name, line: a.line, subject: assignmentText(string(key), a.text), message: message}
}

// Load reads the config file at path. If there is none, the error is [fs.ErrNotExist].
func (s Reader) Load(path string) (*File, error) {
	data, err := ReadFile(path)
	if err != nil {
		return nil, err
	}
	return s.Parse(path, data)
}

// Reparse is [Reader.Parse] for what [ReadFile] gives while the daemon runs, when a
// file that is missing or has no bytes is never a reset.
func (s Reader) Reparse(path string, data []byte, readErr error) (*File, error) {
	switch {
	case errors.Is(readErr, fs.ErrNotExist):
		return nil, fmt.Errorf("%w; the last good settings stay until it is back", readErr)
	case readErr == nil && len(data) > 0:
		return s.Parse(path, data)
	}
	return nil, cmp.Or[error](readErr, emptyProblem(path))
}

// Read is like [Reader.Parse], and reads no more than a config file can hold.
func (s Reader) Read(name string, r io.Reader) (*File, error) {
	data, err := readLimited(name, r)
	if err != nil {
		return nil, err
	}
	return s.Parse(name, data)
}

// readLimited returns enough of an oversized file for Parse to refuse it.
func readLimited(name string, r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxFileSize+1))
	if err != nil {
		return nil, fileError(name, err)
	}
	return data, nil
}

// ReadFile returns the bytes of a config file, or enough of an oversized one for Parse to refuse it.
func ReadFile(path string) ([]byte, error) {
	// Without O_NONBLOCK, opening a named pipe would wait for a writer for ever.
	f, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, fileError(path, err)
	}
	defer f.Close()
	return readLimited(path, f)
}

func fileError(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	remedy := ""
	switch {
	case errors.Is(err, fs.ErrPermission):
		remedy = "; let everyone read it, with chmod a+r"
	case errors.Is(err, syscall.EISDIR):
		remedy = "; name the config file inside it"
	}
	return fmt.Errorf("%s: %w%s", text.Name(path), err, remedy)
}

func (f *File) resolved() *resolution {
	if f == nil {
		return resolve(Reader{Panels: &panelconfig.Catalog{Describe: panelconfig.DescribeVirtual}}, nil, nil) // the terminal needs no driver
	}
	return f.resolution
}

// Settings returns the file's values, with defaults for the rest.
func (f *File) Settings() Settings { return f.resolved().settings }

// Given returns the keys that the file sets, with their values as [Template] takes them.
func (f *File) Given() map[Key]string { return f.resolved().givenValues() }

// Notes returns remarks on lines that work but deserve a second look.
func (f *File) Notes() (notes []error) {
	if f == nil {
		return nil
	}
	for _, note := range f.notes {
		note.file = f.name
		notes = append(notes, note)
	}
	return notes
}

// Blame puts the file, line and value of a key that the file sets before err.
func (f *File) Blame(key Key, err error) error { return f.at(key, err.Error()) }
