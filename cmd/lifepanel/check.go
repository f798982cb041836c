package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"lifepanel/internal/app/playlist"
	"lifepanel/internal/app/scene"
	"lifepanel/internal/files/paths"
	"lifepanel/internal/library"
	"lifepanel/internal/settings"
	"lifepanel/internal/text"
)

func init() { register(newCheckCommand) }

func newCheckCommand() *cobra.Command {
	var values, template bool
	var config, stateDir string
	cmd := &cobra.Command{
		Use:   "check [FILE]",
		Short: "Find the mistakes in a config file",
		Long: `Read a config file as the daemon would, and list every mistake with its line,
key and remedy. Lines that work but deserve a second look get a note. No
hardware is touched; for that there is "lifepanel doctor". Hours that follow the
sun are printed as they fall today.

The file is TOML, of up to 256 KiB. Whatever has only one sensible reading is
accepted too, such as a table that appears twice, text without quotes, yes and
no, 40%, 10:30 pm and 10 min. An empty file counts as a mistake, because a full
card can leave one: keep a comment in it if you want the defaults.

Without FILE it reads your own config file, or else the service's. "-" is
standard input. The exit status is 0 if the file is good and 1 if it is not.`,
		Example: `  lifepanel check
  lifepanel check --values new.toml
  lifepanel check --template > config.toml`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if config != "" {
				args = append(args, config)
			}
			switch {
			case len(args) > 1:
				return usageError{errors.New("give the file once, with or without --config")}
			case template && len(args) > 0:
				return usageError{errors.New("--template reads no file; send its output to one with >")}
			case template:
				_, err := cmd.OutOrStdout().Write(settings.Template(nil))
				return err
			}
			return check(cmd, args, cmp.Or(stateDir, paths.ClientStateDir()), values)
		},
	}
	cmd.Flags().StringVar(&config, "config", "", "the `FILE` to check, as the other commands name it")
	cmd.Flags().StringVar(&stateDir, "state-dir", "", "the `DIR` that has your own patterns and rule tables")
	cmd.Flags().BoolVar(&values, "values", false, "list every key with its value, defaults included")
	cmd.Flags().BoolVar(&template, "template", false, "print a config file that explains every key")
	cmd.MarkFlagsMutuallyExclusive("values", "template")
	return cmd
}

func check(cmd *cobra.Command, args []string, stateDir string, values bool) error {
	path := paths.ClientConfig()
	if len(args) > 0 {
		path = args[0]
	}
	source := configReader(stateDir)
	var file *settings.File
	var err error
	if path == "-" {
		path = "standard input"
		file, err = source.Read(path, cmd.InOrStdin())
	} else {
		file, err = source.Load(path)
	}
	verdict := "is good"
	if errors.Is(err, fs.ErrNotExist) && len(args) == 0 {
		verdict = "does not exist, so the defaults apply"
	} else if _, several := err.(interface{ Unwrap() []error }); several {
		return fmt.Errorf("the config has mistakes\n%w", err)
	} else if err != nil {
		return err
	}
	for _, note := range append(file.Notes(), patternNotes(file, paths.Patterns(stateDir))...) {
		fmt.Fprintln(cmd.ErrOrStderr(), "note:", note)
	}
	if values {
		return printConfigValues(cmd.OutOrStdout(), source, file)
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s %s: %v\n", text.Name(path), verdict, file.Settings())
	printSun(cmd, new(file.Settings()), time.Now())
	return err
}

// patternNotes tells of patterns that the daemon would pass over or warn of. They are no
// errors, because pattern files come and go without the config changing.
func patternNotes(file *settings.File, dir string) (notes []error) {
	s, available := file.Settings(), library.Scan(dir)
	notes = slices.Clone(available.Problems())
	usable := func(name string) error {
		e := available.Lookup(name)
		if e == nil {
			return available.Unknown(name)
		}
		return scene.CheckSize(e.Name, e.Needs, scene.Limit(&s))
	}
	if s.Life.Pattern != settings.RandomPattern {
		if err := usable(s.Life.Pattern); err != nil {
			notes = append(notes, file.Blame(settings.Pattern, fmt.Errorf("a soup will run instead: %w", err)))
		}
	}
	if err := playlist.Problem(&s, s.Life.Playlist); err != nil {
		notes = append(notes, file.Blame(settings.PlaylistKey, fmt.Errorf("soups will play instead: %w", err)))
	}
	for _, err := range scene.Skipped(&s, available, settings.TourPlaylist) {
		notes = append(notes, file.Blame(settings.Tour, fmt.Errorf("the tour %w", err)))
	}
	for _, p := range s.Playlists {
		for _, err := range scene.Skipped(&s, available, p.Name) {
			notes = append(notes, file.Blame(settings.ItemsKey(p.Name), fmt.Errorf("the playlist %w", err)))
		}
	}
	return notes
}

func printConfigValues(out io.Writer, source settings.Reader, file *settings.File) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, v := range source.NewLayers(file, nil, settings.Saved{}).Values() {
		if v.Text != "" {
			fmt.Fprintf(table, "%s\t%s\t%s\n", v.Key, v.Source, v.Text)
		}
	}
	return table.Flush()
}
