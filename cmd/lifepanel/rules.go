package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"lifepanel/engine"
	"lifepanel/internal/files/paths"
	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/library/tables"
	"lifepanel/internal/settings"
)

func init() { register(newRulesCommand) }

// ruleRow is one rule as rules --json prints it.
type ruleRow struct {
	Name        string `json:"name"`
	Title       string `json:"title"`
	Rule        string `json:"rule"`
	Family      string `json:"family"`
	States      int    `json:"states"`
	Description string `json:"description"`
}

// widestRuleColumn keeps one long notation from pushing every description aside.
const widestRuleColumn = 18

func newRulesCommand() *cobra.Command {
	var asJSON bool
	var stateDir string
	cmd := &cobra.Command{
		Use:   "rules",
		Short: "List the named rules",
		Long: `List the rules that have a name, in the order of the rule button, and then the
rule tables in the folder "rules" of the state folder.

Wherever a rule is asked for, give one of these names or any rule in notation:
B36/S23, 23/36, B2/S/C3, B2-a/S12, B13/S13V, W30, R5,C0,M1,S34..58,B34..45,NM
and so on.`,
		Example: "  lifepanel rules\n  lifepanel rules --json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			var rows []ruleRow
			for _, p := range engine.Presets() {
				rows = append(rows, ruleRow{p.Name, p.Title, p.Rule.String(), p.Rule.Family().String(), p.Rule.States(), p.Description})
			}
			own, problems := ownTables(stateDir).All()
			for _, rule := range own {
				if _, err := engine.ParseRule(rule.String()); err != nil { // A built-in rule hides a table of its name.
					name := rule.String()
					rows = append(rows, ruleRow{name, name, name, rule.Family().String(), rule.States(), fmt.Sprintf("From your rules folder, with %d states", rule.States())})
				}
			}
			for _, problem := range problems {
				fmt.Fprintln(cmd.ErrOrStderr(), "lifepanel: skipped:", problem)
			}
			if asJSON {
				return printJSONList(cmd.OutOrStdout(), rows)
			}
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			fmt.Fprintln(table, "NAME\tFAMILY\tRULE\tDESCRIPTION")
			for _, row := range rows {
				if len(row.Rule) > widestRuleColumn {
					fmt.Fprintf(table, "%s\t%s\t\t%s\n\t\t\t%s\n", row.Name, row.Family, row.Description, row.Rule)
				} else {
					fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", row.Name, row.Family, row.Rule, row.Description)
				}
			}
			return table.Flush()
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.Flags().StringVar(&stateDir, "state-dir", "", "the daemon's state `folder`, if it is not the usual one")
	return cmd
}

// ownTables finds the tables in the rules folder of a state folder, which is the usual one if empty.
func ownTables(stateDir string) *tables.Finder {
	return tables.In(paths.Rules(cmp.Or(stateDir, paths.ClientStateDir())))
}

// configReader reads a config as a daemon with that state folder would.
func configReader(stateDir string) settings.Reader {
	return settings.Reader{Panels: panels.Catalog, Tables: ownTables(stateDir)}
}

func printJSONList[Row any](w io.Writer, rows []Row) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(append([]Row{}, rows...)) // [] for none, not null
}
