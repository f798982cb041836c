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
)

// Op names what a Request asks for.
type Op string

// The operations.
const (
	OpStatus    Op = "status"
	OpPress     Op = "press"
	OpHold      Op = "hold"
	OpTurn      Op = "turn"
	OpClear     Op = "clear"
	OpPaint     Op = "paint"
	OpSet       Op = "set"
	OpReset     Op = "reset"
	OpLoad      Op = "load"
	OpSave      Op = "save"
	OpFind      Op = "find"
	OpTable     Op = "table"
	OpDelete    Op = "delete"
	OpRename    Op = "rename"
	OpBackup    Op = "backup"
	OpRestore   Op = "restore"
	OpSnapshot  Op = "snapshot"
	OpRecords   Op = "records"
	OpReplay    Op = "replay"
	OpStep      Op = "step"
	OpGoto      Op = "goto"
	OpUndo      Op = "undo"
	OpPrevious  Op = "previous"
	OpNext      Op = "next"
	OpPlaylist  Op = "playlist"
	OpFavourite Op = "favourite"
	OpView      Op = "view"
	OpDrag      Op = "drag"
	OpFollow    Op = "follow"
	OpOn        Op = "on"
	OpOff       Op = "off"
	OpPlay      Op = "play"
	OpPause     Op = "pause"
	OpMessage   Op = "message"
	OpWatch     Op = "watch"
	OpBorrow    Op = "borrow"
)

// Request is one thing asked of the daemon.
type Request struct {
	Op Op `json:"op"`
	// Name is a control, a settings key or a pattern, as Op needs.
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
	// For and Wake belong to OpMessage, whose text is Value.
	For  time.Duration `json:"for,omitempty"`
	Wake bool          `json:"wake,omitempty"`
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
	Error   string   `json:"error,omitempty"`
	Status  *Status  `json:"status,omitempty"`
	Frame   *Frame   `json:"frame,omitempty"`
	Records []Record `json:"records,omitempty"`
	// Room comes with Status: the size of the largest pattern that can be played.
	Room image.Point `json:"room,omitzero"`
	// Board comes with Status too: the size that a picture is scaled to.
	Board image.Point `json:"board,omitzero"`
	// Dark says that OpMessage was dropped because the panel is.
	Dark bool `json:"dark,omitempty"`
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

// Status is what "ctl status --json" prints. Its field names are a public interface.
type Status struct {
	Width      int          `json:"width"` // of the board, in cells
	Height     int          `json:"height"`
	Rule       string       `json:"rule"`
	RuleName   string       `json:"rule_name"`
	Pattern    string       `json:"pattern"`
	Edges      engine.Edges `json:"edges"`
	Generation int64        `json:"generation"`
	Population int          `json:"population"`
	Shares     []int        `json:"shares,omitempty"`
	Playing    bool         `json:"playing"`
	Speed      float64      `json:"speed"`
	Brightness int          `json:"brightness"`
	// BrightnessNow is Brightness after the schedule, night hours and the off switch.
	BrightnessNow int  `json:"brightness_now"`
	On            bool `json:"on"`
	Night         bool `json:"night"`
	// Fate is how the run will end, or has ended if Settled.
	Fate engine.Fate `json:"fate"`
	// FateKnown is false while the fate is still being worked out.
	FateKnown bool   `json:"fate_known"`
	Settled   bool   `json:"settled"`
	View      View   `json:"view"`
	Palette   string `json:"palette"`
	// Playlist is the one in force, or "none". It is waiting while the owner has taken over.
	Playlist        string `json:"playlist"`
	PlaylistWaiting bool   `json:"playlist_waiting"`
	// Time is the local time in RFC 3339, or empty while it is not known. TimeZone is a name such as "Europe/London".
	Time     string `json:"time"`
	TimeZone string `json:"time_zone"`
	// Lux is the light sensor's last reading, or nil without one and while the panel is dark.
	Lux *float64 `json:"lux"`
	// Clock is the time on the panel, such as "09:41", while that face stands.
	Clock   string `json:"clock"`
	Locked  bool   `json:"locked"`
	Screen  string `json:"screen"`
	Display string `json:"display"`

	ConfigError string   `json:"config_error"`
	PanelError  string   `json:"panel_error"`
	InputError  string   `json:"input_error"`
	Warnings    []string `json:"warnings"`
	Hardware

	// Counts since the daemon started. Turns is signed: clockwise is positive.
	Turns    int64 `json:"turns"`
	Gestures int64 `json:"gestures"`
	Frames   int64 `json:"frames"`
	Runs     int64 `json:"runs"`

	DroppedLogLines int64 `json:"dropped_log_lines"`

	Settings map[string]Setting `json:"settings"`
}

// View is the part of the board on the panel, in cells. It may run over the seam of a board that wraps.
type View struct {
	X      int     `json:"x"`
	Y      int     `json:"y"`
	Width  int     `json:"width"`
	Height int     `json:"height"`
	Zoom   float64 `json:"zoom"`
	// Manual is set while the owner has taken the view over from the camera.
	Manual bool `json:"manual"`
}

// Setting is a key's value and where it came from: "default", "config" or "device".
type Setting struct {
	Value  string `json:"value"`
	Source string `json:"source"`
}

// Record is a run worth seeing again.
type Record struct {
	Kind   string    `json:"kind"` // "longest" or "rarest"
	Title  string    `json:"title"`
	Life   int64     `json:"life"` // generations until it settled
	Width  int       `json:"width"`
	Height int       `json:"height"`
	Date   time.Time `json:"date"`
}
