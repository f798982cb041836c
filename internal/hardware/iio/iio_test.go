package iio

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// device makes a folder from a list such as "raw=1 scale=2".
func device(t *testing.T, dir, prefix, files string) string {
	t.Helper()
	if err := os.MkdirAll(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	for file := range strings.FieldsSeq(files) {
		name, value, _ := strings.Cut(file, "=")
		if err := os.WriteFile(filepath.Join(dir, prefix+name), []byte(value+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestLux(t *testing.T) {
	for files, want := range map[string]string{
		"_raw=120 _scale=0.833333":      "100.0 <nil>", // the BH1750
		"_input=41.5 _raw=720 _scale=2": "41.5 <nil>",
		"0_input=7":                     "7.0 <nil>",
		"0_raw=10 _scale=2 0_offset=-4": "12.0 <nil>",
		"_raw=3 _offset=-4":             "0.0 <nil>",
		"_input=nan":                    `holds "nan", which is not a number`,
		"_raw=1 _scale=":                `in_illuminance_scale holds ""`,
		"_integration_time=0.1":         "has no in_illuminance_input",
	} {
		lux, err := Lux(device(t, t.TempDir(), "in_illuminance", files))
		if got := fmt.Sprintf("%.1f %v", lux, err); !strings.Contains(got, want) {
			t.Errorf("%s gives %s, want %s", files, got, want)
		}
	}
}

func TestFindLightPassesOverOtherSensors(t *testing.T) {
	devices := filepath.Join(t.TempDir(), "devices")
	none := FindLight(devices)
	device(t, devices+"/iio:device0", "in_temp", "_input=21000")
	none += FindLight(devices)
	if want := device(t, devices+"/iio:device1", "in_illuminance", "_raw=1"); FindLight(devices) != want || none != "" {
		t.Errorf("found %q without a light sensor, and %q with one", none, FindLight(devices))
	}
}
