package patterns

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"path/filepath"
	"strings"

	"lifepanel/engine"
	"lifepanel/internal/text"
)

const formatsHint = "use RLE, plaintext, Life 1.05, Life 1.06 or an apgcode"

// Read reads a pattern in RLE (also multi-state and LifeHistory), plaintext,
// Life 1.05 or Life 1.06, or as an apgcode, with or without gzip, in UTF-8,
// UTF-16, UTF-32 or Windows-1252. The content decides which; filename, which may
// be empty, only names the pattern and starts each error.
//
// A file may have up to [MaxBytes] bytes, 3 million lines and [engine.MaxSide] cells a side.
// For a format, rule or topology that lifepanel does not have, the error
// matches [errors.ErrUnsupported].
func Read(r io.Reader, filename string) (*Pattern, error) {
	p := parser{Pattern: new(Pattern)}
	if err := p.read(r, filename); err != nil {
		return nil, err
	}
	return p.Pattern, nil
}

// Summary is what a list of pattern files needs to know of each.
type Summary struct {
	Title string
	Size  image.Point // as [Pattern.Needs] gives it
	Rule  engine.Rule // nil if none is named
}

// Measure is like [Read] and gives the same errors, but keeps no cells, so the
// memory that it takes follows the size of the file and not that of the pattern.
func Measure(r io.Reader, filename string) (Summary, error) {
	p := parser{Pattern: new(Pattern), measuring: true}
	if err := p.read(r, filename); err != nil {
		return Summary{}, err
	}
	return Summary{p.Title, image.Pt(max(p.bounds.Dx(), 1), max(p.bounds.Dy(), 1)), p.Rule}, nil
}

func (p *parser) read(r io.Reader, filename string) error {
	if err := p.parse(r); err != nil {
		where := cmp.Or(text.Name(filename), "pattern")
		if at, ok := errors.AsType[*lineError](err); ok {
			where += fmt.Sprintf(":%d", at.line)
		}
		return fmt.Errorf("%s: %w", where, err)
	}
	p.Name = cmp.Or(NameOf(filename), NameOf(p.Title+".rle"), "pattern")
	p.Title = cmp.Or(p.Title, p.Name)
	return nil
}

// NameOf returns the name that [Read] gives to the pattern in a file: the file's
// name without its folder and extension, in lower case, with dashes for spaces.
// It is empty for "" and "-".
func NameOf(filename string) string {
	name := strings.TrimSuffix(strings.ToLower(filepath.Base(filename)), ".gz")
	name = strings.TrimSuffix(name, filepath.Ext(name))
	return strings.Trim(strings.Join(strings.Fields(text.Label(name, 255)), "-"), "-")
}

// A parser fills in a pattern from one file.
type parser struct {
	*Pattern
	measuring bool            // so Cells stays nil
	plotted   int             // cells, counted as often as the file gives them
	bounds    image.Rectangle // of the live cells, where the file puts them
	rules     int             // how many the file has named
	lastRule  string          // as it was spelled
	history   bool            // the rule is a History rule: odd states are alive and the rest are marks

	// The rest is for RLE.
	size     image.Point  // from the header
	position *image.Point // of the top left corner on Golly's grid
	letters  bool         // capitals are states, and not b and o in upper case
	ended    bool         // by "!"
	walls    bool         // LifeHistory's state 6 was seen
	rows     int
}

// parse recognises the format of a file, and reads it.
func (p *parser) parse(r io.Reader) error {
	content, err := load(r)
	if err != nil {
		return err
	}
	file := passage{content, 1}
	var first string // line that is not a comment
	hashes, blocks := false, false
	for number, line := range file.lines() {
		if _, ok := cutPrefixFold(line, "#Life"); ok && first == "" {
			if m := lifeMark.FindStringSubmatch(line); m != nil && m[1] == "" {
				return &lineError{number, unsupported("the format Life %.10s is not supported: %s", m[2], formatsHint)}
			} else if m != nil {
				return p.parseLife(file, map[string]scanner{"1.05": scanBlocks, "1.06": scanPoints}[m[1]])
			}
		}
		switch {
		case isRLEHeader(line):
			return p.parseRLE(file, number, line)
		case isComment(line):
			hashes = hashes || isHashRow(line)
			blocks = blocks || strings.HasPrefix(line, "#P")
		case first == "":
			first = line
		}
	}
	if number, header, ok := findInlineHeader(file); ok {
		return p.parseRLE(file, number, header)
	}
	switch _, isPoint := parsePoint(first); {
	case first == "" && !hashes:
		return errors.New("the file holds no cells: " + formatsHint)
	case isApgcode(first):
		return file.each(isData, p.readApgcode)
	case strings.HasPrefix(first, "http://") || strings.HasPrefix(first, "https://"):
		return fmt.Errorf("%s is a web address, and nothing is downloaded: save the pattern to a file and use that", excerpt(first))
	case isPoint:
		return p.parseLife(file, scanPoints)
	case blocks && consistsOf(first, ".*"):
		return p.parseLife(file, scanBlocks)
	case isBareRLE(file):
		if err := file.each(isTagged, p.readRLEComment); err != nil {
			return err
		}
		return p.readRuns(file)
	}
	return p.parsePlaintext(file)
}

// isComment is also true of the fences that mark code in chats.
func isComment(line string) bool {
	return line != "" && (line[0] == '#' || line[0] == '!' || strings.HasPrefix(line, "```"))
}

// lineError is a fault on one line of a file. Read puts the number in the message.
type lineError struct {
	line int
	error
}

func (e *lineError) Unwrap() error { return e.error }

type unsupportedError struct{ error }

func (unsupportedError) Is(target error) bool { return target == errors.ErrUnsupported }
func (e unsupportedError) Unwrap() error      { return e.error }

func unsupported(format string, args ...any) error {
	return unsupportedError{fmt.Errorf(format, args...)}
}

var errTooLarge = fmt.Errorf("the pattern is larger than the limit of %dx%d cells: cut out the part you want in Golly and save that",
	engine.MaxSide, engine.MaxSide)

// plot reports a run of live cells that starts at a point and goes right.
type plot func(at image.Point, length int, s engine.State) error

// A scanner plots the live cells of a file in one format.
type scanner func(passage, plot) error

// draw sets p.Cells to what scan plots. It scans twice, first to measure, so that
// memory is taken only for cells that are there and within the limit.
func (p *parser) draw(file passage, scan scanner) error {
	err := scan(file, func(at image.Point, length int, _ engine.State) error {
		p.bounds = p.bounds.Union(image.Rectangle{at, at.Add(image.Pt(length, 1))})
		p.plotted += length
		if p.bounds.Dx() > engine.MaxSide || p.bounds.Dy() > engine.MaxSide {
			return errTooLarge
		}
		return nil
	})
	if err != nil || p.measuring {
		return err
	}
	if p.Cells, err = engine.NewGrid(max(p.bounds.Dx(), 1), max(p.bounds.Dy(), 1)); err != nil {
		return err
	}
	return scan(file, func(at image.Point, length int, s engine.State) error {
		at = at.Sub(p.bounds.Min)
		run := p.Cells.Row(at.Y)[at.X:][:length]
		for i := range run {
			run[i] = s
		}
		return nil
	})
}

// The most characters kept of a comment.
const (
	maxName        = 80
	maxDescription = 200
)

// describe takes what it can from a comment. Its tag, or a label as in
// "Author: Bill Gosper", says what it holds.
func (p *Pattern) describe(tag byte, comment string) {
	switch label, value, _ := strings.Cut(comment, ":"); {
	case tag == 'N':
		p.Title = text.Label(comment, maxName)
	case tag == 'O':
		p.Discoverer = text.Label(comment, maxName)
	case tag != 'C' && tag != 'c' && tag != 'D':
	case isWord(label, "name"):
		p.describe('N', value)
	case isWord(label, "author"):
		p.describe('O', value)
	case isWord(label, "edges"):
		p.setEdges(text.Label(value, maxName))
	case p.Description == "" && !strings.Contains(comment, "[["): // [[ starts a LifeViewer script
		p.Description = text.Label(strings.TrimSpace(comment), maxDescription)
	}
}

func isWord(s, word string) bool { return strings.EqualFold(strings.TrimSpace(s), word) }

// cutTag splits a comment such as "#N Glider" into its letter and its text.
// The letter is 'C' where the line has none.
func cutTag(line string) (tag byte, comment string) {
	if len(line) == 2 || len(line) > 2 && (line[2] == ' ' || line[2] == '\t') {
		return line[1], strings.TrimSpace(line[2:])
	}
	return 'C', line[1:]
}
