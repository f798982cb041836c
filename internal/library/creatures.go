package library

import (
	"cmp"
	"path"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"lifepanel/patterns"
)

// isList reports whether a file may hold patterns of other names than its own.
func isList(path string) bool {
	return strings.HasSuffix(strings.TrimSuffix(strings.ToLower(path), ".gz"), ".json")
}

// creaturesOf returns the creatures in a list as if they were files in a subfolder of
// the list's name. It is nil for a file that is no list, or has only one.
func creaturesOf(list *file) (files []*file) {
	if !isList(list.path) {
		return nil
	}
	creatures, _ := readFile(list.path, patterns.Creatures) // Reading it as a pattern gives the error.
	if len(creatures) < 2 {
		return nil
	}
	folder := &subfolder{path: list.path, title: path.Join(list.folder.title, list.name), prefix: list.folder.prefix + list.name + "/"}
	for _, c := range creatures {
		f := &file{place: place{path: list.path, folder: folder}, creature: &c, title: norm.NFC.String(c.Title())}
		words := strings.FieldsFunc(f.title, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		f.name = cmp.Or(spell(strings.Join(words, " ")), "creature")
		if p, err := c.Read(); err != nil {
			f.err = err
		} else {
			f.needs, f.rule = p.Needs(), p.Rule
		}
		files = append(files, f)
	}
	return files
}

// withCreatures takes the lists out of some files, and puts their creatures at the end.
func withCreatures(files []*file) []*file {
	var single, creatures []*file
	for _, f := range files {
		if creatures = append(creatures, f.creatures...); f.creatures == nil {
			single = append(single, f)
		}
	}
	return append(single, creatures...)
}
