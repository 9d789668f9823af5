package skill

import (
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

// parseFields reads the keys as YAML or, if that fails, one by one, so that one bad value spoils nothing else.
func (d *Document) parseFields() error {
	src, firstLine := d.Text[d.yamlStart:d.yamlEnd], d.lineAt(d.yamlStart)
	switch {
	case len(src) > MaxFrontmatterBytes:
		return fault.At("", firstLine, "the keys are larger than the limit of %d KiB", MaxFrontmatterBytes>>10)
	case strings.Contains(src, "\x00"):
		return fault.At("", firstLine, "not text").Next("save the file as UTF-8")
	}
	lines := strings.SplitAfter(src, "\n")
	root, err := yamldoc.Parse(src)
	switch {
	case err == nil && root == nil:
	case err == nil && root.Kind == yamldoc.Mapping:
		shiftLines(root, firstLine-1)
		for i := 0; i < len(root.Content); i += 2 {
			d.Fields = append(d.Fields, &Field{Key: root.Content[i].Value, Value: root.Content[i+1], Line: root.Content[i].Line})
		}
		d.cutFields(lines, firstLine)
	default:
		if err := d.parseEachField(lines, firstLine); err != nil {
			return err
		}
	}
	return d.checkRepeats()
}

func shiftLines(n *yamldoc.Node, by int) {
	n.Line += by
	for _, child := range n.Content {
		shiftLines(child, by)
	}
}

// cutFields gives each field its lines, up to the blank lines and comments before the next.
func (d *Document) cutFields(lines []string, firstLine int) {
	offsets := make([]int, len(lines)+1)
	offsets[0] = d.yamlStart
	for i, line := range lines {
		offsets[i+1] = offsets[i] + len(line)
	}
	for i, f := range d.Fields {
		from, to := min(f.Line-firstLine, len(lines)), len(lines)
		if i+1 < len(d.Fields) {
			to = min(d.Fields[i+1].Line-firstLine, to)
		}
		for to > from+1 && isFiller(lines[to-1]) {
			to--
		}
		f.File, f.start, f.Raw = d.File, offsets[from], d.Text[offsets[from]:offsets[to]]
	}
}

func isFiller(line string) bool {
	return strings.TrimSpace(line) == "" || line[0] == '#' || strings.HasPrefix(line, "---")
}

func (d *Document) parseEachField(lines []string, firstLine int) error {
	for i, line := range lines {
		key, _, found := strings.Cut(line, ":")
		key = strings.TrimRight(key, " ")
		switch {
		case strings.HasPrefix(line, "<<<<<<< "):
			return conflictAt(firstLine + i)
		case found && key != "" && key[0] != '-' && !strings.ContainsAny(key, " \t#\"'[]{}*&!|>%@`,") && !strings.HasPrefix(line, key+"://"):
			d.Fields = append(d.Fields, &Field{Key: key, Line: firstLine + i})
		case len(d.Fields) == 0 && !isFiller(line):
			return fault.At("", firstLine+i, "expected `key: value`").Next("write one key a line, such as `description: What it does`")
		}
	}
	d.cutFields(lines, firstLine)
	for _, f := range d.Fields {
		if err := f.parseAlone(); err != nil {
			return err
		}
	}
	return nil
}

func (f *Field) parseAlone() error {
	root, err := yamldoc.Parse(f.Raw)
	if err == nil && root != nil && root.Kind == yamldoc.Mapping && len(root.Content) == 2 {
		shiftLines(root, f.Line-1)
		f.Value = root.Content[1]
		return nil
	}
	f.Invalid = true
	_, value, _ := strings.Cut(f.Raw, ":")
	if head, block, _ := strings.Cut(value, "\n"); strings.TrimSpace(head) == "" && looksNested(block) {
		return f.parseNested(err)
	}
	f.Value = &yamldoc.Node{Kind: yamldoc.Scalar, Tag: "!!str", Value: f.plainText(), Line: f.Line}
	return nil
}

func looksNested(block string) bool {
	first, _, _ := strings.Cut(strings.TrimSpace(block), " ")
	first, _, _ = strings.Cut(first, "\n")
	return first == "-" || strings.HasSuffix(strings.TrimSpace(first), ":")
}

// parseNested reads a block of keys or items after quoting each value that is invalid alone.
func (f *Field) parseNested(cause error) error {
	var quoted strings.Builder
	for line := range strings.Lines(text.LF(f.Raw)) {
		content := strings.TrimLeft(line, " \t")
		indent := strings.ReplaceAll(line[:len(line)-len(content)], "\t", "  ")
		if _, err := yamldoc.Parse(content); err != nil {
			if item, ok := strings.CutPrefix(content, "- "); ok {
				indent, content = indent+"- ", item
			}
			if key, value, ok := strings.Cut(content, ": "); ok && !strings.ContainsAny(key, " {[") {
				indent, content = indent+key+": ", value
			}
			// A broken bracketed value has structure that quoting would hide.
			if !strings.HasPrefix(content, "{") {
				content = yamldoc.DoubleQuote(strings.TrimSpace(content)) + "\n"
			}
		}
		quoted.WriteString(indent + content)
	}
	root, err := yamldoc.Parse(quoted.String())
	if err == nil && root != nil && root.Kind == yamldoc.Mapping && len(root.Content) == 2 {
		shiftLines(root, f.Line-1)
		f.Value = root.Content[1]
		return nil
	}
	problem := fault.At("", 1, "invalid YAML")
	if cause != nil {
		problem = fault.From(cause)
	}
	problem.Line += f.Line - 1
	return problem.Next("check the indentation and quotes under %s", f.Key)
}

// plainText is the value as its author meant it, when YAML reads it otherwise.
func (f *Field) plainText() string {
	_, value, _ := strings.Cut(f.Raw, ":")
	value = text.OneLine(value)
	for _, indicator := range []string{"|- ", ">- ", "| ", "> "} {
		value = strings.TrimPrefix(value, indicator)
	}
	if last := len(value) - 1; last > 0 && value[0] == value[last] && strings.ContainsRune("\"'`", rune(value[0])) {
		return value[1:last]
	}
	return value
}

func (d *Document) checkRepeats() error {
	seen := make(map[string]int, len(d.Fields))
	for _, f := range d.Fields {
		if first, ok := seen[f.Key]; ok {
			return fault.At("", f.Line, "%s is already set on line %d", f.Key, first).Next("keep one of them")
		}
		seen[f.Key] = f.Line
	}
	return nil
}

func conflictAt(line int) error {
	return fault.At("", line, "git conflict markers").Next("finish the merge in this file")
}

// Text returns a single value, trimmed. A list or mapping that was meant as text is returned as written.
func (f *Field) Text() string {
	switch {
	case f == nil || yamldoc.IsNull(f.Value):
		return ""
	case f.Value.Kind == yamldoc.Scalar:
		return strings.TrimSpace(f.Value.Value)
	case f.Value.Kind == yamldoc.Alias:
		return strings.TrimSpace(f.Value.Alias.Value)
	}
	return f.plainText()
}

// List returns a list of names, also when it is written as comma-separated text.
func (f *Field) List() []string {
	if f == nil {
		return nil
	}
	return listOf(f.Value)
}

func listOf(n *yamldoc.Node) []string {
	if yamldoc.IsNull(n) {
		return nil
	}
	if n.Kind == yamldoc.Alias {
		n = n.Alias
	}
	if n.Kind != yamldoc.Scalar {
		return yamldoc.Strings(n)
	}
	value := strings.TrimSpace(n.Value)
	if strings.HasPrefix(value, "[") && strings.HasSuffix(value, "]") {
		value = value[1 : len(value)-1]
	}
	return text.SplitList(value)
}

// Is reports whether the value spells the given truth value.
func (f *Field) Is(want bool) bool { return spells(f.Text(), want) }

func spells(value string, want bool) bool {
	switch strings.ToLower(value) {
	case "true", "yes", "on":
		return want
	case "false", "no", "off":
		return !want
	}
	return false
}
