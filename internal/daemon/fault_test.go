package daemon

import (
	"bytes"
	"fmt"
	"io/fs"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"lifepanel/internal/hardware/drm"
)

func TestADeviceThatComesLateIsNotLogged(t *testing.T) {
	for late, lines := range map[time.Duration]int{3 * time.Second: 0, time.Minute: 2} {
		synctest.Test(t, func(t *testing.T) {
			var log bytes.Buffer
			f := &fault{started: time.Now(), log: slog.New(slog.NewTextHandler(&log, nil)), changed: func() {}}
			for time.Since(f.started) < late {
				time.Sleep(f.failed(fmt.Errorf("SPI is off (%w)", fs.ErrNotExist)))
				if time.Since(f.started) < late {
					f.failed(drm.ErrNoOutput)
				}
			}
			f.worked()
			expect(t, "log lines", strings.Count(log.String(), "\n"), lines)
			last, count := f.history()
			expect(t, "a failure on record", last != "" && count > 0, lines > 0)
		})
	}
}
