package host

import (
	"strings"
	"testing"
)

func TestModelsObeyTheirFilters(t *testing.T) {
	// A ? marks a filter that the model may or may not obey.
	for model, want := range map[string]string{
		"Model B Plus Rev 1.2":          "pi1",
		"Zero 2 W Rev 1.0":              "pi0 pi0w pi02",
		"3 Model B Plus Rev 1.3":        "pi3 pi3+",
		"Compute Module 0 Rev 1.0":      "pi0? pi0w? pi02? cm0",
		"Compute Module Rev 1.0":        "pi1 cm1",
		"Compute Module 3 Rev 1.0":      "pi3 cm3",
		"Compute Module 3 Plus Rev 1.0": "pi3 pi3+ cm3? cm3+",
		"Compute Module 4 Rev 1.1":      "pi4 cm4",
		"Compute Module 4S Rev 1.0":     "pi4 cm4? cm4s",
		"Compute Module 5 Lite Rev 1.0": "pi5 cm5",
	} {
		var obeyed []string
		for filter := range strings.FieldsSeq("pi0 pi0w pi02 pi1 pi2 pi3 pi3+ pi4 pi400 pi5 pi500 cm0 cm1 cm3 cm3+ cm4 cm4s cm5") {
			if line := ReadBoot(pi(model, "bcm2837", "["+filter+"]\nkey=1")).last("key"); line.doubtful {
				obeyed = append(obeyed, filter+"?")
			} else if line.value != "" {
				obeyed = append(obeyed, filter)
			}
		}
		if got := strings.Join(obeyed, " "); got != want {
			t.Errorf("the %s obeys %s, want %s", model, got, want)
		}
	}
}

func TestOverlaysAreSharedUnlessThePrefixHasItsOwn(t *testing.T) {
	for config, want := range map[string]string{
		"":                                 "overlays/",
		"os_prefix=a/":                     "a/overlays/",
		"os_prefix=b/":                     "overlays/",
		"os_prefix=b/\noverlay_prefix=my-": "my-",
	} {
		root := tree("boot/firmware/config.txt", config, "boot/firmware/a/overlays/README", "", "boot/firmware/b/cmdline.txt", "")
		if got := ReadBoot(root).OverlayPrefix; got != "/boot/firmware/"+want {
			t.Errorf("with %q they are in %s", config, got)
		}
	}
}

func TestOneWireOnASharedLineIsLeftToTheOwner(t *testing.T) {
	claims := Claims(tree("boot/firmware/config.txt", "dtoverlay=w1-gpio\ndtparam=gpiopin=17,audio=on", "proc/modules", "w1_gpio 1\n"))
	if len(claims) != 1 || claims[0].GPIOs[0] != 17 || claims[0].Release != nil {
		t.Errorf("got %+v", claims)
	}
}

func TestOnlyWhatTheKernelTakesCountsAsSet(t *testing.T) {
	for _, cmdline := range []string{"a=1 a=2", "ro -- a=1", "ro\na=1", "\na=1"} {
		if !ReadBoot(tree("boot/firmware/cmdline.txt", cmdline)).Lacks(BootChange{Set: []string{"a=1"}}) {
			t.Errorf("%q is said to set a=1", cmdline)
		}
	}
}
