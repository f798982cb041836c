package main

import (
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// flagShape matches what is meant as a flag: dashes and a name, perhaps with a value after "=".
var flagShape = regexp.MustCompile(`^--?[a-zA-Z][-\w]*(=|$)`)

// shieldDashes keeps the last words of "ctl turn -3" and "ctl message '-3 C outside'" from
// being read as flags. It puts the flags first, and the words, in their order, behind a "--".
func shieldDashes(root *cobra.Command, args []string) []string {
	cmd, _, err := root.Find(args)
	if err != nil || !cmd.HasParent() || cmd.Parent().Name() != "ctl" || slices.Contains(args, "--") {
		return args
	}
	var flags, words []string
	for i := 0; i < len(args); i++ {
		if !flagShape.MatchString(args[i]) {
			words = append(words, args[i])
			continue
		}
		flags = append(flags, args[i])
		if takesValue(cmd, args[i]) {
			if i++; i == len(args) {
				return args // for cobra to say that the value is missing
			}
			flags = append(flags, args[i])
		}
	}
	const commandWords = 2 // "ctl" and the command's name
	if len(words) <= commandWords {
		return args
	}
	return slices.Concat(words[:commandWords], flags, []string{"--"}, words[commandWords:])
}

// takesValue reports whether the argument after a flag is its value.
func takesValue(cmd *cobra.Command, arg string) bool {
	flag := cmd.Flag(strings.TrimPrefix(arg, "--"))
	if len(arg) == 2 {
		flag = cmd.Flags().ShorthandLookup(arg[1:])
	}
	return flag != nil && flag.NoOptDefVal == ""
}
