// Command maketables makes the clock's tables: the noise that becomes each
// glyph, and the gliders that turn each face into the next.
//
//	maketables FOLDER [PATTERN]
//
// It writes the tables whose names match the pattern, or all. Its choices are
// seeded, so it writes the same again. It needs the SAT solver cadical.
package main

import (
	"bytes"
	"fmt"
	"hash/fnv"
	"image"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"

	"lifepanel/internal/clock/face"
	"lifepanel/internal/clock/tables"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 || len(os.Args) > 3 {
		log.Fatal("usage: maketables FOLDER [PATTERN]")
	}
	folder, pattern := os.Args[1], append(os.Args, "*")[2]
	made := 0
	for _, t := range allTables() {
		if wanted, _ := filepath.Match(pattern, t.file); !wanted {
			continue
		}
		log.Print(t.file)
		text := bytes.NewBufferString(tables.Header)
		if err := t.write(text); err != nil {
			log.Fatalf("%s: %v", t.file, err)
		}
		if err := os.WriteFile(filepath.Join(folder, t.file), text.Bytes(), 0o644); err != nil {
			log.Fatal(err)
		}
		made++
	}
	if made == 0 {
		log.Fatalf("no table is called %s: try 'noise-*' or 'changes-*'", pattern)
	}
}

type table struct {
	file  string
	write func(io.Writer) error
}

func allTables() (all []table) {
	for _, font := range face.Fonts() {
		all = append(all, table{tables.NoiseFile(font), func(w io.Writer) error { return writeNoise(w, font) }})
	}
	builds := sync.OnceValue(findBuilds)
	for _, l := range face.Layouts {
		if !l.Gliders() {
			continue
		}
		all = append(all, table{tables.ChangesFile(l), func(w io.Writer) error {
			plans, err := planDay(newWorkshop(l, findDeletions(), builds()))
			for _, p := range plans {
				tables.WritePlan(w, p)
			}
			return err
		}})
	}
	return all
}

func writeNoise(w io.Writer, font *face.Font) (err error) {
	for _, glyph := range font.Glyphs {
		var cells []image.Point
		if random := randomFor(font.Name, glyph); font.Blocks {
			cells = bloomNoise(font, glyph, random)
		} else if cells, err = snapNoise(font, glyph, random); err != nil {
			return fmt.Errorf("%q: %w", glyph, err)
		}
		tables.WriteNoise(w, font, glyph, cells)
	}
	return nil
}

// randomFor gives each piece of work its own stream, so that changing one leaves the others as they are.
func randomFor(names ...string) *rand.Rand {
	seed := fnv.New64a()
	fmt.Fprintf(seed, "%q", names)
	return rand.New(rand.NewPCG(seed.Sum64(), 0))
}
