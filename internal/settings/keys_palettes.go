package settings

import (
	"errors"
	"fmt"
	"image/color"
	"regexp"
	"slices"
	"strings"

	"lifepanel/internal/render/palette"
)

var ownNameSyntax = regexp.MustCompile(`^[\pL\pN][\pL\pN _-]{0,31}$`)

var builtinPalettes = len(palette.Builtin())

// paletteSpec makes the row for a key below [palettes], where the owner
// chooses the names: "NAME.colors", or just "NAME".
func paletteSpec(path string) (spec, error) {
	name, field, dotted := strings.Cut(path, ".")
	name = strings.ToLower(strings.TrimSpace(name))
	switch {
	case dotted && fold(field) != "colors":
		return spec{}, errors.New("unknown key; a palette has one key, colors")
	case !dotted && fold(name) == "colors":
		return spec{}, errors.New("the palette needs a name; head it [palettes.NAME]")
	case !ownNameSyntax.MatchString(name):
		return spec{}, errors.New("a palette's name has up to 32 letters, digits and dashes")
	}
	colors := list(reader[color.RGBA]{parsed(palette.ParseColor).parse, func(c color.RGBA) string {
		return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	}})
	return spec{key: paletteKey(name), set: func(s *Settings, text string) (string, error) {
		if folded := fold(name); slices.ContainsFunc(s.Palettes, func(p palette.Palette) bool { return fold(p.Name) == folded }) {
			return "", fmt.Errorf("there is a palette %q already; choose another name", name)
		}
		if len(s.Palettes) >= builtinPalettes+maxItems {
			return "", fmt.Errorf("more than %d palettes; remove some", maxItems)
		}
		var custom palette.Palette
		values, err := colors.parse(text)
		if err == nil {
			custom, err = palette.Custom(name, values)
		}
		// A broken palette keeps its name, so that its use is not a second error.
		custom.Name = name
		s.Palettes = append(s.Palettes, custom)
		return colors.format(values), err
	}}, nil
}

func paletteKey(name string) Key { return Key(palettesTable + "." + name + ".colors") }

// toPalette makes a setter for the name of a palette, built in or the owner's.
func toPalette(store func(*Settings, palette.Palette)) setter {
	return func(s *Settings, text string) (string, error) {
		p, err := choose(text, s.Palettes, func(p palette.Palette) string { return p.Name })
		if err == nil {
			store(s, p)
		}
		return p.Name, err
	}
}
