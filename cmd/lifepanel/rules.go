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
		Long: `List the rules that have a name, in the order of the rule button, then Lenia's
species, and then the rule tables in the folder "rules" of the state folder.

Wherever a rule is asked for, give one of these names or a rule in notation.
Letter case and spaces do not matter, except in a MAP table.

  B36/S23, 23/36    The numbers of live neighbours with which a cell is born (B)
                    and survives (S). Add V to count only the four sides, X the
                    four corners, or H a hexagonal grid.
  B2/S/C3           Generations. C is the number of states, up to 256. A cell
                    passes through them as it dies.
  B2-a/S12, MAP...  Alan Hensel's letters choose among the ways to place the
                    neighbours. MAP gives the whole table in base64.
  W30, W30R2        One row, in which a cell sees three cells, or five with R2.
  two-layer/B6+11/S1-3+6-9
                    Two boards, where a cell has 17 neighbours. A second B and S
                    give the second layer its own rule.
  virus/B3/S23/B36/S23
                    Two to four colonies, each with its own B and S.
  genetic/AB-C80/xA-A30
                    Below an A whose mate is a B, a C is born, and it survives
                    80 times in 100. An x is a gap.
  R5,C0,M1,S34..58,B34..45,NM
                    Larger than Life, with a range R of up to 500 and C states.
                    With M1 a cell counts itself. HROT's lists work too, as in
                    R2,C0,S2,5-7,B3,NN. After N comes one of Golly's
                    neighbourhoods: M N C 2 + X * # B D H A 3 G @ or W.
  lenia/R13,T10,m0.15,s0.015,kn1,gn1,b1
                    Lenia. A cell grows if the mean within radius R (2 to 64) is
                    within about s of m, and takes T steps (1 to 255) to fill.
                    kn (1 to 4) and gn (1 to 3) are the shapes of the rings and
                    of growth, and b lists the heights of up to 8 rings. Parts
                    may follow a species, as in lenia/scutium,R10.

Three cases differ from Golly 3.3. A rule with B0 runs as written, where Golly
alters it. A two-state hexagonal MAP table is read in reading order, where Golly
exchanges the neighbours above and below. And a board narrower than twice the
range of a Larger than Life rule keeps its size, where Golly enlarges it.

Rules that alternate, and triangular grids, are not supported.`,
		Example: "  lifepanel rules\n  lifepanel rules --json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			var rows []ruleRow
			for _, p := range engine.Presets() {
				rows = append(rows, ruleRow{p.Name, p.Title, p.Rule.String(), p.Rule.Family().String(), p.Rule.States(), p.Description})
			}
			for _, s := range engine.AllSpecies() {
				name, rule := settings.SpeciesRuleName(s), s.Rule()
				rows = append(rows, ruleRow{name, s.Name, rule.String(), rule.Family().String(), rule.States(), "A creature of the aquarium"})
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
