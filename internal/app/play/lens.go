package play

import (
	"cmp"
	"image"
	"slices"

	"lifepanel/internal/autopilot/camera"
	"lifepanel/internal/autopilot/staging"
	"lifepanel/internal/render"
	"lifepanel/internal/render/viewport"
	"lifepanel/internal/settings"
)

// Framing says how a run asks to be shown.
type Framing struct {
	// Grid says that the board's size is the pattern's own, and must stay with it.
	Grid bool
	// Tile repeats a wrapped board across a larger panel.
	Tile bool
	// Close lets the camera zoom in, unless the owner has set a zoom.
	Close bool
	// Wide lets zoom "auto" merge cells, which suits a large pattern but makes a soup a haze.
	Wide bool
	// Blur limits the owner's fades and trails.
	Blur Blur
	// First is the opening shot. Without one, the run opens on the middle of the board.
	First *camera.Shot
}

// Blur says how much of one generation may be seen in the next.
type Blur uint8

// The blurs.
const (
	OwnersBlur  Blur = iota
	ShortTrails      // a quarter of their length, for a picture that is busy all over
	NoBlur           // no fades or trails, where each generation must be seen as it is
)

// CameraOptions returns what the camera may do with a run under the owner's settings.
func (f Framing) CameraOptions(set *settings.Settings) camera.Options {
	life := &set.Life
	o := camera.Options{Panel: set.PanelSize(), Speed: life.Speed}
	widest, closest := life.Zoom.Level, life.Zoom.Level
	switch {
	case f.Tile:
	case life.Zoom.Auto && f.Wide:
		widest, closest = viewport.Quarter, viewport.Four
	case life.Zoom.Auto, f.Close && !life.ZoomChosen && life.Camera == settings.CameraFollow:
		closest = viewport.Four
	}
	for zoom := widest; zoom <= closest && (zoom == widest || zoom.LEDs() <= min(o.Panel.X, o.Panel.Y)); zoom++ {
		o.Zooms = append(o.Zooms, zoom)
	}
	return o
}

// Lens decides which part of the board is on the panel: the camera's choice, or the owner's.
type Lens struct {
	player  *Player
	options camera.Options
	mode    settings.CameraMode
	filming bool
}

// Viewport returns the part of the board on the panel.
func (l *Lens) Viewport() viewport.Viewport { return l.player.Picture.renderer.Viewport() }

// Manual reports whether the owner has taken the view over.
func (l *Lens) Manual() bool { return l.player.Run.manual }

// open shows a run where it was last seen, or else at its opening shot.
func (l *Lens) open() {
	p, r := l.player, l.player.Run
	l.options, l.mode = r.Framing.CameraOptions(p.set), p.set.Life.Camera
	if r.View == nil {
		shot := camera.Centered(r.Board, l.options)
		if r.Framing.First != nil {
			shot = *r.Framing.First
		}
		if whole, ok := l.scriptShot(); ok {
			shot = whole
		}
		r.View = new(shot.View())
	}
	l.set(*r.View, render.Pan)
	l.film()
}

// scriptShot returns the shot that holds all of the run's script, if there is one.
func (l *Lens) scriptShot() (camera.Shot, bool) {
	r := l.player.Run
	cells := cmp.Or(r.Script.Bounds, r.Script.Machine.Whole)
	if cells.Empty() || l.mode == settings.CameraFixed {
		return camera.Shot{}, false
	}
	shot := camera.Framing(r.Board, Framing{Close: true, Wide: true}.CameraOptions(l.player.set), cells)
	window := shot.Zoom.Window(l.options.Panel)
	whole := cells.Dx() <= window.X && cells.Dy() <= window.Y
	if m := r.Script.Machine; !m.Focus.Empty() && (!whole || shot.Zoom < viewport.One) {
		options := Framing{}.CameraOptions(l.player.set)
		options.Zooms = options.Zooms[:1]
		view := image.Rectangle{Max: options.Zooms[0].Window(options.Panel)}.Add(m.Whole.Min)
		return camera.Framing(r.Board, options, slid(slid(view, m.Focus), m.Output)), true
	}
	return shot, whole
}

// machine returns where to look at the run, for as long as it is the library's.
func (r *Run) machine() staging.Machine {
	if r.Altered || r.Edited {
		return staging.Machine{}
	}
	return r.Script.Machine
}

// slid returns a window that is moved as little as will take in some cells, or their bottom right if they do not fit.
func slid(window, cells image.Rectangle) image.Rectangle {
	if cells.Empty() {
		return window
	}
	window = window.Add(image.Pt(min(cells.Min.X-window.Min.X, 0), min(cells.Min.Y-window.Min.Y, 0)))
	return window.Add(image.Pt(max(cells.Max.X-window.Max.X, 0), max(cells.Max.Y-window.Max.Y, 0)))
}

func (l *Lens) set(view viewport.View, how render.Move) {
	p := l.player
	view.Tile = p.Run.Framing.Tile
	p.Picture.renderer.SetView(view, how)
	view = l.Viewport().View()
	p.Run.View = &view
}

func (l *Lens) takeSettings() {
	p := l.player
	old, options := l.options, p.Run.Framing.CameraOptions(p.set)
	reframed := options.Panel != old.Panel || !slices.Equal(options.Zooms, old.Zooms) || l.mode != p.set.Life.Camera
	if !reframed && options.Speed == old.Speed {
		l.set(*p.Run.View, render.Pan) // the renderer may be a new one
		return
	}
	l.options, l.mode, p.Run.manual = options, p.set.Life.Camera, p.Run.manual && !reframed
	l.set(*p.Run.View, render.Pan)
	if reframed && l.mode == settings.CameraFixed && p.Run.Performer == nil {
		shot := camera.Centered(p.Run.Board, options)
		l.set(shot.View(), render.CrossFade)
	}
	l.film()
}

// film has the camera plan from the present view, if it is the camera's turn.
func (l *Lens) film() {
	p, r := l.player, l.player.Run
	p.Picture.renderer.SetMark(r.machine().Output)
	_, framed := l.scriptShot()
	held := r.manual || r.Performer != nil || framed && (p.scripted || r.machine() != staging.Machine{})
	if zooms := l.options.Zooms; !held && !slices.Contains(zooms, r.View.Zoom) {
		l.zoomTo(min(max(r.View.Zoom, zooms[0]), zooms[len(zooms)-1]))
	}
	window := r.View.Zoom.Window(l.options.Panel)
	repeated := r.Framing.Tile && r.Board.Width() <= window.X && r.Board.Height() <= window.Y
	l.filming = !held && l.mode == settings.CameraFollow && !repeated
	if !l.filming {
		p.pilot.StopFilming()
		return
	}
	p.pilot.Film(r.Board, l.options, camera.Shot{Corner: r.View.Corner, Zoom: r.View.Zoom})
	l.track()
}

// track moves the view to the camera's shot for the present generation.
func (l *Lens) track() {
	if !l.filming {
		return
	}
	shot, cut := l.player.pilot.Shot(l.player.Run.Board)
	if view := l.player.Run.View; shot.Corner != view.Corner || shot.Zoom != view.Zoom || shot.Fraction != view.Fraction {
		how := render.Pan
		if cut {
			how = render.CrossFade
		}
		l.set(shot.View(), how)
	}
}

func (l *Lens) zoomTo(zoom viewport.Zoom) {
	window := l.Viewport().Window()
	l.set(viewport.Around(window.Min.Add(window.Size().Div(2)), l.options.Panel, zoom), render.CrossFade)
}

// TakeOver stops the camera, until HandBack or the next run.
func (l *Lens) TakeOver() {
	if !l.player.Run.manual {
		l.player.Run.manual = true
		l.set(viewport.View{Corner: l.player.Run.View.Corner, Zoom: l.player.Run.View.Zoom}, render.Pan) // on whole cells, for drawing
		l.film()
	}
	l.player.Picture.Repaint()
}

// HandBack lets the camera go on from the owner's view.
func (l *Lens) HandBack() {
	if l.player.Run.manual {
		l.player.Run.manual = false
		l.film()
		l.player.Picture.Repaint()
	}
}

// Pan moves the view by about that many LEDs.
func (l *Lens) Pan(leds image.Point) {
	l.TakeOver()
	view := *l.player.Run.View
	side := view.Zoom.LEDs()
	away := func(n int) int { return (n + min(max(n, -1), 1)*(side-1)) / side * view.Zoom.Cells() } // at least one square
	view.Corner = view.Corner.Add(image.Pt(away(leds.X), away(leds.Y)))
	l.set(view, render.Pan)
}

// Zoom doubles the size of a cell that many times, as far as it goes.
func (l *Lens) Zoom(steps int) {
	l.TakeOver()
	zoom := viewport.Zoom(min(max(int(l.player.Run.View.Zoom)+steps, int(viewport.Quarter)), int(viewport.Four)))
	for zoom.LEDs() > min(l.options.Panel.X, l.options.Panel.Y) {
		zoom--
	}
	l.zoomTo(zoom)
}

// Reveal pans as little as will show some cells, at a zoom that keeps cells apart.
func (l *Lens) Reveal(cells image.Rectangle) {
	l.TakeOver()
	if l.player.Run.View.Zoom < viewport.One {
		l.zoomTo(viewport.One)
	}
	const margin = 2 // cells
	l.set(l.Viewport().Reveal(cells, margin), render.Pan)
}
