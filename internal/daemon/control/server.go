package control

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"sync"
	"time"
)

// Bounds on what clients can cost the daemon.
const (
	maxRequest     = 1 << 20 // bytes
	maxConnections = 16
	maxStreams     = 8 // of those connections, how many may watch or borrow
	requestTimeout = 5 * time.Second
	writeTimeout   = 10 * time.Second
	watchInterval  = time.Second / 30
)

// Handler is the daemon, as the server sees it. Its methods are called from many goroutines.
type Handler interface {
	// Handle applies a request and returns once it has taken effect.
	Handle(context.Context, Request) (Response, error)
	// Lend frees the panel and the pins until giveBack is called.
	Lend(context.Context) (giveBack func(), err error)
}

type server struct {
	handler Handler
	feed    *Feed
	slots   chan struct{}
	streams chan struct{}

	mu     sync.Mutex
	silent []net.Conn // connections whose request has not arrived, oldest first
}

// Serve answers clients until ctx ends, then closes the listener and every connection.
func Serve(ctx context.Context, listener net.Listener, handler Handler, feed *Feed) {
	s := &server{
		handler: handler, feed: feed,
		slots: make(chan struct{}, maxConnections), streams: make(chan struct{}, maxStreams),
	}
	var clients sync.WaitGroup
	defer clients.Wait()
	clients.Go(func() {
		<-ctx.Done()
		listener.Close()
	})
	for ctx.Err() == nil {
		conn, err := listener.Accept()
		if err != nil {
			// Out of descriptors, most likely, which passes.
			sleep(ctx, 100*time.Millisecond)
			continue
		}
		s.admit(conn)
		clients.Go(func() {
			defer func() { <-s.slots }()
			defer conn.Close()
			defer context.AfterFunc(ctx, func() { conn.Close() })()
			s.serve(ctx, conn)
		})
	}
}

// admit waits for a free slot. If none comes at once it drops the client that
// has been silent longest, so that idle clients cannot lock the owner out.
func (s *server) admit(conn net.Conn) {
	for {
		select {
		case s.slots <- struct{}{}:
			s.mu.Lock()
			s.silent = append(s.silent, conn)
			s.mu.Unlock()
			return
		case <-time.After(20 * time.Millisecond):
			s.mu.Lock()
			if len(s.silent) > 0 {
				s.silent[0].Close()
			}
			s.mu.Unlock()
		}
	}
}

func (s *server) serve(ctx context.Context, conn net.Conn) {
	lines := bufio.NewScanner(conn)
	lines.Buffer(nil, maxRequest)
	_ = conn.SetReadDeadline(time.Now().Add(requestTimeout)) // fails only if closed, as the read then does
	request, err := readRequest(lines)
	_ = conn.SetReadDeadline(time.Time{})
	s.mu.Lock()
	s.silent = slices.DeleteFunc(s.silent, func(c net.Conn) bool { return c == conn })
	s.mu.Unlock()

	switch {
	case err != nil:
		respond(conn, Response{}, err)
	case request.Op == OpWatch || request.Op == OpBorrow:
		s.stream(ctx, conn, lines, request.Op)
	case request.Op == OpBackup || request.Op == OpRestore:
		request.Archive = &transfer{conn: conn, lines: lines}
		response, err := s.handler.Handle(ctx, request)
		respond(conn, response, err)
	default:
		s.answer(ctx, conn, request)
	}
}

// answer handles a request with a context that ends if the client hangs up.
func (s *server) answer(ctx context.Context, conn net.Conn, request Request) {
	ctx, hungUp := context.WithCancel(ctx)
	var listening sync.WaitGroup
	defer listening.Wait()
	defer conn.Close()
	listening.Go(func() {
		defer hungUp()
		_, _ = io.Copy(io.Discard, conn) // which ends when either side closes
	})
	response, err := s.handler.Handle(ctx, request)
	respond(conn, response, err)
}

func (s *server) stream(ctx context.Context, conn net.Conn, lines *bufio.Scanner, op Op) {
	select {
	case s.streams <- struct{}{}:
		defer func() { <-s.streams }()
	default:
		respond(conn, Response{}, fmt.Errorf("%d programs are watching already; close one of them", maxStreams))
		return
	}
	if op == OpWatch {
		s.watch(ctx, conn, lines)
		return
	}
	giveBack, err := s.handler.Lend(ctx)
	respond(conn, Response{}, err)
	if err == nil {
		defer giveBack()
		_, _ = io.Copy(io.Discard, conn) // however the borrower ends, the loan ends with it
	}
}

func (s *server) watch(ctx context.Context, conn net.Conn, lines *bufio.Scanner) {
	fresh, cancel := s.feed.Subscribe()
	defer cancel()
	ctx, stop := context.WithCancel(ctx)
	var keys sync.WaitGroup
	defer keys.Wait()
	defer conn.Close()
	keys.Go(func() {
		defer stop()
		for {
			request, err := readRequest(lines)
			if err != nil {
				return
			}
			_, _ = s.handler.Handle(ctx, request) // the watcher sees the outcome on the panel
		}
	})
	var frame Frame
	for {
		select {
		case <-ctx.Done():
			return
		case <-fresh:
		}
		s.feed.Read(&frame)
		if !respond(conn, Response{Frame: &frame}, nil) {
			return
		}
		sleep(ctx, watchInterval)
	}
}

func readRequest(lines *bufio.Scanner) (Request, error) {
	var request Request
	scanned := lines.Scan()
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return request, fmt.Errorf("the request is longer than %d bytes", maxRequest)
	case err != nil:
		return request, fmt.Errorf("no request came: %w", err)
	case !scanned:
		return request, io.EOF
	}
	if err := json.Unmarshal(lines.Bytes(), &request); err != nil {
		return request, fmt.Errorf("a request is one line of JSON: %w", err)
	}
	return request, nil
}

// respond reports whether the client is still there.
func respond(conn net.Conn, response Response, err error) bool {
	if err != nil {
		response = Response{Error: err.Error()}
	}
	_ = conn.SetWriteDeadline(time.Now().Add(writeTimeout)) // fails only if closed, as the write then does
	return json.NewEncoder(conn).Encode(response) == nil
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
