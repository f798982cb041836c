// Package console runs the terminal display with its keys and mouse, for the
// daemon and for "lifepanel watch". However slow the terminal, its user never
// waits: frames that the terminal has no time for are skipped.
package console

import (
	"image"
	"image/draw"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/gdamore/tcell/v2"

	"lifepanel/display/terminal"
	"lifepanel/internal/text"
)

// closeWait is how long Close waits for a terminal that takes no output.
const closeWait = time.Second

// A Console is the terminal, taken over. Its methods may be called from any goroutine.
type Console struct {
	screen tcell.Screen
	// abandon restores what can be restored without writing to the terminal.
	abandon func()
	job     job

	mu     sync.Mutex
	latest frame
	help   []string

	fresh     chan struct{} // latest has changed
	events    chan Event
	closing   chan struct{}
	done      chan struct{}
	closeOnce sync.Once

	// The rest belongs to the goroutine that runs serve.
	incoming chan tcell.Event
	poll     <-chan time.Time // nil unless suspended
	shown    frame
	panel    *terminal.Dev // nil before the first frame
	brush    brush
	dragging *image.Point // the LED under the middle button, while that is down
	pasting  bool
}

type frame struct {
	picture    *image.RGBA
	brightness int
	status     string
}

func (f *frame) set(picture *image.RGBA, brightness int, status string) {
	if size := picture.Rect.Size(); f.picture == nil || f.picture.Rect.Size() != size {
		f.picture = image.NewRGBA(image.Rectangle{Max: size})
	}
	draw.Draw(f.picture, f.picture.Rect, picture, picture.Rect.Min, draw.Src)
	f.brightness, f.status = brightness, status
}

// start takes over an initialised screen.
func start(screen tcell.Screen, abandon func(), j job) *Console {
	c := &Console{
		screen: screen, abandon: abandon, job: j, incoming: make(chan tcell.Event), help: keyHelp,
		fresh: make(chan struct{}, 1), events: make(chan Event, 4096),
		closing: make(chan struct{}), done: make(chan struct{}),
	}
	go c.serve()
	return c
}

// Show copies a picture of any size, to be shown at a brightness in percent
// above a line of status. It returns at once.
func (c *Console) Show(img *image.RGBA, brightness int, status string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.latest.set(img, brightness, status)
	select {
	case c.fresh <- struct{}{}:
	default:
	}
}

// QuitOnly leaves all keys but Q out of the help, from the next [Console.Show] on.
func (c *Console) QuitOnly() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.help = keyHelp[:1]
}

// Events returns what the user does. A terminal that goes away is a [Quit].
// The channel is never closed.
func (c *Console) Events() <-chan Event { return c.events }

// Close gives the terminal back as it was found. A second call does nothing.
func (c *Console) Close() {
	c.closeOnce.Do(func() {
		close(c.closing)
		select {
		case <-c.done:
		case <-time.After(closeWait):
			c.abandon()
		}
	})
}

// serve is the only user of the screen, apart from the reader that it starts.
func (c *Console) serve() {
	// After a stop from outside, the shell has changed the terminal's modes and contents.
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	defer signal.Stop(continued)
	go c.screen.ChannelEvents(c.incoming, nil)
	defer func() { // also in a panic
		go func() {
			for range c.incoming { //nolint:revive // The screen cannot finish while its queue is full.
			}
		}()
		c.screen.Fini()
		close(c.done)
	}()
	c.screen.EnableMouse(tcell.MouseDragEvents)
	c.screen.EnablePaste()
	for {
		select {
		case <-c.closing:
			return
		case <-continued:
			c.suspend()
			c.resume()
		case <-c.poll:
			c.resume()
		case <-c.fresh:
			c.draw()
		case event := <-c.incoming:
			for _, e := range c.handle(event) {
				c.post(e)
			}
		}
	}
}

// post never waits, so that drawing goes on if nobody takes the events. The oldest go first.
func (c *Console) post(e Event) {
	if len(c.events) == cap(c.events) {
		select {
		case <-c.events:
		default:
		}
	}
	c.events <- e
}

func (c *Console) draw() {
	c.mu.Lock()
	if c.suspended() || c.latest.picture == nil {
		c.mu.Unlock()
		return
	}
	c.shown.set(c.latest.picture, c.latest.brightness, c.latest.status)
	help := c.help
	c.mu.Unlock()

	bounds := c.shown.picture.Rect
	if c.panel == nil || c.panel.Bounds() != bounds {
		var err error
		if c.panel, err = terminal.New(c.screen, bounds.Dx(), bounds.Dy()); err != nil {
			c.screen.Clear()
			c.screen.PutStr(0, 0, err.Error())
			c.screen.Show()
			return
		}
	}
	c.panel.SetCaption(text.Line(c.shown.status, 500), help)
	// Neither can fail: the brightness is in range, and a screen reports no errors.
	_ = c.panel.SetBrightness(min(max(c.shown.brightness, 0), 100))
	_ = c.panel.Draw(bounds, c.shown.picture, image.Point{})
}

// redraw repaints every character, whatever the terminal is thought to show.
func (c *Console) redraw() {
	if c.panel != nil {
		c.panel.Refresh()
	}
	c.screen.Sync()
}
