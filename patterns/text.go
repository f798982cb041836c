package patterns

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"
	"unicode/utf8"

	"lifepanel/engine"
	"lifepanel/internal/text"
)

// MaxBytes is the size of the largest pattern file, before and after unpacking, and as UTF-8.
// It holds whatever [WriteRLE] and [WritePlaintext] write: two letters for each cell
// of the largest board, with the line ends, and the longest rule table.
const MaxBytes = 2*engine.MaxSide*engine.MaxSide + 4<<20 + engine.MaxTableText

// maxLines is more than any pattern needs. Each line costs time, however short it is.
const maxLines = 3_000_000

var errTooLong = fmt.Errorf("the file is larger than the limit of %d MiB: cut out the part you want in Golly and save that", MaxBytes>>20)

func readLimited(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if len(data) > MaxBytes {
		return nil, errTooLong
	}
	return data, err
}

// otherFormats lists how files start that are mistaken for pattern files, with what to do instead.
var otherFormats = []struct{ start, name, remedy string }{
	{"PK\x03\x04", "a zip archive inside another, or inside gzip,", "unpack it once"},
	{"\x1f\x8b", "gzip inside gzip", "unpack it once"},
	{"BZh", "bzip2 compression", "unpack it, or use gzip"},
	{"\xfd7zXZ", "xz compression", "unpack it, or use gzip"},
	{"\x28\xb5\x2f\xfd", "zstd compression", "unpack it, or use gzip"},
	{"[M1]", "the first macrocell format", saveAsRLE},
	{`{\rtf`, "rich text (RTF)", "save it as plain text"},
	{"<!DOCTYPE", "a web page", "download the pattern file that the page links to"},
	{"<html", "a web page", "download the pattern file that the page links to"},
}

const saveAsRLE = "open it in Golly and save it as RLE"

func refuseOtherFormat(start string) error {
	for _, f := range otherFormats {
		if _, ok := cutPrefixFold(start, f.start); ok {
			return unsupported("%s is not supported: %s", f.name, f.remedy)
		}
	}
	return nil
}

// markup undoes what forums and word processors do to a pasted pattern.
var markup = strings.NewReplacer("\u2026", "...", "\u2212", "-", `\$`, "$", "[code]", "", "[/code]", "", "[CODE]", "", "[/CODE]", "")

// load returns the bytes of a file, unpacked.
func (p *parser) load(r io.Reader) ([]byte, error) {
	data, err := readLimited(r)
	if err == nil && isZip(data) {
		data, err = p.openArchive(data)
	}
	if err == nil && bytes.HasPrefix(data, []byte("\x1f\x8b")) {
		if r, err = gzip.NewReader(bytes.NewReader(data)); err == nil {
			data, err = readLimited(r)
		}
		if err != nil && !errors.Is(err, errTooLong) {
			err = fmt.Errorf("the gzip data is damaged or cut short (%w): copy the file again", err)
		}
	}
	return data, err
}

// textOf returns the text of a file, or says what the file is instead.
func textOf(data []byte) (string, error) {
	if err := refuseOtherFormat(string(data[:min(len(data), 16)])); err != nil {
		return "", err
	}
	content, ok := text.Decode(data, MaxBytes)
	if !ok {
		return "", errTooLong
	}
	if strings.Count(content, "\n") > maxLines {
		return "", fmt.Errorf("the file has more than %d million lines: %s", maxLines/1_000_000, saveAsRLE)
	}
	// Some transfers pad a file with zeros.
	content = strings.TrimRight(text.Replace(content, markup), "\x00")
	if before, _, found := strings.Cut(content, "\x00"); found {
		return "", &lineError{1 + strings.Count(before, "\n"),
			unsupported("binary data is not supported, and this line has zero bytes: if it is text, save the file as UTF-8, or else %s", formatsHint)}
	}
	return content, refuseOtherFormat(strings.TrimSpace(content))
}

func hasStray(line string) bool { return strings.Contains(line, text.Stray) }

// refuseStray is for lines that are all cells or values.
func refuseStray(line string) error {
	if hasStray(line) {
		return text.ErrNotUTF8
	}
	return nil
}

// titleLine matches the comments that give a pattern its title.
var titleLine = regexp.MustCompile(`^(#N\s|(!|#[CcD]?)\s*(?i:name)\s*:)`)

// blameEncoding names bytes that are not UTF-8 where they did harm: on the line
// at which parsing failed with err, or in the title.
func (p *parser) blameEncoding(file passage, err error) error {
	failed, _ := errors.AsType[*lineError](err)
	if failed == nil && !hasStray(p.Title) {
		return err
	}
	for number, line := range file.lines() {
		switch {
		case !hasStray(line):
		case failed != nil && number == failed.line:
			return &lineError{number, text.ErrNotUTF8}
		case err == nil && titleLine.MatchString(line):
			p.note("the name on line %d has a byte that is not UTF-8, so the file's own name is shown: save the file as UTF-8", number)
			p.Title = ""
		}
	}
	return err
}

// passage is a run of whole lines of a file. It is walked, never split, since a
// list of lines can take many times the memory of the text.
type passage struct {
	text  string
	first int // the number of its first line
}

// lines yields each line's number and its text without the white space around it.
func (p passage) lines() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := p.first
		for line := range strings.Lines(p.text) {
			if !yield(number, trimLine(line)) {
				return
			}
			number++
		}
	}
}

// rows is like lines for those that isRow accepts, but keeps their white space.
func (p passage) rows(isRow func(line string) bool) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := p.first
		for line := range strings.Lines(p.text) {
			if isRow(trimLine(line)) && !yield(number, strings.TrimLeft(line, ">")) {
				return
			}
			number++
		}
	}
}

// each calls read for every line that wanted accepts, and gives an error the number of its line.
func (p passage) each(wanted func(line string) bool, read func(line string) error) error {
	for number, line := range p.lines() {
		if wanted(line) {
			if err := read(line); err != nil {
				return &lineError{number, err}
			}
		}
	}
	return nil
}

func isData(line string) bool { return line != "" && !isComment(line) }

func isTagged(line string) bool { return strings.HasPrefix(line, "#") }

// trimLine also takes off the marks with which mail quotes a line.
func trimLine(line string) string { return strings.TrimSpace(strings.TrimLeft(line, "> \t")) }

// cut returns the lines before the one with this number, and those after it.
func (p passage) cut(number int) (before, after passage) {
	rest := p.text
	for range number - p.first {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	_, below, _ := strings.Cut(rest, "\n")
	return passage{p.text[:len(p.text)-len(rest)], p.first}, passage{below, number + 1}
}

// from returns the line with this number and those after it.
func (p passage) from(number int) passage {
	before, _ := p.cut(number)
	return passage{p.text[len(before.text):], number}
}

// cutPrefixFold is like [strings.CutPrefix], in any letter case.
func cutPrefixFold(s, prefix string) (string, bool) {
	// EqualFold takes any two bytes that are not UTF-8 as equal.
	if start := s[:min(len(s), len(prefix))]; start == prefix || utf8.ValidString(prefix) && strings.EqualFold(start, prefix) {
		return s[len(start):], true
	}
	return s, false
}

// consistsOf reports whether s is made of nothing but the given characters.
func consistsOf(s, characters string) bool { return strings.Trim(s, characters) == "" }

// excerpt quotes the start of a piece of a file for a message.
func excerpt(piece string) string { return `"` + text.Line(strings.TrimSpace(piece), 40) + `"` }
