package cli

import (
	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/manager"
	"github.com/skills-manager/skills-manager/core/text"
)

func (a *app) trustCommand() *cobra.Command {
	var preview, yes bool
	cmd := &cobra.Command{
		Use:   "trust [NAME...]",
		Short: "Review and allow adapters, handlers and hooks",
		Long: `Adapters, handlers and a changed hook script can arrive by git, so they have no
effect until they are trusted on this machine. This shows them and remembers
their exact content; any later change needs trust again. NAME is an adapter, a
skill, a library or "hook". On a terminal it asks first.`,
		Example: "  skills-manager trust --preview\n  skills-manager trust my-tool",
		RunE: a.with(func(_ *cobra.Command, m *manager.Manager, args []string) error {
			requests, err := m.TrustRequests(args)
			if err != nil {
				return err
			}
			shown := a.out
			if a.json {
				shown = a.log
			}
			for _, r := range requests {
				shown.line("%s %s", bold.of("%s %s:", r.Kind, r.Name), r.Path)
				if shown.verbatim(r.Content); r.Files != nil {
					shown.wrapped(dim.of("It can also load: "), text.List(r.Files, listLimit), 2)
				}
			}
			if len(requests) > 0 && !preview {
				if err := a.grant(m, requests, yes || !a.interactive()); err != nil {
					return err
				}
			}
			result := struct {
				Trusted []manager.TrustRequest `json:"trusted"`
				Preview bool                   `json:"preview"`
			}{requests, preview}
			return a.show(result, func(out *printer) {
				switch count := text.Count(len(requests), "item"); {
				case len(requests) == 0:
					out.line("Nothing waits for trust.")
				case preview:
					out.line("%s would be trusted.", count)
				default:
					out.line("Trusted %s.", count)
				}
			})
		}),
	}
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask")
	cmd.Flags().BoolVar(&preview, "preview", false, "show what waits, and trust nothing (also --dry-run)")
	return cmd
}

func (a *app) grant(m *manager.Manager, requests []manager.TrustRequest, agreed bool) (err error) {
	if !agreed {
		if agreed, err = a.confirm("Trust this?", "--yes"); err != nil {
			return err
		}
	}
	if !agreed {
		return fault.New("nothing was trusted")
	}
	return m.Trust(requests)
}
