package state

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

	"lifepanel/engine"
)

// Board is a stored board. The zero value is none. In the file it is the engine's binary form,
// and if its rule is a table, also the number of that table in a list that all boards share.
type Board struct {
	data string
	// A table is the rule itself if the board came from Encode, and its text if it came from a file.
	table     engine.Rule
	tableText string
	number    int // from 1; set only on the way to and from the file
}

// Encode returns the stored form of a board. It is quick however large the board's rule table is.
func Encode(b *engine.Board) Board {
	data, _ := b.MarshalWithoutTable() // a board always encodes
	stored := Board{data: string(data)}
	if _, builtIn := engine.PresetOf(b.Rule()); b.Rule().Family() == engine.RuleTable && !builtIn {
		stored.table = b.Rule()
	}
	return stored
}

// Decode fails if the board is missing or damaged.
func (b Board) Decode() (board *engine.Board, err error) {
	if b.tableText != "" {
		if b.table, err = engine.ParseTable(b.tableText); err != nil {
			return nil, err
		}
	}
	board = new(engine.Board)
	return board, board.UnmarshalWithTable([]byte(b.data), b.table)
}

// Size returns the bytes that the board takes, without its table.
func (b Board) Size() int { return len(b.data) }

// Same reports whether two boards have the same cells, under rules of one name.
func (b Board) Same(other Board) bool { return b.data == other.data }

// Digest returns a short name for the cells. Boards that are the Same have the same one.
func (b Board) Digest() string {
	return fmt.Sprintf("%.6x", sha256.Sum256([]byte(b.data)))
}

type boardWithTable struct {
	Data  []byte `json:"data"`
	Table int    `json:"table"`
}

// MarshalJSON is for a board within a [Memory], which numbers the tables.
func (b Board) MarshalJSON() ([]byte, error) {
	if b.number == 0 {
		return json.Marshal([]byte(b.data))
	}
	return json.Marshal(boardWithTable{[]byte(b.data), b.number})
}

// UnmarshalJSON reads both forms that MarshalJSON writes.
func (b *Board) UnmarshalJSON(data []byte) (err error) {
	var stored boardWithTable
	if data[0] == '{' {
		err = json.Unmarshal(data, &stored)
	} else {
		err = json.Unmarshal(data, &stored.Data)
	}
	*b = Board{data: string(stored.Data), number: stored.Table}
	return err
}

// file is a Memory as it is written.
type file struct {
	plainMemory
	// Tables has the text of each rule table that a board uses, once.
	Tables []string `json:"tables,omitempty"`
}

// plainMemory lacks Memory's methods for JSON.
type plainMemory Memory

// boards returns those that may have a table. A record is always of Life.
func (f *file) boards() (boards []*Board) {
	if f.Run != nil {
		boards = append(boards, &f.Run.Start, &f.Run.Board)
	}
	for i := range f.Unfiled {
		boards = append(boards, &f.Unfiled[i])
	}
	for i := range f.Scenes {
		boards = append(boards, &f.Scenes[i].Start)
	}
	return boards
}

// MarshalJSON writes each rule table once, however many boards use it.
func (m Memory) MarshalJSON() ([]byte, error) {
	f := file{plainMemory: plainMemory(m)}
	if f.Unfiled, f.Scenes = slices.Clone(m.Unfiled), slices.Clone(m.Scenes); m.Run != nil { // The loop may still hold them.
		f.Run = new(*m.Run)
	}
	texts := map[engine.Rule]string{}
	for _, b := range f.boards() {
		if b.table != nil && texts[b.table] == "" {
			texts[b.table] = engine.TableText(b.table)
		}
		if text := b.tableText + texts[b.table]; text != "" {
			if b.number = slices.Index(f.Tables, text) + 1; b.number == 0 {
				f.Tables = append(f.Tables, text)
				b.number = len(f.Tables)
			}
		}
	}
	return json.Marshal(f)
}

// memory gives each board its table. One whose table is missing will fail to decode.
func (f *file) memory() Memory {
	for _, b := range f.boards() {
		if b.number >= 1 && b.number <= len(f.Tables) {
			b.tableText = f.Tables[b.number-1]
		}
		b.number = 0
	}
	return Memory(f.plainMemory)
}
