// Package rulefile knows the kinds of file that hold one of Golly's rule tables.
package rulefile

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"lifepanel/engine"
)

// Extensions are those of rule files, in the order in which Golly tries them. The
// older NAME.table and NAME.tree hold one section of a .rule file, without its heading.
var Extensions = []string{".rule", ".table", ".tree"}

// Cut returns the name of the rule that a file holds, if it has the name of a rule file.
func Cut(filename string) (rule string, ok bool) {
	extension := path.Ext(filename)
	return strings.TrimSuffix(filename, extension), slices.Contains(Extensions, strings.ToLower(extension))
}

// Parse gives a file's text to parse in the form of a .rule file, as [engine.ParseTable] takes it.
func Parse(filename, content string, parse func(content string) (engine.Rule, error)) (engine.Rule, error) {
	name, _ := Cut(filename)
	section := strings.ToUpper(strings.TrimPrefix(path.Ext(filename), "."))
	if section == "RULE" || strings.HasPrefix(strings.TrimSpace(content), "@RULE") {
		return parse(content)
	}
	rule, err := parse(fmt.Sprintf("@RULE %s\n@%s\n%s", name, section, content))
	if err != nil {
		err = withoutHeadings{err}
	}
	return rule, err
}

// withoutHeadings takes the two lines that Parse has added out of an error's line number.
type withoutHeadings struct{ error }

func (e withoutHeadings) Unwrap() error { return e.error }

func (e withoutHeadings) Error() string {
	var line int
	place, fault, _ := strings.Cut(e.error.Error(), ": ")
	if _, err := fmt.Sscanf(place, "line %d", &line); err != nil {
		return e.error.Error()
	}
	return fmt.Sprintf("line %d: %s", max(line-2, 1), fault)
}
