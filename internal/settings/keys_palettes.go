package settings

import (
	"errors"
	"fmt"
	"image/color"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"lifepanel/internal/render/palette"
)

var ownNameSyntax = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN _-]*$`)

// isOwnName counts the letters itself, because a count in the expression costs a megabyte at each start.
func isOwnName(name string) bool {
	return utf8.RuneCountInString(name) <= 32 && ownNameSyntax.MatchString(name)
}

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
	case !isOwnName(name):
		return spec{}, errors.New("a palette's name has up to 32 letters, digits and dashes")
	}
	colors := list(reader[color.RGBA]{parsed(palette.ParseColor).parse, hexColor})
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

func hexColor(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func backgroundReader() reader[color.RGBA] {
	return reader[color.RGBA]{parsed(palette.ParseColor).parse, func(c color.RGBA) string {
		if c.R|c.G|c.B == 0 {
			return "black"
		}
		return hexColor(c)
	}}
}

// paletteNamed reads the name of a palette, built in or the owner's.
func (s *Settings) paletteNamed() reader[palette.Palette] {
	nameOf := func(p palette.Palette) string { return p.Name }
	return reader[palette.Palette]{func(text string) (palette.Palette, error) { return choose(text, s.Palettes, nameOf) }, nameOf}
}

// PaletteNamed returns the palette of that name, or nil.
func (s *Settings) PaletteNamed(name string) *palette.Palette {
	if at := slices.IndexFunc(s.Palettes, func(p palette.Palette) bool { return p.Name == name }); at >= 0 {
		return &s.Palettes[at]
	}
	return nil
}

// toPalette makes a setter for the name of a palette.
func toPalette(store func(*Settings, palette.Palette)) setter {
	return func(s *Settings, text string) (string, error) { return to(s.paletteNamed(), store)(s, text) }
}

const shuffle = "shuffle"

// setPalettes takes one name, a list of them, or "shuffle" unless the owner has a palette of that name.
func setPalettes(s *Settings, text string) (string, error) {
	life := &s.Life
	name, err := toPalette(func(_ *Settings, p palette.Palette) { life.Palette = p })(s, text)
	switch {
	case err == nil:
		return name, nil
	case fold(text) == shuffle:
		// Those two are for the night and for those who want no colour.
		life.Palettes = slices.DeleteFunc(slices.Clone(s.Palettes), func(p palette.Palette) bool { return p.Name == "night" || p.Name == "white" })
		life.Palette, life.ShufflePalettes = life.Palettes[0], true
		return shuffle, nil
	case !strings.ContainsAny(text, "[,"):
		return "", err
	}
	names := list(s.paletteNamed())
	if life.Palettes, err = names.parse(text); err != nil {
		return "", err
	}
	if len(life.Palettes) == 0 {
		return "", errors.New(`names no palette; write them like ["fire", "ocean"]`)
	}
	life.Palette = life.Palettes[0]
	return names.format(life.Palettes), nil
}
