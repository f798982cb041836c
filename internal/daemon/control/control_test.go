package control

import (
	"bufio"
	"context"
	"errors"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// echo answers with the request's name, and refuses OpReset.
type echo struct {
	handled  chan Request
	returned chan struct{}
}

func (e echo) Handle(_ context.Context, r Request) (Response, error) {
	select {
	case e.handled <- r:
	default:
	}
	if r.Op == OpReset {
		return Response{}, errors.New("refused")
	}
	return Response{Path: r.Name}, nil
}

func (e echo) Lend(context.Context) (func(), error) { return func() { close(e.returned) }, nil }

func serveOn(t *testing.T, listener net.Listener) (echo, *Feed) {
	handler, feed := echo{make(chan Request, 1), make(chan struct{})}, &Feed{}
	feed.Publish(&Frame{Width: 1, Height: 1, Pix: []byte{1, 2, 3, 255}})
	var served sync.WaitGroup
	served.Go(func() { Serve(t.Context(), listener, handler, feed) })
	t.Cleanup(served.Wait)
	return handler, feed
}

func start(t *testing.T) (string, echo, *Feed) {
	t.Helper()
	socket := filepath.Join(t.TempDir(), "s")
	listener, err := Listen(socket, 0o600)
	if err != nil {
		t.Fatal(err)
	}
	handler, feed := serveOn(t, listener)
	return socket, handler, feed
}

func mustAnswer(t *testing.T, socket string) {
	t.Helper()
	if response, err := Call(socket, Request{Op: OpSave, Name: "x"}); err != nil || response.Path != "x" {
		t.Fatalf("got %+v, %v", response, err)
	}
}

func TestCall(t *testing.T) {
	socket, _, _ := start(t)
	mustAnswer(t, socket)
	if _, err := Call(socket, Request{Op: OpReset}); err == nil || err.Error() != "refused" {
		t.Errorf("a refusal came as %v", err)
	}
	if _, err := Call(socket+"2", Request{}); !errors.Is(err, ErrNotRunning) {
		t.Errorf("no daemon came as %v", err)
	}
}

func TestSocketIsPrivateAndExclusive(t *testing.T) {
	socket, _, _ := start(t)
	if info, err := os.Stat(socket); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("socket: %v, %v", info, err)
	}
	if _, err := Listen(socket, 0o600); !errors.Is(err, ErrInUse) {
		t.Errorf("second listener: %v", err)
	}
	mustAnswer(t, socket)
}

func TestListenReplacesOnlyAStaleSocket(t *testing.T) {
	stale := filepath.Join(t.TempDir(), "s")
	crashed, err := net.ListenUnix("unix", &net.UnixAddr{Name: stale})
	if err != nil {
		t.Fatal(err)
	}
	crashed.SetUnlinkOnClose(false)
	crashed.Close()
	listener, err := Listen(stale, 0o660)
	if err != nil {
		t.Fatal(err)
	}
	listener.Close()

	if err := os.WriteFile(stale, []byte("precious"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Listen(stale, 0o600); err == nil {
		t.Error("listened over a file")
	}
	if kept, _ := os.ReadFile(stale); string(kept) != "precious" {
		t.Errorf("the file now holds %q", kept)
	}
}

func TestBadRequestsGetAMessage(t *testing.T) {
	socket, _, _ := start(t)
	for sent, want := range map[string]string{
		"status\n":                      "one line of JSON",
		strings.Repeat(" ", maxRequest): "longer than",
	} {
		conn, err := net.Dial("unix", socket)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := conn.Write([]byte(sent)); err != nil {
			t.Fatal(err)
		}
		if got, _ := bufio.NewReader(conn).ReadString('\n'); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
		conn.Close()
	}
	mustAnswer(t, socket)
}

func TestWatchersAreBoundedAndSendKeys(t *testing.T) {
	socket, handler, _ := start(t)
	var last *Conn
	for range maxStreams {
		conn, first, err := Open(socket, Request{Op: OpWatch})
		if err != nil || first.Frame.Pix[2] != 3 {
			t.Fatalf("got %+v, %v", first, err)
		}
		defer conn.Close()
		last = conn
	}
	if _, _, err := Open(socket, Request{Op: OpWatch}); err == nil {
		t.Error("one watcher too many was let in")
	}
	if err := last.Send(Request{Op: OpTurn, Number: 3}); err != nil {
		t.Fatal(err)
	}
	if got := <-handler.handled; got.Number != 3 {
		t.Errorf("the key came as %+v", got)
	}
	mustAnswer(t, socket)
}

func TestLoanEndsWithTheConnection(t *testing.T) {
	socket, handler, _ := start(t)
	giveBack, err := Borrow(socket)
	if err != nil {
		t.Fatal(err)
	}
	mustAnswer(t, socket)
	select {
	case <-handler.returned:
		t.Fatal("the loan ended early")
	default:
	}
	giveBack()
	<-handler.returned
}

// pipes is a listener in memory, on which time can be simulated.
type pipes chan net.Conn

func (p pipes) Addr() net.Addr { return &net.UnixAddr{} }
func (p pipes) Close() error   { close(p); return nil }
func (p pipes) Accept() (net.Conn, error) {
	if conn, ok := <-p; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (p pipes) dial(t *testing.T, send string) *bufio.Reader {
	t.Helper()
	client, server := net.Pipe()
	p <- server
	if send != "" {
		if _, err := client.Write([]byte(send)); err != nil {
			t.Fatal(err)
		}
	}
	return bufio.NewReader(client)
}

func TestIdleClientsCannotLockTheOwnerOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		listener := make(pipes)
		serveOn(t, listener)
		var newest *bufio.Reader
		for range 3 * maxConnections {
			newest = listener.dial(t, "")
		}
		asked := time.Now()
		got, _ := listener.dial(t, `{"name":"x"}`+"\n").ReadString('\n')
		if waited := time.Since(asked); !strings.Contains(got, `"x"`) || waited > 100*time.Millisecond {
			t.Errorf("got %q after %v", got, waited)
		}
		if got, _ := newest.ReadString('\n'); !strings.Contains(got, "no request came") || time.Since(asked) > requestTimeout+time.Second {
			t.Errorf("an idle client got %q after %v", got, time.Since(asked))
		}
	})
}

func TestStuckWatcherIsDroppedAndNeverBlocksTheFeed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		listener := make(pipes)
		_, feed := serveOn(t, listener)
		listener.dial(t, `{"op":"watch"}`+"\n")
		synctest.Wait()
		readers := func() int {
			feed.mu.Lock()
			defer feed.mu.Unlock()
			return len(feed.readers)
		}
		began := time.Now()
		for range 1000 {
			feed.Publish(&Frame{Width: 1, Height: 1, Pix: make([]byte, 4)})
		}
		if time.Since(began) != 0 || readers() != 1 {
			t.Fatalf("publishing took %v with %d readers", time.Since(began), readers())
		}
		time.Sleep(writeTimeout + time.Second)
		if readers() != 0 {
			t.Error("the stuck watcher is still subscribed")
		}
	})
}
