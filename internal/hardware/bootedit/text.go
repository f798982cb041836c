package bootedit

import (
	"regexp"
	"slices"
	"strings"
)

// addLines appends a comment and lines to config.txt, with the line ends that it has.
// They go under [all], because the file may end in a section for another model.
func addLines(config, comment string, lines []string) string {
	end := "\n"
	if strings.Contains(config, "\r\n") {
		end = "\r\n"
	}
	if config != "" && !strings.HasSuffix(config, "\n") {
		config += end
	}
	return config + strings.Join(slices.Concat([]string{"", "[all]", "# lifepanel: " + comment}, lines), end) + end
}

// commentOut turns a line, counted from 1, into a comment.
func commentOut(config string, number int) string {
	lines := strings.Split(config, "\n")
	if number <= len(lines) {
		lines[number-1] = "#" + lines[number-1]
	}
	return strings.Join(lines, "\n")
}

// word matches a kernel parameter, whose value may have spaces inside quotes.
var word = regexp.MustCompile(`("[^"]*"|\S)+`)

// editWords sets and removes kernel parameters. Only the first line of cmdline.txt
// counts, and on it only what comes before "--"; the rest stays as it is.
func editWords(cmdline string, set, remove []string) string {
	end := strings.IndexAny(cmdline+"\n", "\r\n")
	words := word.FindAllString(cmdline[:end], -1)
	split := slices.Index(append(slices.Clone(words), "--"), "--")
	edited := slices.DeleteFunc(slices.Clone(words[:split]), func(w string) bool { return slices.Contains(remove, w) })
	for _, wanted := range set {
		edited = slices.DeleteFunc(edited, func(w string) bool { return key(w) == key(wanted) && w != wanted })
		if !slices.Contains(edited, wanted) {
			edited = append(edited, wanted)
		}
	}
	if slices.Equal(edited, words[:split]) {
		return cmdline
	}
	return strings.Join(append(edited, words[split:]...), " ") + cmdline[end:]
}

func key(word string) string {
	key, _, _ := strings.Cut(word, "=")
	return key
}
