package manpage

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestHelpBecomesRoff(t *testing.T) {
	run := func(*cobra.Command, []string) {}
	child := &cobra.Command{
		Use: "press BUTTON", Run: run,
		Long:    "Prose, 5 µs.\n.rle files too.\n\n  a  table",
		Example: `  tool --x 'a\b'`,
	}
	child.Flags().IntP("count", "n", 3, "how many `times`")
	child.Flags().String("config", "/home/builder/config.toml", "the file")
	child.Flags().Duration("for", 0, "the `time` (default 5s)")
	parent := &cobra.Command{Use: "ctl", Short: "Control it"}
	parent.AddCommand(child)
	root := &cobra.Command{Use: "tool", Short: "A tool"}
	root.AddCommand(parent, &cobra.Command{Use: "secret", Hidden: true, Run: run})

	var out strings.Builder
	if err := Write(&out, root, "1.2"); err != nil {
		t.Fatal(err)
	}
	const want = `.SS tool ctl
.PP
\&Control it.
.SS tool ctl press BUTTON
.PP
\&Prose, 5 \[u00B5]s.
\&.rle files too.
.PP
.nf
\&  a  table
.fi
.TP
\fB\-\-config\fR \fIstring\fR
\&the file
.TP
\fB\-n, \-\-count\fR \fItimes\fR
\&how many times (default 3)
.TP
\fB\-\-for\fR \fItime\fR
\&the time (default 5s)
.PP
.nf
\&For example:
\&  tool \-\-x \(aqa\eb\(aq
.fi
.SH FILES
`
	if !strings.Contains(out.String(), ".SH COMMANDS\n"+want) {
		t.Errorf("got:\n%s\nwant its commands to be:\n%s", &out, want)
	}
}
