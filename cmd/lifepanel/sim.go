package main

import (
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"lifepanel/engine"
	"lifepanel/internal/autopilot/camera"
	"lifepanel/internal/command/sim"
	"lifepanel/internal/files/paths"
	"lifepanel/internal/library"
	"lifepanel/internal/library/tables"
	"lifepanel/internal/render/palette"
	"lifepanel/internal/render/viewport"
	"lifepanel/internal/settings"
	"lifepanel/internal/text"
	"lifepanel/patterns"
)

func init() { register(newSimCommand) }

// The generations that sim runs when it is not told how many.
const (
	simSettleLimit = 1_000_000
	simGIFLength   = 100
)

// simFlags holds the flags that need more than cobra's parsing.
type simFlags struct {
	size, rule, edges, pattern, density, output, palette string
	view, zoom, camera                                   string
	ruleDirs                                             []string
	speed                                                float64
	from                                                 int64
	fade, mono                                           bool
}

func newSimCommand() *cobra.Command {
	var job sim.Job
	var text simFlags
	var clock clockFlags
	cmd := &cobra.Command{
		Use:   "sim",
		Short: "Run a pattern or a soup without a panel, and print or draw the result",
		Long: `Run a board for some generations, or until it settles, and print it as RLE.
It needs no daemon and no panel.

The board starts with --pattern in its middle, or else with a random soup. The
rule is --rule, else the pattern's, else Life. The edges are --edges, else the
pattern's, else wrapped. A soup without --seed differs every time, and its seed
is told on standard error.

RLE holds the visible cells, but not their ages or what has passed an open edge.
Golly carries on from it, under the rules that Golly has.

With --json the fields are width, height, rule, edges, generation, population and
cells, which has a string for each row: . is dead, O is state 1, and higher states
have their RLE letters. These are added where they apply:

  states    a list of numbers for each row, if the rule has over two states
  fate      with --until-settled: kind (extinct, still, cycle or running), since
            (the first generation that recurs) and period
  seed      if the run depends on it
  shares    the cells of each colony, under a virus rule
  camera    with --view: [x, y] of the window's top left, for each generation
  zoom      with --zoom auto: the zoom for each generation
  objects   with --census: name, apgcode and count for each kind

The RLE of --clock is one pattern for Golly's endless plane, with every glider of
the run. Its comments give the generation of each face. Below 64x32 it has one face.`,
		Example: `  lifepanel sim --pattern glider --generations 4
  lifepanel sim --size 64x32 --pattern die-hard --until-settled --json
  lifepanel sim --pattern gosper-glider-gun --generations 119 --output gun.gif
  lifepanel sim --size 32x8 --seed 1 --best-of 2000 --until-settled --census
  lifepanel sim --size 128x128 --view 32x8 --generations 600 --output soup.gif
  lifepanel sim --clock 09:41 --view 64x32 --minutes 2 --output clock.gif
  lifepanel sim --pattern found.lif --output found.rle`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if clock.asked(cmd.Flags().Changed) {
				return clock.run(cmd, text, job.Seed)
			}
			stateDir := paths.ClientStateDir()
			folder := &library.Folder{Dir: paths.Patterns(stateDir), Tables: tables.In(append(text.ruleDirs, paths.Rules(stateDir))...)}
			if err := text.fill(&job, cmd.Flags().Changed, folder.Tables); err != nil {
				return usageError{err}
			}
			messages := cmd.ErrOrStderr()
			if job.Pattern, err = sim.FindPattern(text.pattern, cmd.InOrStdin(), folder, job.Size); err != nil {
				return err
			}
			if job.Pattern != nil {
				if job.BestOf > 0 || job.Symmetric {
					return usageError{errors.New("--best-of and --symmetric choose a soup: leave out --pattern")}
				}
				if job.Density != nil {
					fmt.Fprintln(messages, "lifepanel: warning: --density is for soups, and does nothing with --pattern")
				}
				for _, note := range job.Pattern.Notes {
					fmt.Fprintln(messages, "lifepanel: warning:", note)
				}
			}
			if job.Census && !job.IsLife() {
				return usageError{fmt.Errorf("--census knows only the objects of %s with no maximum age: leave it out", engine.Life())}
			}
			if !job.Seeded && job.UsesSeed() {
				job.Seed = uint64(rand.Uint32()) // short enough to type, and exact in any JSON reader
				fmt.Fprintf(messages, "lifepanel: repeat this run with --seed %d\n", job.Seed)
			}
			return job.Run(cmd.OutOrStdout(), simBar(cmd))
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&text.size, "size", "", "the board, as `WxH` (default: the file's own, else 64x32 or what the pattern needs)")
	flags.StringVar(&text.rule, "rule", "", "a `rule` such as B36/S23, or a name from 'lifepanel rules'")
	flags.StringArrayVar(&text.ruleDirs, "rules", nil, "one more `folder` of Golly's .rule files; may be repeated")
	flags.StringVar(&text.edges, "edges", "", "`wrap`, wall, open, or a topology such as klein-bottle")
	flags.StringVar(&text.pattern, "pattern", settings.RandomPattern, "a `name` from 'lifepanel patterns', a file, an apgcode, or - for standard input")
	flags.Var(countInto(&job.Seed), "seed", "the `number` that decides the soup, and a genetic rule's luck")
	flags.StringVar(&text.density, "density", "", "live cells in the soup, in `percent` (default: the named rule's own start, else 35)")
	flags.Var(countInto(&job.MaxAge), "max-age", "cells die at this `age`; 0 is never")
	flags.Var(countInto(&job.BestOf), "best-of", "try `N` soups as the autopilot does, and start from the best")
	flags.BoolVar(&job.Symmetric, "symmetric", false, "make the soup symmetric")
	flags.Var(countInto(&job.Generations), "generations", "run `N` generations (default 0; 100 for a GIF; at most 1000000 until settled)")
	flags.BoolVar(&job.UntilSettled, "until-settled", false, "stop at the first generation that ever recurs, and tell the fate")
	flags.BoolVar(&job.Census, "census", false, "list the Life objects that are left, in place of the RLE")
	flags.BoolVar(&job.JSON, "json", false, "print JSON in place of the RLE")
	flags.StringVar(&text.output, "output", "", "write a `file` ending in .rle, .cells, .png or .gif")
	flags.StringVar(&text.palette, "palette", "age", "the `name` of a picture's colours")
	flags.Float64Var(&text.speed, "speed", 10, "generations a second in a GIF, and for the camera")
	flags.Var(countInto(&text.from), "from", "start a GIF at generation `N`")
	flags.BoolVar(&text.fade, "fade", false, "fade births and deaths in a GIF, as the panel does")
	flags.BoolVar(&text.mono, "mono", false, "draw as a panel with one colour does")
	flags.StringVar(&text.view, "view", "", "show the board through the window of a `WxH` panel, moved by the camera")
	flags.StringVar(&text.zoom, "zoom", "1", "LEDs to a cell's side with --view: 4, 2, 1, 0.5, 0.25 or `auto`")
	flags.StringVar(&text.camera, "camera", "follow", "with --view, `follow` the action or stay fixed on the middle")
	clock.add(flags)
	completeSimFlags(cmd)
	return cmd
}

// simBar returns a progress bar, which only a terminal shows.
func simBar(cmd *cobra.Command) *sim.Bar {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return sim.NewBar(io.Discard)
	}
	return sim.NewBar(cmd.ErrOrStderr())
}

func completeSimFlags(cmd *cobra.Command) {
	for flag, words := range map[string]func() []string{
		"edges":   func() []string { return []string{"wrap", "wall", "open"} },
		"zoom":    func() []string { return []string{"auto", "4", "2", "1", "0.5", "0.25"} },
		"camera":  func() []string { return []string{"follow", "fixed"} },
		"rule":    presetNames,
		"palette": paletteNames,
		"pattern": func() (names []string) {
			for _, p := range patterns.Library() {
				names = append(names, p.Name)
			}
			return names
		},
	} {
		// This fails only for a flag that does not exist.
		_ = cmd.RegisterFlagCompletionFunc(flag, func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return words(), cobra.ShellCompDirectiveDefault
		})
	}
}

// fill checks the flags and completes the job, all but its pattern.
func (f simFlags) fill(job *sim.Job, given func(flag string) bool, finder *tables.Finder) (err error) {
	switch {
	case job.MaxAge > engine.AgeLimit:
		return fmt.Errorf("--max-age %d is out of range: use 1 to %d, or 0 for no limit", job.MaxAge, engine.AgeLimit)
	case given("best-of") && job.BestOf < 1:
		return fmt.Errorf("--best-of %d tries nothing: use 1 or more", job.BestOf)
	case given("generations") && f.from > job.Generations:
		return fmt.Errorf("--from %d is after the last generation: use at most --generations, %d", f.from, job.Generations)
	case f.pattern == "":
		return errors.New("--pattern is empty: give a name, a file, or - for standard input")
	}
	for _, dir := range f.ruleDirs {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			return fmt.Errorf("--rules %s is not a folder: give the one that holds the .rule files", text.Name(dir))
		}
	}
	job.Seeded = given("seed")
	if given("size") {
		if job.Size, err = parseBoardSize(f.size); err != nil {
			return err
		}
	}
	if given("rule") {
		if job.Rule, err = parseRuleFlag(f.rule, finder); err != nil {
			return err
		}
	}
	if given("edges") {
		job.Edges = new(engine.Edges)
		if *job.Edges, err = engine.ParseEdges(f.edges); err != nil {
			return err
		}
	}
	if given("density") {
		density, err := strconv.ParseFloat(strings.Trim(f.density, " %"), 64)
		if inRange := density >= 0 && density <= 100; err != nil || !inRange {
			return fmt.Errorf("--density %q is not a percentage: use 0 to 100", f.density)
		}
		job.Density = &density
	}
	output, err := f.parseLook()
	if err != nil {
		return err
	}
	if job.View, err = f.parseView(given); err != nil {
		return err
	}
	if given("output") {
		if output.Format, err = sim.FormatOf(f.output); err != nil {
			return err
		}
		job.Output = output
	}
	switch {
	case given("generations"):
	case job.UntilSettled:
		job.Generations = simSettleLimit
	case job.Output != nil && job.Output.Format == sim.GIF:
		job.Generations = f.from + simGIFLength
	}
	return nil
}

func parseBoardSize(text string) (image.Point, error) { return parseSizeFlag("size", text, "board") }

func parseSizeFlag(flag, text, thing string) (image.Point, error) {
	across, down, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(text), "×", "x"), "x")
	width, errWidth := strconv.Atoi(strings.TrimSpace(across))
	height, errHeight := strconv.Atoi(strings.TrimSpace(down))
	if errWidth != nil || errHeight != nil || min(width, height) < 1 || max(width, height) > engine.MaxSide {
		return image.Point{}, fmt.Errorf("--%s %q is not a %s: use WxH, from 1x1 to %dx%d", flag, text, thing, engine.MaxSide, engine.MaxSide)
	}
	return image.Pt(width, height), nil
}

func parseRuleFlag(written string, finder *tables.Finder) (engine.Rule, error) {
	rule, err := engine.ParseRule(written)
	if err == nil {
		return rule, nil
	}
	table, missing := finder.Find(written)
	switch {
	case !errors.Is(missing, fs.ErrNotExist):
		return table, missing
	case !errors.Is(err, engine.ErrUnknownRule):
		return nil, err
	}
	if meant, ok := text.Suggest(written, presetNames()); ok {
		return nil, fmt.Errorf("unknown rule %q: did you mean %q? 'lifepanel rules' lists them all; if it is a rule table, %w", written, meant, missing)
	}
	return nil, fmt.Errorf("%w; 'lifepanel rules' lists the names; if it is a rule table, %w, or name its folder with --rules", err, missing)
}

// parseLook returns the output that the flags describe, all but its format.
func (f simFlags) parseLook() (*sim.Output, error) {
	if inRange := f.speed >= 0.1 && f.speed <= 240; !inRange {
		return nil, fmt.Errorf("--speed %g is out of range: use 0.1 to 240", f.speed)
	}
	for _, p := range palette.Builtin() {
		if text.Fold(p.Name) == text.Fold(f.palette) {
			return &sim.Output{Path: f.output, Palette: p, Speed: f.speed, From: f.from, Fade: f.fade, Mono: f.mono}, nil
		}
	}
	return nil, fmt.Errorf("unknown palette %q: use %s", f.palette, text.List(paletteNames()))
}

// parseView returns the window that the flags describe, or nil for none.
func (f simFlags) parseView(given func(flag string) bool) (*sim.View, error) {
	if !given("view") {
		if given("zoom") || given("camera") {
			return nil, errors.New("--zoom and --camera move a panel's window: add its size, as in --view 32x8")
		}
		return nil, nil
	}
	panel, err := parseSizeFlag("view", f.view, "panel")
	if err != nil {
		return nil, err
	}
	view := &sim.View{Options: camera.Options{Panel: panel, Zooms: camera.Auto(), Speed: f.speed}, Fixed: text.Fold(f.camera) == "fixed"}
	if !view.Fixed && text.Fold(f.camera) != "follow" {
		return nil, fmt.Errorf("unknown camera %q: use follow or fixed", f.camera)
	}
	if text.Fold(f.zoom) != "auto" {
		factor, _ := strconv.ParseFloat(strings.TrimSpace(f.zoom), 64) // 0 is no zoom either
		zoom, ok := viewport.ZoomOf(factor)
		if !ok {
			return nil, fmt.Errorf("unknown zoom %q: use 4, 2, 1, 0.5, 0.25 or auto", f.zoom)
		}
		view.Zooms = []viewport.Zoom{zoom}
	}
	return view, nil
}

func presetNames() (names []string) {
	for _, preset := range engine.Presets() {
		names = append(names, preset.Name)
	}
	return names
}

func paletteNames() (names []string) {
	for _, p := range palette.Builtin() {
		names = append(names, p.Name)
	}
	return names
}
