package doctor

import (
	"strings"
	"testing"
)

func TestService(t *testing.T) {
	for _, test := range []struct{ active, sub, result, status, restarts, want string }{
		{"active", "running", "success", "0", "1", "ok service systemd has it running."},
		{"active", "running", "success", "0", "40", "warning service It has ended and been restarted 40 times"},
		{"inactive", "dead", "success", "0", "0", "warning service It is stopped"},
		{"activating", "auto-restart", "signal", "31", "9", "PROBLEM service It is killed as it starts"},
		{"activating", "auto-restart-queued", "core-dump", "31", "9", "another architecture"},
		{"activating", "auto-restart", "exit-code", "31", "9", "PROBLEM service It has failed (exit-code), after 9 restarts"},
		{"failed", "failed", "watchdog", "6", "0", "PROBLEM service It has failed (watchdog)"},
	} {
		s := Service{"LoadState": "loaded", "ActiveState": test.active, "SubState": test.sub, "Result": test.result, "ExecMainStatus": test.status, "NRestarts": test.restarts}
		if got := strings.Join(strings.Fields(Report(s.Findings())), " "); !strings.Contains(got, test.want) {
			t.Errorf("%v: %q, want %q", s, got, test.want)
		}
	}
	for _, s := range []Service{{}, {"LoadState": "not-found", "ActiveState": "inactive"}} {
		if findings := s.Findings(); findings != nil {
			t.Errorf("%v: %v", s, findings)
		}
	}
}
