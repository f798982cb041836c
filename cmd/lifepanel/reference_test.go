package main

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	diff "github.com/google/go-cmp/cmp"
	"github.com/spf13/cobra"

	"lifepanel/internal/app/ui"
	"lifepanel/internal/daemon/control"
	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/render/palette"
	"lifepanel/internal/settings"
)

var update = flag.Bool("update", false, "rewrite the pages of docs/reference")

//go:generate go test -run Reference -update
const refresh = "go generate ./cmd/lifepanel"

// TestReference makes the pages of docs/reference from the code. It is a test so that it
// can reach the commands of package main without adding anything to the binary.
func TestReference(t *testing.T) {
	for name, write := range map[string]func(*page){
		"settings": (*page).settings, "commands": (*page).commands, "actions": (*page).actions, "status": (*page).status,
		"rules": (*page).rules, "patterns": (*page).patterns, "palettes": (*page).palettes,
	} {
		t.Run(name, func(t *testing.T) {
			p := &page{t: t}
			p.line("<!-- From %s -->", refresh)
			write(p)
			path := filepath.Join("../../docs/reference", name+".md")
			if *update {
				p.must(os.WriteFile(path, []byte(p.text.String()), 0o644))
			}
			stored, err := os.ReadFile(path)
			p.must(err)
			if changes := diff.Diff(string(stored), p.text.String()); changes != "" {
				t.Errorf("docs/reference/%s.md is out of date; run\n\t%s\n%s", name, refresh, changes)
			}
		})
	}
}

// A page is Markdown being written.
type page struct {
	t    *testing.T
	text strings.Builder
}

func (p *page) must(err error) {
	if p.t.Helper(); err != nil {
		p.t.Fatal(err)
	}
}

func (p *page) line(format string, args ...any) { fmt.Fprintf(&p.text, format+"\n", args...) }

func (p *page) table(columns ...string) {
	p.line("\n%s\n%s", strings.Join(columns, " | "), strings.Repeat("|---", len(columns))[1:])
}

// row adds a row whose first cell is a name to be typed.
func (p *page) row(name string, cells ...string) {
	cells = append([]string{"`" + name + "`"}, cells...)
	for i := range cells {
		cells[i] = strings.ReplaceAll(cells[i], "|", `\|`)
	}
	p.line("%s", strings.Join(cells, " | "))
}

// listed returns what a command prints with --json on a fresh install.
func listed[Row any](p *page, cmd *cobra.Command) (rows []Row) {
	var out strings.Builder
	cmd.SetOut(&out)
	cmd.SetArgs([]string{"--json", "--state-dir", p.t.TempDir()})
	p.must(cmd.Execute())
	p.must(json.Unmarshal([]byte(out.String()), &rows))
	return rows
}

func (p *page) settings() {
	p.line("# Settings\n\n    lifepanel ctl set life.speed 30\n")
	p.line("`life.speed` is the key `speed` under `[life]` in the [config file](../config.md). Every key is optional.")
	p.line("[Playlists](../playlists.md) explains `[playlists.NAME]` and `[[schedule]]`.")
	defaults, table := p.defaults(), ""
	for _, section := range settings.Sections() {
		if section.Table != table {
			table = section.Table
			p.line("\n## %s%s", strings.ToUpper(table[:1]), table[1:])
		}
		if table == "actions" {
			p.line("\nEach takes the name of an [action](actions.md).")
			p.table("Key", "Default")
			for _, k := range section.Keys {
				p.row(string(k.Key), defaults[k.Key])
			}
			continue
		}
		p.line("\n%s.", section.Heading)
		p.table("Key", "Default", "Meaning")
		for _, k := range section.Keys {
			p.row(string(k.Key), defaults[k.Key], k.Help)
		}
	}
}

// defaults returns the value of each key that a config leaves out, by trying every type of panel.
func (p *page) defaults() map[settings.Key]string {
	defaults := map[settings.Key]string{}
	reader := settings.Reader{Panels: panels.Catalog}
	learn := func(layers *settings.Layers) {
		for _, v := range layers.Values() {
			if earlier, seen := defaults[v.Key]; !seen {
				defaults[v.Key] = v.Text
			} else if v.Source == settings.FromDefault && v.Text != earlier {
				defaults[v.Key] = "by panel"
			}
		}
	}
	learn(reader.NewLayers(nil, nil, settings.Saved{}))
	for _, kind := range panels.Catalog.Types {
		file, err := reader.Parse("config.toml", fmt.Appendf(nil, "display.type = %q", kind))
		p.must(err)
		learn(reader.NewLayers(file, nil, settings.Saved{}))
	}
	return defaults
}

func (p *page) commands() {
	p.line("# Commands\n\n    lifepanel ctl message --help\n")
	p.line("`--help` gives flags, limits and examples. The exit status is 0 for done, 1 for failed and 2 for wrong usage.")
	root := newRootCommand()
	root.InitDefaultCompletionCmd()
	ctl, _, err := root.Find([]string{"ctl"})
	p.must(err)
	for _, parent := range []*cobra.Command{root, ctl} {
		p.line("\n## %s", parent.CommandPath())
		p.table("Command", "Purpose")
		for _, cmd := range parent.Commands() {
			if cmd.IsAvailableCommand() {
				p.row(cmd.Use, cmd.Short)
			}
		}
	}
}

func (p *page) actions() {
	p.line("# Actions\n\n    lifepanel ctl set actions.pattern_hold favourite\n")
	p.line("Any press or hold can be [set](settings.md#actions) to one. Terminal keys are in brackets.")
	p.table("Action", "Effect")
	for _, a := range ui.Actions() {
		if a.Key != 0 {
			a.Summary += fmt.Sprintf(" (`%s`)", strings.ToUpper(string(a.Key)))
		}
		p.row(string(a.Name), a.Summary)
	}
}

func (p *page) rules() {
	p.line("# Named rules\n\n    lifepanel ctl set life.rule highlife\n")
	p.line("`lifepanel rules` also gives each one's [notation](../automata.md).")
	p.table("Name", "Character")
	for _, rule := range listed[ruleRow](p, newRulesCommand()) {
		p.row(rule.Name, rule.Description)
	}
}

func (p *page) patterns() {
	p.line("# Built-in patterns\n\n    lifepanel ctl load pulsar\n")
	p.line("`lifepanel patterns` describes each, with its discoverer and size.")
	p.table("Group", "Patterns")
	var groups []string
	names := map[string][]string{}
	for _, pattern := range listed[patternRow](p, newPatternsCommand()) {
		if names[pattern.Group] == nil {
			groups = append(groups, pattern.Group)
		}
		names[pattern.Group] = append(names[pattern.Group], pattern.Name)
	}
	for _, group := range groups {
		p.row(group, strings.Join(names[group], ", "))
	}
}

func (p *page) palettes() {
	p.line("# Palettes\n\n    lifepanel ctl set life.palette ocean\n\n![The built-in palettes](../images/palettes.png)")
	p.table("Name", "Colours")
	for _, builtin := range palette.Builtin() {
		p.row(builtin.Name, builtin.Description)
	}
}

// releasedFields are the names in the status that the latest release promised to scripts.
const releasedFields = `width height view x y zoom manual clock palette playlist playlist_waiting locked rule rule_name edges
	pattern generation population shares playing speed brightness on night brightness_now fate kind since period fate_known
	settled screen display config_error panel_error input_error warnings turns gestures frames runs dropped_log_lines
	settings value source`

// status prints the comments on the status's fields, with JSON's names in place of Go's.
func (p *page) status() {
	p.line("# Status fields\n\n    lifepanel ctl status --json\n\nLater versions keep these names.\n")
	names := map[string]string{}
	addJSONNames(names, reflect.TypeFor[control.Status]())
	for _, comment := range slices.Concat(
		p.fieldComments("report/report.go", "Status"),
		p.fieldComments("daemon/control/protocol.go", "Status"),
		p.fieldComments("daemon/control/hardware.go", "Hardware"),
	) {
		p.line("- %s", regexp.MustCompile(`\w+`).ReplaceAllStringFunc(comment, func(word string) string { return cmp.Or(names[word], word) }))
	}
	for field, name := range names {
		if !strings.Contains(p.text.String(), name) {
			p.t.Errorf("no comment on a field of the status names %s", field)
		}
	}
	for name := range strings.FieldsSeq(releasedFields) {
		if !strings.Contains(p.text.String(), "`"+name+"`") {
			p.t.Errorf("the status has lost the field %s, which scripts may read", name)
		}
	}
}

// addJSONNames maps the Go name of each field, at any depth, to its JSON name in backquotes.
func addJSONNames(names map[string]string, of reflect.Type) {
	switch of.Kind() {
	case reflect.Map, reflect.Slice, reflect.Pointer:
		addJSONNames(names, of.Elem())
	case reflect.Struct:
		for field := range of.Fields() {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
				names[field.Name] = "`" + name + "`"
			}
			addJSONNames(names, field.Type)
		}
	}
}

// fieldComments returns the comments above the fields of a struct, in a file under internal. Each is one line.
func (p *page) fieldComments(path, typeName string) (comments []string) {
	file, err := parser.ParseFile(token.NewFileSet(), filepath.Join("../../internal", path), nil, parser.ParseComments)
	p.must(err)
	for node := range ast.Preorder(file) {
		if spec, ok := node.(*ast.TypeSpec); ok && spec.Name.Name == typeName {
			for _, field := range spec.Type.(*ast.StructType).Fields.List {
				if field.Doc != nil {
					comments = append(comments, strings.Join(strings.Fields(field.Doc.Text()), " "))
				}
			}
		}
	}
	return comments
}
