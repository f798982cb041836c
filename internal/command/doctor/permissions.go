package doctor

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// serviceUser is the account that the systemd service runs as.
const serviceUser = "lifepanel"

const upgrade = "sudo apt update && sudo apt full-upgrade"

// A device is a file that the config needs, and the group that usually has it.
type device struct{ path, group string }

func (e *examination) devices(check string) (devices []device) {
	for _, d := range e.Panel.SPIDevices {
		devices = append(devices, device{string(d), "spi"})
	}
	if len(e.Input.Used()) > 0 {
		// All chips get the same rights, so any stands for the header's.
		if chips, _ := fs.Glob(e.Root, "dev/gpiochip*"); chips != nil {
			devices = append(devices, device{"/" + chips[0], "gpio"})
		} else {
			e.note(Problem, check, "There is no /dev/gpiochip0 for the controls. A container must be given it; otherwise update the kernel:")
			e.cureAtBoot(upgrade)
		}
	}
	if e.backend != nil {
		for _, path := range e.backend.Devices {
			devices = append(devices, device{path, "gpio"})
		}
		if best := devices[len(devices)-1].path; !e.exists(best) {
			e.note(Warning, check, "There is no %s, through which the panel is best driven. Raspberry Pi's current kernel has it:", best)
			e.cureAtBoot(upgrade)
		}
	}
	return slices.DeleteFunc(devices, func(d device) bool { return !e.exists(d.path) })
}

// entry returns the fields of the line of etc/passwd or etc/group that has value in the given field.
func (e *examination) entry(file string, field int, value string) []string {
	for line := range strings.Lines(e.read(file)) {
		if fields := strings.Split(strings.TrimSpace(line), ":"); len(fields) >= 4 && fields[field] == value {
			return fields
		}
	}
	return nil
}

// Fields of etc/passwd and etc/group.
const (
	nameField    = 0
	idField      = 2
	membersField = 3
)

func (e *examination) checkPermissions() {
	const check = "permissions"
	devices := e.devices(check)
	before := len(e.findingList)
	reported := map[string]bool{} // groups: one cure serves all their devices
	var open []string
	for _, d := range devices {
		if open = append(open, d.path); !reported[d.group] {
			count := len(e.findingList)
			e.checkDevice(check, d)
			reported[d.group] = len(e.findingList) > count
		}
	}
	if len(e.findingList) == before && open != nil {
		e.note(Good, check, "%s can be opened.", strings.Join(open, ", "))
	}
}

func (e *examination) checkDevice(check string, d device) {
	info, err := fs.Stat(e.Root, d.path[1:])
	if err != nil {
		return
	}
	stat, ok := info.Sys().(*syscall.Stat_t)
	if !ok || info.Mode()&0o006 == 0o006 {
		return
	}
	hasService := e.entry("etc/passwd", nameField, serviceUser) != nil
	group := e.entry("etc/group", idField, strconv.FormatUint(uint64(stat.Gid), 10))
	if stat.Gid == 0 || group == nil || info.Mode()&0o060 != 0o060 {
		if e.UID != 0 || hasService {
			e.note(Problem, check, "Only root may open %s. Give it to the group %s:", d.path, d.group)
			e.cureAtBoot(fmt.Sprintf(`sudo groupadd -rf %s && echo 'KERNEL=="%s*", GROUP="%[1]s", MODE="0660"' | sudo tee -a /etc/udev/rules.d/99-lifepanel.rules`,
				d.group, strings.TrimRight(path.Base(d.path), "0123456789.")))
		}
		return
	}
	name, members := group[nameField], strings.Split(group[membersField], ",")
	// The unit gives the service the usual groups, whatever etc/group says.
	if hasService && name != d.group && !slices.Contains(members, serviceUser) {
		e.note(Problem, check, "%s belongs to the group %s, which the service is not in:", d.path, name)
		e.cure(fmt.Sprintf("sudo usermod -aG %s %s && sudo systemctl restart lifepanel", name, serviceUser))
	}
	if e.UID == 0 || slices.Contains(e.Groups, int(stat.Gid)) {
		return
	}
	// With the service installed, the display itself works all the same.
	verdict, user := Problem, "$USER"
	if hasService {
		verdict = Warning
	}
	if account := e.entry("etc/passwd", idField, strconv.Itoa(e.UID)); account != nil {
		user = account[nameField]
	}
	if slices.Contains(members, user) {
		e.note(verdict, check, "You joined the group %s after logging in, so you cannot open %s yet. Log in again, or:", name, d.path)
		e.cure("exec su - " + user)
		return
	}
	e.note(verdict, check, "You need sudo to open %s. Join the group %s, then log in again:", d.path, name)
	e.cure(fmt.Sprintf("sudo usermod -aG %s %s", name, user))
}
