package patterns

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"lifepanel/engine"
	"lifepanel/internal/files/imagefile"
	"lifepanel/internal/text"
)

const formatsHint = "use RLE, plaintext, macrocell, MCell, Life 1.05, Life 1.06 or an apgcode"

// Read reads a pattern in RLE (also multi-state and LifeHistory), plaintext,
// macrocell, MCell, Life 1.0x, Xlife or dblife, or Lenia's JSON, or as an apgcode. It may be in gzip
// or a zip archive, and in UTF-8 or UTF-16 with its byte order mark. The content
// decides which; filename, which may be empty, only names the pattern and starts each error.
//
// A picture in PNG, JPEG, GIF, WebP or BMP becomes cells: see [Reader.Board].
//
// A file may have up to [MaxBytes] bytes, 3 million lines and [engine.MaxSide] cells a side.
// For a format or rule that lifepanel does not have, the error matches
// [errors.ErrUnsupported]. That includes a rule table which is not in the file or
// its archive: a [Reader] can look further.
func Read(r io.Reader, filename string) (*Pattern, error) { return Reader{}.Read(r, filename) }

// A Reader reads patterns whose rule tables are kept elsewhere.
type Reader struct {
	// Tables returns the rule in the file NAME.rule. If there is none, its error
	// matches [io/fs.ErrNotExist] and says where to put one. It may be nil.
	Tables func(name string) (engine.Rule, error)
	// Board is the size that a picture file is scaled to fit. If it is zero, each
	// pixel becomes a cell, unless the picture is larger than 64x64.
	Board image.Point
}

// Read is like the function [Read].
func (reader Reader) Read(r io.Reader, filename string) (*Pattern, error) {
	p := parser{Pattern: new(Pattern), tables: tableFinder{elsewhere: reader.Tables}, room: reader.Board}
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
	Notes []string
	// Scales is set for a picture file, which fits any board. Only its header has been read.
	Scales bool
}

// Measure is like Read and gives the same errors, but keeps no cells, so the
// memory that it takes follows the size of the file and not that of the pattern.
// Of a picture it checks only the header.
func (reader Reader) Measure(r io.Reader, filename string) (Summary, error) {
	p := parser{Pattern: new(Pattern), tables: tableFinder{elsewhere: reader.Tables}, measuring: true}
	if err := p.read(r, filename); err != nil {
		return Summary{}, err
	}
	return Summary{p.Title, image.Pt(max(p.bounds.Dx(), 1), max(p.bounds.Dy(), 1)), p.Rule, p.Notes, p.scales}, nil
}

func (p *parser) read(r io.Reader, filename string) error {
	if err := p.parse(r); err != nil {
		where := cmp.Or(text.Name(filename), "pattern")
		if p.member != "" {
			where += ": " + p.member
		}
		if at, ok := errors.AsType[*lineError](err); ok {
			where += fmt.Sprintf(":%d", at.line)
		}
		return fmt.Errorf("%s: %w", where, err)
	}
	if err := p.followBoundary(); err != nil {
		return err
	}
	if p.bounds.Empty() && !p.blank {
		p.note("the file has no live cells, so the board is empty")
	}
	if p.Rule == nil && p.remarkedRule != "" {
		p.note("the file mentions the rule %s where no rule is read, and does not run under it: give it after rule = in an RLE header, or in a line !Rule: above a picture",
			excerpt(p.remarkedRule))
	}
	if name := p.tables.unused(); name != "" {
		p.note("the file holds the rule table %s, but does not run under it: name it after rule = in the header", excerpt(name))
	}
	p.Name = cmp.Or(NameOf(filename), NameOf(p.Title+".rle"), "pattern")
	p.Title = cmp.Or(p.Title, p.Name)
	return nil
}

// maxNotes bounds the notes that quote a line of the file.
const maxNotes = 8

// note tells the owner, once, of something that was dropped or guessed.
func (p *parser) note(format string, args ...any) {
	if len(p.Notes) < maxNotes {
		if note := fmt.Sprintf(format, args...); !slices.Contains(p.Notes, note) {
			p.Notes = append(p.Notes, note)
		}
	}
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
	bounded   bool            // Board is one of Golly's grids, and not just advice
	blank     bool            // the file plainly gives an empty board
	room      image.Point     // for a picture file: see [Reader.Board]
	scales    bool            // it is one

	rules        int    // how many the file has named
	lastRule     string // as it was spelled
	history      bool   // the rule is a History rule: odd states are alive and the rest are marks
	walls        bool   // its boundary cells were seen
	remarks      int    // comments that looked like a rule
	remarkedRule string // one that only a comment gives

	tables tableFinder
	member string // the file in a zip archive that is being read

	// The rest is for RLE.
	size     image.Point  // from the header
	position *image.Point // of the top left corner on Golly's grid
	letters  bool         // capitals are states, and not b and o in upper case
	ended    bool         // by "!"
	after    passage      // the text that follows it
	rows     int
}

func (p *parser) parse(r io.Reader) error {
	start, err := io.ReadAll(io.LimitReader(r, imagefile.StartBytes))
	if err != nil {
		return err
	}
	source := io.Reader(bytes.NewReader(start))
	if len(start) == imagefile.StartBytes { // Or else it has ended, and a terminal would wait for a second Ctrl-D.
		source = io.MultiReader(source, r)
	}
	if imagefile.Is(start) {
		return p.parseBitmap(source)
	}
	data, err := p.load(source)
	if err == nil && imagefile.Is(data) { // It was packed.
		return p.parseBitmap(bytes.NewReader(data))
	} else if err != nil {
		return err
	}
	content, err := textOf(data)
	if err != nil {
		return err
	}
	if jsonStart.MatchString(content) {
		return p.parseLenia(content)
	}
	file, err := p.tables.cut(content)
	if err != nil {
		return err
	}
	return p.blameEncoding(file, p.parseText(file))
}

// parseText recognises the format of a file, and reads it.
func (p *parser) parseText(file passage) error {
	first, firstNumber := "", file.first // the line that is not a comment
	hashes, blocks, marked := false, false, false
	for number, line := range file.lines() {
		if _, ok := cutPrefixFold(line, "#Life"); ok && first == "" {
			m := lifeMark.FindStringSubmatch(line)
			if m != nil && m[1] == "" {
				return &lineError{number, unsupported("the format Life %.10s is not supported: %s", m[2], formatsHint)}
			}
			marked = marked || m != nil
		}
		_, isMCell := cutPrefixFold(line, "#MCell")
		_, isMacrocell := cutPrefixFold(line, "[M2]")
		switch {
		case isMacrocell:
			_, below := file.cut(number)
			return p.parseMacrocell(below)
		case isRLEHeader(line):
			return p.parseRLE(file, number, line)
		case isMCell && (strings.Contains(file.text, "#L ") || strings.Contains(file.text, "#GAME")):
			_, below := file.cut(number)
			return p.parseMCell(below)
		case isComment(line):
			_, isBlock := cutBlockStart(line)
			hashes, blocks = hashes || isHashRow(line), blocks || isBlock
			marked = marked || first == "" && (line == "#A" || line == "#R")
		case first == "":
			first, firstNumber = line, number
		}
	}
	if number, header, ok := findInlineHeader(file); ok {
		return p.parseRLE(file, number, header)
	}
	if err := file.each(isData, refuseStray); err != nil {
		return err
	}
	switch _, isPoint := parsePoint(first); {
	case first == "" && !hashes && !marked:
		return errors.New("the file holds no cells: " + formatsHint)
	case isApgcode(first):
		return file.each(isData, p.readApgcode)
	case strings.HasPrefix(first, "http://") || strings.HasPrefix(first, "https://"):
		return fmt.Errorf("%s is a web address, and nothing is downloaded: save the pattern to a file and use that", excerpt(first))
	case isBareRLE(file):
		above, _ := file.cut(firstNumber) // where ! starts a comment, and does not end the cells
		isRemark := func(line string) bool { return strings.HasPrefix(line, "!") }
		if err := cmp.Or(above.each(isRemark, p.readPictureComment), file.each(isTagged, p.readComment)); err != nil {
			return err
		}
		return p.readRuns(file.from(firstNumber))
	case marked || blocks && first != "" || isPoint && p.isListOfPoints(file):
		return p.parseLife(file)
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

// readComment reads a line that starts with #, in any format but MCell.
func (p *parser) readComment(line string) error {
	if rest, ok := strings.CutPrefix(line, "#CXRLE"); ok {
		_, rest, _ = strings.Cut(rest, "Pos=")
		rest, _, _ = strings.Cut(rest, " ")
		if at, ok := parsePoint(rest); ok {
			p.position = &at
		}
		return refuseStray(line)
	}
	tag, comment := cutTag(line)
	if tag == 'r' {
		return p.setRule(comment)
	}
	// #R is a position in some dialects, and a rule in others. Xlife has #U.
	if tag == 'R' && !isNumbers(comment) || tag == 'U' {
		if rule, _ := cutGrid(comment); p.Rule == nil && p.remarks <= maxRules && strings.Contains(rule, "/") {
			p.remarks++
			if _, err := engine.ParseRule(text.Label(rule, maxRuleText)); err == nil {
				return p.setRule(comment)
			}
		}
		p.remarkOnRule("rule: " + comment)
	} else if tag != 'N' && tag != 'O' {
		p.remarkOnRule(comment)
	}
	p.describe(tag, comment)
	return nil
}

// checkState returns what a state in the file becomes on the board.
func (p *parser) checkState(state int, spelling string) (engine.State, error) {
	switch {
	case p.history:
		return p.historyState(state), nil
	case p.Rule != nil && state >= p.Rule.States():
		return 0, fmt.Errorf("%q is state %d, but the rule %s has %d states: correct the rule in the header", spelling, state, p.Rule, p.Rule.States())
	case state > 255:
		return 0, fmt.Errorf("%q is not a state: the highest is yO, 255", spelling)
	}
	return engine.State(state), nil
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
	// A stray byte may be another encoding's no-break space.
	if len(line) == 2 || len(line) > 2 && (line[2] == ' ' || line[2] == '\t' || strings.HasPrefix(line[2:], text.Stray)) {
		return line[1], strings.TrimSpace(line[2:])
	}
	return 'C', line[1:]
}
