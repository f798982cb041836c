package main

import (
	"strings"
	"testing"
)

func TestWordsWithADashAreNoFlags(t *testing.T) {
	for args, want := range map[string]string{
		"ctl|message|-3 C outside":                    "ctl|message|--|-3 C outside",
		"ctl|--socket|s|message|-3|to|-1°C|--for|10s": "ctl|message|--socket|s|--for|10s|--|-3|to|-1°C",
		"ctl|message|--wake|-> done|--- x ---|-x y":   "ctl|message|--wake|--|-> done|--- x ---|-x y",
		"ctl|message|--for=5s|--wkae|hi":              "ctl|message|--for=5s|--wkae|--|hi",
		"ctl|message|hi|--for":                        "ctl|message|hi|--for",
		"ctl|message|--|-x":                           "ctl|message|--|-x",
		"sim|--seed|-3":                               "sim|--seed|-3",
	} {
		if got := strings.Join(shieldDashes(newRootCommand(), strings.Split(args, "|")), "|"); got != want {
			t.Errorf("%s became %s", args, got)
		}
	}
}
