package palette

import "image/color"

// Builtin returns the built-in palettes in the menu's order. The first is the default.
func Builtin() []Palette {
	white, navy, maroon := rgb(0xffffff), rgb(0x000040), rgb(0x400000)
	wheel := ramp(0xff3038, 0xff8c10, 0xf0dc20, 0x38e848, 0x10dcd0, 0x2884ff, 0x9048ff, 0xff38b8)
	return []Palette{
		{
			Name: "age", Description: "Ice blue at birth, through violet, to gold where nothing changes",
			Colors: ramp(0x48e4ff, 0x2890ff, 0x7858ff, 0xd040e0, 0xff4878, 0xff8030, 0xffb820),
			Levels: ramp(0x1020ff, 0x0890ff, 0x10f0b0, 0xd0f020, 0xffb010, 0xff6828),
			Trail:  rgb(0x142078), Teams: vividTeams(), Text: white, Accent: rgb(0xffb820), Shade: navy,
		},
		{
			Name: "inherit", Description: "Each cell takes after its parents, so families keep their colour",
			Scheme: ByParents, Colors: wheel,
			Levels: ramp(0x4010ff, 0xc020ff, 0xff3080, 0xff9030, 0xa0ff60, 0x30ffd0),
			Teams:  vividTeams(), Text: white, Accent: rgb(0x10dcd0), Shade: navy,
		},
		{
			Name: "rainbow", Description: "A slowly turning rainbow; cells keep the colour of their birth",
			Scheme: ByBirth, Colors: wheel,
			Levels: ramp(0x7010ff, 0x1060ff, 0x10ffa0, 0xc0ff10, 0xff8010, 0xff2060),
			Teams:  vividTeams(), Text: white, Accent: rgb(0xf0dc20), Shade: navy,
		},
		{
			Name: "aurora", Description: "Green curtains that settle into violet",
			Colors: ramp(0x78ff90, 0x10e0a0, 0x10a8d8, 0x6068ff, 0xc050f0),
			Levels: ramp(0x6010ff, 0x3050ff, 0x10c0e0, 0x10ff90, 0x70ff50, 0xd0ffa0),
			Trail:  rgb(0x005858), Teams: vividTeams(), Text: white, Accent: rgb(0x40ff98), Shade: navy,
		},
		{
			Name: "ocean", Description: "White surf, deep water and coral reefs",
			Colors: ramp(0xc8f8ff, 0x30c8f0, 0x1078f8, 0x4050ff, 0xc060d0, 0xff7860),
			Levels: ramp(0x0820ff, 0x0870ff, 0x10d0f0, 0x60ffe0, 0xffd0b0, 0xff7860),
			Trail:  rgb(0x002c78), Teams: vividTeams(), Text: white, Accent: rgb(0x30c8f0), Shade: navy,
		},
		{
			Name: "forest", Description: "Spring shoots that darken and turn to autumn",
			Colors: ramp(0xc0ff48, 0x48d828, 0x10a038, 0x90a818, 0xf09810, 0xe04810),
			Levels: ramp(0x0090ff, 0x00ff80, 0x40ff10, 0xc0ff10, 0xffb010, 0xff6010),
			Trail:  rgb(0x0c5418), Teams: vividTeams(), Text: rgb(0xfff8e0), Accent: rgb(0xa0f030), Shade: navy,
		},
		{
			Name: "fire", Description: "Yellow flames that cool to red coals",
			Colors: ramp(0xffe878, 0xffa818, 0xff6008, 0xf02808, 0xc01020),
			Levels: ramp(0x8010ff, 0xff1030, 0xff4008, 0xff8010, 0xffc030, 0xfff090),
			Trail:  rgb(0x701000), Teams: vividTeams(), Text: rgb(0xfff8e0), Accent: rgb(0xffa818), Shade: maroon,
		},
		{
			Name: "neon", Description: "Hot pink that cools to electric cyan",
			Colors: ramp(0xff40a8, 0xe030f0, 0x8848ff, 0x2890ff, 0x10f8e8),
			Levels: ramp(0x3010ff, 0xa020ff, 0xff20b0, 0xff60d0, 0x70c0ff, 0x10ffe8),
			Trail:  rgb(0x480c78), Teams: vividTeams(), Text: white, Accent: rgb(0xff40a8), Shade: navy,
		},
		{
			Name: "night", Description: "Amber and red with no blue light, menus included",
			Colors: ramp(0xf08800, 0xe05800, 0xc83000, 0xa81400),
			Levels: ramp(0xff0000, 0xff2000, 0xff5000, 0xff7800, 0xff9800),
			Trail:  rgb(0x580800), Teams: warmTeams(), Text: rgb(0xffb000), Accent: rgb(0xff5000), Shade: maroon,
		},
		{
			Name: "colorblind", Description: "Blue at birth, orange when old; distinct under simulated protanopia, deuteranopia and tritanopia",
			Colors: ramp(0x1860f0, 0x88d0ff, 0xffe860, 0xf07000),
			Levels: ramp(0x1040ff, 0x40a0ff, 0xc0e0ff, 0xffe860, 0xff8000),
			Trail:  rgb(0x383838),
			Teams:  [4]color.RGBA{rgb(0x1868ff), rgb(0xffc000), rgb(0xc03000), rgb(0x68d8ff)},
			Text:   white, Accent: rgb(0xffb000), Shade: navy,
		},
		{
			Name: "green", Description: "One colour, with the afterglow of an old monitor",
			Colors: ramp(0x20ff50),
			Teams:  vividTeams(), Text: rgb(0xd8ffe0), Accent: rgb(0x20ff50), Shade: navy,
		},
		{
			Name: "white", Description: "One colour, plain white",
			Colors: ramp(0xffffff),
			Teams:  vividTeams(), Text: white, Accent: rgb(0x90c0ff), Shade: navy,
		},
	}
}

func vividTeams() [4]color.RGBA {
	return [4]color.RGBA{rgb(0x18b8ff), rgb(0xff5030), rgb(0x60f040), rgb(0xd050ff)}
}

func warmTeams() [4]color.RGBA {
	return [4]color.RGBA{rgb(0xe81000), rgb(0xc07000), rgb(0x70a000), rgb(0x842400)}
}

func ramp(hex ...uint32) []color.RGBA {
	colors := make([]color.RGBA, len(hex))
	for i, h := range hex {
		colors[i] = rgb(h)
	}
	return colors
}

func rgb(hex uint32) color.RGBA {
	return color.RGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}
