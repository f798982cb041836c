//go:build rig

package rig

import (
	"fmt"
	"strings"
	"testing"

	"lifepanel/internal/command/testcard"
	"lifepanel/internal/testenv/ledmodel"
	"lifepanel/rig/guest"
)

// Setup borrows the hardware from a running daemon, learns controls on other
// pins through the kernel, and hands back a daemon that obeys them.
func TestSetupOnPi3(t *testing.T) {
	t.Parallel()
	g := guest.Borrow(t, guest.Pi3)
	// With a second name for a chip, periph closes standard input, where the answers come from.
	g.Run("ln -s gpiochip0 /dev/gpiochip4")
	g.Start(guest.Pi, matrixConfig(0))
	if report := g.Run("lifepanel doctor --config " + guest.ConfigPath); !strings.Contains(report, "No clash") {
		t.Errorf("beside the daemon, the doctor says:\n%s", report)
	}

	g.Run(`mkfifo /tmp/answers
		lifepanel setup --config ` + guest.ConfigPath + ` --socket /tmp/control.sock <>/tmp/answers >/tmp/screen 2>&1 &`)
	asked := func(words string) {
		t.Helper()
		g.Await(func() error {
			screen, _ := g.Try("cat /tmp/screen")
			if strings.Contains(screen, "\nlifepanel: ") {
				t.Fatalf("setup failed:\n%s", screen)
			}
			if !strings.Contains(screen, words) || !strings.HasSuffix(screen, ">") {
				return fmt.Errorf("want a question with %q:\n%s", words, screen)
			}
			return nil
		})
	}
	answer := func(words, line string) {
		t.Helper()
		asked(words)
		g.Run("echo " + line + " >/tmp/answers")
	}
	answer("Which panel", "max7219")
	answer("How many LEDs", "32x8")
	asked("test card")
	m, card := newMatrix(), testcard.Draw(32, 8, true)
	want := make(cells, 8)
	for i := range 32 * 8 {
		want[i/32] += map[bool]string{true: "#", false: "."}[card.Pix[4*i] > 0]
	}
	m.await(t, g, want)
	answer("test card", "y")
	answer("learn them", "yes")
	if feed(t, g, m.chips); !ledmodel.Dark(m.chips) {
		t.Error("the card stays lit")
	}
	asked("Press the play")
	g.Press(17)
	for _, absent := range []string{"step", "rule", "pattern", "knob"} {
		answer("Press the "+absent, "")
	}
	asked("Turn the knob")
	// Two whole cycles are four clicks of a half-step knob.
	for range 2 {
		g.Turn(23, 22, 1)
	}
	answer("Turn the knob", "")
	g.AwaitScript("grep ^Done /tmp/screen")

	config := string(g.ReadFile(guest.ConfigPath))
	for _, line := range []string{"play = 17", `step = "none"`, "knob_a = 23", "knob_b = 22", `encoder = "half"`, "speed = 4"} {
		if !strings.Contains(config, "\n"+line+"\n") {
			t.Errorf("the config lacks %s:\n%s", line, g.ReadFile("/tmp/screen"))
		}
	}
	// Edges count only once the daemon has taken the new pins.
	g.AwaitScript("grep -E 'GPIO17 .*lifepanel' /sys/kernel/debug/gpio || { mount -t debugfs none /sys/kernel/debug; false; }")
	g.Turn(23, 22, 3)
	g.AwaitStatus("six clicks", func(s guest.Status) bool { return s.Turns == 6 })
}
