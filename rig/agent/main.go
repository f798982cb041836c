//go:build rig

// Command agent runs inside a guest and carries out the tests' requests.
package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net"
	"os"
	"os/exec"
	"runtime"
	"time"

	"golang.org/x/sys/unix"
	"golang.org/x/term"

	"lifepanel/rig/wire"
)

func main() {
	runtime.GOMAXPROCS(1) // The emulator runs one core at a time, so a thread that spins for another wastes its turn.
	// Not /dev/console, which systemd resets whenever it writes there.
	path := "/dev/ttyAMA0"
	if _, err := os.Stat(path); err != nil {
		path = "/dev/ttyS0"
	}
	port, err := os.OpenFile(path, os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		log.Fatal(err)
	}
	if _, err := term.MakeRaw(int(port.Fd())); err != nil {
		log.Fatal(err)
	}
	log.Fatal(serve(port))
}

func serve(port *os.File) error {
	requests := json.NewDecoder(port)
	var reply wire.Reply
	for {
		line, err := json.Marshal(reply)
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintf(port, "%s%s\n", wire.Marker, line); err != nil {
			return err
		}
		var request wire.Request
		if err := requests.Decode(&request); err != nil {
			return err
		}
		reply = handle(request)
	}
}

func handle(request wire.Request) (reply wire.Reply) {
	var err error
	switch {
	case request.Read != "":
		reply.Output, err = os.ReadFile(request.Read)
	case request.Write != "":
		if err = os.WriteFile(request.Write+"~", request.Input, 0o644); err == nil {
			err = os.Rename(request.Write+"~", request.Write)
		}
	case request.Socket != "":
		if reply.Output, err = call(request.Socket, request.Input); err != nil {
			return wire.Reply{Output: []byte(err.Error()), Exit: 1} // as when a daemon is restarting
		}
	case request.Edges != nil:
		err = drive(request.Edges, request.Repeat)
	default:
		cmd := exec.Command("sh", "-ec", request.Script)
		cmd.WaitDelay = time.Minute
		reply.Output, err = cmd.CombinedOutput()
		if exit, ok := errors.AsType[*exec.ExitError](err); ok {
			reply.Exit, err = exit.ExitCode(), nil
		}
	}
	if err != nil {
		reply.Error = err.Error()
	}
	return reply
}

func call(socket string, message []byte) ([]byte, error) {
	conn, err := net.Dial("unix", socket)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	if err := conn.SetDeadline(time.Now().Add(patience)); err != nil {
		return nil, err
	}
	if _, err := conn.Write(message); err != nil {
		return nil, err
	}
	return bufio.NewReader(conn).ReadBytes('\n')
}
