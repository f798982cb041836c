package control

import "encoding/json"

// Hardware is the part of [Status] that the board has found out about itself.
// The comments on its fields are printed in docs/reference/status.md.
type Hardware struct {
	// Timing is how a HUB75 panel's light is timed: "pwm", "pio", "software" or "dpi".
	Timing string `json:"timing"`
	// RefreshHz is a HUB75 panel's rate when last lit (null until measured), and PlannedRefreshHz the aim.
	// LongestGapMS is the longest time between two lit refreshes.
	RefreshHz        Rate    `json:"refresh_hz"`
	PlannedRefreshHz float64 `json:"planned_refresh_hz"`
	LongestGapMS     float64 `json:"longest_gap_ms"`
	// PinsChecked means that a HUB75 panel's pins were read back, and none was stuck or shorted.
	PinsChecked bool `json:"pins_checked"`
	// SPIHz is a WS2812 panel's clock as measured on opening, and PlannedSPIHz as asked for.
	SPIHz        float64 `json:"spi_hz"`
	PlannedSPIHz float64 `json:"planned_spi_hz"`

	// LastPanelError outlasts a recovery, and PanelFailures counts failed tries. Both start afresh when the panel's settings change.
	LastPanelError string `json:"last_panel_error"`
	PanelFailures  int    `json:"panel_failures"`
	// UnderVoltages counts sags of the Pi's supply since the start.
	UnderVoltages int `json:"under_voltages"`
}

// Rate is a measured frequency in Hz. Zero means that there is no measurement, and is null in JSON.
type Rate float64

// MarshalJSON implements [json.Marshaler].
func (r Rate) MarshalJSON() ([]byte, error) {
	if r == 0 {
		return []byte("null"), nil
	}
	return json.Marshal(float64(r))
}
