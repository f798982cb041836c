package panels

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"os/signal"
	"slices"
	"sync"
	"syscall"

	"lifepanel/display/hub75"
	"lifepanel/display/hub75/rpi"
	"lifepanel/internal/hardware/host"
	"lifepanel/internal/hardware/panelconfig"
	"lifepanel/internal/hardware/privilege"
)

// Confine takes hold of whatever the panel needs special rights for, and then
// gives those rights up for good. The panel can still be opened, closed and
// opened again, also with other settings. Only HUB75 without DPI has such needs.
func Confine(c Config) error {
	if info, _ := Describe(c); info.Backend == nil || info.Backend.UsesDPI {
		return nil
	}
	// Open reports what is wrong, if anything is.
	if pi, err := rpi.Open(); err == nil {
		_ = pi.Close()
	}
	return privilege.Drop()
}

// hub75Device is the driver together with what it runs on.
type hub75Device struct {
	*hub75.Dev
	close func() error
	// better is nil, or says whether opening the panel again with reopen would now time it in hardware.
	better func() bool
	reopen func() (Device, error)
}

func (d *hub75Device) Close() error { return d.close() }

func (d *hub75Device) proof() Proof {
	timing := d.Timing()
	return Proof{Timing: timing.Method, Measured: d.Measured(), PlannedRefresh: 1 / timing.Period.Seconds(), Warning: d.Warning()}
}

func (d *hub75Device) upgrade() func() (Device, error) {
	if d.better != nil && d.better() {
		return d.reopen
	}
	return nil
}

func (p hub75Plan) open(log *slog.Logger) (Device, error) {
	return p.openOn(machine{rpi.Open, lockPins, os.DirFS("/")}, log)
}

// A machine is where HUB75 hardware comes from.
type machine struct {
	open func() (*rpi.Pi, error)
	lock func() (unlock func() error, err error)
	root fs.FS
}

func (p hub75Plan) openOn(m machine, log *slog.Logger) (Device, error) {
	// Job control, as by Ctrl-Z, would stop the scan with one row lit for good, many times as bright as usual.
	signal.Ignore(syscall.SIGTSTP, syscall.SIGTTIN, syscall.SIGTTOU)
	lacksPIO := false
	d, err := m.start(func(pi *rpi.Pi) (*hub75.Dev, error) {
		lacksPIO = pi.Board == hub75.Pi5 && pi.PIO == nil && !p.software
		return p.start(pi, m.root, log)
	})
	if err != nil {
		return nil, err
	}
	// At boot, PIO's driver may come after lifepanel.
	if lacksPIO {
		d.better = func() bool {
			pi, err := m.open()
			return err == nil && pi.Close() == nil && pi.PIO != nil
		}
		d.reopen = func() (Device, error) {
			log.Info("PIO has become available, so the panel is opened again")
			return p.openOn(m, log)
		}
	}
	warnOfPins(d.Warning(), log)
	// A PWM pulse ends by itself, but the latches are better left empty too.
	if err := d.DarkenOnCrash(); err != nil {
		log.Warn("a crash could leave a row of the panel lit", "cause", err)
	}
	return d, nil
}

// blank relies on the driver starting and ending dark. It works the pins directly.
func (p hub75Plan) blank() error { return p.blankOn(machine{open: rpi.Open, lock: lockPins}) }

func (p hub75Plan) blankOn(m machine) error {
	p.opts.Refresh = 0
	d, err := m.start(func(pi *rpi.Pi) (*hub75.Dev, error) { return hub75.New(withoutTimers(pi.Hardware), p.opts) })
	if err != nil {
		return err
	}
	return d.Close()
}

// lockPins locks the first of the pins' files that the machine has, as every process does.
func lockPins() (unlock func() error, err error) {
	for _, path := range []string{rpi.GPIOMem, rpi.RP1GPIOMem, "/dev/gpiochip0"} {
		if lock, err := lockFile(path); err == nil {
			return lock.Close, nil
		} else if errors.Is(err, ErrBusy) {
			return nil, explain("", err)
		}
	}
	return func() error { return nil }, nil
}

func (m machine) start(start func(*rpi.Pi) (*hub75.Dev, error)) (*hub75Device, error) {
	pi, err := m.open()
	if err != nil {
		return nil, explainPins(err)
	}
	if pi.GPIO == nil {
		// PIO alone could drive the pins of a Pi 5, but could not check them first. At boot the file may yet come.
		return nil, errors.Join(errNoRP1, pi.Close())
	}
	unlock, err := m.lock()
	if err != nil {
		return nil, errors.Join(err, pi.Close())
	}
	release := func() error { return errors.Join(pi.Close(), unlock()) }
	dev, err := start(pi)
	if err != nil {
		return nil, errors.Join(keyed(err), release())
	}
	return &hub75Device{Dev: dev, close: sync.OnceValue(func() error { return errors.Join(dev.Close(), release()) })}, nil
}

var errNoRP1 = fmt.Errorf("the pins cannot be checked: %s is closed to this user, or the %w; run 'lifepanel doctor'", rpi.RP1GPIOMem, fs.ErrNotExist)

// explainPins adds the cure to a failure to reach the pins.
func explainPins(err error) error {
	switch {
	case errors.Is(err, rpi.ErrNotPi):
		return fmt.Errorf(`a panel of type %q cannot be driven: %w; use type "terminal" here`, HUB75, err)
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("%w; use sudo, or join the group gpio with 'sudo usermod -aG gpio $USER' and log in again", err)
	case errors.Is(err, ErrBusy):
		return explain("", err)
	}
	return err
}

// withoutTimers returns the hardware less its PWM block and PIO.
func withoutTimers(hw hub75.Hardware) hub75.Hardware {
	hw.PWM, hw.Clocks, hw.PIO = nil, nil, nil
	return hw
}

// start starts the driver, and says what on this machine will spoil the picture.
func (p hub75Plan) start(pi *rpi.Pi, root fs.FS, log *slog.Logger) (*hub75.Dev, error) {
	hw, sound := pi.Hardware, pi.Board != hub75.Pi5 && host.ModuleLoaded(root, host.SoundModule)
	if sound || p.software {
		hw = withoutTimers(hw)
	}
	dev, err := hub75.New(hw, p.opts)
	if err != nil {
		return nil, err
	}

	boot := host.ReadBoot(root)
	warnOfClaims(p.Pins, root, log)
	cause, cure := dev.Fallback(), `set timing = "software" under [display] to accept it`
	switch {
	case cause == nil || p.software:
		if pi.Thread != nil && pi.Thread.RealTime() != nil && backends[dev.Timing().Method].UsesProcessor {
			log.Warn("the panel may flicker when the Pi is busy", "cause", pi.Thread.RealTime(), "cure", asService)
		}
		return dev, nil
	case pi.Board == hub75.Pi5 && errors.Is(pi.Missing, fs.ErrPermission):
		cause, cure = pi.Missing, asService
	case pi.Board == hub75.Pi5 && pi.Missing != nil:
		cause, cure = pi.Missing, "none if PIO turns up soon, since it is then taken up; otherwise update the kernel and firmware with 'sudo apt full-upgrade'"
	case pi.Board == hub75.Pi5:
	case !p.Backend.UsesPWM && p.opts.Wiring == hub75.AdafruitHAT:
		cure = `solder GPIO4 to GPIO18 and set wiring = "adafruit-hat-pwm", or ` + cure
	case !p.Backend.UsesPWM:
	case sound:
		cause, cure = errors.New("the sound module snd_bcm2835 has the PWM block"), boot.Cure(boot.SoundOff())
	case errors.Is(pi.Missing, rpi.ErrNoPWM):
		cause = pi.Missing
	case pi.Missing != nil:
		cause, cure = pi.Missing, asService
	}
	log.Warn("the panel's light is timed in software, so lines may flash", "cause", cause, "cure", cure)
	return dev, nil
}

func warnOfPins(warning error, log *slog.Logger) {
	if warning != nil {
		log.Warn("the panel's pins may not be right", "cause", warning)
	}
}

// warnOfClaims names the jobs of the system that are on the panel's pins.
func warnOfClaims(pins []panelconfig.PinUse, root fs.FS, log *slog.Logger) {
	for _, claim := range host.Claims(root) {
		if i := slices.IndexFunc(pins, func(u panelconfig.PinUse) bool { return slices.Contains(claim.GPIOs, u.GPIO) }); i >= 0 {
			cure := "remove its overlay from config.txt, and reboot"
			if claim.Release != nil {
				cure = host.ReadBoot(root).Cure(*claim.Release)
			}
			log.Warn(fmt.Sprintf("%s is on GPIO%d, the panel's %s, and can spoil the picture", claim.Function, pins[i].GPIO, pins[i].Signal),
				"cure", cure)
		}
	}
}

const asService = "run lifepanel as the service, or with sudo"
