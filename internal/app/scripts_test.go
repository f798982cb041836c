package app

import (
	"image"
	"strings"
	"testing"
	"time"

	"lifepanel/input"
	"lifepanel/internal/app/banner"
)

func (d *desk) say(text string, stand time.Duration, wake bool) bool {
	d.t.Helper()
	shown, err := d.Message(text, stand, wake)
	d.must(err)
	d.publish()
	return shown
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

func TestMessagesQueueAndATouchDismissesThem(t *testing.T) {
	d := newDesk(t, matrix)
	d.say("one", 20*time.Second, false)
	first := d.run()
	for range 5 {
		d.say("more", 0, false)
	}
	if _, err := d.Message("too many", 0, false); err == nil {
		t.Error("the queue has no end")
	}
	d.wait(19 * time.Second)
	expect(t, "the first, after 19 s", d.run() == first && first.Board.Generation() == 0, true)
	d.wait(5 * time.Second)
	expect(t, "the second", d.run() != first && d.showsMessage(), true)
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
