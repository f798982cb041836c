package doctor

import (
	"errors"
	"fmt"
	"io/fs"

	"lifepanel/internal/daemon/control"
)

// A Daemon is the answer of the running daemon: its status, or why there is none.
type Daemon struct {
	Status *control.Status
	Err    error
}

// AskDaemon asks the daemon on a socket for its status.
func AskDaemon(socket string) Daemon {
	response, err := control.Call(socket, control.Request{Op: control.OpStatus})
	return Daemon{response.Status, err}
}

const (
	// slowRefresh is the share of the planned rate below which the picture is plainly dimmer.
	slowRefresh = 0.9
	// visibleGap, in milliseconds, is a pause in the light that the eye sees as a blink.
	visibleGap = 50
	// slowSPI is the share of the planned clock below which a WS2812's pulses leave their ratings.
	slowSPI = 0.85
)

// Headlines says what the daemon is showing, and why its panel is dark.
func (d Daemon) Headlines() (list []Finding) {
	if d.Status != nil {
		for _, line := range d.Status.Headlines() {
			list = append(list, Finding{Verdict: Good, Check: line.Label, Text: line.Text})
		}
	}
	if d.Status != nil && d.Status.DarkBecause != "" {
		list[len(list)-1].Verdict = Warning
	}
	return list
}

// Findings tells what the daemon knows. There are none if it is not running, which is the service's finding.
func (d Daemon) Findings() []Finding {
	var list findingList
	switch {
	case errors.Is(d.Err, fs.ErrPermission):
		list.note(Warning, "daemon", "You may not ask it, so a failed panel would not show here. Try:")
		list.cure("sudo lifepanel doctor")
	case d.Err != nil && !errors.Is(d.Err, control.ErrNotRunning):
		list.note(Problem, "daemon", "It does not answer: %v. Its log may say why:", d.Err)
		list.cure(readLog)
	case d.Status != nil:
		list.noteFailures(d.Status)
		list.noteMeasurements(d.Status.Hardware)
	}
	return list
}

func (l *findingList) noteFailures(s *control.Status) {
	switch {
	case s.PanelError != "":
		l.note(Problem, "panel", "It has failed, and is dark until a retry works: %s", s.PanelError)
	case s.PanelFailures > 0:
		l.note(Warning, "panel", "It works now, but has failed %s. The last failure was: %s", times(s.PanelFailures), s.LastPanelError)
	default:
		l.note(Good, "daemon", "It answers, and its display (%s) has not failed.", s.Display)
	}
	if s.InputError != "" {
		l.note(Problem, "controls", "They cannot be read: %s", s.InputError)
	}
	if s.ConfigError != "" {
		l.note(Problem, "daemon", "It has refused its config file, and keeps the last good settings. To see the mistakes:")
		l.cure("lifepanel check")
	}
	for _, warning := range s.Warnings {
		l.note(Warning, "daemon", "%s", warning)
	}
}

func (l *findingList) noteMeasurements(h control.Hardware) {
	if h.PinsChecked {
		l.note(Good, "read-back", "No pin of the panel is stuck or shorted, as far as the Pi's header shows.")
	}
	rate := fmt.Sprintf("%.1f Hz is measured and %.1f Hz planned, with %s timing", h.RefreshHz, h.PlannedRefreshHz, h.Timing)
	if h.LongestGapMS > 0 {
		rate += fmt.Sprintf("; the longest gap was %.1f ms", h.LongestGapMS)
	}
	switch {
	case h.RefreshHz == 0:
	case float64(h.RefreshHz) < slowRefresh*h.PlannedRefreshHz:
		l.note(Warning, "refresh", "%s. The picture is dimmer for it, and may flicker. Set fewer planes or a lower refresh under [display].", rate)
	case h.LongestGapMS > visibleGap:
		l.note(Warning, "refresh", "%s, which shows as a blink. Another program may be holding the processor.", rate)
	default:
		l.note(Good, "refresh", "%s.", rate)
	}
	clock := fmt.Sprintf("%.2f MHz is measured and %.2f MHz planned", h.SPIHz/1e6, h.PlannedSPIHz/1e6)
	switch {
	case h.SPIHz == 0:
	case h.SPIHz < slowSPI*h.PlannedSPIHz:
		l.note(Warning, "SPI clock", "%s. Pulses that long can turn LEDs white; see the core clock.", clock)
	default:
		l.note(Good, "SPI clock", "%s.", clock)
	}
}

func times(n int) string {
	if n == 1 {
		return "once"
	}
	return fmt.Sprint(n, " times")
}
