package app

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"lifepanel/internal/daemon/control"
	"lifepanel/internal/files/store"
)

// object is a JSON object of any shape.
type object = map[string]any

func readJSON[T any](t *testing.T, path string) (value T) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &value)
	}
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// asJSON returns what a reader of the value's JSON would see.
func asJSON[T, V any](t *testing.T, value V) (read T) {
	t.Helper()
	data, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(data, &read)
	}
	if err != nil {
		t.Fatal(err)
	}
	return read
}

// dropNew removes from got the fields that the release did not have.
func dropNew(got, released object) {
	for name, value := range got {
		inner, isObject := value.(object)
		if old, had := released[name]; !had {
			delete(got, name)
		} else if old, ok := old.(object); ok && isObject {
			dropNew(inner, old)
		}
	}
}

// The files come from state/testdata/write-states, and must never be edited.
func TestReleasedStateFilesOpenWhole(t *testing.T) {
	folders, _ := filepath.Glob("state/testdata/version*/*")
	if len(folders) == 0 {
		t.Fatal("there are no state files")
	}
	for _, folder := range folders {
		t.Run(folder, func(t *testing.T) {
			memory, err := store.Peek[Memory](folder)
			if err != nil {
				t.Fatal(err)
			}
			d := boot(t, parse(t, memory.Settings.Config), memory, noon)
			compare := func(what string, got, released object) {
				dropNew(got, released)
				if diff := cmp.Diff(released, got); diff != "" {
					t.Errorf("%s (-released +now):\n%s", what, diff)
				}
			}
			stored := readJSON[object](t, filepath.Join(folder, "state.json"))["state"].(object)
			// These have another form now.
			run := stored["run"].(object)
			delete(stored, "tour_stop")
			delete(run, "origin")
			delete(run["basis"].(object), "tour")
			compare("stored again", asJSON[object](t, d.FinalMemory()), stored)

			status := readJSON[object](t, filepath.Join(folder, "status.json"))
			for _, ofTheMoment := range []string{"fate", "settled", "screen", "turns", "gestures", "frames", "runs"} {
				delete(status, ofTheMoment)
			}
			compare("status", asJSON[object](t, control.Status{Status: d.Status(), Warnings: []string{}}), status)
			expect(t, "warnings", d.warnings(), "[]")

			if diff := cmp.Diff(readJSON[[]object](t, filepath.Join(folder, "records.json")), asJSON[[]object](t, d.Records())); diff != "" {
				t.Errorf("records (-released +now):\n%s", diff)
			}
		})
	}
}
