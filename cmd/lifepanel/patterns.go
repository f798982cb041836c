package main

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"lifepanel/engine"
	"lifepanel/internal/files/paths"
	"lifepanel/internal/library"
	"lifepanel/patterns"
)

func init() { register(newPatternsCommand) }

// patternRow is one pattern as patterns --json prints it. Width and Height are the board it needs.
type patternRow struct {
	Name        string        `json:"name"`
	Title       string        `json:"title"`
	Family      string        `json:"family"`
	Group       string        `json:"group"`
	Width       int           `json:"width"`
	Height      int           `json:"height"`
	Rule        string        `json:"rule,omitempty"`
	Edges       *engine.Edges `json:"edges,omitempty"`
	Description string        `json:"description"`
	Discoverer  string        `json:"discoverer,omitempty"`
}

func newPatternsCommand() *cobra.Command {
	var size, stateDir string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "patterns",
		Short: "List the built-in patterns and your own",
		Long: `List the patterns in the order of the pattern button: the library, and then the
files in the folder "patterns" of the state folder. Each comes with its family or
subfolder, the smallest board it needs, and its rule and edges. A file that
cannot be read is reported on standard error, and so is anything in a file that
was dropped or guessed.

The content decides a file's format: RLE, plaintext, macrocell, MCell, Life 1.0x,
Xlife, an apgcode, Lenia's JSON, or a PNG, JPEG, GIF, WebP or BMP picture. Text is
UTF-8 or UTF-16, and may be in gzip. Of a zip archive only the first pattern is
read, so unpack a collection. A suffix on the rule, such as :T64,32, sets the
board's size and edges as it does in Golly.

A pattern is named after its file. One at the top of the folder takes the place
of a built-in pattern of that name. One in a subfolder can always be named with
it, as in ships/tug.

The table for "rule = NAME" is looked for in the pattern's file, in its zip
archive, as NAME.rule beside it, in the folder "rules", and then among the
built-in rules. Golly's older .table and .tree files work too.

The folder may hold 20,000 files. A file may have 52 MiB, a rule table 16 MiB,
and a picture about 12 million pixels. The display shows patterns of up to
1024x1024 cells, and sim takes 4096x4096.`,
		Example: `  lifepanel patterns
  lifepanel patterns --size 32x8
  lifepanel sim --pattern pulsar --output pulsar.png`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			board := image.Pt(engine.MaxSide, engine.MaxSide)
			if cmd.Flags().Changed("size") {
				if board, err = parseBoardSize(size); err != nil {
					return usageError{err}
				}
			}
			s := library.Scan(paths.Patterns(cmp.Or(stateDir, paths.ClientStateDir())))
			var rows []patternRow
			for _, e := range s.Entries() {
				p, err := e.Open()
				if err != nil { // It has changed since the scan.
					fmt.Fprintln(cmd.ErrOrStderr(), "lifepanel: skipped:", err)
					continue
				}
				if e.Fits(board) {
					rows = append(rows, newPatternRow(p, e.Group.Name))
				}
				for _, note := range p.Notes {
					fmt.Fprintf(cmd.ErrOrStderr(), "lifepanel: warning: %s: %s\n", p.Name, note)
				}
			}
			for _, problem := range s.AllProblems() {
				fmt.Fprintln(cmd.ErrOrStderr(), "lifepanel: skipped:", problem)
			}
			if asJSON {
				return printJSONList(cmd.OutOrStdout(), rows)
			}
			return printPatternRows(cmd.OutOrStdout(), rows)
		},
	}
	cmd.Flags().StringVar(&size, "size", "", "list only what fits a board of `WxH`")
	cmd.Flags().StringVar(&stateDir, "state-dir", "", "the daemon's state `folder`, if it is not the usual one")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func newPatternRow(p *patterns.Pattern, group string) patternRow {
	row := patternRow{
		Name: p.Name, Title: p.Title, Family: p.Family.String(), Group: group, Width: p.Needs().X, Height: p.Needs().Y,
		Edges: p.Edges, Description: p.Description, Discoverer: p.Discoverer,
	}
	if p.Rule != nil {
		row.Rule = p.Rule.String()
	}
	return row
}

func printPatternRows(w io.Writer, rows []patternRow) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "NAME\tFAMILY\tNEEDS\tRULE\tEDGES\tDESCRIPTION")
	for _, row := range rows {
		edges, about := "any", row.Description
		if row.Edges != nil {
			edges = row.Edges.String()
		}
		if row.Discoverer != "" {
			about += " (" + row.Discoverer + ")"
		}
		fmt.Fprintf(table, "%s\t%s\t%dx%d\t%s\t%s\t%s\n", row.Name, row.Group, row.Width, row.Height, cmp.Or(row.Rule, "any"), edges, about)
	}
	return table.Flush()
}
