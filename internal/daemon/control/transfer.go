package control

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net"
	"time"
)

// An archive is too large for one line, so it travels in pieces: in the Data of
// Responses before the one that answers OpBackup, and in the Data of Requests
// after OpRestore has had a first, empty Response. A piece with no Data ends it.
const pieceSize = 64 << 10

// stallTimeout is how long an archive may stand still, as it does in a pipe to ssh that asks for a password.
const stallTimeout = 2 * time.Minute

// transfer is the daemon's end of that.
type transfer struct {
	conn           net.Conn
	lines          *bufio.Scanner
	started, ended bool
	piece          bytes.Reader
}

var errClientGone = errors.New("the client has gone")

func (t *transfer) Write(data []byte) (int, error) {
	_ = t.conn.SetWriteDeadline(time.Now().Add(stallTimeout)) // fails only if closed, as the write then does
	if len(data) > 0 && json.NewEncoder(t.conn).Encode(Response{Data: data}) != nil {
		return 0, errClientGone
	}
	return len(data), nil
}

func (t *transfer) Read(buffer []byte) (int, error) {
	if !t.started {
		if t.started = true; !respond(t.conn, Response{}, nil) {
			return 0, errClientGone
		}
	}
	if t.piece.Len() == 0 && !t.ended {
		_ = t.conn.SetReadDeadline(time.Now().Add(stallTimeout)) // fails only if closed, as the read then does
		request, err := readRequest(t.lines)
		if err != nil {
			return 0, errClientGone
		}
		t.piece.Reset(request.Data)
		t.ended = len(request.Data) == 0
	}
	return t.piece.Read(buffer)
}

// Download sends a request and writes the Data that comes back to w.
func Download(socket string, request Request, w io.Writer) (Response, error) {
	c, response, err := Open(socket, request)
	if err != nil {
		return response, err
	}
	defer c.Close()
	for err == nil && len(response.Data) > 0 {
		if _, err = w.Write(response.Data); err == nil {
			response, err = c.Receive()
		}
	}
	return response, err
}

// Upload sends a request followed by all that r holds.
func Upload(socket string, request Request, r io.Reader) (Response, error) {
	c, response, err := Open(socket, request)
	if err != nil {
		return response, err
	}
	defer c.Close()
	for piece := make([]byte, pieceSize); ; {
		n, err := io.ReadFull(r, piece)
		if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
			return Response{}, err
		}
		// A daemon that refuses stops reading, and has said why.
		if c.Send(Request{Data: piece[:n]}) != nil || n == 0 {
			return c.Receive()
		}
	}
}
