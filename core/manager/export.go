package manager

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/export"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/parallel"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/profiles"
)

// ExportFormats lists the formats of Export.
var ExportFormats = []string{"dir", "zip", "skill-md", "plugin", "functions", "catalog"}

// ExportRequest says which skills to export, and how.
type ExportRequest struct {
	Mode
	// Skills or Profiles choose the skills. Without either, the active profiles do.
	Skills, Profiles []string
	// Format is one of ExportFormats, unless Tool names an adapter.
	Format, Tool string
	// Output is a file or a folder. Without it, text is returned and files go to the working folder.
	Output string
	Force  bool
}

// Exported is the result of Export.
type Exported struct {
	Skills []string `json:"skills"`
	// Output is where the files went. Text is the export, if they went nowhere.
	Output string `json:"output,omitempty"`
	Text   string `json:"text,omitempty"`
	*Outcome
}

// exporting is one run of Export.
type exporting struct {
	*workspace
	ExportRequest
	outcome *Outcome
	plugins []export.Plugin
	skills  []*skill.Skill
}

// Export spells skills for use elsewhere. It changes no tool and no library, so it is no step for undo.
func (m *Manager) Export(req ExportRequest) (Exported, error) {
	result := Exported{Skills: []string{}, Outcome: newOutcome(req.Preview)}
	if req.Format = strings.ToLower(req.Format); req.Tool == "" && !slices.Contains(ExportFormats, req.Format) {
		return result, fault.Usage("unknown format %q%s", req.Format, text.DidYouMean(req.Format, ExportFormats)).Next("use one of: %s", strings.Join(ExportFormats, ", "))
	}
	w, err := m.load()
	if err != nil {
		return result, err
	}
	ex := &exporting{workspace: w, ExportRequest: req, outcome: result.Outcome}
	if err := ex.choose(); err != nil {
		return result, err
	}
	for _, s := range ex.skills {
		result.Skills = append(result.Skills, s.ID)
	}
	root := m.Machine.Abs(ex.destination())
	files, err := ex.render(root)
	switch {
	case err != nil:
		return result, err
	case len(files) == 1 && (req.Output == "-" || req.Output == "" && req.Format != "zip" && req.Format != "dir"):
		data, err := files[0].Bytes()
		result.Text = string(data)
		return result, err
	case req.Output == "-":
		return result, fault.Usage("this export is %s, so it cannot be printed", text.Count(len(files), "file")).Next("name a folder with -o")
	}
	result.Output = root
	result.Outcome, err = m.write("export", req.Mode, func(s *session) error {
		s.outcome.Notes = result.Notes
		return s.writeExport(root, files, req.Force)
	})
	return result, err
}

func (ex *exporting) destination() string {
	if ex.Format == "zip" || ex.Format == "skill-md" {
		return cmp.Or(ex.Output, ".")
	}
	return cmp.Or(ex.Output, "skills-export")
}

// choose loads the skills, as a plugin for each profile or as one for the named skills.
func (ex *exporting) choose() error {
	if ex.Tool != "" {
		ids, err := ex.toolIDs([]string{ex.Tool})
		if err != nil {
			return err
		}
		ex.Tool = ids[0]
	}
	if len(ex.Skills) > 0 {
		return ex.chooseNamed()
	}
	names := ex.Profiles
	if names == nil {
		chosen, err := ex.Selection()
		if names = chosen.Profiles; err != nil {
			return err
		}
	}
	active, err := ex.activeProfiles(names)
	if err != nil {
		return err
	}
	toolID := ex.Tool
	if ex.Format == "plugin" {
		toolID = claudeID
	}
	for _, p := range active {
		entries := ex.profileSkills(p, toolID)
		if err := ex.add(skill.Portable(p.Name), cmp.Or(p.Description, "The skills of the profile "+p.Name), entries); err != nil {
			return err
		}
	}
	if len(ex.skills) == 0 {
		return fault.New("the profile %s selects no skill", strings.Join(names, ", ")).Next("name skills, or another profile with --profile")
	}
	return nil
}

const claudeID = "claude-code"

// profileSkills includes the skills that cannot be read, so that an export never lacks one silently.
func (ex *exporting) profileSkills(p *profiles.Profile, toolID string) (entries []*library.Entry) {
	candidates := ex.candidates()
	for i := range candidates {
		if toolID == "" {
			candidates[i].Applicable = nil
		}
	}
	selector := profiles.NewSelector([]*profiles.Profile{p}, []profiles.Override{{Tool: toolID, On: true}})
	for i, verdict := range selector.Select(candidates, toolID, true) {
		if verdict.Selected() {
			entries = append(entries, ex.Stack.Skills[i])
		}
	}
	return entries
}

func (ex *exporting) chooseNamed() error {
	var entries []*library.Entry
	for _, name := range ex.Skills {
		e, err := ex.findSkill(name)
		if err != nil {
			return err
		}
		entries = append(entries, e)
	}
	name, description := "skills", "Skills: "+text.List(ex.Skills, 10)
	if len(entries) == 1 {
		name, description = entries[0].ID, entries[0].ListedDescription()
	}
	for _, e := range entries {
		for _, needed := range e.Dependencies {
			if !slices.Contains(entries, ex.Lookup(needed)) {
				ex.outcome.note(e.ID, "depends on %s, which is not in this export", needed)
			}
		}
	}
	return ex.add(name, description, entries)
}

func (ex *exporting) add(name, description string, entries []*library.Entry) error {
	plugin := export.Plugin{Name: name, Description: description, Skills: make([]*skill.Skill, len(entries))}
	errs := make([]error, len(entries))
	parallel.Each(len(entries), func(i int) { plugin.Skills[i], errs[i] = entries[i].Load() })
	if err := cmp.Or(errs...); err != nil {
		return err
	}
	for _, s := range plugin.Skills {
		for _, left := range s.Skipped {
			ex.outcome.note(s.ID, "left out %s: %s", left.Path, left.Reason)
		}
	}
	plugin.Skills, ex.skills = distinctSkills(plugin.Skills), distinctSkills(append(ex.skills, plugin.Skills...))
	if !slices.ContainsFunc(ex.plugins, func(p export.Plugin) bool { return p.Name == name }) {
		ex.plugins = append(ex.plugins, plugin)
	}
	return nil
}

func distinctSkills(skills []*skill.Skill) []*skill.Skill {
	sorted := slices.SortedFunc(slices.Values(skills), func(a, b *skill.Skill) int { return strings.Compare(a.ID, b.ID) })
	return slices.CompactFunc(sorted, func(a, b *skill.Skill) bool { return a.ID == b.ID })
}
