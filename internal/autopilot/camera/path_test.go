package camera

import (
	"image"
	"testing"

	"lifepanel/engine"
)

// pathAt returns a path that rests at (10, 10) in generation 100.
func pathAt() *path {
	p := &path{setup: newSetup(engine.Config{Width: 200, Height: 200, Rule: engine.Life()}, Options{Panel: square, Speed: 10})}
	p.rest(100, atRest(Shot{Corner: image.Pt(10, 10)}))
	return p
}

func legFrom(start int64, corner, move image.Point) leg {
	return leg{start: start, end: start + shortestLeg, from: Shot{Corner: corner}, move: move, span: shortestLeg}
}

func TestAPlanGoesOnFromTheLastLegThatIsKnown(t *testing.T) {
	p := pathAt()
	p.add(legFrom(100, image.Pt(10, 10), image.Pt(12, 0)))
	p.add(legFrom(124, image.Pt(22, 10), image.Pt(0, -6)))
	want := pose{shot: Shot{Corner: image.Pt(22, 4)}, move: image.Pt(0, -6), heading: [2]heading{{1, 124}, {-1, 148}}, cutAt: longAgo}
	if start, from := p.next(110); start != 148 || from != want {
		t.Errorf("goes on at %d from %+v", start, from)
	}
	// A halt is held for a whole leg, like any other course.
	want.move = image.Point{}
	for earliest, wantStart := range map[int64]int64{150: 172, 180: 180} {
		if start, from := p.next(earliest); start != wantStart || from != want {
			t.Errorf("from %d it goes on at %d from %+v", earliest, start, from)
		}
	}
	p.add(legFrom(148, image.Pt(22, 4), image.Point{}))
	if start, _ := p.next(175); start != 175 {
		t.Errorf("after a whole leg at rest it goes on at %d", start)
	}
}

func TestALateLegIsTakenOnlyIfNothingWouldJump(t *testing.T) {
	for move, inTime := range map[int]bool{0: true, 4: true, 6: false} {
		p := pathAt()
		p.advance(104)
		if p.add(legFrom(100, image.Pt(10, 10), image.Pt(move, 0))) != inTime || (p.leg.end == 124) != inTime {
			t.Errorf("a move of %d cells, 4 generations late: want %v", move, inTime)
		}
	}
}

func TestAnEditRenumbersWhatTheCameraRemembers(t *testing.T) {
	p, cut := pathAt(), legFrom(100, image.Pt(50, 50), image.Pt(12, 12))
	cut.cut = true
	p.add(cut)
	p.add(legFrom(124, image.Pt(62, 62), image.Point{}))
	p.advance(130)
	p.interrupt(1130)
	start, from := p.next(1130)
	if start != 1148 || from.cutAt != 1100 || from.heading != [2]heading{{1, 1124}, {1, 1124}} {
		t.Errorf("goes on at %d from %+v", start, from)
	}
	for _, back := range []image.Point{{-1, 0}, {0, -1}} {
		if !from.turnsBack(back, 1148, 25) || from.turnsBack(back, 1148, 24) || from.turnsBack(back.Mul(-1), 1148, 25) {
			t.Errorf("%v should turn back on a move that ended 24 generations before", back)
		}
	}
}

func TestAPlannerThatIsLeftFarBehindStartsFromTheBoardOnShow(t *testing.T) {
	b, o := placed(t, "glider", 40, engine.Wrap), Options{Panel: tiny, Speed: 10}
	b.SetGeneration(1000)
	r := newRecording(b, o, Centered(b, o)).play(lostLegs*shortestLeg, 0)
	if from := r.camera.order.board.Generation(); from != 1000 {
		t.Errorf("gave up early, at %d", from)
	}
	r.play(1, 0)
	if from := r.camera.order.board; !from.Equal(r.board) || from.Generation() != r.board.Generation() {
		t.Errorf("plans from %d while %d is on show", from.Generation(), r.board.Generation())
	}
	b.SetGeneration(1) // a board that has gone back has nothing to tell of what is to come
	if r.camera.Shot(b); r.camera.order.board.Generation() != r.board.Generation() {
		t.Error("plans from a board that has gone back")
	}
}

func TestOnlyASmoothRuleIsFilmedWithoutAPlan(t *testing.T) {
	life, o := placed(t, "glider", 64, engine.Wrap), Options{Panel: square, Speed: 10}
	r := newRecording(life, o, Shot{})
	r.board = hatchling(t, "orbium", engine.Config{Width: 64, Height: 64})
	if r.camera.Film(r.board, o, Shot{Corner: image.Pt(16, 16), Zoom: -1}); r.camera.Work() {
		t.Error("the plan for Life goes on")
	}
	if r.note(); r.shot != (Shot{Corner: image.Pt(24, 24)}) {
		t.Errorf("a zoom that is not allowed became %v", r.shot)
	}
	r.camera.Film(life, o, Shot{Corner: image.Pt(3, 4)})
	if shot, _ := r.camera.Shot(life); shot.Corner != image.Pt(3, 4) || !r.camera.Work() {
		t.Errorf("back in Life it films from %v, or has no plan", shot)
	}
}

func TestACreatureGlidesOnThroughAChangeAndAJumpGoesStraightToIt(t *testing.T) {
	b, o := hatchling(t, "orbium", engine.Config{Width: 64, Height: 64}), Options{Panel: image.Pt(32, 32)}
	steady, changed := newRecording(b, o, Opening(b, o)).play(20, 0), newRecording(b, o, Opening(b, o)).play(12, 0)
	changed.camera.Film(changed.board, o, changed.shot)
	if changed.play(8, 0).shot != steady.shot {
		t.Errorf("came to %v, want %v", changed.shot, steady.shot)
	}
	steady.board.Advance(30)
	for _, board := range []*engine.Board{steady.board, b} {
		if shot, _ := steady.camera.Shot(board); shareInView(board, o, shot) < 0.99 {
			t.Errorf("after a jump to %d it films from %v", board.Generation(), shot)
		}
	}
}

func TestACameraThatIsStoppedInAMoveStandsWhereItIs(t *testing.T) {
	b, o := placed(t, "lwss", 64, engine.Wrap), Options{Panel: strip, Speed: 10}
	r := newRecording(b, o, Opening(b, o)).play(10, unlimited)
	r.camera.Stop()
	if stopped := r.shot; r.still() || r.play(40, unlimited).shot != stopped {
		t.Errorf("stopped at %v, and went on to %v", stopped, r.shot)
	}
}
