package doctor

import (
	"context"
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// A Service is what systemd knows of lifepanel.service, by the names of its properties.
type Service map[string]string

// ThisService asks systemd. The answer is empty where there is none to ask.
func ThisService(ctx context.Context) Service {
	output := askSystemd(ctx, "systemctl", "show", "lifepanel.service", "--property", "LoadState,ActiveState,SubState,Result,NRestarts,ExecMainStatus")
	s := Service{}
	for line := range strings.Lines(output) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		s[name] = value
	}
	return s
}

// askSystemd returns what one of systemd's programs prints, which is nothing where there is no systemd.
func askSystemd(ctx context.Context, program string, args ...string) string {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	output, _ := exec.CommandContext(ctx, program, args...).Output()
	return string(output)
}

const readLog = "journalctl -u lifepanel -b -n 30"

// manyRestarts is more than an owner's experiments explain.
const manyRestarts = 3

// Findings says whether the service stays up. There are none if it is not installed.
func (s Service) Findings() []Finding {
	finding := func(verdict Verdict, cure, format string, args ...any) []Finding {
		return []Finding{{Verdict: verdict, Check: "service", Text: fmt.Sprintf(format, args...), Cure: cure}}
	}
	restarts, _ := strconv.Atoi(s["NRestarts"])
	down := s["ActiveState"] == "failed" || strings.Contains(s["SubState"], "auto-restart")
	killed := s["Result"] == "signal" || s["Result"] == "core-dump"
	switch {
	case s["LoadState"] != "loaded":
		return nil
	case down && killed && s["ExecMainStatus"] == strconv.Itoa(int(syscall.SIGSYS)):
		return finding(Problem, "dpkg --print-architecture",
			"It is killed as it starts, as happens when the package is for another architecture. Install the package for this one:")
	case down:
		return finding(Problem, readLog, "It has failed (%s), after %d restarts. Its log says why:", s["Result"], restarts)
	case s["ActiveState"] == "inactive":
		return finding(Warning, "sudo systemctl enable --now lifepanel", "It is stopped. Start it, now and at each boot:")
	case restarts >= manyRestarts:
		return finding(Warning, readLog, "It has ended and been restarted %d times. Its log says why:", restarts)
	}
	return finding(Good, "", "systemd has it running.")
}
