package main

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"lifepanel/input"
	"lifepanel/internal/app/scene"
	"lifepanel/internal/app/ui"
	"lifepanel/internal/daemon/control"
	"lifepanel/internal/files/paths"
	"lifepanel/internal/render/picture"
	"lifepanel/internal/settings"
	"lifepanel/internal/text"
	"lifepanel/patterns"
)

func init() { register(newCtlCommand) }

// ctl holds what the subcommands of ctl share.
type ctl struct{ socket string }

func (c *ctl) call(request control.Request) (control.Response, error) {
	return control.Call(c.socket, request)
}

func (c *ctl) send(request control.Request) error {
	_, err := c.call(request)
	return err
}

func newCtlCommand() *cobra.Command {
	c := new(ctl)
	cmd := &cobra.Command{
		Use:   "ctl",
		Short: "Ask or tell the running display something",
		Long: "Control a running lifepanel through its socket. Each command returns once it has taken effect.\n\n" +
			"Only the socket's owner can use it, and for the service also the group lifepanel. It serves 16\n" +
			"connections, 8 of them watchers. Its protocol is private: scripts should use these commands.",
		Example: "  lifepanel ctl status\n  lifepanel ctl press pattern\n  lifepanel ctl set life.speed 30",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return usageError{errors.New("ctl needs a command, such as status")}
		},
	}
	cmd.PersistentFlags().StringVar(&c.socket, "socket", paths.ClientSocket(), "`path` of the daemon's control socket")
	cmd.AddCommand(
		c.statusCommand(), c.recordsCommand(), c.buttonCommand(control.OpPress, "Press"), c.buttonCommand(control.OpHold, "Hold"),
		c.turnCommand(),
		&cobra.Command{
			Use: "set KEY VALUE", Short: "Change a setting on the device",
			Long:    "Change a setting, with the key as the config file spells it. The change is kept until the same key\nis edited in the file, or until 'ctl reset'.",
			Example: "  lifepanel ctl set life.rule highlife\n  lifepanel ctl set display.brightness 20",
			Args:    cobra.ExactArgs(2),
			RunE: func(_ *cobra.Command, args []string) error {
				return c.send(control.Request{Op: control.OpSet, Name: args[0], Value: args[1]})
			},
		},
		&cobra.Command{
			Use: "reset [KEY]", Short: "Forget the settings changed on the device", Example: "  lifepanel ctl reset\n  lifepanel ctl reset life.speed",
			Long: "Forget one or all of the settings changed with the controls or 'ctl set', so that the config file\ndecides again. Patterns and records stay, and so does a named rule unless it is the KEY.",
			Args: cobra.MaximumNArgs(1),
			RunE: func(_ *cobra.Command, args []string) error {
				request := control.Request{Op: control.OpReset}
				if len(args) == 1 {
					if _, err := settings.ParseKey(args[0]); err != nil { // an empty one must not reset everything
						return err
					}
					request.Name = args[0]
				}
				return c.send(request)
			},
		},
		&cobra.Command{
			Use: "load NAME|FILE|-", Short: "Show a pattern",
			Long:    "Show a pattern from 'lifepanel patterns', from a file, from standard input, or from an apgcode.\nA PNG, JPEG, GIF, WebP or BMP picture is scaled to the board and becomes cells.\n'random' starts a soup. A built-in name wins over a file; write ./glider for the file.",
			Example: "  lifepanel ctl load pulsar\n  lifepanel ctl load ./puffer.rle\n  echo 'bo$2bo$3o!' | lifepanel ctl load -",
			Args:    cobra.ExactArgs(1), RunE: c.load,
		},
		&cobra.Command{
			Use: "save NAME", Short: "Save the board to the patterns folder", Example: "  lifepanel ctl save my-reef",
			Long: "Save the live cells, with their rule and edges, as an RLE file in the patterns folder, and print its\npath. An existing file is never replaced.",
			Args: cobra.ExactArgs(1), RunE: c.save,
		},
		&cobra.Command{
			Use: "replay N", Short: "Play a record again", Example: "  lifepanel ctl replay 1",
			Long: "Play run number N of 'ctl records' once more.", Args: cobra.ExactArgs(1),
			RunE: func(_ *cobra.Command, args []string) error {
				return c.sendNumbered(control.Request{Op: control.OpReplay}, args[0])
			},
		},
		c.snapshotCommand(),
	)
	for _, action := range ui.Actions() {
		if action.Help != "" {
			cmd.AddCommand(c.bare(string(action.Name), control.Request{Op: control.OpAct, Name: string(action.Name)}, action.Summary, action.Help))
		}
	}
	cmd.AddCommand(c.fileCommands()...)
	cmd.AddCommand(c.timeCommands()...)
	cmd.AddCommand(c.scriptCommands()...)
	cmd.AddCommand(c.deskCommands()...)
	return cmd
}

func (c *ctl) buttonCommand(op control.Op, verb string) *cobra.Command {
	return &cobra.Command{
		Use: string(op) + " BUTTON", Short: verb + " play, step, rule, pattern or knob",
		Long:      verb + " a button, exactly as if it were the real one: play, step, rule, pattern or knob.",
		Example:   "  lifepanel ctl " + string(op) + " play",
		ValidArgs: []string{"play", "step", "rule", "pattern", "knob"},
		Args:      cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if _, err := input.ParseControl(args[0]); err != nil {
				return usageError{err}
			}
			return c.send(control.Request{Op: op, Name: args[0]})
		},
	}
}

func (c *ctl) turnCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "turn N", Short: "Turn the knob by N clicks", Example: "  lifepanel ctl turn 3\n  lifepanel ctl turn -1\n  lifepanel ctl turn --pressed 2",
		Long: "Turn the knob by N clicks, anticlockwise if N is negative. That sets the speed, or moves in a menu.",
		Args: cobra.ExactArgs(1),
	}
	pressed := cmd.Flags().Bool("pressed", false, "with the knob pushed in: brightness, or in a drawing the other way")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		return c.sendNumbered(control.Request{Op: control.OpTurn, Pressed: *pressed}, args[0])
	}
	return cmd
}

func (c *ctl) sendNumbered(request control.Request, number string) (err error) {
	if request.Number, err = strconv.Atoi(number); err != nil || request.Number == 0 {
		return usageError{fmt.Errorf("%s takes a whole number such as 1 or 3, not %q", request.Op, number)}
	}
	return c.send(request)
}

// plain returns a command that is named after its operation.
func (c *ctl) plain(op control.Op, short, long string) *cobra.Command {
	return c.bare(string(op), control.Request{Op: op}, short, long)
}

// bare returns a command with no arguments, which prints what the daemon reports.
func (c *ctl) bare(name string, request control.Request, short, long string) *cobra.Command {
	return &cobra.Command{
		Use: name, Short: short, Long: long, Example: "  lifepanel ctl " + name, Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			response, err := c.call(request)
			if response.Report != "" {
				fmt.Fprintln(cmd.OutOrStdout(), text.Printable(response.Report))
			}
			return err
		},
	}
}

// patternInPlace matches an apgcode, alone or in an address, and the cells of an RLE file.
var patternInPlace = regexp.MustCompile(`(^|/)x[spq]\d+_[0-9a-z]+(/|$)|!$`)

// load reads a file here and not in the daemon, which may not be allowed to.
func (c *ctl) load(cmd *cobra.Command, args []string) error {
	name := args[0]
	var source io.Reader
	tables := remoteTables{ctl: c}
	_, builtIn := patterns.Lookup(name)
	switch info, err := os.Stat(name); {
	case name == "-":
		name, source = "stdin", cmd.InOrStdin()
	case err != nil && (patternInPlace.MatchString(name) || strings.Contains(name, "/")) && c.isListed(name):
		return c.loadListed(cmd, name)
	case err != nil && patternInPlace.MatchString(name):
		name, source = "pattern", strings.NewReader(name)
	case err == nil && !info.IsDir() && !builtIn || strings.Contains(name, "/"):
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		source, tables.path = file, name
	default:
		return c.loadListed(cmd, name)
	}
	response, err := c.call(control.Request{Op: control.OpStatus})
	if err != nil {
		return err
	}
	p, err := patterns.Reader{Tables: tables.find, Board: response.Board}.Read(source, name)
	if err != nil {
		return err
	}
	printNotes(cmd, p.Notes)
	// Refusing here spares the daemon the memory of a pattern that it could not show.
	if err := scene.CheckSize(p.Name, p.Needs(), response.Room); err != nil {
		return err
	}
	request, err := tables.loadRequest(name, p)
	if err != nil {
		return err
	}
	return c.send(request)
}

// loadListed shows a pattern from the daemon's library.
func (c *ctl) loadListed(cmd *cobra.Command, name string) error {
	response, err := c.call(control.Request{Op: control.OpLoad, Name: name})
	printNotes(cmd, response.Notes)
	return err
}

func printNotes(cmd *cobra.Command, notes []string) {
	for _, note := range notes {
		fmt.Fprintln(cmd.ErrOrStderr(), "lifepanel: warning:", text.Printable(note))
	}
}

func (c *ctl) save(cmd *cobra.Command, args []string) error {
	response, err := c.call(control.Request{Op: control.OpSave, Name: args[0]})
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), text.Name(response.Path))
	return err
}

func (c *ctl) snapshotCommand() *cobra.Command {
	var leds bool
	cmd := &cobra.Command{
		Use: "snapshot FILE.png", Short: "Save what the panel shows",
		Long:    "Save what the panel shows, text and menus included, as a PNG with one pixel for each LED.\nBrightness is left out, but a dark panel gives a black picture. - is standard output.",
		Example: "  lifepanel ctl snapshot now.png\n  lifepanel ctl snapshot --leds poster.png",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			response, err := c.call(control.Request{Op: control.OpSnapshot})
			if err != nil {
				return err
			}
			img, err := response.Frame.Image()
			if err != nil {
				return err
			}
			var file bytes.Buffer
			if leds {
				err = picture.WritePNG(&file, img)
			} else {
				err = png.Encode(&file, img)
			}
			if err != nil {
				return err
			}
			if args[0] == "-" {
				_, err = file.WriteTo(cmd.OutOrStdout())
				return err
			}
			return os.WriteFile(args[0], file.Bytes(), 0o666)
		},
	}
	cmd.Flags().BoolVar(&leds, "leds", false, "draw large round LEDs")
	return cmd
}
