package daemon

import (
	"context"
	"fmt"

	"lifepanel/internal/app"
	"lifepanel/internal/daemon/control"
)

func (d *daemon) handleStatus(ctx context.Context) (control.Response, error) {
	var response control.Response
	var warnings app.Warnings
	if err := d.do(ctx, func() {
		response.Status, warnings = d.describe(), d.app.Warnings()
		response.Board, response.Room = d.app.Room()
	}); err != nil {
		return control.Response{}, err
	}
	response.Status.Warnings = append(response.Status.Warnings, textsOf(warnings)...)
	if warning := d.tableWarning(response.Status); warning != "" {
		response.Status.Warnings = append(response.Status.Warnings, warning)
	}
	return response, nil
}

func (d *daemon) describe() *control.Status {
	status := control.Status{Status: d.app.Status(), Warnings: []string{}}
	status.ConfigError = d.configError
	if status.DroppedLogLines = d.logDropped(); status.DroppedLogLines > 0 {
		status.Warnings = append(status.Warnings, fmt.Sprintf("%d lines of the log were dropped, because it was not being read", status.DroppedLogLines))
	}
	d.hardware.describe(&status)
	if problem := d.cardProblem(); problem != "" {
		status.Warnings = append([]string{problem}, status.Warnings...)
	}
	for _, warning := range []error{d.zoneWarning, d.sensor.warning} {
		if warning != nil {
			status.Warnings = append(status.Warnings, warning.Error())
		}
	}
	switch {
	case d.unconfigured():
		status.Warnings = append(status.Warnings, "no panel is configured, so nothing runs; run 'sudo lifepanel setup'")
	case d.loans > 0:
		status.Warnings = append(status.Warnings, "the panel is lent to 'lifepanel setup' or 'lifepanel show', and the board waits")
	}
	return &status
}
