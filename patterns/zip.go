package patterns

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"lifepanel/internal/files/rulefile"
	"lifepanel/internal/text"
)

// maxMembers bounds the memory that the list of an archive's files takes.
const maxMembers = 20_000

var (
	patternExtensions = []string{".rle", ".mc", ".mcl", ".lif", ".life", ".l", ".cells", ".gz"}
	scriptExtensions  = []string{".lua", ".py", ".pl"}
)

func isZip(data []byte) bool {
	return bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("PK\x05\x06"))
}

// memberPath returns a member's path with the slashes that Windows sometimes reverses.
func memberPath(f *zip.File) string { return strings.ReplaceAll(f.Name, `\`, "/") }

// openArchive returns the first pattern file in a zip archive, of those nearest its top. Nothing in it is written to disk or run.
func (p *parser) openArchive(data []byte) ([]byte, error) {
	if bytes.Count(data, []byte("PK\x01\x02")) > maxMembers {
		return nil, fmt.Errorf("the zip archive has more than %d files: unpack it", maxMembers)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, fmt.Errorf("the zip archive is damaged or cut short (%w): copy the file again", err)
	}
	var named, texts []*zip.File // patterns by their extension, and files that may be
	var script string
	for _, f := range archive.File {
		name := strings.ToLower(path.Base(memberPath(f)))
		switch extension := path.Ext(name); {
		case f.FileInfo().IsDir() || name[0] == '.':
		case slices.Contains(rulefile.Extensions, extension):
			p.tables.members = append(p.tables.members, f)
		case slices.Contains(scriptExtensions, extension):
			script = cmp.Or(script, f.Name)
		case slices.Contains(patternExtensions, extension):
			named = append(named, f)
		case (extension == ".txt" || extension == "") && !strings.Contains(name, "readme") && !strings.HasPrefix(name, "licen"):
			texts = append(texts, f)
		}
	}
	if len(named) == 0 {
		named = texts
	}
	switch {
	case len(named) == 0 && script != "":
		return nil, unsupported("the zip archive has only a script, %s, and scripts are not supported: run it in Golly and save the result as RLE", excerpt(script))
	case len(named) == 0:
		return nil, errors.New("the zip archive holds no pattern file: unpack it, and put any .rule files in the rules folder")
	case script != "":
		p.note("the script %s in the zip archive was not run", excerpt(script))
	}
	first := slices.MinFunc(named, func(a, b *zip.File) int {
		return cmp.Or(strings.Count(memberPath(a), "/")-strings.Count(memberPath(b), "/"), strings.Compare(a.Name, b.Name))
	})
	if len(named) > 1 {
		p.note("the zip archive holds %d patterns, and only %s was read: unpack it for the others", len(named), excerpt(first.Name))
	}
	p.member = text.Line(first.Name, maxName)
	return unpack(first)
}

// unpack trusts the size that the archive gives only so far as to refuse early.
func unpack(f *zip.File) (data []byte, err error) {
	const encrypted = 1
	switch {
	case f.UncompressedSize64 > MaxBytes:
		return nil, errTooLong
	case f.Flags&encrypted != 0:
		return nil, unsupported("a zip archive with a password is not supported: unpack it")
	}
	member, err := f.Open()
	if err == nil {
		defer member.Close()
		data, err = readLimited(member)
	}
	switch {
	case errors.Is(err, zip.ErrAlgorithm):
		return nil, unsupported("the zip archive's kind of compression is not supported: unpack it")
	case err != nil && !errors.Is(err, errTooLong):
		return nil, fmt.Errorf("the zip archive is damaged or cut short (%w): copy the file again", err)
	}
	return data, err
}
