package daemon

import (
	"bytes"
	"io"
	"log/slog"
	"os"
	"sync"
	"time"

	"golang.org/x/term"
)

// newLogger leaves out the time, which the journal adds and a person at a terminal does not need.
func newLogger(w io.Writer) *slog.Logger {
	return slog.New(slog.NewTextHandler(w, &slog.HandlerOptions{
		ReplaceAttr: func(_ []string, attr slog.Attr) slog.Attr {
			if attr.Key == slog.TimeKey {
				return slog.Attr{}
			}
			return attr
		},
	}))
}

const (
	// maxQueuedLog is how many bytes of lines may wait for the log's reader.
	maxQueuedLog = 256 << 10
	// logCloseWait is how long the daemon's exit waits for that reader.
	logCloseWait = time.Second
)

// A logQueue passes lines to a reader that may stop reading. Writing never
// waits: lines that do not fit are dropped and counted.
type logQueue struct {
	out  *os.File
	done chan struct{}

	mu      sync.Mutex
	changed sync.Cond
	queued  bytes.Buffer
	// Lines dropped since the start, and those of them that the log has not been told of.
	dropped, unreported int64
	holding, closed     bool
}

// newLogQueue starts a goroutine that ends after [logQueue.close], once out takes what is queued.
func newLogQueue(out *os.File) *logQueue {
	q := &logQueue{out: out, done: make(chan struct{})}
	q.changed.L = &q.mu
	go func() {
		defer close(q.done)
		for lines := q.take(); len(lines) > 0; lines = q.take() {
			if n, err := out.Write(lines); err != nil {
				q.update(func() { q.dropped += int64(bytes.Count(lines[n:], []byte("\n"))) })
			}
		}
	}()
	return q
}

func (q *logQueue) update(change func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	change()
	q.changed.Signal()
}

// Write takes one whole line.
func (q *logQueue) Write(line []byte) (int, error) {
	q.update(func() {
		if q.queued.Len() < maxQueuedLog {
			q.queued.Write(line)
		} else {
			q.dropped, q.unreported = q.dropped+1, q.unreported+1
		}
	})
	return len(line), nil
}

// take waits for lines, and returns none once the queue is closed and empty.
func (q *logQueue) take() []byte {
	q.mu.Lock()
	defer q.mu.Unlock()
	for !q.closed && (q.holding || q.queued.Len() == 0) {
		q.changed.Wait()
	}
	lines := q.queued
	if q.unreported > 0 {
		newLogger(&lines).Warn("lines of this log were dropped here, because it was not being read", "lines", q.unreported)
	}
	q.queued, q.unreported = bytes.Buffer{}, 0
	return lines.Bytes()
}

// hold keeps lines back if they go to a terminal, while that shows the panel.
func (q *logQueue) hold() (release func()) {
	q.update(func() { q.holding = term.IsTerminal(int(q.out.Fd())) })
	return func() { q.update(func() { q.holding = false }) }
}

// droppedLines counts the lines that have been lost since the start.
func (q *logQueue) droppedLines() int64 {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.dropped
}

func (q *logQueue) close() {
	q.update(func() { q.closed = true })
	select {
	case <-q.done:
	case <-time.After(logCloseWait):
	}
}
