package settings

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"lifepanel/internal/settings/loosetoml"
	"lifepanel/internal/text"
)

const (
	// shownLength is how many characters of a wrong value a message repeats.
	shownLength = 60
	// maxProblems is where a file is more likely not a config file at all.
	maxProblems = 20
)

// A problem is one thing wrong, with as much of its place as is known.
type problem struct {
	file    string
	line    int    // from 1
	subject string // what was written, such as "life.speed = 500"
	message string
	// keys are those whose values cause the problem.
	keys []Key
}

func (p problem) Error() string {
	parts := []string{p.file, "", p.subject, p.message}
	if p.line > 0 {
		parts[1] = fmt.Sprintf("line %d", p.line)
	}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return text.Line(strings.Join(parts, ": "), 1000)
}

func assignmentText(key, value string) string {
	return text.Line(key, shownLength) + " = " + text.Line(loosetoml.Literal(value), shownLength)
}

// joinProblems returns one error with a line for each problem, or nil.
func joinProblems(file string, problems []problem) error {
	slices.SortStableFunc(problems, func(a, b problem) int { return a.line - b.line })
	if len(problems) > maxProblems {
		problems = append(problems[:maxProblems], problem{message: "there are more errors; mend these first"})
	}
	errs := make([]error, len(problems))
	for i, p := range problems {
		p.file = file
		errs[i] = p
	}
	return errors.Join(errs...)
}
