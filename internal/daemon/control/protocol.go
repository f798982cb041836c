// Package control is the daemon's Unix socket: the protocol, the server and the client.
//
// A connection carries one Request and one Response, each a line of JSON. After
// OpWatch it goes on, with Frames one way and Requests the other. After
// OpBorrow it stays open for as long as the hardware is lent. OpBackup and
// OpRestore carry an archive, in pieces.
package control

import (
	"image"
	"io"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/report"
)

// Op names what a Request asks for.
type Op string

// The operations.
const (
	OpStatus   Op = "status"
	OpPress    Op = "press"
	OpHold     Op = "hold"
	OpTurn     Op = "turn"
	OpAct      Op = "act"
	OpPaint    Op = "paint"
	OpSet      Op = "set"
	OpReset    Op = "reset"
	OpLoad     Op = "load"
	OpSave     Op = "save"
	OpFind     Op = "find"
	OpTable    Op = "table"
	OpDelete   Op = "delete"
	OpRename   Op = "rename"
	OpBackup   Op = "backup"
	OpRestore  Op = "restore"
	OpSnapshot Op = "snapshot"
	OpRecords  Op = "records"
	OpReplay   Op = "replay"
	OpStep     Op = "step"
	OpGoto     Op = "goto"
	OpView     Op = "view"
	OpDrag     Op = "drag"
	OpOn       Op = "on"
	OpPlay     Op = "play"
	OpPause    Op = "pause"
	OpMessage  Op = "message"
	OpDismiss  Op = "dismiss"
	OpTimer    Op = "timer"
	OpProgress Op = "progress"
	OpWatch    Op = "watch"
	OpBorrow   Op = "borrow"
)

// Request is one thing asked of the daemon.
type Request struct {
	Op Op `json:"op"`
	// Name is a control, an action, a settings key or a pattern, as Op needs.
	Name  string `json:"name,omitempty"`
	Value string `json:"value,omitempty"`
	// Number counts the clicks of OpTurn, or picks the record of OpReplay from 1.
	Number int `json:"number,omitempty"`
	// Vertical marks an OpTurn from the up and down keys or the wheel.
	Vertical bool `json:"vertical,omitempty"`
	// Pressed marks an OpTurn with the knob pushed in.
	Pressed bool `json:"pressed,omitempty"`
	// Generations is the count of OpStep, or where OpGoto goes.
	Generations int64 `json:"generations,omitempty"`
	// By is the clicks that OpView pans, or the LEDs of OpDrag. OpView zooms by Number.
	By image.Point `json:"by,omitzero"`
	// For is how long OpMessage, OpTimer or OpProgress lasts. Without it the last two stop.
	For time.Duration `json:"for,omitempty"`
	// Wake, Replace and Color belong to OpMessage, whose text is Value.
	Wake    bool   `json:"wake,omitempty"`
	Replace bool   `json:"replace,omitempty"`
	Color   string `json:"color,omitempty"`
	// Gauge leaves out the face of OpTimer. Percent is the value of OpProgress.
	Gauge   bool    `json:"gauge,omitempty"`
	Percent float64 `json:"percent,omitempty"`
	// Key marks a request from the keyboard, which counts as a touch of the controls.
	Key bool `json:"key,omitempty"`
	// RLE is the pattern for OpLoad. Without it, Name is looked up.
	RLE   string        `json:"rle,omitempty"`
	Edges *engine.Edges `json:"edges,omitempty"`
	// Notes are the warnings from reading the file that RLE was made from.
	Notes []string `json:"notes,omitempty"`
	// At is the LED of OpPaint, and Drag says that the stroke goes on from the last one.
	At   image.Point `json:"at,omitzero"`
	Drag bool        `json:"drag,omitempty"`
	// Data is a piece of the archive of OpRestore.
	Data []byte `json:"data,omitempty"`
	// Archive is set by the server: OpBackup writes to it, and OpRestore reads from it.
	Archive io.ReadWriter `json:"-"`
}

// Response answers a Request once it has been applied.
type Response struct {
	Error   string          `json:"error,omitempty"`
	Status  *Status         `json:"status,omitempty"`
	Frame   *Frame          `json:"frame,omitempty"`
	Records []report.Record `json:"records,omitempty"`
	// Room comes with Status: the size of the largest pattern that can be played.
	Room image.Point `json:"room,omitzero"`
	// Board comes with Status too: the size that a picture is scaled to.
	Board image.Point `json:"board,omitzero"`
	// Report says what OpAct or OpMessage did, if that needs saying.
	Report string `json:"report,omitempty"`
	// Path is the file that was saved, renamed or deleted, or the folder with what OpRestore replaced.
	Path string `json:"path,omitempty"`
	// Found says that the Name of OpFind is one in the library, or that of OpTable one in the rules folder.
	Found bool `json:"found,omitempty"`
	// Data is a piece of the archive of OpBackup, or the rule file of OpTable.
	Data []byte `json:"data,omitempty"`
	// Incomplete says that OpBackup left out a file that is there.
	Incomplete bool `json:"incomplete,omitempty"`
	// Files counts the owner's files in an archive, and Notes are lines to print about it or about a pattern.
	Files int      `json:"files,omitempty"`
	Notes []string `json:"notes,omitempty"`
}

// Status is what "ctl status --json" prints: the appliance's own report, and what
// only the daemon knows of hardware and files. Its field names are a public interface,
// and their comments are printed in docs/reference/status.md.
type Status struct {
	report.Status

	// ConfigError, PanelError and InputError are empty when all is well.
	ConfigError string `json:"config_error"`
	PanelError  string `json:"panel_error"`
	InputError  string `json:"input_error"`
	// Warnings lists a full or read-only card, skipped files, a missing pattern and the like.
	Warnings []string `json:"warnings"`
	Hardware

	// DroppedLogLines counts lines lost because nothing read the log, of which 256 KiB can wait.
	DroppedLogLines int64 `json:"dropped_log_lines"`
}
