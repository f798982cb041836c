// Package setup finds the [display] and [input] settings by asking the owner
// what they see, and by watching which pins move when they press things.
package setup

import (
	"context"
	"errors"
	"fmt"
	"io"

	"periph.io/x/conn/v3/gpio"

	"lifepanel/input"
	"lifepanel/internal/command/doctor"
	"lifepanel/internal/hardware/host"
	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/settings"
	"lifepanel/internal/text"
)

// Env is what setup talks to.
type Env struct {
	// Path is the config file, which need not exist.
	Path string
	// Temporary means that Path is on an overlay mount, which forgets changes at the next boot.
	Temporary bool
	// Out gets the questions. Answers gives a line for each, and is closed when there are no more.
	Out     io.Writer
	Answers <-chan string

	// Borrow makes a running daemon let go of the panel and pins. It returns nil if there is none.
	Borrow    func() (giveBack func(), err error)
	OpenPanel func(panels.Config) (panels.Device, error)
	Examine   func(settings.Settings) []doctor.Finding
	// Claims, PinOwners and WatchPins are as in package host.
	Claims    []host.Claim
	PinOwners func() (map[input.Pin]string, error)
	WatchPins func(context.Context, []input.Pin, gpio.Pull, func(input.Levels)) error
}

// A session is one run of setup.
type session struct {
	Env
	testPanel testPanel
	// values are the keys of the earlier file, and filePanel is its type of panel if that part is valid.
	values    values
	filePanel panels.Type
	// earlier is that file's panel, or the last one tried; it gives the answers' defaults.
	earlier panels.Config
	// plainest is the usual config for the parts that the owner named, where a search starts.
	plainest panels.Config
}

// Run asks its questions and writes the config file. However it ends, the panel
// is left dark, and unless it returns nil the file is as it was.
func Run(ctx context.Context, env Env) (err error) {
	s := &session{Env: env}
	defer func() {
		if err != nil {
			fmt.Fprintln(s.Out) // ends a prompt's line
		}
	}()
	if err := checkWritable(s.Path); err != nil {
		return err
	}
	s.say("This sets up your panel and controls, and writes %s. Enter takes the answer in [brackets]; q quits and changes nothing.", text.Name(s.Path))
	s.warnIfTemporary()
	if err := s.load(); err != nil {
		return err
	}
	giveBack, err := s.Borrow()
	if err != nil {
		return err
	}
	if giveBack != nil {
		defer giveBack()
		s.say("lifepanel is running. It has lent me the panel, and carries on when we are done.")
	}
	defer func() { err = errors.Join(err, s.testPanel.close()) }()

	config, err := s.findPanel(ctx)
	if err != nil {
		return err
	}
	planned, _, err := s.compose(config, nil)
	if err != nil {
		return err
	}
	controls, err := s.findControls(ctx, planned.Panel, planned.Input)
	if errors.Is(err, ErrStopped) {
		return err
	} else if err != nil { // the work on the panel is worth keeping
		s.say("The buttons and knob are left as they are: %s.", text.Printable(err.Error()))
	}
	saved, err := s.save(config, controls)
	if err != nil {
		return err
	}
	s.warnIfTemporary()
	s.conclude(saved, giveBack != nil)
	return nil
}

func (s *session) warnIfTemporary() {
	if s.Temporary {
		s.say("Warning: the file is on an overlay file system, so what is saved there will be gone after a reboot. " +
			"To keep it, turn the overlay off under Performance Options in 'sudo raspi-config', reboot, and run setup then.")
	}
}

func (s *session) conclude(saved settings.Settings, running bool) {
	if findings := doctor.Only(s.Examine(saved), doctor.Problem, doctor.Warning); len(findings) > 0 {
		s.say("Still to be seen to:")
		fmt.Fprint(s.Out, "\n"+doctor.Report(findings))
	}
	switch {
	case running:
		s.say("Done. lifepanel takes up the new settings by itself.")
	case len(saved.Panel.Pins) == 0:
		s.say("Done. Start it with: lifepanel")
	default:
		s.say("Done. Start it with 'lifepanel', or as the service, at every boot:")
		fmt.Fprintln(s.Out, "\n    sudo systemctl enable --now lifepanel")
	}
}
