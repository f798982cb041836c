//go:build rig

// Package wire is the protocol between the tests and the agent in a guest: on
// the serial port, one line of JSON for each request and one for each reply.
package wire

import "time"

// Marker precedes each reply, to tell it from the kernel's messages.
const Marker = "@rig "

// A Request does one thing. The agent also sends a reply unasked, when it starts.
// Starting a program costs an emulator far more than what the agent does by itself.
type Request struct {
	Script string `json:",omitempty"` // run by sh
	Read   string `json:",omitempty"` // a file to send back
	Write  string `json:",omitempty"` // a file to replace with Input, by renaming
	Socket string `json:",omitempty"` // a Unix socket that is sent Input, and answers with a line
	Input  []byte `json:",omitempty"`
	Edges  []Edge `json:",omitempty"` // driven Repeat times over
	Repeat int    `json:",omitempty"`
}

// An Edge sets the level of a header pin. The next one follows when lifepanel
// has read this one's event, and then Stay has passed.
type Edge struct {
	GPIO int
	High bool
	Stay time.Duration `json:",omitempty"`
}

// A Reply carries a file, a socket's answer, or a script's two output streams, merged.
type Reply struct {
	Output []byte `json:",omitempty"`
	Exit   int    `json:",omitempty"`
	Error  string `json:",omitempty"` // the request could not be carried out
}
