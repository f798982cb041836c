package play

import (
	"context"
	"fmt"
	"testing"
)

func TestNewestJobReplacesTheOthers(t *testing.T) {
	var out []func() func()
	var log []string
	e := Errands{Background: func(work func() func()) { out = append(out, work) }}
	for _, name := range []string{"a", "b", "c"} {
		e.Do(func(ctx context.Context) func() {
			log = append(log, fmt.Sprint("work ", name, " cancelled ", ctx.Err() != nil))
			return func() { log = append(log, "finish "+name) }
		})
	}
	for i := 0; i < len(out); i++ {
		out[i]()()
	}
	want := "[work a cancelled true work c cancelled false finish c]"
	if got := fmt.Sprint(log); got != want || e.Busy() {
		t.Errorf("got %s\nwant %s", got, want)
	}
}
