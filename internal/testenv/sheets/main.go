// Sheets draws contact sheets of the appliance, for a person to look at.
//
//	go run ./internal/testenv/sheets -size 32x8 -mono -scenes 30 sheet.png
//	go run ./internal/testenv/sheets -life 'playlist = "experiments"' -scenes 27 sheet.png
//	go run ./internal/testenv/sheets -manual docs/images
//
// A sheet has some moments of each scene side by side, under its name, world and length. The last
// frame of each comes 0.15 s after the one before, to show how much moves.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"log"
	"os"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"
)

func main() {
	size := flag.String("size", "64x32", "of the panel")
	mono := flag.Bool("mono", false, "a panel of one colour")
	life := flag.String("life", `playlist = "variety"`, "the config's table [life], and any tables after it")
	scenes := flag.Int("scenes", 24, "how many to draw")
	moments := flag.Int("moments", 3, "of each scene")
	seed := flag.Uint64("seed", 1, "for all that is random")
	manual := flag.Bool("manual", false, "draw the manual's pictures into a folder")
	flag.Parse()
	var panel image.Point
	_, err := fmt.Sscanf(*size, "%dx%d", &panel.X, &panel.Y)
	switch {
	case err != nil || flag.NArg() != 1 || *scenes < 1 || *moments < 1:
		flag.Usage()
		os.Exit(2)
	case *manual:
		err = drawManual(flag.Arg(0))
	default:
		err = drawScenes(flag.Arg(0), panel, *mono, *life, *scenes, *moments, *seed)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func drawScenes(path string, panel image.Point, mono bool, life string, scenes, moments int, seed uint64) error {
	d, err := newDesk(panel, mono, life, seed)
	if err != nil {
		return err
	}
	const widest = 1700 // pixels
	scale, each := min(max(128/panel.X, 2), 6), moments+1
	var frames []*image.RGBA
	labels := map[int]string{}
	for n := range scenes {
		some, about := d.scene(scale, moments)
		labels[len(frames)], frames = fmt.Sprint(n+1, " ", about), append(frames, some...)
		fmt.Println(n+1, about)
	}
	return writeSheet(path, max(widest/(panel.X*scale+gap)/each, 1)*each, frames, labels)
}

// gap is the pixels between two frames.
const gap = 4

// writeSheet puts each label over the frame of that number.
func writeSheet(path string, columns int, frames []*image.RGBA, labels map[int]string) error {
	face, head := basicfont.Face7x13, 0
	if labels != nil {
		head = face.Height
	}
	cell := frames[0].Rect.Size().Add(image.Pt(gap, gap+head))
	sheet := image.NewRGBA(image.Rect(0, 0, columns*cell.X-gap, (len(frames)+columns-1)/columns*cell.Y-gap))
	draw.Draw(sheet, sheet.Rect, image.NewUniform(color.Gray{Y: 0x30}), image.Point{}, draw.Src)
	for i, frame := range frames {
		at := image.Pt(i%columns*cell.X, i/columns*cell.Y)
		draw.Draw(sheet, frame.Rect.Add(at).Add(image.Pt(0, head)), frame, image.Point{}, draw.Src)
		(&font.Drawer{Dst: sheet, Src: image.White, Face: face, Dot: fixed.P(at.X, at.Y+face.Ascent)}).DrawString(labels[i])
	}
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, sheet); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o644)
}
