package sim

import (
	"fmt"
	"io"
	"strings"
	"time"
)

const (
	// barDelay keeps the bar out of sight for runs that are over in a moment.
	barDelay    = 500 * time.Millisecond
	barInterval = 100 * time.Millisecond
	barWidth    = 30
	eraseLine   = "\r\x1b[K"
)

// Bar draws progress on one line of a terminal.
type Bar struct {
	terminal io.Writer
	next     time.Time // nothing is drawn before this
	drawn    bool
}

// NewBar returns a bar that appears if the work lasts. Give it [io.Discard] for none.
func NewBar(terminal io.Writer) *Bar {
	return &Bar{terminal: terminal, next: time.Now().Add(barDelay)}
}

// show is a reporter.
func (b *Bar) show(stage string, done, total int64) {
	now := time.Now()
	if now.Before(b.next) || total <= 0 {
		return
	}
	b.next, b.drawn = now.Add(barInterval), true
	share := min(float64(done)/float64(total), 1)
	fmt.Fprintf(b.terminal, "%s[%-*s] %3d%% %s", eraseLine, barWidth, strings.Repeat("#", int(share*barWidth)), int(share*100), stage)
}

// clear takes the bar away, to make room for the result.
func (b *Bar) clear() {
	if b.drawn {
		fmt.Fprint(b.terminal, eraseLine)
		b.drawn = false
	}
}
