package panels

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"slices"
	"sync"

	"lifepanel/display/hub75"
	"lifepanel/display/hub75/rpi"
	"lifepanel/internal/hardware/host"
	"lifepanel/internal/hardware/panelconfig"
	"lifepanel/internal/hardware/privilege"
)

// Confine takes hold of whatever the panel needs special rights for, and then
// gives those rights up for good. The panel can still be opened, closed and
// opened again, also with other settings. Only HUB75 has such needs.
func Confine(c Config) error {
	if c.Type != HUB75 {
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
}

func (d *hub75Device) Close() error { return d.close() }

func (hub75Kind) open(c Config, log *slog.Logger) (Device, error) {
	d, err := openHUB75(c, func(pi *rpi.Pi) (*hub75.Dev, error) { return startHUB75(c, pi, os.DirFS("/"), log) })
	if err != nil {
		return nil, err
	}
	// A PWM pulse ends by itself, but the latches are better left empty too.
	if err := d.DarkenOnCrash(); err != nil {
		log.Warn("a crash could leave a row of the panel lit", "cause", err)
	}
	return d, nil
}

// blank relies on the driver starting and ending dark. It works the pins directly where it can.
func (hub75Kind) blank(c Config) error {
	c.HUB75.Refresh = 0
	d, err := openHUB75(c, func(pi *rpi.Pi) (*hub75.Dev, error) { return hub75.New(withoutTimers(pi.Hardware), HUB75Opts(c)) })
	if err != nil {
		return err
	}
	return d.Close()
}

func openHUB75(c Config, start func(*rpi.Pi) (*hub75.Dev, error)) (*hub75Device, error) {
	pi, err := rpi.Open()
	switch {
	case errors.Is(err, rpi.ErrNotPi):
		return nil, fmt.Errorf(`a panel of type %q cannot be driven: %w; use type "terminal" here`, c.Type, err)
	case errors.Is(err, fs.ErrPermission):
		return nil, fmt.Errorf("%w; use sudo, or join the group gpio with 'sudo usermod -aG gpio $USER' and log in again", err)
	case err != nil:
		return nil, err
	}
	held := []io.Closer{pi}
	release := func() (err error) {
		for _, closer := range held {
			err = errors.Join(err, closer.Close())
		}
		return err
	}
	// Every process locks the first of these that the machine has.
	for _, path := range []string{rpi.GPIOMem, rpi.RP1GPIOMem, "/dev/gpiochip0"} {
		lock, err := lockFile(path)
		if errors.Is(err, ErrBusy) {
			return nil, errors.Join(explain("", err), release())
		}
		if err == nil {
			held = append(held, lock)
			break
		}
	}
	dev, err := start(pi)
	if err != nil {
		return nil, errors.Join(keyed(err), release())
	}
	return &hub75Device{dev, sync.OnceValue(func() error { return errors.Join(dev.Close(), release()) })}, nil
}

// withoutTimers returns the hardware less its PWM block, and less PIO if there is another way to the pins.
func withoutTimers(hw hub75.Hardware) hub75.Hardware {
	hw.PWM, hw.Clocks = nil, nil
	if hw.GPIO != nil {
		hw.PIO = nil
	}
	return hw
}

// HUB75WantsPWM reports whether the panel would be timed by the PWM block of a Pi Zero to 4.
func HUB75WantsPWM(c Config) bool {
	opts, err := HUB75Opts(c).Resolve()
	return err == nil && !c.HUB75.SoftwareTiming && (opts.Pins[hub75.OE] == 18 || opts.Pins[hub75.OE] == 12)
}

// startHUB75 starts the driver, and says what on this machine will spoil the picture.
func startHUB75(c Config, pi *rpi.Pi, root fs.FS, log *slog.Logger) (*hub75.Dev, error) {
	info, err := hub75Kind{}.describe(c)
	if err != nil {
		return nil, err
	}
	hw, sound := pi.Hardware, pi.Board != hub75.Pi5 && host.ModuleLoaded(root, "snd_bcm2835")
	if sound || c.HUB75.SoftwareTiming {
		hw = withoutTimers(hw)
	}
	dev, err := hub75.New(hw, HUB75Opts(c))
	if err != nil {
		return nil, err
	}

	for _, claim := range host.Claims(root) {
		if i := slices.IndexFunc(info.Pins, func(p panelconfig.PinUse) bool { return slices.Contains(claim.GPIOs, p.GPIO) }); i >= 0 {
			log.Warn(fmt.Sprintf("%s is on GPIO%d, the panel's %s, and can spoil the picture", claim.Function, info.Pins[i].GPIO, info.Pins[i].Signal),
				"cure", claim.Release+" && sudo reboot")
		}
	}
	cause, cure := dev.Fallback(), `set timing = "software" under [display] to accept it`
	switch {
	case cause == nil || c.HUB75.SoftwareTiming:
		if pi.Thread != nil && pi.Thread.RealTime() != nil && dev.Timing().Method != hub75.ByPIO {
			log.Warn("the panel may flicker when the Pi is busy", "cause", pi.Thread.RealTime(), "cure", asService)
		}
		return dev, nil
	case pi.Board == hub75.Pi5 && errors.Is(pi.Missing, fs.ErrPermission):
		cause, cure = pi.Missing, asService
	case pi.Board == hub75.Pi5 && pi.Missing != nil:
		cause, cure = pi.Missing, "update the kernel and firmware with 'sudo apt full-upgrade'"
	case pi.Board == hub75.Pi5:
	case !HUB75WantsPWM(c) && c.HUB75.Wiring == string(hub75.AdafruitHAT):
		cure = `solder GPIO4 to GPIO18 and set wiring = "adafruit-hat-pwm", or ` + cure
	case !HUB75WantsPWM(c):
	case sound:
		cause, cure = errors.New("the sound module snd_bcm2835 has the PWM block"), SoundCure+" && sudo reboot"
	case errors.Is(pi.Missing, rpi.ErrNoPWM):
		cause = pi.Missing
	case pi.Missing != nil:
		cause, cure = pi.Missing, asService
	}
	log.Warn("the panel's light is timed in software, so lines may flash", "cause", cause, "cure", cure)
	return dev, nil
}

const asService = "run lifepanel as the service, or with sudo"

// SoundCure is the command that frees the PWM block from the next boot.
const SoundCure = "echo 'blacklist snd_bcm2835' | sudo tee /etc/modprobe.d/lifepanel-sound.conf && sudo update-initramfs -u"
