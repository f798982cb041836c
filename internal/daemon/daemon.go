// Package daemon runs the appliance: it joins the state machine to the clock,
// the hardware, the two settings files, the control socket and systemd.
//
// One goroutine, the loop, owns the state. Everything that can be slow has a
// goroutine of its own and speaks to the loop through App's actions.
package daemon

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net"
	"os"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"

	"lifepanel/internal/app"
	"lifepanel/internal/autopilot"
	"lifepanel/internal/clock/zone"
	"lifepanel/internal/daemon/control"
	"lifepanel/internal/files/backup"
	"lifepanel/internal/files/paths"
	"lifepanel/internal/files/store"
	"lifepanel/internal/hardware/host"
	"lifepanel/internal/hardware/iio"
	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/library/tables"
	"lifepanel/internal/report"
	"lifepanel/internal/settings"
)

// Options says where the daemon's files are.
type Options struct {
	ConfigPath, StateDir, Socket string
	// ConfigRequired makes a missing config file worth reporting.
	ConfigRequired bool
	Version        string
	// Playlist, if not empty, plays until the owner chooses another. It is not stored.
	Playlist string
	// Reload makes the daemon read the config file again at once.
	Reload <-chan os.Signal
}

// heapTarget is the size in bytes beyond which garbage is collected early. It is no hard limit.
// With the 11 MB of the program itself, it keeps the daemon within 40 MB.
const heapTarget = 28 << 20

// heapGrowth is the garbage that may gather before that, in percent of what is in use.
const heapGrowth = 50

// errQuit is the owner leaving the terminal.
var errQuit = errors.New("quit")

// Run runs the display until ctx ends or the owner quits, and leaves the panel dark.
func Run(ctx context.Context, o Options) error {
	// Left alone, the heap grows to twice what is in use, which in the largest world or library is more than a Pi Zero can spare.
	debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), heapTarget))
	debug.SetGCPercent(heapGrowth)
	host.RefuseHugePages()
	stderr := newLogQueue(os.Stderr)
	defer stderr.close()
	log := newLogger(stderr)

	if o.Playlist != "" {
		set := StartSettings(o.ConfigPath, o.StateDir)
		name, err := set.ParsePlaylist(o.Playlist)
		if err != nil {
			return fmt.Errorf("--playlist %q: %w", o.Playlist, err)
		}
		o.Playlist = name
	}
	listener, socketErr := control.Listen(o.Socket, socketMode(o.Socket))
	if errors.Is(socketErr, control.ErrInUse) {
		return socketErr
	}
	state, memory, err := store.Open[app.Memory](o.StateDir, log)
	if err != nil {
		if listener != nil {
			listener.Close()
		}
		return err
	}
	if backup.Interrupted(o.StateDir) {
		finish := func() error { return backup.Finish(o.StateDir) }
		if err := state.Replace(nil, finish, func(found app.Memory) error { memory = found; return nil }); err != nil {
			log.Warn("a restore was interrupted, and cannot be finished", "error", err)
		}
	}
	d := newDaemon(ctx, parts{
		log: log, logDropped: stderr.droppedLines, devices: realDevices(log, stderr), service: systemdService(), state: state,
		pilot:    autopilot.NewPilot(rand.Uint64(), autopilot.DefaultTries),
		stateDir: o.StateDir, configPath: o.ConfigPath, version: o.Version, playlist: o.Playlist,
		sensors: iio.Devices, timeIsSet: func() bool { return host.TimeIsSet(os.DirFS("/")) },
	})
	if !d.prepare(func() { d.config.start(memory, o.ConfigRequired) }) {
		if listener != nil {
			listener.Close()
		}
		return d.finish()
	}

	if socketErr != nil {
		log.Warn("running without ctl and watch", "error", socketErr)
	} else {
		d.spawn(func() { control.Serve(d.ctx, listener, d, &d.feed) })
	}
	d.spawn(func() { d.config.watchFile(o.Reload) })
	d.spawn(d.config.watchRules)
	d.spawn(d.patterns.watchPatterns)
	d.spawn(d.backups.watchState)
	d.spawn(d.watchZone)
	return d.run()
}

// appOptions prepares a new app. It reads files, so it must not run on the loop.
func (d *daemon) appOptions(layers *settings.Layers, memory app.Memory) app.Options {
	return app.Options{
		Layers: layers, Library: d.patterns.startLibrary(layers.Settings()),
		Pilot: d.pilot, Memory: memory, Seed: rand.Uint64(), About: d.about, Background: d.background,
		Save: d.patterns.saveDrawing, KeepRecent: d.patterns.keepRecent,
		Playlist: d.playlist, Zone: *d.zone.Load(), TimeIsSet: d.timeIsSet, Boot: host.BootID(os.DirFS("/")), Started: host.Started(),
	}
}

// StartSettings returns the settings that a daemon started now would have,
// which come from the last good config if the file is bad. It changes nothing.
func StartSettings(configPath, stateDir string) settings.Settings {
	memory, _ := store.Peek[app.Memory](stateDir) // damaged state means none, as it does for the daemon
	source := settings.Reader{Panels: panels.Catalog, Tables: tables.In(paths.Rules(stateDir))}
	file, loadErr := source.Load(configPath)
	return source.NewLayers(file, loadErr, memory.Settings).Settings()
}

// parts is what the loop works with, and what a test replaces.
type parts struct {
	log                           *slog.Logger
	logDropped                    func() int64 // lines, since the start
	devices                       devices
	service                       service
	state                         *store.Store[app.Memory]
	pilot                         *autopilot.Pilot
	stateDir, configPath, version string
	playlist                      string
	timeIsSet                     func() bool
	sensors                       string // the kernel's folder of them
}

type daemon struct {
	parts
	ctx     context.Context
	stop    context.CancelCauseFunc
	workers sync.WaitGroup

	actions  chan func()
	feed     control.Feed
	hardware *hardware
	sensor   sensor
	status   chan string       // the newest line for systemd
	warnings chan app.Warnings // the newest, for the log

	// filesMu is held, never on the loop, to scan or change the owner's files.
	filesMu  sync.Mutex
	patterns patternFolder
	backups  backups
	config   configFiles
	// zone is set by the loop, for others to read. It is nil until its file has been read.
	zone atomic.Pointer[zone.Zone]

	// The loop alone touches the rest.
	app         *app.App
	frame       control.Frame
	configError string
	zoneWarning error
	loans       int
	reported    struct {
		caption report.Caption
		kind    panels.Type
	}
}

func newDaemon(ctx context.Context, p parts) *daemon {
	d := &daemon{parts: p, actions: make(chan func()), status: make(chan string, 1), warnings: make(chan app.Warnings, 1)}
	d.ctx, d.stop = context.WithCancelCause(ctx)
	d.patterns.d, d.backups.d, d.config.d = d, d, d
	d.hardware, d.patterns.folder.Dir = newHardware(d), paths.Patterns(p.stateDir)
	d.patterns.folder.Tables = tables.In(paths.Rules(p.stateDir))
	d.patterns.folder.Tables.Cache = &tables.Cache{Dir: paths.Compiled(p.stateDir), Version: p.version, Slow: slowCompile}
	d.sensor = sensor{d: d, orders: make(chan sensorOrder, 1)}
	d.readZone()
	d.config.tables = d.patterns.folder.Tables.NewSet()
	return d
}

// spawn starts a goroutine that ends with d.ctx.
func (d *daemon) spawn(work func()) { d.workers.Go(func() { d.guard(work) }) }

// guard turns a panic into an orderly stop, because a panel keeps its last picture when its program dies.
func (d *daemon) guard(work func()) {
	defer func() {
		if fault := recover(); fault != nil {
			d.stop(&panicError{fmt.Sprint(fault), debug.Stack()})
		}
	}()
	work()
}

type panicError struct {
	fault string
	stack []byte
}

func (e *panicError) Error() string { return fmt.Sprintf("internal error: %s\n%s", e.fault, e.stack) }

func (d *daemon) run() error {
	d.spawn(func() { d.hardware.run(d.ctx) })
	d.spawn(func() { d.pilot.Run(d.ctx) })
	d.spawn(d.sensor.run)
	d.spawn(d.reportStatus)
	d.spawn(d.writeWarnings)
	d.guard(func() {
		defer func() { d.app.Stop() }()
		d.loop()
		memory := d.app.FinalMemory()
		d.state.Save(memory)
		d.patterns.keepAtStop(app.Unfiled(memory))
	})
	return d.finish()
}

// finish waits for the last write and for the workers, and returns the panic that stopped the daemon, if one did.
func (d *daemon) finish() error {
	d.service.notify("STOPPING=1")
	d.state.Close()
	d.workers.Wait()
	if fault, ok := errors.AsType[*panicError](context.Cause(d.ctx)); ok {
		return fault
	}
	return nil
}

// about lists IPv4 addresses first, since they are the ones that can be copied from a panel.
func (d *daemon) about() app.About {
	a := app.About{Version: d.version}
	a.Problem, _, _ = strings.Cut(d.cardProblem(), ":")
	a.Host, _ = os.Hostname()            // the screen then shows no name
	addresses, _ := net.InterfaceAddrs() // or says that there is no network
	var long []string
	for _, address := range addresses {
		switch network, ok := address.(*net.IPNet); {
		case !ok || network.IP.IsLoopback() || network.IP.To4() == nil && !network.IP.IsGlobalUnicast():
		case network.IP.To4() != nil:
			a.Addresses = append(a.Addresses, network.IP.String())
		default:
			long = append(long, network.IP.String())
		}
	}
	a.Addresses = append(a.Addresses, long...)
	return a
}
