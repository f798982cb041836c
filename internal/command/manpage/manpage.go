// Package manpage writes lifepanel(1) from the commands' own help.
//
// cobra's generator is not used because it reads help as Markdown, which
// reflows its tables, and would link a Markdown parser into the daemon.
package manpage

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const closing = `.SH FILES
.TP
.I /etc/lifepanel/config.toml
The owner's settings. An edit takes effect when it is saved.
.TP
.I /var/lib/lifepanel
What was changed on the device, and the folder
.I patterns
for the owner's pattern files.
.TP
.I /run/lifepanel/control.sock
The control socket, open to root and the group lifepanel.
.TP
.I /usr/share/doc/lifepanel
The full manual.
.PP
A daemon started by an ordinary user keeps its files in the XDG folders instead.
.SH EXIT STATUS
0 if the work was done, 1 if it failed, and 2 if the command line was wrong.
.SH SEE ALSO
.BR systemctl (1),
.BR journalctl (1)
`

// escaper keeps the characters of flags and examples as they must be typed.
var escaper = strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "`", `\(ga`, "~", `\(ti`, "^", `\(ha`)

// Write writes one page for root and all the commands below it.
func Write(w io.Writer, root *cobra.Command, version string) error {
	var p page
	name := root.Name()
	fmt.Fprintf(&p, ".TH %s 1 \"\" \"%s %s\" \"User Commands\"\n.nh\n.ad l\n", strings.ToUpper(name), name, version)
	fmt.Fprintf(&p, ".SH NAME\n%s \\- %s\n", name, escaper.Replace(root.Short))
	fmt.Fprintf(&p, ".SH SYNOPSIS\n.B %s\n.RI [ command ]\n.RI [ flags ]\n.SH DESCRIPTION\n", name)
	p.help(root)
	p.WriteString(".SH COMMANDS\n")
	p.commands(root)
	_, err := io.WriteString(w, p.String()+closing)
	return err
}

type page struct{ strings.Builder }

func (p *page) commands(parent *cobra.Command) {
	for _, cmd := range parent.Commands() {
		// cobra's completion command has a long child for each shell, and the package installs their scripts.
		if !cmd.IsAvailableCommand() || cmd.Name() == "completion" {
			continue
		}
		fmt.Fprintf(p, ".SS %s\n", escaper.Replace(parent.CommandPath()+" "+cmd.Use))
		p.help(cmd)
		p.commands(cmd)
	}
}

func (p *page) help(cmd *cobra.Command) {
	for paragraph := range strings.SplitSeq(cmp.Or(cmd.Long, cmd.Short+"."), "\n\n") {
		// Runs of spaces mean that the author laid it out.
		p.paragraph(paragraph, strings.Contains(paragraph, "  "))
	}
	cmd.NonInheritedFlags().VisitAll(func(flag *pflag.Flag) {
		if flag.Hidden || flag.Name == "help" {
			return
		}
		value, usage := pflag.UnquoteUsage(flag)
		spelling := "--" + flag.Name
		if flag.Shorthand != "" {
			spelling = "-" + flag.Shorthand + ", " + spelling
		}
		fmt.Fprintf(p, ".TP\n\\fB%s\\fR \\fI%s\\fR\n", escaper.Replace(spelling), escaper.Replace(value))
		p.lines(usage + shownDefault(flag))
	})
	if cmd.Example != "" {
		p.paragraph("For example:\n"+cmd.Example, true)
	}
}

// shownDefault leaves out paths, which depend on who ran the command; FILES has those of the service.
func shownDefault(flag *pflag.Flag) string {
	if slices.Contains([]string{"", "0", "0s", "false", "[]"}, flag.DefValue) || filepath.IsAbs(flag.DefValue) {
		return ""
	}
	return " (default " + flag.DefValue + ")"
}

func (p *page) paragraph(text string, verbatim bool) {
	p.WriteString(".PP\n")
	if verbatim {
		p.WriteString(".nf\n")
		defer p.WriteString(".fi\n")
	}
	p.lines(text)
}

func (p *page) lines(text string) {
	for line := range strings.SplitSeq(strings.Trim(text, "\n"), "\n") {
		p.WriteString(`\&`) // or a line that starts with a dot would be a request
		for _, r := range escaper.Replace(line) {
			if r < utf8.RuneSelf {
				p.WriteRune(r)
			} else {
				fmt.Fprintf(p, `\[u%04X]`, r)
			}
		}
		p.WriteByte('\n')
	}
}
