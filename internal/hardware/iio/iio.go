// Package iio reads a light sensor through the files of the kernel's Industrial I/O drivers.
package iio

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"lifepanel/internal/text"
)

// Devices is where the kernel lists its sensors.
const Devices = "/sys/bus/iio/devices"

// A driver gives lux in the first of these files, or counts in the second. Some number their channels.
var lightFile = regexp.MustCompile(`^in_illuminance\d*_(input|raw)$`)

// FindLight returns the folder of the first light sensor among the devices, or "".
func FindLight(devices string) string {
	entries, _ := os.ReadDir(devices) // a kernel with no such driver has no folder
	for _, entry := range entries {
		dir := filepath.Join(devices, entry.Name())
		if _, err := lightFileIn(dir); err == nil {
			return dir
		}
	}
	return ""
}

func lightFileIn(dir string) (string, error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries { // in order of name, so lux come before counts
		if lightFile.MatchString(entry.Name()) {
			return filepath.Join(dir, entry.Name()), nil
		}
	}
	return "", cmp.Or(err, fmt.Errorf("%s has no in_illuminance_input or in_illuminance_raw", dir))
}

// Lux makes one measurement with the sensor in a folder. It waits for the sensor, which may take a second.
func Lux(dir string) (float64, error) {
	file, err := lightFileIn(dir)
	if err != nil {
		return 0, err
	}
	value, err := readNumber(file)
	if channel, counts := strings.CutSuffix(file, "_raw"); counts {
		offset, offsetErr := attribute(channel, "_offset", 0)
		scale, scaleErr := attribute(channel, "_scale", 1)
		value, err = (value+offset)*scale, cmp.Or(err, offsetErr, scaleErr)
	}
	return min(max(value, 0), math.MaxFloat32), err
}

// attribute reads a channel's own figure, or else the one that all channels of its kind share.
func attribute(channel, suffix string, absent float64) (float64, error) {
	for _, owner := range []string{channel, strings.TrimRight(channel, "0123456789")} {
		if value, err := readNumber(owner + suffix); !errors.Is(err, fs.ErrNotExist) {
			return value, err
		}
	}
	return absent, nil
}

func readNumber(file string) (float64, error) {
	// The kernel's files are ordinary ones, of at most a page. A pipe could block for ever.
	if info, err := os.Stat(file); err == nil && (!info.Mode().IsRegular() || info.Size() > 64<<10) {
		return 0, fmt.Errorf("%s is not a sensor's file", file)
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return 0, err
	}
	written := strings.TrimSpace(string(data))
	value, err := strconv.ParseFloat(written, 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return 0, fmt.Errorf("%s holds %q, which is not a number", file, text.Line(written, 20))
	}
	return value, nil
}
