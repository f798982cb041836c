// Sheets draws contact sheets of the appliance, for a person to look at.
//
//	go run ./internal/testenv/sheets -size 32x8 -mono -scenes 30 sheet.png
//	go run ./internal/testenv/sheets -life 'playlist = "experiments"' -scenes 27 sheet.png
//	go run ./internal/testenv/sheets -manual docs/images
//
// A sheet has three moments of each scene side by side, and what each scene was is printed.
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
	"time"
)

func main() {
	size := flag.String("size", "64x32", "of the panel")
	mono := flag.Bool("mono", false, "a panel of one colour")
	life := flag.String("life", `playlist = "variety"`, "the config's table [life], and any tables after it")
	scenes := flag.Int("scenes", 24, "how many to draw")
	seed := flag.Uint64("seed", 1, "for all that is random")
	manual := flag.Bool("manual", false, "draw the manual's pictures into a folder")
	flag.Parse()
	var panel image.Point
	_, err := fmt.Sscanf(*size, "%dx%d", &panel.X, &panel.Y)
	switch {
	case err != nil || flag.NArg() != 1:
		flag.Usage()
		os.Exit(2)
	case *manual:
		err = drawManual(flag.Arg(0))
	default:
		err = drawScenes(flag.Arg(0), panel, *mono, *life, *scenes, *seed)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func drawScenes(path string, panel image.Point, mono bool, life string, scenes int, seed uint64) error {
	d, err := newDesk(panel, mono, life, seed)
	if err != nil {
		return err
	}
	const widest, moments = 1700, 3 // pixels, and frames of a scene
	scale := min(max(128/panel.X, 2), 8)
	var frames []*image.RGBA
	for n := range scenes {
		some, about := d.scene(scale, 3*time.Second, 5*time.Second, 8*time.Second)
		frames = append(frames, some...)
		fmt.Println(n+1, about)
	}
	return writeSheet(path, max(widest/(panel.X*scale+gap)/moments, 1)*moments, frames)
}

// gap is the pixels between two frames.
const gap = 4

func writeSheet(path string, columns int, frames []*image.RGBA) error {
	cell := frames[0].Rect.Size().Add(image.Pt(gap, gap))
	sheet := image.NewRGBA(image.Rect(0, 0, columns*cell.X-gap, (len(frames)+columns-1)/columns*cell.Y-gap))
	draw.Draw(sheet, sheet.Rect, image.NewUniform(color.Gray{Y: 0x30}), image.Point{}, draw.Src)
	for i, frame := range frames {
		draw.Draw(sheet, frame.Rect.Add(image.Pt(i%columns*cell.X, i/columns*cell.Y)), frame, image.Point{}, draw.Src)
	}
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, sheet); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o644)
}
