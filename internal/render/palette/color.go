package palette

import (
	"fmt"
	"image/color"
	"strconv"
	"strings"
)

// named are tuned for LEDs, on which the web's orange looks yellow and its green dim.
var named = map[string]uint32{
	"red": 0xff0000, "orange": 0xff7000, "amber": 0xffa000, "gold": 0xffc020, "yellow": 0xffff00,
	"lime": 0x90ff00, "green": 0x00ff00, "teal": 0x00c0a0, "cyan": 0x00ffff, "blue": 0x0000ff,
	"violet": 0x8040ff, "purple": 0xa020f0, "magenta": 0xff00ff, "pink": 0xff60a0,
	"white": 0xffffff, "gray": 0x808080, "grey": 0x808080, "black": 0x000000,
}

// ParseColor reads "#ff8000", "#f80", either without its "#", or a common
// name such as "orange", in any case.
func ParseColor(text string) (color.RGBA, error) {
	s := strings.ToLower(strings.TrimSpace(text))
	if hex, ok := named[s]; ok {
		return rgb(hex), nil
	}
	s = strings.TrimPrefix(s, "#")
	if len(s) == 3 {
		s = string([]byte{s[0], s[0], s[1], s[1], s[2], s[2]})
	}
	hex, err := strconv.ParseUint(s, 16, 24)
	if err != nil || len(s) != 6 {
		return color.RGBA{}, fmt.Errorf(`%q is not a colour; write it like "#ff8000", "#f80" or "orange"`, text)
	}
	return rgb(uint32(hex)), nil
}
