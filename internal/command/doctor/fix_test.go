package doctor

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

// fix runs a Fixer on a copy of the fixture's boot files, and takes back what it writes.
func (f fixture) fix(t *testing.T, answer string) (output string, asksForReboot bool, err error) {
	root := t.TempDir()
	bootFiles, _ := fs.Sub(fstest.MapFS(f), "boot")
	if err := os.CopyFS(filepath.Join(root, "boot"), bootFiles); err != nil {
		t.Fatal(err)
	}
	if err := os.Mkdir(filepath.Join(root, "run"), 0o755); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	err = Fixer{Root: root, Out: &out, Answers: strings.NewReader(answer)}.Fix(f.examine(t, Machine{}))
	for name, file := range f {
		if data, err := os.ReadFile(filepath.Join(root, name)); err == nil && string(data) != string(file.Data) {
			f.put(name, string(data))
			f[name].ModTime = time.Now()
		}
	}
	sign, _ := os.ReadFile(filepath.Join(root, "run/reboot-required.pkgs"))
	return out.String(), string(sign) == "lifepanel\n", err
}

func changed(findings []Finding) map[string]bool {
	checks := map[string]bool{}
	for _, finding := range findings {
		if finding.Change != nil {
			checks[finding.Check] = true
		}
	}
	return checks
}

func TestFixCuresWithOneReboot(t *testing.T) {
	for _, board := range []string{"zero-w", "pi3", "pi4"} {
		f := load(t, board)
		cured := changed(f.examine(t, Machine{}))
		output, reboot, err := f.fix(t, " Y\r\n")
		if err != nil || !reboot || len(cured) < 2 || !strings.Contains(output, "config.txt.1.bak") || strings.Contains(output, "sudo tee") {
			t.Errorf("%s: cures %v, reboot %v, error %v:\n%s", board, cured, reboot, err, output)
		}
		if output, reboot, err := f.fix(t, ""); err != nil || !reboot || !strings.Contains(output, "need no change") {
			t.Errorf("%s, again before the reboot: reboot %v, error %v:\n%s", board, reboot, err, output)
		}
		f.reboot(t)
		for _, file := range f {
			file.ModTime = time.Time{} // from before this boot
		}
		for _, finding := range Only(f.examine(t, Machine{}), Problem, Warning) {
			if cured[finding.Check] {
				t.Errorf("%s, after the reboot:\n%s", board, finding)
			}
		}
		if output, reboot, err := f.fix(t, ""); err != nil || reboot {
			t.Errorf("%s, after the reboot: reboot %v, error %v:\n%s", board, reboot, err, output)
		}
	}
}

func TestFixShowsFirstAndNeedsAYes(t *testing.T) {
	for _, answer := range []string{"", "\n", "n\n", "yellow\n"} {
		f := load(t, "pi3")
		f.put("boot/firmware/config.txt", string(f["boot/firmware/config.txt"].Data)+"# \x1b[2J\n")
		needed := len(changed(f.examine(t, Machine{})))
		output, reboot, err := f.fix(t, answer)
		if err == nil || reboot || len(changed(f.examine(t, Machine{}))) != needed {
			t.Errorf("answer %q: reboot %v, error %v", answer, reboot, err)
		}
		for _, want := range []string{"\n+dtparam=spi=off\n", "sensors.txt:\n", "\n+#dtoverlay=w1-gpio\n", "\n-console=serial0", `# \x1b[2J`, "[y/N]"} {
			if !strings.Contains(output, want) {
				t.Fatalf("no %q in:\n%s", want, output)
			}
		}
	}
}
