package panels_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/settings"
)

// A key is said to have no effect exactly when it changes neither what is sent, nor what is known of the panel.
func TestKeysWithoutEffectAreNamed(t *testing.T) {
	const chain = "width = 16\nheight = 16\npanel_width = 8\npanel_height = 8\npanel_layout = 'rows-serpentine'\n"
	bases := map[panels.Type]string{
		panels.MAX7219: "width = 16\nheight = 16\nlayout = 'rows-serpentine'\n", panels.WS2812: chain, panels.APA102: chain, panels.HUB75: "width = 32\nheight = 32\nmultiplexing = 'checkered'\nplanes = 2\n",
	}
	picture := image.NewRGBA(image.Rect(0, 0, 32, 32))
	_, _ = rand.NewChaCha8([32]byte{}).Read(picture.Pix)
	for _, kind := range panels.Kinds[1:] {
		base := fmt.Sprintf("[display]\ntype = %q\n%s", kind.Type, bases[kind.Type])
		try := func(config string) (sent string, info panels.Info, notes string) {
			file, err := settings.Parse(panels.Catalog, "", []byte(config))
			if err != nil {
				return err.Error(), info, ""
			}
			var record strings.Builder
			_ = panels.Record(file.Settings().Display, 100, picture, &record) // Without LEDs nothing is sent.
			return record.String(), file.Settings().Panel, fmt.Sprint(file.Notes())
		}
		sent, info, _ := try(base)
		for line := range strings.SplitSeq("rotate = 180;mirror = true;layout = 'columns';start = 'top-right';module_rotate = 90;module_mirror = true;"+
			"color_order = 'brg';panel_width = 16;panel_height = 16;panel_layout = 'columns';panel_start = 'top-right';panel_return = 'upside-down';"+
			"gamma = 1;white_balance = [9, 50, 100];current_limit = 30;spi_device = '/dev/spidev0.1';spi_hz = 10000;spi_bits = 8;"+
			"wiring = 'adafruit-hat';pins = 'A=26';arrangement = 'u';parallel = 2;multiplexing = 'stripe';row_address = 'abc';chip = 'fm6126a';"+
			"planes = 4;refresh = 900;slowdown = 9;timing = 'software'", ";") {
			if kind.Type == panels.MAX7219 {
				line = strings.Replace(line, "upside-down", "upright", 1)
			}
			key, _, _ := strings.Cut(line, " ")
			got, gotInfo, notes := try(strings.Replace(base, "\n"+key+" ", "\n#", 1) + line)
			if named := strings.Contains(notes, "has no effect"); named != (got == sent && reflect.DeepEqual(gotInfo, info)) {
				t.Errorf("%s, %s: said to have no effect: %t", kind.Type, line, named)
			}
		}
	}
}

func TestARaisedCurrentLimitIsNamed(t *testing.T) {
	for keys, want := range map[string]string{"height = 32": "may draw 1105", "height = 32\ncurrent_limit = 4000": "[]", "height = 24": "[]"} {
		file, err := settings.Parse(panels.Catalog, "", []byte("[display]\ntype = 'ws2812'\nwidth = 32\n"+keys))
		if notes := fmt.Sprint(file.Notes()); err != nil || !strings.Contains(notes, want) {
			t.Errorf("%q: %s, %v; want %q", keys, notes, err, want)
		}
	}
}
