package patterns

import (
	"archive/zip"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"lifepanel/engine"
	"lifepanel/internal/files/rulefile"
	"lifepanel/internal/text"
)

// A tableFinder finds the rule tables that one pattern file names.
type tableFinder struct {
	inline    passage                                // the tables within the file
	members   []*zip.File                            // the rule files beside it in a zip archive
	elsewhere func(name string) (engine.Rule, error) // the caller's; it may be nil
	read      int                                    // how many have been found
}

// missingTable is the error for a rule table that is nowhere to be found.
type missingTable string

func (name missingTable) Error() string {
	return fmt.Sprintf("%s.rule was not found: add its text to the end of the pattern", string(name))
}

func (missingTable) Is(target error) bool { return target == fs.ErrNotExist }

// find looks inside the file, then in its zip archive, and then asks the caller.
func (t *tableFinder) find(name string) (rule engine.Rule, err error) {
	for _, find := range []func(string) (engine.Rule, error){t.inFile, t.inArchive, t.elsewhere} {
		if find == nil {
			continue
		}
		if rule, err = find(name); !errors.Is(err, fs.ErrNotExist) {
			if t.read++; t.read > maxTables {
				return nil, fmt.Errorf("the file names more than %d rule tables: keep each pattern in a file of its own", maxTables)
			}
			break
		}
	}
	return rule, err
}

var (
	tableStart = regexp.MustCompile(`(?m)^[ \t]*@RULE[ \t]+(\S+)`)
	tableBody  = regexp.MustCompile(`(?m)^[ \t]*@(TABLE|TREE)\b`)
	// patternStart is stricter than isRLEHeader, because a table's description may hold program code.
	patternStart = regexp.MustCompile(`(?m)^[ \t]*(#.*\n)*[ \t]*x *= *\d+[, ]*y *= *\d+[, ]*rule *=`)
)

// cut takes the rule tables out of a file. They follow the pattern, or come before its RLE header.
func (t *tableFinder) cut(content string) (passage, error) {
	var start []int
	if strings.Contains(content, "@RULE") {
		start = tableStart.FindStringIndex(content)
	}
	if start == nil {
		return passage{content, 1}, nil
	}
	from := func(offset int) passage { return passage{content[offset:], 1 + strings.Count(content[:offset], "\n")} }
	above := content[:start[0]]
	t.inline = from(start[0])
	if header := patternStart.FindStringIndex(t.inline.text); header != nil && !patternStart.MatchString(above) {
		t.inline.text = t.inline.text[:header[0]]
		return from(start[0] + header[0]), nil
	}
	if strings.TrimSpace(above) == "" {
		return passage{}, unsupported("a rule table is not supported as a pattern: put it in the rules folder, or beside the patterns that use it")
	}
	return passage{above, 1}, nil
}

func (t *tableFinder) inFile(name string) (engine.Rule, error) {
	for _, m := range tableStart.FindAllStringSubmatchIndex(t.inline.text, maxRules) {
		if strings.EqualFold(t.inline.text[m[2]:m[3]], name) {
			// Empty lines keep the numbers in a message true.
			above := strings.Repeat("\n", t.inline.first-1+strings.Count(t.inline.text[:m[0]], "\n"))
			rule, err := parseTable(name, above+t.inline.text[m[0]:])
			return rule, foundIn("its rule table", err)
		}
	}
	return nil, missingTable(name)
}

// foundIn says where a faulty table is.
func foundIn(where string, err error) error {
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return fmt.Errorf("%s: %w", where, err)
}

// parseTable takes a rule file that has only colours or icons as missing.
func parseTable(name, content string) (engine.Rule, error) {
	if !tableBody.MatchString(content) {
		return nil, missingTable(name)
	}
	rule, err := engine.ParseTable(content)
	if err != nil {
		return nil, err
	}
	if !strings.EqualFold(rule.String(), name) {
		return nil, fmt.Errorf("it holds the rule %s: change its @RULE line to %s", excerpt(rule.String()), name)
	}
	return rule, nil
}

// unused returns the name of a table in the file, if the pattern names none.
func (t *tableFinder) unused() string {
	if m := tableStart.FindStringSubmatch(t.inline.text); m != nil && t.read == 0 && tableBody.MatchString(t.inline.text) {
		return m[1]
	}
	return ""
}

func (t *tableFinder) inArchive(name string) (engine.Rule, error) {
	for _, extension := range rulefile.Extensions {
		i := slices.IndexFunc(t.members, func(f *zip.File) bool { return strings.EqualFold(path.Base(memberPath(f)), name+extension) })
		if i < 0 {
			continue
		}
		if rule, err := parseMember(t.members[i], name); !errors.Is(err, fs.ErrNotExist) {
			return rule, foundIn(text.Line(t.members[i].Name, maxName), err)
		}
		t.members = slices.Delete(t.members, i, i+1) // It is not unpacked a second time.
	}
	return nil, missingTable(name)
}

func parseMember(member *zip.File, name string) (engine.Rule, error) {
	data, err := unpack(member)
	if err != nil {
		return nil, err
	}
	content, fits := text.Decode(data, engine.MaxTableText)
	if !fits {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB for a rule table", engine.MaxTableText>>20)
	}
	return rulefile.Parse(path.Base(memberPath(member)), content, func(content string) (engine.Rule, error) { return parseTable(name, content) })
}
