package daemon

import (
	"errors"
	"fmt"
	"io/fs"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/daemon/control"
)

// slowCompile is the time beyond which a rule table's compiled form is kept on the card.
const slowCompile = 100 * time.Millisecond

// tableWarning says so if the run's rule table is neither in the rules folder nor with
// one of the owner's patterns. It reads files, so it must not run on the loop.
func (d *daemon) tableWarning(status *control.Status) string {
	if _, err := engine.ParseRule(status.Rule); err == nil {
		return ""
	}
	_, err := d.patterns.folder.Tables.Find(status.Rule)
	l := d.patterns.library.Load()
	if err == nil || errors.Is(err, fs.ErrNotExist) && (l == nil || l.Exact(status.Pattern) != nil) {
		return ""
	}
	return fmt.Sprintf("the rule %s runs on from a copy; %v", status.Rule, err)
}

// handleTable gives a client a table from the rules folder, which the client may not be allowed to read.
func (d *daemon) handleTable(r control.Request) (control.Response, error) {
	rule, err := d.patterns.folder.Tables.Find(r.Name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return control.Response{Notes: []string{err.Error()}}, nil
	case err != nil:
		return control.Response{}, err
	}
	return control.Response{Found: true, Data: []byte(engine.TableText(rule))}, nil
}
