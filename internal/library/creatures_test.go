package library

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestAListOfCreaturesIsAGroup(t *testing.T) {
	creature := func(name, cells string) string {
		return fmt.Sprintf(`{"name":%q,"params":{"R":13,"T":10,"b":"1","m":0.15,"s":0.015},"cells":%q}`, name, cells)
	}
	folder := &Folder{Dir: t.TempDir()}
	list := filepath.Join(folder.Dir, "animals.json")
	for path, content := range map[string]string{
		list: "[" + strings.Join([]string{
			`{"code":">1","name":"class: Heading"}`, creature("Blob minor", "A!"), creature("Cube", "A%A!"),
			creature("Blob minor", "2B!"), creature("Glider", "3C!"), creature("Ship (c/4)", "4D!"),
		}, ",\n") + "]",
		filepath.Join(folder.Dir, "one.json"): creature("Alone", "A!"),
	} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	l := Scan(folder.Dir)
	group := l.Groups()[len(l.Groups())-1]
	var names []string
	for i, e := range group.Entries {
		names = append(names, e.Name)
		if p, err := e.Open(); err != nil || p.Cells.Width() != i+1 || e.Needs.X != i+1 || p.Rule != e.Rule || p.Notes != nil {
			t.Errorf("%s opens as %+v, %v", e.Name, p, err)
		}
	}
	if want := []string{"blob-minor", "blob-minor-2", "animals/glider", "ship-c-4"}; group.Name != "animals" || !slices.Equal(names, want) {
		t.Errorf("the group %s has %v, want %v", group.Name, names, want)
	}
	if l.Lookup("one") == nil || l.Lookup("one").Group == group {
		t.Error("a single creature is not a pattern like any other")
	}
	if want := "animals.json:3: Cube: it is 3D"; len(l.Problems()) != 1 || !strings.Contains(l.Unknown("cube").Error(), want) {
		t.Errorf("the problems are %v, want %q", l.Problems(), want)
	}
	if e := folder.Start(t.Context(), "Blob minor").Lookup("Blob minor"); e == nil || e.Ready() == nil {
		t.Error("a creature is not ready for the first frame")
	}
	if _, err := folder.Delete(t.Context(), "blob-minor"); err == nil || !strings.Contains(err.Error(), "only the whole file") {
		t.Errorf("deleting one creature gives %v", err)
	}
	if edit, err := folder.Delete(t.Context(), "animals.json"); err != nil || edit.Path != list {
		t.Errorf("deleting the list gives %+v, %v", edit, err)
	}
}
