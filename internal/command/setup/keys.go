package setup

import (
	"maps"
	"strconv"

	"lifepanel/display/hub75"
	"lifepanel/input"
	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/settings"
)

type values = map[settings.Key]string

var noControls input.Config

// itoa gives nothing for zero, which stands for a key's default.
func itoa(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

func flag(on bool) string {
	if on {
		return "true"
	}
	return ""
}

func unless[T ~string](value string, usual T) string {
	if T(value) == usual {
		return ""
	}
	return value
}

// displayValues has every key that setup decides, empty for those to be left out.
func displayValues(c panels.Config) values {
	parallel := c.HUB75.Parallel
	if parallel == 1 {
		parallel = 0
	}
	v := values{
		settings.DisplayType:         string(c.Type),
		settings.DisplayWidth:        itoa(c.Width),
		settings.DisplayHeight:       itoa(c.Height),
		settings.DisplayRotate:       itoa(c.Rotate),
		settings.DisplayMirror:       flag(c.Mirror),
		settings.DisplayLayout:       string(c.Layout),
		settings.DisplayStart:        string(c.Start),
		settings.DisplayPanelWidth:   itoa(c.PanelWidth),
		settings.DisplayPanelHeight:  itoa(c.PanelHeight),
		settings.DisplayPanelLayout:  string(c.PanelLayout),
		settings.DisplayPanelStart:   string(c.PanelStart),
		settings.DisplayPanelReturn:  string(c.Return),
		settings.DisplayModuleRotate: itoa(c.ModuleRotate),
		settings.DisplayModuleMirror: flag(c.ModuleMirror),
		settings.DisplayColorOrder:   string(c.ColorOrder),
		"display.wiring":             c.HUB75.Wiring,
		"display.parallel":           itoa(parallel),
		"display.arrangement":        unless(c.HUB75.Arrangement, hub75.Row),
		"display.multiplexing":       unless(c.HUB75.Multiplexing, hub75.NoMultiplexing),
		"display.row_address":        unless(c.HUB75.RowAddress, hub75.Binary),
		"display.chip":               unless(c.HUB75.Chip, hub75.Plain),
	}
	if c.CurrentLimit > 0 {
		v[settings.DisplayCurrentLimit] = itoa(c.CurrentLimit)
	}
	if c.Type == panels.HUB75 && !c.HUB75.DPI && !c.HUB75.SoftwareTiming {
		v["display.timing"] = "" // in case it was "dpi"
	}
	return v
}

// forget clears the fields that displayValues has keys for, except the type.
// The rest, such as the current limit and the SPI device, are the owner's.
func forget(c panels.Config) panels.Config {
	c.Width, c.Height, c.Rotate, c.Mirror = 0, 0, 0, false
	c.Layout, c.Start, c.ColorOrder = "", "", ""
	c.PanelWidth, c.PanelHeight, c.PanelLayout, c.PanelStart, c.Return = 0, 0, "", "", ""
	c.ModuleRotate, c.ModuleMirror = 0, false
	h := &c.HUB75
	h.Wiring, h.Parallel, h.Arrangement, h.Multiplexing, h.RowAddress, h.Chip = "", 0, "", "", "", ""
	return c
}

// inputValues names every pin, so that an absent control does not get the panel's default.
func inputValues(c input.Config) values {
	v := values{settings.InputEncoder: "", settings.InputReverse: flag(c.Reverse), settings.InputActiveHigh: flag(c.ActiveHigh)}
	if c.KnobA != input.NoPin {
		v[settings.InputEncoder] = c.Encoder.String()
	}
	for _, wire := range c.Wires() {
		text := itoa(int(wire.Pin))
		if wire.Pin == input.NoPin {
			text = wire.Pin.String()
		}
		v[settings.Key("input."+wire.Name)] = text
	}
	return v
}

// overlay applies changes to v; an empty value removes its key.
func overlay(v, changes values) {
	maps.Copy(v, changes)
	maps.DeleteFunc(v, func(key settings.Key, text string) bool {
		_, changed := changes[key]
		return changed && text == ""
	})
}
