package app

import (
	"fmt"
	"image"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/input"
	"lifepanel/internal/app/ui"
	"lifepanel/internal/settings"
	"lifepanel/internal/testenv/reference"
)

const inAquarium = "[life]\nplaylist = 'aquarium'\n"

func (d *desk) inLenia() bool { return d.run().Board.Rule().Family() == engine.Lenia }

// ledsOf returns the strongest channel of each LED, and their sum.
func ledsOf(img *image.RGBA) (leds []int, sum int) {
	for pixel := range slices.Chunk(img.Pix, 4) {
		level := int(slices.Max(pixel[:3]))
		if level < 64 { // the marks on the ground
			level = 0
		}
		leds, sum = append(leds, level), sum+level
	}
	return leds, sum
}

// TestADayOfTheAquarium judges by the panel's pictures. It takes a whole day if LIFEPANEL_DAY is set.
func TestADayOfTheAquarium(t *testing.T) {
	length := time.Duration(reference.Scale(20, 100, 900)) * time.Second
	if os.Getenv("LIFEPANEL_DAY") != "" {
		length = 24 * time.Hour
	}
	for _, size := range []image.Point{{64, 64}, {64, 32}} {
		t.Run(fmt.Sprintf("%dx%d", size.X, size.Y), func(t *testing.T) {
			const look = 250 * time.Millisecond
			d := newDesk(t, panel(size.X, size.Y)+inAquarium)
			var inView, frozen, longestFrozen time.Duration
			var before []int
			run, species, casts, arrivals := d.run(), map[string]bool{}, 0, 0
			for end := d.now().Add(length); d.now().Before(end); {
				d.wait(look)
				if now := d.run(); now != run {
					if now.Title == run.Title || !d.inLenia() {
						t.Fatalf("%s follows %s", now.Title, run.Title)
					}
					if casts++; run.Altered {
						arrivals++
					}
					run, species[now.Title] = now, true
				}
				// Half of the faintest creature gives the light of 35 full LEDs. A maze outweighs any two creatures.
				leds, sum := ledsOf(d.shown)
				maze := run.Board.Mass() > 740
				if sum > 35*255 && !maze {
					inView += look
				}
				change := 0
				for i := range before {
					change += max(leds[i]-before[i], before[i]-leds[i])
				}
				if frozen += look; !maze && change > sum/100 {
					frozen = 0
				}
				before, longestFrozen = leds, max(longestFrozen, frozen)
			}
			t.Logf("in view %.2f%%, longest maze or still picture %v, %d casts of %d species, %d with newcomers",
				100*float64(inView)/float64(length), longestFrozen, casts, len(species), arrivals)
			if inView < length*98/100 && length > 10*time.Minute || inView < length*9/10 || longestFrozen > 5*time.Second {
				t.Error("that is too dull")
			}
		})
	}
}

func TestTheAquariumSaysWhyItCannotPlay(t *testing.T) {
	for config, want := range map[string]string{matrix: "needs a colour panel", panel(32, 8): "at least 16x16"} {
		d := newDesk(t, config+inAquarium)
		if d.wait(time.Second); d.inLenia() || !strings.Contains(d.warnings(), want) {
			t.Errorf("%v plays, with the warnings %s", d.run().Board.Rule(), d.warnings())
		}
		if err := d.changes.Set(settings.PlaylistKey, "Aquarium"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("asking for it gives %v", err)
		}
		for range 8 {
			if ui.NextPlaylist(d.ui); d.player.Settings().Life.Playlist == settings.AquariumPlaylist {
				t.Fatal("the controls offer the aquarium")
			}
		}
	}
}

func TestTheAquariumAsAnItem(t *testing.T) {
	d := newDesk(t, panel(16, 16)+"[life]\nplaylist = 'mine'\n[playlists.mine]\nitems = [{ name = 'aquarium', for = '3s' }, 'glider']\n")
	if d.run().Keeper == nil {
		t.Fatalf("%s plays", d.run().Name)
	}
	d.until("the next item", 4*time.Second, func() bool { return d.run().Name == "glider" })
}

// withNewcomer returns an aquarium just after a second egg has been laid.
func withNewcomer(t *testing.T) *desk {
	d := newDesk(t, panel(32, 32)+inAquarium)
	for range 40 {
		if d.run().Title == "Orbium" {
			break
		}
		d.director.Next()
	}
	d.until("a newcomer", 40*time.Second, func() bool { return d.run().Altered })
	return d
}

func TestACastOutlastsAPauseARestartAndAReplay(t *testing.T) {
	d := withNewcomer(t)
	d.director.SetPaused(true)
	board := d.run().Board.Clone()
	restarted := d.reboot(panel(32, 32)+inAquarium, d.FinalMemory())
	if !restarted.run().Board.Equal(board) || restarted.run().Keeper == nil || restarted.run().Title != "Orbium" {
		t.Errorf("after a restart %q has %d cells, want %d, and the keeper %p", restarted.run().Title, restarted.run().Board.Population(), board.Population(), restarted.run().Keeper)
	}
	d.director.Restart()
	d.director.SetPaused(false)
	d.until("the same generation", 40*time.Second, func() bool { return d.run().Board.Generation() == board.Generation() })
	if !d.run().Board.Equal(board) {
		t.Error("the newcomer came elsewhere in the replay")
	}
}

func TestTheEditorTurnsMAndSWhileTheCreatureSwims(t *testing.T) {
	d := withNewcomer(t)
	run := d.run()
	d.do(hold(input.Rule), press(input.Knob), twist(3), press(input.Knob))
	d.wait(time.Second)
	if rule := run.Board.Rule().String(); d.run() != run || rule != "lenia/R13,T10,m0.152,s0.0145" || run.Board.Mass() < 60 {
		t.Errorf("%v has a mass of %.0f on the screen %s", d.run().Board.Rule(), d.run().Board.Mass(), d.screens().Name())
	}
}

func TestALeniaRuleGetsACreatureAndRoomForIt(t *testing.T) {
	d := newDesk(t, panel(32, 32))
	d.mustSet(settings.Rule, "lenia/scutium")
	if title := d.set.RuleTitle(d.run().Board.Rule()); title != "Scutium" {
		t.Errorf("the rule is called %s", title)
	}
	d.wait(10 * time.Second)
	if _, sum := ledsOf(d.shown); d.run().Board.Width() != 64 || d.run().Board.Mass() > 150 || sum < 140*255 {
		t.Errorf("a world %d wide has a mass of %.0f, and lights %d LEDs", d.run().Board.Width(), d.run().Board.Mass(), sum/255)
	}
}

// BenchmarkAquarium is one second of it, with its frames, its camera and the rehearsals of eggs.
func BenchmarkAquarium(b *testing.B) {
	for _, height := range []int{32, 64} {
		b.Run(fmt.Sprintf("64x%d", height), func(b *testing.B) {
			d := newDesk(b, panel(64, height)+inAquarium)
			for b.Loop() {
				d.wait(time.Second)
			}
		})
	}
}

func TestAnOwnersPlaylistCalledAquariumStillPlays(t *testing.T) {
	for _, display := range []string{matrix, panel(32, 32)} {
		d := newDesk(t, display+"[life]\nplaylist = 'aquarium'\n[playlists.aquarium]\nitems = ['glider', 'toad']\n")
		for _, want := range []string{"glider", "toad", "glider"} {
			expect(t, "on show, and the warnings", d.Status().Pattern+d.warnings(), want+"[]")
			d.director.Next()
		}
	}
}
