package collect

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/diff"
	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tree"
)

// mergeMain merges the instructions by lines and the keys one by one.
func (e Edit) mergeMain(s *skill.Skill, edited tree.File, prefer diff.Side) (tree.Tree, []diff.Conflict, error) {
	written, _ := e.Item.Files.Find(edited.Path)
	before, known := e.Bases[written.Digest]
	after, err := edited.Bytes()
	if err != nil {
		return nil, nil, err
	}
	source, _ := s.Files.Find(s.BodyFile)
	var unknown []diff.Conflict
	if !known {
		if unknown = withoutBase(s.BodyFile); prefer != diff.Theirs {
			return s.Files, unknown, nil
		}
		before = standardText(s)
	}
	if e.Item.Kind == disk.Folder && s.Main != nil && string(before) == string(source.Data) && sameEncoding(before, after) {
		return s.Files.With(source.WithData(after)), unknown, nil
	}
	base, err := e.parse(before)
	if err != nil {
		return nil, nil, err
	}
	theirs, err := e.parse(after)
	if err != nil {
		return nil, nil, fault.In(cmp.Or(edited.Source, e.Item.Path), err)
	}
	if e.Item.Kind != disk.Folder && !expandPointer(s, base, theirs) && prefer != diff.Ours {
		return nil, nil, fault.New("the line that points to %s was edited, and the skill has no such line", s.ID).
			Next("edit the skill itself, and drop this edit with --ours")
	}
	files, conflicts := e.mergeBody(s, base.Body, theirs.Body, prefer)
	files, keyConflicts, err := e.mergeKeys(s, files, base, theirs, prefer)
	return files, slices.Concat(unknown, conflicts, keyConflicts), err
}

// expandPointer puts the instructions in the place of the line that points to them, in a copy that had no room for them.
// It reports false if that line was edited, and then leaves no difference between the two bodies.
func expandPointer(s *skill.Skill, base, theirs *skill.Document) bool {
	pointer := regexp.MustCompile("- Skill `" + regexp.QuoteMeta(s.ID) + "`: .* To use it, read `.*`\\.")
	written, now := pointer.FindString(base.Body), pointer.FindString(theirs.Body)
	switch {
	case written+now == "" || pointer.MatchString(s.Body):
	case written != "" && written != now:
		base.Body, theirs.Body = s.Body, s.Body
		return false
	default:
		instructions := strings.TrimSuffix(trimmed(s.Body), "\n")
		base.Body, theirs.Body = strings.Replace(base.Body, now, instructions, 1), strings.Replace(theirs.Body, now, instructions, 1)
	}
	return true
}

func standardText(s *skill.Skill) []byte {
	files, _ := s.Standard()
	main, _ := files.Find(skill.MainFile)
	return main.Data
}

// sameEncoding reports that an editor has neither added a mark nor changed the line endings.
func sameEncoding(before, after []byte) bool {
	return text.Decode(after) == string(after) && text.EOL(string(before)) == text.EOL(string(after))
}

func (e Edit) parse(data []byte) (*skill.Document, error) {
	if e.Item.Kind == disk.Section {
		// The first line is our marker.
		_, body, _ := strings.Cut(string(data), "\n")
		return &skill.Document{Body: body}, nil
	}
	return skill.ParseMarkdown(skill.MainFile, data)
}

func trimmed(body string) string { return strings.Trim(text.LF(body), "\n") + "\n" }

func (e Edit) mergeBody(s *skill.Skill, base, theirs string, prefer diff.Side) (tree.Tree, []diff.Conflict) {
	base, theirs, reason := trimmed(base), trimmed(theirs), "was changed in the same place on both sides"
	for _, piece := range e.generated(s, base) {
		if at := strings.LastIndex(theirs, piece); at >= 0 {
			theirs = theirs[:at] + theirs[at+len(piece):]
			at = strings.LastIndex(base, piece)
			base = base[:at] + base[at+len(piece):]
		} else {
			reason = "was edited in text that installing generates from the skill's keys"
		}
	}
	if e.Item.Kind != disk.Folder {
		base, theirs = withOwnLinks(s, base), withOwnLinks(s, theirs)
	}
	ours := trimmed(s.Body)
	joined, theirs := diff.JoinInsertions(trimmed(base), ours, trimmed(theirs))
	merged, clashes := diff.Merge([]byte(trimmed(base)), []byte(joined), []byte(theirs), prefer)
	lead := s.Body[:len(s.Body)-len(strings.TrimLeft(s.Body, "\r\n"))]
	var conflicts []diff.Conflict
	if len(clashes) > 0 {
		for i := range clashes {
			clashes[i].Line += s.BodyLine - 1 + strings.Count(lead, "\n")
		}
		conflicts = []diff.Conflict{{Path: s.BodyFile, Reason: reason, Clashes: clashes}}
	}
	if string(merged) == ours {
		return s.Files, conflicts
	}
	head := ""
	if s.Main != nil {
		head = strings.TrimSuffix(s.Main.Text, s.Body)
	}
	body := strings.ReplaceAll(string(merged), "\n", text.EOL(head+s.Body))
	source, _ := s.Files.Find(s.BodyFile)
	return s.Files.With(source.WithData([]byte(head + lead + body))), conflicts
}

// withOwnLinks spells a rule's links, which lead to the copy of the skill's files, as the skill does.
func withOwnLinks(s *skill.Skill, body string) string {
	own := map[string]string{}
	for _, link := range regexp.MustCompile(`\]\(([^)#\s]+)`).FindAllStringSubmatch(s.Body, -1) {
		own[path.Clean(link[1])] = link[1]
	}
	installed := regexp.MustCompile(`\]\([^)\s]*/skill-files/` + regexp.QuoteMeta(s.ID) + `/([^)#\s]*)`)
	return installed.ReplaceAllStringFunc(body, func(link string) string {
		target := installed.FindStringSubmatch(link)[1]
		return "](" + cmp.Or(own[target], target)
	})
}

// appendixStarts are how the parts of skill.Appendix begin.
var appendixStarts = []string{
	"\n## Instructions\n\n", "\n## Parameters\n\n| Name | Type |", "\n## Input schema\n\n```json\n", "\n## Output schema\n\n```json\n", "\n## Examples\n\n- Input: ",
}

// generated returns the pieces that installing put around the instructions in a written body.
func (e Edit) generated(s *skill.Skill, body string) (pieces []string) {
	if e.Item.Kind != disk.Folder {
		if intro, rest, found := strings.Cut(body, "\n\n"); found && strings.HasPrefix(intro, "Skill `"+s.ID+"`: ") {
			pieces, body = append(pieces, intro+"\n\n"), rest
		}
		if at := strings.LastIndex(body, "\nThis skill's files are in `"); at >= 0 {
			pieces, body = append(pieces, body[at:]), body[:at]
		}
	}
	if s.Spelling != skill.Manifest {
		return pieces
	}
	start := len(body) - len(s.Appendix())
	if s.Appendix() == "" || !strings.HasSuffix(body, s.Appendix()) {
		// skill.yaml has changed since.
		start = len(body)
		for _, opening := range appendixStarts {
			if at := strings.LastIndex(body, opening); at >= 0 && !strings.Contains(text.LF(s.Body), opening) {
				start = min(start, at)
			}
		}
	}
	if start < len(body) {
		pieces = append(pieces, body[start:])
	}
	return pieces
}
