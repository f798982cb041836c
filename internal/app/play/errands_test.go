package play

import (
	"context"
	"errors"
	"fmt"
	"testing"
)

func TestErrands(t *testing.T) {
	var out []func() func()
	var log []string
	e := Errands{Background: func(work func() func()) { out = append(out, work) }}
	start := func(name string, err error) {
		job := func(ctx context.Context) func() error {
			log = append(log, fmt.Sprint("work ", name, " ", ctx.Err() != nil))
			return func() error { log = append(log, "finish "+name); return err }
		}
		e.Await(func() { e.Do(job) }, func(err error) { log = append(log, fmt.Sprint("done ", name, " ", err)) })
	}
	start("a", nil)
	start("b", nil)
	start("c", errors.New("bad"))
	e.Afterwards(func() { log = append(log, "after") })
	e.Await(func() {}, func(error) { log = append(log, "no wait") })
	for i := 0; i < len(out); i++ {
		out[i]()()
	}
	want := "[done a <nil> done b <nil> no wait work a true work c false finish c after done c bad]"
	if got := fmt.Sprint(log); got != want || e.Busy() {
		t.Errorf("got %s\nwant %s", got, want)
	}
}
