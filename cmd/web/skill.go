package web

import (
	"html/template"
	"io"
	"mime"
	"net/http"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/invoke"
	"github.com/skills-manager/skills-manager/core/manager"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
)

// skillPage is what every tab of a skill shows, and in Tab what this one does.
type skillPage struct {
	*manager.SkillDetail
	TabName string
	Tab     any
	// Fault is why the skill cannot be read. Then only its name and origin are known.
	Fault *fault.Error
}

func (s skillPage) DeclaredTools() []invoke.Tool { return invoke.Tools(s.Skill) }

// skillTab shows one tab of a skill. One that cannot be read gets the editor instead, unless the tab can do without.
func (p *Panel) skillTab(r *http.Request, tab string, fill func(skillPage) (any, error)) (reply, error) {
	view := skillPage{TabName: tab}
	var err error
	if view.SkillDetail, err = p.m.Show(r.PathValue("skill")); err != nil {
		file, openErr := p.m.OpenSkillFile(r.PathValue("skill"), "")
		if openErr != nil {
			return reply{}, err
		}
		if tab != "edit" && tab != "log" {
			return p.editor(r)
		}
		view.SkillDetail, view.Fault = &manager.SkillDetail{Skill: &skill.Skill{Summary: file.Skill.Summary}, Origin: file.Skill.Origin}, fault.From(err)
	}
	view.Tab, err = fill(view)
	return page("overview", view.ID, "skill-"+tab, view), err
}

func (p *Panel) instructions(r *http.Request) (reply, error) {
	return p.skillTab(r, "read", func(s skillPage) (any, error) {
		why, err := p.m.Why(s.ID, nil)
		tab := struct {
			HTML     template.HTML
			Why      *manager.Explanation
			WhyFault error
		}{Why: why, WhyFault: err}
		tab.HTML, err = renderMarkdown(s.ID, s.Instructions)
		return tab, err
	})
}

func (p *Panel) outputs(r *http.Request) (reply, error) {
	return p.skillTab(r, "output", func(s skillPage) (any, error) { return p.m.Outputs(s.ID) })
}

// prompt is a rendered prompt, or what it still needs.
type prompt struct {
	Text  string
	Needs string
}

func (p *Panel) form(r *http.Request) (reply, error) {
	return p.skillTab(r, "form", func(s skillPage) (any, error) {
		return struct {
			Fields []invoke.Field
			Prompt prompt
		}{invoke.Fields(s.Skill), p.promptFor(s.ID, nil)}, nil
	})
}

func (p *Panel) renderPrompt(r *http.Request) (reply, error) {
	values := map[string]string{}
	for key := range r.PostForm {
		// The prefix keeps a parameter's name from hiding a property of its form.
		if name, isField := strings.CutPrefix(key, "value."); isField {
			values[name] = text.LF(r.PostForm.Get(key))
		}
	}
	return part("prompt", p.promptFor(r.PathValue("skill"), values)), nil
}

func (p *Panel) promptFor(name string, values map[string]string) prompt {
	rendered, err := p.m.Render(name, invoke.Filled(values))
	if err != nil {
		return prompt{Needs: strings.TrimPrefix(fault.From(err).Cause, "wrong input for "+name+": ")}
	}
	return prompt{Text: rendered.Text}
}

func (p *Panel) history(r *http.Request) (reply, error) {
	return p.skillTab(r, "log", func(s skillPage) (any, error) {
		return p.m.Log(r.Context(), manager.LogRequest{Skill: s.ID, Limit: listLimit})
	})
}

// download sends a skill and all its files as one Markdown file, which import reads back.
func (p *Panel) download(w http.ResponseWriter, r *http.Request) {
	exported, err := p.m.Export(manager.ExportRequest{Skills: []string{r.PathValue("skill")}, Format: "skill-md", Output: "-"})
	if err != nil {
		p.write(w, failure(r, err))
		return
	}
	w.Header().Set("Content-Type", "text/markdown; charset=utf-8")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": exported.Skills[0] + skill.SingleSuffix}))
	_, _ = io.WriteString(w, exported.Text)
}
