package setup

import (
	"strings"
	"testing"

	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/testenv/ledmodel"
)

func TestABigStripIsAskedForItsSupply(t *testing.T) {
	for _, c := range []struct {
		side    int
		earlier string
		answers []string
		want    int
	}{
		{16, "", nil, 0},
		{32, "", []string{"4", "4000 mA"}, 4000},
		{32, "", []string{""}, 1105},
		{32, "[display]\ntype = 'ws2812'\ncurrent_limit = 900", []string{"3000"}, 3000},
		{32, "[display]\ntype = 'ws2812'\ncurrent_limit = 2000", nil, 2000},
	} {
		o := &owner{
			desk:    stripDesk(panels.WS2812, ledmodel.Grid(c.side, c.side, ledmodel.Walk{Zigzag: true}), "grb"),
			earlier: c.earlier, says: map[string][]string{"mA": c.answers},
		}
		if c.answers == nil {
			o.says = nil
		}
		got := o.succeed(t)
		if asked := strings.Contains(o.screen.String(), "faintest"); got.Display.CurrentLimit != c.want || asked != (c.answers != nil) {
			t.Errorf("%+v: the limit is %d after:\n%s", c, got.Display.CurrentLimit, &o.screen)
		}
	}
}
