package daemon

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"lifepanel/internal/daemon/control"
	"lifepanel/internal/library"
)

func TestFilesCopiedInDuringSavesBecomeKnown(t *testing.T) {
	const each = 5
	w := start(t, "[display]\ntype = 'none'\n[life]\npattern = 'glider'\n")
	w.spawn(w.patterns.watchPatterns)
	w.ask(control.Request{Op: control.OpSave, Name: "first"})
	var busy sync.WaitGroup
	for n := range each {
		busy.Go(func() {
			if _, err := w.Handle(t.Context(), control.Request{Op: control.OpSave}); err != nil {
				t.Error(err)
			}
		})
		busy.Go(func() {
			if err := os.WriteFile(filepath.Join(w.patterns.folder.Dir, fmt.Sprint("copied-", n, ".rle")), []byte("3o!"), 0o644); err != nil {
				t.Error(err)
			}
		})
	}
	busy.Wait()
	own := func() int { return len(w.patterns.library.Load().Entries()) - len(library.Builtin().Entries()) }
	for deadline := time.Now().Add(20 * time.Second); own() < 1+2*each && time.Now().Before(deadline); {
		time.Sleep(10 * time.Millisecond)
	}
	expect(t, "the number of the owner's patterns", own(), 1+2*each)
}
