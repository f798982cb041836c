package main

import (
	"errors"
	"io/fs"
	"strings"

	"lifepanel/engine"
	"lifepanel/internal/daemon/control"
	"lifepanel/internal/library/tables"
	"lifepanel/patterns"
)

// remoteTables finds rule tables beside a pattern file, and else in the daemon's rules folder.
type remoteTables struct {
	ctl      *ctl
	path     string      // of the pattern; empty if it is not in a file
	borrowed engine.Rule // from the daemon, which need not be sent it again
}

type notFoundError string

func (e notFoundError) Error() string      { return string(e) }
func (notFoundError) Is(target error) bool { return target == fs.ErrNotExist }

func (t *remoteTables) find(name string) (engine.Rule, error) {
	if t.path != "" {
		if rule, err := tables.In().Beside(t.path).Tables(name); !errors.Is(err, fs.ErrNotExist) {
			return rule, err
		}
	}
	response, err := t.ctl.call(control.Request{Op: control.OpTable, Name: name})
	switch {
	case err != nil:
		return nil, errors.New(err.Error()) // A missing socket must not pass for a missing table.
	case !response.Found:
		return nil, notFoundError(strings.Join(response.Notes, "; ") + ", or beside the pattern")
	case len(response.Data) == 0: // the same as a built-in rule
		return engine.ParseRule(name)
	}
	t.borrowed, err = engine.ParseTable(string(response.Data))
	return t.borrowed, err
}

// loadRequest returns the request that gives the daemon a pattern, with its table if the daemon lacks that.
func (t *remoteTables) loadRequest(name string, p *patterns.Pattern) (control.Request, error) {
	var written strings.Builder
	err := patterns.WriteRLE(&written, p)
	rle := written.String()
	if t.borrowed != nil && p.Rule == t.borrowed {
		rle = strings.TrimSuffix(rle, engine.TableText(p.Rule))
	}
	return control.Request{Op: control.OpLoad, Name: name, RLE: rle, Edges: p.Edges, Notes: p.Notes}, err
}
