package library

import "testing"

func TestOlderRuleFilesAreNotListedAndHideNoPattern(t *testing.T) {
	l := scan(t, folderOf(t, map[string]string{
		"Elder.table": "n_states:3\nneighborhood:Moore\nsymmetries:none\n", "old.rle": "x = 2, y = 1, rule = Elder\nAB!", "fir.tree": ".O.\nOOO",
	}))
	if l.Problems() != nil || l.Lookup("old") == nil || l.Lookup("fir") == nil || l.Lookup("elder") != nil {
		t.Errorf("the folder has %s, with %v", owned(t, l), l.Problems())
	}
}
