package main

import (
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/testscript"

	"lifepanel/internal/report"
)

// released is the script command "released VERSION". It copies what that release wrote into a folder of that name.
func released(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.CopyFS(ts.MkAbs(args[0]), os.DirFS(filepath.Join("testdata", "released", args[0]))))
}

// sameDisplay is the script command "same-display VERSION". The daemon on the socket s
// must report the board, the settings made on the device and the records that the release did.
func sameDisplay(ts *testscript.TestScript, _ bool, args []string) {
	type said struct {
		Width, Height, Generation, Population, Brightness int
		Rule, Edges                                       string
		Speed                                             float64
		Playing                                           bool
		Settings                                          map[string]report.Setting
		Records                                           []report.Record
	}
	read := func(status, records string) (r said) {
		ts.Check(json.Unmarshal([]byte(status), &r))
		ts.Check(json.Unmarshal([]byte(records), &r.Records))
		for key, setting := range r.Settings {
			if setting.Source != "device" {
				delete(r.Settings, key)
			}
		}
		return r
	}
	ask := func(what string) string {
		ts.Check(ts.Exec("lifepanel", "ctl", "--socket", "s", what, "--json"))
		return ts.ReadFile("stdout")
	}
	then := read(ts.ReadFile(args[0]+"/status.json"), ts.ReadFile(args[0]+"/records.json"))
	if diff := cmp.Diff(then, read(ask("status"), ask("records"))); diff != "" {
		ts.Fatalf("-released +now:\n%s", diff)
	}
}
