package control

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"syscall"
	"time"
)

// ErrNotRunning means that no daemon serves the socket.
var ErrNotRunning = errors.New("lifepanel is not running")

// replyTimeout is generous because saving a pattern waits for an SD card.
const replyTimeout = 30 * time.Second

// deadline returns when to give up on a reply, or zero for never. A jump in time
// can take a small Pi minutes, and the service's watchdog ends a daemon that hangs.
func (op Op) deadline(asked time.Time) time.Time {
	if op == OpStep || op == OpGoto {
		return time.Time{}
	}
	return asked.Add(replyTimeout)
}

// Conn is a connection that goes on after its first Response.
type Conn struct {
	conn      net.Conn
	responses *json.Decoder
}

// Open sends a request and returns its response and the open connection.
func Open(socket string, request Request) (*Conn, Response, error) {
	if err := checkPath(socket); err != nil {
		return nil, Response{}, err
	}
	conn, err := net.DialTimeout("unix", socket, replyTimeout)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ECONNREFUSED):
		return nil, Response{}, fmt.Errorf("%w on %s; start it with 'lifepanel' or 'sudo systemctl start lifepanel'",
			ErrNotRunning, socket)
	case errors.Is(err, fs.ErrPermission):
		return nil, Response{}, fmt.Errorf("the service's socket %s: %w; to use it, run 'sudo usermod -aG lifepanel $USER' and log in again",
			socket, fs.ErrPermission)
	case err != nil:
		return nil, Response{}, err
	}
	c := &Conn{conn, json.NewDecoder(conn)}
	response, err := c.exchange(request)
	if err != nil {
		c.Close()
		return nil, Response{}, err
	}
	return c, response, nil
}

func (c *Conn) exchange(request Request) (Response, error) {
	if err := c.conn.SetReadDeadline(request.Op.deadline(time.Now())); err != nil {
		return Response{}, err
	}
	if err := c.Send(request); err != nil {
		return Response{}, err
	}
	response, err := c.Receive()
	if err != nil {
		return Response{}, err
	}
	return response, c.conn.SetReadDeadline(time.Time{})
}

// Send sends a request without waiting for it to be applied.
func (c *Conn) Send(request Request) error {
	line, err := json.Marshal(request)
	if err != nil {
		return err
	}
	if len(line) >= maxRequest {
		return fmt.Errorf("the request has %d bytes and the daemon takes %d; copy a pattern this large into the patterns folder",
			len(line), maxRequest)
	}
	if err := c.conn.SetWriteDeadline(time.Now().Add(replyTimeout)); err != nil {
		return err
	}
	_, err = c.conn.Write(append(line, '\n'))
	return err
}

// Receive waits for the next response. A refusal by the daemon comes as an error.
func (c *Conn) Receive() (Response, error) {
	var response Response
	if err := c.responses.Decode(&response); err != nil {
		return Response{}, fmt.Errorf("the daemon stopped answering: %w", err)
	}
	if response.Error != "" {
		return Response{}, errors.New(response.Error)
	}
	return response, nil
}

// Close ends the connection, and with it a watch or a loan.
func (c *Conn) Close() { c.conn.Close() }

// Call sends one request and returns once the daemon has applied it.
func Call(socket string, request Request) (Response, error) {
	c, response, err := Open(socket, request)
	if err == nil {
		c.Close()
	}
	return response, err
}

// Borrow makes the daemon free the panel and the pins, until giveBack is called or this process ends.
func Borrow(socket string) (giveBack func(), err error) {
	c, _, err := Open(socket, Request{Op: OpBorrow})
	if err != nil {
		return nil, err
	}
	return c.Close, nil
}
