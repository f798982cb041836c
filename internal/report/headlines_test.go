package report

import (
	"fmt"
	"strings"
	"testing"
)

func TestHeadlines(t *testing.T) {
	for want, s := range map[string]Status{
		"[{showing Maze} {playlist variety}]": {Title: "Maze", Playlist: "variety", Playing: true},
		"{playlist none}":                     {Playlist: "none"},
		"tour, waiting until the pause ends":  {Playlist: "tour"},
		"tour, waiting until 00:04":           {Playlist: "tour", PlaylistResumes: new(600), Time: "2030-06-01T23:54:00+02:00"},
		"tour, waiting for another 1m30s":     {Playlist: "tour", PlaylistResumes: new(90)},
		"{dark these are the night hours":     {DarkBecause: DarkNight},
	} {
		if got := fmt.Sprint(s.Headlines()); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
