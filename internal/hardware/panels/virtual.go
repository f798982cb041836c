package panels

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"log/slog"

	"lifepanel/display/none"
	"lifepanel/internal/hardware/panelconfig"
)

// virtualKind is a panel without hardware: the terminal, or none at all.
type virtualKind struct{}

func (virtualKind) describe(c Config) (Info, error) { return panelconfig.DescribeVirtual(c) }

func (k virtualKind) open(c Config, _ *slog.Logger) (Device, error) {
	if c.Type != None {
		return nil, errors.New("the terminal is not a device; open it as a console")
	}
	info, err := k.describe(c)
	return noDevice{none.New(info.Width, info.Height)}, err
}

func (virtualKind) blank(Config) error { return nil }

func (virtualKind) record(c Config, _ int, _ image.Image, _ io.Writer) error {
	return fmt.Errorf("a display of type %q sends nothing to record; use a config whose display.type is a real panel", cmp.Or(c.Type, Terminal))
}

type noDevice struct{ *none.Dev }

func (noDevice) Close() error { return nil }
