package input

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

const ms = time.Millisecond

var allPins = Pins{Play: 5, Step: 6, Rule: 13, Pattern: 16, Knob: 26, KnobA: 20, KnobB: 21}

func TestMain(m *testing.M) {
	// Properties are checked on the same cases every time, unless flags say otherwise.
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	if os.Getenv("LIFEPANEL_THOROUGH") != "" {
		_ = flag.Set("rapid.checks", "3000")
	}
	os.Exit(m.Run())
}

// A bench works the switches of a decoder on a clock of its own.
type bench struct {
	decoder *Decoder
	config  Config
	levels  Levels
	elapsed time.Duration
	got     []Gesture
	log     []string
}

func newBench(c Config, closed ...Pin) *bench {
	b := &bench{config: c}
	if !c.ActiveHigh {
		b.levels = ^b.levels
	}
	for _, pin := range closed {
		b.levels = b.levels.With(pin, c.ActiveHigh)
	}
	var err error
	b.decoder, err = NewDecoder(c, b.levels, func(g Gesture) {
		b.got = append(b.got, g)
		b.log = append(b.log, fmt.Sprint(b.elapsed.Milliseconds(), " ", g))
	})
	if err != nil {
		panic(err)
	}
	return b
}

func (b *bench) now() time.Time { return time.Unix(0, 0).Add(b.elapsed) }

func (b *bench) set(pin Pin, closed bool) {
	b.levels = b.levels.With(pin, closed == b.config.ActiveHigh)
	b.decoder.Set(b.now(), b.levels)
}

// wait lets time pass, ticking only when the decoder asks for it.
func (b *bench) wait(d time.Duration) {
	end := b.now().Add(d)
	for due := b.decoder.Deadline(); !due.IsZero() && !due.After(end); due = b.decoder.Deadline() {
		b.elapsed += max(due.Sub(b.now()), 0)
		b.decoder.Tick(b.now())
	}
	b.elapsed += end.Sub(b.now())
}

func (b *bench) push(pin Pin, d time.Duration) {
	b.set(pin, true)
	b.wait(d)
	b.set(pin, false)
}

// bounce moves a contact with up to 5 ms of chatter. The kernel merges fast
// edges, so a level may also be reported twice.
func (b *bench) bounce(t *rapid.T, pin Pin, closed bool) {
	for range rapid.IntRange(0, 5).Draw(t, "bounces") {
		b.set(pin, rapid.Bool().Draw(t, "level"))
		b.wait(time.Duration(rapid.IntRange(1, 1000).Draw(t, "µs")) * time.Microsecond)
	}
	b.set(pin, closed)
}

func TestButtonTiming(t *testing.T) {
	for name, test := range map[string]struct {
		down []Pin
		do   func(*bench)
		want string
	}{
		"press on release":     {nil, func(b *bench) { b.push(5, 100*ms) }, "110 press play"},
		"longest press":        {nil, func(b *bench) { b.push(5, 599*ms) }, "609 press play"},
		"one hold, no press":   {nil, func(b *bench) { b.push(13, 5000*ms) }, "600 hold rule"},
		"step on the way down": {nil, func(b *bench) { b.push(6, 100*ms) }, "10 press step"},
		"step repeats":         {nil, func(b *bench) { b.push(6, 850*ms) }, "10 press step, 600 hold step, 700 repeat step, 800 repeat step"},
		"a spike is nothing":   {nil, func(b *bench) { b.push(6, 9*ms) }, ""},
		"a crackle in a hold": {nil, func(b *bench) {
			b.push(16, 598*ms)
			b.wait(4 * ms)
			b.push(16, 100*ms)
		}, "602 hold pattern"},
		"two at once": {nil, func(b *bench) {
			b.set(26, true)
			b.push(5, 50*ms)
		}, "60 press play, 600 hold knob"},
		"down at start-up": {[]Pin{5, 6}, func(b *bench) {
			b.wait(2000 * ms)
			b.set(5, false)
			b.wait(100 * ms)
			b.push(5, 50*ms)
		}, "2160 press play"},
		"no burst after a stall": {nil, func(b *bench) {
			b.set(6, true)
			b.wait(650 * ms)
			b.elapsed += 5000 * ms
			b.wait(50 * ms)
			b.set(6, false)
		}, "10 press step, 600 hold step, 5650 repeat step"},
		"a stall is not a hold": {nil, func(b *bench) {
			b.set(5, true)
			b.elapsed += 2000 * ms
			b.set(5, false)
		}, "2010 press play"},
	} {
		for _, activeHigh := range []bool{false, true} {
			b := newBench(Config{Pins: allPins, ActiveHigh: activeHigh}, test.down...)
			test.do(b)
			b.wait(time.Minute)
			if got := strings.Join(b.log, ", "); got != test.want {
				t.Errorf("%s (active high %t): got %q, want %q", name, activeHigh, got, test.want)
			}
			if !b.decoder.Deadline().IsZero() {
				t.Errorf("%s: the decoder never comes to rest", name)
			}
		}
	}
}

func TestStepWithoutRepeatHoldsWithNoPress(t *testing.T) {
	b := newBench(Config{Pins: allPins, NoRepeat: true})
	b.push(6, 900*ms)
	b.wait(100 * ms)
	b.push(6, 100*ms)
	b.wait(time.Minute)
	if got, want := strings.Join(b.log, ", "), "600 hold step, 1110 press step"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBouncingPushIsOneGesture(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// Any of the controls may be absent.
		c := Config{Pins: allPins, ActiveHigh: rapid.Bool().Draw(t, "active high")}
		fitted := []*Pin{Play: &c.Play, Step: &c.Step, Rule: &c.Rule, Pattern: &c.Pattern, Knob: &c.Knob}
		for _, pin := range fitted {
			if rapid.IntRange(0, 3).Draw(t, "absent") == 3 {
				*pin = NoPin
			}
		}
		b := newBench(c)
		var want []Gesture
		for range rapid.IntRange(1, 12).Draw(t, "pushes") {
			control := Control(rapid.IntRange(0, 4).Draw(t, "control"))
			length := time.Duration(rapid.SampledFrom([]int{11, 80, 585, 620}).Draw(t, "ms")) * ms
			pin := allPins.Wires()[control].Pin
			b.bounce(t, pin, true)
			b.wait(length)
			b.bounce(t, pin, false)
			b.wait(11 * ms)
			if *fitted[control] == NoPin {
				continue
			}
			if length < holdTime || control == Step {
				want = append(want, Gesture{Kind: Press, Control: control})
			}
			if length > holdTime {
				want = append(want, Gesture{Kind: Hold, Control: control})
			}
		}
		if diff := cmp.Diff(want, b.got); diff != "" {
			t.Fatal(diff)
		}
	})
}

// contacts says which of A and B are closed at a shaft angle, in quarter cycles clockwise.
func contacts(angle int) (a, b bool) { return angle&3 == 1 || angle&3 == 2, angle&3 >= 2 }

// The shaft wanders at any speed, turning back anywhere, also in the middle of
// a click. A step is owed exactly when it reaches a detent other than the last.
func TestOneClickIsOneStep(t *testing.T) {
	for encoder, perClick := range map[Encoder]int{FullStep: 4, HalfStep: 2, QuarterStep: 1} {
		t.Run(encoder.String(), rapid.MakeCheck(func(t *rapid.T) {
			c := Config{Pins: allPins, Encoder: encoder, Reverse: rapid.Bool().Draw(t, "reverse"), ActiveHigh: rapid.Bool().Draw(t, "active high")}
			angle := min(perClick, 2) * rapid.IntRange(0, 3).Draw(t, "rest")
			var closed []Pin
			if a, _ := contacts(angle); a {
				closed = append(closed, c.KnobA)
			}
			if _, b := contacts(angle); b {
				closed = append(closed, c.KnobB)
			}
			b := newBench(c, closed...)
			var want []Gesture
			detent, direction := angle, 1
			for range rapid.IntRange(1, 80).Draw(t, "moves") {
				if rapid.IntRange(0, 4).Draw(t, "turn back") == 4 {
					direction = -direction
					b.wait(11 * ms) // no hand is quicker
				}
				wasA, _ := contacts(angle)
				angle += direction
				if nowA, nowB := contacts(angle); nowA != wasA {
					b.bounce(t, c.KnobA, nowA)
				} else {
					b.bounce(t, c.KnobB, nowB)
				}
				b.wait(rapid.SampledFrom([]time.Duration{0, ms / 2, 4 * ms, 3000 * ms}).Draw(t, "pause"))
				if angle == detent+direction*perClick {
					detent = angle
					want = append(want, turn(map[bool]int{false: direction, true: -direction}[c.Reverse]))
				}
			}
			b.wait(time.Second)
			if diff := cmp.Diff(want, b.got); diff != "" {
				t.Fatal(diff)
			}
		}))
	}
}

func TestKnobRecovers(t *testing.T) {
	// Phases are A and B, 1 for open; the first is the one at start-up.
	for phases, want := range map[string]int{
		"11 00 10 11":             1,  // the first phase was lost
		"11 10 01 11":             -1, // the middle one
		"11 00 11 01 00 10 11":    1,  // no direction, then a whole click
		"10 11 01 00 10 11":       1,  // started at the end of a click
		"01 00 10 11 10 00 01 11": 0,
	} {
		got := 0
		var k *knob
		for text := range strings.FieldsSeq(phases) {
			p := phase(text[0]-'0')<<1 | phase(text[1]-'0')
			if k == nil {
				k = newKnob(Config{}, p)
			}
			k.set(time.Time{}, p, func(g Gesture) { got += g.Steps })
		}
		if got != want {
			t.Errorf("%s: %d clicks, want %d", phases, got, want)
		}
	}
}

func BenchmarkEdge(b *testing.B) {
	clicks := 0
	d, err := NewDecoder(Config{Pins: allPins}, ^Levels(0), func(Gesture) { clicks++ })
	if err != nil {
		b.Fatal(err)
	}
	now, angle := time.Now(), 0
	b.ReportAllocs()
	for b.Loop() {
		angle++
		closedA, closedB := contacts(angle)
		d.Set(now, (^Levels(0)).With(allPins.KnobA, !closedA).With(allPins.KnobB, !closedB))
	}
	if clicks != angle/4 {
		b.Fatalf("%d clicks from %d edges", clicks, angle)
	}
}

func TestTurningWithTheKnobPushedIn(t *testing.T) {
	config := Config{Pins: Pins{Play: NoPin, Step: NoPin, Rule: NoPin, Pattern: NoPin, Knob: 5, KnobA: 6, KnobB: 7}}
	for _, jammed := range []bool{false, true} {
		var got []Gesture
		levels, now := (^Levels(0)).With(5, !jammed), time.Unix(0, 0)
		d, err := NewDecoder(config, levels, func(g Gesture) { got = append(got, g) })
		if err != nil {
			t.Fatal(err)
		}
		set := func(pin Pin, high bool, after time.Duration) {
			levels, now = levels.With(pin, high), now.Add(after)
			d.Set(now, levels)
		}
		set(5, false, 0)
		for i, pin := range []Pin{6, 7, 6, 7} {
			set(pin, i >= 2, 20*time.Millisecond)
		}
		set(5, false, time.Second)
		set(5, true, 0)
		set(5, true, time.Second)
		if want := []Gesture{{Kind: Turn, Control: Knob, Steps: 1, Pressed: !jammed}}; !slices.Equal(got, want) {
			t.Errorf("with a jammed switch %v: got %#v", jammed, got)
		}
	}
}
