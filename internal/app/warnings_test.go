package app

import (
	"strings"
	"testing"

	"lifepanel/internal/app/ui"
)

func TestAFileThatIsTooLargeForAFolderItemIsNamed(t *testing.T) {
	d := newDesk(t, slow+"playlist = 'mine'\n[playlists.mine]\nitems = [{ folder = 'file' }]\n")
	d.useFolder(map[string]string{"giant.rle": "o2000bo!", "small.rle": "3o!"})
	if warnings := d.warnings(); !strings.Contains(warnings, `the playlist mine skips "giant": giant needs a board of at least 2002x1`) {
		t.Errorf("the warnings are %s", warnings)
	}
	ui.Next(d.ui)
	expect(t, "on show", d.Status().Pattern, "small")
}

func TestTheItemClockIsTheClockInAnySpelling(t *testing.T) {
	for _, known := range []bool{true, false} {
		for _, item := range []string{"'Clock'", "{ name = 'CLOCK', for = '2m' }"} {
			config := slow + "playlist = 'mine'\n[playlists.mine]\nitems = [" + item + "]\n"
			d := newDesk(t, config)
			options := d.options(parse(t, config), Memory{})
			options.TimeIsSet = func() bool { return known }
			d.App = New(noon, options)
			expect(t, item+" tells the time", d.run().Performer != nil, known)
			expect(t, item+" is warned of", strings.Contains(d.warnings(), "Set time"), !known)
			expect(t, item+" needs the time", d.set.UsesClock(), true)
		}
	}
}
