package daemon

import (
	"bufio"
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/synctest"
)

// floodedLog returns a log that was given far more lines than it and its pipe can hold, with nobody reading.
func floodedLog(t *testing.T, lines int) (*logQueue, *os.File) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	q := newLogQueue(writer)
	t.Cleanup(func() {
		reader.Close()
		q.close()
		<-q.done
		writer.Close()
	})
	for n := range lines {
		fmt.Fprintln(q, n, strings.Repeat(".", 1000))
	}
	return q, reader
}

func TestStalledLogAccountsForEveryLine(t *testing.T) {
	const total = 2000
	q, reader := floodedLog(t, total)
	lines := bufio.NewScanner(reader)
	next, reported := 0, 0
	for next < total && lines.Scan() {
		var n int
		if _, count, isNotice := strings.Cut(lines.Text(), `not being read" lines=`); isNotice {
			_, _ = fmt.Sscan(count, &n)
			next, reported = next+n, reported+n
		} else if _, _ = fmt.Sscan(lines.Text(), &n); n == next {
			next++
		} else {
			t.Fatalf("line %d came where %d was due", n, next)
		}
	}
	if reported == 0 || int64(reported) != q.droppedLines() || next != total {
		t.Errorf("the log reports %d dropped of %d lines, and the count is %d", reported, next, q.droppedLines())
	}
	fmt.Fprintln(q, "again")
	if lines.Scan(); lines.Text() != "again" {
		t.Errorf("the log goes on with %.20q", lines.Text())
	}
}

func TestStatusCountsDroppedLines(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		status := start(t, glider, func(p *parts) { p.logDropped = func() int64 { return 7 } }).state()
		if warnings := strings.Join(status.Warnings, "\n"); status.DroppedLogLines != 7 || !strings.Contains(warnings, "7 lines of the log were dropped") {
			t.Errorf("the count is %d, and the warnings are %q", status.DroppedLogLines, warnings)
		}
	})
}

func TestStalledLogDoesNotBlockTheExit(t *testing.T) {
	q, _ := floodedLog(t, 2000)
	q.close()
	select {
	case <-q.done:
		t.Error("the log was not stalled")
	default:
	}
}
