package daemon

import (
	"context"
	"encoding/json"
	"net"
	"path/filepath"
	"sync"
	"testing"

	"lifepanel/internal/daemon/control"
)

// noting passes requests on, and tells of each that it has finished with.
type noting struct {
	control.Handler
	finished chan error
}

func (n noting) Handle(ctx context.Context, r control.Request) (control.Response, error) {
	response, err := n.Handler.Handle(ctx, r)
	n.finished <- err
	return response, err
}

func TestAClientThatHangsUpEndsItsJump(t *testing.T) {
	w := start(t, "[display]\ntype = 'none'\nwidth = 256\nheight = 256\n[life]\nrule = 'seeds'\n")
	socket, handler := filepath.Join(t.TempDir(), "s"), noting{w, make(chan error, 1)}
	listener, err := control.Listen(socket, 0o600)
	if err != nil {
		t.Fatal(err)
	}
	var served sync.WaitGroup
	served.Go(func() { control.Serve(t.Context(), listener, handler, &w.feed) })
	t.Cleanup(served.Wait)

	client, err := net.Dial("unix", socket)
	if err == nil {
		err = json.NewEncoder(client).Encode(control.Request{Op: control.OpGoto, Generations: 100_000})
	}
	if err != nil {
		t.Fatal(err)
	}
	for w.state().Playing { // which the jump stops
		continue
	}
	from := w.state().Generation
	client.Close()
	if err := <-handler.finished; err == nil {
		t.Error("the daemon worked on until it had arrived")
	}
	w.ask(control.Request{Op: control.OpStep, Generations: 1}) // which would add to a jump that was still wanted
	if got := w.state().Generation; got != from+1 {
		t.Errorf("a step from generation %d led to %d", from, got)
	}
}
