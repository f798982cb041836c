package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"regexp"

	"github.com/spf13/cobra"

	"lifepanel/internal/command/wiring"
	"lifepanel/internal/files/paths"
	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/settings"
)

func init() { register(newWiringCommand) }

func newWiringCommand() *cobra.Command {
	var subject panelChoice
	cmd := &cobra.Command{
		Use:   "wiring",
		Short: "Draw the Pi's header, with what goes where",
		Long: `Draw the 40-pin header for the current config, with the place of every wire of
the panel and the controls, and notes on power.

Before there is a config, name the panel with --type to see its usual wiring.
This works on any computer.`,
		Example: `  lifepanel wiring
  lifepanel wiring --type ws2812
  lifepanel wiring --type hub75 --wiring adafruit-hat --size 64x64`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			file, err := subject.file()
			if err != nil {
				return err
			}
			s := file.Settings()
			_, err = fmt.Fprint(cmd.OutOrStdout(), wiring.Diagram(s.Display, s.Panel, s.Input))
			return err
		},
	}
	subject.addFlags(cmd)
	return cmd
}

// panelChoice is the flags by which wiring and doctor are told their subject:
// a config file, or a panel that has none yet.
type panelChoice struct{ config, kind, size, wiring string }

func (p *panelChoice) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&p.config, "config", "", "the config `FILE` (default: your own, or else the service's)")
	cmd.Flags().StringVar(&p.kind, "type", "", "a `TYPE` of panel with its usual settings, in place of a config")
	cmd.Flags().StringVar(&p.size, "size", "", "with --type: the panel's size, as `WxH`")
	cmd.Flags().StringVar(&p.wiring, "wiring", "", "with --type hub75: the `WIRING`, such as adafruit-hat")
	cmd.MarkFlagsMutuallyExclusive("config", "type")
}

func (p *panelChoice) path() string { return cmp.Or(p.config, paths.ClientConfig()) }

// file returns nil, which has the defaults, if there is no config or it has mistakes.
func (p *panelChoice) file() (*settings.File, error) {
	if p.kind != "" {
		file, err := p.usual()
		if err != nil {
			return nil, usageError{err}
		}
		return file, nil
	}
	if p.size != "" || p.wiring != "" {
		return nil, usageError{errors.New("--size and --wiring need --type")}
	}
	file, err := configReader("").Load(p.path())
	if errors.Is(err, fs.ErrNotExist) && p.config == "" {
		err = nil
	}
	return file, err
}

func (p *panelChoice) usual() (*settings.File, error) {
	text := fmt.Sprintf("[display]\ntype = %q\n", p.kind)
	if p.wiring != "" {
		text += fmt.Sprintf("wiring = %q\n", p.wiring)
	}
	if p.size != "" {
		var width, height int
		if _, err := fmt.Sscanf(p.size+"\n", "%dx%d\n", &width, &height); err != nil {
			return nil, fmt.Errorf("--size %q is not a width and height, such as 32x8", p.size)
		}
		text += fmt.Sprintf("width = %d\nheight = %d\n", width, height)
	}
	file, err := settings.Parse(panels.Catalog, "", []byte(text))
	if err != nil {
		// The owner wrote no file, so its line numbers would only puzzle.
		err = errors.New(regexp.MustCompile(`(?m)^.*?line \d+: (display\.)?`).ReplaceAllString(err.Error(), ""))
	}
	return file, err
}
