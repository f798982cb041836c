package app

import (
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"lifepanel/input"
	"lifepanel/internal/app/banner"
)

func (d *desk) say(text string, stand time.Duration, wake bool) bool {
	d.t.Helper()
	return d.send(Text{Words: text, For: stand, Wake: wake}) == ""
}

func (d *desk) send(text Text) (remark string) {
	d.t.Helper()
	remark, err := d.Message(text)
	d.must(err)
	d.publish()
	return remark
}

func (d *desk) showsMessage() bool { return d.Status().Screen == "message" }

func TestScriptsSetAStateWhateverItWas(t *testing.T) {
	d := newDesk(t, matrix)
	for _, want := range []bool{false, false, true, true} {
		d.SetOn(want)
		d.SetPlaying(want)
		back := d.reboot(matrix, d.FinalMemory()).Status()
		expect(t, "on and playing", [2]bool{back.On, back.Playing}, [2]bool{want, want})
	}
}

func TestMessageShowsBurnsAndGivesTheBoardBack(t *testing.T) {
	for _, config := range []string{panel(8, 8), matrix, panel(64, 32), panel(1, 1)} {
		for _, text := range []string{"hi", "The build failed on a long Friday afternoon, and nobody knew why"} {
			d := newDesk(t, config+"[life]\nfade = false\n")
			d.load(wideDrawing)
			d.ui.Step(3)
			d.wait(10 * time.Second)
			want := d.run().Board.Clone()
			d.say(text, 0, false)
			r := d.run()
			expect(t, "what a save would get", d.Pattern().Cells.Population(), want.Population())
			seen := image.Rectangle{}
			d.until("the burning", time.Minute, func() bool {
				seen = seen.Union(d.player.Lens.Viewport().Window())
				return r.Board.Generation() > 0 || !d.showsMessage()
			})
			expect(t, "all of the text was in view", r.Start.Grid().LiveBounds().In(seen), true)
			d.until("the board", 4*time.Second, func() bool { return !d.showsMessage() })
			expect(t, "the board, still paused", [2]bool{d.run().Board.Equal(want), d.Status().Playing}, [2]bool{true, false})
		}
	}
}

// reading returns which of some texts is on the panel, or "".
func (d *desk) reading(texts ...string) string {
	for _, text := range texts {
		if written := banner.New(text, d.set.PanelSize(), 0, d.now()); d.showsMessage() && d.run().Start.Equal(written.Board()) {
			return text
		}
	}
	return ""
}

func TestAMessageEachSecondIsShownInTurn(t *testing.T) {
	texts := strings.Fields("10% 20% 30% 40% 50% 60% 70% 80% 90% 100%")
	for config, lag := range map[string]time.Duration{panel(64, 64): 0, matrix: 0, panel(8, 8): 10 * time.Second} {
		d, seen := newDesk(t, config), []string{}
		watch := func(length time.Duration) {
			for end := d.now().Add(length); d.now().Before(end); d.wait(100 * time.Millisecond) {
				seen = append(seen, d.reading(texts...))
			}
		}
		for _, text := range texts {
			expect(t, "the remark on "+text, d.send(Text{Words: text}), "")
			watch(time.Second)
		}
		watch(lag)
		expect(t, "shown", strings.TrimSpace(strings.Join(slices.Compact(seen), " ")), strings.Join(texts, " "))
	}
}

func TestAMessageThatHasBeenReadGivesWay(t *testing.T) {
	const failed, fixed = "Build failed", "Build fixed"
	for _, config := range []string{panel(64, 32), matrix, panel(8, 8)} {
		d := newDesk(t, config)
		d.say(failed, time.Hour, false)
		d.wait(time.Minute)
		expect(t, "with none to follow", d.reading(failed, fixed), failed)
		d.say(fixed, time.Hour, false)
		expect(t, "at once", d.reading(failed, fixed), fixed)

		d.say(failed, 0, false)
		r, seen := d.run(), image.Rectangle{}
		d.until("the next", 6*time.Second, func() bool {
			seen = seen.Union(d.player.Lens.Viewport().Window())
			d.publish()
			return d.run() != r
		})
		expect(t, "all of the text was in view first", r.Start.Grid().LiveBounds().In(seen), true)
		d.say("waits", 0, false)
		d.send(Text{Words: fixed, Replace: true})
		expect(t, "in place of one that is unread", d.reading(failed, fixed), fixed)
		d.until("the board", 10*time.Second, func() bool { return d.reading(fixed) == "" })
		d.publish()
		expect(t, "one that waited", d.showsMessage(), false)
	}
}

func TestMessageHasItsColour(t *testing.T) {
	for _, words := range []string{"Failed", "NO"} {
		d := newDesk(t, panel(64, 32))
		ink, err := banner.Ink("red")
		d.must(err)
		d.send(Text{Words: words, Palette: ink})
		d.wait(4 * time.Second)
		var sum [4]int
		for i, level := range d.shown.Pix {
			sum[i%4] += int(level)
		}
		expect(t, "red and nothing else", sum[0] > 0 && sum[1]+sum[2] == 0, true)
	}
}

func TestMessagesQueueAndATouchDismissesThem(t *testing.T) {
	d := newDesk(t, matrix)
	for i, text := range strings.Fields("a b c d e f g") {
		expect(t, "a remark on "+text, d.send(Text{Words: text}) != "", i == 6)
	}
	d.wait(time.Second)
	expect(t, "the second, with the oldest dropped", d.reading("a", "b", "c"), "c")
	d.do(twist(1))
	d.wait(5 * time.Second)
	expect(t, "after a touch", d.showsMessage(), false)

	d.do(press(input.Knob))
	d.say("later", 0, false)
	expect(t, "over a menu", d.Status().Screen, "menu")
	d.do(hold(input.Knob))
	expect(t, "once it has closed", d.showsMessage(), true)
}

func TestMessageRespectsOffAndNightUnlessTold(t *testing.T) {
	off := newDesk(t, darkNights)
	off.SetOn(false)
	for _, d := range []*desk{off, boot(t, parse(t, darkNights), Memory{}, noon.Add(11*time.Hour))} {
		expect(t, "shown", d.say("no", 0, false), false)
		expect(t, "brightness", d.Brightness(), 0)
		expect(t, "shown when told", d.say("yes", 0, true), true)
		expect(t, "shown in the light of another", d.say("no", 0, false), false)
		d.wait(3 * time.Second)
		expect(t, "lit for it", d.Brightness() == 40 && d.showsMessage(), true)
		d.wait(10 * time.Second)
		expect(t, "brightness afterwards", d.Brightness(), 0)
	}
}

func TestMessageIsOnlyText(t *testing.T) {
	for text, want := range map[string]string{
		"Café  crème\n": "Cafe creme", "Straße – “Łódź”": `Strasse - "Lodz"`, "Ｈｉ\u200b\tyou": "Hi you", "\x1b[2J日": "?[2J日",
		strings.Repeat("e\u0301", 500): strings.Repeat("e", 500), strings.Repeat("é", 501): "", " \n": "",
	} {
		if got, err := banner.Fold(text); got != want || (err != nil) != (want == "") {
			t.Errorf("%q folds to %q, %v", text, got, err)
		}
	}
	draw := func(text string) *desk { d := newDesk(t, matrix); d.say(text, 0, false); return d }
	expect(t, "placeholders", draw("a\x1b日").run().Board.Equal(draw("a??").run().Board), true)
	expect(t, "the widest", draw(strings.Repeat("ﷺ", 500)).showsMessage(), true)
}
