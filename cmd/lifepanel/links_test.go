package main

import (
	"bytes"
	"flag"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

const checkout = "../.."

var manualDir = flag.String("manual", checkout, "the folder with README.md, CHANGELOG.md and docs, such as a package's copy")

// TestLinks checks the manual's links, anchors and pictures, and the pages that the code names.
func TestLinks(t *testing.T) {
	for _, fault := range brokenLinks(t, os.DirFS(*manualDir), os.DirFS(checkout)) {
		t.Error(fault)
	}
}

func TestBrokenLinksAreFound(t *testing.T) {
	const folder = "docs/" // kept apart from the names, or TestLinks would look for these pages
	project := fstest.MapFS{}
	for name, content := range map[string]string{
		"README.md":         "[a](" + folder + "a.md#the-ctl-set-command) [b](https://example.org/b) ![c](c.png) `[d](d.md)` [log](CHANGELOG.md)",
		"CHANGELOG.md":      "# Log\n[top](#log) [old](#gone) [code](go.mod)",
		folder + "a.md":     "# The `ctl set` command?\n\nA | B\n---|---\n[up](../README.md) | [b](b.md)",
		folder + "lost.png": "",
		"go.mod":            "",
		"systemd/unit":      "see /usr/share/doc/lifepanel/" + folder + "a.md, and " + folder + "a.md#no.",
	} {
		project[name] = &fstest.MapFile{Data: []byte(content)}
	}
	want := []string{
		"CHANGELOG.md: CHANGELOG.md has no heading #gone",
		"CHANGELOG.md: the manual has no go.mod",
		"README.md: the manual has no c.png",
		folder + "a.md: the manual has no " + folder + "b.md",
		folder + "lost.png: nothing leads here",
		"systemd/unit: " + folder + "a.md has no heading #no",
	}
	if got := brokenLinks(t, project, project); !slices.Equal(got, want) {
		t.Errorf("found\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// A link leads from one file to another, and perhaps to a heading there. Paths start at the project's top.
type link struct{ from, to, anchor string }

var (
	mention     = regexp.MustCompile(`\b(docs/[\w/-]+\.md)(?:#([\w-]+))?`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN_ -]`)
)

// brokenLinks allows the manual no link to the code, since the package has only the manual.
func brokenLinks(t *testing.T, manual, source fs.FS) (faults []string) {
	var links []link
	anchors := map[string][]string{} // for every file of the manual
	folders := map[string]bool{}
	eachFile(t, manual, []string{"README.md", "CHANGELOG.md", "docs"}, func(name string, content []byte) {
		anchors[name], folders[path.Dir(name)] = nil, true
		if path.Ext(name) == ".md" {
			found, headings := readPage(t, name, content)
			links, anchors[name] = append(links, found...), headings
		}
	})
	eachFile(t, source, []string{"."}, func(name string, content []byte) {
		if path.Ext(name) != ".md" && bytes.Contains(content, []byte("docs/")) { // which spares most files the slower search
			for _, m := range mention.FindAllStringSubmatch(string(content), -1) {
				links = append(links, link{name, m[1], m[2]})
			}
		}
	})
	reached := map[string]bool{"README.md": true}
	for _, l := range links {
		if l.from != l.to && path.Ext(l.from) == ".md" {
			reached[l.to] = true
		}
		if headings, ok := anchors[l.to]; !ok && !folders[l.to] {
			faults = append(faults, fmt.Sprintf("%s: the manual has no %s", l.from, l.to))
		} else if l.anchor != "" && !slices.Contains(headings, l.anchor) {
			faults = append(faults, fmt.Sprintf("%s: %s has no heading #%s", l.from, l.to, l.anchor))
		}
	}
	for name := range anchors {
		if !reached[name] && !reached[path.Dir(name)] {
			faults = append(faults, name+": nothing leads here")
		}
	}
	slices.Sort(faults)
	return faults
}

// eachFile passes over git's folder and the files of a built release.
func eachFile(t *testing.T, files fs.FS, roots []string, visit func(name string, content []byte)) {
	for _, root := range roots {
		err := fs.WalkDir(files, root, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.IsDir() && (name == ".git" || name == "dist"):
				return fs.SkipDir
			case !entry.Type().IsRegular():
				return nil
			}
			content, err := fs.ReadFile(files, name)
			visit(name, content)
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

// readPage returns a page's links within the project, and the anchors that GitHub gives its headings.
func readPage(t *testing.T, name string, content []byte) (links []link, anchors []string) {
	add := func(destination []byte) {
		switch u, err := url.Parse(string(destination)); {
		case err != nil:
			t.Errorf("%s: %v", name, err)
		case u.Scheme != "":
		case u.Path == "":
			links = append(links, link{name, name, u.Fragment})
		default:
			links = append(links, link{name, path.Join(path.Dir(name), u.Path), u.Fragment})
		}
	}
	page := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(content))
	_ = ast.Walk(page, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // which never fails
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Link:
			add(node.Destination)
		case *ast.Image:
			add(node.Destination)
		case *ast.Heading:
			words := notInAnchor.ReplaceAllString(string(node.Lines().Value(content)), "")
			anchors = append(anchors, strings.ReplaceAll(strings.ToLower(words), " ", "-"))
		}
		return ast.WalkContinue, nil
	})
	return links, anchors
}
