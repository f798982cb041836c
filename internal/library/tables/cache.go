package tables

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/files/disk"
)

// A Cache keeps tables in their compiled form, one file for each name, so that a later start
// need not compile them again. Its files can be deleted at any time. The nil Cache keeps nothing.
type Cache struct {
	Dir string
	// Version is the program's, since another may read the same table differently.
	Version string
	// Slow is how long compiling must take for the result to be worth a write to the card.
	Slow time.Duration
}

// compile is [engine.ParseTable] for the file with this name.
func (c *Cache) compile(name, content string) (engine.Rule, error) {
	if c == nil || !strings.Contains(content, "@TABLE") { // A tree is compiled already.
		return engine.ParseTable(content)
	}
	path := filepath.Join(c.Dir, strings.ToLower(name)+extension)
	heading := fmt.Sprintf("Compiled from a file with the SHA-256 %x, by lifepanel %s\n", sha256.Sum256([]byte(content)), c.Version)
	cached, _ := readLimited(path) // One that is missing or faulty is made again.
	if compiled, ok := strings.CutPrefix(string(cached), heading); ok {
		if rule, err := engine.ParseTable(compiled); err == nil {
			return rule, nil
		}
	}
	began := time.Now()
	rule, err := engine.ParseTable(content)
	if err == nil && time.Since(began) >= c.Slow && disk.MakeFolder(c.Dir) == nil {
		_ = disk.WriteFile(path, []byte(heading+engine.TableText(rule)), 0o644) // A full card costs only time.
	}
	return rule, err
}
