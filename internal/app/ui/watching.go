package ui

import (
	"time"

	"lifepanel/internal/render/screen"
)

// stats is the screen of generation and population.
type stats struct{}

func (stats) name() string           { return "stats" }
func (stats) timeout() time.Duration { return ReadingTimeout }

func (stats) handle(u *UI, m move) {
	if m.kind == turn {
		u.turnOnBoard(m.steps, m.pressed)
		return
	}
	u.Screens.closeTop()
}

func (stats) screen(u *UI) screen.Screen {
	r := u.Player.Run
	return &screen.Stats{
		Generation: r.Board.Generation(), Population: r.Board.Population(), History: r.Populations(),
		Hint: u.hint("speed", "close", ""), Since: u.Screens.touched,
	}
}

// stepping turns time both ways. After its hint it draws nothing, so that the steps can be seen.
type stepping struct{}

func openStepping(u *UI) {
	u.Screens.open(stepping{})
	u.Director.SetPaused(true)
	text := screen.Text{Label: "Turn: step", Value: "Push: play", Short: "Turn to step"}
	if u.byButtons {
		text = screen.Text{Label: "Step: on", Value: "Rule: back"}
	}
	u.Screens.Tell(screen.Toast{Text: text})
}

func (stepping) name() string             { return "step" }
func (stepping) timeout() time.Duration   { return MenuTimeout }
func (stepping) screen(*UI) screen.Screen { return nil }

func (stepping) handle(u *UI, m move) {
	if m.kind == turn {
		u.Step(int64(m.steps))
		return
	}
	u.Screens.closeTop()
	u.togglePlay()
}
