package export

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tree"
)

const (
	bundleMarker  = "\n<!-- skills-manager:files "
	bundleVersion = 1
	// fileLine gives a file's path, mode and encoding. Its content follows in a code fence.
	fileLine = "File %q (mode %o, %s):"
)

// Bundle returns a skill as one Markdown file: its SKILL.md, then each other file in a code fence.
func Bundle(s *skill.Skill) ([]byte, error) {
	files, err := inForm(s, standardMain)
	if err != nil {
		return nil, err
	}
	main, _ := files.Find(skill.MainFile)
	if len(files) == 1 && !bytes.Contains(main.Data, []byte(bundleMarker)) {
		return main.Data, nil
	}
	out := fmt.Appendf(slices.Clone(main.Data), "%s%d -->\n", bundleMarker, bundleVersion)
	for _, f := range files.Without(skill.MainFile) {
		data, err := f.Bytes()
		if err != nil {
			return nil, err
		}
		content, encoding := string(data), "text"
		// Only plain text survives being printed and pasted.
		if !utf8.Valid(data) || text.Clean(content) != content || strings.Contains("\n"+content, bundleMarker) || strings.HasPrefix(content, "\ufeff") {
			content, encoding = base64.StdEncoding.EncodeToString(data), "base64"
		}
		fence := strings.Repeat("`", max(3, longestBackticks(content)+1))
		out = fmt.Appendf(out, "\n"+fileLine+"\n%s\n%s\n%s\n", f.Path, portableMode(f), encoding, fence, content, fence)
	}
	return out, nil
}

func longestBackticks(s string) (longest int) {
	for run := range strings.FieldsFuncSeq(s, func(r rune) bool { return r != '`' }) {
		longest = max(longest, len(run))
	}
	return longest
}

// Unbundle returns the files in a single-file skill.
func Unbundle(main tree.File) (tree.Tree, error) {
	if main.Size > tree.MaxFileBytes {
		return nil, fault.New("larger than the limit of %d MiB for a file", tree.MaxFileBytes>>20)
	}
	data, err := main.Bytes()
	if err != nil {
		return nil, err
	}
	src := text.Decode(data)
	cut := strings.LastIndex(src, bundleMarker)
	if cut < 0 {
		return tree.Tree{main.WithData(data)}, nil
	}
	head, rest := src[:cut], src[cut+len(bundleMarker):]
	if text.EOL(rest) != "\n" {
		head = strings.TrimSuffix(head, "\r")
	}
	version, rest, _ := strings.Cut(text.LF(rest), " -->")
	if version != fmt.Sprint(bundleVersion) {
		return nil, fault.New("holds files in format %q, which this skills-manager does not read", text.Cut(version, 10)).Next("upgrade skills-manager")
	}
	files, seen := tree.Tree{main.WithData([]byte(head))}, map[string]bool{skill.MainFile: true}
	for rest = strings.TrimLeft(rest, " \n"); rest != ""; rest = strings.TrimLeft(rest, " \n") {
		f, after, ok := cutFile(rest)
		if !ok || seen[f.Path] || len(files) > tree.MaxFiles {
			return nil, fault.At("", 1+strings.Count(src, "\n")-strings.Count(rest, "\n"), "this bundled file is damaged").Next("export the skill again")
		}
		files, rest, seen[f.Path] = append(files, f), after, true
	}
	return tree.Of(files...), nil
}

func cutFile(src string) (f tree.File, rest string, ok bool) {
	line, rest, _ := strings.Cut(src, "\n")
	fence, rest, _ := strings.Cut(rest, "\n")
	var name, encoding string
	var mode fs.FileMode
	_, err := fmt.Sscanf(strings.TrimSuffix(line, "):"), strings.TrimSuffix(fileLine, "):"), &name, &mode, &encoding)
	content, rest, closed := strings.Cut(rest, "\n"+fence)
	data := []byte(content)
	if err == nil && encoding == "base64" {
		data, err = base64.StdEncoding.DecodeString(content)
	}
	f = tree.NewFile(name, data)
	f.Mode = portableMode(tree.File{Mode: mode})
	safe := filepath.IsLocal(name) && name == path.Clean(name) && name != "." && !slices.Contains(strings.Split(strings.ToLower(name), "/"), ".git")
	return f, rest, err == nil && closed && safe && strings.HasPrefix(fence, "```")
}
