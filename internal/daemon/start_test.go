package daemon

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

func TestSlowStartKeepsSystemdPatient(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := &world{t: t}
		ctx, stop := context.WithCancel(t.Context())
		d := newDaemon(ctx, parts{service: service{managed: true, watchdog: 16 * time.Second, notify: w.notify}})
		expect(t, "a quick start ends", d.prepare(func() {}), true)
		expect(t, "ready before the panel is open", read(w, &w.ready), false)

		compiled, finished := make(chan struct{}), make(chan bool)
		defer close(compiled)
		go func() { finished <- d.prepare(func() { <-compiled }) }()
		pass(time.Second)
		expect(t, "ready after a second", read(w, &w.ready), true)
		pass(2 * time.Minute)
		expect(t, "pings in two minutes", read(w, &w.pings), 30)
		pass(time.Hour)
		expect(t, "pings before it counts as hung", read(w, &w.pings), 149)
		stop()
		expect(t, "a start that was stopped goes on", <-finished, false)
	})
}
