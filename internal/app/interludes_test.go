package app

import (
	"strings"
	"testing"
	"time"

	"lifepanel/input"
	"lifepanel/internal/autopilot"
)

func TestMessagesDoNotHoldAPlaylistUp(t *testing.T) {
	d := newDesk(t, matrix+"[life]\nplaylist = 'mine'\n[playlists.mine]\nitems = [{ rule = 'seeds', world = '64x64', for = '5s' }, 'block']\n")
	d.mostPieces, d.pilot = 1, autopilot.NewPilot(1, 0) // its future stays unknown, as in a large world
	item := d.run()
	for range 6 {
		if d.wait(time.Second); d.director.Run() == item {
			d.say("hi", time.Second, false)
			d.until("the board", time.Minute, func() bool { return !d.showsMessage() })
		}
	}
	expect(t, "on show after six seconds between messages", d.director.Run().Name, "block")
	expect(t, "the item's time", item.Played, 5*time.Second)
}

func TestShortItemsLeaveRoomForAMessage(t *testing.T) {
	for _, item := range []string{"rule = 'day-and-night'", "pattern = 'pentadecathlon'"} {
		d := newDesk(t, matrix+"[life]\nplaylist = 'mine'\n[playlists.mine]\nitems = [{ "+item+", for = '1s' }, { rule = 'walled-cities', for = '1s' }]\n")
		for range 60 {
			d.wait(500 * time.Millisecond)
			if title := d.toast(); title != "" && !strings.HasSuffix(title, d.director.Title()) && !strings.HasSuffix(title, d.Caption().Rule) {
				t.Fatalf("%q is the title of another scene than %v", title, d.Caption())
			}
		}
		d.say("hello", 0, false)
		expect(t, "the screen", d.Status().Screen, "message")
	}
}

func TestAPreviewThatWearsOutPlaysAgain(t *testing.T) {
	d := newDesk(t, panel(32, 32)+"[life]\nspeed = 60\n")
	d.do(press(input.Step))
	d.pick("Pattern", familyOf(d, "die-hard"))
	d.point("Die hard")
	first := d.run()
	d.nextRun(10 * time.Second)
	expect(t, "the same preview, from its start", first.Board.Population() == 0 && d.run().Board.Equal(first.Start), true)
}
