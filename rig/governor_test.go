//go:build rig

package rig

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"testing/fstest"
)

// No emulated machine has a governor, so the script is run on files.
func TestGovernorIsHeldAndRestored(t *testing.T) {
	const policy = "sys/devices/system/cpu/cpufreq/policy0/scaling_governor"
	root := t.TempDir()
	if err := os.CopyFS(root, fstest.MapFS{policy: {Data: []byte("ondemand\n")}}); err != nil {
		t.Fatal(err)
	}
	for i, step := range [][2]string{{"restore", "ondemand"}, {"hold", "performance"}, {"hold", "performance"}, {"restore", "ondemand"}} {
		script := exec.Command("../systemd/cpu-governor", step[0])
		script.Env = append(os.Environ(), "ROOT="+root)
		output, err := script.CombinedOutput()
		if got, _ := os.ReadFile(filepath.Join(root, policy)); err != nil || string(got) != step[1]+"\n" {
			t.Errorf("step %d, %s: the governor is %q: %v %s", i, step[0], got, err, output)
		}
	}
}
